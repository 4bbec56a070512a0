//! The squares that matter to the ordering of quiet moves.

use urok_movegen::{Bitboard, Position, Role, attacks};

/// What the opponent attacks.
#[derive(Clone, Copy, Default)]
pub(super) struct Threats {
    /// For each role, the squares where a cheaper man would capture it.
    pub(super) by_cheaper: [Bitboard; 6],
    pub(super) all: Bitboard,
}

impl Threats {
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

/// For each role, the squares from which it would give check.
#[inline(always)]
pub(super) fn checking_squares(position: &Position) -> [Bitboard; 6] {
    let (them, occupied) = (!position.turn(), position.occupied());
    let king = position.king(them);
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    [attacks::pawn(them, king), attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY]
}
