//! A review as annotations to the game.

use urok_movegen::Color;
use urok_notation::{Notation, side_tag};

use crate::{Advantage, Review};

impl Review {
    /// All of the record, with marks, better lines, `[%eval]` and accuracy tags added.
    pub fn to_pgn(&self) -> String {
        let mut record = self.record.clone();
        if record.tag("Annotator").is_none() {
            record.set_tag("Annotator", "Urok");
        }
        for side in Color::ALL {
            let name = format!("{}Accuracy", side_tag(side));
            if let (Some(accuracy), None) = (self.accuracy(side), record.tag(&name)) {
                record.set_tag(&name, &format!("{accuracy:.0}"));
            }
        }
        for (ply, step) in record.plies_mut().iter_mut().zip(&self.steps) {
            let Some(judgement) = &step.judgement else { continue };
            // Programs read one score a move, and the one that is there must stay.
            let has_score = ply.comments().iter().any(|comment| comment.contains("[%eval"));
            if let Some(command) = step.advantage().filter(|_| !has_score).and_then(Advantage::eval_command) {
                ply.add_comment(&command);
            }
            if let Some(mark) = judgement.mark {
                ply.add_nag(mark.nag());
            }
            if let Some(remark) = step.remark(self.wording(Notation::San)) {
                ply.add_comment(&format!("{} {remark}", step.spelled(Notation::San)));
                step.lessons(self.wording(Notation::San)).iter().for_each(|lesson| ply.add_comment(lesson));
            }
            ply.add_variation(judgement.better_line().unwrap_or_default());
        }
        record.to_pgn()
    }
}
