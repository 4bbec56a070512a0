//! Distances on the board, by which progress in an ending is measured.

use urok_movegen::Square;

/// The square's file and rank, from 0.
pub(super) fn place(square: Square) -> (i32, i32) {
    (square.file().index() as i32, square.rank().index() as i32)
}

/// In steps along files and ranks: 0 in the centre, and 6 in a corner.
pub(super) fn from_centre(square: Square) -> i32 {
    let (file, rank) = place(square);
    (2 * file - 7).abs() / 2 + (2 * rank - 7).abs() / 2
}

/// In steps along files and ranks: 0 for opposite corners, and 13 for neighbours.
pub(super) fn closeness(a: Square, b: Square) -> i32 {
    let ((file_a, rank_a), (file_b, rank_b)) = (place(a), place(b));
    14 - (file_a - file_b).abs() - (rank_a - rank_b).abs()
}
