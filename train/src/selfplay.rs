//! Urok against itself.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use urok_engine::internal::{STACK_BYTES, random_opening};
use urok_engine::{Engine, Limits, Score};
use urok_eval::Evaluation;
use urok_movegen::{Game, Position};

use crate::error::TrainError;
use crate::progress::{Listener, Progress};
use crate::record::{GameResult, Record};
use crate::record_file::{Census, RecordWriter};

/// Small enough to stay in the cache.
const HASH_MEGABYTES: usize = 1;
const LARGEST_OPENING_LEAD: i32 = 250;
const CHESS960_ONE_IN: u32 = 8;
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
        let (next_seed, nodes) = (AtomicU64::new(first_seed), AtomicU64::new(0));
        let writer = Mutex::new(writer);
        let writer = || writer.lock().unwrap_or_else(PoisonError::into_inner);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).stack_size(STACK_BYTES).build()?;
        let results = pool.broadcast(|_| {
            let mut engine = Engine::new()?;
            engine.set_hash(HASH_MEGABYTES)?;
            engine.set_evaluation(self.evaluation.clone());
            while writer().census().positions < self.positions && self.deadline.is_none_or(|end| Instant::now() < end) {
                let (record, searched) = self.play_game(&mut engine, next_seed.fetch_add(1, Relaxed));
                nodes.fetch_add(searched, Relaxed);
                let mut writer = writer();
                writer.append(&record)?;
                listener(Progress::Played { positions: writer.census().positions, goal: self.positions });
            }
            Ok(())
        });
        results.into_iter().collect::<Result<(), TrainError>>()?;
        Ok((writer().census(), nodes.into_inner()))
    }

    fn play_game(&self, engine: &mut Engine, seed: u64) -> (Record, u64) {
        let mut random = fastrand::Rng::with_seed(seed).fork();
        let chess960 = Position::chess960(random.u16(..960)).filter(|_| random.u32(..CHESS960_ONE_IN) == 0);
        let mut referee = (random.u32(..PLAYED_OUT_ONE_IN) != 0).then(Referee::default);
        engine.new_game();
        let mut game =
            Game::new(random_opening(engine, &mut random, &chess960.unwrap_or_default(), LARGEST_OPENING_LEAD));
        let mut limits = Limits::nodes(self.nodes.saturating_mul(20));
        limits.soft_nodes = Some(self.nodes);
        let (mut moves, mut nodes) = (Vec::new(), 0);
        let result = loop {
            if let Some(outcome) = game.outcome() {
                break GameResult::won_by(outcome.winner());
            }
            let report = engine.search(&game, &limits);
            let mv = report.best_move().expect("a game that goes on has a move");
            moves.push((mv, Some(Record::stored_score(report.score(), &self.evaluation.calibration()))));
            nodes += report.nodes;
            if let Some(result) = referee.as_mut().and_then(|referee| referee.judge(&game, report.score())) {
                break result;
            }
            game.play(mv).expect("the search gives legal moves");
        };
        (Record { start: game.start().clone(), moves, result }, nodes)
    }
}

/// Ends a game whose result has been clear for some plies.
#[derive(Default)]
struct Referee {
    verdict: Option<GameResult>,
    plies: u32,
}

impl Referee {
    const WINNING_LEAD: i32 = 600;
    const LEVEL_LEAD: i32 = 8;
    const NO_DRAW_BEFORE_PLY: usize = 60;

    fn judge(&mut self, game: &Game, score: Score) -> Option<GameResult> {
        let lead = match score {
            Score::Centipawns(lead) => lead,
            Score::Mate(moves) => moves.signum() * Referee::WINNING_LEAD,
        };
        let (mover, is_late) = (game.position().turn(), game.moves().len() >= Referee::NO_DRAW_BEFORE_PLY);
        let verdict = match lead.abs() {
            Referee::WINNING_LEAD.. => Some(GameResult::won_by(Some(if lead > 0 { mover } else { !mover }))),
            ..=Referee::LEVEL_LEAD if is_late => Some(GameResult::Draw),
            _ => None,
        };
        self.plies = if verdict == self.verdict { self.plies + 1 } else { 1 };
        self.verdict = verdict;
        verdict.filter(|&result| self.plies >= if result == GameResult::Draw { 10 } else { 5 })
    }
}
