//! `urok exercises`: a player's own mistakes, as positions to solve.

mod quiz;

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use urok_coach::Exercise;
use urok_notation::Notation;
use urok_review::Turn;
use urok_words::internal::Words;

use self::quiz::Quiz;
use crate::files::{Entry, Files, Output};
use crate::jobs::Jobs;
use crate::notations::notation_parser;
use crate::pupil::Pupil;
use crate::review::DEFAULT_NODES;

#[derive(clap::Args)]
pub struct Args {
    /// Use only this player's mistakes [default: those of both sides]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// What to do with them [default: by the extension of --output; or else ask at a terminal, and pgn in a pipe]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// How to spell the moves; PGN and EPD are always English [default: by --lang]
    #[arg(long, value_parser = notation_parser())]
    notation: Option<Notation>,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    jobs: Jobs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Ask them one by one
    Ask,
    /// A game for each, with the solution as its moves
    Pgn,
    /// A line for each
    Epd,
    /// A sheet to print, with the answers apart
    #[value(alias = "htm", alias = "sheet")]
    Html,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let faults = self.files.language_of_faults().words();
        let can_ask = !self.files.uses_standard_input() && self.files.output_path().is_none();
        let is_at_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let usual = if can_ask && is_at_terminal { Format::Ask } else { Format::Pgn };
        let format = self.format.or_else(|| self.files.format_by_extension()).unwrap_or(usual);
        ensure!(can_ask || format != Format::Ask, faults.asking_needs_files());
        let mut output = self.files.output(Words::progress_in_moves)?;
        let written = self.find(&mut output).and_then(|exercises| {
            output.progress().finish_and_clear();
            if exercises.is_empty() {
                output.remark(&faults.no_exercises());
                return Ok(());
            }
            self.deliver(&exercises, format, &mut output)
        });
        output.finish(written)
    }

    /// The easiest first, and no position twice.
    fn find(&self, output: &mut Output) -> Result<Vec<Exercise>> {
        let words = self.files.language_of_results().words();
        let pupil = Pupil::new(self.player.as_deref());
        let tasks = self.files.entries()?.zip(1..).flat_map(|(entry, number)| {
            let mut tasks = Vec::new();
            if let Some(record) = entry.record() {
                let sides = pupil.sides_in(record);
                let source = record.name().unwrap_or(words.game_number(number));
                let turns = Turn::all_of(record).filter(|turn| sides.contains(&turn.game().position().turn()));
                tasks.extend(turns.map(|turn| Ok((turn, source.clone()))));
            }
            if let Entry::Faulty { fault, .. } = entry {
                tasks.push(Err(fault));
            }
            tasks
        });
        let limits = self.jobs.limits(DEFAULT_NODES);
        let mut exercises = Vec::new();
        self.jobs.run(
            tasks,
            |engine, task| task.map(|(turn, source)| Exercise::from_turn(&turn, &source, engine, &limits)),
            |found| {
                output.progress().inc(1);
                exercises.extend(output.accept(found).flatten());
                Ok(())
            },
        )?;
        pupil.check_found(self.files.language_of_faults())?;
        let mut seen = HashSet::new();
        exercises.retain(|exercise| seen.insert(exercise.position().key()));
        exercises.sort_by_key(Exercise::difficulty);
        Ok(exercises)
    }

    fn deliver(&self, exercises: &[Exercise], format: Format, output: &mut Output) -> Result<()> {
        let language = self.files.language_of_results();
        let notation = self.notation.unwrap_or(language.notation());
        match format {
            Format::Ask => Quiz::new(language, notation, self.jobs.limits(DEFAULT_NODES))?.run(exercises),
            Format::Pgn => exercises.iter().try_for_each(|exercise| output.paragraph(&exercise.to_pgn(language))),
            Format::Epd => exercises.iter().try_for_each(|exercise| output.write(&exercise.to_epd())),
            Format::Html => output.write(&(Exercise::to_sheet(exercises, language, notation) + "\n")),
        }
    }
}
