//! `urok bench`.

use std::io::{Write, stdout};

use anyhow::Result;
use urok_engine::Control;
use urok_engine::internal::{BENCH_DEPTH, bench};

use crate::train::Player;

#[derive(clap::Args)]
pub struct Args {
    /// How deep to search each position
    #[arg(default_value_t = BENCH_DEPTH)]
    depth: u32,
    #[command(flatten)]
    player: Player,
}

impl Args {
    pub fn run(self) -> Result<()> {
        Ok(writeln!(stdout(), "{}", bench(self.player.evaluation()?, self.depth, &Control::default())?)?)
    }
}
