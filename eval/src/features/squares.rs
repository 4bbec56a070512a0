//! Sets of squares that the features are made of. Up is where White's pawns go.

use urok_movegen::{Bitboard, File, Square};

pub(super) const FAR_HALF: Bitboard = Bitboard(u64::MAX << 32);
/// From c3 to f6.
pub(super) const WIDE_CENTRE: Bitboard = Bitboard(0x0000_3C3C_3C3C_0000);

#[inline(always)]
pub(super) fn step_down(squares: Bitboard) -> Bitboard {
    Bitboard(squares.0 >> 8)
}

/// South fill: these squares, and all below them on their files.
#[inline(always)]
pub(super) fn and_below(Bitboard(mut squares): Bitboard) -> Bitboard {
    for ranks in [1, 2, 4] {
        squares |= squares >> (8 * ranks);
    }
    Bitboard(squares)
}

/// North fill: these squares, and all above them on their files.
#[inline(always)]
pub(super) fn and_above(Bitboard(mut squares): Bitboard) -> Bitboard {
    for ranks in [1, 2, 4] {
        squares |= squares << (8 * ranks);
    }
    Bitboard(squares)
}

/// These squares, and all a king's step from them.
#[inline(always)]
pub(super) fn and_around(squares: Bitboard) -> Bitboard {
    let wide = (squares | squares.east() | squares.west()).0;
    Bitboard(wide | wide << 8 | wide >> 8)
}

/// The whole files on which these squares lie.
#[inline(always)]
pub(super) fn files_of(squares: Bitboard) -> Bitboard {
    Bitboard(u64::from(and_below(squares).0 as u8) * Bitboard::file(File::A).0)
}

/// All squares of the colours on which these squares lie.
#[inline(always)]
pub(super) fn colours_of(squares: Bitboard) -> Bitboard {
    let if_met = |colour: Bitboard| if (squares & colour).any() { colour } else { Bitboard::EMPTY };
    if_met(Bitboard::DARK) | if_met(!Bitboard::DARK)
}

#[inline(always)]
pub(super) fn ranks_above(square: Square) -> Bitboard {
    Bitboard(u64::MAX << 8 << (8 * square.rank().index()))
}
