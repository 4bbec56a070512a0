//! Which sentence of the catalogue tells each reason and mark.

use std::fmt;

use urok_eval::piece_value;
use urok_movegen::{Outcome, Role};
use urok_notation::Notation;
use urok_words::internal::Words;
use urok_words::{InWords, Language};

use crate::{Judgement, Mark, Reason, Trade};

/// How a report puts its sentences and its moves.
#[derive(Clone, Copy)]
pub(crate) struct Wording {
    pub words: Words,
    pub notation: Notation,
}

/// The words that follow the move: "allows mate in 2".
impl InWords for Reason {
    fn in_words(&self, language: Language) -> String {
        let words = language.words();
        match self {
            Reason::AllowsMate(moves) => words.allows_mate(*moves),
            Reason::MissesMate(moves) => words.misses_mate(*moves),
            Reason::Stalemates => words.stalemates(),
            Reason::AllowsPerpetualCheck => words.allows_perpetual_check(),
            Reason::AllowsDraw(Outcome::Stalemate) => words.allows_stalemate(),
            Reason::AllowsDraw(Outcome::InsufficientMaterial) => words.allows_insufficient_material(),
            Reason::AllowsDraw(Outcome::FiftyMoves) => words.allows_fifty_moves(),
            Reason::AllowsDraw(Outcome::Repetition) => words.allows_repetition(),
            Reason::AllowsDraw(other) => other.in_words(language),
            Reason::Loses(trade) => words.loses(&trade.in_words(language)),
            Reason::MissesWin(trade) => words.misses_win(&trade.in_words(language)),
            Reason::AllowsPromotion(role) => words.allows_promotion(*role, worth(&[*role])),
            Reason::MissesPromotion(role) => words.misses_promotion(*role, worth(&[*role])),
        }
    }
}

/// As the object of a verb: "a knight (3) for a pawn (1)", or "the exchange".
impl InWords for Trade {
    fn in_words(&self, language: Language) -> String {
        let words = language.words();
        match self.received() {
            _ if self.is_the_exchange() => words.the_exchange(),
            [] => men(self.given(), words),
            received => words.men_for_men(&men(self.given(), words), &men(received, words)),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.in_words(Language::English))
    }
}

/// "a knight (3) for a pawn (1)", or "the exchange".
impl fmt::Display for Trade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.in_words(Language::English))
    }
}

/// "a rook and two pawns (7)"
fn men(roles: &[Role], words: Words) -> String {
    let groups = roles.chunk_by(Role::eq).map(|group| words.counted_men(group.len(), group[0]));
    let all = groups.reduce(|earlier, next| words.pair(&earlier, &next)).unwrap_or_default();
    format!("{all} ({})", worth(roles))
}

/// In pawns.
fn worth(roles: &[Role]) -> i32 {
    roles.iter().map(|&role| piece_value(role)).sum::<i32>() / piece_value(Role::Pawn)
}

impl Mark {
    /// "2 inaccuracies"
    pub(crate) fn counted(self, count: usize, words: Words) -> String {
        match self {
            Mark::OnlyMove => words.only_moves(count),
            Mark::Inaccuracy => words.inaccuracies(count),
            Mark::Mistake => words.mistakes(count),
            Mark::Blunder => words.blunders(count),
        }
    }
}

impl Judgement {
    /// The words that follow a marked move.
    pub(crate) fn verdict(&self, words: Words) -> Option<String> {
        Some(match (self.mark?, &self.reason) {
            (_, Some(reason)) => reason.in_words(words.language),
            (Mark::OnlyMove, None) => words.is_only_move(),
            (Mark::Inaccuracy, None) => words.is_inaccuracy(),
            (Mark::Mistake, None) => words.is_mistake(),
            (Mark::Blunder, None) => words.is_blunder(),
        })
    }
}
