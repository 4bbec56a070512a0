//! The textbook piece values.

use urok_movegen::{Color, Position, Role};

/// 1/3/3/5/9, in centipawns. The king is never traded, and counts nothing.
#[inline(always)]
pub const fn piece_value(role: Role) -> i32 {
    const VALUES: &[i32; 6] = &[100, 300, 300, 500, 900, 0];
    VALUES[role.index()]
}

/// The value of one side's men, in centipawns.
#[inline(always)]
pub fn material(position: &Position, color: Color) -> i32 {
    let mut sum = 0;
    for role in Role::ALL {
        sum += piece_value(role) * position.pieces(color, role).count() as i32;
    }
    sum
}

/// The material balance for the side to move.
#[inline(always)]
pub(crate) fn balance(position: &Position) -> i32 {
    material(position, position.turn()) - material(position, !position.turn())
}
