//! History heuristics: how well each move has done so far in the search.

use bytemuck::Zeroable;
use urok_movegen::internal::Unchecked;
use urok_movegen::{Bitboard, Color, Move, Piece, Position, Role};

use super::candidate::{LANDINGS, Landing};
use super::path::{Frame, Path};

const PAWN_STRUCTURES: usize = 256;
const QUIET_PLACES: usize = 4 * 64 * 64;
/// Continuation history pairs a quiet move with the moves this many plies earlier: the opponent's last move, and the
/// mover's last two.
const CONTINUATIONS: [u8; 3] = [1, 2, 4];

/// A history score within ±`LIMIT`, updated with gravity: the nearer it is to a limit, the less a step towards that
/// limit counts.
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

/// Aligned, so that one piece's 64 squares fill two cache lines and do not straddle three.
#[derive(Zeroable)]
#[repr(C, align(128))]
pub(super) struct History {
    /// Butterfly history: by side, by whether the from and to squares are attacked, and by those squares.
    quiet: [[Tally; QUIET_PLACES]; 2],
    /// Capture history: by piece and target square, and by victim.
    noisy: [[Tally; 6]; LANDINGS],
    /// Pawn history: by a hash of the pawns, and by piece and target square.
    pawn_structure: [[Tally; LANDINGS]; PAWN_STRUCTURES],
    /// Continuation history: by the piece and target square of an earlier move, and of this one.
    continuation: [[Tally; LANDINGS]; LANDINGS + 1],
}

impl History {
    /// Shrinks the butterfly history by a quarter between searches, so that the new search's results count for more.
    pub(super) fn fade(&mut self) {
        self.quiet.as_flattened_mut().iter_mut().for_each(|tally| tally.0 -= tally.0 / 4);
    }

    /// The history rows for scoring the quiet moves of the node at the end of `path`.
    #[inline(always)]
    pub(super) fn quiet_at(&self, path: &Path) -> QuietScores<'_> {
        QuietScores {
            by_squares: &self.quiet[path.here().position.turn().index()],
            by_pawns: &self.pawn_structure[pawn_structure(&path.here().position)],
            after: [
                self.after(path, CONTINUATIONS[0]),
                self.after(path, CONTINUATIONS[1]),
                self.after(path, CONTINUATIONS[2]),
            ],
            attacked: path.here().threats().all,
        }
    }

    #[inline(always)]
    fn after(&self, path: &Path, plies: u8) -> &[Tally; LANDINGS] {
        &self.continuation[path.back(plies).landing.index()]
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
        self.pawn_structure[pawn_structure(&path.back(back).position)][landing].add(bonus);
        self.reward_continuations(path, back, mv, bonus);
    }

    /// Updates only the continuation history of a quiet move.
    #[inline(always)]
    pub(super) fn reward_continuations(&mut self, path: &Path, back: u8, mv: Move, bonus: i32) {
        let landing = Landing::of(&path.back(back).position, mv).index();
        for plies in CONTINUATIONS {
            let earlier = path.back(back + plies).landing;
            if earlier != Landing::NONE {
                self.continuation[earlier.index()][landing].add(bonus);
            }
        }
    }

    /// Updates only the butterfly history of a quiet move.
    #[inline(always)]
    pub(super) fn reward_squares(&mut self, frame: &Frame, mv: Move, bonus: i32) {
        self.quiet[frame.position.turn().index()][quiet_place(frame.threats().all, mv)].add(bonus);
    }

    #[inline(always)]
    pub(super) fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        self.noisy[Landing::of(position, mv).index()][victim(position, mv)].add(bonus);
    }
}

/// The rows that one node reads, looked up once for all its moves.
#[derive(Clone, Copy)]
pub(super) struct QuietScores<'a> {
    by_squares: &'a [Tally; QUIET_PLACES],
    by_pawns: &'a [Tally; LANDINGS],
    after: [&'a [Tally; LANDINGS]; 3],
    attacked: Bitboard,
}

impl QuietScores<'_> {
    /// Starts to load the mover's part of the rows that change from node to node.
    #[inline(always)]
    pub(super) fn prefetch(self, mover: Color) {
        let [last, own_last, own_earlier] = self.after;
        for row in [last, own_last, own_earlier, self.by_pawns] {
            for role in Role::ALL {
                let first = Piece::new(mover, role).index() * 64;
                urok_cpu::prefetch(&row[first]);
                urok_cpu::prefetch(&row[first + 32]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn of(self, position: &Position, mv: Move) -> i32 {
        let landing = Landing::of(position, mv).index();
        let [last, own_last, own_earlier] = self.after;
        let continuations = last[landing].get() + own_last[landing].get() + own_earlier[landing].get() / 2;
        self.by_squares[quiet_place(self.attacked, mv)].get() + self.by_pawns[landing].get() / 2 + continuations
    }
}

#[inline(always)]
fn pawn_structure(position: &Position) -> usize {
    position.pawn_key() as usize % PAWN_STRUCTURES
}

/// The index into the butterfly history. The target square varies fastest, so that the moves of one piece share a cache
/// line or two.
#[inline(always)]
fn quiet_place(attacked: Bitboard, mv: Move) -> usize {
    let danger = usize::from(attacked.contains(mv.from())) * 2 + usize::from(attacked.contains(mv.to()));
    (danger * 64 + mv.from().index()) * 64 + mv.to().index()
}

/// The victim's index in the capture history. Promotions that capture nothing use the king's, which is otherwise
/// unused.
#[inline(always)]
fn victim(position: &Position, mv: Move) -> usize {
    position.captured(mv).map_or(5, |role| role.index())
}
