//! Material that cannot force a win. If the defender blunders into a mate anyway, the search finds it.

use urok_movegen::internal::distance;
use urok_movegen::{Bitboard, Color, File, Position, Rank, Role, Square, attacks};

/// Whether `side`, which must have no rook and no queen, is unable to force a win.
#[inline(always)]
pub(super) fn cannot_win(position: &Position, side: Color) -> bool {
    let pawns = position.pieces(side, Role::Pawn);
    let knights = position.pieces(side, Role::Knight);
    let bishops = position.pieces(side, Role::Bishop);
    let has_bishop_pair = (bishops & Bitboard::DARK).any() && (bishops & !Bitboard::DARK).any();
    if has_bishop_pair {
        return false;
    }
    if pawns.is_empty() {
        // Two knights can mate only while a pawn saves the defender from stalemate.
        let enough_knights = if position.pieces(!side, Role::Pawn).any() { 2 } else { 3 };
        return knights.is_empty() || bishops.is_empty() && knights.count() < enough_knights;
    }
    knights.is_empty() && (has_wrong_rook_pawns(position, side) || has_blocked_knight_pawn(position, side))
}

/// Whether `side`, which must have no rook and no queen, has the wrong bishop, and the defending king is in the square
/// of its pawns. It then wins only if it can bar that king's way to the corner.
#[inline(always)]
pub(super) fn is_outrun_to_the_wrong_corner(position: &Position, side: Color) -> bool {
    let has_only_bishops = position.pieces(side, Role::Bishop).any() && position.pieces(side, Role::Knight).is_empty();
    has_only_bishops
        && wrong_corner(position, side).is_some_and(|corner| {
            let king_needs = distance(position.king(!side), corner);
            position.pieces(side, Role::Pawn).into_iter().all(|pawn| distance(pawn, corner) >= king_needs)
        })
}

/// The wrong rook pawn, with the defending king on or next to the promotion square.
#[inline(always)]
fn has_wrong_rook_pawns(position: &Position, side: Color) -> bool {
    wrong_corner(position, side).is_some_and(|corner| (attacks::king(corner) | corner).contains(position.king(!side)))
}

/// The promotion square, if all pawns are on one edge file and no bishop controls it.
#[inline(always)]
fn wrong_corner(position: &Position, side: Color) -> Option<Square> {
    let file = only_file_of_pawns(position, side, [File::A, File::H])?;
    let corner = Square::new(file, Rank::Eighth.relative_to(side));
    let corner_colour = if Bitboard::DARK.contains(corner) { Bitboard::DARK } else { !Bitboard::DARK };
    let can_be_driven_out = (position.pieces(side, Role::Bishop) & corner_colour).any();
    (!can_be_driven_out && !may_change_file(position, side)).then_some(corner)
}

/// A fortress: the only pawns are ours on b6 (or g6) and theirs on b7 (g7), and their king is in the corner or behind
/// its pawn. Approaching that king gives stalemate.
#[inline(always)]
fn has_blocked_knight_pawn(position: &Position, side: Color) -> bool {
    let Some(file) = only_file_of_pawns(position, side, [File::B, File::G]) else { return false };
    let on = |rank: Rank| Square::new(file, rank.relative_to(side));
    let corner = Square::new(if file == File::B { File::A } else { File::H }, Rank::Eighth.relative_to(side));
    let shelter = Bitboard::from(corner) | on(Rank::Eighth);
    position.pieces(side, Role::Pawn) == on(Rank::Sixth).into()
        && position.pieces(!side, Role::Pawn) == on(Rank::Seventh).into()
        && shelter.contains(position.king(!side))
}

#[inline(always)]
fn only_file_of_pawns(position: &Position, side: Color, files: [File; 2]) -> Option<File> {
    let pawns = position.pieces(side, Role::Pawn);
    files.into_iter().find(|&file| pawns.any() && (pawns & !Bitboard::file(file)).is_empty())
}

/// Whether an enemy pawn stands ahead on a neighbouring file. Once its king has no move, that pawn can be forced to
/// advance into a capture, which takes our pawn off the edge file.
#[inline(always)]
fn may_change_file(position: &Position, side: Color) -> bool {
    let mut ahead = attacks::pawns(side, position.pieces(side, Role::Pawn));
    for ranks in [1, 2, 4] {
        ahead |= Bitboard(side.pick(ahead.0 << (8 * ranks), ahead.0 >> (8 * ranks)));
    }
    (ahead & position.pieces(!side, Role::Pawn)).any()
}
