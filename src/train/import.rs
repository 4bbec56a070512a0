//! `urok train import`.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use urok_notation::ReadOptions;
use urok_train::internal::{RecordWriter, import};
use urok_words::Language;

use super::Player;
use super::display::Display;
use crate::files;

const DUPLICATE: &str = "is in the file already";

#[derive(clap::Args)]
pub struct Args {
    /// PGN with a score after each move, as fastchess, Cute Chess and OpenBench write it; `-` is standard input
    #[arg(required = true, value_name = "PGN")]
    paths: Vec<PathBuf>,
    /// The file of games to append to
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    player: Player,
}

impl Args {
    pub fn run(self, display: &Display) -> Result<()> {
        let calibration = self.player.evaluation()?.calibration();
        let mut known = HashSet::new();
        let mut writer = RecordWriter::open_with(&self.output, &|progress| display.show(progress), |record| {
            known.insert(record.fingerprint());
        })?;
        let before = writer.census();
        let mut left_out = BTreeMap::<_, u64>::new();
        let mut faults = 0_u64;
        for entry in self.paths.iter().flat_map(|path| files::read(path, ReadOptions::default(), Language::English)) {
            match entry.into_whole().map(|game| import(&game, &calibration)) {
                Ok(Ok(record)) if known.insert(record.fingerprint()) => writer.append(&record)?,
                Ok(Ok(_)) => *left_out.entry(DUPLICATE).or_default() += 1,
                Ok(Err(reason)) => *left_out.entry(reason).or_default() += 1,
                Err(fault) => {
                    display.say(format_args!("urok: {fault:#}"));
                    faults += 1;
                }
            }
        }
        for (reason, count) in &left_out {
            display.say(format_args!("left out {count}: the game {reason}"));
        }
        let games = writer.census().games - before.games;
        let positions = writer.census().positions - before.positions;
        display.say(format_args!("added {games} games, {positions} positions, to {}", self.output.display()));
        ensure!(faults == 0, "games or files that could not be read: {faults}");
        ensure!(games > 0 || left_out.contains_key(DUPLICATE), "no game could be used");
        Ok(())
    }
}
