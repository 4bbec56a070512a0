//! Urok against itself.

use std::path::Path;
use std::time::Instant;

use urok_eval::Evaluation;

use crate::error::TrainError;
use crate::players::{Player, Scorebook, on_threads, play_game};
use crate::progress::{Listener, Progress};
use crate::record_file::{Census, RecordWriter};
use crate::referee::Referee;
use crate::starts::Start;

/// Without some games played to the end, the network would never learn to finish.
const PLAYED_OUT_ONE_IN: u32 = 8;

/// A batch of self-play.
#[derive(Clone, Debug)]
pub struct SelfPlay {
    /// Both sides use it.
    pub evaluation: Evaluation,
    /// No iteration starts past this many nodes of a move.
    pub nodes: u64,
    /// It stops once the file holds this many.
    pub positions: u64,
    /// It stops then at the latest.
    pub deadline: Option<Instant>,
    /// With the games that the file holds already, it decides each new game.
    pub seed: u64,
    /// How many games are played at once.
    pub threads: usize,
}

impl SelfPlay {
    /// Appends games to a file, and returns what that holds in the end, and the nodes that were searched.
    pub fn run(&self, path: &Path, listener: Listener) -> Result<(Census, u64), TrainError> {
        let writer = RecordWriter::open(path, listener)?;
        let first_seed = fastrand::Rng::with_seed(self.seed ^ writer.census().positions.rotate_left(32)).u64(..);
        let book = Scorebook::new(writer, first_seed);
        let nodes = on_threads(self.threads, || self.play_into(&book, listener))?;
        Ok((book.census(), nodes.iter().sum()))
    }

    /// Returns the nodes that it searched.
    fn play_into(&self, book: &Scorebook, listener: Listener) -> Result<u64, TrainError> {
        let mut player = Player::new(&self.evaluation, self.nodes)?;
        while book.census().positions < self.positions && self.deadline.is_none_or(|end| Instant::now() < end) {
            let mut dice = book.next_dice();
            let start = Start::random(&mut dice);
            let is_played_out = dice.u32(..PLAYED_OUT_ONE_IN) == 0;
            player.engine.new_game();
            let position = start.position(&mut player.engine, &mut dice);
            let referee = (!is_played_out).then(|| Referee::new(start));
            book.append(&play_game(std::slice::from_mut(&mut player), position, referee))?;
            listener(Progress::Played { positions: book.census().positions, goal: self.positions });
        }
        Ok(player.searched_nodes)
    }
}
