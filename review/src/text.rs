//! A review to read in a terminal.

use urok_movegen::Color;
use urok_notation::Notation;

use crate::{Mark, Review};

impl Review {
    /// The marked moves, each with its score, its reason and the better move, and then the accuracy of each side.
    pub fn to_text(&self, notation: Notation) -> String {
        let heading = self.record.name().into_iter().chain(Some(self.details()).filter(|details| !details.is_empty()));
        let mut remarks = Vec::new();
        for step in &self.steps {
            if let (Some(remark), Some(advantage)) = (step.remark(notation), step.advantage()) {
                remarks.push(format!("{advantage:>7}  {} {remark}", step.label(notation)));
                remarks.extend(step.advice(notation).map(|advice| format!("{:9}{advice}", "")));
            }
        }
        if remarks.is_empty() {
            remarks.push(if self.steps.is_empty() { "No moves to review." } else { "No mistakes found." }.into());
        }
        let summaries = Color::ALL.into_iter().filter_map(|side| self.summary(side));
        let parts = [heading.collect(), remarks, summaries.collect()].into_iter().filter(|lines| !lines.is_empty());
        parts.map(|lines: Vec<String>| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
    }

    /// "White: accuracy 87%, 1 mistake"
    fn summary(&self, side: Color) -> Option<String> {
        let counts = Mark::ALL.map(|mark| (mark, self.count(side, mark))).into_iter().filter(|&(_, count)| count > 0);
        let marks: String = counts.map(|(mark, count)| format!(", {}", mark.counted(count))).collect();
        Some(format!("{side}: accuracy {:.0}%{marks}", self.accuracy(side)?))
    }
}
