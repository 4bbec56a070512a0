//! `urok play`: a game against Urok in the terminal.

mod game;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use urok_coach::{Sparring, Terms, odds};
use urok_engine::Level;
use urok_movegen::{Color, Role};
use urok_notation::{Notation, ReadOptions, Record};
use urok_review::TimeControl;
use urok_words::Language;

use self::game::Terminal;
use crate::files::{self, Entry, SavedGame, is_same_file};
use crate::language::LanguageFlag;
use crate::notations::notation_parser;

#[derive(clap::Args)]
pub struct Args {
    /// Urok's level, like a rating on lichess [default: 800, or that of the resumed game]
    #[arg(long, value_parser = clap::value_parser!(u32).range(i64::from(*Level::ELO.start())..=i64::from(*Level::ELO.end())))]
    elo: Option<u32>,
    /// The side that you play [default: the one to move, or yours in the resumed game]
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<Side>,
    /// Start from this position
    #[arg(long, conflicts_with = "resume")]
    fen: Option<String>,
    /// Warn of blunders, and give hints in steps
    #[arg(long)]
    coach: bool,
    /// Whether Urok takes a person's time over its moves [default: human at a terminal, and else instant]
    #[arg(long, value_enum, ignore_case = true)]
    pace: Option<Pace>,
    /// Play with a clock: minutes for the game, and seconds added for each move, such as 10+5
    #[arg(long, value_name = "MINUTES+SECONDS", value_parser = read_clock)]
    clock: Option<TimeControl>,
    /// Urok plays without this man
    #[arg(long, value_enum, ignore_case = true, conflicts_with_all = ["fen", "resume"])]
    odds: Option<Odds>,
    /// How Urok spells the moves; you may type them in any notation [default: by --lang]
    #[arg(long, value_parser = notation_parser())]
    notation: Option<Notation>,
    /// Write the game to this file after each move, as PGN; it must be new, or the resumed file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with the game in this file
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Makes Urok answer the same moves in the same way [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    language: LanguageFlag,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
    Random,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Pace {
    Human,
    Instant,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Odds {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
}

fn read_clock(text: &str) -> Result<TimeControl, &'static str> {
    let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
    let number = |text: &str| {
        text.trim().replace(',', ".").parse::<f64>().ok().filter(|number| (0.0..=10_000.0).contains(number))
    };
    match (number(minutes), number(seconds)) {
        (Some(minutes @ 0.01..), Some(seconds)) => {
            Ok(TimeControl::new(Duration::from_secs_f64(60.0 * minutes), Duration::from_secs_f64(seconds)))
        }
        _ => Err("write minutes and seconds, each up to 10000, as in 10+5"),
    }
}

impl Args {
    pub fn run(self) -> Result<()> {
        let language_of_faults = self.language.for_standard_error();
        let record = match (&self.resume, &self.fen) {
            (Some(path), _) => read_game(path, language_of_faults)?,
            (None, Some(fen)) => files::read_fen(fen, language_of_faults)?,
            (None, None) => Record::default(),
        };
        let terms = self.terms_for(&record);
        let with_odds = self.odds.and_then(|man| odds(!terms.player, Role::ALL[man as usize]));
        let sparring = Sparring::new(with_odds.unwrap_or(record), terms)?;
        let mut save = self.save.as_deref().map(|path| self.claim(path, language_of_faults)).transpose()?;
        // A new file shows at once whether it can be written. A resumed one stays as it is until the game changes.
        if let Some(file) = save.as_mut().filter(|file| file.is_empty()) {
            file.write(&sparring.record().to_pgn())?;
        }
        let language = self.language.for_standard_output();
        let notation = self.notation.unwrap_or(language.notation());
        Terminal { sparring, words: language.words(), notation, save, viewer: terms.player }.run()
    }

    fn terms_for(&self, record: &Record) -> Terms {
        let mut terms = Terms::for_record(record, self.seed.unwrap_or_else(|| fastrand::u64(..)));
        terms.elo = self.elo.unwrap_or(terms.elo);
        terms.is_coached = self.coach;
        terms.is_paced = self.pace.map_or(io::stdin().is_terminal(), |pace| pace == Pace::Human);
        terms.clock = self.clock.or(terms.clock);
        terms.player = match self.side {
            Some(Side::White) => Color::White,
            Some(Side::Black) => Color::Black,
            Some(Side::Random) => Color::ALL[fastrand::Rng::with_seed(terms.seed).usize(..2)],
            None => terms.player,
        };
        terms
    }

    fn claim(&self, path: &Path, language: Language) -> Result<SavedGame> {
        let name = path.display().to_string();
        ensure!(path != Path::new("-") && !path.is_dir(), language.words().save_needs_file(&name));
        let file = SavedGame::claim(path, language.words())?;
        let is_resumed = self.resume.as_deref().is_some_and(|resumed| is_same_file(resumed, path));
        ensure!(is_resumed || file.is_empty(), language.words().save_exists(&name));
        Ok(file)
    }
}

fn read_game(path: &Path, language: Language) -> Result<Record> {
    let words = language.words();
    let name = path.display().to_string();
    ensure!(path != Path::new("-"), words.resume_needs_file());
    let mut options = ReadOptions::default();
    options.usual_notation = Some(language.notation());
    let mut entries = files::read(path, options, language);
    let (Some(record), None) = (entries.next().map(Entry::into_whole).transpose()?, entries.next()) else {
        bail!(words.resume_needs_one_game(&name));
    };
    ensure!(record.plies().iter().all(|ply| ply.played().is_some()), words.resume_null_move(&name));
    Ok(record)
}
