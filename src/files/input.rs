//! Games from files, and their faults as the user is told them.

use std::fs::File;
use std::path::Path;
use std::{io, iter};

use anyhow::{Context, Result, anyhow};
use urok_movegen::Position;
use urok_notation::{MoveErrorKind, Notation, ReadError, ReadErrorKind, ReadOptions, Reader, Record};
use urok_words::{InWords, Language};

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

/// `language` is that of the faults.
pub fn read(path: &Path, options: ReadOptions, language: Language) -> Entries {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { language.words().standard_input() } else { path.display().to_string() };
    let opened = if is_stdin {
        Ok(Reader::new(io::stdin(), options))
    } else {
        File::open(path).map(|file| Reader::new(file, options))
    };
    match opened {
        Ok(reader) => Box::new(reader.map(move |game| match game {
            Ok(record) => Entry::Whole(record),
            Err(error) => {
                let fault = anyhow!("{name}: {}", with_advice(&error.in_words(language), &error, language));
                Entry::Faulty { fault, readable_part: error.into_readable_part() }
            }
        })),
        Err(error) => {
            let fault = anyhow!("{name}: {}", error.in_words(language));
            Box::new(iter::once(Entry::Faulty { readable_part: None, fault }))
        }
    }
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
