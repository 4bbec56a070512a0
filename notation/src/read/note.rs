//! What a reader should know about a game that was read all the same.

use std::fmt;

use super::ReadErrorKind;

/// More would only bury the first.
const MOST_NOTES: usize = 100;

/// Damage beside a game's main line, or a doubt about its reading. It displays with the line and the number of the
/// game; what was done about damage follows on a second line.
#[derive(Debug)]
pub struct Note {
    line: usize,
    game: usize,
    kind: NoteKind,
    text: String,
}

/// The kinds of [`Note`].
#[derive(Debug)]
#[non_exhaustive]
pub enum NoteKind {
    /// The text is left out.
    LeftOut(ReadErrorKind),
    /// The text is left out of the moves, and kept as a comment.
    MadeComment(ReadErrorKind),
    /// A variation is never closed. It is taken to end before the text.
    VariationClosed,
    /// The game is read as Czech. It is legal in German too, where `S` is a knight.
    AlsoGerman,
    /// The text stands in prose, and is read as a move of the game.
    ReadAsMove,
    /// The text might go on with the game, but is read as part of a comment.
    ReadAsComment,
    /// The `0-0` at the end is read as castling.
    ReadAsCastling,
    /// The `0-0` at the end is read as the result.
    ReadAsResult,
}

impl Note {
    /// The line of the text, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The number of the game, from 1.
    pub fn game(&self) -> usize {
        self.game
    }

    /// What is the matter.
    pub fn kind(&self) -> &NoteKind {
        &self.kind
    }

    /// The start of the text that it is about.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Note { line, game, kind, text } = self;
        write!(f, "line {line}, game {game}: ")?;
        match kind {
            NoteKind::LeftOut(cause) => write!(f, "{cause}\n  `{text}` is left out"),
            NoteKind::MadeComment(cause) => write!(f, "{cause}\n  `{text}` is left out of the moves, as a comment"),
            NoteKind::VariationClosed => write!(f, "{}\n  it ends before `{text}`", ReadErrorKind::UnclosedVariation),
            NoteKind::AlsoGerman => write!(f, "read as Czech, but legal in German too"),
            NoteKind::ReadAsMove => write!(f, "`{text}` in the prose is read as a move"),
            NoteKind::ReadAsComment => write!(f, "`{text}` is read as a comment"),
            NoteKind::ReadAsCastling => write!(f, "the last `{text}` is read as castling"),
            NoteKind::ReadAsResult => write!(f, "the last `{text}` is read as the result"),
        }
    }
}

/// The notes on one game.
#[derive(Default)]
pub(super) struct Notes(Vec<Note>);

impl Notes {
    pub fn add(&mut self, line: usize, kind: NoteKind, text: &str) {
        if self.0.len() < MOST_NOTES {
            let shown = format!("{:.40}", text.trim()).replace('\n', " ");
            let more = if shown.len() < text.trim().len() { "…" } else { "" };
            self.0.push(Note { line, game: 0, kind, text: shown + more });
        }
    }

    pub fn append(&mut self, other: Notes) {
        self.0.extend(other.0.into_iter().take(MOST_NOTES - self.0.len()));
    }

    pub fn of_game(mut self, game: usize) -> Vec<Note> {
        self.0.iter_mut().for_each(|note| note.game = game);
        self.0.sort_by_key(|note| note.line);
        self.0
    }
}
