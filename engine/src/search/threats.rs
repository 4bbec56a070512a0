//! The squares that the opponent attacks, used to order quiet moves and to avoid pruning when a king is in danger.

use urok_movegen::{Bitboard, Move, Position, Role, attacks};

/// What the opponent attacks. Each set includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Threats {
    by_pawns: Bitboard,
    by_minors: Bitboard,
    by_rooks: Bitboard,
    pub(super) all: Bitboard,
}

impl Threats {
    #[inline(always)]
    pub(super) fn of(position: &Position) -> Threats {
        let them = !position.turn();
        let occupied = position.occupied();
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
        let by_rooks = all;
        for from in position.pieces(them, Role::Queen) {
            all |= attacks::bishop(from, occupied) | attacks::rook(from, occupied);
        }
        Threats { by_pawns, by_minors, by_rooks, all: all | attacks::king(position.king(them)) }
    }

    /// Whether a cheaper man attacks a piece of the side to move.
    #[inline(always)]
    pub(super) fn chase_a_piece(&self, position: &Position) -> bool {
        let ours = |role| position.pieces(position.turn(), role);
        let minors = ours(Role::Knight) | ours(Role::Bishop);
        (minors & self.by_pawns | ours(Role::Rook) & self.by_minors | ours(Role::Queen) & self.by_rooks).any()
    }

    /// Whether the king of the side to move is cornered: at least two squares next to it are attacked, and it has at
    /// most one flight square.
    #[inline(always)]
    pub(super) fn is_king_cornered(&self, position: &Position) -> bool {
        let ring = attacks::king(position.king(position.turn()));
        (ring & self.all).has_several() & !(ring & !self.all & !position.by_color(position.turn())).has_several()
    }
}

/// Whether the man that moves would attack the king. Discovered checks are not seen.
#[inline(always)]
pub(super) fn gives_direct_check(position: &Position, mv: Move) -> bool {
    let king = position.king(!position.turn());
    position.piece_at(mv.from()).is_some_and(|piece| attacks::of(piece, mv.to(), position.occupied()).contains(king))
}

/// For each role, the squares, of those given, from which it would give check.
#[inline(always)]
pub(super) fn checking_squares(position: &Position, within: Bitboard) -> [Bitboard; 6] {
    let them = !position.turn();
    let occupied = position.occupied();
    let king = position.king(them);
    let diagonal = attacks::bishop(king, occupied) & within;
    let straight = attacks::rook(king, occupied) & within;
    [
        attacks::pawn(them, king) & within,
        attacks::knight(king) & within,
        diagonal,
        straight,
        diagonal | straight,
        Bitboard::EMPTY,
    ]
}
