//! The `--player` flag.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use urok_movegen::Color;
use urok_notation::{Record, side_tag};
use urok_review::side_of;
use urok_words::Language;

/// More names than this would bury the message.
const MOST_NAMES: usize = 50;

/// Picks out one player's games, and notes the names that it meets until it has found one.
pub struct Pupil<'a> {
    name: Option<&'a str>,
    /// `None` once a game has matched.
    other_names: Mutex<Option<BTreeSet<String>>>,
}

impl<'a> Pupil<'a> {
    /// Without a name, every side of every game is the pupil's.
    pub fn new(name: Option<&'a str>) -> Pupil<'a> {
        Pupil { name, other_names: Mutex::new(name.map(|_| BTreeSet::new())) }
    }

    pub fn sides_in(&self, record: &Record) -> Vec<Color> {
        let Some(name) = self.name else { return Color::ALL.into() };
        let side = side_of(record, name);
        let mut other_names = self.other_names.lock().unwrap_or_else(PoisonError::into_inner);
        other_names.take_if(|_| side.is_some());
        if let Some(names) = other_names.as_mut().filter(|names| names.len() <= MOST_NAMES) {
            names.extend(Color::ALL.into_iter().filter_map(|side| record.tag(side_tag(side))).map(String::from));
        }
        side.into_iter().collect()
    }

    pub fn check_found(&self, language: Language) -> Result<()> {
        let other_names = self.other_names.lock().unwrap_or_else(PoisonError::into_inner);
        let (Some(name), Some(names)) = (self.name, other_names.as_ref()) else { return Ok(()) };
        if names.is_empty() {
            bail!(language.words().no_players(name));
        }
        let more = (names.len() > MOST_NAMES).then_some("…");
        let listed = Vec::from_iter(names.iter().map(String::as_str).take(MOST_NAMES).chain(more));
        bail!(language.words().no_such_player(name, &listed.join("; ")))
    }
}
