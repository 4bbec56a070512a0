//! The words and signs that a game is written in.

use urok_movegen::Color;

use super::error::ReadErrorKind;
use super::span::Span;
use crate::listing::Army;
use crate::written::WrittenMove;
use crate::{GameResult, Nag};

pub(super) enum Token {
    Tag {
        name: String,
        value: String,
    },
    Fen {
        fen: String,
        operations: String,
    },
    Army(Army),
    /// A line of plain text: a title, or a remark on the moves.
    Prose,
    EmptyLine,
    /// A move number, and whose move its dots announce.
    Number(u16, Color),
    Move(WrittenMove),
    /// A word of prose, or a damaged move.
    Word(String),
    Nag(Nag),
    /// A sign that is no [`Nag`]. It is kept as a comment.
    Sign,
    Comment(String),
    /// The first line of a comment that continues on later lines.
    CommentStart(String),
    Open,
    Close,
    /// A bracket or a brace that closes nothing.
    Stray,
    Result(GameResult),
    Faulty(Box<ReadErrorKind>),
}

pub(super) struct Located {
    pub line: usize,
    pub token: Token,
    pub span: Span,
}

impl Token {
    pub fn faulty(problem: ReadErrorKind) -> Token {
        Token::Faulty(problem.into())
    }

    /// Whether it is a move, or a word such as `Nf9` that was surely meant as one.
    pub fn resembles_move(&self) -> bool {
        let is_square = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_digit();
        match self {
            Token::Move(_) => true,
            Token::Word(word) => word.chars().count() <= 8 && word.as_bytes().windows(2).any(is_square),
            _ => false,
        }
    }

    /// The half-move that a number announces. White's first is 2, and so White's are even.
    pub fn ply(&self) -> Option<i32> {
        let &Token::Number(number, turn) = self else { return None };
        Some(2 * i32::from(number) + turn.pick(0, 1))
    }

    pub fn is_move(&self) -> bool {
        matches!(self, Token::Move(_))
    }

    pub fn word(&self) -> Option<&str> {
        if let Token::Word(word) = self { Some(word) } else { None }
    }
}

/// The [`Token::ply`] of `1.`
pub(super) const FIRST_PLY: i32 = 2;

impl Located {
    /// A token that is not part of a line of moves.
    pub fn new(line: usize, token: Token, text: &str) -> Located {
        Located { line, token, span: Span::whole(text) }
    }

    /// About how many bytes it took to write.
    pub fn size(&self) -> usize {
        match &self.token {
            Token::Comment(text) => text.len() + 1,
            _ => self.span.text().len() + 1,
        }
    }
}

/// The tokens as they were written, with a space between them.
pub(super) fn spell_out(tokens: &[Located]) -> String {
    let mut words: Vec<&str> = Vec::new();
    for (index, next) in tokens.iter().enumerate() {
        let is_in_last_word = index > 0 && std::ptr::eq(tokens[index - 1].span.text(), next.span.text());
        match &next.token {
            Token::Comment(text) => words.push(text),
            _ if is_in_last_word => {}
            _ => words.push(next.span.text().trim_end_matches(crate::cursor::is_space)),
        }
    }
    words.join(" ")
}
