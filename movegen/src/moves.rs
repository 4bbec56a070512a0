//! A move in two bytes.

use std::fmt;
use std::num::NonZeroU16;

use crate::{CastlingSide, File, Role, Square, Variant};

/// A move, as a [`Position`](crate::Position) gives it. `Option<Move>` takes two bytes too.
///
/// Castling is stored as the king going to its rook's square, which is unambiguous in Chess960 as well.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

/// The kind of a move, stored in its top four bits. A promotion is `PROMOTION` plus the index of the new role.
mod kind {
    pub const PLAIN: u16 = 1;
    pub const CASTLING: u16 = 2;
    pub const EN_PASSANT: u16 = 3;
    pub const PROMOTION: u16 = 3;
}

impl Move {
    #[inline(always)]
    const fn pack(from: Square, to: Square, kind: u16) -> Move {
        Move(NonZeroU16::new(from.index() as u16 | (to.index() as u16) << 6 | kind << 12).expect("no kind is zero"))
    }

    #[inline(always)]
    pub(crate) const fn plain(from: Square, to: Square) -> Move {
        Move::pack(from, to, kind::PLAIN)
    }

    #[inline(always)]
    pub(crate) const fn castling(king: Square, rook: Square) -> Move {
        Move::pack(king, rook, kind::CASTLING)
    }

    #[inline(always)]
    pub(crate) const fn en_passant(from: Square, to: Square) -> Move {
        Move::pack(from, to, kind::EN_PASSANT)
    }

    #[inline(always)]
    pub(crate) const fn promoting(from: Square, to: Square, role: Role) -> Move {
        Move::pack(from, to, kind::PROMOTION + role as u16)
    }

    #[inline(always)]
    const fn kind(self) -> u16 {
        self.0.get() >> 12
    }

    /// Where the piece starts; in castling, the king.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_index(self.0.get() as usize)
    }

    /// Where the piece lands; in castling, where the rook starts.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index(self.0.get() as usize >> 6)
    }

    /// What the pawn becomes.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        match self.kind().wrapping_sub(kind::PROMOTION) {
            index @ 1..=4 => Some(Role::ALL[index as usize]),
            _ => None,
        }
    }

    /// Whether it is an ordinary move or capture: not castling, en passant or a promotion.
    #[inline(always)]
    pub const fn is_plain(self) -> bool {
        self.kind() == kind::PLAIN
    }

    /// Whether it captures en passant.
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.kind() == kind::EN_PASSANT
    }

    /// The side that it castles to, if it castles.
    #[inline(always)]
    pub fn castling_side(self) -> Option<CastlingSide> {
        (self.kind() == kind::CASTLING).then(|| CastlingSide::of(self.from(), self.to()))
    }

    /// Where the captured piece stands, if it captures: not on [`Move::to`] for en passant.
    #[inline(always)]
    pub const fn capture_square(self) -> Square {
        // En passant: flipping bit 3 of the index turns the third rank into the fourth, and the sixth into the fifth.
        if self.is_en_passant() { Square::from_index(self.to().index() ^ 8) } else { self.to() }
    }

    /// The move in UCI notation. Castling is `e1g1` in standard chess, and `e1h1` in Chess960 or from other squares.
    pub fn to_uci(self, variant: Variant) -> String {
        let from = self.from();
        let mut to = self.to();
        if let Some(side) = self.castling_side()
            && variant == Variant::Standard
            && (from.file(), to.file()) == (File::E, side.standard_rook_file())
        {
            to = side.king_target(from);
        }
        let squares = [from.file().letter(), from.rank().digit(), to.file().letter(), to.rank().digit()];
        squares.into_iter().chain(self.promotion().map(Role::letter)).collect()
    }

    /// Its sixteen bits, never zero: `from` in the lowest six, then `to`, then the kind. The kinds are 1 for a plain
    /// move, 2 for castling, 3 for en passant, and 4 to 7 for a promotion to a knight, bishop, rook or queen.
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0.get()
    }

    /// Undoes [`Move::to_bits`]. Bits that no move has give `None`, or a move that is illegal in every position.
    #[inline(always)]
    pub fn from_bits(bits: u16) -> Option<Move> {
        NonZeroU16::new(bits).map(Move)
    }
}

/// UCI notation for standard chess.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.to_uci(Variant::Standard))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
