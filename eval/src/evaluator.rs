//! The evaluation as a search uses it: told of each move, and asked about some of the positions.

use urok_cpu::Cpu;
use urok_movegen::{Move, Position};

use crate::accumulator::Accumulators;
use crate::endings::{self, bare_king};
use crate::{Evaluation, material};

/// No evaluation is further from zero.
pub const MAX_SCORE: i32 = 20_000;
/// Shares of the correction are counted in parts of this.
pub const WHOLE_CORRECTION: i32 = 256;

/// Lifts a forced mate above the network's scores, or the winner would shun capturing the last man.
const BARE_KING_BONUS: i32 = 2500;

/// Scores are for the side to move, in the search's units. It holds a line of at most 255 moves.
pub struct Evaluator {
    /// `None` for bare piece values, which so pay nothing for the network.
    accumulators: Option<Accumulators>,
    correction_share: i32,
}

impl Evaluator {
    /// [`Evaluator::reset`] gives it a position.
    pub fn new(evaluation: &Evaluation) -> Evaluator {
        let accumulators = match evaluation {
            Evaluation::Material => None,
            Evaluation::Learned(network) => Some(Accumulators::new(network.clone())),
        };
        Evaluator { accumulators, correction_share: WHOLE_CORRECTION }
    }

    /// A search's `refined` version of the score `raw`, as far as it may stand. Bare piece values and solved endings
    /// are exact, and any noise would drown the small steps by which a bare king is cornered.
    #[inline(always)]
    pub fn refine(&self, position: &Position, raw: i32, refined: i32) -> i32 {
        if self.accumulators.is_none() || endings::has_bare_king(position) || endings::is_king_and_pawn(position) {
            return raw;
        }
        endings::without_useless_lead(position, refined)
    }

    /// Counts only this share of [`WHOLE_CORRECTION`].
    pub fn set_correction_share(&mut self, share: i32) {
        self.correction_share = share;
    }

    /// Starts a new line.
    #[inline(always)]
    pub fn reset<C: Cpu>(&mut self, cpu: C, root: &Position) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.reset(cpu, root);
        }
    }

    /// Notes a move. Passing changes no man, and needs no note.
    #[inline(always)]
    pub fn push(&mut self, before: &Position, mv: Move) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.push(before, mv);
        }
    }

    /// Takes back the last move.
    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.pop();
        }
    }

    /// `position` is the one at the end of the line.
    #[inline(always)]
    pub fn evaluate<C: Cpu>(&mut self, cpu: C, position: &Position) -> i32 {
        if position.has_insufficient_material() {
            return 0;
        }
        let material = material::balance(position);
        let share = |correction: i32| correction.saturating_mul(self.correction_share) / WHOLE_CORRECTION;
        let score = match (bare_king::mating_side(position), &mut self.accumulators) {
            (Some(side), accumulators) => {
                let bonus = if accumulators.is_some() { share(BARE_KING_BONUS) } else { 0 };
                let lead = bonus + bare_king::progress(position, side);
                material + if side == position.turn() { lead } else { -lead }
            }
            (None, None) => material,
            (None, Some(_)) if endings::is_king_and_pawn(position) => {
                material + share(endings::king_and_pawn_score(position) - material)
            }
            (None, Some(accumulators)) => {
                let learned = material + accumulators.correction(cpu, position);
                material + share(endings::without_useless_lead(position, learned) - material)
            }
        };
        score.clamp(-MAX_SCORE, MAX_SCORE)
    }

    /// Evaluates a position that belongs to no line.
    pub fn evaluate_alone(&mut self, position: &Position) -> i32 {
        urok_cpu::with_cpu!(urok_cpu::Tier::current(), |cpu| {
            self.reset(cpu, position);
            self.evaluate(cpu, position)
        })
    }
}
