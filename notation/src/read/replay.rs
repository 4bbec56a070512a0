//! A draft's moves played on a board, in the language that makes sense of them.

use std::cmp::Reverse;

use super::board::{Reading, Rules};
use super::draft::Draft;
use super::error::ReadErrorKind;
use super::note::{NoteKind, Notes};
use super::start::take_heading;
use super::token::{Located, Token};
use super::{ReadError, prose, repair};
use crate::language::Language;
use crate::record::Variation;
use crate::spell::has_cyrillic_piece;
use crate::{GameResult, Notation, Record};

pub(super) fn replay(mut draft: Draft, notation: Option<Notation>, notes: &mut Notes) -> Result<Record, ReadError> {
    draft.reclaim_first_moves();
    let tokens = &mut draft.movetext;
    repair::drop_bad_tags(tokens, notes);
    let first_fault = tokens.iter().position(|next| matches!(next.token, Token::Faulty(_)));
    let faulty_text = first_fault.and_then(|at| tokens.drain(at..).next());
    prose::cut_lines_into_words(tokens);
    repair::expose_cut_knights(tokens);
    repair::balance_brackets(tokens, notes);
    let has_prose = prose::turn_into_comments(tokens, !draft.tags.is_empty(), notes);
    if draft.tags.is_empty() {
        repair::put_columns_in_order(tokens);
    }
    let result = repair::settle_result(tokens, &draft.tags, notes);
    let mut record = take_heading(&mut draft, result, notation)?;

    let tokens = draft.movetext;
    let languages = notation.map_or_else(|| likely_languages(&tokens), |notation| vec![notation.language()]);
    let checks_numbers = has_prose || record.tags.is_empty();
    let read_in = |language| {
        Reading::of(&tokens, &record.start, Rules { language, is_guess: notation.is_none(), checks_numbers })
    };
    let reading = choose(&languages, read_in);
    record.main_line = reading.main_line;
    notes.append(reading.notes);
    let (line, problem) = match (reading.failure, faulty_text) {
        // If faulty text cut a variation short, report that text and not the unclosed variation.
        (
            None | Some((_, ReadErrorKind::UnclosedVariation)),
            Some(Located { line, token: Token::Faulty(problem), .. }),
        ) => (line, *problem),
        (Some(failure), _) => failure,
        (None, _) => return Ok(record),
    };
    record.result = record.result.or(Some(GameResult::Open));
    Err(ReadError::at(line, problem).after(record))
}

/// The languages that recognise the most of a game's piece letters. English comes first, or Russian if the letters are
/// Cyrillic.
fn likely_languages(tokens: &[Located]) -> Vec<Language> {
    let mut known = [0; Language::ALL.len()];
    let mut is_cyrillic = false;
    for next in tokens {
        let Token::Move(written) = &next.token else { continue };
        for sign in written.signs() {
            is_cyrillic |= has_cyrillic_piece(next.span.text());
            Language::ALL
                .into_iter()
                .for_each(|language| known[language as usize] += usize::from(sign.role_in(language).is_some()));
        }
    }
    let most = known.into_iter().max().unwrap_or(0);
    let mut languages = Vec::from_iter(Language::ALL.into_iter().filter(|&language| known[language as usize] == most));
    languages.sort_by_key(|&language| !(is_cyrillic && language == Language::Russian));
    languages.truncate(if most == 0 { 1 } else { languages.len() });
    languages
}

/// The first language if it reads the whole game, and else the one that gets furthest with the least damage.
fn choose(languages: &[Language], read_in: impl Fn(Language) -> Reading) -> Reading {
    let first = read_in(languages[0]);
    let is_flawless = first.failure.is_none() && first.broken_variations == 0;
    if is_flawless && first.language != Language::Czech {
        return first;
    }
    let mut readings: Vec<Reading> = [first].into_iter().chain(languages[1..].iter().copied().map(read_in)).collect();
    readings.sort_by_key(|reading| (Reverse(reading.tokens_read), reading.broken_variations));
    let mut best = readings.remove(0);
    let is_rival = |other: &&Reading| {
        other.failure.is_none()
            && other.broken_variations == best.broken_variations
            && other.main_line != best.main_line
    };
    match (best.language, readings.iter().find(is_rival).map(|rival| rival.language)) {
        (Language::Czech, Some(Language::German)) => best.notes.add(best.first_line, NoteKind::AlsoGerman, ""),
        (language, Some(rival)) if language != languages[0] => {
            best.failure = Some((best.first_line, ReadErrorKind::LanguageInDoubt(language.into(), rival.into())));
            best.main_line = Variation::default();
        }
        _ => {}
    }
    best
}
