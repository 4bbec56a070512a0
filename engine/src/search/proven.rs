//! Tablebase probes in the search. A win is only a lower bound, and a loss an upper bound, since mate scores lie beyond
//! tablebase scores.

use urok_cpu::Cpu;

use super::Search;
use super::moves::Outcome;
use super::node::NodeKind;
use crate::table::Entry;
use crate::value::{Bound, Depth, MAX_DEPTH, Value, Window};

/// A tablebase result is stored in the transposition table with this much extra depth.
const EXTRA_DEPTH: Depth = 6;

impl<C: Cpu> Search<'_, C> {
    /// Probes WDL, but only right after a capture or pawn move: the tables assume a fifty-move counter of zero.
    #[inline(always)]
    pub(super) fn probe_tablebases<N: NodeKind>(&mut self, depth: Depth) -> Option<Value> {
        let position = self.position();
        let is_covered = position.occupied().count() <= self.task.probed_men && position.halfmove_clock() == 0;
        if N::IS_ROOT || !is_covered || !self.task.tablebases.is_worth_probing(position, depth) {
            return None;
        }
        // A probe may wait for a disk, so the next node looks at the clock.
        self.next_poll = 0;
        self.task.tablebases.probe(self.position(), self.path.ply()).inspect(|_| self.task.add_tablebase_hits(1))
    }

    #[inline(always)]
    pub(super) fn tablebase_cutoff(
        &mut self,
        proven: Option<Value>,
        known: Option<Entry>,
        window: Window,
        depth: Depth,
    ) -> Option<Value> {
        let value = proven?;
        let bound = match value {
            Value::DRAW => Bound::Exact,
            _ if value.is_win() && value >= window.beta => Bound::Lower,
            _ if value.is_loss() && value <= window.alpha => Bound::Upper,
            _ => return None,
        };
        let evaluation = self.evaluate(known).map_or(Value::DRAW, |evaluation| evaluation.raw);
        let depth = (depth + EXTRA_DEPTH).min(MAX_DEPTH);
        let entry = Entry { best_move: None, value, bound, depth, evaluation, was_principal: false };
        self.table.store(self.position().key(), self.path.ply(), entry);
        Some(value)
    }
}

impl Outcome {
    /// Bounds the value by a tablebase result: the search may improve a win to a mate, but may not contradict the
    /// tables.
    #[inline(always)]
    pub(super) fn at_least_as_decided_as(mut self, proven: Option<Value>) -> Outcome {
        if let Some(proven) = proven {
            self.value = if proven.is_win() { self.value.max(proven) } else { self.value.min(proven) };
        }
        self
    }
}
