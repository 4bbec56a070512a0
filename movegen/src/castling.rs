//! Castling, in the form that holds for both standard chess and Chess960.

use std::fmt;

use crate::{Bitboard, Color, File, IllegalMove, Move, Position, Rank, Square, attacks};

/// The two games differ only in where castling may start, and so in how it is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    /// The king starts on the e-file, and the rooks in the corners.
    #[default]
    Standard,
    /// The king starts anywhere between its rooks.
    Chess960,
}

/// Which rook the king castles with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastlingSide {
    /// Towards the h-file: O-O.
    Short,
    /// Towards the a-file: O-O-O.
    Long,
}

impl CastlingSide {
    /// Short, then long.
    pub const ALL: [CastlingSide; 2] = [CastlingSide::Short, CastlingSide::Long];

    #[inline(always)]
    pub(crate) fn of(king: Square, rook: Square) -> CastlingSide {
        if rook > king { CastlingSide::Short } else { CastlingSide::Long }
    }

    #[inline(always)]
    fn pick<T>(self, short: T, long: T) -> T {
        if self == CastlingSide::Short { short } else { long }
    }

    pub(crate) fn standard_rook_file(self) -> File {
        self.pick(File::H, File::A)
    }

    /// The outermost of `rooks` on this side of the king.
    pub(crate) fn outermost(self, king: Square, rooks: Bitboard) -> Option<Square> {
        let rooks = rooks & Bitboard::rank(king.rank());
        self.pick(rooks.last(), rooks.first()).filter(|&rook| CastlingSide::of(king, rook) == self)
    }

    /// Where a king that starts on `king` lands.
    #[inline(always)]
    pub fn king_target(self, king: Square) -> Square {
        Square::new(self.pick(File::G, File::C), king.rank())
    }

    /// Where the rook lands when the king starts on `king`.
    #[inline(always)]
    pub fn rook_target(self, king: Square) -> Square {
        Square::new(self.pick(File::F, File::D), king.rank())
    }
}

impl fmt::Display for CastlingSide {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.pick("short", "long"))
    }
}

#[inline(always)]
pub(crate) fn back_rank(color: Color) -> Bitboard {
    color.pick(Bitboard::rank(Rank::First), Bitboard::rank(Rank::Eighth))
}

impl Position {
    /// The rook with which `color` still has the right to castle to this side.
    pub fn castling_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
        side.outermost(self.king(color), self.castling_rooks() & back_rank(color))
    }

    /// Chess960 if a castling right has its king or rook off their standard squares.
    pub fn variant(&self) -> Variant {
        let is_standard = |color, side: CastlingSide| {
            let standard_files = (File::E, side.standard_rook_file());
            self.castling_rook(color, side).is_none_or(|rook| (self.king(color).file(), rook.file()) == standard_files)
        };
        let standard = Color::ALL.iter().all(|&color| CastlingSide::ALL.iter().all(|&side| is_standard(color, side)));
        if standard { Variant::Standard } else { Variant::Chess960 }
    }

    /// The move that castles to this side, or the condition that it breaks.
    pub fn castle(&self, side: CastlingSide) -> Result<Move, IllegalMove> {
        self.castle_with(self.castling_rook(self.turn(), side).ok_or(IllegalMove::NoCastlingRight(side))?)
    }

    /// The move that castles with `rook`, or the rule that it breaks. `rook` must have its castling right.
    #[inline(always)]
    pub(crate) fn castle_with(&self, rook: Square) -> Result<Move, IllegalMove> {
        let king = self.king(self.turn());
        let side = CastlingSide::of(king, rook);
        let king_target = side.king_target(king);
        let rook_target = side.rook_target(king);
        let crossed = attacks::between(king, king_target);
        let others = self.occupied() ^ king ^ rook;
        let needed = crossed | king_target | attacks::between(rook, rook_target) | rook_target;
        if let Some(square) = (needed & others).first() {
            return Err(IllegalMove::CastlingBlocked(square));
        }
        if self.in_check() {
            return Err(IllegalMove::CastlingOutOfCheck);
        }
        for square in crossed {
            if self.is_attacked(square, !self.turn(), self.occupied()) {
                return Err(IllegalMove::CastlingAcrossAttack(square));
            }
        }
        // Tested with the rook on its new square: in Chess960 it may have been blocking an attack on the king's target.
        if self.is_attacked(king_target, !self.turn(), others | rook_target) {
            return Err(IllegalMove::KingIntoCheck(king_target));
        }
        Ok(Move::castling(king, rook))
    }
}
