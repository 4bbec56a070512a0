//! Plain questions about one position.

use urok_eval::piece_value;
use urok_movegen::{Bitboard, Color, Move, Position, Role, Square, attacks};

/// A man on its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Man {
    pub role: Role,
    pub square: Square,
}

impl Man {
    /// The man on a square, if there is one.
    pub fn on(position: &Position, square: Square) -> Option<Man> {
        position.piece_at(square).map(|piece| Man { role: piece.role(), square })
    }

    /// In centipawns, with the king above all.
    pub(crate) fn worth(self) -> i32 {
        if self.role == Role::King { 10_000 } else { piece_value(self.role) }
    }
}

pub(crate) fn men_on(position: &Position, squares: Bitboard) -> impl Iterator<Item = Man> {
    squares.into_iter().filter_map(|square| Man::on(position, square))
}

/// The squares that the man on `square` attacks or defends.
pub(crate) fn attacks_from(position: &Position, square: Square) -> Bitboard {
    position.piece_at(square).map_or(Bitboard::EMPTY, |piece| attacks::of(piece, square, position.occupied()))
}

pub(crate) fn attackers_of(position: &Position, square: Square, side: Color) -> Bitboard {
    position.attackers(square, side, position.occupied())
}

/// The first man behind `front`, as seen by the bishop, rook or queen on `slider`.
pub(crate) fn man_behind(position: &Position, slider: Square, front: Square) -> Option<Man> {
    let without_front = position.occupied() & !Bitboard::from(front);
    let uncovered = attacks::of(position.piece_at(slider)?, slider, without_front) & !attacks_from(position, slider);
    Man::on(position, (uncovered & without_front).first()?)
}

pub(crate) fn gives_check(position: &Position, mv: Move) -> bool {
    position.play(mv).is_ok_and(|after| after.in_check())
}

/// Whether a move captures, promotes, checks or answers a check.
pub(crate) fn is_forcing(position: &Position, mv: Move) -> bool {
    position.in_check() || position.captured(mv).is_some() || mv.promotion().is_some() || gives_check(position, mv)
}

/// What the side to move wins if both capture on one square, cheapest man first, for as long as it pays.
pub(crate) fn won_by_exchange_on(position: &Position, square: Square) -> i32 {
    let moves = position.legal_moves();
    let captures = moves.iter().copied().filter(|mv| mv.to() == square);
    let cheapest = captures.min_by_key(|mv| position.piece_at(mv.from()).map(|piece| piece.index()));
    let exchange =
        |mv| Some(piece_value(position.captured(mv)?) - won_by_exchange_on(&position.play(mv).ok()?, square));
    cheapest.and_then(exchange).unwrap_or(0).max(0)
}

/// Whether the pieces of both sides are together worth no more than two rooks and a minor piece each.
pub(crate) fn is_endgame(position: &Position) -> bool {
    let pieces = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
    pieces.iter().map(|&role| piece_value(role) * position.by_role(role).count() as i32).sum::<i32>() <= 2600
}
