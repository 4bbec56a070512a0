//! `urok train`.

mod display;
mod import;
mod levels;
mod rescore;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use urok_eval::Evaluation;
use urok_eval::internal::Shape;
use urok_train::internal::{Fit, Grow, SelfPlay, Targets, load_network};

use self::display::Display;
use crate::cores::Threads;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play and fit in turn, starting from bare piece values; run it again to go on
    Grow(GrowArgs),
    /// Append games of Urok against itself to a file
    Selfplay(SelfPlayArgs),
    /// Fit a network to files of games; run it again to resume
    Fit(FitArgs),
    /// Append games to a file with their scores brought up to a newer network; run it again to resume
    Rescore(rescore::Args),
    /// Append the scored games of a match runner's PGN to a file of games
    Import(import::Args),
    /// Fit the playing levels to people's games, and check them
    Levels(levels::Args),
}

impl Command {
    pub fn run(self) -> Result<()> {
        let display = Display::default();
        match self {
            Command::Grow(args) => args.run(&display),
            Command::Selfplay(args) => args.run(&display),
            Command::Fit(args) => args.run(&display),
            Command::Rescore(args) => args.run(&display),
            Command::Import(args) => args.run(&display),
            Command::Levels(args) => args.run(&display),
        }
    }
}

/// The choice of evaluation.
#[derive(clap::Args)]
pub struct Player {
    /// The network that plays, or played, the games [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Use the piece values alone
    #[arg(long, conflicts_with = "network")]
    material: bool,
}

impl Player {
    pub fn evaluation(&self) -> Result<Evaluation> {
        Ok(match &self.network {
            Some(path) => Evaluation::Learned(Arc::new(load_network(path)?)),
            None if self.material => Evaluation::Material,
            None => Evaluation::default(),
        })
    }
}

#[derive(clap::Args)]
struct Playing {
    /// About how many nodes to search for each move; the depth in progress is finished
    #[arg(long, value_name = "N", default_value_t = 600)]
    nodes: u64,
    /// Stop playing after this long [default: never]
    #[arg(long, value_parser = number_up_to(1e7))]
    minutes: Option<f32>,
    /// Decides the games; give each machine its own
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

impl Playing {
    fn deadline(&self) -> Option<Instant> {
        self.minutes.map(|minutes| Instant::now() + Duration::from_secs_f32(60.0 * minutes))
    }
}

#[derive(clap::Args)]
pub struct GrowArgs {
    /// Where the games and networks are kept; the best network is latest.nnue
    folder: PathBuf,
    /// Begin with this network
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    #[command(flatten)]
    playing: Playing,
}

impl GrowArgs {
    fn run(self, display: &Display) -> Result<()> {
        ensure!(!self.folder.is_file(), "{} is a file, and a run needs a folder", self.folder.display());
        let grow = Grow {
            folder: self.folder,
            from: self.from.as_deref().map(load_network).transpose()?.map(Arc::new),
            nodes: self.playing.nodes,
            deadline: self.playing.deadline(),
            seed: self.playing.seed,
            threads: self.playing.threads.count(),
        };
        Ok(grow.run(&|progress| display.show_briefly(progress))?)
    }
}

#[derive(clap::Args)]
pub struct SelfPlayArgs {
    /// The file of games
    file: PathBuf,
    /// Stop once the file holds this many positions
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    positions: u64,
    /// Start every game from a random ending of up to eight men
    #[arg(long)]
    endings: bool,
    /// Play up to this many half-moves of each search's line, and score only the first; an odd number
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = odd_stride)]
    stride: usize,
    #[command(flatten)]
    player: Player,
    #[command(flatten)]
    playing: Playing,
}

impl SelfPlayArgs {
    fn run(self, display: &Display) -> Result<()> {
        let selfplay = SelfPlay {
            evaluation: self.player.evaluation()?,
            nodes: self.playing.nodes,
            stride: self.stride,
            positions: self.positions,
            deadline: self.playing.deadline(),
            seed: self.playing.seed,
            threads: self.playing.threads.count(),
            only_endings: self.endings,
        };
        let start = Instant::now();
        let (census, nodes) = selfplay.run(&self.file, &|progress| display.show(progress))?;
        let speed = nodes as f64 / start.elapsed().as_secs_f64() / selfplay.threads as f64;
        let name = self.file.display();
        let games = census.games;
        let positions = census.positions;
        display.say(format_args!("{name} holds {games} games, {positions} positions; {speed:.0} nps on each thread"));
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct FitArgs {
    /// The files of games
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Where to write the network
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Start from this network, which may be smaller, or wider by neurons that it does not use
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Neurons for each side, a multiple of 32 [default: as in --from, or 128]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// How many of those neurons also see features such as mobility, a multiple of 32 [default: as in --from, or 32]
    #[arg(long, alias = "trait-width", value_name = "N")]
    feature_width: Option<usize>,
    /// Sets of input weights, by where the king stands: 1, 2, 4 or 8 [default: as in --from, or 1]
    #[arg(long, value_name = "N")]
    king_buckets: Option<usize>,
    /// Sets of output weights, by the number of men: 1 to 8 [default: as in --from, or 1]
    #[arg(long, value_name = "N")]
    output_buckets: Option<usize>,
    /// Passes over the positions [default: 8, or 2 with --from at the same width]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    epochs: Option<u32>,
    /// The learning rate at the start [default: 0.01, or up to 0.001 with --from at the same width]
    #[arg(long, value_parser = number_up_to(1.0))]
    rate: Option<f32>,
    /// How strongly weights are drawn to zero [default: by the number of positions]
    #[arg(long, value_parser = number_up_to(10.0))]
    decay: Option<f32>,
    /// End this share of the way back towards --from, in place of the games that taught it
    #[arg(long, value_name = "SHARE", requires = "from", value_parser = number_up_to(1.0))]
    keep: Option<f32>,
    /// The share of the game's result in each target
    #[arg(long, value_name = "SHARE", default_value_t = Targets::default().result_weight, value_parser = number_up_to(1.0))]
    result_weight: f32,
    /// How much a score counts, against one that came half a move earlier
    #[arg(long, alias = "foresight", value_name = "SHARE", default_value_t = Targets::default().td_lambda, value_parser = number_up_to(1.0))]
    td_lambda: f32,
    /// Decides the first weights and the order of positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

impl FitArgs {
    fn run(self, display: &Display) -> Result<()> {
        let from = self.from.as_deref().map(load_network).transpose()?.map(Arc::new);
        let fresh = Shape::new(128, 1, 1)?.with_feature_width(Fit::FEATURE_WIDTH)?;
        let usual = from.as_ref().map_or(fresh, |network| *network.shape());
        let shape = Shape::new(
            self.width.unwrap_or(usual.width()),
            self.king_buckets.unwrap_or(usual.king_buckets()),
            self.output_buckets.unwrap_or(usual.output_buckets()),
        )?
        .with_feature_width(self.feature_width.unwrap_or(usual.feature_width()))?;
        let defaults = Fit::new(self.games, self.output, shape, from);
        let fit = Fit {
            targets: Targets { result_weight: self.result_weight, td_lambda: self.td_lambda },
            epochs: self.epochs.unwrap_or(defaults.epochs),
            learning_rate: self.rate,
            weight_decay: self.decay,
            kept_share: self.keep.unwrap_or(defaults.kept_share),
            seed: self.seed,
            threads: self.threads.count(),
            ..defaults
        };
        fit.run(&|progress| display.show(progress))?;
        display.say(format_args!("wrote {}", fit.output.display()));
        Ok(())
    }
}

fn odd_stride(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|plies| plies % 2 == 1).ok_or("not an odd number, which lets the sides search in turn")
}

fn number_up_to(most: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        text.parse().ok().filter(|number| (0.0..=most).contains(number)).ok_or(format!("not a number from 0 to {most}"))
    }
}
