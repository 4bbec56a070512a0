//! What stands between two moves that were played: prose, or a damaged move.

use std::mem;
use std::ops::Range;

use super::Text;
use super::vocabulary::{ends_game, is_damaged_move, may_be_damaged_move, starts_with_piece};
use crate::read::note::NoteKind;
use crate::read::token::{Located, Token, spell_out};

pub(super) struct Gap {
    pub tokens: Range<usize>,
    /// The ply of the move before it.
    pub last_ply: Option<i32>,
    /// Whether the move after it has the number that is due, so that none is missing.
    pub is_bridged: bool,
}

impl Text<'_> {
    pub(super) fn sift_gap(&mut self, gap: &Gap, is_main_line: bool) {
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
        if !is_first && !has_due_number {
            return false;
        }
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
        is_like_move || is_first && is_odd
    }
}
