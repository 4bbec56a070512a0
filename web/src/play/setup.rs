//! What the person chooses for a new game.

use std::num::NonZeroU16;
use std::time::Duration;

use chrono::NaiveDate;
use serde::Deserialize;
use urok_coach::{Sparring, Terms, odds};
use urok_engine::Level;
use urok_movegen::{Color, Game, Position, Role};
use urok_notation::Record;
use urok_review::TimeControl;
use urok_words::InWords;
use urok_words::internal::Words;

use crate::position::read_position;
use crate::refusal::{Refusal, Result};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    side: Side,
    level: u32,
    clock: Option<Clock>,
    start: Start,
    is_coached: bool,
}

/// A side, as the page names it.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

impl From<Side> for Color {
    fn from(side: Side) -> Color {
        Color::ALL[side as usize]
    }
}

#[derive(Clone, Copy, Deserialize)]
struct Clock {
    seconds: NonZeroU16,
    increment: u16,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Start {
    Usual,
    Chess960 {
        number: u16,
    },
    /// Urok lacks the man with this letter.
    Odds {
        man: char,
    },
    Position {
        text: String,
    },
}

impl Setup {
    /// A game without moves.
    pub fn start(&self, words: Words) -> Result<Record> {
        let record = match &self.start {
            Start::Usual => Some(Record::default()),
            Start::Chess960 { number } => Position::chess960(*number).map(starting_from),
            Start::Odds { man } => Role::from_letter(*man).and_then(|role| odds(!Color::from(self.side), role)),
            Start::Position { text } => Some(starting_from(read_position(text, words)?)),
        };
        let record = record.ok_or_else(|| Refusal::advice(words.not_one_position()))?;
        match record.start().outcome() {
            Some(outcome) => Err(Refusal::advice(words.analysed_game_is_over(&outcome.in_words(words.language)))),
            None => Ok(record),
        }
    }

    pub fn begin(&self, today: NaiveDate, words: Words) -> Result<Sparring> {
        let mut record = self.start(words)?;
        record.set_tag("Date", &today.format("%Y.%m.%d").to_string());
        let terms = self.terms(&record);
        Sparring::new(record, terms).map_err(|cause| Refusal::cannot_work(cause, words))
    }

    fn terms(&self, record: &Record) -> Terms {
        let seconds = |count: u16| Duration::from_secs(count.into());
        let mut terms = Terms::for_record(record, fastrand::u64(..));
        terms.player = self.side.into();
        terms.elo = self.level.clamp(*Level::ELO.start(), *Level::ELO.end());
        terms.is_coached = self.is_coached;
        terms.clock = self.clock.map(|clock| TimeControl::new(seconds(clock.seconds.get()), seconds(clock.increment)));
        terms
    }
}

fn starting_from(position: Position) -> Record {
    let mut record = Record::default();
    record.set_game(&Game::new(position));
    record
}
