//! Mop-up evaluation against a bare king. All these positions are wins, so game results cannot teach a network how to
//! make progress in them.

use urok_movegen::{Bitboard, Color, Position, Role};

use super::distances::{closeness, from_centre, place};

const PER_STEP_FROM_CENTRE: i32 = 20;
const PER_STEP_TO_CORNER: i32 = 240;
const PER_STEP_CLOSER: i32 = 16;

/// Whether a bare king faces pieces that can force mate.
#[inline(always)]
pub fn has_bare_king(position: &Position) -> bool {
    mating_side(position).is_some()
}

/// The side that has the pieces to force mate against a bare king.
#[inline(always)]
pub(crate) fn mating_side(position: &Position) -> Option<Color> {
    let bare = Color::ALL.into_iter().find(|&color| !position.by_color(color).has_several())?;
    let bishops = position.by_role(Role::Bishop);
    let can_mate =
        has_heavy_piece(position) || has_both_colours(bishops) || bishops.any() && position.by_role(Role::Knight).any();
    can_mate.then_some(!bare)
}

/// Grows as the bare king nears the edge, or a corner that the only bishop covers, and as the other king closes in.
pub(crate) fn progress(position: &Position, mating_side: Color) -> i32 {
    let king = position.king(!mating_side);
    let (file, rank) = place(king);
    let bishops = position.by_role(Role::Bishop);
    let cornered = if has_heavy_piece(position) || has_both_colours(bishops) {
        PER_STEP_FROM_CENTRE * from_centre(king)
    } else {
        // Bishop and knight: the distance from the long diagonal that joins the two corners of the wrong colour.
        PER_STEP_TO_CORNER * if (bishops & Bitboard::DARK).any() { file + rank - 7 } else { file - rank }.abs()
    };
    cornered + PER_STEP_CLOSER * closeness(king, position.king(mating_side))
}

fn has_heavy_piece(position: &Position) -> bool {
    (position.by_role(Role::Queen) | position.by_role(Role::Rook)).any()
}

fn has_both_colours(bishops: Bitboard) -> bool {
    (bishops & Bitboard::DARK).any() && (bishops & !Bitboard::DARK).any()
}
