//! What can be wrong with a text, and where.

use std::{fmt, io};

use urok_movegen::FenError;

use super::{MAX_GAME_BYTES, MAX_NESTING};
use crate::Record;
use crate::epd::OperandError;
use crate::language::Language;
use crate::listing::ListingError;
use crate::resolve::Fault;

#[derive(Debug, thiserror::Error)]
pub(super) enum Problem {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("no game or position found")]
    NoGame,
    #[error("no game found: this is not plain text, so unpack it or save it as text first")]
    NotText,
    #[error("the game has more than the limit of {} MB of text", MAX_GAME_BYTES / 1_000_000)]
    TooLong,
    #[error("variations are nested more than the limit of {MAX_NESTING} deep")]
    TooDeep,
    #[error("the variant `{0:.40}` is not supported, only standard chess and Chess960")]
    OtherVariant(String),
    #[error("`{0:.40}` is not a position in FEN or EPD")]
    NoPosition(String),
    #[error("{0} is missing: the next move is numbered {1}")]
    MissingMove(String, u16),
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
    #[error("{label}: {fault}{}", advice(fault, *guessed))]
    Move { label: String, fault: Fault, guessed: Option<Language> },
    #[error("the moves are legal in both {0} and {1} notation, with different meanings; name the language with --from")]
    LanguageInDoubt(Language, Language),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Epd(#[from] OperandError),
    #[error(transparent)]
    Listing(#[from] ListingError),
}

/// A wrong guess at the language looks like an illegal move, so the message owns up to the guess.
fn advice(fault: &Fault, guessed: Option<Language>) -> String {
    match (fault, guessed) {
        (Fault::ForeignLetter(_), Some(_)) => "; the game mixes languages, so mend it or name one with --from".into(),
        (Fault::Unreadable, _) | (_, None | Some(Language::English)) => String::new(),
        (_, Some(language)) => format!(" (read as {language}; --from names another language)"),
    }
}

/// Why a game, or a whole text, could not be read. It displays with the line and the number of the game.
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    problem: Problem,
    line: Option<usize>,
    game: Option<usize>,
    readable_part: Option<Record>,
}

impl ReadError {
    pub(super) fn of_text(problem: Problem) -> ReadError {
        ReadError(Box::new(Details { problem, line: None, game: None, readable_part: None }))
    }

    pub(super) fn at(line: usize, problem: impl Into<Problem>) -> ReadError {
        let mut error = ReadError::of_text(problem.into());
        error.0.line = Some(line);
        error
    }

    pub(super) fn in_game(mut self, game: usize) -> ReadError {
        self.0.game = Some(game);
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
