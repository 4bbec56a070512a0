//! What can be wrong with a text, and where.

use std::{fmt, io};

use urok_movegen::{Color, FenError};

use super::{Encoding, MAX_GAME_BYTES, MAX_NESTING};
use crate::epd::OperandError;
use crate::listing::ListingError;
use crate::resolve::MoveErrorKind;
use crate::{Notation, Record};

/// The kinds of [`ReadError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ReadErrorKind {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("no game or position found")]
    NoGame,
    #[error("no game found: this is not plain text, so unpack it or save it as text first")]
    NotText,
    #[error("the game has more than the limit of {} MB of text", ReadErrorKind::MAX_GAME_MEGABYTES)]
    TooLong,
    #[error("variations are nested more than the limit of {MAX_NESTING} deep")]
    TooDeep,
    #[error("the variant `{0:.40}` is not supported, only standard chess and Chess960")]
    OtherVariant(String),
    #[error("`{0:.40}` is not a position in FEN or EPD")]
    NoPosition(String),
    #[error("{side}'s move {number} is missing: the next move is numbered {next}")]
    MissingMove { side: Color, number: i32, next: u16 },
    #[error("a tag is written [Name \"value\"], and `{0:.40}` is not")]
    BadTag(String),
    #[error("the comment that opens here is never closed with `}}`")]
    UnclosedComment,
    #[error("`}}` closes a comment that was never opened")]
    UnopenedComment,
    #[error("the variation that opens here is never closed with `)`")]
    UnclosedVariation,
    #[error("`)` closes a variation that was never opened")]
    UnopenedVariation,
    #[error("a variation must follow the move that it replaces")]
    VariationWithoutMove,
    #[error("{label}: {cause}")]
    Move {
        /// The move as it was written, after its number or its EPD opcode.
        label: String,
        cause: MoveErrorKind,
        /// The language that it was read in, if that was a guess. A wrong guess looks like an illegal move.
        guessed: Option<Notation>,
    },
    #[error("the moves are legal in both {} and {} notation, with different meanings", .0.language(), .1.language())]
    LanguageInDoubt(Notation, Notation),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Listing(#[from] ListingError),
}

impl ReadErrorKind {
    /// The limit behind [`ReadErrorKind::TooLong`].
    pub const MAX_GAME_MEGABYTES: usize = MAX_GAME_BYTES / 1_000_000;
    /// The limit behind [`ReadErrorKind::TooDeep`].
    pub const MAX_NESTING: usize = MAX_NESTING;

    pub(super) fn of_operand(OperandError { label, error }: OperandError) -> ReadErrorKind {
        ReadErrorKind::Move { label, cause: error.kind().clone(), guessed: None }
    }
}

/// Why a game, or a whole text, could not be read. It displays with the line and the number of the game.
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    problem: ReadErrorKind,
    line: Option<usize>,
    game: Option<usize>,
    guessed_encoding: Option<Encoding>,
    readable_part: Option<Record>,
}

impl ReadError {
    pub(super) fn of_text(problem: ReadErrorKind) -> ReadError {
        ReadError(Box::new(Details { problem, line: None, game: None, guessed_encoding: None, readable_part: None }))
    }

    pub(super) fn at(line: usize, problem: impl Into<ReadErrorKind>) -> ReadError {
        let mut error = ReadError::of_text(problem.into());
        error.0.line = Some(line);
        error
    }

    pub(super) fn in_game(mut self, game: usize) -> ReadError {
        self.0.game = Some(game);
        self
    }

    pub(super) fn decoded_as(mut self, guess: Option<Encoding>) -> ReadError {
        self.0.guessed_encoding = guess;
        self
    }

    pub(super) fn after(mut self, readable_part: Record) -> ReadError {
        self.0.readable_part = Some(readable_part).filter(|record| !record.plies().is_empty());
        self
    }

    /// The line of the fault, from 1. `None` if the fault is with the whole text.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The number of the faulty game, from 1. `None` if the fault is with the whole text.
    pub fn game(&self) -> Option<usize> {
        self.0.game
    }

    /// What is wrong.
    pub fn kind(&self) -> &ReadErrorKind {
        &self.0.problem
    }

    /// The encoding that the text was taken to be in, if it is not Unicode and none was named.
    pub fn guessed_encoding(&self) -> Option<Encoding> {
        self.0.guessed_encoding
    }

    /// What is wrong, without where.
    pub fn cause(&self) -> impl fmt::Display {
        &self.0.problem
    }

    /// The game up to the fault, if it has any move.
    pub fn into_readable_part(self) -> Option<Record> {
        self.0.readable_part
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Details { line: Some(line), game: Some(game), .. } = *self.0 {
            write!(f, "line {line}, game {game}: ")?;
        }
        self.0.problem.fmt(f)
    }
}

impl std::error::Error for ReadError {}
