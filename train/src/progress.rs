//! Progress events from long jobs. This crate prints nothing itself.

use std::path::Path;

/// One step of progress.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Progress<'a> {
    /// A game was added. The counts are of the whole file.
    Played {
        positions: u64,
        goal: u64,
    },
    /// Part of a file of games was unreadable, and the games after it were read.
    Skipped {
        path: &'a Path,
        offset: u64,
        bytes: u64,
    },
    Loaded {
        training: usize,
        validation: usize,
    },
    /// How the network that a fit starts from does on the held-out games.
    WarmStart {
        validation_loss: Option<f64>,
    },
    /// How the network does on them once it has gone its kept share of the way back.
    Blended {
        validation_loss: Option<f64>,
    },
    Epoch {
        number: u32,
        of: u32,
        training_loss: f64,
        validation_loss: Option<f64>,
        positions_per_second: f64,
    },
    /// How well the fitted policy foresees the moves of the held-out games.
    Policy {
        validation_loss: Option<f64>,
    },
    Generation {
        number: usize,
        width: usize,
        network: &'a Path,
        /// `None` for the first network, which has no rival.
        score: Option<MatchScore>,
    },
}

/// How a new network did against the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct MatchScore {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

impl MatchScore {
    /// Whether the new network replaces the old one.
    pub fn is_won(&self) -> bool {
        self.wins > self.losses
    }
}

/// A callback for progress events. Any thread may call it.
pub type Listener<'a> = &'a (dyn Fn(Progress) + Sync);
