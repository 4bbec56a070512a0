//! A review to read in a terminal.

use urok_movegen::Color;
use urok_notation::Notation;
use urok_words::InWords;
use urok_words::internal::Words;

use crate::words::Wording;
use crate::{Mark, Review};

impl Review {
    /// The marked moves, each with its score, its reason and the better move, and then the accuracy of each side.
    pub fn to_text(&self, notation: Notation) -> String {
        let wording = self.wording(notation);
        let heading = self.record.name().into_iter().chain(Some(self.details()).filter(|details| !details.is_empty()));
        let summaries = Color::ALL.into_iter().filter_map(|side| self.summary(side, wording.words));
        let parts = [heading.collect(), self.remarks(wording), summaries.collect()];
        let paragraphs = parts.into_iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n") + "\n");
        Vec::from_iter(paragraphs).join("\n")
    }

    fn remarks(&self, wording: Wording) -> Vec<String> {
        let words = wording.words;
        let mut lines = Vec::new();
        for step in &self.steps {
            if let (Some(remark), Some(advantage)) = (step.remark(wording), step.advantage()) {
                let score = advantage.in_words(words.language);
                lines.push(format!("{score:>7}  {} {remark}", step.label(wording.notation)));
                let details = step.lessons(wording).into_iter().chain(step.advice(wording));
                lines.extend(details.map(|detail| format!("{:9}{detail}", "")));
            }
        }
        if lines.is_empty() {
            lines.push(if self.steps.is_empty() { words.no_moves_to_review() } else { words.no_mistakes() });
        }
        lines
    }

    /// "White: accuracy 87%, 1 mistake"
    fn summary(&self, side: Color, words: Words) -> Option<String> {
        let mut parts = vec![words.accuracy_of(side, &format!("{:.0}", self.accuracy(side)?))];
        for mark in Mark::ALL {
            let count = self.count(side, mark);
            parts.extend((count > 0).then(|| mark.counted(count, words)));
        }
        Some(parts.join(", "))
    }
}
