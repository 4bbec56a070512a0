//! A draft's moves played on a board, in the language that makes sense of them.

use std::cmp::Reverse;
use std::mem;

use urok_movegen::Position;

use super::draft::Draft;
use super::error::ReadErrorKind;
use super::start::take_heading;
use super::token::{Located, Token};
use super::{MAX_NESTING, ReadError};
use crate::cursor::{fold, is_space};
use crate::language::Language;
use crate::record::Variation;
use crate::resolve::MoveErrorKind;
use crate::spell::has_cyrillic_piece;
use crate::written::WrittenMove;
use crate::{GameResult, Nag, Notation, Ply, Record};

pub(super) fn replay(mut draft: Draft, notation: Option<Notation>) -> Result<Record, ReadError> {
    draft.put_columns_in_order();
    let mut record = take_heading(&mut draft, notation)?;
    let mut tokens = draft.movetext;
    let first_fault = tokens.iter().position(|next| matches!(next.token, Token::Faulty(_)));
    let faulty_text = first_fault.and_then(|at| tokens.drain(at..).next());

    let languages = notation.map_or_else(|| likely_languages(&tokens), |notation| vec![notation.language()]);
    let read_in = |language| Reading::of(&tokens, &record, language, notation.is_none());
    let Reading { main_line, failure, .. } = choose(&languages, read_in);
    record.main_line = main_line;
    let (line, problem) = match (failure, faulty_text) {
        // If faulty text cut a variation short, report that text and not the unclosed variation.
        (None | Some((_, ReadErrorKind::UnclosedVariation)), Some(Located { line, token: Token::Faulty(problem) })) => {
            (line, problem)
        }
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
        let Token::Move { written, text } = &next.token else { continue };
        for sign in written.signs() {
            is_cyrillic |= has_cyrillic_piece(text);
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

/// The first language if it reads the whole game, and else the one that gets furthest.
fn choose(languages: &[Language], read_in: impl Fn(Language) -> Reading) -> Reading {
    let first = read_in(languages[0]);
    if first.failure.is_none() {
        return first;
    }
    let mut readings: Vec<Reading> = [first].into_iter().chain(languages[1..].iter().copied().map(read_in)).collect();
    readings.sort_by_key(|reading| Reverse(reading.tokens_read));
    let mut best = readings.remove(0);
    if let Some(rival) = readings.iter().find(|rival| rival.failure.is_none() && rival.main_line != best.main_line) {
        best.failure =
            Some((best.first_line, ReadErrorKind::LanguageInDoubt(best.language.into(), rival.language.into())));
        best.main_line = Variation::default();
    }
    best
}

/// A game as one language reads it.
struct Reading {
    language: Language,
    main_line: Variation,
    first_line: usize,
    tokens_read: usize,
    failure: Option<(usize, ReadErrorKind)>,
}

impl Reading {
    fn of(tokens: &[Located], heading: &Record, language: Language, is_guess: bool) -> Reading {
        let current = Branch::new(heading.start.clone(), 0, 0);
        let checks_numbers = heading.tags.is_empty();
        let mut board = Board { language, is_guess, checks_numbers, announced: None, current, outer: Vec::new() };
        let mut outcomes = tokens.iter().enumerate().map(|(index, next)| (index, next.line, board.follow(next)));
        let (tokens_read, failure) = match outcomes.find(|(.., outcome)| outcome.is_err()) {
            Some((index, line, outcome)) => (index, outcome.err().map(|problem| (line, problem))),
            None => (
                tokens.len(),
                (!board.outer.is_empty()).then_some((board.current.opened_at, ReadErrorKind::UnclosedVariation)),
            ),
        };
        while board.close_variation().is_ok() {}
        let first_line = tokens.first().map_or(1, |first| first.line);
        Reading { language, main_line: board.current.line, first_line, tokens_read, failure }
    }
}

/// A line whose moves are being read.
struct Branch {
    line: Variation,
    position: Position,
    /// Where a variation on the last move starts.
    previous: Position,
    /// Marks that came before any move.
    early_nags: Vec<Nag>,
    /// How far the writer's move numbers are ahead of the position's. An error uses the writer's.
    number_offset: i32,
    opened_at: usize,
}

impl Branch {
    fn new(position: Position, number_offset: i32, opened_at: usize) -> Branch {
        Branch {
            line: Variation::default(),
            previous: position.clone(),
            position,
            early_nags: Vec::new(),
            number_offset,
            opened_at,
        }
    }

    /// The number of the next move, as the writer counts.
    fn number(&self) -> i32 {
        i32::from(self.position.fullmove_number()) + self.number_offset
    }

    fn play(&mut self, written: WrittenMove, language: Language) -> Result<(), MoveErrorKind> {
        let ply = Ply { nags: mem::take(&mut self.early_nags), ..Ply::new(written.resolve(&self.position, language)?) };
        let after = ply.played_in(&self.position).ok_or(MoveErrorKind::PassInCheck)?;
        self.previous = mem::replace(&mut self.position, after);
        self.line.plies.push(ply);
        Ok(())
    }

    fn add_comment(&mut self, comment: String) {
        let comments = self.line.plies.last_mut().map_or(&mut self.line.comments, |ply| &mut ply.comments);
        comments.extend(Some(comment).filter(|comment| !comment.is_empty()));
    }
}

/// The line being read, and those that it branches from.
struct Board {
    language: Language,
    is_guess: bool,
    /// Whether move numbers are checked for gaps. Handwritten scores sometimes skip a move; in PGN, numbers are
    /// ignored.
    checks_numbers: bool,
    /// The number that stands before the next move.
    announced: Option<u16>,
    current: Branch,
    outer: Vec<Branch>,
}

impl Board {
    fn follow(&mut self, Located { line, token }: &Located) -> Result<(), ReadErrorKind> {
        if matches!(token, Token::Move { .. } | Token::Word(_)) {
            self.heed_number()?;
        }
        let branch = &mut self.current;
        match token {
            Token::Move { written, text } => self.play(*written, text)?,
            Token::Word(word) => return Err(self.blame(word, MoveErrorKind::Unreadable)),
            Token::Number(number, _) => self.announced = Some(*number),
            Token::Nag(nag) => {
                branch.line.plies.last_mut().map_or(&mut branch.early_nags, |ply| &mut ply.nags).push(*nag)
            }
            Token::Comment(comment) => branch.add_comment(comment.clone()),
            Token::Result(result) => branch.add_comment(result.token().into()),
            Token::Open => self.open_variation(*line)?,
            Token::Close => {
                self.announced = None;
                self.close_variation()?;
            }
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, written: WrittenMove, text: &str) -> Result<(), ReadErrorKind> {
        let Err(fault) = self.current.play(written, self.language) else { return Ok(()) };
        // `e2 - e4` is one move, but `e4 - e5` may be White's and Black's.
        if let Some((white, black)) =
            text.split_once(|sign| fold(sign) == '-').filter(|(white, _)| white.ends_with(is_space))
            && let (Some(first), Some(second)) = (WrittenMove::parse(white), WrittenMove::parse(black))
            && self.current.play(first, self.language).is_ok()
        {
            return self.play(second, black.trim());
        }
        Err(self.blame(text, fault))
    }

    fn heed_number(&mut self) -> Result<(), ReadErrorKind> {
        let Some(announced) = self.announced.take() else { return Ok(()) };
        let due = self.current.number();
        let branch = &mut self.current;
        if self.checks_numbers && !branch.line.plies.is_empty() && i32::from(announced) > due {
            return Err(ReadErrorKind::MissingMove { side: branch.position.turn(), number: due, next: announced });
        }
        branch.number_offset += i32::from(announced) - due;
        Ok(())
    }

    fn blame(&self, text: &str, fault: MoveErrorKind) -> ReadErrorKind {
        let label = format!("{}{} {text:.20}", self.current.number(), self.current.position.turn().pick(".", "..."));
        ReadErrorKind::Move { label, cause: fault, guessed: self.is_guess.then_some(self.language.into()) }
    }

    fn open_variation(&mut self, line: usize) -> Result<(), ReadErrorKind> {
        if self.current.line.plies.is_empty() {
            return Err(ReadErrorKind::VariationWithoutMove);
        }
        if self.outer.len() == MAX_NESTING {
            return Err(ReadErrorKind::TooDeep);
        }
        let variation = Branch::new(self.current.previous.clone(), self.current.number_offset, line);
        self.outer.push(mem::replace(&mut self.current, variation));
        Ok(())
    }

    fn close_variation(&mut self) -> Result<(), ReadErrorKind> {
        let outer = self.outer.pop().ok_or(ReadErrorKind::UnopenedVariation)?;
        let variation = mem::replace(&mut self.current, outer).line;
        match self.current.line.plies.last_mut() {
            Some(ply) if !variation.plies.is_empty() => ply.variations.push(variation),
            _ => variation.comments.into_iter().for_each(|comment| self.current.add_comment(comment)),
        }
        Ok(())
    }
}
