//! How Urok learns: it plays itself, and fits a network to those games, over and over.
//!
//! This crate implements `urok train`. The commands and their file formats are stable, but the items here are not.

#![forbid(unsafe_code)]

mod board;
mod challenge;
mod error;
mod fit;
mod grow;
mod import;
mod levels;
mod players;
mod progress;
mod record;
mod record_file;
mod referee;
mod rescore;
mod run_folder;
mod selfplay;
mod starts;
mod storage;

/// For Urok's own crates only. Not a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::error::TrainError;
    pub use crate::fit::{Fit, Targets};
    pub use crate::grow::Grow;
    pub use crate::import::import;
    pub use crate::levels::{Comparison, LevelFit};
    pub use crate::progress::{Listener, MatchScore, Progress};
    pub use crate::record::{ScoredGame, Winner};
    pub use crate::record_file::{Census, RecordReader, RecordWriter};
    pub use crate::rescore::{Rescore, Rescored};
    pub use crate::selfplay::SelfPlay;
    pub use crate::storage::{load_network, save_network};
}
