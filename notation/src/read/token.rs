//! The words and signs that a game is written in.

use urok_movegen::Color;

use super::error::ReadErrorKind;
use crate::cursor::{Cursor, is_space};
use crate::listing::Army;
use crate::written::{WrittenMove, at_word_end, ends_word, read_marks};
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
    /// Plain text: a title, or a remark on the moves.
    Prose(String),
    EmptyLine,
    /// A move number, and whose move its dots announce.
    Number(u16, Color),
    Move {
        written: WrittenMove,
        text: String,
    },
    /// A word in a move's place that is not a readable move.
    Word(String),
    Nag(Nag),
    Comment(String),
    /// The first line of a comment that continues on later lines.
    CommentStart(String),
    Open,
    Close,
    Result(GameResult),
    Faulty(ReadErrorKind),
}

pub(super) struct Located {
    pub line: usize,
    pub token: Token,
}

impl Token {
    /// About how many bytes it took to write.
    pub fn size(&self) -> usize {
        match self {
            Token::Tag { name, value } => name.len() + value.len() + 5,
            Token::Prose(text) | Token::Move { text, .. } | Token::Word(text) | Token::Comment(text) => text.len() + 1,
            Token::EmptyLine => 0,
            _ => 2,
        }
    }

    /// Whether it is a move, or a word such as `Nf9` that was surely meant as one.
    pub fn resembles_move(&self) -> bool {
        let is_square = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_digit();
        match self {
            Token::Move { .. } => true,
            Token::Word(word) => word.chars().count() <= 8 && word.as_bytes().windows(2).any(is_square),
            _ => false,
        }
    }
}

/// The tokens of one line of moves.
pub(super) struct Tokens<'a> {
    pub cursor: Cursor<'a>,
    /// The marks of the last word that are still to come, last first.
    nags: Vec<Nag>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Tokens<'a> {
        Tokens { cursor: Cursor(text), nags: Vec::new() }
    }

    fn take_rest(&mut self) -> String {
        std::mem::take(&mut self.cursor.0).trim().into()
    }

    fn braced_comment(&mut self) -> Token {
        let Some((comment, rest)) = self.cursor.0.split_once('}') else { return Token::CommentStart(self.take_rest()) };
        self.cursor.0 = rest;
        Token::Comment(comment.trim().into())
    }

    /// Brackets hold a variation, or a short remark without any move.
    fn bracket(&mut self) -> Token {
        let mut after = self.cursor;
        let inside = after.take_while(|sign| !matches!(sign, '(' | ')' | '{' | ';'));
        if !after.eat(")") || Tokens::new(inside).any(|token| token.resembles_move()) {
            return Token::Open;
        }
        self.cursor = after;
        Token::Comment(inside.trim().into())
    }

    fn tag(&mut self) -> Token {
        self.cursor.attempt(read_tag).unwrap_or_else(|| Token::Faulty(ReadErrorKind::BadTag(self.take_rest())))
    }

    /// `None` for a word that says nothing, such as `e.p.`
    fn word(&mut self) -> Option<Token> {
        let start = self.cursor;
        let nags = &mut self.nags;
        let token = if let Some(number) = self.cursor.attempt(read_number) {
            Some(number)
        } else if let Some(written) = WrittenMove::read(&mut self.cursor, nags) {
            Some(Token::Move { written, text: self.cursor.since(start).into() })
        } else if let Some(result) = self.cursor.attempt(read_result) {
            Some(Token::Result(result))
        } else if self.cursor.attempt(|cursor| read_marks(cursor, nags).then_some(())).is_some() {
            None
        } else {
            let word = self.cursor.take_while(|sign| !ends_word(sign));
            (!is_filler(word)).then(|| Token::Word(word.into()))
        };
        self.nags.reverse();
        token
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        loop {
            if let Some(nag) = self.nags.pop() {
                return Some(Token::Nag(nag));
            }
            self.cursor.take_while(|sign| is_space(sign) || matches!(sign, ',' | '.' | '…' | '|' | '"'));
            let sign = self.cursor.take(|sign| matches!(sign, '{' | '}' | ';' | '(' | ')').then_some(sign));
            let token = match sign {
                Some('{') => Some(self.braced_comment()),
                Some('}') => Some(Token::Faulty(ReadErrorKind::UnopenedComment)),
                Some(';') => Some(Token::Comment(self.take_rest())),
                Some('(') => Some(self.bracket()),
                Some(_) => Some(Token::Close),
                None if self.cursor.peek()? == '[' => Some(self.tag()),
                None => self.word(),
            };
            if token.is_some() {
                return token;
            }
        }
    }
}

fn is_filler(word: &str) -> bool {
    let mut cursor = Cursor(word);
    cursor.eat_any(&["-", "checkmate", "check", "mate", "mat", "мат", "шах", "šach"]);
    cursor.0.trim_start_matches('!').is_empty()
}

/// Reads `12`, `12.`, `12)`, `12...` or `12. …`.
fn read_number(cursor: &mut Cursor) -> Option<Token> {
    let start = *cursor;
    let digits = cursor.take_while(|digit| digit.is_ascii_digit());
    let is_no_number = |mut cursor: Cursor| {
        read_result(&mut { cursor }).is_some()
            || cursor.peek() == Some('0') && WrittenMove::read(&mut cursor, &mut Vec::new()).is_some()
    };
    if digits.is_empty() || digits.starts_with(['0', '1']) && is_no_number(start) {
        return None;
    }
    cursor.eat(")");
    let dots = cursor.take_while(|sign| is_space(sign) || matches!(sign, '.' | '…'));
    let turn = if dots.contains('…') || dots.matches('.').count() > 1 { Color::Black } else { Color::White };
    Some(Token::Number(digits.parse().unwrap_or(u16::MAX), turn))
}

/// Reads `1-0`, `1:0`, `½ – ½`, `1/2` and their like.
pub(super) fn read_result(cursor: &mut Cursor) -> Option<GameResult> {
    let half_points = |cursor: &mut Cursor| {
        let scores = [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0)];
        scores.into_iter().find(|(score, _)| cursor.eat(score)).map(|(_, half_points)| half_points)
    };
    let result = if cursor.eat("*") {
        GameResult::Open
    } else {
        let white = half_points(cursor)?;
        let black = cursor.attempt(|cursor| {
            cursor.skip_spaces();
            cursor.eat_any(&["-", ":"]).then(|| cursor.skip_spaces())?;
            half_points(cursor)
        });
        match (white, black) {
            (2, Some(0)) => GameResult::Won(Color::White),
            (0, Some(2)) => GameResult::Won(Color::Black),
            (1, Some(1) | None) => GameResult::Drawn,
            _ => return None,
        }
    };
    at_word_end(*cursor).then_some(result)
}

/// Reads a tag up to its opening quote. Returns the tag's name, and whether the quote is a typographic one.
fn read_tag_start<'a>(cursor: &mut Cursor<'a>) -> Option<(&'a str, bool)> {
    cursor.eat("[").then(|| cursor.skip_spaces())?;
    let name = cursor.take_while(|sign| sign.is_alphanumeric() || "_-+#=:".contains(sign));
    cursor.skip_spaces();
    let is_curly = cursor.take(|quote| is_quote(quote).then_some(quote != '"'))?;
    (!name.is_empty()).then_some((name, is_curly))
}

fn is_quote(sign: char) -> bool {
    matches!(sign, '"' | '“' | '”' | '„' | '«' | '»')
}

pub(super) fn starts_with_tag(text: &str) -> bool {
    read_tag_start(&mut Cursor(text.trim_start_matches(is_space))).is_some()
}

/// Many programs do not escape quotes, so only a quote before `]` ends the value. At the end of the line even `\"]`
/// does.
fn read_tag(cursor: &mut Cursor) -> Option<Token> {
    let (name, is_curly) = read_tag_start(cursor)?;
    let mut value = String::new();
    loop {
        let sign = cursor.take(Some)?;
        let closes = |cursor: &mut Cursor| {
            cursor.skip_spaces();
            cursor.eat("]").then_some(())
        };
        if (sign == '"' || is_curly && is_quote(sign)) && cursor.attempt(closes).is_some() {
            return Some(Token::Tag { name: name.into(), value });
        }
        let may_escape = sign == '\\' && cursor.0 != "\"]";
        let escaped = cursor.take(|next| (may_escape && matches!(next, '"' | '\\')).then_some(next));
        value.push(escaped.unwrap_or(sign));
    }
}
