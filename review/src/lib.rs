//! Judges the moves of a game, and explains the mistakes in a beginner's terms.
//!
//! Each [`Turn`] is judged by itself, so turns can go to any number of engines with the same result. A [`Review`] puts
//! the judgements together, and reports them as text, PGN, JSON or HTML.
//!
//! ```
//! use urok_engine::{Engine, Limits};
//! use urok_notation::{ReadOptions, Reader};
//! use urok_review::{Mark, Reason, Review, Turn};
//!
//! let record = Reader::new(&b"1. f3 e5 2. g4 Qh4#"[..], ReadOptions::default()).next().unwrap()?;
//! let mut engine = Engine::new()?;
//! let judgements: Vec<_> = Turn::all_of(&record).map(|turn| turn.judge(&mut engine, &Limits::depth(4))).collect();
//! assert_eq!(judgements[2].mark(), Some(Mark::Blunder));
//! assert_eq!(judgements[2].reason(), Some(&Reason::AllowsMate(1)));
//! assert!(Review::new(record, judgements).to_pgn().contains("g4 $4"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod advantage;
mod board;
mod chance;
mod clock;
mod explain;
mod forced;
mod json;
mod judge;
mod judgement;
mod line;
mod mate;
mod motif;
mod page;
mod pgn;
mod reason;
mod review;
mod search;
mod spoils;
mod summary;
mod text;
mod trade;
mod turn;
mod weakness;
mod words;

pub use advantage::Advantage;
pub use board::Man;
pub use chance::{Chance, Gain};
pub use clock::TimeControl;
pub use judgement::{Judgement, Mark};
pub use motif::{Motif, MotifKind};
pub use reason::Reason;
pub use review::Review;
pub use summary::{Summary, side_of};
pub use trade::Trade;
pub use turn::Turn;
pub use weakness::Weakness;

/// For Urok's own crates. Nothing here is promised to stay.
#[doc(hidden)]
pub mod internal {
    pub use crate::advantage::winning_chances;
    pub use crate::clock::{clock_comment, time_left};

    /// An SVG that defines the six men, each under its letter.
    pub const PIECES: &str = include_str!("../templates/pieces.svg");

    pub use crate::json::{json_line, score_json};

    /// The review's page, and what the board of `urok serve` shares with it.
    pub mod page {
        pub use crate::page::*;
    }
}
