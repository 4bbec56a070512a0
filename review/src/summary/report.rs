//! A summary as text and as JSON.

use serde_json::{Map, Value, json};
use urok_notation::Notation;
use urok_words::internal::Words;
use urok_words::{InWords, Language};

use super::{GameEntry, Lesson, Mistake, Phase, Summary, Theme};
use crate::MotifKind;
use crate::json::{json_line, to_tenths};
use crate::review::percent;
use crate::words::Wording;

/// A heading with its rows, which the text and the page both show.
pub(crate) struct Section {
    pub heading: String,
    pub rows: Vec<Row>,
}

pub(crate) struct Row {
    /// A count or a percentage.
    pub figure: Option<String>,
    pub text: String,
    /// The move that it is about.
    pub place: Option<Place>,
}

#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// Counted from 1.
    pub game: usize,
    pub ply: usize,
}

impl Row {
    fn plain(text: String) -> Row {
        Row { figure: None, text, place: None }
    }

    fn counted(figure: String, text: String) -> Row {
        Row { figure: Some(figure), text, place: None }
    }

    fn to_text(&self) -> String {
        self.figure.as_ref().map_or(self.text.clone(), |figure| format!("{figure:>4}  {}", self.text))
    }
}

impl Summary {
    /// To read in a terminal.
    pub fn to_text(&self, language: Language, notation: Notation) -> String {
        let wording = Wording { words: language.words(), notation };
        let mut text = self.title(wording.words) + "\n";
        for Section { heading, rows } in self.game_list(wording.words).into_iter().chain(self.findings(wording)) {
            text += &format!("\n{heading}\n");
            text.extend(rows.iter().map(|row| format!("  {}\n", row.to_text())));
        }
        text
    }

    pub(crate) fn title(&self, words: Words) -> String {
        words.summary_title(&self.player, &words.games(self.games.len()))
    }

    fn game_list(&self, words: Words) -> Option<Section> {
        let row = |(game, number): (&GameEntry, usize)| {
            let name = game.name.clone().unwrap_or(words.game_number(number));
            Row::counted(percent(game.accuracy), format!("{number}. {name}"))
        };
        let rows = self.games.iter().zip(1..).map(row).collect();
        (!self.is_empty()).then(|| Section { heading: words.accuracy_in_each_game(), rows })
    }

    /// What the games show, taken together.
    pub(crate) fn findings(&self, wording: Wording) -> Vec<Section> {
        let words = wording.words;
        let phase_row = |phase: Phase| Row::counted(percent(self.accuracy_in(phase)), words.phase(phase.key()));
        let motif_rows = |theme| {
            let row =
                |(kind, count): (MotifKind, usize)| Row::counted(count.to_string(), kind.in_words(words.language));
            self.motifs(theme).into_iter().map(row).collect()
        };
        let clock_rows = [
            words.mistakes_in_haste(self.count(Theme::Haste), self.mistakes.len()),
            words.mistakes_in_time_trouble(self.count(Theme::TimeTrouble), self.mistakes.len()),
        ];
        let mut sections = vec![
            Section { heading: words.accuracy_by_phase(), rows: Phase::ALL.map(phase_row).into() },
            Section { heading: words.motifs_suffered(), rows: motif_rows(Theme::Suffered) },
            Section { heading: words.motifs_missed(), rows: motif_rows(Theme::Missed) },
            Section {
                heading: words.the_clock(),
                rows: clock_rows.into_iter().filter(|_| self.has_clocks).map(Row::plain).collect(),
            },
        ];
        sections.extend(self.lessons().iter().zip(1..).map(|(lesson, number)| Section {
            heading: words.thing_to_work_on(number, &lesson.theme.advice(words)),
            rows: lesson.mistakes.iter().map(|mistake| mistake.row(wording)).collect(),
        }));
        sections.retain(|section| !section.rows.is_empty());
        sections
    }

    /// One JSON object on one line, whose only key is `summary`.
    pub fn to_json(&self, language: Language, notation: Notation) -> String {
        let wording = Wording { words: language.words(), notation };
        let game_json = |game: &GameEntry| json!({ "name": game.name, "side": game.side.pick("white", "black"), "accuracy": game.accuracy.map(to_tenths) });
        let phases = Phase::ALL.map(|phase| (phase.key().into(), self.accuracy_in(phase).map(to_tenths).into()));
        let motifs = |theme| {
            Value::from_iter(
                self.motifs(theme).into_iter().map(|(kind, count)| json!({ "kind": kind.key(), "count": count })),
            )
        };
        let lesson_json = |lesson: &Lesson| {
            json!({
                "theme": lesson.theme.key(),
                "motif": lesson.theme.motif().map(MotifKind::key),
                "text": lesson.theme.advice(wording.words),
                "count": self.count(lesson.theme),
                "positions": Value::from_iter(lesson.mistakes.iter().map(|mistake| mistake.to_json(wording))),
            })
        };
        let by_clock = |theme| self.has_clocks.then(|| self.count(theme));
        json_line(&json!({ "summary": {
            "player": self.player,
            "games": Value::from_iter(self.games.iter().map(game_json)),
            "phases": Map::from_iter(phases),
            "mistakes": self.mistakes.len(),
            "motifs_suffered": motifs(Theme::Suffered),
            "motifs_missed": motifs(Theme::Missed),
            "in_haste": by_clock(Theme::Haste),
            "short_of_time": by_clock(Theme::TimeTrouble),
            "work_on": Value::from_iter(self.lessons().iter().map(lesson_json)),
        }}))
    }
}

impl Mistake {
    fn text(&self, wording: Wording) -> String {
        let parts = [self.judgement.label(wording.notation), self.judgement.verdict(wording.words)];
        Vec::from_iter(parts.into_iter().flatten()).join(" ")
    }

    fn row(&self, wording: Wording) -> Row {
        let text = format!("{}: {}", wording.words.game_number(self.game), self.text(wording));
        Row { figure: None, text, place: Some(Place { game: self.game, ply: self.judgement.ply }) }
    }

    fn to_json(&self, wording: Wording) -> Value {
        json!({ "game": self.game, "ply": self.judgement.ply, "fen": self.judgement.before.to_string(), "text": self.text(wording) })
    }
}
