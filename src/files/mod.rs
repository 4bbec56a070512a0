//! What the commands that read games share: their input files, and where the results go.

mod draft;
mod input;
mod interrupt;
mod output;
mod progress;
mod result_file;
mod saved_game;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use same_file::Handle;
use urok_notation::{Encoding, Notation, ReadOptions};
use urok_words::Language;

use self::input::Entries;
pub use self::input::{Entry, read, read_fen};
pub use self::output::Output;
use self::progress::remark;
pub use self::progress::{ProgressText, progress};
pub use self::saved_game::SavedGame;
use crate::language::LanguageFlag;
use crate::notations::language_parser;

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
    #[command(flatten)]
    language: LanguageFlag,
}

impl Files {
    pub fn are_named(&self) -> bool {
        !self.paths.is_empty()
    }

    pub fn uses_standard_input(&self) -> bool {
        !self.are_named() || self.paths.iter().any(|path| path == Path::new("-"))
    }

    pub fn language_of_results(&self) -> Language {
        self.language.choose(self.output_path().is_none() && io::stdout().is_terminal())
    }

    pub fn language_of_faults(&self) -> Language {
        self.language.for_standard_error()
    }

    /// The games of all files, in order. With no file named, those that are piped in.
    pub fn entries(&self) -> Result<Entries> {
        let language = self.language_of_faults();
        ensure!(self.are_named() || !io::stdin().is_terminal(), language.words().name_a_file());
        let mut options = ReadOptions::default();
        options.encoding = self.encoding;
        options.notation = self.from;
        options.usual_notation = Some(self.language_of_results().notation());
        Ok(Box::new(self.inputs().into_iter().flat_map(move |path| read(&path, options, language))))
    }

    fn inputs(&self) -> Vec<PathBuf> {
        if self.are_named() { self.paths.clone() } else { vec!["-".into()] }
    }

    pub fn output(&self, progress_text: ProgressText) -> Result<Output> {
        let words = self.language_of_faults().words();
        let path = self.output_path();
        let written = regular_file(path.unwrap_or(Path::new("-")), Handle::stdout);
        let is_written = |input: &PathBuf| written.is_some() && regular_file(input, Handle::stdin) == written;
        match (self.inputs().into_iter().find(is_written), path) {
            (None, _) => {}
            (Some(_), Some(path)) => bail!(words.output_is_input(&path.display().to_string())),
            (Some(input), None) => bail!(words.standard_output_is_input(&input::name_of(&input, words.language))),
        }
        Output::new(path, progress(words, progress_text)?, words)
    }

    pub fn output_path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    pub fn format_by_extension<Format: clap::ValueEnum>(&self) -> Option<Format> {
        Format::from_str(self.output.as_deref()?.extension()?.to_str()?, true).ok()
    }
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// The identity of the file behind a path, or behind a standard stream if the path is `-`. A terminal or a pipe has
/// none.
fn regular_file(path: &Path, stream: fn() -> io::Result<Handle>) -> Option<Handle> {
    let handle = if path == Path::new("-") { stream() } else { path.is_file().then(|| Handle::from_path(path))? };
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file()))
}
