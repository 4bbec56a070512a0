//! `urok perft`.

use std::io::{Write, stdout};
use std::time::Instant;

use anyhow::{Context, Result};
use urok_engine::internal::{MAX_PERFT_DEPTH, perft};
use urok_movegen::{Position, Variant};

#[derive(clap::Args)]
pub struct Args {
    /// The length of the lines, in half-moves
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u8,
    /// The position, in FEN, Shredder-FEN or X-FEN [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// How many threads count
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let position = self.fen.map(|fen| Position::from_fen(&fen, Variant::Chess960)).transpose().context("--fen")?;
        let position = position.unwrap_or_default();
        let start = Instant::now();
        let counts = if self.depth == 0 { Vec::new() } else { perft(&position, self.depth, self.threads.into())? };
        let total = counts.iter().map(|(_, count)| count).sum::<u64>().max((self.depth == 0).into());
        let seconds = start.elapsed().as_secs_f64();
        let mut out = stdout().lock();
        for (mv, count) in counts {
            writeln!(out, "{mv}: {count}")?;
        }
        writeln!(out, "\nTime: {seconds:.3} s, {:.0} nps", total as f64 / seconds.max(1e-6))?;
        Ok(writeln!(out, "Nodes searched: {total}")?)
    }
}
