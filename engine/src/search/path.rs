//! The search stack from the root to the current node, and the draw detection that depends on it.

use arrayvec::ArrayVec;
use urok_movegen::internal::Unchecked;
use urok_movegen::{Game, Move, Position, attacks};

use super::candidate::{Landing, is_quiet};
use super::threats::Threats;
use crate::value::{Depth, MAX_PLY, Ply, Value};

pub(super) type Moves = ArrayVec<Move, { MAX_PLY as usize }>;

/// One frame for each value of a `Ply`. Looking back past the root wraps round to blank frames that no line reaches.
const FRAMES: usize = 256;
/// How many of the game's keys are kept for repetition. Older ones cannot matter, as the fifty-move rule comes first.
const GAME_KEYS: usize = 100;

/// What is known at one ply.
#[derive(Clone, Default)]
// A size that is a power of two is quick to index by.
#[repr(align(256))]
pub(super) struct Frame {
    pub(super) position: Position,
    /// The static evaluation after correction history. `None` in check.
    pub(super) evaluation: Option<Value>,
    /// The opponent's attacks. Quiescence computes them only in check, and otherwise leaves them stale.
    threats: Threats,
    /// Whether the king of the side to move is under attack and has so few flight squares that the evaluation is
    /// unreliable.
    pub(super) is_cornered: bool,
    /// The move being searched from here, if it is neither a capture, a promotion nor a pass.
    pub(super) quiet_move: Option<Move>,
    /// The piece and target square of the move being searched from here.
    pub(super) landing: Landing,
    /// By how much that move's search is reduced.
    pub(super) reduction: Depth,
    /// The killer move: a quiet move that caused a beta cutoff at a sibling of this node.
    pub(super) killer: Option<Move>,
    /// How many nodes at this ply have failed high since the grandparent began its search.
    pub(super) cutoffs: u32,
    /// How many plies back a repetition can lie: the plies since the last capture, pawn move or null move.
    reversible: u8,
}

impl Frame {
    /// The opponent's attacks. They must be up to date: the king's quiet moves are generated from them, and could
    /// otherwise be illegal.
    #[inline(always)]
    pub(super) fn threats(&self) -> &Threats {
        debug_assert_eq!(self.threats, Threats::of(&self.position), "{}", self.position);
        &self.threats
    }
}

pub(super) struct Path {
    frames: Box<[Frame; FRAMES]>,
    /// The triangular PV table: the principal variation from each ply.
    lines: Box<[Moves; FRAMES]>,
    /// The game's keys, then one for each ply.
    keys: [u64; GAME_KEYS + FRAMES],
    ply: Ply,
}

impl Path {
    pub(super) fn new() -> Option<Path> {
        fn boxed<T: Clone + Default>() -> Option<Box<[T; FRAMES]>> {
            let mut items = Vec::new();
            items.try_reserve_exact(FRAMES).ok()?;
            items.resize(FRAMES, T::default());
            items.try_into().ok()
        }
        Some(Path { frames: boxed()?, lines: boxed()?, keys: [0; GAME_KEYS + FRAMES], ply: 0 })
    }

    pub(super) fn start(&mut self, game: &Game) {
        let earlier = game.repeatable_keys();
        let earlier = &earlier[earlier.len().saturating_sub(GAME_KEYS)..];
        self.keys[GAME_KEYS - earlier.len()..GAME_KEYS].copy_from_slice(earlier);
        self.keys[GAME_KEYS] = game.position().key();
        self.ply = 0;
        self.frames[0] =
            Frame { position: game.position().clone(), reversible: earlier.len() as u8, ..Frame::default() };
        self.frames[1].cutoffs = 0;
    }

    #[inline(always)]
    pub(super) fn ply(&self) -> Ply {
        self.ply
    }

    #[inline(always)]
    pub(super) fn here(&self) -> &Frame {
        self.back(0)
    }

    #[inline(always)]
    pub(super) fn here_mut(&mut self) -> &mut Frame {
        self.ahead_mut(0)
    }

    #[inline(always)]
    pub(super) fn back(&self, plies: Ply) -> &Frame {
        &self.frames[usize::from(self.ply.wrapping_sub(plies))]
    }

    #[inline(always)]
    pub(super) fn parent_mut(&mut self) -> &mut Frame {
        &mut self.frames[usize::from(self.ply.wrapping_sub(1))]
    }

    #[inline(always)]
    fn ahead_mut(&mut self, plies: Ply) -> &mut Frame {
        &mut self.frames[usize::from(self.ply.wrapping_add(plies))]
    }

    /// Readies this frame, and those ahead, for a search of the node's moves.
    #[inline(always)]
    pub(super) fn open_node(&mut self, evaluation: Option<Value>) {
        let here = self.here_mut();
        here.evaluation = evaluation;
        here.is_cornered = here.threats().is_king_cornered(&here.position);
        self.ahead_mut(1).killer = None;
        self.ahead_mut(2).cutoffs = 0;
    }

    #[inline(always)]
    pub(super) fn find_threats(&mut self) {
        let here = self.here_mut();
        here.threats = Threats::of(&here.position);
    }

    /// Plays a legal move, or passes for `None`.
    #[inline(always)]
    pub(super) fn push(&mut self, mv: Option<Move>) {
        let ply = usize::from(self.ply);
        let [here, next, ..] = &mut self.frames[ply..] else { unreachable!("no move is played at the last ply") };
        next.position.clone_from(&here.position);
        here.quiet_move = None;
        here.landing = Landing::NONE;
        here.reduction = 0;
        next.reversible = 0;
        if let Some(mv) = mv {
            debug_assert!(here.position.is_legal(mv), "{mv} in {}", here.position);
            here.quiet_move = is_quiet(&here.position, mv).then_some(mv);
            here.landing = Landing::of(&here.position, mv);
            next.position.play_unchecked(mv);
            next.reversible = if next.position.halfmove_clock() == 0 { 0 } else { here.reversible.saturating_add(1) };
        } else {
            debug_assert!(!here.position.in_check());
            next.position.pass_unchecked();
        }
        self.keys[GAME_KEYS + ply + 1] = next.position.key();
        self.ply += 1;
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.ply -= 1;
    }

    pub(super) fn return_to_root(&mut self) {
        self.ply = 0;
    }

    pub(super) fn best_line(&self) -> &Moves {
        &self.lines[usize::from(self.ply)]
    }

    #[inline(always)]
    pub(super) fn clear_best_line(&mut self) {
        self.lines[usize::from(self.ply)].clear();
    }

    /// Sets this ply's principal variation to `mv`, followed by that of the child which was just searched.
    pub(super) fn set_best_line(&mut self, mv: Move) {
        if let [line, rest, ..] = &mut self.lines[usize::from(self.ply)..] {
            line.clear();
            line.push(mv);
            line.extend(rest.iter().copied());
        }
    }

    #[inline(always)]
    pub(super) fn is_drawn(&self) -> bool {
        let position = &self.here().position;
        position.halfmove_clock() >= 100 && !position.is_checkmate()
            || position.has_insufficient_material()
            || self.is_repetition()
    }

    /// A position first reached after the root is a draw on its first repetition, since it could be repeated again. One
    /// from the game needs a threefold repetition, as in the rules.
    #[inline(always)]
    fn is_repetition(&self) -> bool {
        let ply = usize::from(self.ply);
        let mut seen = false;
        let mut distance = 4;
        while distance <= usize::from(self.here().reversible) {
            if self.keys[GAME_KEYS + ply - distance] == self.keys[GAME_KEYS + ply] {
                if seen || distance < ply {
                    return true;
                }
                seen = true;
            }
            distance += 2;
        }
        false
    }

    /// Upcoming repetition: whether the side to move has a move back to an earlier position of this search, and so can
    /// force a draw score.
    #[inline(always)]
    pub(super) fn can_repeat(&self) -> bool {
        let now = &self.here().position;
        let us = now.turn();
        let them = !now.turn();
        let mut distance = 3;
        while distance <= self.here().reversible && distance < self.ply {
            let then = &self.back(distance).position;
            let moved = now.by_color(us) ^ then.by_color(us);
            if now.piece_key(them) == then.piece_key(them)
                && moved.count() == 2
                && let (Some(from), Some(to)) = ((moved & now.occupied()).first(), (moved & then.occupied()).first())
                && let Some(piece) = now.piece_at(from).filter(|&piece| then.piece_at(to) == Some(piece))
                && attacks::of(piece, from, now.occupied()).contains(to)
                && now.by_role(piece.role()) ^ moved == then.by_role(piece.role())
                && now.castling_rooks() == then.castling_rooks()
            {
                return true;
            }
            distance += 2;
        }
        false
    }
}
