//! The tokens of one game, and where the next game begins.

use std::collections::VecDeque;
use std::mem;

use urok_movegen::{Color, Position};

use super::MAX_GAME_BYTES;
use super::error::ReadErrorKind;
use super::line_kind::{Context, Stage, find_first_number};
use super::prose::{ends_game, ends_sentence};
use super::scanner::Scanner;
use super::token::{FIRST_PLY, Located, Token};
use crate::Ply;
use crate::language::Language;
use crate::listing::Army;

/// A game as it was written, not yet checked against the rules.
#[derive(Default)]
pub(super) struct Draft {
    pub tags: Vec<Tag>,
    pub title: Vec<Located>,
    pub diagram: Option<(usize, Diagram)>,
    pub movetext: Vec<Located>,
    /// Prose and comments that may belong to this game or to the next. The token that follows them decides.
    undecided: Vec<Located>,
    /// The number of moves in the main line, faulty ones included.
    plies: usize,
    depth: usize,
    size: usize,
    last_line: usize,
    /// The first and the last move number of the main line, as plies.
    numbers: Option<(i32, i32)>,
    /// The last line with a word that is no move.
    prose_line: Option<usize>,
    is_faulty: bool,
    is_closed: bool,
    after_empty_line: bool,
    /// The position reached so far, in a game that has neither move numbers nor tags.
    bare_position: Option<Position>,
}

pub(super) struct Tag {
    pub line: usize,
    pub name: String,
    pub value: String,
}

/// A start position that is given outside the tags.
pub(super) enum Diagram {
    Fen { fen: String, operations: String },
    Listing(Vec<Army>),
}

impl Draft {
    fn is_game(&self) -> bool {
        self.plies > 0 || !self.tags.is_empty() || self.diagram.is_some() || self.is_faulty
    }

    pub fn context(&self) -> Context {
        let stage = match self.plies {
            _ if self.is_closed => Stage::AfterResult,
            0 => Stage::BeforeMoves,
            _ if self.after_empty_line => Stage::AfterGap,
            _ => Stage::AmongMoves,
        };
        Context { stage, is_tagged: !self.tags.is_empty(), depth: self.depth }
    }

    /// Whether a token is the first of the next game.
    pub fn is_ended_by(&self, next: &Located) -> bool {
        let is_past_heading = self.plies > 0 || self.is_closed;
        let ends = match &next.token {
            Token::Tag { name, .. } => {
                let repeats = self.tags.first().is_some_and(|first| first.name == *name);
                is_past_heading || self.diagram.is_some() || repeats && (self.after_empty_line || name == "Event")
            }
            Token::Faulty(problem) if matches!(**problem, ReadErrorKind::BadTag(_)) => {
                self.is_closed || is_past_heading && self.after_empty_line
            }
            Token::Fen { .. } => is_past_heading || self.diagram.is_some(),
            Token::Army(army) => match &self.diagram {
                Some((_, Diagram::Listing(armies))) => {
                    is_past_heading || armies.iter().any(|known| known.color == army.color)
                }
                other => is_past_heading || other.is_some(),
            },
            Token::Number(0 | 1, Color::White) => self.is_restarted_by(next),
            // A result in a sentence may be that of another game, which the annotator quotes.
            Token::Number(..) => self.is_closed && self.depth == 0 && self.prose_line != Some(self.last_line),
            Token::Move(_) => self.is_closed && self.prose_line != Some(next.line) && self.depth == 0,
            Token::Word(_) => self.is_closed && next.line != self.last_line,
            _ => false,
        };
        ends && self.is_game()
    }

    /// Whether the number 0 or 1 starts the next game.
    fn is_restarted_by(&self, number: &Located) -> bool {
        let (first, last) = self.numbers.unwrap_or((FIRST_PLY, FIRST_PLY));
        let is_in_sentence = self.movetext.last().is_some_and(|word| {
            let gap = word.span.gap_to(&number.span);
            word.token.word().is_some_and(|word| !ends_game(word) && !word.ends_with(':'))
                && gap.is_some_and(|_| !ends_sentence(number.span.before()))
        });
        if self.is_closed || is_in_sentence {
            return !is_in_sentence && (self.depth == 0 || self.after_empty_line);
        }
        let goes_back = match number.token {
            Token::Number(0, _) => self.after_empty_line || first < FIRST_PLY,
            _ => last >= FIRST_PLY,
        };
        let is_apart =
            self.plies > 0 && self.after_empty_line || self.plies > 1 && self.depth == 0 && self.tags.is_empty();
        // As in `1. d4 is as good`, right after the first move.
        let is_other_opening = || {
            let first_word = Scanner::new(number.span.after()).take(6).find(|token| token.word().is_some());
            last <= FIRST_PLY + 1 && first_word.is_some_and(|word| word.word().is_some_and(is_lowercase))
        };
        goes_back && is_apart && !is_other_opening()
    }

    /// Tracks games written as bare moves, such as one UCI move list a line. Only the board shows where such a game
    /// ends: at a line that is illegal here but legal from the start position. Returns the finished game in that case.
    pub fn follow_bare_line(&mut self, line: &VecDeque<Located>) -> Option<Draft> {
        let is_bare = self.tags.is_empty() && self.diagram.is_none() && self.numbers.is_none() && !self.is_closed;
        let Token::Move(written) = line.front().filter(|_| is_bare)?.token else { return None };
        let play_line = |from: Position| {
            line.iter().try_fold(from, |position, next| match next.token {
                Token::Move(written) => {
                    Ply::new(written.resolve(&position, Language::English).ok()?).played_in(&position)
                }
                _ => Some(position),
            })
        };
        self.bare_position =
            play_line(if self.plies == 0 { Position::default() } else { self.bare_position.take()? });
        let may_restart = self.bare_position.is_none() && (written.is_coordinates() || self.after_empty_line);
        let restarted = may_restart.then(|| play_line(Position::default()))??;
        let finished = self.hand_over();
        self.bare_position = Some(restarted);
        Some(finished)
    }

    /// Returns this game, which `next` has ended, and starts the next one. In a plain list of FENs, a line between two
    /// of them counts as a faulty position and not as a title, unless it starts with `#`.
    pub fn hand_over_at(&mut self, next: &Token) -> Draft {
        let is_list =
            self.is_lone_fen() && self.title.is_empty() && !self.after_empty_line && matches!(next, Token::Fen { .. });
        let finished = self.hand_over();
        if let Some(Located { line, token: Token::Prose, span }) = self.undecided.first().filter(|_| is_list)
            && !span.text().starts_with('#')
        {
            self.push(Located::new(*line, Token::faulty(ReadErrorKind::NoPosition(span.text().into())), ""));
            self.is_closed = true;
        }
        finished
    }

    fn is_lone_fen(&self) -> bool {
        matches!(self.diagram, Some((_, Diagram::Fen { .. }))) && self.plies == 0
    }

    /// Returns this game, and resets the draft for the next one, which keeps the text that stood between the two.
    fn hand_over(&mut self) -> Draft {
        let undecided = mem::take(&mut self.undecided);
        mem::replace(self, Draft { undecided, ..Draft::default() })
    }

    /// The last game of a text, if there is one.
    pub fn finish(mut self) -> Option<Draft> {
        self.keep_undecided();
        self.is_game().then_some(self)
    }

    pub fn push(&mut self, next: Located) {
        let Located { line, token, .. } = &next;
        let is_remark = matches!(token, Token::Prose | Token::Comment(_));
        let is_attached = match token {
            Token::Prose => self.plies == 0 && !self.is_closed && !self.after_empty_line && !self.is_lone_fen(),
            _ => !self.is_closed || *line == self.last_line,
        };
        if matches!(token, Token::EmptyLine) {
            self.after_empty_line = true;
        } else if is_remark && !(is_attached && self.undecided.is_empty()) {
            if self.has_room_for(&next) {
                self.undecided.push(next);
            }
        } else {
            self.keep_undecided();
            self.follow(&next);
            if self.has_room_for(&next) {
                self.keep(next);
            }
        }
    }

    /// Tracks the game's structure (moves, nesting, result), so that its end is found even past the size limit.
    fn follow(&mut self, Located { line, token, .. }: &Located) {
        match token {
            Token::Move(_) => self.plies += usize::from(self.depth == 0),
            Token::Word(_) => {
                self.plies += usize::from(self.depth == 0);
                self.prose_line = Some(*line);
            }
            Token::Number(..) if self.depth == 0 => {
                let first = self.numbers.map(|(first, _)| first).or(token.ply());
                self.numbers = first.zip(token.ply());
                self.is_closed = false;
            }
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            Token::Result(_) => {
                self.is_closed |= self.depth == 0 && self.is_game();
                let is_in_prose =
                    self.movetext.last().is_some_and(|last| matches!(last.token, Token::Prose | Token::Word(_)));
                self.prose_line = self.prose_line.max((is_in_prose && !self.after_empty_line).then_some(*line));
            }
            Token::Faulty(problem) => {
                self.is_faulty = true;
                self.is_closed |= matches!(**problem, ReadErrorKind::UnclosedComment);
            }
            _ => {}
        }
        self.last_line = *line;
        self.after_empty_line = false;
    }

    fn has_room_for(&mut self, next: &Located) -> bool {
        let had_room = self.size <= MAX_GAME_BYTES;
        self.size += next.size();
        if had_room && self.size > MAX_GAME_BYTES {
            self.is_faulty = true;
            self.movetext.push(Located::new(next.line, Token::faulty(ReadErrorKind::TooLong), ""));
        }
        self.size <= MAX_GAME_BYTES
    }

    fn keep_undecided(&mut self) {
        mem::take(&mut self.undecided).into_iter().for_each(|remark| self.keep(remark));
    }

    fn keep(&mut self, next: Located) {
        let line = next.line;
        match next.token {
            Token::Tag { name, value } => self.tags.push(Tag { line, name, value }),
            Token::Fen { fen, operations } => self.diagram = Some((line, Diagram::Fen { fen, operations })),
            Token::Army(army) => match &mut self.diagram {
                Some((_, Diagram::Listing(armies))) => armies.push(army),
                diagram => *diagram = Some((line, Diagram::Listing(vec![army]))),
            },
            Token::Prose if self.plies == 0 => self.title.push(next),
            Token::Result(_) if !self.is_game() => {}
            _ => self.movetext.push(next),
        }
    }

    /// Takes the first moves back from the title, where a story that begins `White opened 1. e4.` has left them.
    pub fn reclaim_first_moves(&mut self) {
        let has_start = self.diagram.is_some() || self.tags.iter().any(|tag| tag.name == "FEN");
        let first_number = self.movetext.iter().find_map(|next| next.token.ply());
        if has_start || first_number.is_none_or(|ply| ply <= FIRST_PLY) {
            return;
        }
        let find = |(index, prose): (usize, &Located)| Some((index, find_first_number(prose.span.text())?));
        let Some((index, at)) = self.title.iter().enumerate().rev().find_map(find) else { return };
        let mut moves = self.title.split_off(index);
        let Located { line, span, .. } = moves.remove(0);
        let (title, first_moves) = span.text().split_at(at);
        self.title.push(Located::new(line, Token::Prose, title));
        moves.insert(0, Located::new(line, Token::Prose, first_moves));
        self.movetext.splice(..0, moves);
    }
}

fn is_lowercase(word: &str) -> bool {
    word.starts_with(char::is_lowercase)
}
