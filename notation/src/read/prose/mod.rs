//! Prose between the moves, as books and web pages have it, without braces around it.
//!
//! `mention` describes how each move stands in the text, `choice` picks those that were played, and `gap` sorts out
//! what is between them.

mod choice;
mod gap;
mod mention;
mod vocabulary;

use std::mem;
use std::ops::Range;

use self::choice::choose;
use self::gap::Gap;
use self::mention::Mention;
use self::vocabulary::Cue;
pub(super) use self::vocabulary::{ends_game, ends_sentence, may_be_damaged_move};
use super::note::{NoteKind, Notes};
use super::scanner::Scanner;
use super::token::{FIRST_PLY, Located, Token, spell_out};
use super::{MAX_NESTING, markup};
use crate::cursor::is_space;

/// Replaces each line of prose by its tokens, since the game may go on inside it.
pub(super) fn cut_lines_into_words(tokens: &mut Vec<Located>) {
    if !tokens.iter().any(|next| matches!(next.token, Token::Prose)) {
        return;
    }
    for next in mem::take(tokens) {
        let Token::Prose = next.token else {
            tokens.push(next);
            continue;
        };
        let text = next.span.text();
        // A result in other prose is that of another game.
        let resigns = text.split(is_space).any(|word| Cue::of(word) == Some(Cue::Resignation));
        let tells_the_end = resigns || text.split(is_space).count() == 2;
        tokens.extend(Scanner::new(text).located(next.line).map(|mut word| {
            let is_only_a_word = match word.token {
                Token::Result(_) => !tells_the_end && !ends_sentence(word.span.before()),
                Token::Tag { .. } | Token::CommentStart(_) | Token::Faulty(_) => true,
                _ => false,
            };
            if is_only_a_word {
                word.token = Token::Word(word.span.text().into());
            }
            word
        }));
    }
}

/// Turns prose into comments, with the moves that it only names, and tells whether there was any. A damaged move stays
/// a word, for the board to report.
pub(super) fn turn_into_comments(tokens: &mut Vec<Located>, is_pgn: bool, notes: &mut Notes) -> bool {
    let is_afterword = |pair: &[Located]| matches!((&pair[0].token, &pair[1].token), (Token::Result(_), Token::Open));
    let may_have_prose = tokens.iter().any(|next| matches!(next.token, Token::Word(_) | Token::Stray))
        || tokens.windows(2).any(is_afterword);
    let has_moves = tokens.iter().any(|next| next.token.is_move());
    let has_result = matches!(tokens.first(), Some(Located { token: Token::Result(_), .. }));
    let Some(closers) = (may_have_prose && (has_moves || has_result)).then(|| find_closers(tokens)).flatten() else {
        return false;
    };
    let mut text = Text { tokens, closers, is_prose: vec![false; tokens.len()], is_pgn, notes };
    text.sift(0..tokens.len(), None);
    let is_prose = text.is_prose;
    let mut rest = mem::take(tokens).into_iter().zip(&is_prose).peekable();
    while let Some((first, &starts_prose)) = rest.next() {
        if !starts_prose {
            tokens.push(first);
            continue;
        }
        let mut words = vec![first];
        words.extend(std::iter::from_fn(|| rest.next_if(|(_, is_prose)| **is_prose)).map(|(word, _)| word));
        let comment = as_comment(&words, tokens.last(), rest.peek().map(|(next, _)| next));
        tokens.push(Located::new(words[0].line, Token::Comment(comment), ""));
    }
    is_prose.contains(&true)
}

/// For each opening bracket, the place of the one that closes it, or else the end. `None` if they are nested too deep.
fn find_closers(tokens: &[Located]) -> Option<Vec<usize>> {
    let mut closers = vec![tokens.len(); tokens.len()];
    let mut open = Vec::new();
    for (at, next) in tokens.iter().enumerate() {
        match next.token {
            Token::Open if open.len() == MAX_NESTING => return None,
            Token::Open => open.push(at),
            Token::Close => closers[open.pop()?] = at,
            _ => {}
        }
    }
    Some(closers)
}

/// All that stands between two tokens of the game, as it was written.
fn as_comment(words: &[Located], mut previous: Option<&Located>, next: Option<&Located>) -> String {
    let mut lines = Vec::new();
    for line in words.chunk_by(|one, other| one.span.shares_line_with(&other.span)) {
        let last = &line[line.len() - 1].span;
        // The next game may start in the same line.
        let rest_of_line = || last.after().split(|sign: char| sign.is_ascii_digit() || sign == '[').next();
        let end = next.and_then(|next| last.gap_to(&next.span)).or_else(rest_of_line).unwrap_or_default();
        let text = [last.text_since(previous.take().map(|previous| &previous.span)), end].concat();
        let is_gap = |sign: char| is_space(sign) || sign == '|';
        let text = text.trim_start_matches(|sign| is_gap(sign) || lines.is_empty() && ".,;".contains(sign));
        lines.push(markup::as_prose(text.trim_end_matches(is_gap).trim_end_matches(" ...")));
    }
    lines.join(" ")
}

/// The tokens of a game, while they are sorted into moves and prose.
struct Text<'a> {
    tokens: &'a [Located],
    closers: Vec<usize>,
    is_prose: Vec<bool>,
    is_pgn: bool,
    notes: &'a mut Notes,
}

impl Text<'_> {
    /// The place after a token, or after the whole variation that it opens.
    fn after(&self, at: usize) -> usize {
        let last = if matches!(self.tokens[at].token, Token::Open) { self.closers[at] } else { at };
        (last + 1).min(self.tokens.len())
    }

    /// The tokens of a stretch, with each variation as its opening bracket.
    fn outside_variations(&self, stretch: Range<usize>) -> Vec<usize> {
        let first = Some(stretch.start).filter(|&at| at < stretch.end);
        Vec::from_iter(std::iter::successors(first, |&at| Some(self.after(at)).filter(|&next| next < stretch.end)))
    }

    /// Marks the prose in a line of play. `replaced` is the ply that a variation starts at.
    fn sift(&mut self, line: Range<usize>, replaced: Option<i32>) {
        let mentions = self.mentions(line.clone());
        let choice = choose(&mentions, replaced);
        let is_main_line = replaced.is_none();
        for (at, kind) in choice.doubts.into_iter().filter(|_| is_main_line) {
            self.note(&mentions[at], kind);
        }
        let mut gap = Gap { tokens: line.clone(), last_ply: None, is_bridged: false };
        for (at, ply) in choice.played {
            let mention = &mentions[at];
            gap.tokens.end = mention.tokens.start;
            gap.is_bridged =
                mention.is_numbered && gap.last_ply.map_or(!is_main_line || ply <= FIRST_PLY, |last| last + 1 == ply);
            self.sift_gap(&gap, is_main_line);
            for at in self.outside_variations(mention.tokens.clone()) {
                self.sift_if_variation(at, ply);
            }
            gap = Gap { tokens: mention.tokens.end..line.end, last_ply: Some(ply), is_bridged: false };
        }
        self.sift_gap(&gap, is_main_line);
    }

    fn sift_if_variation(&mut self, at: usize, replaced: i32) {
        if matches!(self.tokens[at].token, Token::Open) {
            self.sift(at + 1..self.closers[at], Some(replaced));
        }
    }

    fn note(&mut self, mention: &Mention, kind: NoteKind) {
        let tokens = &self.tokens[mention.tokens.clone()];
        let length = tokens.iter().position(|next| next.token.is_move()).map_or(1, |at| at + 1);
        self.notes.add(tokens[0].line, kind, &spell_out(&tokens[..length]));
    }
}
