//! The training loop: self-play, fit, and switch to the new network if it wins a match. All its state is in one folder.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use urok_eval::internal::Shape;
use urok_eval::{Evaluation, Network};

use crate::challenge::Challenge;
use crate::error::{TrainError, about};
use crate::fit::{Fit, checkpoint_path};
use crate::progress::{Listener, Progress};
use crate::record_file::RecordReader;
use crate::run_folder::{Kind, RunFolder};
use crate::selfplay::SelfPlay;
use crate::storage::{load_network, save_network};

/// Each generation adds this share to the positions so far.
const GROWTH: f64 = 0.3;
const FIRST_POSITIONS: u64 = 30_000;
/// If the champion's training games are missing, a generation needs at least this many positions times the square of
/// the network's width to improve on it.
const POSITIONS_BY_SQUARED_WIDTH: u64 = 60;
/// The oldest games are left out, as a much weaker network played them.
const SHARE_FORGOTTEN: f64 = 0.2;
/// With fewer positions, a warm start would learn the same games by heart over and over.
const WARM_START_FROM: u64 = 20_000_000;
/// Pairs of a number of positions and the best hidden layer width from that number on.
const WIDTHS: [(u64, usize); 6] =
    [(0, 32), (600_000, 64), (2_500_000, 128), (20_000_000, 256), (150_000_000, 384), (300_000_000, 512)];
const OUTPUT_BUCKETS: usize = 4;

/// A match has one opening for every this many positions of its generation, which makes it about 5% of the work.
const POSITIONS_FOR_AN_OPENING: u64 = 4000;
const FEWEST_OPENINGS: u64 = 20;
const MOST_OPENINGS: u64 = 2000;

/// A run of the loop.
#[derive(Clone, Debug)]
pub struct Grow {
    /// Holds each generation's games and network, and `latest.nnue`.
    pub folder: PathBuf,
    /// The network to begin with, in place of bare piece values.
    pub from: Option<Arc<Network>>,
    /// The soft node limit for each move.
    pub nodes: u64,
    /// Self-play stops at this time. One last network is then fitted, and plays its match.
    pub deadline: Option<Instant>,
    /// Decides all games and fits.
    pub seed: u64,
    /// For both playing and fitting.
    pub threads: usize,
}

/// The size of one generation's file of games.
struct Stock {
    generation: usize,
    positions: u64,
}

fn total(stocks: &[Stock]) -> u64 {
    stocks.iter().map(|stock| stock.positions).sum()
}

impl Grow {
    /// Goes on from the last network in the folder.
    pub fn run(&self, listener: Listener) -> Result<(), TrainError> {
        fs::create_dir_all(&self.folder).map_err(about(&self.folder))?;
        let folder = RunFolder(&self.folder);
        let mut champion = match folder.champion()? {
            Some(path) => Some(Arc::new(load_network(&path)?)),
            None => self.from.clone(),
        };
        let first = folder.open_generation()?;
        let mut stocks = Vec::new();
        for generation in folder.generations_with(Kind::Games)?.into_iter().filter(|&generation| generation < first) {
            let census = RecordReader::open(&folder.path(generation, Kind::Games), listener)?.census()?;
            stocks.push(Stock { generation, positions: census.positions });
        }
        for generation in first.. {
            if let Some(network) = &champion {
                save_network(&folder.latest(), network)?;
            }
            if generation > first && self.deadline.is_some_and(|end| Instant::now() >= end) {
                break;
            }
            stocks.push(self.play(generation, &stocks, &champion, listener)?);
            let candidate = self.fit(generation, &stocks, &champion, listener)?;
            let openings = stocks.last().map_or(0, |stock| stock.positions / POSITIONS_FOR_AN_OPENING);
            if self.judge(generation, &candidate, &champion, openings, listener)? {
                champion = Some(candidate);
            }
        }
        Ok(())
    }

    fn play(
        &self,
        generation: usize,
        stocks: &[Stock],
        champion: &Option<Arc<Network>>,
        listener: Listener,
    ) -> Result<Stock, TrainError> {
        let folder = RunFolder(&self.folder);
        let games = folder.path(generation, Kind::Games);
        // A fit that has begun resumes only on the same games, even if a deadline made them few.
        let is_fitting = self.checkpoint(generation).exists() && games.exists();
        let is_played = is_fitting || folder.path(generation, Kind::Candidate).exists();
        let least = match champion {
            Some(network) if self.has_lost_its_games(network, stocks) => {
                POSITIONS_BY_SQUARED_WIDTH * (network.shape().width() as u64).pow(2)
            }
            _ => FIRST_POSITIONS,
        };
        let selfplay = SelfPlay {
            evaluation: evaluation_of(champion),
            nodes: self.nodes,
            stride: 1,
            positions: if is_played { 0 } else { least.max((total(stocks) as f64 * GROWTH) as u64) },
            deadline: self.deadline,
            seed: self.seed_of(generation, champion),
            threads: self.threads,
            only_endings: false,
        };
        let (census, _) = selfplay.run(&games, listener)?;
        Ok(Stock { generation, positions: census.positions })
    }

    fn fit(
        &self,
        generation: usize,
        stocks: &[Stock],
        champion: &Option<Arc<Network>>,
        listener: Listener,
    ) -> Result<Arc<Network>, TrainError> {
        let folder = RunFolder(&self.folder);
        let candidate = folder.path(generation, Kind::Candidate);
        if candidate.exists() {
            return load_network(&candidate).map(Arc::new);
        }
        let positions = total(stocks);
        let width = width_for(positions);
        let shape = match champion.as_deref().map(Network::shape) {
            Some(shape) => Shape::new(width.max(shape.width()), shape.king_buckets(), shape.output_buckets())?
                .with_feature_width(shape.feature_width().max(Fit::FEATURE_WIDTH))?,
            None => Shape::new(width, 1, OUTPUT_BUCKETS)?.with_feature_width(Fit::FEATURE_WIDTH)?,
        };
        let is_forgotten = |&index: &usize| total(&stocks[..=index]) < (positions as f64 * SHARE_FORGOTTEN) as u64;
        let recent = (0..stocks.len()).skip_while(is_forgotten).map(|index| stocks[index].generation);
        let games = recent.map(|generation| folder.path(generation, Kind::Games)).collect();
        let from =
            champion.clone().filter(|network| self.has_lost_its_games(network, stocks) || positions >= WARM_START_FROM);
        let fit = Fit { seed: self.seed ^ positions, threads: self.threads, ..Fit::new(games, candidate, shape, from) };
        let checkpoint = self.checkpoint(generation);
        match fit.run_with_checkpoint(&checkpoint, listener) {
            // The checkpoint no longer matches, as when some of its games have been removed. Start the fit again.
            Err(TrainError::OtherRun(_)) => {
                fs::remove_file(&checkpoint).map_err(about(&checkpoint))?;
                fit.run_with_checkpoint(&checkpoint, listener)
            }
            fitted => fitted,
        }
        .map(Arc::new)
    }

    /// Plays the match, and returns whether the candidate is the new champion. The very first network needs no match.
    fn judge(
        &self,
        generation: usize,
        candidate: &Arc<Network>,
        champion: &Option<Arc<Network>>,
        openings: u64,
        listener: Listener,
    ) -> Result<bool, TrainError> {
        let folder = RunFolder(&self.folder);
        let match_files = [Kind::MatchAsWhite, Kind::MatchAsBlack].map(|kind| folder.path(generation, kind));
        let play_match = |rival: Arc<Network>| {
            let challenge = Challenge {
                champion: &Evaluation::Learned(rival),
                challenger: &Evaluation::Learned(candidate.clone()),
                nodes: self.nodes,
                openings: openings.clamp(FEWEST_OPENINGS, MOST_OPENINGS),
                seed: self.seed_of(generation, champion).reverse_bits(),
                threads: self.threads,
            };
            challenge.run([&match_files[0], &match_files[1]], listener)
        };
        let score = champion.clone().map(play_match).transpose()?;
        let is_taken_up = score.is_none_or(|score| score.is_won());
        let network = folder.path(generation, if is_taken_up { Kind::Network } else { Kind::Rejected });
        fs::rename(folder.path(generation, Kind::Candidate), &network).map_err(about(&network))?;
        for games in match_files.iter().filter(|games| games.exists()) {
            fs::remove_file(games).map_err(about(games))?;
        }
        let width = candidate.shape().width();
        listener(Progress::Generation { number: generation, width, network: &network, score });
        Ok(is_taken_up)
    }

    /// Whether `network` was trained on games that are not in the folder, so that a fit from scratch could not match
    /// it.
    fn has_lost_its_games(&self, network: &Network, stocks: &[Stock]) -> bool {
        let has_all_games = stocks.iter().enumerate().all(|(index, stock)| stock.generation == index);
        self.from.is_some() || !has_all_games || network.shape().width() > width_for(total(stocks))
    }

    /// The seed includes the champion's checksum, so that a run restarted from its last network plays new openings.
    fn seed_of(&self, generation: usize, champion: &Option<Arc<Network>>) -> u64 {
        let bytes = champion.as_deref().map(Network::to_bytes).unwrap_or_default();
        let checksum = bytes.last_chunk().map_or(0, |&checksum| u32::from_le_bytes(checksum));
        self.seed ^ (generation as u64) << 16 ^ u64::from(checksum) << 32
    }

    fn checkpoint(&self, generation: usize) -> PathBuf {
        checkpoint_path(&RunFolder(&self.folder).path(generation, Kind::Network))
    }
}

fn evaluation_of(network: &Option<Arc<Network>>) -> Evaluation {
    network.clone().map_or(Evaluation::Material, Evaluation::Learned)
}

fn width_for(positions: u64) -> usize {
    WIDTHS.iter().rfind(|&&(least, _)| positions >= least).map_or(32, |&(_, width)| width)
}
