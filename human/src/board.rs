//! What a person sees on the board without calculating.

use urok_eval::{material, piece_value};
use urok_movegen::{Bitboard, Color, Piece, Position, Role, Square, attacks};

/// The material of both sides, pawns included, at or below which a game is in its ending.
const ENDING_MATERIAL: i32 = 3600;
const OPENING_MOVES: u16 = 10;
const OPENING_MEN: u32 = 26;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    Opening,
    Middlegame,
    Ending,
}

impl Phase {
    pub(crate) fn of(position: &Position) -> Phase {
        // The men are counted too, since many FENs of late positions give the move number as 1.
        if position.fullmove_number() <= OPENING_MOVES && position.occupied().count() >= OPENING_MEN {
            Phase::Opening
        } else if material(position, Color::White) + material(position, Color::Black) > ENDING_MATERIAL {
            Phase::Middlegame
        } else {
            Phase::Ending
        }
    }
}

pub(crate) const BACKWARD: usize = 0;
const FORWARD: usize = 2;

/// Backward, sideways or forward for `color`, as 0, 1 or 2.
pub(crate) fn heading(from: Square, to: Square, color: Color) -> usize {
    let rank = |square: Square| square.relative_to(color).rank().index();
    less_same_or_more(rank(to), rank(from))
}

/// As 0, 1 or 2.
pub(crate) fn less_same_or_more<T: Ord>(one: T, other: T) -> usize {
    (one.cmp(&other) as isize + 1) as usize
}

pub(crate) fn role_at(position: &Position, square: Square) -> Role {
    position.piece_at(square).map_or(Role::Pawn, Piece::role)
}

pub(crate) fn attackers(position: &Position, square: Square, color: Color) -> Bitboard {
    position.attackers(square, color, position.occupied())
}

/// The squares that the man on `square` attacks.
pub(crate) fn reach(position: &Position, square: Square) -> Bitboard {
    position.piece_at(square).map_or(Bitboard::EMPTY, |piece| attacks::of(piece, square, position.occupied()))
}

/// How many squares the man on `square` attacks that its own side does not hold.
pub(crate) fn scope(position: &Position, square: Square) -> u32 {
    let own_men = position.piece_at(square).map_or(Bitboard::EMPTY, |man| position.by_color(man.color()));
    (reach(position, square) & !own_men).count()
}

/// Whether the side that has just moved could mate if it moved again.
pub(crate) fn threatens_mate(position: &Position) -> bool {
    position.pass().is_some_and(|passed| {
        passed.legal_moves().iter().any(|&mv| passed.play(mv).is_ok_and(|after| after.is_checkmate()))
    })
}

/// The material that the man on `square` seems about to lose: it is unguarded, attacked by a cheaper man, or attacked
/// more often than guarded.
pub(crate) fn danger(position: &Position, square: Square) -> i32 {
    let Some(man) = position.piece_at(square) else { return 0 };
    let enemies = attackers(position, square, !man.color());
    let guards = attackers(position, square, man.color());
    let value = piece_value(man.role());
    if enemies.is_empty() {
        return 0;
    }
    if guards.is_empty() {
        return value;
    }
    let takers = enemies & !position.by_role(Role::King);
    match takers.into_iter().map(|taker| piece_value(role_at(position, taker))).min() {
        Some(cheapest) if cheapest <= value && enemies.count() > guards.count() => value,
        Some(cheapest) => (value - cheapest).max(0),
        None => 0,
    }
}

pub(crate) fn men_in_danger(position: &Position, color: Color) -> Bitboard {
    let men = position.by_color(color).into_iter().filter(|&square| danger(position, square) > 0);
    men.fold(Bitboard::EMPTY, |found, square| found | square)
}

/// The most valuable of these men.
pub(crate) fn dearest(position: &Position, men: Bitboard) -> Option<Role> {
    men.into_iter().map(|square| role_at(position, square)).max_by_key(|role| role.index())
}

pub(crate) fn is_passed(position: &Position, pawn: Square, color: Color) -> bool {
    let stops_it = |enemy: Square| {
        enemy.file().index().abs_diff(pawn.file().index()) <= 1 && heading(pawn, enemy, color) == FORWARD
    };
    !position.pieces(!color, Role::Pawn).into_iter().any(stops_it)
}

/// Whether the man on `square` attacks an enemy that stands in front of its king or queen.
pub(crate) fn pins(position: &Position, square: Square) -> bool {
    let Some(man) = position.piece_at(square) else { return false };
    let enemies = position.by_color(!man.color());
    let attacked = reach(position, square);
    let behind = attacks::of(man, square, position.occupied() & !(attacked & enemies & !position.by_role(Role::Pawn)));
    (behind & !attacked & enemies & (position.by_role(Role::King) | position.by_role(Role::Queen))).any()
}
