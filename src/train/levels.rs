//! `urok train levels`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use urok_notation::ReadOptions;
use urok_train::internal::{Comparison, LevelFit};
use urok_words::Language;

use super::Player;
use super::display::Display;
use crate::cores::Threads;
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// People's games, with the tags WhiteElo and BlackElo
    #[arg(required = true, value_name = "PGN")]
    paths: Vec<PathBuf>,
    /// Where to write the fit; a build takes it from human/people.txt
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    player: Player,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self, display: &Display) -> Result<()> {
        let is_input = self.paths.iter().any(|path| files::is_same_file(path, &self.output));
        ensure!(!is_input, "{}: the fit would overwrite its games", self.output.display());
        let entries = self.paths.iter().flat_map(|path| files::read(path, ReadOptions::default(), Language::English));
        let games: Vec<_> = entries.map(files::Entry::into_whole).collect::<Result<_>>()?;
        let fit =
            LevelFit { evaluation: self.player.evaluation()?, output: self.output, threads: self.threads.count() };
        let comparisons = fit.run(&games)?;
        comparisons.iter().for_each(|comparison| display.say(format_args!("{comparison}")));
        ensure!(comparisons.iter().all(Comparison::holds), "a level's errors are over a quarter off the people's");
        Ok(())
    }
}
