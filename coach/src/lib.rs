//! A person at the board with Urok: a game against it, the analysis of a position, and exercises.
//!
//! Nothing here reads, prints or saves. A [`Sparring`] takes typed [`Command`]s and gives typed [`Event`]s, so a
//! terminal, a browser and a test are all faces of the same game.
//!
//! ```
//! use urok_coach::{Command, Event, Sparring, Terms};
//! use urok_notation::Record;
//!
//! let record = Record::default();
//! let terms = Terms::for_record(&record, 1);
//! let mut sparring = Sparring::new(record, terms)?;
//! let e4 = sparring.game().position().parse_move("e2e4")?;
//! sparring.obey(Command::Move(e4));
//! assert!(matches!(sparring.answer()[..], [Event::UrokMoved { .. }]));
//! assert_eq!(sparring.record().plies().len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod analysis;
mod deck;
mod ending;
mod exercise;
mod hint;
mod names;
mod sheet;
mod sparring;
mod terms;
mod threat;
mod typed;

pub use analysis::Analysis;
pub use ending::Ending;
pub use exercise::{Attempt, Exercise};
pub use hint::Hint;
pub use sparring::{Command, Event, Sparring};
pub use terms::{Terms, odds};
pub use threat::Threat;

/// For Urok's own crates. Nothing here is promised to stay.
#[doc(hidden)]
pub mod internal {
    pub use crate::deck::{Card, Deck, Tally};
    pub use crate::names::with_names_in;
    pub use crate::typed::bare_move;
}
