//! The search's interface to the evaluation: it follows each move, and evaluates positions on demand.

use urok_cpu::{Cpu, Pages};
use urok_movegen::internal::MAX_MOVES;
use urok_movegen::{Move, Position};

use crate::accumulator::Accumulators;
use crate::endings::{self, bare_king, duel};
use crate::policy_cache::PolicyCache;
use crate::{Evaluation, material};

/// The largest absolute value of an evaluation.
pub const MAX_SCORE: i32 = 20_000;
/// Lifts a won ending against a bare king above the network's scores. Otherwise the winning side would avoid capturing
/// the defender's last man.
const BARE_KING_BONUS: i32 = 2500;

/// Scores are for the side to move, in the search's units. It holds a line of at most 255 moves.
pub struct Evaluator {
    /// `None` for the material-only evaluation, which then spends no time on accumulators.
    accumulators: Option<Accumulators>,
    policy_cache: Pages<PolicyCache>,
}

impl Evaluator {
    /// Call [`Evaluator::reset`] with a position before evaluating.
    pub fn new(evaluation: &Evaluation) -> Evaluator {
        let accumulators = match evaluation {
            Evaluation::Material => None,
            Evaluation::Learned(network) => Some(Accumulators::new(network.clone())),
        };
        Evaluator { accumulators, policy_cache: Pages::zeroed() }
    }

    /// Chooses between the static evaluation `raw` and `refined`, the search's adjusted version of it. Material-only
    /// and KPK scores are exact, and noise would drown the small terms of progress in an ending, so these stay `raw`.
    #[inline(always)]
    pub fn refine(&self, position: &Position, raw: i32, refined: i32) -> i32 {
        match self.accumulators {
            None => raw,
            Some(_) if endings::is_too_full_for_rules(position) => refined,
            Some(_) => refine_ending(position, raw, refined),
        }
    }

    /// Empties its cache. This also takes the page fault now, and not during a timed search.
    pub fn forget(&mut self) {
        bytemuck::write_zeroes(&mut *self.policy_cache);
    }

    /// Starts to load what is known of the position's quiet moves.
    #[inline(always)]
    pub fn prefetch_logits(&self, position: &Position) {
        self.policy_cache.prefetch(position);
    }

    /// Gives the policy's logits to `moves`, which are all the position's quiet moves, in the generator's order. They
    /// stay as they are without a network, and in check, about which the policy has learned nothing.
    #[inline(always)]
    pub fn judge(&mut self, cpu: impl Cpu, position: &Position, moves: &[Move], logits: &mut [i16; MAX_MOVES]) {
        if let Some(accumulators) = self.accumulators.as_ref().filter(|_| !position.in_check()) {
            self.policy_cache.judge(cpu, accumulators.network().policy(), position, moves, logits);
        }
    }

    /// Starts a new line.
    #[inline(always)]
    pub fn reset<C: Cpu>(&mut self, cpu: C, root: &Position) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.reset(cpu, root);
        }
    }

    /// Follows a move. A null move changes no man, and need not be pushed.
    #[inline(always)]
    pub fn push<C: Cpu>(&mut self, cpu: C, before: &Position, mv: Move, after: &Position) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.push(cpu, before, mv, after);
        }
    }

    /// Takes back the last move.
    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.pop();
        }
    }

    /// The static evaluation of `position`, which must be the position after all pushed moves.
    #[inline(always)]
    pub fn evaluate<C: Cpu>(&mut self, cpu: C, position: &Position) -> i32 {
        match &mut self.accumulators {
            Some(accumulators) if endings::is_too_full_for_rules(position) => {
                accumulators.score(cpu, position).clamp(-MAX_SCORE, MAX_SCORE)
            }
            _ => cpu.enter(
                #[inline(always)]
                || self.evaluate_by_rules(cpu, position),
            ),
        }
    }

    #[inline(always)]
    fn evaluate_by_rules<C: Cpu>(&mut self, cpu: C, position: &Position) -> i32 {
        if position.has_insufficient_material() {
            return 0;
        }
        let material = material::balance(position);
        let score = match (bare_king::mating_side(position), &mut self.accumulators) {
            (Some(side), accumulators) => {
                let bonus = if accumulators.is_some() { BARE_KING_BONUS } else { 0 };
                let lead = bonus + bare_king::progress(position, side);
                material + if side == position.turn() { lead } else { -lead }
            }
            (None, None) => material,
            (None, Some(_)) if endings::is_king_and_pawn(position) => endings::king_and_pawn_score(position),
            (None, Some(accumulators)) => match duel::score(position) {
                Some(score) => score,
                None => {
                    let learned = accumulators.score(cpu, position) + duel::slow_win_bonus(position);
                    endings::without_useless_lead(position, learned)
                }
            },
        };
        score.clamp(-MAX_SCORE, MAX_SCORE)
    }

    /// Evaluates a position from scratch, and discards the current line.
    pub fn evaluate_alone(&mut self, position: &Position) -> i32 {
        urok_cpu::with_cpu!(urok_cpu::Tier::current(), |cpu| {
            self.reset(cpu, position);
            self.evaluate(cpu, position)
        })
    }
}

#[inline(never)]
fn refine_ending(position: &Position, raw: i32, refined: i32) -> i32 {
    let is_exact =
        endings::has_bare_king(position) || endings::is_king_and_pawn(position) || duel::score(position).is_some();
    if is_exact { raw } else { endings::without_useless_lead(position, refined) }
}
