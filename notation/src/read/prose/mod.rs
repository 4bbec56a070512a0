//! Prose between the moves, as books and web pages have it, without braces around it.
//!
//! `mention` describes how each move stands in the text, and `choice` picks those that were played. All else becomes
//! comments.

mod choice;
mod mention;
mod vocabulary;

use std::mem;
use std::ops::Range;

use self::choice::choose;
use self::mention::Mention;
pub(super) use self::vocabulary::{ends_game, ends_sentence, may_be_damaged_move};
use self::vocabulary::{is_damaged_move, resigns, starts_with_piece};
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
        let tells_the_end = text.split(is_space).any(resigns) || text.split(is_space).count() == 2;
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

/// Turns prose into comments, with the moves that it only names, and tells whether there was any. A damaged move stays a
/// word, for the board to report.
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

/// What stands between two moves that were played.
struct Gap {
    tokens: Range<usize>,
    /// The ply of the move before it.
    last_ply: Option<i32>,
    /// Whether the move after it has the number that is due, so that none is missing.
    is_bridged: bool,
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

    fn sift_gap(&mut self, gap: &Gap, is_main_line: bool) {
        let places = self.outside_variations(gap.tokens.clone());
        let has_text = places.iter().any(|&at| matches!(self.tokens[at].token, Token::Word(_) | Token::Move(_)));
        let mut has_ended = false;
        let mut first_word = None;
        for at in places {
            let Located { token, span, .. } = &self.tokens[at];
            let is_prose = match token {
                Token::Result(_) if gap.tokens.end == self.tokens.len() => mem::replace(&mut has_ended, true),
                Token::Open => (has_text || has_ended) && !self.is_late_variation(at, gap),
                Token::Comment(_) => has_text && span.text().starts_with(['(', '[']),
                Token::Word(word) => has_ended || !self.is_damaged(word, at, gap, is_main_line),
                Token::Stray => false,
                _ => has_text,
            };
            if is_prose {
                let end = self.after(at);
                self.is_prose[at..end].fill(true);
                first_word = first_word.or(token.word().filter(|_| !has_ended).and(Some(at)));
            } else {
                self.sift_if_variation(at, gap.last_ply.unwrap_or_default());
            }
        }
        if let Some(at) = first_word.filter(|&at| is_main_line && self.may_be_damage(at, gap)) {
            let words = spell_out(&self.tokens[at..gap.tokens.end]);
            self.notes.add(self.tokens[at].line, NoteKind::ReadAsComment, &words);
        }
    }

    /// PGN keeps its prose in braces, and a lone word in the place of a last move may have been one.
    fn may_be_damage(&self, at: usize, gap: &Gap) -> bool {
        let is_last = self.tokens[at + 1..].iter().all(|next| matches!(next.token, Token::Result(_)));
        let is_like_move = self.tokens[at].token.word().is_some_and(|word| starts_with_piece(word) && !ends_game(word));
        self.is_pgn || at == gap.tokens.start && is_last && is_like_move
    }

    /// Whether a bracket in prose opens a variation on the move before the prose. One that is never closed is left for
    /// the board to report.
    fn is_late_variation(&self, at: usize, gap: &Gap) -> bool {
        let first_ply = self.tokens.get(at + 1).and_then(|first| first.token.ply());
        let follows_move = at > gap.tokens.start && self.tokens[at - 1].token.is_move();
        self.closers[at] == self.tokens.len() || first_ply.is_some() && first_ply == gap.last_ply && !follows_move
    }

    /// Whether a word stands where the next move should, and is more like a damaged one than like prose.
    fn is_damaged(&self, word: &str, at: usize, gap: &Gap, is_main_line: bool) -> bool {
        let Located { line, span, .. } = &self.tokens[at];
        let previous = at.checked_sub(1).map(|previous| &self.tokens[previous]);
        let number = previous.and_then(|previous| previous.token.ply());
        let has_due_number = number.is_some_and(|ply| gap.last_ply.is_none_or(|last| ply / 2 == (last + 1) / 2));
        let is_first = at == gap.tokens.start + usize::from(has_due_number);
        let goes_on = |next: &Located| match next.token {
            Token::Word(_) | Token::Move(_) | Token::Number(..) => next.line == *line,
            _ => matches!(next.token, Token::Stray),
        };
        let is_alone =
            is_main_line && !self.tokens[at + 1..gap.tokens.end].first().is_some_and(goes_on) && !ends_game(word);
        if gap.is_bridged {
            return is_first && is_alone && is_damaged_move(word);
        }
        let is_like_move = is_damaged_move(word) || may_be_damaged_move(word) && (is_alone || has_due_number);
        // A short word by itself, right after a move, is more likely a mistyped move than prose.
        let is_short = word.chars().count() <= 4 && !word.ends_with('!') && !span.after().starts_with('.');
        let is_odd = is_alone
            && previous.is_some_and(|previous| previous.line == *line)
            && (is_short || self.is_pgn || has_due_number);
        (is_first || has_due_number) && is_like_move || is_first && is_odd
    }

    fn note(&mut self, mention: &Mention, kind: NoteKind) {
        let tokens = &self.tokens[mention.tokens.clone()];
        let length = tokens.iter().position(|next| next.token.is_move()).map_or(1, |at| at + 1);
        self.notes.add(tokens[0].line, kind, &spell_out(&tokens[..length]));
    }
}
