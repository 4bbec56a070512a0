//! The whole loop: play, fit, and play with the new network. Its folder is all the state that it has.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use urok_eval::internal::Shape;
use urok_eval::{Evaluation, Network};

use crate::error::{TrainError, about};
use crate::fit::{Fit, checkpoint_path};
use crate::progress::{Listener, Progress};
use crate::record_file::RecordReader;
use crate::selfplay::SelfPlay;
use crate::storage::{load_network, save_network};

/// Each generation adds this share to the positions so far, within these limits.
const GROWTH: f64 = 0.3;
const GENERATION_POSITIONS: (u64, u64) = (30_000, 5_000_000);
/// The oldest games are left out, as a much weaker network played them.
const SHARE_FORGOTTEN: f64 = 0.2;
/// With fewer positions, a warm start would learn the same games by heart over and over.
const WARM_START_FROM: u64 = 20_000_000;
/// From this many positions on, a width is the best.
const WIDTHS: [(u64, usize); 5] = [(0, 32), (600_000, 64), (2_500_000, 128), (20_000_000, 256), (120_000_000, 512)];

const OUTPUT_BUCKETS: usize = 4;

/// A run of the loop.
#[derive(Clone, Debug)]
pub struct Grow {
    /// Holds each generation's games and network, and `latest.nnue`.
    pub folder: PathBuf,
    /// The network to begin with, in place of bare piece values.
    pub from: Option<Arc<Network>>,
    /// No iteration starts past this many nodes of a move.
    pub nodes: u64,
    /// Self-play ends then, and one more network is fitted.
    pub deadline: Option<Instant>,
    /// Decides all games and fits.
    pub seed: u64,
    /// For both playing and fitting.
    pub threads: usize,
}

impl Grow {
    /// Goes on from the last network in the folder.
    pub fn run(&self, listener: Listener) -> Result<(), TrainError> {
        fs::create_dir_all(&self.folder).map_err(about(&self.folder))?;
        let mut sizes = Vec::new();
        while self.network_path(sizes.len()).exists() {
            sizes.push(RecordReader::open(&self.games_path(sizes.len()), listener)?.census()?.positions);
        }
        let last = sizes.len().checked_sub(1).map(|last| load_network(&self.network_path(last))).transpose()?;
        let mut network = last.map(Arc::new).or(self.from.clone());
        loop {
            let number = sizes.len();
            let share = (sizes.iter().sum::<u64>() as f64 * GROWTH) as u64;
            // A fit that has begun resumes only on the same games, even if a deadline made them few.
            let is_fitting = checkpoint_path(&self.network_path(number)).exists();
            let selfplay = SelfPlay {
                evaluation: network.clone().map_or(Evaluation::Material, Evaluation::Learned),
                nodes: self.nodes,
                positions: if is_fitting { 0 } else { share.clamp(GENERATION_POSITIONS.0, GENERATION_POSITIONS.1) },
                deadline: self.deadline,
                seed: self.seed ^ (number as u64) << 16,
                threads: self.threads,
            };
            sizes.push(selfplay.run(&self.games_path(number), listener)?.0.positions);
            let fit = self.next_fit(&sizes, network)?;
            let fitted = fit.run(listener)?;
            save_network(&self.folder.join("latest.nnue"), &fitted)?;
            listener(Progress::Generation { number, width: fit.shape.width(), network: &fit.output });
            if self.deadline.is_some_and(|end| Instant::now() >= end) {
                return Ok(());
            }
            network = Some(Arc::new(fitted));
        }
    }

    fn next_fit(&self, sizes: &[u64], from: Option<Arc<Network>>) -> Result<Fit, TrainError> {
        let total: u64 = sizes.iter().sum();
        let is_forgotten =
            |&number: &usize| sizes[..=number].iter().sum::<u64>() < (total as f64 * SHARE_FORGOTTEN) as u64;
        let width = WIDTHS.iter().rfind(|&&(positions, _)| total >= positions).map_or(32, |&(_, width)| width);
        let shape = match from.as_deref().map(Network::shape) {
            Some(shape) => Shape::new(width.max(shape.width()), shape.king_buckets(), shape.output_buckets())?
                .with_trait_width(shape.trait_width().max(Fit::TRAIT_WIDTH))?,
            None => Shape::new(width, 1, OUTPUT_BUCKETS)?.with_trait_width(Fit::TRAIT_WIDTH)?,
        };
        let games = (0..sizes.len()).skip_while(is_forgotten).map(|number| self.games_path(number)).collect();
        let from = from.filter(|_| self.from.is_some() || total >= WARM_START_FROM);
        let usual = Fit::new(games, self.network_path(sizes.len() - 1), shape, from);
        Ok(Fit { seed: self.seed ^ total, threads: self.threads, ..usual })
    }

    fn games_path(&self, number: usize) -> PathBuf {
        self.folder.join(format!("{number:03}.games"))
    }

    fn network_path(&self, number: usize) -> PathBuf {
        self.folder.join(format!("{number:03}.nnue"))
    }
}
