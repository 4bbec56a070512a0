//! `urok play`: a game against Urok in the terminal.

mod board;
mod console;
mod session;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use urok_engine::Level;
use urok_movegen::Color;
use urok_notation::{GameResult, Notation, ReadOptions, Record};

use crate::files::{self, is_same_file, notation_parser};
use session::{Session, Terms};

/// What the tags call the two players.
const ENGINE_NAME: &str = "Urok";
const PLAYER_NAME: &str = "Player";

/// The tags by which a game resumes, whatever its players are called.
const SIDE_TAG: &str = "UrokSide";
const ELO_TAG: &str = "UrokElo";

const DEFAULT_ELO: u32 = 800;

#[derive(clap::Args)]
pub struct Args {
    /// Urok's level, on an engine's scale [default: 800, or that of the resumed game]
    #[arg(long, value_parser = clap::value_parser!(u32).range(i64::from(*Level::ELO.start())..=i64::from(*Level::ELO.end())))]
    elo: Option<u32>,
    /// The side that you play [default: the one to move, or yours in the resumed game]
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<Side>,
    /// Start from this position
    #[arg(long, conflicts_with = "resume")]
    fen: Option<String>,
    /// How Urok spells the moves; you may type them in any notation
    #[arg(long, default_value = "san", value_parser = notation_parser())]
    notation: Notation,
    /// Write the game to this file after each move, as PGN; it must be new, or the resumed file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with the game in this file
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Makes Urok answer the same moves in the same way [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
    Random,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut record = match (&self.resume, &self.fen) {
            (Some(path), _) => read_game(path)?,
            (None, Some(fen)) => files::read_fen(fen)?,
            (None, None) => Record::default(),
        };
        self.check_save_path()?;
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let engine_side = Color::ALL.into_iter().find(|side| record.tag(SIDE_TAG) == Some(&side.to_string()));
        let saved_elo = record.tag(ELO_TAG).and_then(|elo| elo.parse().ok());
        let elo = self.elo.or(saved_elo.filter(|elo| Level::ELO.contains(elo))).unwrap_or(DEFAULT_ELO);
        let player = match self.side {
            Some(Side::White) => Color::White,
            Some(Side::Black) => Color::Black,
            Some(Side::Random) => Color::ALL[fastrand::Rng::with_seed(seed).usize(..2)],
            None => engine_side.map_or(record.game().position().turn(), |side| !side),
        };
        if record.result() == GameResult::Open && record.game().outcome().is_none() {
            name_players(&mut record, player, elo);
        }
        Session::new(record, Terms { player, elo, seed, notation: self.notation, save: self.save })?.run()
    }

    fn check_save_path(&self) -> Result<()> {
        let Some(path) = &self.save else { return Ok(()) };
        ensure!(path != Path::new("-") && !path.is_dir(), "--save needs a file's name, and {} is none", path.display());
        let is_resumed = self.resume.as_deref().is_some_and(|resumed| is_same_file(resumed, path));
        ensure!(
            is_resumed || !has_content(path),
            "{0} exists; choose another name, or go on with its game by adding --resume {0}",
            path.display()
        );
        Ok(())
    }
}

fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}

fn read_game(path: &Path) -> Result<Record> {
    ensure!(path != Path::new("-"), "--resume needs a file, since your moves come from standard input");
    let mut entries = files::read(path, ReadOptions::default());
    let record = entries.next().context("no game found")?.into_whole()?;
    ensure!(entries.next().is_none(), "{}: --resume needs a file with one game, and this has more", path.display());
    if record.plies().iter().any(|ply| ply.played().is_none()) {
        bail!("{}: a game with a null move cannot be resumed", path.display());
    }
    Ok(record)
}

/// The names of people who began the game stay.
fn name_players(record: &mut Record, player: Color, elo: u32) {
    record.set_tag(SIDE_TAG, &(!player).to_string());
    record.set_tag(ELO_TAG, &elo.to_string());
    for (side, name) in [(player, PLAYER_NAME), (!player, ENGINE_NAME)] {
        let (name_tag, elo_tag) = (side.to_string(), format!("{side}Elo"));
        if record.tag(&name_tag).is_none_or(|old| [PLAYER_NAME, ENGINE_NAME].contains(&old)) {
            if side != player {
                record.set_tag(&elo_tag, &elo.to_string());
            } else if record.tag(&name_tag) == Some(ENGINE_NAME) {
                record.set_tag(&elo_tag, "-");
            }
            record.set_tag(&name_tag, name);
        }
    }
}
