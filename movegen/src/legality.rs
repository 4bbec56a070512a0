//! Whether one given move is legal, and the rule that it breaks if not.

use crate::castling::back_rank;
use crate::generate::PawnTargets;
use crate::{Bitboard, CastlingSide, Color, File, Move, Piece, Position, Rank, Role, Square, attacks};

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum IllegalMove {
    #[error("a move is written as two squares, like e2e4 or e7e8q")]
    Unreadable,
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    #[error("the {role} on {square} is {owner}'s, and it is not {owner}'s move")]
    NotOwnPiece { role: Role, square: Square, owner: Color },
    #[error("a {role} cannot go from {from} to {to}")]
    Unreachable { role: Role, from: Square, to: Square },
    #[error("the {role} on {square} is in the way")]
    Blocked { role: Role, square: Square },
    #[error("the {role} on {square} is of the same side, and cannot be captured")]
    OwnMan { role: Role, square: Square },
    #[error("en passant is allowed only right after the pawn on {0} has advanced two squares")]
    EnPassantClosed(Square),
    #[error("a pawn moves diagonally only to capture, and there is nothing to capture on {0}")]
    NothingToCapture(Square),
    #[error("a pawn that reaches the last rank must become a queen, rook, bishop or knight, as in e8=Q or e7e8q")]
    PromotionNeeded,
    #[error("only a pawn that reaches the last rank is promoted")]
    PromotionImpossible,
    #[error("the king would be in check on {0}")]
    KingIntoCheck(Square),
    #[error("the king would stay in check from the {role} on {square}")]
    CheckUnanswered { role: Role, square: Square },
    #[error("the {role} on {square} is pinned: the move would put its own king in check")]
    Pinned { role: Role, square: Square },
    #[error("the right to castle {0} is gone: the king or that rook has moved")]
    NoCastlingRight(CastlingSide),
    #[error("castling needs {0} to be empty")]
    CastlingBlocked(Square),
    #[error("the king may not castle while it is in check")]
    CastlingOutOfCheck,
    #[error("the king would cross {0}, which is attacked")]
    CastlingAcrossAttack(Square),
    #[error("the move belongs to another position")]
    OtherPosition,
}

impl Position {
    /// Whether a move, which may come from another position, is legal in this one.
    #[inline(always)]
    pub fn is_legal(&self, mv: Move) -> bool {
        let us = self.turn();
        let from = mv.from();
        let to = mv.to();
        let Some(piece) = self.piece_at(from).filter(|piece| piece.color() == us) else { return false };
        let promotes = piece.role() == Role::Pawn && back_rank(!us).contains(to);
        if mv.is_plain() && !promotes || mv.promotion().is_some() && promotes {
            self.reach(piece, from).contains(to) && self.keeps_king_safe(piece.role(), from, to)
        } else if mv.is_en_passant() {
            self.en_passant() == Some(to) && self.en_passant_capturers(to).contains(from)
        } else {
            (self.castling_rooks() & back_rank(us)).contains(to)
                && matches!(self.castle_with(to), Ok(castling) if castling == mv)
        }
    }

    #[inline(always)]
    fn reach(&self, piece: Piece, from: Square) -> Bitboard {
        match piece.role() {
            Role::Pawn => PawnTargets::of(self, from.into()).all(),
            _ => attacks::of(piece, from, self.occupied()) & !self.by_color(piece.color()),
        }
    }

    #[inline(always)]
    fn keeps_king_safe(&self, role: Role, from: Square, to: Square) -> bool {
        if role == Role::King {
            return self.is_safe_for_king(to);
        }
        self.squares_that_answer_check().contains(to)
            && (!self.pinned().contains(from) || self.pin_line(from).contains(to))
    }

    /// Reads a move in UCI notation. Castling may be `e1g1`, `e1h1`, `O-O` or `0-0`.
    pub fn parse_move(&self, text: &str) -> Result<Move, IllegalMove> {
        match text {
            "O-O" | "0-0" | "o-o" => return self.castle(CastlingSide::Short),
            "O-O-O" | "0-0-0" | "o-o-o" => return self.castle(CastlingSide::Long),
            _ => {}
        }
        let square = |range| text.get(range).and_then(Square::from_name).ok_or(IllegalMove::Unreadable);
        let from = square(0..2)?;
        let to = square(2..4)?;
        let promotion = match text.as_bytes()[4..] {
            [] => None,
            [letter] => Some(Role::from_letter(letter.into()).ok_or(IllegalMove::Unreadable)?),
            _ => return Err(IllegalMove::Unreadable),
        };
        self.find_move(from, to, promotion)
    }

    /// The legal move between two squares, or the rule that it would break. The king castles by going to its rook, or
    /// two squares from the e-file.
    pub fn find_move(&self, from: Square, to: Square, promotion: Option<Role>) -> Result<Move, IllegalMove> {
        let piece = self.piece_at(from).ok_or(IllegalMove::NoPiece(from))?;
        let role = piece.role();
        if piece.color() != self.turn() {
            return Err(IllegalMove::NotOwnPiece { role, square: from, owner: piece.color() });
        }
        if role == Role::King && promotion.is_none() && self.means_castling(from, to) {
            return self.castle(CastlingSide::of(from, to));
        }
        let en_passant =
            role == Role::Pawn && self.en_passant() == Some(to) && attacks::pawn(self.turn(), from).contains(to);
        if !en_passant && !self.reach(piece, from).contains(to) {
            return Err(self.why_out_of_reach(piece, from, to));
        }
        let mv = match (role == Role::Pawn && back_rank(!self.turn()).contains(to), promotion) {
            (true, Some(role)) if Role::PROMOTIONS.contains(&role) => Move::promoting(from, to, role),
            (true, _) => return Err(IllegalMove::PromotionNeeded),
            (false, Some(_)) => return Err(IllegalMove::PromotionImpossible),
            (false, None) if en_passant => Move::en_passant(from, to),
            (false, None) => Move::plain(from, to),
        };
        if self.is_legal(mv) { Ok(mv) } else { Err(self.why_king_is_unsafe(role, mv)) }
    }

    fn means_castling(&self, king: Square, to: Square) -> bool {
        let home = back_rank(self.turn());
        let two_squares = king.file() == File::E && matches!(to.file(), File::C | File::G);
        home.contains(king) && home.contains(to) && (two_squares || self.castling_rooks().contains(to))
    }

    fn why_out_of_reach(&self, piece: Piece, from: Square, to: Square) -> IllegalMove {
        let role = piece.role();
        let us = piece.color();
        let mut on_empty_board = attacks::of(piece, from, Bitboard::EMPTY);
        if role == Role::Pawn {
            let ahead = Bitboard::from(from).forward(us);
            on_empty_board |= ahead | (ahead & Bitboard::rank(Rank::Third.relative_to(us))).forward(us);
        }
        if !on_empty_board.contains(to) {
            return IllegalMove::Unreachable { role, from, to };
        }
        let in_the_way = (attacks::between(from, to) | to) & self.occupied();
        let nearest = if to > from { in_the_way.first() } else { in_the_way.last() };
        let passed = Bitboard::from(to).forward(!us) & Bitboard::rank(Rank::Fifth.relative_to(us));
        match nearest.and_then(|square| self.man_at(square)) {
            Some((role, square)) if square == to && self.by_color(us).contains(to) => {
                IllegalMove::OwnMan { role, square }
            }
            Some((role, square)) => IllegalMove::Blocked { role, square },
            None => (passed & self.pieces(!us, Role::Pawn))
                .first()
                .map_or(IllegalMove::NothingToCapture(to), IllegalMove::EnPassantClosed),
        }
    }

    fn why_king_is_unsafe(&self, role: Role, mv: Move) -> IllegalMove {
        if role == Role::King {
            return IllegalMove::KingIntoCheck(mv.to());
        }
        let king = self.king(self.turn());
        let is_answered = |checker| checker == mv.capture_square() || attacks::between(king, checker).contains(mv.to());
        match self.checkers().into_iter().find(|&checker| !is_answered(checker)).and_then(|square| self.man_at(square))
        {
            Some((role, square)) => IllegalMove::CheckUnanswered { role, square },
            None => IllegalMove::Pinned { role, square: mv.from() },
        }
    }

    fn man_at(&self, square: Square) -> Option<(Role, Square)> {
        Some((self.piece_at(square)?.role(), square))
    }
}
