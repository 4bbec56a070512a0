//! Games from files, and their faults as the user is told them.

use std::fs::File;
use std::path::Path;
use std::{io, iter};

use anyhow::{Context, Result, anyhow};
use urok_movegen::Position;
use urok_notation::{MoveErrorKind, Notation, Note, NoteKind, ReadError, ReadErrorKind, ReadOptions, Reader, Record};
use urok_words::{InWords, Language};

use super::remark;

/// One game of the input.
pub enum Entry {
    Whole(Record),
    /// It still has a record if there are moves before the fault.
    Faulty {
        readable_part: Option<Record>,
        fault: anyhow::Error,
    },
}

impl Entry {
    pub fn record(&self) -> Option<&Record> {
        match self {
            Entry::Whole(record) => Some(record),
            Entry::Faulty { readable_part, .. } => readable_part.as_ref(),
        }
    }

    pub fn into_whole(self) -> Result<Record> {
        match self {
            Entry::Whole(record) => Ok(record),
            Entry::Faulty { fault, .. } => Err(fault),
        }
    }
}

/// Never empty: a file without any game gives a fault.
pub type Entries = Box<dyn Iterator<Item = Entry> + Send>;

/// `language` is that of the faults, and of the notes, which are told as the games are read.
pub fn read(path: &Path, options: ReadOptions, language: Language) -> Entries {
    let name = name_of(path, language);
    let opened = if path == Path::new("-") {
        Ok(Reader::new(io::stdin(), options))
    } else {
        File::open(path).map(|file| Reader::new(file, options))
    };
    match opened {
        Ok(mut reader) => Box::new(
            iter::from_fn(move || {
                let game = reader.next()?;
                reader.notes().iter().for_each(|note| remark(&format!("urok: {name}: {}", tell(note, language))));
                Some(entries_of(game, &name, language))
            })
            .flatten(),
        ),
        Err(error) => {
            let fault = anyhow!("{name}: {}", error.in_words(language));
            Box::new(iter::once(Entry::Faulty { readable_part: None, fault }))
        }
    }
}

pub fn name_of(path: &Path, language: Language) -> String {
    if path == Path::new("-") { language.words().standard_input() } else { path.display().to_string() }
}

fn entries_of(game: Result<Record, ReadError>, name: &str, language: Language) -> Vec<Entry> {
    let error = match game {
        Ok(record) => return vec![Entry::Whole(record)],
        Err(error) => error,
    };
    let message = format!("{name}: {}", with_advice(&error.in_words(language), &error, language));
    let lacks_only_a_bracket = matches!(error.kind(), ReadErrorKind::UnclosedVariation);
    match error.into_readable_part() {
        // No move is lost. It is a fault all the same, since some of the main line may be in the variation.
        Some(record) if lacks_only_a_bracket => {
            let fault = anyhow!("{message}\n  {}", language.words().variation_closed_at_end());
            vec![Entry::Faulty { readable_part: None, fault }, Entry::Whole(record)]
        }
        readable_part => vec![Entry::Faulty { readable_part, fault: anyhow!(message) }],
    }
}

fn tell(note: &Note, language: Language) -> String {
    let text = note.in_words(language);
    if matches!(note.kind(), NoteKind::AlsoGerman) { language.words().name_the_language(&text) } else { text }
}

/// Reads the value of `--fen`: one position, in any form that a file could have it in.
pub fn read_fen(text: &str, language: Language) -> Result<Record> {
    let mut games = Reader::new(text.as_bytes(), ReadOptions::default());
    let cause = match (games.next(), games.next()) {
        _ if text == "startpos" => return Ok(Record::default()),
        (Some(Ok(record)), None) => return Ok(record),
        (Some(Err(error)), None) if error.line().is_some() => {
            with_advice(&error.kind().in_words(language), &error, language)
        }
        _ => text
            .parse::<Position>()
            .map_or_else(|error| error.in_words(language), |_| language.words().not_one_position()),
    };
    Err(anyhow!(cause)).with_context(|| format!("--fen {:.90}", text.escape_debug().to_string()))
}

/// A wrong guess at the language or the encoding looks like a bad game. So the message owns up to the guess, and names
/// the flag that overrides it.
fn with_advice(cause: &str, error: &ReadError, language: Language) -> String {
    let words = language.words();
    let is_garbled = matches!(
        error.kind(),
        ReadErrorKind::NoGame
            | ReadErrorKind::MissingMove { .. }
            | ReadErrorKind::Listing(_)
            | ReadErrorKind::Move { cause: MoveErrorKind::Unreadable, .. }
    );
    if let Some(encoding) = error.guessed_encoding().filter(|_| is_garbled) {
        return words.read_as_encoding(cause, &encoding.to_string());
    }
    match error.kind() {
        ReadErrorKind::LanguageInDoubt(..) => words.name_the_language(cause),
        ReadErrorKind::Move { cause: fault, guessed: Some(notation), .. } => match (fault, notation) {
            (MoveErrorKind::ForeignLetter(_), _) => words.mixed_languages(cause),
            (MoveErrorKind::Unreadable, _) | (_, Notation::San) => cause.into(),
            _ => words.read_as_language(cause, *notation),
        },
        _ => cause.into(),
    }
}
