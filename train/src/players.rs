//! Playing games into a file, on all threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use urok_engine::internal::STACK_BYTES;
use urok_engine::{Engine, Limits};
use urok_eval::Evaluation;
use urok_movegen::{Game, Position};

use crate::error::TrainError;
use crate::record::{ScoredGame, Winner};
use crate::record_file::{Census, RecordWriter};
use crate::referee::Referee;

/// Small enough to stay in the cache.
const HASH_MEGABYTES: usize = 1;

/// An engine, and how long it thinks.
pub(crate) struct Player {
    pub(crate) engine: Engine,
    limits: Limits,
    /// The most plies that it plays of each search's line. Above 1 it moves for both sides.
    pub(crate) stride: usize,
    /// The total over all its games.
    pub(crate) searched_nodes: u64,
}

impl Player {
    /// `nodes` is the soft node limit for each move.
    pub(crate) fn new(evaluation: &Evaluation, nodes: u64) -> Result<Player, TrainError> {
        let mut engine = Engine::new()?;
        engine.set_hash(HASH_MEGABYTES)?;
        engine.set_evaluation(evaluation.clone());
        let mut limits = Limits::nodes(nodes.saturating_mul(20));
        limits.soft_nodes = Some(nodes);
        Ok(Player { engine, limits, stride: 1, searched_nodes: 0 })
    }
}

/// `players` are White and Black, or one that plays both sides.
pub(crate) fn play_game(players: &mut [Player], start: Position, mut referee: Option<Referee>) -> ScoredGame {
    let mut game = Game::new(start);
    let mut moves = Vec::new();
    let result = loop {
        if let Some(outcome) = game.outcome() {
            break Winner::of(outcome.winner());
        }
        let player = &mut players[game.position().turn().index() % players.len()];
        let report = player.engine.search(&game, &player.limits);
        player.searched_nodes += report.nodes;
        let mv = report.best_move().expect("a game that goes on has a move");
        moves.push((mv, Some(ScoredGame::stored_score(report.score(), &player.engine.evaluation().calibration()))));
        if let Some(result) = referee.as_mut().and_then(|referee| referee.judge(&game, report.score())) {
            break result;
        }
        game.play(mv).expect("the search gives legal moves");
        for &mv in report.lines[0].moves.iter().take(player.stride).skip(1) {
            if game.outcome().is_none() {
                moves.push((mv, None));
                game.play(mv).expect("the search gives legal moves");
            }
        }
    };
    ScoredGame { start: game.start().clone(), moves, result }
}

/// A file that several threads fill with games.
pub(crate) struct Scorebook {
    writer: Mutex<RecordWriter>,
    next_seed: AtomicU64,
}

impl Scorebook {
    pub(crate) fn new(writer: RecordWriter, first_seed: u64) -> Scorebook {
        Scorebook { writer: Mutex::new(writer), next_seed: AtomicU64::new(first_seed) }
    }

    /// The random number generator for the next game.
    pub(crate) fn next_dice(&self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.next_seed.fetch_add(1, Relaxed)).fork()
    }

    pub(crate) fn census(&self) -> Census {
        self.writer.lock().unwrap_or_else(PoisonError::into_inner).census()
    }

    pub(crate) fn append(&self, record: &ScoredGame) -> Result<(), TrainError> {
        self.writer.lock().unwrap_or_else(PoisonError::into_inner).append(record)
    }
}

/// Runs `work` once on each of `threads` threads, whose stacks are large enough for a search.
pub(crate) fn on_threads<T: Send>(
    threads: usize,
    work: impl Fn() -> Result<T, TrainError> + Sync,
) -> Result<Vec<T>, TrainError> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()?;
    pool.broadcast(|_| work()).into_iter().collect()
}
