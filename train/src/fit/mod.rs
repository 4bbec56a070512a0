//! Fitting a network to recorded games.

mod calibrate;
mod chain;
mod checkpoint;
mod corpus;
mod families;
mod gradient;
mod group;
mod input;
mod lanes;
mod layout;
mod model;
mod optimiser;
mod policy;
mod sample;

use std::f32::consts::PI;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use urok_eval::Network;
use urok_eval::internal::{Policy, Shape, Weights};

pub(crate) use self::checkpoint::checkpoint_path;
use self::checkpoint::{Checkpoint, Place};
use self::corpus::Corpus;
use self::gradient::Run;
use self::model::Model;
use self::optimiser::{Optimiser, State};
pub use self::sample::Targets;
use crate::error::TrainError;
use crate::progress::{Listener, Progress};
use crate::storage::{check_network_path, save_network};

const RATE_OF_NEW_NEURONS: f32 = 0.01;
const RATE_OF_WARM_START: f32 = 0.001;
/// With fewer positions than this, a warm start's rate falls with their square root. At the full rate their noise would
/// drown what the network has learned from many more.
const POSITIONS_FOR_FULL_RATE: f32 = 30e6;
/// The learning rate ends at this share of its start.
const FINAL_RATE: f32 = 0.01;
/// Learning rate warm-up. Adam's first steps have poor moment estimates, and at the full rate would wreck a warm start.
const WARM_UP_STEPS: f32 = 50.0;

const LARGEST_BATCH: usize = 32_768;
/// Positions are shuffled in runs of consecutive ones from a game, whose accumulators are updated incrementally. A
/// longer run saves little more.
const LONGEST_RUN: usize = 64;
/// Runs are shortened so that a batch holds at least this many.
const RUNS_IN_BATCH: usize = 256;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(30);

/// The default weight decay is this divided by the square root of the number of positions. Tuned on validation loss.
const DECAY_OF_ONE_POSITION: f32 = 600.0;

/// One run of the optimiser.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The files of games.
    pub games: Vec<PathBuf>,
    /// Where the network is saved. During the fit a checkpoint is kept beside it, from which the same run can resume.
    pub output: PathBuf,
    /// The shape of the new network.
    pub shape: Shape,
    /// The network to warm-start from. The neurons that it uses must fit in `shape`.
    pub from: Option<Arc<Network>>,
    /// How each position's training target is computed.
    pub targets: Targets,
    /// Passes over the positions.
    pub epochs: u32,
    /// The initial learning rate, which decays on a cosine schedule. `None` chooses it by the kind of start and the
    /// number of positions.
    pub learning_rate: Option<f32>,
    /// AdamW's weight decay. `None` chooses it by the number of positions: the fewer, the stronger.
    pub weight_decay: Option<f32>,
    /// The share of the way back to `from` that the fitted weights go at the end. It stands in for the games that
    /// taught `from`, where those are gone.
    pub kept_share: f32,
    /// Decides the first weights and the order of positions.
    pub seed: u64,
    /// Each takes a part of every batch.
    pub threads: usize,
}

impl Fit {
    /// How many neurons of a new network take the features as inputs. More would cost more in speed than they gain.
    pub const FEATURE_WIDTH: usize = 32;

    /// A fit on one thread, with the default settings. A warm start that adds no neurons gets fewer epochs, or the
    /// network would forget what earlier games have taught it.
    pub fn new(games: Vec<PathBuf>, output: PathBuf, shape: Shape, from: Option<Arc<Network>>) -> Fit {
        let epochs = if has_new_neurons(shape, from.as_deref()) { 8 } else { 2 };
        Fit {
            games,
            output,
            shape,
            from,
            targets: Targets::default(),
            epochs,
            learning_rate: None,
            weight_decay: None,
            kept_share: 0.0,
            seed: 0,
            threads: 1,
        }
    }

    /// Fits the scores and then the policy, and calibrates and saves the network.
    pub fn run(&self, listener: Listener) -> Result<Network, TrainError> {
        self.run_with_checkpoint(&checkpoint_path(&self.output), listener)
    }

    pub(crate) fn run_with_checkpoint(&self, checkpoint: &Path, listener: Listener) -> Result<Network, TrainError> {
        check_network_path(&self.output)?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build()?;
        pool.install(|| self.run_in_pool(checkpoint, listener))
    }

    fn run_in_pool(&self, checkpoint: &Path, listener: Listener) -> Result<Network, TrainError> {
        let first_model = Model::new(self.shape, self.from.as_deref(), self.seed)?;
        let corpus = Corpus::survey(&self.games, self.targets, listener)?;
        listener(Progress::Loaded { training: corpus.training_samples, validation: corpus.held_out_samples });
        let validation = corpus.validation()?;
        let checkpoint = Checkpoint::new(checkpoint, self.fingerprint(&corpus));
        let (mut place, state) = checkpoint.load()?.unwrap_or_else(|| (Place::default(), State::new(first_model)));
        if let (Some(_), 0) = (&self.from, state.steps) {
            listener(Progress::WarmStart { validation_loss: gradient::mean_loss(&state.model, &validation) });
        }
        let mut optimiser = Optimiser::new(state, self.threads);
        while place.epoch < self.epochs {
            let start = Instant::now();
            let seen = self.finish_epoch(place, &mut optimiser, &corpus, &checkpoint)?;
            place = Place { epoch: place.epoch + 1, window: 0 };
            listener(Progress::Epoch {
                number: place.epoch,
                of: self.epochs,
                positions_per_second: seen.samples as f64 / start.elapsed().as_secs_f64(),
                training_loss: seen.loss / seen.samples.max(1) as f64,
                validation_loss: gradient::mean_loss(&optimiser.state.model, &validation),
            });
            checkpoint.save(place, &optimiser.state)?;
        }
        let mut model = optimiser.state.model;
        if let Some(from) = self.from.as_deref().filter(|_| self.kept_share > 0.0) {
            model.blend(from, self.kept_share);
            listener(Progress::Blended { validation_loss: gradient::mean_loss(&model, &validation) });
        }
        let blank = Policy::blank();
        let policy = policy::fitted(self.from.as_deref().map_or(&blank, Network::policy), &corpus, self.seed)?;
        listener(Progress::Policy { validation_loss: policy::mean_loss(&policy, &validation) });
        let weights = Weights { policy, ..model.quantise() };
        let network = calibrate::calibrated(&weights, &corpus.window(0, self.seed)?);
        save_network(&self.output, &network)?;
        checkpoint.remove();
        Ok(network)
    }

    fn finish_epoch(
        &self,
        from: Place,
        optimiser: &mut Optimiser,
        corpus: &Corpus,
        checkpoint: &Checkpoint,
    ) -> Result<Seen, TrainError> {
        let mut seen = Seen::default();
        let mut last_saved = Instant::now();
        for window in from.window..corpus.windows() as u32 {
            let place = Place { window, ..from };
            if last_saved.elapsed() > CHECKPOINT_INTERVAL {
                checkpoint.save(place, &optimiser.state)?;
                last_saved = Instant::now();
            }
            self.learn_window(place, optimiser, corpus, &mut seen)?;
            if !seen.loss.is_finite() {
                return Err(TrainError::Diverged);
            }
        }
        Ok(seen)
    }

    /// Trains on one window. Its shuffling and learning rate depend only on `place` and the saved state, so a resumed
    /// run ends exactly as an uninterrupted one does.
    fn learn_window(
        &self,
        place: Place,
        optimiser: &mut Optimiser,
        corpus: &Corpus,
        seen: &mut Seen,
    ) -> Result<(), TrainError> {
        let epoch_seed = self.seed.wrapping_add(place.epoch.into());
        let window = corpus.window(place.window as usize, epoch_seed)?;
        // Small batches while data is short, so that an epoch still has enough steps.
        let batch_size = (corpus.training_samples / 256).clamp(256, LARGEST_BATCH);
        let run_length = (batch_size / RUNS_IN_BATCH).clamp(1, LONGEST_RUN);
        let mut runs: Vec<Run> = window.iter().flat_map(|samples| samples.chunks(run_length)).collect();
        fastrand::Rng::with_seed(epoch_seed ^ u64::from(place.window) << 32).shuffle(&mut runs);

        let batches = runs.len().div_ceil(batch_size / run_length);
        for number in 0..batches {
            let batch = &runs[number * runs.len() / batches..(number + 1) * runs.len() / batches];
            let of_epoch = (place.window as f32 + number as f32 / batches as f32) / corpus.windows() as f32;
            let progress = (place.epoch as f32 + of_epoch) / self.epochs as f32;
            let rate = self.initial_rate(corpus.training_samples) * share_of_rate(progress, optimiser.state.steps);
            seen.loss += optimiser.step(batch, rate, self.weight_decay(corpus));
        }
        seen.samples += window.iter().map(Vec::len).sum::<usize>();
        Ok(())
    }

    fn highest_rate(&self) -> f32 {
        let is_cold = has_new_neurons(self.shape, self.from.as_deref());
        self.learning_rate.unwrap_or(if is_cold { RATE_OF_NEW_NEURONS } else { RATE_OF_WARM_START })
    }

    fn initial_rate(&self, positions: usize) -> f32 {
        let is_scaled = self.learning_rate.is_none() && !has_new_neurons(self.shape, self.from.as_deref());
        let share = (positions as f32 / POSITIONS_FOR_FULL_RATE).sqrt().min(1.0);
        self.highest_rate() * if is_scaled { share } else { 1.0 }
    }

    fn weight_decay(&self, corpus: &Corpus) -> f32 {
        self.weight_decay.unwrap_or((DECAY_OF_ONE_POSITION / (corpus.training_samples as f32).sqrt()).min(2.0))
    }

    /// A checksum that matches a checkpoint to its run. The number of threads and the names of the files do not affect
    /// it.
    fn fingerprint(&self, corpus: &Corpus) -> u32 {
        let mut bytes = self.from.as_deref().map(Network::to_bytes).unwrap_or_default();
        self.shape.write(&mut bytes);
        let rates =
            [self.targets.result_weight, self.targets.td_lambda, self.highest_rate(), self.weight_decay(corpus)];
        bytes.extend(rates.into_iter().flat_map(f32::to_le_bytes));
        bytes.extend([self.epochs, corpus.checksum].into_iter().flat_map(u32::to_le_bytes));
        bytes.extend(self.seed.to_le_bytes());
        crc32fast::hash(&bytes)
    }
}

fn has_new_neurons(shape: Shape, from: Option<&Network>) -> bool {
    from.is_none_or(|network| network.shape().width() < shape.width())
}

/// The schedule of the learning rate. `progress` goes from 0 to 1.
fn share_of_rate(progress: f32, steps: u32) -> f32 {
    let cosine = (1.0 + (PI * progress).cos()) / 2.0;
    let warmth = ((steps as f32 + 1.0) / WARM_UP_STEPS).min(1.0);
    (FINAL_RATE + (1.0 - FINAL_RATE) * cosine) * warmth
}

/// The number of samples and their summed loss, so far in an epoch.
#[derive(Default)]
struct Seen {
    samples: usize,
    loss: f64,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_network_goes_on_gently_unless_it_grows_wider_and_more_gently_on_few_games() {
        let network = Network::embedded();
        let rate = |width: usize, from: Option<&Arc<Network>>, positions| {
            Fit::new(Vec::new(), "a.nnue".into(), Shape::new(width, 1, 1).unwrap(), from.cloned())
                .initial_rate(positions)
        };
        let width = network.shape().width();
        let cold = rate(32, None, 1000);
        assert_eq!(rate(width + 32, Some(&network), 1000), cold);
        assert!(rate(width, Some(&network), 1 << 30) < cold / 4.0);
        assert_eq!(rate(width, Some(&network), 1 << 20), rate(width, Some(&network), 1 << 22) / 2.0);
    }
}
