//! Classifies each line of a text as tags, a position, moves or prose, and turns it into tokens.

use std::collections::VecDeque;

use super::error::ReadErrorKind;
use super::line_kind::{Context, title_end};
use super::lines::{Lines, TextLine};
use super::scanner::Scanner;
use super::tag::starts_with_tag;
use super::token::{Located, Token};
use super::{MAX_GAME_BYTES, line_kind, markup};
use crate::cursor::{Cursor, is_space};
use crate::epd::{split_fen, starts_with_opcode};
use crate::listing::{self, Army};

pub(super) struct Lexer<'a> {
    lines: Lines<'a>,
    /// The rest of the line in which a long comment has ended.
    after_comment: Option<TextLine>,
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
            let text = markup::strip(&rest.text);
            return self.read_moves(Scanner::inside(&text, context.depth, true), rest.number, tokens).map(|()| true);
        }
        let Some(mut line) = self.lines.next()? else { return Ok(false) };
        if line.text.starts_with('%') {
            return Ok(true);
        }
        let plain = markup::strip(&line.text);
        if plain != line.text {
            line.text = plain.into();
        }
        if line.text.chars().all(is_space) {
            tokens.push_back(Located::new(line.number, Token::EmptyLine, ""));
        } else {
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
        let is_pgn = context.shows_pgn(&line.text);
        if !is_pgn {
            self.join_listing(&mut line)?;
            separate_cells(&mut line.text);
        }
        let mut emit = |token, text: &str| tokens.push_back(Located::new(line.number, token, text));
        let is_all_moves = is_pgn || context.shows_moves(&line.text);
        let moves = if is_all_moves { &line.text } else { read_up_to_moves(&line.text, context, &mut emit) };
        self.read_moves(Scanner::inside(moves, context.depth, is_pgn), line.number, tokens)
    }

    fn read_moves(&mut self, moves: Scanner, line: usize, tokens: &mut VecDeque<Located>) -> Result<(), ReadErrorKind> {
        for mut next in moves.located(line) {
            if let Token::CommentStart(start) = next.token {
                next.token = self.finish_comment(start)?;
            }
            tokens.push_back(next);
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
                    Token::faulty(ReadErrorKind::TooLong)
                });
            }
            from_first_tag.extend(is_after_tag.then_some(line));
            if is_forgotten {
                break;
            }
        }
        from_first_tag.into_iter().rev().for_each(|line| self.lines.put_back(line));
        Ok(Token::faulty(ReadErrorKind::UnclosedComment))
    }
}

/// In a spreadsheet's row such as `1;e4;e5`, a semicolon starts no comment.
fn separate_cells(text: &mut String) {
    let first_cell = text.split_once(';').map(|(cell, _)| cell.trim_matches(['"', '.', ' ']));
    if first_cell.is_some_and(|cell| cell.parse::<u16>().is_ok()) {
        *text = text.replace(';', " ");
    }
}

/// Reads a position or prose at the start of a line, and gives the moves that follow it.
fn read_up_to_moves<'a>(text: &'a str, context: Context, emit: &mut impl FnMut(Token, &str)) -> &'a str {
    if let Some((fen, rest)) = split_fen(text) {
        let is_moves = |rest: &&str| !rest.contains(';') && !starts_with_opcode(rest) && line_kind::is_moves(rest);
        let moves = rest.strip_prefix("moves ").or(Some(rest).filter(is_moves));
        emit(Token::Fen { fen, operations: if moves.is_some() { String::new() } else { rest.into() } }, "");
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
        emit(Token::Army(army), "");
    }
    let (prose, moves) = cursor.0.split_at(title_end(cursor.0, context));
    emit_prose(prose, emit);
    moves
}

fn emit_prose(text: &str, emit: &mut impl FnMut(Token, &str)) {
    if !text.chars().all(is_space) {
        emit(Token::Prose, text.trim());
    }
}
