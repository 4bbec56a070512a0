//! Scores as people read them, and what they mean in a game between people.

use std::fmt;

use urok_engine::Score;
use urok_movegen::Color;
use urok_words::{InWords, Language};

/// An engine wins almost surely a piece ahead, and people do not: each pawn only multiplies their odds by this.
const ODDS_PER_PAWN: f64 = 1.5;

/// The share of the point that the side with this score may expect, from 0 to 1.
pub fn winning_chances(score: Score) -> f64 {
    match score {
        Score::Centipawns(lead) => 1.0 / (1.0 + ODDS_PER_PAWN.powf(-f64::from(lead) / 100.0)),
        Score::Mate(moves) => f64::from(moves > 0),
    }
}

/// A score from White's side. It displays in pawns, as `+0.35`, or as the moves to a mate: `#3`, `#-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advantage {
    score: Score,
    /// Whose score it is, which is all that tells the winner after a mate.
    side: Color,
}

impl Advantage {
    /// From the score of the side to move.
    pub fn new(score: Score, side: Color) -> Advantage {
        Advantage { score, side }
    }

    /// From the score of a move, as it stands once `mover` has made it.
    pub(crate) fn after_move(score: Score, mover: Color) -> Advantage {
        let score = match score {
            Score::Mate(moves @ 1..) => Score::Mate(1 - moves),
            other => negated(other),
        };
        Advantage { score, side: !mover }
    }

    pub(crate) fn for_white(self) -> Score {
        self.side.pick(self.score, negated(self.score))
    }

    pub(crate) fn whites_chances(self) -> f64 {
        let chances = winning_chances(self.score);
        self.side.pick(chances, 1.0 - chances)
    }

    /// As PGN's command `[%eval]` has it, which knows no score for a mate on the board.
    pub(crate) fn eval_command(self) -> Option<String> {
        match self.for_white() {
            Score::Centipawns(lead) => Some(format!("[%eval {:.2}]", f64::from(lead) / 100.0)),
            Score::Mate(0) => None,
            Score::Mate(moves) => Some(format!("[%eval #{moves}]")),
        }
    }
}

fn negated(score: Score) -> Score {
    match score {
        Score::Centipawns(lead) => Score::Centipawns(lead.saturating_neg()),
        Score::Mate(moves) => Score::Mate(moves.saturating_neg()),
    }
}

impl InWords for Advantage {
    fn in_words(&self, language: Language) -> String {
        match self.for_white() {
            Score::Centipawns(0) => "0.00".into(),
            Score::Centipawns(lead) => format!("{:+.2}", f64::from(lead) / 100.0),
            Score::Mate(0) => language.words().score_of_checkmate(),
            Score::Mate(moves) => format!("#{moves}"),
        }
    }
}

impl fmt::Display for Advantage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.in_words(Language::English))
    }
}
