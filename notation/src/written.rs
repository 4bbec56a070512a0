//! A move as it is written, before a language and a board give it a meaning.

use urok_movegen::{CastlingSide, File, Rank, Role, Square};

use crate::cursor::{Cursor, is_space};
use crate::language::{Language, PieceSign};
use crate::marks::read_marks;
use crate::{GameResult, Nag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WrittenMove {
    Pass,
    Castling(CastlingSide),
    Step(Step),
}

/// Any move but castling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub piece: Option<PieceSign>,
    pub from_file: Option<File>,
    pub from_rank: Option<Rank>,
    pub to_file: File,
    /// Only a pawn's capture may leave it out.
    pub to_rank: Option<Rank>,
    pub promotion: Option<PieceSign>,
}

impl WrittenMove {
    /// Reads a text that is one move, with or without marks.
    pub fn parse(text: &str) -> Option<WrittenMove> {
        let mut cursor = Cursor(text.trim_matches(is_space));
        WrittenMove::read(&mut cursor, &mut Vec::new()).filter(|_| cursor.0.is_empty())
    }

    /// Reads a move up to the end of its word, and adds its marks to `nags`.
    pub fn read(cursor: &mut Cursor, nags: &mut Vec<Nag>) -> Option<WrittenMove> {
        let forms = [read_piece_move, read_bare_move, read_castling, read_pass];
        forms.iter().find_map(|form| cursor.attempt(|cursor| form(cursor).filter(|_| read_marks(cursor, nags, true))))
    }

    /// Whether castling or a move with a whole square starts here, whatever follows it.
    pub fn starts_at(cursor: Cursor) -> bool {
        let mut moves =
            [read_piece_move, read_bare_move, read_castling].into_iter().filter_map(|form| form(&mut { cursor }));
        moves.any(|written| !matches!(written, WrittenMove::Step(Step { to_rank: None, .. })))
    }

    /// Whether it is a square and no more, as prose names one.
    pub fn is_square(self) -> bool {
        matches!(self, WrittenMove::Step(Step { piece: None, from_file: None, promotion: None, .. }))
    }

    /// The piece letters or figurines in the move, which help to identify its language.
    pub fn signs(self) -> impl Iterator<Item = PieceSign> {
        let WrittenMove::Step(step) = self else { return [None; 2].into_iter().flatten() };
        [step.piece, step.promotion].into_iter().flatten()
    }

    /// Whether it is two squares and no piece, as in UCI.
    pub fn is_coordinates(self) -> bool {
        matches!(self, WrittenMove::Step(step) if step.piece.is_none() && step.from().is_some())
    }
}

impl Step {
    pub fn from(self) -> Option<Square> {
        Some(Square::new(self.from_file?, self.from_rank?))
    }

    pub fn to(self) -> Option<Square> {
        Some(Square::new(self.to_file, self.to_rank?))
    }

    /// The other reading of `bc4`, in which the first letter is a piece typed in lower case.
    pub fn with_file_as_piece(self) -> Option<Step> {
        let letter = self.from_file.filter(|_| self.piece.is_none() && self.from_rank.is_none())?.to_string();
        self.to_rank.and(Some(Step { piece: Some(PieceSign::read(&mut Cursor(&letter))?), from_file: None, ..self }))
    }
}

fn read_pass(cursor: &mut Cursor) -> Option<WrittenMove> {
    cursor.eat_any(&["--", "Z0", "0000"]).then_some(WrittenMove::Pass)
}

fn read_castling(cursor: &mut Cursor) -> Option<WrittenMove> {
    let circle = |cursor: &mut Cursor| cursor.eat_any(&["O", "0"]).then_some(());
    let dash_and_circle = |cursor: &mut Cursor| {
        cursor.attempt(|cursor| read_between_spaces(cursor, &["-"]));
        circle(cursor)
    };
    circle(cursor).and_then(|()| dash_and_circle(cursor))?;
    let is_before_result = GameResult::starts_at(*cursor) || cursor.0.starts_with("0-0");
    let is_long = !is_before_result && cursor.attempt(dash_and_circle).is_some();
    Some(WrittenMove::Castling(if is_long { CastlingSide::Long } else { CastlingSide::Short }))
}

fn read_piece_move(cursor: &mut Cursor) -> Option<WrittenMove> {
    let start = *cursor;
    let could_be_file = { start }.file().is_some();
    if could_be_file && start.peek()?.is_lowercase() {
        return None;
    }
    let piece = PieceSign::read(cursor)?;
    if !cursor.since(start).is_ascii() {
        cursor.skip_spaces();
    }
    let squares = *cursor;
    let step = read_squares(cursor, piece.role_in(Language::English) == Some(Role::Pawn))?;
    // `B2-B4` is a pawn's move in capitals, and `B2c3` a bishop's.
    let in_capitals = cursor.since(squares).contains(|sign: char| sign.is_uppercase() || sign == '-');
    let starts_with_square = could_be_file && step.from_file.is_none() && step.from_rank.is_some() && in_capitals;
    (step.to_rank.is_some() && !starts_with_square).then_some(WrittenMove::Step(Step { piece: Some(piece), ..step }))
}

fn read_bare_move(cursor: &mut Cursor) -> Option<WrittenMove> {
    // `xf6` has lost its piece.
    (!{ *cursor }.eat("x")).then_some(())?;
    let step = read_squares(cursor, true)?;
    let is_capture = step.from_file.is_some_and(|file| file.index().abs_diff(step.to_file.index()) == 1);
    let is_complete = (step.to_rank.is_some() || is_capture) && (step.from_rank.is_none() || step.from_file.is_some());
    is_complete.then_some(WrittenMove::Step(step))
}

/// Reads all that follows the piece.
fn read_squares(cursor: &mut Cursor, may_be_pawn: bool) -> Option<Step> {
    let file = cursor.file();
    let rank = cursor.rank();
    let target = cursor.attempt(|cursor| {
        cursor.attempt(|cursor| read_between_spaces(cursor, &["x", ":", "-"]));
        // In `e8b` the last letter is no file.
        Some((cursor.file()?, cursor.rank())).filter(|(_, to_rank)| to_rank.is_some() || rank.is_none())
    });
    let ((from_file, from_rank), (to_file, to_rank)) = match target {
        Some(target) => ((file, rank), target),
        None => ((None, None), (file?, rank)),
    };
    let may_be_last_rank = matches!(to_rank, None | Some(Rank::First | Rank::Eighth));
    let may_promote = may_be_pawn && may_be_last_rank || cursor.peek() == Some('=');
    let promotion = if may_promote { cursor.attempt(read_promotion) } else { None };
    Some(Step { piece: None, from_file, from_rank, to_file, to_rank, promotion })
}

fn read_between_spaces(cursor: &mut Cursor, signs: &[&str]) -> Option<()> {
    cursor.skip_spaces();
    cursor.eat_any(signs).then(|| cursor.skip_spaces())
}

fn read_promotion(cursor: &mut Cursor) -> Option<PieceSign> {
    if cursor.eat("(") {
        return PieceSign::read(cursor).filter(|_| cursor.eat(")"));
    }
    cursor.eat_any(&["=", "/"]);
    let as_in_uci = cursor.take(|letter| Role::PROMOTIONS.into_iter().find(|role| role.letter() == letter));
    as_in_uci.map(PieceSign::universal).or_else(|| PieceSign::read(cursor))
}
