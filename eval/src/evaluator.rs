//! The evaluation as a search uses it: told of each move, and asked about some of the positions.

use urok_movegen::{Move, Position};

use crate::accumulator::Accumulators;
use crate::cpu::Cpu;
use crate::{Evaluation, bare_king, material};

/// No evaluation is further from zero.
pub const MAX_SCORE: i32 = 20_000;
/// The insight at which the whole correction counts.
pub const FULL_INSIGHT: i32 = 256;

/// Lifts a forced mate above the network's scores, or the winner would shun capturing the last man.
const BARE_KING_BONUS: i32 = 2500;

/// Scores are for the side to move, in the search's units. It holds a line of at most 255 moves.
pub struct Evaluator {
    /// `None` for bare piece values, which so pay nothing for the network.
    accumulators: Option<Accumulators>,
    insight: i32,
}

impl Evaluator {
    /// [`Evaluator::reset`] gives it a position.
    pub fn new(evaluation: &Evaluation) -> Evaluator {
        let accumulators = match evaluation {
            Evaluation::Material => None,
            Evaluation::Learned(network) => Some(Accumulators::new(network.clone())),
        };
        Evaluator { accumulators, insight: FULL_INSIGHT }
    }

    /// Whether it adds a network's correction.
    #[inline(always)]
    pub fn is_learned(&self) -> bool {
        self.accumulators.is_some()
    }

    /// Counts only this share of [`FULL_INSIGHT`] of the correction.
    pub fn set_insight(&mut self, insight: i32) {
        self.insight = insight;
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
        let correction = match (bare_king::hunter(position), &mut self.accumulators) {
            (None, None) => 0,
            (None, Some(accumulators)) => {
                accumulators.correction(cpu, position).saturating_mul(self.insight) / FULL_INSIGHT
            }
            (Some(hunter), accumulators) => {
                let bonus = if accumulators.is_some() { BARE_KING_BONUS * self.insight / FULL_INSIGHT } else { 0 };
                let lead = bonus + bare_king::progress(position, hunter);
                if hunter == position.turn() { lead } else { -lead }
            }
        };
        (material::balance(position) + correction).clamp(-MAX_SCORE, MAX_SCORE)
    }

    /// Evaluates a position that belongs to no line.
    pub fn evaluate_alone(&mut self, position: &Position) -> i32 {
        crate::with_cpu!(crate::cpu::Tier::current(), |cpu| {
            self.reset(cpu, position);
            self.evaluate(cpu, position)
        })
    }
}
