//! `urok analyse`: the best moves in many positions.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use urok_coach::Analysis;
use urok_notation::{Notation, Record};
use urok_review::internal::json_line;
use urok_words::Language;
use urok_words::internal::Words;

use crate::files::{Entry, Files, Output, read_fen};
use crate::jobs::Jobs;
use crate::notations::notation_parser;

const DEFAULT_NODES: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// A position to analyse, before those of the files; may be repeated
    #[arg(long)]
    fen: Vec<String>,
    /// Show this many of the best moves
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    lines: u16,
    /// How to write the results [default: by the extension of --output, or else text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// How to spell the moves [default: by --lang]
    #[arg(long, value_parser = notation_parser())]
    notation: Option<Notation>,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    jobs: Jobs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    /// One object a line
    Json,
    /// One line a position
    Epd,
}

/// The problems of a test suite so far.
#[derive(Default)]
struct Tally {
    solved: usize,
    total: usize,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let from_flags = self.fen.iter().map(|fen| read_fen(fen, self.files.language_of_faults()));
        let from_files = (self.fen.is_empty() || self.files.are_named()).then(|| self.files.entries()).transpose()?;
        let records = from_flags.chain(from_files.into_iter().flatten().map(Entry::into_whole));
        let mut output = self.files.output(Words::progress_in_positions)?;
        let limits = self.jobs.limits(DEFAULT_NODES);
        let language = self.files.language_of_results();
        let notation = self.notation.unwrap_or(language.notation());
        let mut tally = Tally::default();
        let written = self.jobs.run(
            records,
            |engine, record: Result<Record>| {
                engine.set_lines(self.lines.into());
                Ok(Analysis::new(record?, engine, &limits))
            },
            |analysis: Result<Analysis>| {
                output.progress().inc(1);
                let Some(analysis) = output.accept(analysis) else { return Ok(()) };
                tally.solved += usize::from(analysis.is_solved() == Some(true));
                tally.total += usize::from(analysis.is_solved().is_some());
                match self.format() {
                    Format::Text => output.paragraph(&analysis.to_text(language, notation)),
                    Format::Json => output.write(&analysis.to_json(notation)),
                    Format::Epd => output.write(&analysis.to_epd()),
                }
            },
        );
        let written = written.and_then(|()| self.write_tally(&mut output, tally));
        output.finish(written)
    }

    fn format(&self) -> Format {
        self.format.or_else(|| self.files.format_by_extension()).unwrap_or(Format::Text)
    }

    fn write_tally(&self, output: &mut Output, Tally { solved, total }: Tally) -> Result<()> {
        let sentence = |language: Language| language.words().solved_of(solved, total);
        match self.format() {
            _ if total == 0 => {}
            Format::Text => output.paragraph(&(sentence(self.files.language_of_results()) + "\n"))?,
            Format::Json => output.write(&json_line(&json!({ "solved": solved, "total": total })))?,
            // EPD has no place for it.
            Format::Epd => output.remark(&sentence(self.files.language_of_faults())),
        }
        Ok(())
    }
}
