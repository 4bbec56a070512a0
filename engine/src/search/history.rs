//! How well each move has done so far in the search.

use bytemuck::Zeroable;
use urok_movegen::{Move, Position};

use super::path::{Frame, Path};

const LANDINGS: usize = 12 * 64;
/// The earlier moves that a quiet move is paired with: the opponent's last, and the mover's last two.
const CONTINUATIONS: [u8; 3] = [1, 2, 4];

/// A running score within ±`LIMIT`. The nearer it is to a limit, the less a step towards it counts.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Tally<const LIMIT: i32 = 16384>(i16);

impl<const LIMIT: i32> Tally<LIMIT> {
    #[inline(always)]
    pub(super) fn get(self) -> i32 {
        self.0.into()
    }

    /// `bonus` is within ±`LIMIT`.
    #[inline(always)]
    pub(super) fn add(&mut self, bonus: i32) {
        self.0 += (bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

/// Which piece a move puts on which square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Landing(u16);

impl Landing {
    /// For a pass, and for the moves before the root.
    pub(super) const NONE: Landing = Landing(LANDINGS as u16);

    #[inline(always)]
    pub(super) fn of(position: &Position, mv: Move) -> Landing {
        Landing((position.piece_at(mv.from()).map_or(0, |piece| piece.index()) * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn is_on_target_of(self, mv: Move) -> bool {
        self != Landing::NONE && self.index() % 64 == mv.to().index()
    }
}

impl Default for Landing {
    fn default() -> Landing {
        Landing::NONE
    }
}

#[derive(Zeroable)]
pub(super) struct History {
    /// By side, by whether the two squares are attacked, and by the squares.
    quiet: [[[Tally; 64 * 64]; 4]; 2],
    /// By landing and victim.
    noisy: [[Tally; 6]; LANDINGS],
    /// By the landing of an earlier move and of this one.
    continuation: [[Tally; LANDINGS]; LANDINGS + 1],
}

impl History {
    /// The score of a quiet move at the end of `path`.
    #[inline(always)]
    pub(super) fn quiet(&self, path: &Path, mv: Move) -> i32 {
        let (side, danger, squares) = quiet_place(path.here(), mv);
        let landing = Landing::of(&path.here().position, mv).index();
        let after = |nth: usize| self.continuation[path.back(CONTINUATIONS[nth]).landing.index()][landing].get();
        self.quiet[side][danger][squares].get() + after(0) + after(1) + after(2) / 2
    }

    #[inline(always)]
    pub(super) fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.noisy[Landing::of(position, mv).index()][victim(position, mv)].get()
    }

    /// Rewards a quiet move that was played `back` plies before the end of `path`.
    #[inline(always)]
    pub(super) fn reward_quiet(&mut self, path: &Path, back: u8, mv: Move, bonus: i32) {
        self.reward_squares(path.back(back), mv, bonus);
        let landing = Landing::of(&path.back(back).position, mv).index();
        for plies in CONTINUATIONS {
            let earlier = path.back(back + plies).landing;
            if earlier != Landing::NONE {
                self.continuation[earlier.index()][landing].add(bonus);
            }
        }
    }

    /// Rewards a quiet move whatever came before it.
    #[inline(always)]
    pub(super) fn reward_squares(&mut self, frame: &Frame, mv: Move, bonus: i32) {
        let (side, danger, squares) = quiet_place(frame, mv);
        self.quiet[side][danger][squares].add(bonus);
    }

    #[inline(always)]
    pub(super) fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        self.noisy[Landing::of(position, mv).index()][victim(position, mv)].add(bonus);
    }
}

#[inline(always)]
fn quiet_place(frame: &Frame, mv: Move) -> (usize, usize, usize) {
    let danger = usize::from(frame.attacked.contains(mv.from())) * 2 + usize::from(frame.attacked.contains(mv.to()));
    (frame.position.turn().index(), danger, mv.to().index() * 64 + mv.from().index())
}

/// A king is never captured, so its place serves promotions that capture nothing.
#[inline(always)]
fn victim(position: &Position, mv: Move) -> usize {
    position.captured(mv).map_or(5, |role| role.index())
}
