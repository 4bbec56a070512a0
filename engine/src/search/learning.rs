//! The updates after a node is searched: its transposition table entry, the move histories and the correction history.

use urok_cpu::Cpu;
use urok_movegen::Move;

use super::Search;
use super::candidate::is_quiet;
use super::moves::Outcome;
use super::node::{Node, NodeKind};
use crate::params;
use crate::table::Entry;
use crate::value::{Bound, Depth};

impl<C: Cpu> Search<'_, C> {
    #[inline(always)]
    pub(super) fn learn_from<N: NodeKind>(&mut self, node: &Node, outcome: &Outcome) {
        // The root's value is not the position's own when some of its moves are left out.
        if outcome.is_multi_cut || N::IS_ROOT && !self.root.has_all_moves() {
            return;
        }
        let bound = node.window.bound(outcome.value);
        match outcome.best_move {
            Some(mv) => {
                // A cutoff in a position that looked bad teaches more.
                let is_surprise = node.evaluation.is_some_and(|evaluation| evaluation.corrected <= node.window.alpha);
                self.learn_from_best_move(mv, &outcome.failures, node.depth + Depth::from(is_surprise), bound);
            }
            None => self.reward_last_move(bonus(node.depth) * params::last_move_bonus_percent() / 100),
        }
        self.store(node, outcome.best_move, outcome.value, bound);
        // Update the correction history, unless a capture or promotion explains the difference, or the bound leaves its
        // sign unknown.
        if let Some(evaluation) = node.evaluation
            && outcome.best_move.is_none_or(|mv| is_quiet(self.position(), mv))
            && bound.settles(outcome.value, evaluation.corrected)
        {
            self.corrections.learn(self.path, outcome.value - evaluation.corrected, node.depth);
        }
    }

    #[inline(always)]
    fn learn_from_best_move(&mut self, best: Move, failures: &[Move], depth: Depth, bound: Bound) {
        let best_is_quiet = is_quiet(self.position(), best);
        if bound == Bound::Lower {
            let frame = self.path.here_mut();
            frame.cutoffs += 1;
            frame.killer = if best_is_quiet { Some(best) } else { frame.killer };
        }
        let position = &self.path.here().position;
        // A late move was searched less deeply, so its failure says less.
        let malus = |place: usize| malus(depth) * 16 / (16 + place as i32);
        let failures = failures.iter().enumerate().map(|(place, &mv)| (mv, -malus(place)));
        for (mv, reward) in failures.chain([(best, bonus(depth))]) {
            if !is_quiet(position, mv) {
                self.history.reward_noisy(position, mv, reward);
            } else if best_is_quiet {
                self.history.reward_quiet(self.path, 0, mv, reward);
            }
        }
    }

    /// Rewards the table's move when its entry makes the node fail high without a search.
    #[inline(always)]
    pub(super) fn learn_from_table_cutoff(&mut self, known: Option<Entry>, depth: Depth) {
        if let Some(mv) = self.legal_move_of(known).filter(|&mv| is_quiet(self.position(), mv)) {
            self.history.reward_quiet(self.path, 0, mv, bonus(depth) / 2);
        }
    }

    /// Updates the history of the move just played, whose reduced search beat alpha, by whether the full one did too.
    #[inline(always)]
    pub(super) fn learn_from_second_search(&mut self, has_held: bool, depth: Depth) {
        if let Some(mv) = self.path.back(1).quiet_move {
            self.history.reward_continuations(
                self.path,
                1,
                mv,
                if has_held { bonus(depth) } else { -malus(depth) / 2 },
            );
        }
    }

    /// This node failed low, so the opponent's last move gets a history bonus if it was quiet.
    #[inline(always)]
    fn reward_last_move(&mut self, bonus: i32) {
        if let Some(mv) = self.path.back(1).quiet_move {
            self.history.reward_quiet(self.path, 1, mv, bonus);
        }
    }

    /// Updates the history of the opponent's last quiet move by how it changed the static evaluation. `swing` is the
    /// change in our favour.
    #[inline(always)]
    pub(super) fn learn_from_swing(&mut self, swing: i32) {
        if let Some(mv) = self.path.back(1).quiet_move {
            let bonus = (-swing * params::evaluation_swing_bonus()).clamp(-1300, 1300) + 120;
            self.history.reward_squares(self.path.back(1), mv, bonus);
        }
    }
}

#[inline(always)]
fn bonus(depth: Depth) -> i32 {
    (params::bonus_per_ply() * depth - 70).min(params::bonus_limit())
}

#[inline(always)]
fn malus(depth: Depth) -> i32 {
    (params::malus_per_ply() * depth - 70).min(params::malus_limit())
}
