//! The training data. The games stay on disk, and an epoch reads them one *window* (a shuffle buffer) at a time: some
//! stretches of games from random places in all files. So a fit's memory does not grow with the number of games.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::sample::{Sample, Targets, add_game};
use crate::error::{TrainError, about};
use crate::progress::Listener;
use crate::record::ScoredGame;
use crate::record_file::{RecordReader, Stretch};

/// Whole games are held out, since the positions of one game are much alike.
const HELD_OUT_ONE_IN: u32 = 40;
/// About 300 games.
const STRETCH_BYTES: u64 = 128 << 10;
/// About 4 million positions.
const STRETCHES_IN_WINDOW: usize = 128;
/// Validation uses the held-out games of at most this many stretches, which estimate the loss closely enough.
const VALIDATED_STRETCHES: usize = 256;

/// What a game is used for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Training,
    Validation,
}

impl Purpose {
    fn of(checksum: u32) -> Purpose {
        if checksum.is_multiple_of(HELD_OUT_ONE_IN) { Purpose::Validation } else { Purpose::Training }
    }
}

/// The samples of some stretches, each in the order of its games and their moves.
pub(super) type Window = Vec<Vec<Sample>>;

pub(super) struct Corpus<'a> {
    stretches: Vec<(&'a Path, Stretch)>,
    targets: Targets,
    pub(super) training_samples: usize,
    pub(super) held_out_samples: usize,
    /// A checksum of all the games.
    pub(super) checksum: u32,
}

impl<'a> Corpus<'a> {
    /// Replays every game once, so that a faulty one is found before any work is done.
    pub(super) fn survey(paths: &'a [PathBuf], targets: Targets, listener: Listener) -> Result<Corpus<'a>, TrainError> {
        let mut corpus =
            Corpus { stretches: Vec::new(), targets, training_samples: 0, held_out_samples: 0, checksum: 0 };
        for path in paths {
            let mut reader = RecordReader::open(path, listener)?;
            loop {
                let (stretch, games) = reader.next_stretch(STRETCH_BYTES)?;
                if games.is_empty() {
                    break;
                }
                corpus.count(path, &games)?;
                corpus.stretches.push((path, stretch));
            }
        }
        if corpus.training_samples == 0 { Err(TrainError::NoPositions) } else { Ok(corpus) }
    }

    fn count(&mut self, path: &Path, games: &[(ScoredGame, u32)]) -> Result<(), TrainError> {
        let samples_of = |samples: &mut Vec<Sample>, (record, _): &(ScoredGame, u32)| {
            samples.clear();
            add_game(record, self.targets, samples).map(|()| samples.len())
        };
        let counts: Result<Vec<usize>, _> = games.par_iter().map_init(Vec::new, samples_of).collect();
        for (&(_, checksum), count) in games.iter().zip(counts.map_err(about(path))?) {
            match Purpose::of(checksum) {
                Purpose::Training => self.training_samples += count,
                Purpose::Validation => self.held_out_samples += count,
            }
            self.checksum = self.checksum.rotate_left(1) ^ checksum;
        }
        Ok(())
    }

    /// How many windows an epoch has.
    pub(super) fn windows(&self) -> usize {
        self.stretches.len().div_ceil(STRETCHES_IN_WINDOW)
    }

    /// Reads one window. Together, the windows of one seed hold each training game exactly once.
    pub(super) fn window(&self, number: usize, seed: u64) -> Result<Window, TrainError> {
        let mut order = Vec::from_iter(0..self.stretches.len());
        fastrand::Rng::with_seed(seed).shuffle(&mut order);
        let chosen = order.into_par_iter().skip(number).step_by(self.windows());
        chosen.map(|stretch| self.read(stretch, Purpose::Training)).collect()
    }

    /// Held-out games, sampled evenly from all the files.
    pub(super) fn validation(&self) -> Result<Window, TrainError> {
        let step = self.stretches.len().div_ceil(VALIDATED_STRETCHES);
        let chosen = (0..self.stretches.len()).into_par_iter().step_by(step);
        chosen.map(|stretch| self.read(stretch, Purpose::Validation)).collect()
    }

    fn read(&self, stretch: usize, purpose: Purpose) -> Result<Vec<Sample>, TrainError> {
        let (path, stretch) = &self.stretches[stretch];
        let mut reader = RecordReader::open_stretch(path, stretch)?;
        let mut samples = Vec::new();
        while let Some((record, checksum)) = reader.next_game()? {
            if Purpose::of(checksum) == purpose {
                add_game(&record, self.targets, &mut samples).map_err(about(path))?;
            }
        }
        samples.shrink_to_fit();
        Ok(samples)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_epoch_has_every_position_once_in_windows_of_bounded_size() {
        let folder = tempfile::tempdir().unwrap();
        let games = include_bytes!("../../tests/fixtures/format-1.games");
        let paths = Vec::from_iter((0..300).map(|number| folder.path().join(format!("{number}.games"))));
        for (number, path) in paths.iter().enumerate() {
            std::fs::write(path, games.repeat(if number == 0 { 50 } else { 1 })).unwrap();
        }
        let corpus = Corpus::survey(&paths, Targets::default(), &|_| {}).unwrap();
        let windows = Vec::from_iter((0..corpus.windows()).map(|number| corpus.window(number, 7).unwrap()));
        assert!(windows.len() == 3 && windows.iter().all(|window| window.len() <= STRETCHES_IN_WINDOW));
        assert_eq!(windows.iter().flatten().map(Vec::len).sum::<usize>(), corpus.training_samples);
        let of_one_file = Corpus::survey(&paths[1..2], Targets::default(), &|_| {}).unwrap();
        assert_eq!(corpus.training_samples, 349 * of_one_file.training_samples);
    }
}
