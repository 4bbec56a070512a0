//! The men of a position in the 24 bytes that a file of games gives them.

use urok_movegen::{Bitboard, Piece, Position, Setup, Square};

/// The occupied squares, then half a byte for each man in the order of those squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PackedBoard(pub(crate) [u8; 24]);

impl PackedBoard {
    pub(crate) fn new(position: &Position) -> PackedBoard {
        let mut bytes = [0; 24];
        bytes[..8].copy_from_slice(&position.occupied().0.to_le_bytes());
        for (index, piece) in position.occupied().into_iter().filter_map(|square| position.piece_at(square)).enumerate()
        {
            bytes[8 + index / 2] |= (piece.index() as u8) << (index % 2 * 4);
        }
        PackedBoard(bytes)
    }

    /// Each man's square and `Piece::index`.
    fn men(&self) -> impl Iterator<Item = (Square, usize)> {
        let [occupied, low, high] = bytemuck::cast::<_, [[u8; 8]; 3]>(self.0).map(u64::from_le_bytes);
        let mut pieces = u128::from(high) << 64 | u128::from(low);
        Bitboard(occupied).into_iter().map(move |square| {
            let piece = pieces as usize % 16;
            pieces >>= 4;
            (square, piece)
        })
    }

    /// `None` if a nibble is not a valid piece.
    pub(crate) fn to_setup(self) -> Option<Setup> {
        let mut setup = Setup::default();
        for (square, piece) in self.men() {
            setup.board[square.index()] = Some(*Piece::ALL.get(piece)?);
        }
        Some(setup)
    }
}
