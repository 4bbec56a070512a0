//! The squares that matter to the ordering of quiet moves.

use urok_movegen::{Bitboard, Position, Role, attacks};

/// What the opponent attacks.
#[derive(Clone, Copy)]
pub(super) struct Threats {
    /// For each role, the squares where a cheaper man would capture it.
    pub(super) by_cheaper: [Bitboard; 6],
    pub(super) all: Bitboard,
}

impl Threats {
    /// For a picker that gives quiet moves only in check, where it does not rely on these.
    pub(super) const NONE: Threats = Threats { by_cheaper: [Bitboard::EMPTY; 6], all: Bitboard::EMPTY };

    #[inline(always)]
    pub(super) fn of(position: &Position) -> Threats {
        let (them, occupied) = (!position.turn(), position.occupied());
        let by_pawns = attacks::pawns(them, position.pieces(them, Role::Pawn));
        let mut all = by_pawns;
        for from in position.pieces(them, Role::Knight) {
            all |= attacks::knight(from);
        }
        for from in position.pieces(them, Role::Bishop) {
            all |= attacks::bishop(from, occupied);
        }
        let by_minors = all;
        for from in position.pieces(them, Role::Rook) {
            all |= attacks::rook(from, occupied);
        }
        let by_cheaper = [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, all, Bitboard::EMPTY];
        for from in position.pieces(them, Role::Queen) {
            all |= attacks::bishop(from, occupied) | attacks::rook(from, occupied);
        }
        Threats { by_cheaper, all: all | attacks::king(position.king(them)) }
    }
}

/// For each role, the squares, of those given, from which it would give check.
#[inline(always)]
pub(super) fn checking_squares(position: &Position, within: Bitboard) -> [Bitboard; 6] {
    let (them, occupied) = (!position.turn(), position.occupied());
    let king = position.king(them);
    let (diagonal, straight) = (attacks::bishop(king, occupied) & within, attacks::rook(king, occupied) & within);
    [
        attacks::pawn(them, king) & within,
        attacks::knight(king) & within,
        diagonal,
        straight,
        diagonal | straight,
        Bitboard::EMPTY,
    ]
}
