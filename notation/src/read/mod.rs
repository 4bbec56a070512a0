//! From bytes to records: `lines` decodes, `lexer` makes tokens, `draft` gathers those of one game, and `replay` puts
//! them on a board. Only one game is in memory at a time.

mod draft;
mod encoding;
mod error;
mod lexer;
mod lines;
mod replay;
mod start;
mod token;

use std::collections::VecDeque;
use std::io::Read;
use std::mem;

pub use encoding::{Encoding, UnknownEncoding};
pub use error::{ReadError, ReadErrorKind};

use crate::{Notation, Record};
use draft::Draft;
use lexer::Lexer;
use lines::Lines;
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
/// gives one error.
///
/// A game may have 2 MB of text, and variations 100 deep.
pub struct Reader<'a> {
    lexer: Lexer<'a>,
    notation: Option<Notation>,
    /// What is left of the current line.
    tokens: VecDeque<Located>,
    draft: Draft,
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
            games_read: 0,
            has_ended: false,
        }
    }

    fn next_draft(&mut self) -> Result<Option<Draft>, ReadErrorKind> {
        loop {
            while let Some(next) = self.tokens.pop_front() {
                if self.draft.is_ended_by(&next.token) {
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
        if self.has_ended {
            return None;
        }
        let game = match self.next_draft() {
            Ok(draft) => {
                self.games_read += 1;
                replay::replay(draft?, self.notation).map_err(|error| error.in_game(self.games_read))
            }
            Err(problem) => {
                self.has_ended = true;
                Err(ReadError::of_text(problem))
            }
        };
        Some(game.map_err(|error| error.decoded_as(self.lexer.guessed_encoding())))
    }
}
