//! Whether a line is moves or prose. A line with both counts as moves, and `prose` parts them later.

use super::markup::BOLD;
use super::prose::may_be_damaged_move;
use super::scanner::Scanner;
use super::tag::starts_with_tag;
use super::token::{FIRST_PLY, Token};
use crate::cursor::is_space;

/// Only this many tokens at the start of a line are examined.
const TOKENS_TO_JUDGE: usize = 12;

/// What came before a line, which tells how likely it is to be prose.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub stage: Stage,
    pub is_tagged: bool,
    /// How many variations are open.
    pub depth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    BeforeMoves,
    AmongMoves,
    /// An empty line has followed the moves, so the next game may begin.
    AfterGap,
    AfterResult,
}

impl Context {
    /// In PGN, all prose is in braces.
    pub fn shows_pgn(self, line: &str) -> bool {
        let looks_like_moves = || starts_with_number(line, 0) || line.trim_end().ends_with('*');
        let goes_on = match self.stage {
            Stage::AmongMoves => self.is_tagged,
            Stage::BeforeMoves | Stage::AfterGap => self.is_tagged && looks_like_moves(),
            Stage::AfterResult => false,
        };
        goes_on || starts_with_tag(line)
    }

    pub fn shows_moves(self, line: &str) -> bool {
        // A single letter may as well be the title of the next game.
        let is_damaged_move = || {
            let mut words = Scanner::new(line).filter_map(|token| token.word().map(String::from));
            words.next().is_some_and(|word| word.chars().count() > 1 && may_be_damaged_move(&word))
                && words.count() == 0
        };
        self.stage == Stage::AmongMoves && (self.depth > 0 || starts_with_number(line, 2) || is_damaged_move())
    }

    fn is_in_game(self) -> bool {
        matches!(self.stage, Stage::AmongMoves | Stage::AfterGap)
    }
}

/// Where the part of a line ends that is no moves.
pub(super) fn title_end(line: &str, context: Context) -> usize {
    // In `Paris 1858: 1. e4 e5 2. Nf3`, a title shares the line. Inside a game, a remark may name an opening so.
    let starts_game = |&at: &usize| {
        let (title, moves) = line.split_at(at);
        let is_remark = || !title.trim_end().ends_with(':') && (has_word(moves) || moves.trim_end().ends_with('.'));
        !has_move(title) && is_whole_game(moves) && !(context.is_in_game() && is_remark())
    };
    let end = find_first_number(line).filter(starts_game).unwrap_or(line.len());
    let is_all_moves = match context.stage {
        Stage::AfterResult if is_afterword(line) => return line.len(),
        _ => is_moves(&line[..end]) || context.is_in_game() && has_later_move(&line[..end]),
    };
    if is_all_moves { 0 } else { end }
}

/// Where `1.` stands after other text.
pub(super) fn find_first_number(line: &str) -> Option<usize> {
    let is_word = |at: usize| line[..at].ends_with(is_space) && starts_with_first_move(&line[at..]);
    let at = line.match_indices("1.").map(|(at, _)| at).take(TOKENS_TO_JUDGE).find(|&at| is_word(at))?;
    Some(line[..at].trim_end_matches(BOLD).len())
}

fn starts_with_first_move(text: &str) -> bool {
    let mut tokens = Scanner::new(text);
    tokens.next().and_then(|number| number.ply()) == Some(FIRST_PLY)
        && tokens.next().is_some_and(|token| token.resembles_move())
}

/// Whether a line starts with a move number of at least `least`, and not with a date or a year.
fn starts_with_number(text: &str, least: u16) -> bool {
    let mut tokens = Scanner::new(text);
    matches!(tokens.next(), Some(Token::Number(number, _)) if (least..1000).contains(&number))
        && !matches!(tokens.next(), Some(Token::Number(..)))
}

fn has_move(text: &str) -> bool {
    Scanner::new(text).any(|token| token.resembles_move())
}

fn has_word(text: &str) -> bool {
    Scanner::new(text).any(|token| token.word().is_some())
}

/// Whether the text has a numbered move that could not be the first of a game.
fn has_later_move(text: &str) -> bool {
    let mut follows_later_number = false;
    Scanner::new(text).any(|token| {
        let is_later_number = token.ply().is_some_and(|ply| ply > FIRST_PLY);
        std::mem::replace(&mut follows_later_number, is_later_number) && token.resembles_move()
    })
}

/// Whether a line after the result shows how the game might have gone on.
fn is_afterword(line: &str) -> bool {
    match Scanner::new(line).next() {
        Some(Token::Open) => true,
        first => first.and_then(|token| token.ply()).is_some_and(|ply| ply > FIRST_PLY) && has_word(line),
    }
}

/// Whether the text is a game's moves, and not an opening named in a title. A title rarely gets to move 2 or to a mate.
fn is_whole_game(text: &str) -> bool {
    let reaches_move_two = Scanner::new(text).any(|token| matches!(token, Token::Number(2, _)));
    is_moves(text) && (reaches_move_two || text.contains(['Х', '#']))
}

/// Tells moves, even faulty ones, from prose that may mention a number or a square.
pub(super) fn is_moves(text: &str) -> bool {
    let tokens: Vec<Token> = Scanner::new(text).take(TOKENS_TO_JUDGE).collect();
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
        _ if tokens.iter().all(|token| matches!(token, Token::Sign)) => false,
        _ => other_words == 0 || moves >= other_words,
    }
}
