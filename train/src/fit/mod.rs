//! Fitting a network to recorded games.

mod calibrate;
mod checkpoint;
mod dataset;
mod families;
mod gradient;
mod lanes;
mod model;
mod optimiser;

use std::f32::consts::PI;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use urok_eval::Network;
use urok_eval::internal::Shape;

use self::checkpoint::Checkpoint;
pub(crate) use self::checkpoint::checkpoint_path;
use self::dataset::Dataset;
pub use self::dataset::Targets;
use self::model::Model;
use self::optimiser::Optimiser;
use crate::error::TrainError;
use crate::progress::{Listener, Progress};
use crate::storage::{check_network_path, save_network};

/// The learning rate ends at this share of its start.
const FINAL_RATE: f32 = 0.01;
/// Adam's first steps are blind, and at the full rate would wreck a warm start.
const WARM_UP_STEPS: f32 = 50.0;

/// Falls with the square root of the number of positions. Found by the loss on held-out games.
const DECAY_OF_ONE_POSITION: f32 = 600.0;

/// One run of the optimiser.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The files of games.
    pub games: Vec<PathBuf>,
    /// Where the network goes. Until then a checkpoint lies beside it, from which the same run resumes.
    pub output: PathBuf,
    /// Of the new network.
    pub shape: Shape,
    /// The network to start from, which is no wider.
    pub from: Option<Arc<Network>>,
    /// What each position is taught.
    pub targets: Targets,
    /// Passes over the positions.
    pub epochs: u32,
    /// At the start. It falls along a cosine.
    pub learning_rate: f32,
    /// How strongly weights are drawn to zero. `None` draws the more strongly the fewer positions there are.
    pub weight_decay: Option<f32>,
    /// Decides the first weights and the order of positions.
    pub seed: u64,
    /// Each takes a part of every batch.
    pub threads: usize,
}

impl Fit {
    /// How many neurons of a new network see the traits. More cost more time than they win.
    pub const TRAIT_WIDTH: usize = 32;

    /// On one thread, with the default settings. Where no neuron is new they are gentle, or the network would forget
    /// what earlier games have taught it.
    pub fn new(games: Vec<PathBuf>, output: PathBuf, shape: Shape, from: Option<Arc<Network>>) -> Fit {
        let has_new_neurons = from.as_ref().is_none_or(|network| network.shape().width() < shape.width());
        let (epochs, learning_rate) = if has_new_neurons { (8, 0.01) } else { (2, 0.001) };
        Fit {
            games,
            output,
            shape,
            from,
            targets: Targets::default(),
            epochs,
            learning_rate,
            weight_decay: None,
            seed: 0,
            threads: 1,
        }
    }

    /// Fits, calibrates and saves the network.
    pub fn run(&self, listener: Listener) -> Result<Network, TrainError> {
        check_network_path(&self.output)?;
        let start = Model::new(self.shape, self.from.as_deref(), self.seed)?;
        let mut data = Dataset::load(&self.games, self.targets, listener)?;
        listener(Progress::Loaded { training: data.training.len(), validation: data.validation.len() });
        let checkpoint = Checkpoint::new(&self.output, self.fingerprint(&data));
        let (done, mut optimiser) =
            checkpoint.load(self.threads)?.unwrap_or_else(|| (0, Optimiser::new(start, self.threads)));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build()?;
        for epoch in 0..self.epochs {
            // The epochs that are done shuffle too, so that a resumed run sees the same order.
            data.shuffle(self.seed.wrapping_add(epoch.into()));
            if epoch >= done {
                listener(pool.install(|| self.run_epoch(epoch, &mut optimiser, &data))?);
                checkpoint.save(epoch + 1, &optimiser)?;
            }
        }
        let network = calibrate::calibrated(&optimiser.model.quantise(), &data);
        save_network(&self.output, &network)?;
        checkpoint.remove();
        Ok(network)
    }

    fn run_epoch(
        &self,
        epoch: u32,
        optimiser: &mut Optimiser,
        data: &Dataset,
    ) -> Result<Progress<'static>, TrainError> {
        // Small batches while data is short, so that an epoch still has enough steps.
        let batches = data.training.chunks((data.training.len() / 256).clamp(256, 8192));
        let (count, start, mut loss) = (batches.len() as f32, Instant::now(), 0.0);
        for (index, batch) in batches.enumerate() {
            let step = epoch as f32 * count + index as f32;
            let cosine = (1.0 + (PI * step / (self.epochs as f32 * count)).cos()) / 2.0;
            let rate = (FINAL_RATE + (1.0 - FINAL_RATE) * cosine) * ((step + 1.0) / WARM_UP_STEPS).min(1.0);
            loss += optimiser.step(batch, self.learning_rate * rate, self.weight_decay(data));
        }
        if !loss.is_finite() {
            return Err(TrainError::Diverged);
        }
        Ok(Progress::Epoch {
            number: epoch + 1,
            of: self.epochs,
            positions_per_second: data.training.len() as f64 / start.elapsed().as_secs_f64(),
            training_loss: loss / data.training.len() as f64,
            validation_loss: gradient::mean_loss(&optimiser.model, &data.validation),
        })
    }

    fn weight_decay(&self, data: &Dataset) -> f32 {
        self.weight_decay.unwrap_or((DECAY_OF_ONE_POSITION / (data.training.len() as f32).sqrt()).min(2.0))
    }

    /// Tells one run from another, whatever its threads and the names of its files.
    fn fingerprint(&self, data: &Dataset) -> u32 {
        let mut bytes = self.from.as_deref().map(Network::to_bytes).unwrap_or_default();
        self.shape.write(&mut bytes);
        let rates = [self.targets.result_weight, self.targets.foresight, self.learning_rate, self.weight_decay(data)];
        bytes
            .extend(rates.map(f32::to_bits).into_iter().chain([self.epochs, data.checksum]).flat_map(u32::to_le_bytes));
        bytes.extend(self.seed.to_le_bytes());
        crc32fast::hash(&bytes)
    }
}
