//! The list of the saved games.

use serde::Serialize;
use urok_coach::internal::with_names_in;
use urok_review::TimeControl;
use urok_review::internal::page::{Frame, side_key};
use urok_words::InWords;
use urok_words::internal::Words;

use super::SavedGame;
use crate::folder::{Folder, GameName};
use crate::refusal::Result;

#[derive(Serialize)]
pub struct Shelf {
    /// Where the files are, as a sentence.
    folder: String,
    games: Vec<Entry>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Entry {
    Sound(Box<Label>),
    Damaged { name: GameName, fault: String },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Label {
    name: GameName,
    title: String,
    details: String,
    status: String,
    is_over: bool,
    player: &'static str,
    frame: Frame,
}

impl Shelf {
    pub fn of(folder: &Folder, words: Words) -> Result<Shelf> {
        Ok(Shelf {
            folder: words.games_are_in(&folder.games_path().display().to_string()),
            games: folder.game_names(words)?.into_iter().map(|name| Entry::of(folder, name, words)).collect(),
        })
    }
}

impl Entry {
    /// Of the game that was last played in.
    pub fn latest(folder: &Folder, words: Words) -> Result<Option<Entry>> {
        Ok(folder.game_names(words)?.into_iter().next().map(|name| Entry::of(folder, name, words)))
    }

    fn of(folder: &Folder, name: GameName, words: Words) -> Entry {
        match SavedGame::load(folder, &name, words) {
            Ok(saved) => Entry::Sound(Label::new(name, saved, words).into()),
            Err(refusal) => Entry::Damaged { name, fault: refusal.to_string() },
        }
    }
}

impl Label {
    fn new(name: GameName, saved: SavedGame, words: Words) -> Label {
        let ending = saved.ending();
        let SavedGame { record, terms } = saved;
        let record = with_names_in(record, words.language);
        let details = [
            record.tag("Date").map(String::from),
            Some(words.level_number(terms.elo)),
            terms.clock.map(clock_face),
            Some(words.moves_so_far(record.plies().len().div_ceil(2))),
        ];
        Label {
            title: record.name().unwrap_or(name.file_name()),
            name,
            details: Vec::from_iter(details.into_iter().flatten()).join(" · "),
            status: ending.map_or(words.unfinished(), |ending| ending.in_words(words.language)),
            is_over: ending.is_some(),
            player: side_key(terms.player),
            frame: Frame::of(record.game().position()),
        }
    }
}

/// `10+5`
fn clock_face(clock: TimeControl) -> String {
    format!("{}+{}", clock.base.as_secs().div_ceil(60), clock.increment.as_secs())
}
