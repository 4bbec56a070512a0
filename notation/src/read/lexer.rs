//! Classifies each line of a text as tags, a position, moves or prose, and turns it into tokens.

use std::collections::VecDeque;

use super::MAX_GAME_BYTES;
use super::error::ReadErrorKind;
use super::lines::{Lines, TextLine};
use super::token::{Located, Token, Tokens, read_result, starts_with_tag};
use crate::cursor::{Cursor, is_space};
use crate::epd::split_fen;
use crate::listing::{self, Army};

pub(super) struct Lexer<'a> {
    lines: Lines<'a>,
    /// The rest of the line in which a long comment has ended.
    after_comment: Option<TextLine>,
}

/// What came before a line, which tells how likely it is to be prose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    /// A title, an empty line or the end of a game.
    Unknown,
    /// Tags, or an empty line in a game that has them.
    Tagged,
    /// Moves without tags.
    LooseMoves,
    /// Moves in PGN, where all prose is in braces.
    Pgn,
}

impl Context {
    fn shows_pgn(self, line: &str) -> bool {
        let looks_like_moves = || starts_with_number(line, 1) || line.trim_end().ends_with('*');
        self == Context::Pgn || starts_with_tag(line) || self == Context::Tagged && looks_like_moves()
    }
}

impl<'a> Lexer<'a> {
    pub fn new(lines: Lines<'a>) -> Lexer<'a> {
        Lexer { lines, after_comment: None }
    }

    pub fn guessed_encoding(&self) -> Option<super::Encoding> {
        self.lines.guessed_encoding()
    }

    /// Adds the tokens of the next line, and tells whether there was one.
    pub fn read_line(&mut self, context: Context, tokens: &mut VecDeque<Located>) -> Result<bool, ReadErrorKind> {
        if let Some(rest) = self.after_comment.take() {
            return self.read_text(rest, Context::Pgn, tokens).map(|()| true);
        }
        let Some(line) = self.lines.next()? else { return Ok(false) };
        if line.text.chars().all(is_space) {
            tokens.push_back(Located { line: line.number, token: Token::EmptyLine });
        } else if !line.text.starts_with('%') {
            self.read_text(line, context, tokens)?;
        }
        Ok(true)
    }

    fn read_text(
        &mut self,
        mut line: TextLine,
        context: Context,
        tokens: &mut VecDeque<Located>,
    ) -> Result<(), ReadErrorKind> {
        let number = line.number;
        let mut emit = |token| tokens.push_back(Located { line: number, token });
        let is_pgn = context.shows_pgn(&line.text);
        if !is_pgn {
            self.join_listing(&mut line)?;
            separate_cells(&mut line.text);
        }
        let is_all_moves = is_pgn || context == Context::LooseMoves && starts_with_number(&line.text, 2);
        let moves = if is_all_moves { &line.text } else { read_up_to_moves(&line.text, &mut emit) };
        if let Some(comment) = read_moves(moves, is_pgn, &mut emit) {
            emit(self.finish_comment(comment)?);
        }
        Ok(())
    }

    /// Joins the lines of a piece listing into one.
    fn join_listing(&mut self, line: &mut TextLine) -> Result<(), ReadErrorKind> {
        let is_listing = listing::find_heading(&line.text).is_some();
        while is_listing
            && line.text.len() < MAX_GAME_BYTES
            && let Some(next) = self.lines.next()?
        {
            if !listing::goes_on(&line.text, &next.text) {
                self.lines.put_back(next);
                break;
            }
            line.text.extend([" ", &next.text]);
        }
        Ok(())
    }

    /// Reads a comment of several lines up to its closing brace. If tags and then another `{` come first, the brace was
    /// forgotten, and the tags are put back for the next game.
    fn finish_comment(&mut self, mut comment: String) -> Result<Token, ReadErrorKind> {
        let mut from_first_tag = Vec::new();
        while let Some(line) = self.lines.next()? {
            let brace = line.text.find(['{', '}']).map(|at| line.text.split_at(at));
            let is_after_tag = !from_first_tag.is_empty() || starts_with_tag(&line.text);
            let is_forgotten = is_after_tag
                && (comment.len() > MAX_GAME_BYTES || brace.is_some_and(|(_, rest)| rest.starts_with('{')));
            let end = line.text.split_once('}').filter(|_| !is_forgotten);
            if comment.len() <= MAX_GAME_BYTES {
                comment.extend(["\n", end.map_or(&line.text, |(last, _)| last)]);
            }
            if let Some((_, rest)) = end {
                self.after_comment = Some(TextLine { number: line.number, text: rest.into() });
                let fits = comment.len() <= MAX_GAME_BYTES;
                return Ok(if fits {
                    Token::Comment(comment.trim().into())
                } else {
                    Token::Faulty(ReadErrorKind::TooLong)
                });
            }
            from_first_tag.extend(is_after_tag.then_some(line));
            if is_forgotten {
                break;
            }
        }
        from_first_tag.into_iter().rev().for_each(|line| self.lines.put_back(line));
        Ok(Token::Faulty(ReadErrorKind::UnclosedComment))
    }
}

/// Whether a line starts with a move number of at least `least`, and not with a date or a year.
fn starts_with_number(text: &str, least: u16) -> bool {
    let mut tokens = Tokens::new(text);
    matches!(tokens.next(), Some(Token::Number(number, _)) if (least..1000).contains(&number))
        && !matches!(tokens.next(), Some(Token::Number(..)))
}

/// In a spreadsheet's row such as `1;e4;e5`, a semicolon starts no comment.
fn separate_cells(text: &mut String) {
    let first_cell = text.split_once(';').map(|(cell, _)| cell.trim_matches(['"', '.', ' ']));
    if first_cell.is_some_and(|cell| cell.parse::<u16>().is_ok()) {
        *text = text.replace(';', " ");
    }
}

/// Reads a position or prose at the start of a line, and gives the moves that follow it.
fn read_up_to_moves<'a>(text: &'a str, emit: &mut impl FnMut(Token)) -> &'a str {
    if let Some((fen, rest)) = split_fen(text) {
        let moves = rest.strip_prefix("moves ").or(Some(rest).filter(|rest| !rest.contains(';') && is_moves(rest)));
        emit(Token::Fen { fen, operations: if moves.is_some() { String::new() } else { rest.into() } });
        return moves.unwrap_or_default();
    }
    let mut cursor = Cursor(text);
    if let Some((title, listing)) = listing::find_heading(text).map(|at| text.split_at(at))
        && !title.contains('{')
        && Army::read(&mut Cursor(listing)).is_some()
    {
        emit_prose(title, emit);
        cursor = Cursor(listing);
    }
    while let Some(army) = Army::read(&mut cursor) {
        emit(Token::Army(army));
    }
    let text = cursor.0;
    // In `Paris 1858: 1. e4 e5 2. Nf3`, a title shares the line.
    let first_move = text.find(" 1.").filter(|&at| !has_move(&text[..at]) && is_whole_game(&text[at..]));
    let title_end = first_move.unwrap_or(text.len());
    let (prose, moves) = text.split_at(if is_moves(&text[..title_end]) { 0 } else { title_end });
    emit_prose(prose, emit);
    moves
}

fn emit_prose(text: &str, emit: &mut impl FnMut(Token)) {
    let text = text.trim_matches(is_space);
    if !text.is_empty() {
        emit(Token::Prose(text.into()));
    }
}

/// Reads tags and moves, and gives the start of a comment that goes on in the next line.
fn read_moves(text: &str, is_pgn: bool, emit: &mut impl FnMut(Token)) -> Option<String> {
    let mut tokens = Tokens::new(text);
    let mut may_turn_to_prose = true;
    let mut expects_move = false;
    let mut has_result = false;
    loop {
        let rest = tokens.cursor.0;
        let token = tokens.next()?;
        if let Token::Word(word) = &token
            && std::mem::take(&mut may_turn_to_prose)
        {
            // A short word by itself is more likely a mistyped move than prose.
            let is_sentence = word.chars().count() > 4 || rest.split_whitespace().nth(1).is_some();
            if (has_result || !is_pgn && !expects_move && is_sentence) && !has_move(rest) {
                emit_remark(rest.trim_start_matches(['.', ',']).trim(), emit);
                return None;
            }
        }
        expects_move = matches!(token, Token::Number(..));
        has_result = matches!(token, Token::Result(_));
        match token {
            Token::CommentStart(comment) => return Some(comment),
            token => emit(token),
        }
    }
}

/// Emits prose after the moves as a comment. A result at its end, as in `White resigned. 0-1`, becomes its own token.
fn emit_remark(text: &str, emit: &mut impl FnMut(Token)) {
    let ending = text.rsplit_once(is_space).and_then(|(words, last)| Some((words, read_result(&mut Cursor(last))?)));
    emit(Token::Comment(ending.map_or(text, |(words, _)| words.trim()).into()));
    if let Some((_, result)) = ending {
        emit(Token::Result(result));
    }
}

fn has_move(text: &str) -> bool {
    Tokens::new(text).any(|token| token.resembles_move())
}

/// Whether the text is a game's moves, and not an opening named in a title. A title rarely gets to move 2 or to a mate.
fn is_whole_game(text: &str) -> bool {
    let reaches_move_two = Tokens::new(text).any(|token| matches!(token, Token::Number(2, _)));
    is_moves(text) && (reaches_move_two || text.contains(['Х', '#']))
}

/// Tells moves, even faulty ones, from prose that may mention a number or a square.
fn is_moves(text: &str) -> bool {
    /// Only this many tokens at the start of the line are examined.
    const TOKENS_TO_JUDGE: usize = 12;
    let tokens: Vec<Token> = Tokens::new(text).take(TOKENS_TO_JUDGE).collect();
    let is_other_word = |token: &Token| matches!(token, Token::Word(_) | Token::Faulty(_)) && !token.resembles_move();
    let moves = tokens.iter().filter(|token| token.resembles_move()).count();
    let other_words = tokens.iter().filter(|token| is_other_word(token)).count();
    match tokens.as_slice() {
        [Token::Number(..1000, _)] | [Token::Result(_), ..] => true,
        [Token::Number(..), next, ..] if next.resembles_move() => true,
        [Token::Number(..), rest @ ..] if moves == 0 => {
            other_words == 0 && rest.iter().any(|token| !matches!(token, Token::Number(..)))
        }
        [Token::Number(..), ..] => moves >= other_words,
        [] => false,
        [first, ..] if is_other_word(first) => {
            moves > 2 * other_words && !tokens.iter().any(|token| matches!(token, Token::Number(..)))
        }
        _ => other_words == 0 || moves >= other_words,
    }
}
