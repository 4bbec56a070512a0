//! Correction history: the static evaluation's average error in positions with the same pawns, the same pieces of one
//! side, or the same last two moves.

use bytemuck::Zeroable;
use urok_movegen::Color;
use urok_movegen::internal::Unchecked;

use super::history::Tally;
use super::path::Path;
use crate::params;
use crate::value::Depth;

const PLACES: usize = 1 << 13;
const LIMIT: i32 = 1024;
const KINDS: usize = 4;

/// Indexed by kind (pawns, White's pieces, Black's pieces, last two moves), by that kind's hash, and by side to move.
#[derive(Zeroable)]
pub(super) struct Corrections([[[Tally<LIMIT>; 2]; PLACES]; KINDS]);

impl Corrections {
    /// What to add to the evaluation at the end of `path`.
    #[inline(always)]
    pub(super) fn get(&self, path: &Path) -> i32 {
        let side = path.here().position.turn().index();
        let places = places(path);
        let [pawns, white, black, moves] = &self.0;
        let sum = params::pawn_correction() * pawns[places[0]][side].get()
            + params::piece_correction() * (white[places[1]][side].get() + black[places[2]][side].get())
            + params::continuation_correction() * moves[places[3]][side].get();
        sum / LIMIT
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, path: &Path) {
        for (kind, place) in self.0.iter().zip(places(path)) {
            urok_cpu::prefetch(&kind[place]);
        }
    }

    /// Updates the history after a search of `depth` has returned `error` more than the corrected evaluation.
    #[inline(always)]
    pub(super) fn learn(&mut self, path: &Path, error: i32, depth: Depth) {
        let side = path.here().position.turn().index();
        let bonus = (error * depth / 4).clamp(-LIMIT / 4, LIMIT / 4);
        for (kind, &place) in places(path).iter().enumerate() {
            self.0[kind][place][side].add(bonus);
        }
    }
}

#[inline(always)]
fn places(path: &Path) -> [usize; KINDS] {
    let position = &path.here().position;
    let last_moves = path.back(1).landing.index() * 769 + path.back(2).landing.index();
    [
        position.pawn_key() as usize % PLACES,
        position.piece_key(Color::White) as usize % PLACES,
        position.piece_key(Color::Black) as usize % PLACES,
        (last_moves as u32).wrapping_mul(0x9E37_79B9) as usize >> (32 - PLACES.ilog2()),
    ]
}
