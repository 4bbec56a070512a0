//! What the review thinks of one move.

use std::fmt;

use urok_engine::Score;
use urok_movegen::{Move, Position};
use urok_notation::Nag;

use crate::explain::Proof;
use crate::line::Continuation;
use crate::{Motif, Reason};

/// How much of the better line is worth showing, in half-moves, where it has nothing to prove.
const SHOWN_PLIES: usize = 5;

/// The sign that a move earns. The worse the move, the greater the mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Mark {
    /// `!`: the only good move, and not the obvious one.
    OnlyMove,
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Mark {
    pub(crate) const ALL: [Mark; 4] = [Mark::OnlyMove, Mark::Inaccuracy, Mark::Mistake, Mark::Blunder];

    /// The winning chances that a blunder gives up: about two pawns in a level game.
    pub(crate) const BLUNDER_LOSS: f64 = 0.18;

    pub(crate) fn for_loss(loss: f64) -> Option<Mark> {
        let scale = [(Mark::BLUNDER_LOSS, Mark::Blunder), (0.10, Mark::Mistake), (0.06, Mark::Inaccuracy)];
        scale.into_iter().find(|&(least, _)| loss >= least).map(|(_, mark)| mark)
    }

    /// `??` and the like.
    pub(crate) fn sign(self) -> &'static str {
        ["!", "?!", "?", "??"][self as usize]
    }

    pub(crate) fn nag(self) -> Nag {
        [Nag::GOOD, Nag::DUBIOUS, Nag::MISTAKE, Nag::BLUNDER][self as usize]
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.sign())
    }
}

/// One move, compared with the best.
///
/// ```
/// use urok_engine::{Engine, Limits, Score};
/// use urok_notation::{ReadOptions, Reader};
/// use urok_review::Turn;
///
/// let record = Reader::new(&b"1. f3 e5 2. g4"[..], ReadOptions::default()).next().unwrap()?;
/// let judgement = Turn::all_of(&record).last().unwrap().judge(&mut Engine::new()?, &Limits::depth(4));
/// assert_eq!(judgement.score(), Score::Mate(-1));
/// assert!(judgement.best_score() > judgement.score());
/// assert_eq!(judgement.refutation()[0].to_string(), "d8h4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// Its place in the record's main line.
    pub(crate) ply: usize,
    pub(crate) before: Position,
    pub(crate) played: Continuation,
    pub(crate) best: Continuation,
    /// The winning chances given up. `None` for a forced move.
    pub(crate) loss: Option<f64>,
    pub(crate) mark: Option<Mark>,
    /// The weightiest first.
    pub(crate) proofs: Vec<Proof>,
}

impl Judgement {
    /// The move's place in the record's main line, from 0.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The score of the move that was played, for the side that played it.
    pub fn score(&self) -> Score {
        self.played.score
    }

    /// The score of the best move, for the same side.
    pub fn best_score(&self) -> Score {
        self.best.score
    }

    /// `None` for an ordinary move.
    pub fn mark(&self) -> Option<Mark> {
        self.mark
    }

    /// What is wrong with the move, where the play that follows proves it. Only [`Reason::FacesMate`] comes without a
    /// mark.
    pub fn reason(&self) -> Option<&Reason> {
        self.reasons().next()
    }

    /// All that is wrong with the move. There are two reasons where it loses a piece and misses something greater.
    pub fn reasons(&self) -> impl Iterator<Item = &Reason> {
        self.proofs.iter().map(|proof| &proof.reason)
    }

    /// The patterns by which the move is punished, or by which the better move would have won.
    pub fn motifs(&self) -> impl Iterator<Item = &Motif> {
        self.proofs.iter().flat_map(|proof| &proof.motifs)
    }

    /// For a move that is marked as bad, the better one and what follows it.
    pub fn better_line(&self) -> Option<&[Move]> {
        let moves = &self.best.moves;
        let recaptures = moves.windows(2).skip(SHOWN_PLIES - 1).take_while(|pair| pair[0].to() == pair[1].to());
        let plies = self.proof(true).map_or(SHOWN_PLIES + recaptures.count(), |proof| proof.plies);
        self.mark.filter(|&mark| mark != Mark::OnlyMove).map(|_| &moves[..plies.min(moves.len())])
    }

    /// How the opponent shows what is wrong with the move. Empty where the fault is a missed chance, or not known.
    pub fn refutation(&self) -> &[Move] {
        let plies = self.proof(false).map_or(1, |proof| proof.plies);
        self.played.moves.get(1..plies.min(self.played.moves.len())).unwrap_or_default()
    }

    pub(crate) fn proof(&self, is_missed_chance: bool) -> Option<&Proof> {
        self.proofs.iter().find(|proof| proof.reason.is_missed_chance() == is_missed_chance)
    }
}
