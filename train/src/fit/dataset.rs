//! The positions to learn from, each with the expected points that it should be given.

use std::path::PathBuf;

use urok_eval::FileError;
use urok_eval::internal::{SCORE_UNIT, is_hunt};
use urok_movegen::{Color, Position};

use crate::board::PackedBoard;
use crate::error::{TrainError, about};
use crate::progress::Listener;
use crate::record::{GameResult, Record};
use crate::record_file::RecordReader;

/// Whole games are held out, since the positions of one game are much alike.
const HELD_OUT_ONE_IN: u32 = 40;

/// How a position's target is made of its game's scores and result.
#[derive(Clone, Copy, Debug)]
pub struct Targets {
    /// The share of the result. The scores have the rest.
    pub result_weight: f32,
    /// Each later score counts this much of the one before. At 0 only the position's own does.
    pub foresight: f32,
}

impl Default for Targets {
    fn default() -> Targets {
        Targets { result_weight: 0.05, foresight: 0.82 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) board: PackedBoard,
    /// For the side to move, in 65,535ths of a point.
    target: u16,
    pub(super) turn: Color,
    pub(super) result: GameResult,
}

const _: () = assert!(size_of::<Sample>() == 28);

impl Sample {
    pub(super) fn new(position: &Position, target: f32, result: GameResult) -> Sample {
        Sample {
            board: PackedBoard::new(position),
            target: (target * 65_535.0).round() as u16,
            turn: position.turn(),
            result,
        }
    }

    #[inline(always)]
    pub(super) fn target(&self) -> f32 {
        f32::from(self.target) / 65_535.0
    }
}

/// The expected points of a score in units of `SCORE_UNIT`.
#[inline(always)]
pub(super) fn sigmoid(score: f32) -> f32 {
    1.0 / (1.0 + (-score).exp())
}

#[derive(Default)]
pub(super) struct Dataset {
    pub(super) training: Vec<Sample>,
    pub(super) validation: Vec<Sample>,
    /// Of all the games.
    pub(super) checksum: u32,
}

impl Dataset {
    pub(super) fn load(paths: &[PathBuf], targets: Targets, listener: Listener) -> Result<Dataset, TrainError> {
        let mut data = Dataset::default();
        for path in paths {
            let mut reader = RecordReader::open(path, listener)?;
            while let Some((record, checksum)) = reader.next_game()? {
                let samples = if checksum % HELD_OUT_ONE_IN == 0 { &mut data.validation } else { &mut data.training };
                add_game(&record, targets, samples).map_err(about(path))?;
                data.checksum = data.checksum.rotate_left(1) ^ checksum;
            }
        }
        if data.training.is_empty() { Err(TrainError::NoPositions) } else { Ok(data) }
    }

    pub(super) fn shuffle(&mut self, seed: u64) {
        fastrand::Rng::with_seed(seed).shuffle(&mut self.training);
    }
}

/// Takes the quiet positions, which are the only ones whose evaluation the search relies on.
fn add_game(record: &Record, targets: Targets, samples: &mut Vec<Sample>) -> Result<(), FileError> {
    let mut position = record.start.clone();
    for (&(mv, score), outlook) in record.moves.iter().zip(outlooks(record, targets.foresight)) {
        let is_quiet = !position.in_check() && position.captured(mv).is_none() && mv.promotion().is_none();
        if is_quiet && score.is_some() && !is_hunt(&position) {
            let points = record.result.points_of(position.turn());
            samples.push(Sample::new(&position, outlook + targets.result_weight * (points - outlook), record.result));
        }
        position = position.play(mv).map_err(|_| FileError::Damaged("a game holds an illegal move"))?;
    }
    Ok(())
}

/// For each move, the mover's expected points by the scores from there on, as in TD(λ). Later scores know what a
/// shallow search could not, yet are far less noisy than the result.
fn outlooks(record: &Record, foresight: f32) -> Vec<f32> {
    let start = record.start.turn();
    let mut later = record.result.points_of(if record.moves.len().is_multiple_of(2) { start } else { !start });
    let mut outlooks = vec![0.0; record.moves.len()];
    for (outlook, &(_, score)) in outlooks.iter_mut().zip(&record.moves).rev() {
        let own = score.map_or(1.0 - later, |score| sigmoid(f32::from(score) / SCORE_UNIT as f32));
        later = own + foresight * (1.0 - later - own);
        *outlook = later;
    }
    outlooks
}
