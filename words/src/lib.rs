//! Every sentence that a player reads, in English, Russian and Czech.
//!
//! The sentences are in `catalogue/`, in [Fluent](https://projectfluent.org) files for each language. The Russian and
//! the Czech were written by a language model, and have not been checked by native speakers.
//!
//! ```
//! use urok_movegen::Position;
//! use urok_words::{InWords, Language};
//!
//! let rule = Position::default().parse_move("g1g3").unwrap_err();
//! assert_eq!(rule.in_words(Language::English), "a knight cannot go from g1 to g3");
//! assert_eq!(rule.in_words(Language::Russian), "конь не может пойти с g1 на g3");
//! ```

#![forbid(unsafe_code)]
// The errors of other crates may gain kinds, so a match needs a wildcard. This lint finds a kind that falls into it.
#![deny(clippy::wildcard_enum_match_arm)]

mod catalogue;
mod language;
mod notation;
mod rules;
#[macro_use]
mod sentences;
// After `sentences`, whose macro it uses.
mod board;

pub use language::Language;

/// A value that can be told to a player.
pub trait InWords {
    /// The value as a sentence, or as a part of one.
    fn in_words(&self, language: Language) -> String;
}

/// For Urok's own crates. Nothing here is promised to stay.
#[doc(hidden)]
pub mod internal {
    pub use crate::catalogue::ManOnSquare;
    pub use crate::sentences::Words;
}
