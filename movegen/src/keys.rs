//! Zobrist keys: a position's key is the XOR of a random number for each fact about it.

use crate::{Piece, Square};

const CASTLING_ROW: usize = 12;
const EN_PASSANT_ROW: usize = 13;

/// A row for each piece, one for castling rooks and one for en passant squares.
static KEYS: [[u64; 64]; 14] = {
    let mut keys = [[0; 64]; 14];
    let mut index = 0;
    while index < 14 * 64 {
        keys[index / 64][index % 64] = scramble(index as u64 + 2);
        index += 1;
    }
    keys
};

pub(crate) const BLACK_TO_MOVE: u64 = scramble(1);

/// The SplitMix64 generator's value at `counter`.
const fn scramble(counter: u64) -> u64 {
    let mut bits = counter.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

#[inline(always)]
pub(crate) fn piece(piece: Piece, square: Square) -> u64 {
    KEYS[piece.index()][square.index()]
}

#[inline(always)]
pub(crate) fn castling(rook: Square) -> u64 {
    KEYS[CASTLING_ROW][rook.index()]
}

#[inline(always)]
pub(crate) fn en_passant(square: Square) -> u64 {
    KEYS[EN_PASSANT_ROW][square.index()]
}
