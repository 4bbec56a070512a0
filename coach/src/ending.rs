//! How a game against Urok has ended.

use urok_movegen::{Color, Outcome};
use urok_notation::GameResult;
use urok_words::{InWords, Language};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Mate, or a draw by the rules.
    ByRule(Outcome),
    /// This side has given up.
    Resignation(Color),
    /// Urok has accepted a draw.
    Agreement,
    /// This side's time has run out.
    OutOfTime(Color),
    /// A side's time has run out, but the other has only its king.
    OutOfTimeAgainstBareKing,
    /// The record that the game began from has this result, and does not say why.
    Recorded(GameResult),
}

impl Ending {
    /// Who has won, if anyone.
    pub fn result(self) -> GameResult {
        match self {
            Ending::ByRule(outcome) => outcome.winner().map_or(GameResult::Drawn, GameResult::Won),
            Ending::Resignation(loser) | Ending::OutOfTime(loser) => GameResult::Won(!loser),
            Ending::Agreement | Ending::OutOfTimeAgainstBareKing => GameResult::Drawn,
            Ending::Recorded(result) => result,
        }
    }
}

impl InWords for Ending {
    fn in_words(&self, language: Language) -> String {
        let words = language.words();
        match *self {
            Ending::ByRule(outcome) => outcome.in_words(language),
            Ending::Resignation(loser) => words.ends_in_resignation(loser),
            Ending::Agreement => words.ends_in_agreement(),
            Ending::OutOfTime(loser) => words.ends_on_time(loser),
            Ending::OutOfTimeAgainstBareKing => words.ends_on_time_in_a_draw(),
            Ending::Recorded(_) => words.ended_earlier(),
        }
    }
}
