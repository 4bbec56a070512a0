//! One game that is handed in, with all that its reader had to say.

use std::iter;

use urok_notation::{ReadError, Record};
use urok_words::internal::Words;
use urok_words::{InWords, Language};

use crate::request::{UploadedFile, read_games};

#[derive(PartialEq)]
pub struct Entry {
    /// `None` if not one move is sound.
    pub record: Option<Record>,
    pub fault: Option<Told>,
    /// What was left out, or guessed at.
    pub notes: Vec<Told>,
}

impl Entry {
    pub fn whole(record: Record) -> Entry {
        Entry { record: Some(record), fault: None, notes: Vec::new() }
    }

    pub fn all_in(file: &UploadedFile, words: Words) -> impl Iterator<Item = Entry> {
        let mut reader = read_games(&file.text, words);
        iter::from_fn(move || {
            let game = reader.next()?;
            Some(Entry {
                fault: game.as_ref().err().map(|fault| Told::new(fault, file)),
                notes: reader.notes().iter().map(|note| Told::new(note, file)).collect(),
                record: game.map_or_else(ReadError::into_readable_part, Some),
            })
        })
    }
}

/// A message in every language, since the user may change theirs.
#[derive(PartialEq)]
pub struct Told(Vec<String>);

impl Told {
    fn new(message: &impl InWords, file: &UploadedFile) -> Told {
        let place = file.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        Told(Language::ALL.iter().map(|&language| place.clone() + &message.in_words(language)).collect())
    }

    pub fn text(&self, words: Words) -> String {
        self.0[words.language as usize].clone()
    }
}
