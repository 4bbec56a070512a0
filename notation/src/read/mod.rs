//! From bytes to records: `lines` decodes, `lexer` makes tokens, `draft` gathers those of one game, `repair` and
//! `prose` tidy them, and `replay` puts them on a board. Only one game is in memory at a time.

mod board;
mod draft;
mod encoding;
mod error;
mod lexer;
mod line_kind;
mod lines;
mod markup;
mod note;
mod prose;
mod repair;
mod replay;
mod scanner;
mod span;
mod start;
mod tag;
mod token;

use std::collections::VecDeque;
use std::io::Read;
use std::mem;

pub use encoding::{Encoding, UnknownEncoding};
pub use error::{ReadError, ReadErrorKind};
pub use note::{Note, NoteKind};

use crate::{Notation, Record};
use draft::Draft;
use lexer::Lexer;
use lines::Lines;
use note::Notes;
use token::Located;

/// The most text that one game may have.
const MAX_GAME_BYTES: usize = 2_000_000;

/// How deep variations may lie inside each other.
const MAX_NESTING: usize = 100;

/// Settings that a [`Reader`] would otherwise have to guess.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The encoding of the text, unless a byte-order mark gives another.
    pub encoding: Option<Encoding>,
    /// A notation in the language of the moves.
    pub notation: Option<Notation>,
    /// A notation in the user's own language. It is only a hint for guessing the encoding.
    pub usual_notation: Option<Notation>,
}

/// The games and positions of a text, in order. After a faulty game it goes on with the next; a text without any game
/// gives one error. A game that is damaged only beside its main line is kept, with [notes](Reader::notes).
///
/// A game may have 2 MB of text, and variations 100 deep.
pub struct Reader<'a> {
    lexer: Lexer<'a>,
    notation: Option<Notation>,
    /// What is left of the current line.
    tokens: VecDeque<Located>,
    draft: Draft,
    notes: Vec<Note>,
    games_read: usize,
    has_ended: bool,
}

impl<'a> Reader<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: impl Read + Send + 'a, options: ReadOptions) -> Reader<'a> {
        Reader {
            lexer: Lexer::new(Lines::new(Box::new(source), options)),
            notation: options.notation,
            tokens: VecDeque::new(),
            draft: Draft::default(),
            notes: Vec::new(),
            games_read: 0,
            has_ended: false,
        }
    }

    /// What was left out of the game that was read last, and what was in doubt. There are at most 100.
    ///
    /// ```
    /// use urok_notation::{ReadOptions, Reader};
    ///
    /// let mut reader = Reader::new(&b"1. e4 (1. Bb6) e5"[..], ReadOptions::default());
    /// assert_eq!(reader.next().unwrap()?.plies().len(), 2);
    /// assert_eq!(reader.notes()[0].text(), "1. Bb6");
    /// # Ok::<(), urok_notation::ReadError>(())
    /// ```
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    fn next_draft(&mut self) -> Result<Option<Draft>, ReadErrorKind> {
        loop {
            while let Some(next) = self.tokens.pop_front() {
                if self.draft.is_ended_by(&next) {
                    let finished = self.draft.hand_over_at(&next.token);
                    self.tokens.push_front(next);
                    return Ok(Some(finished));
                }
                self.draft.push(next);
            }
            if !self.lexer.read_line(self.draft.context(), &mut self.tokens)? {
                self.has_ended = true;
                let last = mem::take(&mut self.draft).finish();
                return if last.is_none() && self.games_read == 0 { Err(ReadErrorKind::NoGame) } else { Ok(last) };
            }
            if let Some(finished) = self.draft.follow_bare_line(&self.tokens) {
                return Ok(Some(finished));
            }
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.notes.clear();
        if self.has_ended {
            return None;
        }
        let game = match self.next_draft() {
            Ok(draft) => {
                self.games_read += 1;
                let mut notes = Notes::default();
                let game = replay::replay(draft?, self.notation, &mut notes);
                self.notes = notes.of_game(self.games_read);
                game.map_err(|error| error.in_game(self.games_read))
            }
            Err(problem) => {
                self.has_ended = true;
                Err(ReadError::of_text(problem))
            }
        };
        Some(game.map_err(|error| error.decoded_as(self.lexer.guessed_encoding())))
    }
}
