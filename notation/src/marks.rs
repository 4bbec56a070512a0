//! What may follow a move in the same word.

use crate::cursor::{Cursor, at_word_end, ends_word, fold};
use crate::written::WrittenMove;
use crate::{GameResult, Nag};

/// An editor's remark, and a theoretical novelty.
const EDITORS_MARKS: [&str; 2] = ["RR", "TN"];

/// Reads marks, and adds the annotations to `nags`. Marks for check, mate and capture are skipped, since the board
/// shows those. Returns whether the word ends there, or something sound is joined to it.
pub(crate) fn read_marks(cursor: &mut Cursor, nags: &mut Vec<Nag>, follows_move: bool) -> bool {
    const MAX_MARKS: usize = 8;
    if at_word_end(*cursor) {
        return true;
    }
    let known = nags.len();
    let start = *cursor;
    for _ in 0..=MAX_MARKS {
        let last_sign = cursor.since(start).chars().next_back();
        // Letters such as `N` and `x` are marks only at the end of a word.
        let may_join = last_sign.map_or(follows_move, |sign| !sign.is_alphabetic());
        if at_word_end(*cursor) || may_join && starts_next_word(*cursor, last_sign) {
            return true;
        } else if let Some(nag) = Nag::read(cursor) {
            nags.push(nag);
        } else if !cursor.eat_any(&["+", "#", "x", ":", "†", "‡", "≠", "e.p", "e. p", "ep"]) {
            // Right after a move, these signs are the start of more of it.
            let goes_on = last_sign.is_none() && cursor.peek().is_some_and(|sign| "-/'’".contains(fold(sign)));
            if may_join && !goes_on && cursor.peek().is_some_and(is_symbol) {
                return true;
            }
            break;
        }
    }
    nags.truncate(known);
    false
}

/// Whether a result, a move number, an editor's mark or the next move is here without a space before it.
fn starts_next_word(cursor: Cursor, last_sign: Option<char>) -> bool {
    let is_number = |mut cursor: Cursor| {
        let is_dotted = !cursor.digits().is_empty() && cursor.eat(".");
        cursor.take_while(|sign| matches!(sign, '.' | ' '));
        is_dotted && WrittenMove::starts_at(cursor)
    };
    // Without a mark between them, only a capital or a figurine shows where the next move starts.
    let is_set_off = last_sign.map_or(!cursor.0.starts_with(char::is_lowercase), |sign| !matches!(sign, '=' | ':'));
    GameResult::starts_at(cursor)
        || is_number(cursor)
        || read_editors_mark(&mut { cursor })
        || is_set_off && WrittenMove::starts_at(cursor)
}

/// Reads a sign that has no place among the marks: an editor's `RR`, `<>` or `$300`, or an arrow.
pub(crate) fn read_other_sign(cursor: &mut Cursor) -> bool {
    let numbered = |cursor: &mut Cursor| (cursor.eat("$") && !cursor.digits().is_empty()).then_some(());
    read_editors_mark(cursor) || cursor.attempt(numbered).is_some() || !cursor.take_while(is_symbol).is_empty()
}

/// Reads an engine's score, such as `+0.35` or `-1,20/18`.
pub(crate) fn read_evaluation(cursor: &mut Cursor) -> Option<()> {
    let has_pawns = cursor.eat_any(&["+", "-"]) && !cursor.digits().is_empty();
    let has_fraction = has_pawns && cursor.eat_any(&[".", ","]) && !cursor.digits().is_empty();
    cursor.take_while(|sign| sign == '/' || sign.is_ascii_digit());
    (has_fraction && at_word_end(*cursor)).then_some(())
}

fn read_editors_mark(cursor: &mut Cursor) -> bool {
    let rest = EDITORS_MARKS.iter().find_map(|mark| cursor.0.strip_prefix(mark)).map(Cursor);
    let ends = |rest: &Cursor| !rest.0.starts_with(char::is_alphabetic) || WrittenMove::starts_at(*rest);
    rest.filter(ends).inspect(|&rest| *cursor = rest).is_some()
}

/// A figurine is a letter, and so is what a wrong encoding has left of one. Books use the Greek delta for "with the
/// idea".
fn is_symbol(sign: char) -> bool {
    sign == 'Δ'
        || !(sign.is_alphanumeric() || ends_word(sign) || matches!(sign, '♔'..='♟' | char::REPLACEMENT_CHARACTER))
}
