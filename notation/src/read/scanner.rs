//! One line of moves, cut into tokens.

use urok_movegen::Color;

use super::error::ReadErrorKind;
use super::prose::may_be_damaged_move;
use super::span::Span;
use super::tag;
use super::token::{Located, Token};
use crate::cursor::{Cursor, at_word_end, ends_word, is_separator, is_space};
use crate::marks::{read_evaluation, read_marks, read_other_sign};
use crate::written::{Step, WrittenMove};
use crate::{GameResult, Nag};

pub(super) struct Scanner<'a> {
    text: &'a str,
    cursor: Cursor<'a>,
    /// Where the last token began.
    start: Cursor<'a>,
    /// The marks of the last word that are still to come, last first.
    nags: Vec<Nag>,
    /// How many variations are open.
    depth: usize,
    /// Whether a semicolon starts a comment even before a numbered move.
    is_pgn: bool,
    /// Whether a word or a square bracket has shown that a semicolon is only punctuation.
    is_prose: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Scanner<'a> {
        Scanner::inside(text, 0, false)
    }

    pub fn inside(text: &'a str, depth: usize, is_pgn: bool) -> Scanner<'a> {
        Scanner { text, cursor: Cursor(text), start: Cursor(text), nags: Vec::new(), depth, is_pgn, is_prose: false }
    }

    /// The tokens with their places.
    pub fn located(mut self, line: usize) -> impl Iterator<Item = Located> {
        let whole = Span::whole(self.text);
        std::iter::from_fn(move || {
            let token = self.next()?;
            let [start, end] = [self.start, self.cursor].map(|cursor| self.text.len() - cursor.0.len());
            Some(Located { line, token, span: whole.at(start..end) })
        })
    }

    fn take_rest(&mut self) -> String {
        std::mem::take(&mut self.cursor.0).trim().into()
    }

    fn braced_comment(&mut self) -> Token {
        let Some((comment, rest)) = self.cursor.0.split_once('}') else { return Token::CommentStart(self.take_rest()) };
        self.cursor.0 = rest;
        Token::Comment(comment.trim().into())
    }

    /// It starts a comment, unless it is punctuation before more moves.
    fn semicolon(&mut self) -> Option<Token> {
        let is_numbered_move = |mut ahead: Cursor| {
            ahead.skip_spaces();
            read_number(&mut ahead, false).is_some() && WrittenMove::starts_at(ahead)
        };
        let rest = self.cursor.0;
        let touches_word = !self.start.since(Cursor(self.text)).ends_with(is_space);
        let has_more_moves = || {
            rest.match_indices(' ').any(|(at, _)| {
                rest[at + 1..].starts_with(|sign: char| sign.is_ascii_digit()) && is_numbered_move(Cursor(&rest[at..]))
            })
        };
        self.is_prose = self.is_prose
            || (!self.is_pgn || self.depth > 0) && is_numbered_move(self.cursor)
            || !self.is_pgn && touches_word && has_more_moves();
        (!self.is_prose).then(|| Token::Comment(self.take_rest()))
    }

    /// Brackets hold a variation, or a short remark without any move.
    fn bracket(&mut self, opener: char) -> Token {
        let mut after = self.cursor;
        let inside = after.take_while(|sign| !matches!(sign, '(' | ')' | '[' | ']' | '{' | ';'));
        let is_command = inside.starts_with('%');
        if !after.eat_any(&[")", "]"]) || !is_command && is_variation(inside) {
            self.depth += 1;
            self.is_prose |= opener == '[';
            return Token::Open;
        }
        self.cursor = after;
        Token::Comment(if is_command { after.since(self.start) } else { inside.trim() }.into())
    }

    fn tag(&mut self) -> Option<Token> {
        let name = self.cursor.attempt(tag::read_name)?.into();
        Some(match tag::read_value(&mut self.cursor) {
            Some(value) => Token::Tag { name, value },
            None => {
                self.cursor = self.start;
                Token::faulty(ReadErrorKind::BadTag(self.take_rest()))
            }
        })
    }

    /// `None` for a word that says nothing, such as `e.p.`
    fn word(&mut self) -> Option<Token> {
        let cursor = &mut self.cursor;
        let nags = &mut self.nags;
        let token = if let Some(number) = cursor.attempt(|cursor| read_number(cursor, self.depth == 0)) {
            Some(number)
        } else if let Some(written) = cursor.attempt(|cursor| read_move(cursor, nags)) {
            Some(Token::Move(written))
        } else if let Some(result) = GameResult::read(cursor) {
            Some(Token::Result(result))
        } else if cursor.attempt(read_evaluation).or_else(|| cursor.attempt(read_smiley)).is_some() {
            Some(Token::Sign)
        } else if cursor.attempt(|cursor| read_marks(cursor, nags, false).then_some(())).is_some()
            || cursor.attempt(read_filler).is_some()
        {
            None
        } else if read_other_sign(cursor) {
            Some(Token::Sign)
        } else {
            self.is_prose = true;
            Some(Token::Word(cursor.take_while(|sign| !ends_word(sign)).into()))
        };
        self.nags.reverse();
        token
    }
}

impl Iterator for Scanner<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        loop {
            if let Some(nag) = self.nags.pop() {
                return Some(Token::Nag(nag));
            }
            self.cursor.take_while(is_separator);
            self.start = self.cursor;
            if self.cursor.peek()? == '['
                && let Some(tag) = self.tag()
            {
                return Some(tag);
            }
            let token = match self.cursor.take(|sign| ends_word(sign).then_some(sign)) {
                None => self.word(),
                Some('{') => Some(self.braced_comment()),
                Some('}') => Some(Token::Stray),
                Some(';') => self.semicolon(),
                Some(opener @ ('(' | '[')) => Some(self.bracket(opener)),
                Some(_) => {
                    self.depth = self.depth.saturating_sub(1);
                    Some(Token::Close)
                }
            };
            if token.is_some() {
                return token;
            }
        }
    }
}

fn is_variation(text: &str) -> bool {
    let mut follows_number = false;
    Scanner::new(text).any(|token| {
        let is_numbered = std::mem::replace(&mut follows_number, token.ply().is_some());
        token.resembles_move() || is_numbered && token.word().is_some_and(may_be_damaged_move)
    })
}

/// Some words and dashes can be read as a move without a rank, such as `Bad` and `der`.
fn read_move(cursor: &mut Cursor, nags: &mut Vec<Nag>) -> Option<WrittenMove> {
    let start = *cursor;
    let written = WrittenMove::read(cursor, nags)?;
    let text = cursor.since(start);
    let is_before_word = || {
        let next = cursor.0.trim_start_matches(is_space);
        next.starts_with(char::is_alphabetic) && WrittenMove::read(&mut Cursor(next), &mut Vec::new()).is_none()
    };
    let is_word = match written {
        WrittenMove::Step(Step { to_rank: None, promotion, .. }) if text.ends_with(char::is_lowercase) => {
            let is_capitalised = text.starts_with(char::is_uppercase);
            is_capitalised && promotion.is_some() || (is_capitalised || promotion.is_some()) && is_before_word()
        }
        WrittenMove::Pass => text == "--" && is_before_word(),
        _ => false,
    };
    if is_word {
        nags.clear();
    }
    (!is_word).then_some(written)
}

fn read_filler(cursor: &mut Cursor) -> Option<()> {
    cursor
        .eat_any(&["-", "checkmate", "check", "ch", "mate", "matt", "mat", "мат", "шах", "šach", "schach"])
        .then_some(())?;
    cursor.take_while(|sign| sign == '!');
    at_word_end(*cursor).then_some(())
}

/// Its bracket opens or closes nothing.
fn read_smiley(cursor: &mut Cursor) -> Option<()> {
    cursor.eat_any(&[":)", ":(", ":-)", ":-("]).then_some(())
}

/// Reads `12`, `12.`, `12...` or `12. …`, and also `12)` if that bracket could close nothing.
fn read_number(cursor: &mut Cursor, may_have_bracket: bool) -> Option<Token> {
    let start = *cursor;
    let digits = Some(cursor.digits()).filter(|digits| !digits.is_empty())?;
    let is_cut_castling = digits == "0" && { *cursor }.eat("-");
    let is_no_number = |mut cursor: Cursor| {
        GameResult::starts_at(cursor)
            || cursor.peek() == Some('0') && WrittenMove::read(&mut cursor, &mut Vec::new()).is_some()
    };
    let may_be_other = digits == "1" || digits.starts_with('0');
    if is_cut_castling || may_be_other && is_no_number(start) {
        return None;
    }
    if may_have_bracket {
        cursor.eat(")");
    }
    let dots = cursor.take_while(|sign| is_space(sign) || matches!(sign, '.' | '…'));
    let turn = if dots.chars().map(count_dots).sum::<usize>() > 1 { Color::Black } else { Color::White };
    Some(Token::Number(digits.parse().unwrap_or(u16::MAX), turn))
}

fn count_dots(sign: char) -> usize {
    match sign {
        '…' => 3,
        '.' => 1,
        _ => 0,
    }
}
