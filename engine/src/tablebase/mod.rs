//! Endgame tablebases: WDL probes inside the search, and DTZ ranking of the moves at the root.

#[cfg(feature = "syzygy")]
mod syzygy;

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use urok_movegen::{Game, Move, Position};

#[cfg(feature = "syzygy")]
pub use self::syzygy::TablebaseError;
use crate::search::RootMove;
use crate::value::{Ply, Value};

/// The most men that any table has.
pub(crate) const MAX_MEN: u32 = 7;
/// DTZ values may be a ply or two too low. So once a win would take the fifty-move counter past this, the shortest one
/// is played.
const SAFE_PLIES: i32 = 90;

/// A set of tables. Answers are DTZ (plies to the next capture or pawn move) for the side to move: positive wins,
/// negative loses, and beyond ±100 the fifty-move rule draws first. An error names a missing or damaged table.
trait Source: Send + Sync {
    fn most_men(&self) -> u32;
    /// Probes the WDL tables: 0 for a draw, ±1 for a win or loss, and ±101 for a cursed win or blessed loss.
    fn class(&self, position: &Position) -> Result<i32, String>;
    fn distance(&self, position: &Position) -> Result<i32, String>;
}

pub(crate) struct Tablebases {
    source: Option<Box<dyn Source>>,
    pub(crate) probe_limit: u32,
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
        Tablebases { source: None, probe_limit: MAX_MEN, honours_fifty_moves: true, faults: Mutex::default() }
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

    /// The probe errors that have not been reported yet. Each is returned only once.
    pub(crate) fn new_faults(&self) -> Vec<String> {
        std::mem::take(&mut self.faults.lock().unwrap_or_else(PoisonError::into_inner).untold)
    }

    fn ask(&self, position: &Position, question: impl Fn(&dyn Source) -> Result<i32, String>) -> Option<i32> {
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
        if self.honours_fifty_moves && plies.abs() > 100 {
            return Value::DRAW;
        }
        Value(plies.signum() * Value::tablebase_win_at(ply).0)
    }

    /// Gives each root move its rank and verdict, if the tables cover all of them. Returns whether DTZ was available,
    /// in which case the ranks alone guarantee progress.
    pub(crate) fn rank(&self, game: &Game, moves: &mut [RootMove]) -> bool {
        let root = game.position();
        if root.occupied().count() > self.most_men() {
            return false;
        }
        let all = |is_exact| {
            moves.iter().map(|choice| self.plies_after(game, choice.mv, is_exact)).collect::<Option<Vec<_>>>()
        };
        let Some((distances, is_exact)) = [true, false].into_iter().find_map(|exact| Some((all(exact)?, exact))) else {
            return false;
        };
        let mut keys = [game.repeatable_keys(), &[root.key()]].concat();
        keys.sort_unstable();
        let has_repeated = keys.windows(2).any(|pair| pair[0] == pair[1]);
        for (choice, plies) in moves.iter_mut().zip(distances) {
            // The search chooses among moves of equal rank, which gives more natural play than the lowest DTZ does.
            choice.rank = match plies {
                1.. if has_repeated || plies > SAFE_PLIES => 100_000 - plies,
                1.. => 100_000,
                0 => 0,
                _ => -100_000 + (-plies).max(SAFE_PLIES),
            };
            choice.verdict = Some(self.value_of(plies, 0));
        }
        is_exact
    }

    /// The DTZ after `mv` plus the fifty-move counter: positive if the mover wins, negative if it loses. Only the WDL
    /// class if `is_exact` is false, or if the move resets the counter.
    fn plies_after(&self, game: &Game, mv: Move, is_exact: bool) -> Option<i32> {
        let mut game = game.clone();
        game.play(mv).ok()?;
        let next = game.position();
        match game.outcome() {
            Some(urok_movegen::Outcome::FiftyMoves) if !self.honours_fifty_moves => {}
            Some(outcome) => return Some(outcome.winner().is_some().into()),
            None => {}
        }
        if next.halfmove_clock() == 0 || !is_exact {
            return Some(-self.ask(next, |source| source.class(next))?);
        }
        let plies = -self.ask(next, |source| source.distance(next))?;
        Some(plies + plies.signum() * i32::from(next.halfmove_clock()))
    }
}
