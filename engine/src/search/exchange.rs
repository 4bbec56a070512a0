//! Static exchange evaluation (SEE): the material result of both sides capturing on one square, cheapest man first.

use std::hint::select_unpredictable;

use urok_eval::piece_value;
use urok_movegen::{Bitboard, Color, Move, Piece, Position, Role, attacks};

/// What a move wins before any reply.
#[inline(always)]
pub(super) fn immediate_gain(position: &Position, mv: Move) -> i32 {
    let promotion =
        if mv.is_plain() { 0 } else { mv.promotion().map_or(0, |role| piece_value(role) - piece_value(Role::Pawn)) };
    position.captured(mv).map_or(0, piece_value) + promotion
}

/// Whether the SEE of `mv` is at least `threshold`. Pins are ignored.
#[inline(always)]
pub(super) fn gains_at_least(position: &Position, mv: Move, threshold: i32) -> bool {
    let mover = if mv.is_plain() { None } else { mv.promotion() }.or(position.piece_at(mv.from()).map(Piece::role));
    // By how much the side that captured last exceeds its threshold.
    let mut surplus = immediate_gain(position, mv) - threshold;
    let mut at_stake = mover.map_or(0, piece_value);
    if surplus < 0 || surplus >= at_stake {
        return surplus >= 0;
    }

    let square = mv.to();
    let mut occupied = position.occupied() & !(Bitboard::from(mv.from()) | mv.capture_square());
    let mut attackers =
        position.attackers(square, Color::White, occupied) | position.attackers(square, Color::Black, occupied);
    let queens = position.by_role(Role::Queen);
    let mut last = position.turn();
    loop {
        let able = attackers & occupied & position.by_color(!last);
        if able.is_empty() {
            break;
        }
        let role = cheapest(position, able);
        if role == Role::King && (attackers & occupied & position.by_color(last)).any() {
            break;
        }
        last = !last;
        surplus = at_stake - surplus - 1;
        at_stake = piece_value(role);
        if surplus >= at_stake {
            break;
        }
        let candidates = able & position.by_role(role);
        occupied.0 ^= candidates.0 & candidates.0.wrapping_neg();
        // Add x-ray attackers. Recomputing all rays is cheaper than a mispredicted branch on which one has opened.
        attackers |= attacks::bishop(square, occupied) & (position.by_role(Role::Bishop) | queens)
            | attacks::rook(square, occupied) & (position.by_role(Role::Rook) | queens);
    }
    last == position.turn()
}

#[inline(always)]
fn cheapest(position: &Position, men: Bitboard) -> Role {
    let mut cheapest = Role::King;
    for role in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn] {
        cheapest = select_unpredictable((men & position.by_role(role)).any(), role, cheapest);
    }
    cheapest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exchanges_come_out_at_the_lessons_values() {
        for (fen, text, gain) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w", "d1d5", 100),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w", "d1d5", -400),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
            ("3rk3/3r4/8/3n4/8/8/3R4/3QK3 w", "d2d5", -200),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w", "d2d5", 100),
            ("r3k3/1P6/8/8/8/8/8/4K3 w", "b7b8q", -100),
            ("3rk3/8/8/3pP3/8/8/8/3RK3 w - d6", "e5d6", 100),
            ("4k3/8/8/8/8/8/8/4K2R w K", "O-O", 0),
        ] {
            let position: Position = fen.parse().unwrap();
            let mv = position.parse_move(text).unwrap();
            assert!(gains_at_least(&position, mv, gain) && !gains_at_least(&position, mv, gain + 1), "{fen}");
        }
    }
}
