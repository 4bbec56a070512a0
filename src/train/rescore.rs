//! `urok train rescore`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use urok_eval::Evaluation;
use urok_train::internal::{Census, Rescore, Rescored, load_network};

use super::display::Display;
use crate::cores::Threads;

#[derive(clap::Args)]
pub struct Args {
    /// The files of games, which stay as they are
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The file of games to append to
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The network that played the games
    #[arg(long, value_name = "NETWORK")]
    from: PathBuf,
    /// The newer network
    #[arg(long, value_name = "NETWORK")]
    to: PathBuf,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self, display: &Display) -> Result<()> {
        let rescore = Rescore {
            from: Evaluation::Learned(Arc::new(load_network(&self.from)?)),
            to: Evaluation::Learned(Arc::new(load_network(&self.to)?)),
            threads: self.threads.count(),
        };
        let Rescored { added: Census { games, positions }, repeated } =
            rescore.run(&self.games, &self.output, &|progress| display.show(progress))?;
        if repeated > 0 {
            display.say(format_args!("left out {repeated}: the game is in the file already, and keeps its scores"));
        }
        display.say(format_args!("added {games} games, {positions} positions, to {}", self.output.display()));
        Ok(())
    }
}
