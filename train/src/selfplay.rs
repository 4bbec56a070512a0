//! Urok against itself.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use urok_eval::Evaluation;
use urok_movegen::Position;

use crate::error::TrainError;
use crate::players::{Player, Scorebook, on_threads, play_game};
use crate::progress::{Listener, Progress};
use crate::record_file::{Census, RecordWriter};
use crate::referee::Referee;
use crate::starts::Start;

/// One game in this many is not adjudicated. Otherwise the network would never learn to finish a won game.
const PLAYED_OUT_ONE_IN: u32 = 8;

/// A batch of self-play.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    /// Both sides use it.
    pub evaluation: Evaluation,
    /// The soft node limit for each search.
    pub nodes: u64,
    /// The most plies that are played of each search's line. Only the first gets a score. Neighbouring positions teach
    /// nearly the same, so the time is better spent on more games.
    pub stride: usize,
    /// Self-play stops once the file holds this many positions.
    pub positions: u64,
    /// No new game starts after this time.
    pub deadline: Option<Instant>,
    /// Seeds the new games, together with the number of positions that the file already holds.
    pub seed: u64,
    /// How many games are played at once.
    pub threads: usize,
    /// Whether every game starts from an ending, and not just some.
    pub only_endings: bool,
}

impl SelfPlay {
    /// Appends games to a file. Returns the file's final counts, and the number of nodes searched.
    pub fn run(&self, path: &Path, listener: Listener) -> Result<(Census, u64), TrainError> {
        let starts = UsedStarts::default();
        let writer = RecordWriter::open_with(path, listener, |record| {
            starts.claim(&record.start);
        })?;
        let first_seed = fastrand::Rng::with_seed(self.seed ^ writer.census().positions.rotate_left(32)).u64(..);
        let scorebook = Scorebook::new(writer, first_seed);
        let nodes = on_threads(self.threads, || self.play_into(&scorebook, &starts, listener))?;
        Ok((scorebook.census(), nodes.iter().sum()))
    }

    /// Returns the nodes that it searched.
    fn play_into(&self, scorebook: &Scorebook, starts: &UsedStarts, listener: Listener) -> Result<u64, TrainError> {
        let mut player = Player::new(&self.evaluation, self.nodes)?;
        player.stride = self.stride;
        while scorebook.census().positions < self.positions && self.deadline.is_none_or(|end| Instant::now() < end) {
            let mut dice = scorebook.next_dice();
            let start = if self.only_endings { Start::Ending } else { Start::random(&mut dice) };
            let is_played_out = dice.u32(..PLAYED_OUT_ONE_IN) == 0;
            player.engine.new_game();
            let mut position = start.position(&mut player.engine, &mut dice);
            while !starts.claim(&position) {
                position = start.position(&mut player.engine, &mut dice);
            }
            let referee = (!is_played_out).then(|| Referee::new(start));
            scorebook.append(&play_game(std::slice::from_mut(&mut player), position, referee))?;
            listener(Progress::Played { positions: scorebook.census().positions, goal: self.positions });
        }
        Ok(player.searched_nodes)
    }
}

/// The keys of the positions from which a file's games begin. The search is deterministic, so the same start gives the
/// same game, and a fit would learn that one by heart.
#[derive(Default)]
struct UsedStarts(Mutex<HashSet<u64>>);

impl UsedStarts {
    /// Marks a start as used, and says whether it was still free.
    fn claim(&self, start: &Position) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(start.key())
    }
}
