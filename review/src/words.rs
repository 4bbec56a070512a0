//! Reasons and marks in English.

use std::fmt;

use urok_eval::piece_value;
use urok_movegen::{Outcome, Role};

use crate::{Judgement, Mark, Reason, Trade};

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Reason::AllowsMate(moves) => write!(f, "allows mate in {moves}"),
            Reason::MissesMate(moves) => write!(f, "misses mate in {moves}"),
            Reason::Stalemates => write!(f, "stalemates"),
            Reason::AllowsPerpetualCheck => write!(f, "allows perpetual check"),
            Reason::AllowsDraw(Outcome::Stalemate) => write!(f, "allows stalemate"),
            Reason::AllowsDraw(outcome) => write!(f, "allows a {outcome}"),
            Reason::Loses(trade) => write!(f, "loses {trade}"),
            Reason::MissesWin(trade) => write!(f, "misses the chance to win {trade}"),
            Reason::AllowsPromotion(role) => write!(f, "lets a pawn become {}", men(&[*role])),
            Reason::MissesPromotion(role) => write!(f, "misses the chance to make a pawn {}", men(&[*role])),
        }
    }
}

/// "a knight (3) for a pawn (1)", or "the exchange".
impl fmt::Display for Trade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.received() {
            _ if self.is_the_exchange() => write!(f, "the exchange"),
            [] => write!(f, "{}", men(self.given())),
            received => write!(f, "{} for {}", men(self.given()), men(received)),
        }
    }
}

/// "a rook and two pawns (7)"
fn men(roles: &[Role]) -> String {
    const NUMBERS: [&str; 8] = ["a", "two", "three", "four", "five", "six", "seven", "eight"];
    let groups = roles.chunk_by(Role::eq).map(|group| {
        let number = NUMBERS.get(group.len() - 1).map_or(group.len().to_string(), |&number| number.into());
        format!("{number} {}{}", group[0], if group.len() > 1 { "s" } else { "" })
    });
    let value: i32 = roles.iter().map(|&role| piece_value(role)).sum();
    format!("{} ({})", groups.collect::<Vec<_>>().join(" and "), value / piece_value(Role::Pawn))
}

impl Mark {
    pub(crate) fn name(self) -> &'static str {
        ["only move", "inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// "2 inaccuracies"
    pub(crate) fn counted(self, count: usize) -> String {
        let plural = ["only moves", "inaccuracies", "mistakes", "blunders"][self as usize];
        format!("{count} {}", if count == 1 { self.name() } else { plural })
    }
}

impl Judgement {
    /// The words that follow a marked move.
    pub(crate) fn verdict(&self) -> Option<String> {
        Some(match (self.mark?, &self.reason) {
            (_, Some(reason)) => reason.to_string(),
            (Mark::OnlyMove, _) => "is the only good move".into(),
            (Mark::Inaccuracy, _) => "is an inaccuracy".into(),
            (mark, _) => format!("is a {}", mark.name()),
        })
    }
}
