//! Urok's search.
//!
//! An [`Engine`] takes a game and [`Limits`], and gives a [`Report`]. It neither prints nor reads input: [`uci`] is one
//! of its clients.
//!
//! ```
//! use urok_engine::{Engine, Limits, Score};
//! use urok_movegen::Game;
//!
//! let game = Game::new("6k1/5ppp/8/8/8/8/8/R5K1 w - -".parse()?);
//! let report = Engine::new()?.search(&game, &Limits::depth(4));
//! assert_eq!(report.best_move().unwrap().to_string(), "a1a8");
//! assert_eq!(report.score(), Score::Mate(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bench;
mod book;
mod clock;
mod control;
mod engine;
mod level;
mod limits;
mod memory;
mod openings;
mod params;
mod perft;
mod report;
mod search;
mod table;
mod tablebase;
mod team;
pub mod uci;
mod value;

pub use book::{Book, BookError};
pub use control::Control;
pub use engine::Engine;
pub use level::Level;
pub use limits::{Clock, Limits};
pub use memory::ResourceError;
pub use report::{Event, Line, Report, Score};
#[cfg(feature = "syzygy")]
pub use tablebase::TablebaseError;

/// For Urok's own crates only. Not a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::bench::{BENCH_DEPTH, Bench, bench};
    pub use crate::level::{centipawns, choice_at_depth};
    pub use crate::openings::{is_level, random_opening};
    pub use crate::perft::{MAX_PERFT_DEPTH, perft};
    pub use crate::team::STACK_BYTES;
    pub use crate::uci::rehearsal::Rehearsal;
}
