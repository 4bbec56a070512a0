//! Endgame tablebases: WDL probes inside the search, and DTZ ranking of the moves at the root.

mod root;
#[cfg(feature = "syzygy")]
mod syzygy;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use urok_movegen::Position;

#[cfg(feature = "syzygy")]
pub use self::syzygy::TablebaseError;
use crate::value::{Depth, Ply, Value};

/// The most men that any table has.
pub(crate) const MAX_MEN: u32 = 7;
pub(crate) const DEFAULT_PROBE_DEPTH: u32 = 1;
/// The fifty-move counter at which a game is drawn, unless that very move mates.
const LAST_PLY: i32 = 100;

/// A set of tables. Answers are DTZ (plies to the next capture or pawn move) for the side to move: positive wins,
/// negative loses, and beyond ±100 the fifty-move rule draws first. An error names a missing or damaged table.
trait Source: Send + Sync {
    fn most_men(&self) -> u32;
    /// Probes the WDL tables: 0 for a draw, ±1 for a win or loss, and ±101 for a cursed win or blessed loss.
    fn class(&self, position: &Position) -> Result<i32, String>;
    fn distance(&self, position: &Position) -> Result<Distance, String>;
}

#[derive(Clone, Copy)]
struct Distance {
    plies: i32,
    /// Whether the table counts whole moves, so that the true distance may be a ply longer.
    is_rounded: bool,
}

pub(crate) struct Tablebases {
    source: Option<Box<dyn Source>>,
    pub(crate) probe_limit: u32,
    /// With the most men, the search probes only where at least this depth is left.
    pub(crate) probe_depth: u32,
    pub(crate) honours_fifty_moves: bool,
    faults: Mutex<Faults>,
}

#[derive(Default)]
struct Faults {
    seen: BTreeSet<String>,
    untold: Vec<String>,
}

impl Default for Tablebases {
    fn default() -> Tablebases {
        Tablebases {
            source: None,
            probe_limit: MAX_MEN,
            probe_depth: DEFAULT_PROBE_DEPTH,
            honours_fifty_moves: true,
            faults: Mutex::default(),
        }
    }
}

impl Tablebases {
    /// Replaces the tables by those in these folders, unless they hold none. Returns what to tell the user.
    #[cfg(feature = "syzygy")]
    pub(crate) fn open(&mut self, folders: &str) -> Result<Vec<String>, TablebaseError> {
        let (tables, notes) = syzygy::Tables::open(folders)?;
        self.source = Some(Box::new(tables));
        self.faults = Mutex::default();
        Ok(notes)
    }

    /// No position with more men is probed.
    pub(crate) fn most_men(&self) -> u32 {
        self.source.as_ref().map_or(0, |source| source.most_men().min(self.probe_limit))
    }

    /// The largest tables are the least likely to be in memory, so near the leaves they may cost more than they save.
    #[cold]
    pub(crate) fn is_worth_probing(&self, position: &Position, depth: Depth) -> bool {
        position.occupied().count() < self.most_men() || depth.max(1).unsigned_abs() >= self.probe_depth
    }

    /// The probe errors that have not been reported yet. Each is returned only once.
    pub(crate) fn new_faults(&self) -> Vec<String> {
        std::mem::take(&mut self.faults.lock().unwrap_or_else(PoisonError::into_inner).untold)
    }

    fn ask<T>(&self, position: &Position, question: impl Fn(&dyn Source) -> Result<T, String>) -> Option<T> {
        let is_covered = position.occupied().count() <= self.most_men() && position.castling_rooks().is_empty();
        let answer = question(self.source.as_deref().filter(|_| is_covered)?);
        // `try_lock`, so that no search thread blocks here. A missed error will occur again.
        if let Err(fault) = &answer
            && let Ok(mut faults) = self.faults.try_lock()
            && faults.seen.insert(fault.clone())
        {
            faults.untold.push(fault.clone());
        }
        answer.ok()
    }

    /// The value of a position that a capture or pawn move has just reached.
    #[cold]
    pub(crate) fn probe(&self, position: &Position, ply: Ply) -> Option<Value> {
        Some(self.value_of(self.ask(position, |source| source.class(position))?, ply))
    }

    fn value_of(&self, plies: i32, ply: Ply) -> Value {
        if self.honours_fifty_moves && plies.abs() > LAST_PLY {
            return Value::DRAW;
        }
        Value(plies.signum() * Value::tablebase_win_at(ply).0)
    }
}
