//! A review for programs.

use serde_json::{Map, Value, json};
use urok_engine::Score;
use urok_movegen::{Color, Move};
use urok_notation::Notation;

use crate::review::Step;
use crate::words::Wording;
use crate::{Advantage, Judgement, Mark, Motif, Reason, Review};

/// `{"cp": N}` or `{"mate": N}`.
pub fn score_json(score: Score) -> Value {
    match score {
        Score::Centipawns(lead) => json!({ "cp": lead }),
        Score::Mate(moves) => json!({ "mate": moves }),
    }
}

/// One line of JSON that is safe to paste into a web page's script as well.
pub fn json_line(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c") + "\n"
}

impl Review {
    /// One JSON object on one line. Scores are from White's side, and moves in UCI unless the key is `text`.
    pub fn to_json(&self, notation: Notation) -> String {
        let tags: Map<String, Value> = self.record.tags().map(|(name, value)| (name.into(), value.into())).collect();
        json_line(&json!({
            "name": self.record.name(),
            "tags": tags,
            "fen": self.record.start().to_string(),
            "result": self.record.result().token(),
            "white": self.side_json(Color::White),
            "black": self.side_json(Color::Black),
            "moves": Value::from_iter((0..self.steps.len()).map(|ply| self.move_json(ply, notation))),
        }))
    }

    fn side_json(&self, side: Color) -> Value {
        json!({
            "accuracy": self.accuracy(side).map(to_tenths),
            "inaccuracies": self.count(side, Mark::Inaccuracy),
            "mistakes": self.count(side, Mark::Mistake),
            "blunders": self.count(side, Mark::Blunder),
        })
    }

    fn move_json(&self, ply: usize, notation: Notation) -> Value {
        let step @ Step { before, after, played, judgement } = &self.steps[ply];
        let judgement = judgement.as_ref();
        let uci = |mv: &Move| mv.to_uci(self.record.variant());
        let better = judgement.and_then(|judgement| {
            let line = judgement.better_line()?;
            Some(json!({
                "move": line.first().map(uci),
                "text": notation.spell_line(before, line),
                "score": score_json(Advantage::new(judgement.best.score, before.turn()).for_white()),
                "pv": Value::from_iter(line.iter().map(uci)),
            }))
        });
        let reason = judgement.and_then(|judgement| reason_json(judgement, self.wording(notation), uci));
        json!({
            "number": before.fullmove_number(),
            "side": before.turn().pick("white", "black"),
            "move": played.as_ref().map_or("0000".into(), uci),
            "text": step.spelled(notation),
            "fen": after.to_string(),
            "score": step.advantage().map(|advantage| score_json(advantage.for_white())),
            "loss": judgement.and_then(|judgement| judgement.loss).map(|loss| to_tenths(100.0 * loss)),
            "mark": step.mark().map(Mark::sign),
            "reason": reason,
            "better": better,
            "comments": self.record.plies()[ply].comments(),
        })
    }
}

pub(crate) fn to_tenths(number: f64) -> f64 {
    (10.0 * number).round() / 10.0
}

fn reason_json(judgement: &Judgement, wording: Wording, uci: impl Fn(&Move) -> String) -> Option<Value> {
    let motif_json = |motif: &Motif| {
        let squares = Value::from_iter(motif.squares().iter().map(ToString::to_string));
        json!({ "kind": motif.kind().key(), "text": motif.to_text(wording.words.language, wording.notation), "squares": squares })
    };
    Some(json!({
        "kind": judgement.reason()?.key(),
        "kinds": Value::from_iter(judgement.reasons().map(Reason::key)),
        "text": judgement.verdict(wording.words),
        "refutation": Value::from_iter(judgement.refutation().iter().map(uci)),
        "motifs": Value::from_iter(judgement.motifs().map(motif_json)),
    }))
}
