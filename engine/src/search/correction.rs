//! Correction history: the static evaluation's average error in positions with the same pawns, the same pieces of one
//! side, or the same recent moves.

use bytemuck::Zeroable;
use urok_movegen::Color;
use urok_movegen::internal::Unchecked;

use super::history::Tally;
use super::path::Path;
use crate::params;
use crate::value::Depth;

const PLACES: usize = 1 << 13;
const LIMIT: i32 = 1024;
const KINDS: usize = 5;

/// Indexed by kind (pawns, White's pieces, Black's pieces, the last move with each of the two before it), by that kind's
/// hash, and by side to move.
#[derive(Zeroable)]
pub(super) struct Corrections([[[Tally<LIMIT>; 2]; PLACES]; KINDS]);

impl Corrections {
    /// What to add to the evaluation at the end of `path`.
    #[inline(always)]
    pub(super) fn get(&self, path: &Path) -> i32 {
        let side = path.here().position.turn().index();
        let places = places(path);
        let [pawns, white, black, reply, follow_up] = &self.0;
        let sum = params::pawn_correction() * pawns[places[0]][side].get()
            + params::piece_correction() * (white[places[1]][side].get() + black[places[2]][side].get())
            + params::continuation_correction() * (reply[places[3]][side].get() + follow_up[places[4]][side].get());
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
    let last_move_and = |plies| {
        let pair = path.back(1).landing.index() * 769 + path.back(plies).landing.index();
        (pair as u32).wrapping_mul(0x9E37_79B9) as usize >> (32 - PLACES.ilog2())
    };
    [
        position.pawn_key() as usize % PLACES,
        position.piece_key(Color::White) as usize % PLACES,
        position.piece_key(Color::Black) as usize % PLACES,
        last_move_and(2),
        last_move_and(3),
    ]
}
