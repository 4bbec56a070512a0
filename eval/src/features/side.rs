//! One side's men, and what they attack.

use arrayvec::ArrayVec;
use urok_movegen::{Bitboard, Color, Piece, Position, Role, Square, attacks};

use super::kinds::PIECE;
use super::squares::and_around;
use super::{Feature, count};
use crate::piece_value;

/// All that the features depend on. Each side has one king, at most 16 men, and no pawn on a back rank.
#[derive(Clone, Copy, Default)]
pub struct Men {
    /// By `Piece::index`.
    pub squares: [Bitboard; 12],
    /// The rooks that may still castle.
    pub castling_rooks: Bitboard,
}

impl Men {
    /// The men of a position.
    #[inline(always)]
    pub fn of(position: &Position) -> Men {
        let mut men = Men { castling_rooks: position.castling_rooks(), ..Men::default() };
        for piece in Piece::ALL {
            men.squares[piece.index()] = position.pieces(piece.color(), piece.role());
        }
        men
    }
}

pub(super) struct Side {
    pub(super) color: Color,
    pub(super) king: Square,
    pub(super) pawns: Bitboard,
    pub(super) knights: Bitboard,
    pub(super) bishops: Bitboard,
    pub(super) rooks: Bitboard,
    pub(super) queens: Bitboard,
    /// All but the pawns and the king.
    pub(super) pieces: Bitboard,
    pub(super) men: Bitboard,
    pub(super) castling_rooks: Bitboard,
    pub(super) attacks: Attacks,
}

/// Kept apart from `Side`, which an array would force out of the registers.
pub(super) type Reaches = ArrayVec<Reach, 15>;

/// What one piece attacks.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub(super) role: Role,
    pub(super) from: Square,
    pub(super) squares: Bitboard,
}

#[derive(Default)]
pub(super) struct Attacks {
    pub(super) by_pawns: Bitboard,
    pub(super) by_knights: Bitboard,
    pub(super) by_bishops: Bitboard,
    pub(super) by_rooks: Bitboard,
    pub(super) by_queens: Bitboard,
    pub(super) by_king: Bitboard,
    pub(super) any: Bitboard,
    /// The squares attacked at least twice. Two pawns count as one attacker.
    pub(super) twice: Bitboard,
    pub(super) thrice: Bitboard,
}

impl Attacks {
    /// By pawns, knights or bishops.
    #[inline(always)]
    pub(super) fn by_light_men(&self) -> Bitboard {
        self.by_pawns | self.by_knights | self.by_bishops
    }
}

impl Side {
    /// Fills in only the pawns' and the king's attacks. `add_pieces` adds the others.
    #[inline(always)]
    pub(super) fn new(men: &Men, color: Color) -> Side {
        let of = |role| men.squares[Piece::new(color, role).index()];
        let pawns = of(Role::Pawn);
        let knights = of(Role::Knight);
        let bishops = of(Role::Bishop);
        let rooks = of(Role::Rook);
        let queens = of(Role::Queen);
        let king = Square::from_index(of(Role::King).0.trailing_zeros() as usize % 64);
        let pieces = knights | bishops | rooks | queens;
        let by_pawns = attacks::pawns(color, pawns);
        let by_king = attacks::king(king);
        let attacks =
            Attacks { by_pawns, by_king, any: by_pawns | by_king, twice: by_pawns & by_king, ..Attacks::default() };
        let castling_rooks = men.castling_rooks & rooks;
        let men = pieces | pawns | king;
        Side { color, king, pawns, knights, bishops, rooks, queens, pieces, men, castling_rooks, attacks }
    }

    /// Adds the attacks of this side's pieces, and visits each piece's `PIECE` feature while its attacks are at hand.
    #[inline(always)]
    pub(super) fn add_pieces(&mut self, them: &Side, reaches: &mut Reaches, visit: &mut impl FnMut(Feature)) {
        self.attacks.by_knights = self.add_role(Role::Knight, self.knights, them, reaches, visit);
        self.attacks.by_bishops = self.add_role(Role::Bishop, self.bishops, them, reaches, visit);
        self.attacks.by_rooks = self.add_role(Role::Rook, self.rooks, them, reaches, visit);
        self.attacks.by_queens = self.add_role(Role::Queen, self.queens, them, reaches, visit);
    }

    /// Adds the attacks of this side's pieces, and nothing else.
    #[inline(always)]
    pub(super) fn add_attacks(&mut self, them: &Side) {
        self.add_pieces(them, &mut Reaches::new(), &mut |_| {});
    }

    #[inline(always)]
    fn add_role(
        &mut self,
        role: Role,
        squares: Bitboard,
        them: &Side,
        reaches: &mut Reaches,
        visit: &mut impl FnMut(Feature),
    ) -> Bitboard {
        let open = !(self.men | them.attacks.by_pawns);
        let mut attacked = Bitboard::EMPTY;
        for from in squares {
            let reach = attacks::of(Piece::new(self.color, role), from, self.men | them.men);
            reaches.push(Reach { role, from, squares: reach });
            self.attacks.thrice |= self.attacks.twice & reach;
            self.attacks.twice |= self.attacks.any & reach;
            self.attacks.any |= reach;
            attacked |= reach;
            let mobility = count(reach & open) / if role == Role::Queen { 2 } else { 1 };
            visit(PIECE.with([role.index() - 1, count(reach & them.attacks.by_king), mobility], self.color));
        }
        attacked
    }

    /// Flips the squares vertically for Black, so that this side's pawns move up the board. It is its own inverse.
    #[inline(always)]
    pub(super) fn relative(&self, squares: Bitboard) -> Bitboard {
        Bitboard(self.color.pick(squares.0, squares.0.swap_bytes()))
    }

    /// The `Role::index` of its pawn or piece on a square, put together bit by bit so that nothing branches.
    #[inline(always)]
    pub(super) fn role_index_on(&self, square: Square) -> usize {
        let bit = |squares: Bitboard| usize::from(squares.contains(square));
        bit(self.knights | self.rooks) + 2 * bit(self.bishops | self.rooks) + 4 * bit(self.queens)
    }

    /// The squares within two steps of its king.
    #[inline(always)]
    pub(super) fn king_zone(&self) -> Bitboard {
        and_around(self.attacks.by_king)
    }

    /// What its pieces are worth, in pawns.
    #[inline(always)]
    pub(super) fn force(&self) -> usize {
        let worth = |role, squares| (piece_value(role) / piece_value(Role::Pawn)) as usize * count(squares);
        worth(Role::Knight, self.knights)
            + worth(Role::Bishop, self.bishops)
            + worth(Role::Rook, self.rooks)
            + worth(Role::Queen, self.queens)
    }
}
