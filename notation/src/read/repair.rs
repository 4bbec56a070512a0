//! Slips that show in a game's tokens, without a board.

use std::mem;

use super::draft::Tag;
use super::error::ReadErrorKind;
use super::note::{NoteKind, Notes};
use super::scanner::Scanner;
use super::token::{FIRST_PLY, Located, Token, spell_out};
use crate::written::WrittenMove;
use crate::{GameResult, Nag};

/// Leaves out each tag that has no end, unless the game depends on it or has run into it.
pub(super) fn drop_bad_tags(tokens: &mut Vec<Located>, notes: &mut Notes) {
    tokens.retain(|next| {
        let Token::Faulty(problem) = &next.token else { return true };
        let ReadErrorKind::BadTag(text) = &**problem else { return true };
        let has_moves = Scanner::new(&text[1..]).filter(Token::is_move).count() > 1;
        let is_needed = has_moves || text.contains("FEN") || text.contains("Variant");
        if !is_needed {
            notes.add(next.line, NoteKind::LeftOut(ReadErrorKind::BadTag(text.clone())), text);
        }
        is_needed
    });
}

/// An `N` is no mark but a knight's move that is cut off, if it follows a number or no move follows it.
pub(super) fn expose_cut_knights(tokens: &mut [Located]) {
    let mut depth = 0_usize;
    let mut has_later_move = false;
    for at in (0..tokens.len()).rev() {
        match tokens[at].token {
            Token::Close => depth += 1,
            Token::Open => depth = depth.saturating_sub(1),
            Token::Move(_) => has_later_move |= depth == 0,
            Token::Nag(Nag::NOVELTY) if tokens[at].span.text().starts_with(['N', 'n']) => {
                let text = tokens[at].span.text();
                let follows_number = at > 0 && tokens[at - 1].token.ply().is_some();
                if WrittenMove::parse(text).is_none() && (follows_number || depth == 0 && !has_later_move) {
                    tokens[at].token = Token::Word(text.into());
                }
            }
            _ => {}
        }
    }
}

/// A line of play, counted by its move numbers.
struct Count {
    /// Where it opens, if it is never closed.
    unclosed_at: Option<usize>,
    first_number: Option<i32>,
    next_ply: i32,
}

/// Marks the brackets that close nothing, and adds those that the move numbers show to be missing.
pub(super) fn balance_brackets(tokens: &mut Vec<Located>, notes: &mut Notes) {
    if !tokens.iter().any(|next| matches!(next.token, Token::Open | Token::Close | Token::Stray)) {
        return;
    }
    let unclosed = mark_strays(tokens, notes);
    let mut outer: Vec<Count> = Vec::new();
    let mut current = Count { unclosed_at: None, first_number: None, next_ply: FIRST_PLY };
    let mut rest = mem::take(tokens).into_iter();
    let mut index = 0;
    while let Some(next) = rest.next() {
        let bracket = |token| Located { line: next.line, token, span: next.span.start() };
        match next.token {
            Token::Open => {
                let unclosed_at = unclosed.binary_search(&index).ok().map(|_| next.line);
                let variation = Count { unclosed_at, first_number: None, next_ply: current.next_ply - 1 };
                outer.push(mem::replace(&mut current, variation));
            }
            Token::Close => current = outer.pop().unwrap_or(current),
            Token::Move(_) => current.next_ply += 1,
            _ => {}
        }
        if let Some(ply) = next.token.ply() {
            if let Some(line) = current.unclosed_at
                && ply != current.next_ply
                && let Some(resumed) = outer.pop_if(|outer| outer.next_ply == ply)
            {
                let moves = spell_out(rest.as_slice().get(..1).unwrap_or_default());
                notes.add(line, NoteKind::VariationClosed, &[next.span.text(), &moves].concat());
                tokens.push(bracket(Token::Close));
                current = resumed;
            } else if !outer.is_empty() && current.first_number == Some(ply) && follows_semicolon(tokens, &next) {
                // Books put several variations into one pair of brackets: `[3. Bb5 a6; 3. d4]`.
                tokens.extend([Token::Close, Token::Open].map(bracket));
            }
            current.first_number.get_or_insert(ply);
            current.next_ply = ply;
        }
        tokens.push(next);
        index += 1;
    }
}

/// Returns the places of the brackets that are never closed.
fn mark_strays(tokens: &mut [Located], notes: &mut Notes) -> Vec<usize> {
    let mut open = Vec::new();
    for (index, next) in tokens.iter_mut().enumerate() {
        let cause = match next.token {
            Token::Open => {
                open.push(index);
                continue;
            }
            Token::Close if open.pop().is_none() => ReadErrorKind::UnopenedVariation,
            Token::Stray => ReadErrorKind::UnopenedComment,
            _ => continue,
        };
        notes.add(next.line, NoteKind::LeftOut(cause), next.span.text());
        next.token = Token::Stray;
    }
    open
}

fn follows_semicolon(earlier: &[Located], next: &Located) -> bool {
    let ends_line = |last: &Located| last.span.text() == ";" || last.span.after().trim_start().starts_with(';');
    next.span.before().trim_end().ends_with(';') || earlier.last().is_some_and(ends_line)
}

/// The indices of the tokens outside variations.
fn main_line(tokens: &[Located]) -> impl Iterator<Item = usize> {
    let mut depth = 0_usize;
    (0..tokens.len()).filter(move |&index| {
        match tokens[index].token {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0
    })
}

/// The result that is written after the moves. Where both sides have lost, that is `0-0`, which looks like castling.
pub(super) fn settle_result(tokens: &mut [Located], tags: &[Tag], notes: &mut Notes) -> Option<GameResult> {
    let as_result = |index: usize| if let Token::Result(result) = tokens[index].token { Some(result) } else { None };
    if let Some(result) = main_line(tokens).find_map(as_result) {
        return Some(result);
    }
    let steps =
        Vec::from_iter(main_line(tokens).filter(|&at| tokens[at].token.is_move() || tokens[at].token.ply().is_some()));
    let (&last, earlier) = steps.split_last()?;
    let Located { line, span, .. } = &tokens[last];
    let text = span.text().replace(' ', "");
    let tagged = tags.iter().find(|tag| tag.name == "Result").map(|tag| tag.value.replace(' ', ""));
    let is_zeros = text.starts_with('0') && text.ends_with('0') && text.chars().count() == 3;
    if tagged.as_ref() != Some(&text) || !(is_zeros || text == "--") {
        let earlier = Vec::from_iter(earlier.iter().map(|&at| &tokens[at]));
        let kind = is_zeros.then(|| read_zeros(&earlier, tagged.is_some()))??;
        let is_result = matches!(kind, NoteKind::ReadAsResult);
        notes.add(*line, kind, &text);
        is_result.then_some(())?;
    }
    // PGN has no such result, so a comment keeps it.
    tokens[last].token = Token::Comment(text);
    Some(GameResult::Open)
}

/// How a last `0-0` is read, by the numbers and moves before it. `None` where it is plainly castling.
fn read_zeros(earlier: &[&Located], has_result_tag: bool) -> Option<NoteKind> {
    let (moves_since_number, number) =
        earlier.iter().rev().enumerate().find_map(|(count, next)| Some((count, next.token.ply()?))).unzip();
    let lacks_whites_number = moves_since_number.zip(number).is_some_and(|(count, ply)| count + ply as usize % 2 == 2);
    let castlings = earlier.iter().filter(|next| matches!(next.token, Token::Move(WrittenMove::Castling(_))));
    let castles_with_zeros = castlings.map(|castling| castling.span.text().starts_with('0')).reduce(|a, b| a || b);
    match castles_with_zeros {
        _ if moves_since_number == Some(0) => None,
        _ if lacks_whites_number => Some(NoteKind::ReadAsResult),
        Some(false) => Some(NoteKind::ReadAsResult),
        None if has_result_tag => Some(NoteKind::ReadAsCastling),
        _ => None,
    }
}

/// Sorts the moves by number if they come from a score sheet with columns side by side, where move 21 is read before
/// move 2.
pub(super) fn put_columns_in_order(tokens: &mut Vec<Located>) {
    let number = |next: &Located| if let Token::Number(number, _) = next.token { Some(number) } else { None };
    if tokens.iter().filter_map(number).is_sorted() {
        return;
    }
    let mut numbers: Vec<u16> = tokens.iter().filter_map(number).collect();
    let starts_with_lowest = numbers.first() == numbers.iter().min();
    numbers.sort_unstable();
    let has_variations = tokens.iter().any(|next| matches!(next.token, Token::Open));
    if starts_with_lowest && !has_variations && numbers.windows(2).all(|pair| pair[1] - pair[0] == 1) {
        let mut row = 0;
        let mut rows: Vec<(u16, Located)> = Vec::new();
        for next in tokens.drain(..) {
            row = number(&next).unwrap_or(row);
            rows.push((row, next));
        }
        rows.sort_by_key(|&(row, _)| row);
        tokens.extend(rows.into_iter().map(|(_, next)| next));
    }
}
