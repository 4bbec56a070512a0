//! What a search is asked to do.

use std::time::Duration;

use urok_movegen::Move;

use crate::Level;

/// The nodes for a very short search: enough to see simple tactics, in a few milliseconds.
pub(crate) const GLANCE_NODES: u64 = 3000;

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// What each move adds.
    pub increment: Duration,
    /// The moves until the next time control, this one included. `None` in sudden death.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock for the rest of the game.
    pub fn new(remaining: Duration, increment: Duration) -> Clock {
        Clock { remaining, increment, moves_to_go: None }
    }
}

/// A search ends at the first limit that it meets. The default has none, and runs until it is stopped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// In half-moves.
    pub depth: Option<u32>,
    /// Over all threads.
    pub nodes: Option<u64>,
    /// Starts no new iteration past this many nodes.
    pub soft_nodes: Option<u64>,
    /// Thinks this long.
    pub movetime: Option<Duration>,
    /// Takes a fitting share of this time.
    pub clock: Option<Clock>,
    /// Looks for a mate in at most this many moves.
    pub mate: Option<u32>,
    /// Chooses only among these moves, if any of them is legal.
    pub search_moves: Vec<Move>,
    /// Plays at this level, which has limits of its own. It uses one thread, and reports just the line that it plays.
    pub level: Option<Level>,
}

impl Limits {
    /// To this depth.
    pub fn depth(depth: u32) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    /// For this many nodes.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// Plays at this level, with no limit but the level's own.
    ///
    /// ```
    /// use urok_engine::{Engine, Level, Limits};
    ///
    /// let report = Engine::new()?.search(&Default::default(), &Limits::level(Level::new(800, 1)));
    /// assert!(report.best_move().is_some());
    /// # Ok::<(), urok_engine::ResourceError>(())
    /// ```
    pub fn level(level: Level) -> Limits {
        Limits { level: Some(level), ..Limits::default() }
    }

    /// For this long.
    pub fn movetime(movetime: Duration) -> Limits {
        Limits { movetime: Some(movetime), ..Limits::default() }
    }
}
