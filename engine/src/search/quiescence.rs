//! Past the horizon: captures and escapes from check, until a position is quiet enough to evaluate.

use urok_eval::internal::Cpu;
use urok_movegen::Move;

use super::exchange::gains_at_least;
use super::node::{Assessment, Expect, Node, NodeKind};
use super::picker::{Picker, is_quiet};
use super::threats::Threats;
use super::{Search, Searched};
use crate::params;
use crate::value::{Bound, Value, Window};

/// After so many captures have failed, only a recapture is still worth a try.
const ENOUGH_CAPTURES: i32 = 3;

impl<C: Cpu> Search<'_, C> {
    #[inline(always)]
    pub(super) fn quiesce<N: NodeKind>(&mut self, window: Window) -> Searched {
        self.cpu.enter(
            #[inline(always)]
            move || self.quiesce_node::<N>(window),
        )
    }

    #[inline(always)]
    fn quiesce_node<N: NodeKind>(&mut self, window: Window) -> Searched {
        if let Some(value) = self.arrive::<N>(window)? {
            return Ok(value);
        }
        let known = self.probe_table();
        if let Some(value) = self.table_cutoff::<N>(known, window, 0) {
            return Ok(value);
        }
        let node = Node {
            window,
            depth: 0,
            expect: Expect::AllMoves,
            known,
            table_move: None,
            evaluation: self.evaluate(known),
            is_improving: false,
            was_principal: known.is_some_and(|entry| entry.was_principal),
        };
        if let Some(Assessment { estimate, .. }) = node.evaluation.filter(|standing| standing.estimate >= window.beta) {
            if known.is_none() {
                self.store(&node, None, estimate, Bound::Lower);
            }
            return Ok(estimate.tempered(window.beta));
        }
        let (value, best_move) = self.search_captures::<N>(&node)?;
        self.store(&node, best_move, value, if value >= window.beta { Bound::Lower } else { Bound::Upper });
        Ok(value)
    }

    #[inline(always)]
    fn search_captures<N: NodeKind>(&mut self, node: &Node) -> Result<(Value, Option<Move>), super::Stopped> {
        let table_move = self.legal_move_of(node.known);
        let mut picker =
            Picker::new(table_move.filter(|&mv| node.evaluation.is_none() || !is_quiet(self.position(), mv)));
        let mut best = (node.evaluation.map_or(-Value::mate_at(self.path.ply()), |standing| standing.estimate), None);
        let (mut window, mut number) = (node.window, 0);
        self.path.here_mut().threats = Threats::default();
        loop {
            if !best.0.is_loss() {
                picker.demand_gain(-params::quiescence_exchange_margin());
            }
            window.alpha = window.alpha.max(best.0);
            let Some(mv) = picker.next(self.cpu, self.path, self.history) else { return Ok(best) };
            number += 1;
            self.prefetch(mv);
            if let Some(standing) = node.evaluation
                && self.is_idle_capture(mv, number, standing.corrected, window.alpha)
            {
                continue;
            }
            self.play(mv);
            let value = -self.quiesce::<N>(-window)?;
            self.take_back();
            best.0 = best.0.max(value);
            if value > window.alpha {
                best.1 = Some(mv);
                if N::IS_PRINCIPAL {
                    self.path.set_best_line(mv);
                }
            }
            if value >= window.beta {
                return Ok(best);
            }
        }
    }

    #[inline(always)]
    fn is_idle_capture(&self, mv: Move, number: i32, standing: Value, alpha: Value) -> bool {
        let is_far_behind = standing + params::quiescence_futility() <= alpha;
        if self.task.sight.overlooks(self.position(), mv) {
            return true;
        }
        !self.path.back(1).landing.is_on_target_of(mv)
            && (number > ENOUGH_CAPTURES || is_far_behind && !gains_at_least(self.position(), mv, 1))
    }
}
