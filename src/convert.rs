//! `urok convert`: games from any notation into another.

use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use urok_notation::Notation;
use urok_words::internal::Words;

use crate::files::Files;
use crate::notations::{notation_named, notation_names};

#[derive(clap::Args)]
pub struct Args {
    /// What to write; `uci` gives one line a game
    #[arg(long, value_name = "FORMAT", default_value = "pgn", value_parser = target_parser())]
    to: Target,
    #[command(flatten)]
    files: Files,
}

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Pgn,
    Text(Notation),
}

fn target_parser() -> impl TypedValueParser<Value = Target> {
    PossibleValuesParser::new(["pgn"].into_iter().chain(notation_names()))
        .map(|name| notation_named(&name).map_or(Target::Pgn, Target::Text))
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut entries = self.files.entries()?;
        let mut output = self.files.output(Words::progress_in_games)?;
        let written = entries.try_for_each(|entry| {
            output.progress().inc(1);
            match (output.accept(entry.into_whole()), self.to) {
                (None, _) => Ok(()),
                (Some(record), Target::Pgn) => output.paragraph(&record.to_pgn()),
                (Some(record), Target::Text(Notation::Uci)) => output.write(&record.to_text(Notation::Uci)),
                (Some(record), Target::Text(notation)) => output.paragraph(&record.to_text(notation)),
            }
        });
        output.finish(written)
    }
}
