//! The promise of a quiet move: how likely it is to raise alpha, as log odds. Pruning and reductions go by it.

use urok_cpu::Cpu;

use super::Search;
use super::node::Node;
use crate::params;
use crate::value::Value;

/// A move with this much more promise has e times the odds.
pub(super) const ODDS_ONE: i32 = 1024;

impl<C: Cpu> Search<'_, C> {
    /// By how much the promise of a move exceeds the least that is worth a search at the node's depth. `merit` is the
    /// score by which the move was ranked.
    #[inline(always)]
    pub(super) fn spare_promise(&self, node: &Node, number: i32, merit: i32, alpha: Value) -> i32 {
        let lateness = self.reductions.logarithm(number) * params::promise_per_lateness() / 32;
        let promise = merit - lateness - handicap(node, alpha)
            + i32::from(node.is_improving) * params::promise_if_improving()
            + i32::from(node.window.beta - alpha > 1) * params::promise_if_principal();
        promise + params::tolerance_base() + params::tolerance_per_ply() * node.depth
    }
}

/// By how much less a quiet move of this merit is reduced, in 1024ths of a ply.
#[inline(always)]
pub(super) fn depth_earned(node: &Node, merit: i32) -> i32 {
    let handicap = handicap(node, node.window.alpha).min(4 * ODDS_ONE);
    (merit * params::reduction_per_merit() - handicap * params::reduction_per_handicap()) / ODDS_ONE
}

/// The promise that every quiet move loses by the evaluation's distance from alpha. The first centipawns count most,
/// since beyond them only tactics can help.
#[inline(always)]
fn handicap(node: &Node, alpha: Value) -> i32 {
    let shortfall = node.evaluation.map_or(0, |it| i32::midpoint(alpha - it.corrected, alpha - it.estimate));
    (params::handicap_near() * shortfall.clamp(-50, 100) + params::handicap_far() * shortfall.clamp(-100, 2000)) / 100
}
