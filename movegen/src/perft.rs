//! Perft: counts the leaves of the move tree, to check move generation against known numbers.

use crate::position::Unchecked;
use crate::{Position, Stage};

impl Position {
    /// How many lines of exactly `depth` half-moves there are.
    // A loop and not a recursion, so that it inlines whole and is compiled for the caller's CPU features.
    #[inline(always)]
    pub fn perft(&self, depth: u8) -> u64 {
        let mut lines = 0;
        let mut pending = vec![(self.clone(), depth)];
        let mut moves = Vec::new();
        while let Some((position, depth)) = pending.pop() {
            if depth < 2 {
                lines += if depth == 0 { 1 } else { position.count_moves() as u64 };
                continue;
            }
            moves.clear();
            position.for_each_move(Stage::All, |mv| moves.push(mv));
            for &mv in &moves {
                let mut next = position.clone();
                next.play_unchecked(mv);
                if depth == 2 {
                    lines += next.count_moves() as u64;
                } else {
                    pending.push((next, depth - 1));
                }
            }
        }
        lines
    }
}
