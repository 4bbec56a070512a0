//! The best moves in a position, and their reports.

use serde_json::{Value, json};
use urok_engine::{Engine, Limits, Line, Report, Score};
use urok_movegen::{Game, Move};
use urok_notation::{Notation, Record};
use urok_review::Advantage;
use urok_review::internal::{json_line, score_json};
use urok_words::{InWords, Language};

/// The last position of a record, searched.
///
/// ```
/// use urok_coach::Analysis;
/// use urok_engine::{Engine, Limits};
/// use urok_notation::{ReadOptions, Reader};
///
/// let problem = &b"6k1/5ppp/8/8/8/8/8/R5K1 w - - bm Ra8#;"[..];
/// let record = Reader::new(problem, ReadOptions::default()).next().unwrap()?;
/// let analysis = Analysis::new(record, &mut Engine::new()?, &Limits::depth(4));
/// assert_eq!(analysis.is_solved(), Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Analysis {
    record: Record,
    game: Game,
    report: Report,
}

impl Analysis {
    /// The engine first forgets all that it knew, so the result does not depend on what it searched before.
    pub fn new(mut record: Record, engine: &mut Engine, limits: &Limits) -> Analysis {
        record.epd_mut().forget_findings();
        let game = record.game();
        engine.new_game();
        Analysis { report: engine.search(&game, limits), record, game }
    }

    /// What the search has found.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// `None` unless the position is a problem of a test suite.
    pub fn is_solved(&self) -> Option<bool> {
        self.record.epd().is_solved_by(self.report.best_move(), self.mate())
    }

    /// The moves in which the side to move mates.
    fn mate(&self) -> Option<u32> {
        if let Score::Mate(moves @ 1..) = self.report.score() { Some(moves.unsigned_abs()) } else { None }
    }

    /// The position, and each line with its score from White's side.
    pub fn to_text(&self, language: Language, notation: Notation) -> String {
        let words = language.words();
        let position = self.game.position();
        let mut rows = Vec::from_iter(self.record.name().into_iter().chain([position.to_string()]));
        rows.extend(self.game.outcome().map(|outcome| words.analysed_game_is_over(&outcome.in_words(language))));
        for line in self.report.lines.iter().filter(|line| !line.moves.is_empty()) {
            let score = Advantage::new(line.score, position.turn()).in_words(language);
            let moves = notation.spell_line(position, &line.moves);
            rows.push(format!("{score:>7}  {}  {moves}", words.depth(self.report.depth)));
        }
        rows.extend(self.is_solved().map(|is_solved| if is_solved { words.solved() } else { words.not_solved() }));
        rows.join("\n") + "\n"
    }

    /// One JSON object on one line. Scores are for the side to move.
    pub fn to_json(&self, notation: Notation) -> String {
        let position = self.game.position();
        let uci = |mv: &Move| mv.to_uci(self.record.variant());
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
            ("outcome", self.game.outcome().map(|outcome| outcome.in_words(Language::English).into())),
        ];
        for (key, value) in occasional.into_iter().filter_map(|(key, value)| Some((key, value?))) {
            object[key] = value;
        }
        json_line(&object)
    }

    /// One line of EPD, with the operations that the position came with.
    pub fn to_epd(&self) -> String {
        let position = self.game.position();
        let mut epd = self.record.epd().clone();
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
