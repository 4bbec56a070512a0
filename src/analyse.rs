//! `urok analyse`: the best moves in many positions.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};
use urok_engine::{Line, Report, Score};
use urok_movegen::{Game, Move};
use urok_notation::{Notation, Record};
use urok_review::Advantage;
use urok_review::internal::{json_line, score_json};

use crate::files::{Entry, Files, Output, notation_parser, read_fen};
use crate::jobs::Jobs;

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
    /// How to spell the moves
    #[arg(long, default_value = "san", value_parser = notation_parser())]
    notation: Notation,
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

/// The last position of a record, searched.
struct Analysis {
    record: Record,
    game: Game,
    report: Report,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let from_files = (self.fen.is_empty() || self.files.are_named()).then(|| self.files.entries()).transpose()?;
        let entries =
            self.fen.iter().map(|fen| read_fen(fen)).chain(from_files.into_iter().flatten().map(Entry::into_whole));
        let (mut output, limits) = (self.files.output("positions")?, self.jobs.limits(DEFAULT_NODES));
        let (mut solved, mut total) = (0, 0);
        let written = self.jobs.run(
            entries,
            |engine, entry| {
                let record = entry?;
                let game = record.game();
                engine.new_game();
                engine.set_lines(self.lines.into());
                Ok(Analysis { report: engine.search(&game, &limits), record, game })
            },
            |analysis: Result<Analysis>| {
                output.progress().inc(1);
                let Some(analysis) = output.accept(analysis) else { return Ok(()) };
                solved += usize::from(analysis.is_solved() == Some(true));
                total += usize::from(analysis.is_solved().is_some());
                match self.format() {
                    Format::Text => output.paragraph(&analysis.to_text(self.notation)),
                    Format::Json => output.write(&json_line(&analysis.to_json(self.notation))),
                    Format::Epd => output.write(&analysis.to_epd()),
                }
            },
        );
        let written = written.and_then(|()| self.write_tally(&mut output, solved, total));
        output.finish(written)
    }

    fn format(&self) -> Format {
        self.format.or_else(|| self.files.format_by_extension()).unwrap_or(Format::Text)
    }

    fn write_tally(&self, output: &mut Output, solved: usize, total: usize) -> Result<()> {
        let tally = format!("Solved {solved} of {total}");
        match self.format() {
            _ if total == 0 => {}
            Format::Text => output.paragraph(&(tally + "\n"))?,
            Format::Json => output.write(&json_line(&json!({ "solved": solved, "total": total })))?,
            // EPD has no place for it.
            Format::Epd => output.remark(&tally),
        }
        Ok(())
    }
}

impl Analysis {
    /// `None` unless the position is a problem of a test suite.
    fn is_solved(&self) -> Option<bool> {
        self.record.epd().is_solved_by(self.report.best_move(), self.mate())
    }

    /// The moves in which the side to move mates.
    fn mate(&self) -> Option<u32> {
        if let Score::Mate(moves @ 1..) = self.report.score() { Some(moves.unsigned_abs()) } else { None }
    }

    fn to_text(&self, notation: Notation) -> String {
        let position = self.game.position();
        let mut lines = Vec::from_iter(self.record.name().into_iter().chain([position.to_string()]));
        lines.extend(self.game.outcome().map(|outcome| format!("The game is over: {outcome}.")));
        for line in self.report.lines.iter().filter(|line| !line.moves.is_empty()) {
            let (score, moves) =
                (Advantage::new(line.score, position.turn()), notation.spell_line(position, &line.moves));
            lines.push(format!("{score:>7}  depth {}  {moves}", self.report.depth));
        }
        lines.extend(self.is_solved().map(|is_solved| if is_solved { "Solved." } else { "Not solved." }.into()));
        lines.join("\n") + "\n"
    }

    fn to_json(&self, notation: Notation) -> Value {
        let (position, uci) = (self.game.position(), |mv: &Move| mv.to_uci(self.record.variant()));
        let pv = |line: &Line| Value::from_iter(line.moves.iter().map(uci));
        let lines = self.report.lines.iter().filter(|line| !line.moves.is_empty()).map(|line| {
            json!({ "score": score_json(line.score), "pv": pv(line), "text": notation.spell_line(position, &line.moves) })
        });
        let mut object = json!({
            "fen": position.to_string(),
            "bestmove": self.report.best_move().as_ref().map(uci),
            "score": score_json(self.report.score()),
            "depth": self.report.depth,
            "nodes": self.report.nodes,
            "pv": self.report.lines.first().map(pv),
            "lines": Value::from_iter(lines),
        });
        let occasional = [
            ("id", self.record.name().map(Value::from)),
            ("solved", self.is_solved().map(Value::from)),
            ("outcome", self.game.outcome().map(|outcome| outcome.to_string().into())),
        ];
        for (key, value) in occasional.into_iter().filter_map(|(key, value)| Some((key, value?))) {
            object[key] = value;
        }
        object
    }

    fn to_epd(&self) -> String {
        let (position, mut epd) = (self.game.position(), self.record.epd().clone());
        let moves = self.report.lines.first().map_or(&[][..], |line| &line.moves);
        // A suite keeps its own answers, and ours is the predicted move.
        let is_problem = self.is_solved().is_some();
        if let Some(&best) = moves.first() {
            let numbered = Notation::San.spell_line(position, moves);
            epd.set(if is_problem { "pm" } else { "bm" }, &Notation::San.spell(position, best));
            epd.set("pv", &Vec::from_iter(numbered.split(' ').filter(|word| !word.ends_with('.'))).join(" "));
        }
        if let Some(moves) = self.mate().filter(|_| !is_problem) {
            epd.set("dm", &moves.to_string());
        }
        epd.set("ce", &epd_centipawns(self.report.score()).to_string());
        epd.set("acd", &self.report.depth.to_string());
        epd.set("acn", &self.report.nodes.to_string());
        epd.to_line(position) + "\n"
    }
}

/// EPD counts a mate down from 32767, by half-moves.
fn epd_centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(lead) => lead,
        Score::Mate(moves @ 1..) => 32767 - (2 * moves - 1),
        Score::Mate(moves) => -32767 - 2 * moves,
    }
}
