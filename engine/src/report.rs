//! What a search has found.

use std::cmp::Ordering;
use std::time::Duration;

use urok_eval::Wdl;
use urok_movegen::Move;

/// A score for the side to move. The better score is the greater.
///
/// ```
/// use urok_engine::Score::{Centipawns, Mate};
///
/// assert!([Mate(0), Mate(-1), Mate(-9), Centipawns(-500), Centipawns(20), Mate(9), Mate(1)].is_sorted());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// A pawn is about 100. A win that a tablebase proves is close to 20,000.
    Centipawns(i32),
    /// Mates in this many moves, or is mated if it is negative. Zero is a side that is mated already.
    Mate(i32),
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        // Within each class, a later mate is worse for the winner and better for the loser.
        let class_and_rank = |score: &Score| match *score {
            Score::Mate(moves @ ..=0) => (0, -i64::from(moves)),
            Score::Centipawns(lead) => (1, i64::from(lead)),
            Score::Mate(moves) => (2, -i64::from(moves)),
        };
        class_and_rank(self).cmp(&class_and_rank(other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// One move, with the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Exact, never a bound.
    pub score: Score,
    /// The chances of the side to move.
    pub wdl: Wdl,
    /// The principal variation. It stops at a draw, and shows a mate in full. Empty only where there is no legal move.
    pub moves: Vec<Move>,
}

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Best first, and at least one.
    pub lines: Vec<Line>,
    /// The depth of all its lines, in half-moves.
    pub depth: u32,
    /// The length of the longest line that was looked at.
    pub selective_depth: u32,
    /// Over all threads.
    pub nodes: u64,
    /// Since the search began.
    pub time: Duration,
    /// The thousandths of the hash table that this search has written.
    pub hashfull: u16,
    /// The positions that a tablebase answered.
    pub tablebase_hits: u64,
}

impl Report {
    /// `None` where there is no legal move.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The score of the best line.
    pub fn score(&self) -> Score {
        self.lines.first().map_or(Score::Centipawns(0), |line| line.score)
    }
}

/// News from a running search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// An iteration has ended. The last such report is also the search's result.
    Progress(&'a Report),
    /// A tablebase or the book is missing or damaged, and the search goes on without it. Each table is reported only
    /// once.
    Warning(&'a str),
    /// A long search has started on another root move.
    #[allow(missing_docs)]
    CurrentMove { depth: u32, mv: Move, number: usize },
}

pub(crate) fn nodes_per_second(nodes: u64, time: Duration) -> u64 {
    (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64
}
