//! What the commands that read games share: their input files, and where the results go.

mod output;

use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use urok_movegen::Position;
use urok_notation::{Encoding, Notation, ReadOptions, Reader, Record};

pub use output::{Output, progress, write_atomically};

#[derive(clap::Args)]
pub struct Files {
    /// Files of games or positions; `-` is standard input
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Write to this file; an existing one is replaced only if the whole run succeeds
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The language of the moves [default: worked out for each game]
    #[arg(long, value_name = "LANGUAGE", value_parser = language_parser())]
    from: Option<Notation>,
    /// The encoding of the files, such as utf-8, windows-1251 or koi8-r [default: worked out for each file]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

/// One game of the input. A faulty one still has a record if there are moves before the fault.
pub struct Entry {
    pub record: Option<Record>,
    pub fault: Option<anyhow::Error>,
}

impl Entry {
    pub fn into_whole(self) -> Result<Record> {
        self.fault.map_or_else(|| self.record.context("no game found"), Err)
    }
}

type Entries = Box<dyn Iterator<Item = Entry> + Send>;

impl Files {
    pub fn are_named(&self) -> bool {
        !self.paths.is_empty()
    }

    /// The games of all files, in order. With no file named, those that are piped in.
    pub fn entries(&self) -> Result<Entries> {
        ensure!(self.are_named() || !io::stdin().is_terminal(), "name a file to read, or `-` to type its text");
        let paths = if self.are_named() { self.paths.clone() } else { vec!["-".into()] };
        let mut options = ReadOptions::default();
        (options.encoding, options.notation) = (self.encoding, self.from);
        Ok(Box::new(paths.into_iter().flat_map(move |path| read(&path, options))))
    }

    /// `unit` is what the progress counts.
    pub fn output(&self, unit: &str) -> Result<Output> {
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        if let Some(path) = path.filter(|path| self.paths.iter().any(|input| is_same_file(input, path))) {
            bail!("--output names the input {}; choose another name", path.display());
        }
        Output::new(path, unit)
    }

    pub fn format_by_extension<Format: clap::ValueEnum>(&self) -> Option<Format> {
        Format::from_str(self.output.as_deref()?.extension()?.to_str()?, true).ok()
    }
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.is_file() && fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

pub fn read(path: &Path, options: ReadOptions) -> Entries {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
    let opened = if is_stdin {
        Ok(Reader::new(io::stdin(), options))
    } else {
        File::open(path).map(|file| Reader::new(file, options))
    };
    match opened {
        Ok(reader) => Box::new(reader.map(move |game| match game {
            Ok(record) => Entry { record: Some(record), fault: None },
            Err(error) => Entry { fault: Some(anyhow!("{name}: {error}")), record: error.into_readable_part() },
        })),
        Err(error) => Box::new(iter::once(Entry { record: None, fault: Some(anyhow!("{name}: {error}")) })),
    }
}

/// Reads the value of `--fen`: one position, in any form that a file could have it in.
pub fn read_fen(text: &str) -> Result<Record> {
    let mut games = Reader::new(text.as_bytes(), ReadOptions::default());
    let record = match (games.next(), games.next()) {
        _ if text == "startpos" => Ok(Record::default()),
        (Some(Ok(record)), None) => Ok(record),
        (Some(Err(error)), None) if error.line().is_some() => Err(anyhow!("{}", error.cause())),
        _ => Err(text.parse::<Position>().map_or_else(Into::into, |_| anyhow!("this is not one position"))),
    };
    record.with_context(|| format!("--fen {:.90}", text.escape_debug().to_string()))
}

pub fn notation_parser() -> impl TypedValueParser<Value = Notation> {
    let english = PossibleValue::new("en").hide(true);
    PossibleValuesParser::new(notation_names().map(PossibleValue::new).chain([english]))
        .map(|name| notation_named(&name).unwrap_or_default())
}

pub fn notation_names() -> impl Iterator<Item = &'static str> {
    Notation::ALL.iter().map(|notation| notation.name())
}

pub fn notation_named(name: &str) -> Option<Notation> {
    Notation::ALL.iter().copied().find(|notation| notation.name() == name)
}

/// Whatever `--to` takes names a language too.
fn language_parser() -> impl TypedValueParser<Value = Notation> {
    const LANGUAGES: [&str; 3] = ["en", "ru", "cs"];
    let others = notation_names().chain(["pgn"]).map(|name| PossibleValue::new(name).hide(true));
    PossibleValuesParser::new(LANGUAGES.map(PossibleValue::new).into_iter().chain(others))
        .map(|name| notation_named(&name).unwrap_or_default())
}
