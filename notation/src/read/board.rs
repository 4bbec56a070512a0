//! A game's tokens played on a board, in one language.

use std::mem;

use urok_movegen::Position;

use super::MAX_NESTING;
use super::error::ReadErrorKind;
use super::note::{NoteKind, Notes};
use super::token::{Located, Token, spell_out};
use crate::cursor::{fold, is_space};
use crate::language::Language;
use crate::record::Variation;
use crate::resolve::MoveErrorKind;
use crate::written::WrittenMove;
use crate::{Nag, Ply};

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub language: Language,
    pub is_guess: bool,
    /// Whether move numbers are checked for gaps. People sometimes skip a move; in plain PGN, numbers are ignored.
    pub checks_numbers: bool,
}

/// A game as one language reads it.
pub(super) struct Reading {
    pub language: Language,
    pub main_line: Variation,
    pub first_line: usize,
    pub tokens_read: usize,
    pub broken_variations: usize,
    pub notes: Notes,
    pub failure: Option<(usize, ReadErrorKind)>,
}

impl Reading {
    pub fn of(tokens: &[Located], start: &Position, rules: Rules) -> Reading {
        let mut board = Board { rules, announced: None, current: Branch::new(start.clone(), 0, 0), outer: Vec::new() };
        let mut notes = Notes::default();
        let mut broken_variations = 0;
        let mut failure = None;
        let mut at = 0;
        while let Some(next) = tokens.get(at) {
            let Err(problem) = board.follow(next) else {
                at += 1;
                continue;
            };
            let number = usize::from(at > 0 && tokens[at - 1].token.ply().is_some());
            if let Some(length) = board.side_line_to_skip(&tokens[at..], &problem) {
                let text = spell_out(&tokens[at - number..at + length]);
                notes.add(next.line, NoteKind::MadeComment(problem), &text);
                board.current.add_comment(text);
                at += length;
            } else if let Some(line) = board.resume_outer_line(next).filter(|_| broken_variations < MAX_NESTING) {
                notes.add(line, NoteKind::VariationClosed, &spell_out(&tokens[at - number..=at]));
                at += 1;
            } else {
                failure = Some((next.line, problem));
                break;
            }
            broken_variations += 1;
        }
        let unclosed = (!board.outer.is_empty()).then_some((board.current.opened_at, ReadErrorKind::UnclosedVariation));
        while board.close_variation().is_ok() {}
        Reading {
            language: rules.language,
            main_line: board.current.line,
            first_line: tokens.first().map_or(1, |first| first.line),
            tokens_read: at,
            broken_variations,
            notes,
            failure: failure.or(unclosed),
        }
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
        if !comment.is_empty() {
            comments.push(comment);
        }
    }
}

/// The line being read, and those that it branches from.
struct Board {
    rules: Rules,
    /// The number that stands before the next move.
    announced: Option<u16>,
    current: Branch,
    outer: Vec<Branch>,
}

impl Board {
    /// How many of the tokens from a faulty one on belong to a variation, and so need not cost the game. `None` if the
    /// fault is in the main line, or nothing shows where that goes on.
    fn side_line_to_skip(&self, tokens: &[Located], problem: &ReadErrorKind) -> Option<usize> {
        let mut depth = 0;
        let mut depths = tokens.iter().map(|next| {
            depth += i32::from(matches!(next.token, Token::Open)) - i32::from(matches!(next.token, Token::Close));
            depth
        });
        match problem {
            ReadErrorKind::VariationWithoutMove => depths.position(|depth| depth == 0).map(|close| close + 1),
            ReadErrorKind::TooDeep => None,
            _ if self.outer.is_empty() => None,
            _ => depths.position(|depth| depth < 0),
        }
    }

    /// A move that is illegal in a variation that is never closed may be the next of the line around it. If so, plays
    /// it there, and gives the line in which the variation opened.
    fn resume_outer_line(&mut self, next: &Located) -> Option<usize> {
        let Token::Move(written) = next.token else { return None };
        written.resolve(&self.outer.last()?.position, self.rules.language).ok()?;
        let opened_at = self.current.opened_at;
        self.close_variation().ok()?;
        // The variation may have taken in some of that line's moves, which the next number will show.
        self.rules.checks_numbers = true;
        self.current.play(written, self.rules.language).ok().map(|()| opened_at)
    }

    fn follow(&mut self, Located { line, token, span }: &Located) -> Result<(), ReadErrorKind> {
        if matches!(token, Token::Move(_) | Token::Word(_)) {
            self.heed_number()?;
        }
        let branch = &mut self.current;
        match token {
            Token::Move(written) => self.play(*written, span.text())?,
            Token::Word(word) => return Err(self.blame(word, MoveErrorKind::Unreadable)),
            // In the middle of a line, this is what is left of a 10 or a 20.
            Token::Number(0, _) if !branch.line.plies.is_empty() => {}
            Token::Number(number, _) => self.announced = Some(*number),
            Token::Nag(nag) => {
                branch.line.plies.last_mut().map_or(&mut branch.early_nags, |ply| &mut ply.nags).push(*nag)
            }
            Token::Comment(comment) => branch.add_comment(comment.clone()),
            Token::Sign => branch.add_comment(span.text().into()),
            Token::Result(result) if !self.outer.is_empty() => branch.add_comment(result.token().into()),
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
        let Err(fault) = self.current.play(written, self.rules.language) else { return Ok(()) };
        // `e2 - e4` is one move, but `e4 - e5` may be White's and Black's.
        if let Some((white, black)) =
            text.split_once(|sign| fold(sign) == '-').filter(|(white, _)| white.ends_with(is_space))
            && let (Some(first), Some(second)) = (WrittenMove::parse(white), WrittenMove::parse(black))
            && self.current.play(first, self.rules.language).is_ok()
        {
            return self.play(second, black.trim());
        }
        Err(self.blame(text, fault))
    }

    fn heed_number(&mut self) -> Result<(), ReadErrorKind> {
        let Some(announced) = self.announced.take() else { return Ok(()) };
        let due = self.current.number();
        let branch = &mut self.current;
        if self.rules.checks_numbers && !branch.line.plies.is_empty() && i32::from(announced) > due {
            return Err(ReadErrorKind::MissingMove { side: branch.position.turn(), number: due, next: announced });
        }
        branch.number_offset += i32::from(announced) - due;
        Ok(())
    }

    fn blame(&self, text: &str, fault: MoveErrorKind) -> ReadErrorKind {
        let label = format!("{}{} {text:.20}", self.current.number(), self.current.position.turn().pick(".", "..."));
        ReadErrorKind::Move { label, cause: fault, guessed: self.rules.is_guess.then_some(self.rules.language.into()) }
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
