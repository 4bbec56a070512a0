//! The tokens of one game, and where the next game begins.

use std::collections::VecDeque;
use std::mem;

use urok_movegen::{Color, Position};

use super::MAX_GAME_BYTES;
use super::error::ReadErrorKind;
use super::lexer::Context;
use super::token::{Located, Token};
use crate::language::Language;
use crate::listing::Army;
use crate::{GameResult, Ply};

/// A game as it was written, not yet checked against the rules.
#[derive(Default)]
pub(super) struct Draft {
    pub tags: Vec<Tag>,
    pub title: Vec<String>,
    pub diagram: Option<(usize, Diagram)>,
    pub movetext: Vec<Located>,
    pub result: Option<GameResult>,
    /// Prose and comments that may belong to this game or to the next. The token that follows them decides.
    undecided: Vec<Located>,
    /// The number of moves in the main line, faulty ones included.
    plies: usize,
    depth: usize,
    size: usize,
    last_line: usize,
    is_numbered: bool,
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
        let is_among_moves = self.plies > 0 && !self.after_empty_line;
        match (self.tags.is_empty(), is_among_moves) {
            _ if self.is_closed => Context::Unknown,
            (true, false) => Context::Unknown,
            (true, true) => Context::LooseMoves,
            (false, false) => Context::Tagged,
            (false, true) => Context::Pgn,
        }
    }

    /// Whether a token is the first of the next game.
    pub fn is_ended_by(&self, token: &Token) -> bool {
        let is_past_heading = self.plies > 0 || self.is_closed;
        let ends = match token {
            Token::Tag { name, .. } => {
                let repeats = self.tags.first().is_some_and(|first| first.name == *name);
                is_past_heading || self.diagram.is_some() || repeats && (self.after_empty_line || name == "Event")
            }
            Token::Faulty(ReadErrorKind::BadTag(_)) => self.is_closed || is_past_heading && self.after_empty_line,
            Token::Fen { .. } => is_past_heading || self.diagram.is_some(),
            Token::Army(army) => match &self.diagram {
                Some((_, Diagram::Listing(armies))) => {
                    is_past_heading || armies.iter().any(|known| known.color == army.color)
                }
                other => is_past_heading || other.is_some(),
            },
            Token::Number(1, Color::White) if !self.is_closed => {
                self.plies > 0 && self.after_empty_line || self.plies > 1 && self.depth == 0 && self.tags.is_empty()
            }
            Token::Number(..) | Token::Move { .. } | Token::Word(_) => self.is_closed,
            _ => false,
        };
        ends && self.is_game()
    }

    /// Tracks games written as bare moves, such as one UCI move list a line. Only the board shows where such a game
    /// ends: at a line that is illegal here but legal from the start position. Returns the finished game in that case.
    pub fn follow_bare_line(&mut self, line: &VecDeque<Located>) -> Option<Draft> {
        let is_bare = self.tags.is_empty() && self.diagram.is_none() && !self.is_numbered && !self.is_closed;
        let Token::Move { written, .. } = line.front().filter(|_| is_bare)?.token else { return None };
        let play_line = |from: Position| {
            line.iter().try_fold(from, |position, next| match next.token {
                Token::Move { written, .. } => {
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
        if let Some(Located { line, token: Token::Prose(text) }) = self.undecided.first().filter(|_| is_list)
            && !text.starts_with('#')
        {
            self.push(Located { line: *line, token: Token::Faulty(ReadErrorKind::NoPosition(text.clone())) });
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
        let Located { line, token } = &next;
        let is_remark = matches!(token, Token::Prose(_) | Token::Comment(_));
        let is_attached = match token {
            Token::Prose(_) => self.plies == 0 && !self.is_closed && !self.after_empty_line && !self.is_lone_fen(),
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
    fn follow(&mut self, Located { line, token }: &Located) {
        match token {
            Token::Move { .. } | Token::Word(_) => self.plies += usize::from(self.depth == 0),
            Token::Number(..) => self.is_numbered = true,
            Token::Open if !self.is_closed => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            Token::Result(result) if self.depth == 0 && self.is_game() => {
                self.result = self.result.or(Some(*result));
                self.is_closed = true;
            }
            Token::Faulty(problem) => {
                self.is_faulty = true;
                self.is_closed |= matches!(problem, ReadErrorKind::UnclosedComment);
            }
            _ => {}
        }
        self.last_line = *line;
        self.after_empty_line = false;
    }

    fn has_room_for(&mut self, next: &Located) -> bool {
        let had_room = self.size <= MAX_GAME_BYTES;
        self.size += next.token.size();
        if had_room && self.size > MAX_GAME_BYTES {
            self.is_faulty = true;
            self.movetext.push(Located { line: next.line, token: Token::Faulty(ReadErrorKind::TooLong) });
        }
        self.size <= MAX_GAME_BYTES
    }

    fn keep_undecided(&mut self) {
        mem::take(&mut self.undecided).into_iter().for_each(|remark| self.keep(remark));
    }

    fn keep(&mut self, Located { line, token }: Located) {
        match token {
            Token::Tag { name, value } => self.tags.push(Tag { line, name, value }),
            Token::Fen { fen, operations } => self.diagram = Some((line, Diagram::Fen { fen, operations })),
            Token::Army(army) => match &mut self.diagram {
                Some((_, Diagram::Listing(armies))) => armies.push(army),
                diagram => *diagram = Some((line, Diagram::Listing(vec![army]))),
            },
            Token::Prose(text) if self.plies == 0 => self.title.push(text),
            Token::Prose(text) => self.movetext.push(Located { line, token: Token::Comment(text) }),
            Token::Result(_) if self.depth == 0 => {}
            token => self.movetext.push(Located { line, token }),
        }
    }

    /// Sorts the moves by number if they come from a score sheet with columns side by side, where move 21 is read
    /// before move 2.
    pub fn put_columns_in_order(&mut self) {
        let number = |next: &Located| if let Token::Number(number, _) = next.token { Some(number) } else { None };
        if !self.tags.is_empty() || self.movetext.iter().filter_map(number).is_sorted() {
            return;
        }
        let mut numbers: Vec<u16> = self.movetext.iter().filter_map(number).collect();
        numbers.sort_unstable();
        let has_variations = self.movetext.iter().any(|next| matches!(next.token, Token::Open));
        if !has_variations && numbers.windows(2).all(|pair| pair[1] - pair[0] == 1) {
            let mut row = 0;
            let mut rows: Vec<(u16, Located)> = Vec::new();
            for next in self.movetext.drain(..) {
                row = number(&next).unwrap_or(row);
                rows.push((row, next));
            }
            rows.sort_by_key(|&(row, _)| row);
            self.movetext.extend(rows.into_iter().map(|(_, next)| next));
        }
    }
}
