//! `urok review`: the mistakes of a game, each with its reason.

use std::mem;
use std::process::ExitCode;
use std::slice;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use indicatif::ProgressBar;
use urok_notation::Notation;
use urok_review::internal::page::Page;
use urok_review::{Judgement, Review, Summary, Turn};
use urok_words::Language;
use urok_words::internal::Words;

use crate::files::{Entry, Files};
use crate::jobs::Jobs;
use crate::notations::notation_parser;
use crate::pupil::Pupil;

pub const DEFAULT_NODES: u64 = 200_000;

#[derive(clap::Args)]
pub struct Args {
    /// Review only this player's games, and end with a summary of them
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// How to write the review [default: by the extension of --output, or else text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// How to spell the moves; PGN is always English [default: by --lang]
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
    /// The input, with marks, better lines and scores added
    Pgn,
    /// One object a game, one a line
    Json,
    /// One page with a board and a graph
    #[value(alias = "htm")]
    Html,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let format = self.format.or_else(|| self.files.format_by_extension()).unwrap_or(Format::Text);
        let pupil = Pupil::new(self.player.as_deref());
        let entries = self
            .files
            .entries()?
            .filter(|entry| entry.record().is_none_or(|record| !pupil.sides_in(record).is_empty()));
        let mut output = self.files.output(Words::progress_in_moves)?;
        let language = self.files.language_of_results();
        let notation = self.notation.unwrap_or(language.notation());
        let progress = output.progress().clone();
        let summary = self.player.as_deref().map(Summary::new);
        let gathered = Arc::new(Mutex::new(Gathered { summary, for_page: Vec::new(), faults: Vec::new() }));
        if matches!(format, Format::Html) {
            let gathered = gathered.clone();
            output.withhold(move || gathered.lock().unwrap_or_else(PoisonError::into_inner).page(notation));
        }
        let gathered = || gathered.lock().unwrap_or_else(PoisonError::into_inner);
        let written = review_all(entries, &self.jobs, language, &progress, |review| {
            if let (Format::Html, Err(fault)) = (format, &review) {
                gathered().faults.push(format!("{fault:#}"));
            }
            let Some(review) = output.accept(review) else { return Ok(()) };
            if let Format::Html = format {
                output.reserve(Review::to_html(slice::from_ref(&review), notation).len())?;
            }
            gathered().summary.iter_mut().for_each(|summary| summary.add(&review));
            match format {
                Format::Text => output.paragraph(&review.to_text(notation))?,
                Format::Pgn => output.paragraph(&review.to_pgn())?,
                Format::Json => output.write(&review.to_json(notation))?,
                Format::Html => gathered().for_page.push(review),
            }
            Ok(())
        });
        let written = written.and_then(|()| pupil.check_found(self.files.language_of_faults()));
        let written = written.and_then(|()| {
            let ending = gathered().ending(format, language, notation);
            output.write(&ending)
        });
        output.finish(written)
    }
}

/// What is written only at the end.
struct Gathered {
    summary: Option<Summary>,
    for_page: Vec<Review>,
    /// The page tells of them too.
    faults: Vec<String>,
}

impl Gathered {
    fn ending(&self, format: Format, language: Language, notation: Notation) -> String {
        match (format, &self.summary) {
            (Format::Text, Some(summary)) => format!("\n{}", summary.to_text(language, notation)),
            (Format::Json, Some(summary)) => summary.to_json(language, notation),
            (Format::Html, _) => self.page(notation),
            _ => String::new(),
        }
    }

    fn page(&self, notation: Notation) -> String {
        if self.for_page.is_empty() {
            return String::new();
        }
        format!("{}\n", Page::new(&self.for_page, self.summary.as_ref(), &self.faults, notation))
    }
}

/// A job takes a move and not a game, so that a single game keeps all cores busy too.
enum Part<Move> {
    Move(Move),
    EndOfGame(Box<Entry>),
}

/// Delivers the review of each game. For a faulty game, that is the review of the moves before the fault, and then the
/// fault.
pub fn review_all(
    entries: impl Iterator<Item = Entry> + Send,
    jobs: &Jobs,
    language: Language,
    progress: &ProgressBar,
    mut deliver: impl FnMut(Result<Review>) -> Result<()>,
) -> Result<()> {
    let parts = entries.flat_map(|entry| {
        let turns = entry.record().map(Turn::all_of).into_iter().flatten();
        turns.map(Part::Move).chain([Part::EndOfGame(Box::new(entry))])
    });
    let limits = jobs.limits(DEFAULT_NODES);
    let mut judgements = Vec::<Judgement>::new();
    let mut own_engine = None;
    jobs.run(
        parts,
        |engine, part| match part {
            Part::Move(turn) => Part::Move(turn.judge(engine, &limits)),
            Part::EndOfGame(entry) => Part::EndOfGame(entry),
        },
        |part| match part {
            Part::Move(judgement) => {
                progress.inc(1);
                judgements.push(judgement);
                Ok(())
            }
            Part::EndOfGame(entry) => {
                let (record, fault) = match *entry {
                    Entry::Whole(record) => (Some(record), None),
                    Entry::Faulty { readable_part, fault } => (readable_part, Some(fault)),
                };
                let mut review =
                    record.map(|record| Review::new(record, mem::take(&mut judgements)).with_language(language));
                if let Some(review) = &mut review {
                    review.carry_back(jobs.start_once(&mut own_engine)?, &limits);
                }
                let review = review.map(|review| review.with_fault(fault.as_ref().map(|fault| format!("{fault:#}"))));
                review.map(Ok).into_iter().chain(fault.map(Err)).try_for_each(&mut deliver)
            }
        },
    )
}
