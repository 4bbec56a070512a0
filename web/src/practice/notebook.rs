//! The file in which a pupil's exercises are kept.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use urok_coach::internal::Deck;
use urok_words::internal::Words;

use crate::folder::{GameName, OwnFile};
use crate::refusal::Result;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Notebook {
    version: u32,
    /// How many half-moves of each saved game have been searched for exercises.
    pub searched: BTreeMap<GameName, usize>,
    pub exercises: Deck,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

impl Notebook {
    /// A file that cannot be understood is refused, and so never overwritten.
    pub fn read(file: &OwnFile, words: Words) -> Result<Notebook> {
        let Some(text) = file.read(words)? else {
            return Ok(Notebook { version: VERSION, searched: BTreeMap::new(), exercises: Deck::default() });
        };
        let damaged = |cause: serde_json::Error| file.unreadable(&words.damaged_at_line(cause.line()), words);
        if serde_json::from_slice::<Header>(&text).map_err(damaged)?.version > VERSION {
            return Err(file.unreadable(&words.made_by_a_later_urok(), words));
        }
        let notebook: Notebook = serde_json::from_slice(&text).map_err(damaged)?;
        if notebook.exercises.is_sound() {
            Ok(notebook)
        } else {
            Err(file.unreadable(&words.damaged_exercise(), words))
        }
    }

    pub fn write(&self, file: &OwnFile, words: Words) -> Result<()> {
        let text = serde_json::to_string_pretty(self).map_err(Into::into);
        text.and_then(|text| file.write(&text)).map_err(|cause| file.unwritable(&cause, words))
    }
}
