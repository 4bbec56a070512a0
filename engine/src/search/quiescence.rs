//! Quiescence search: captures, promotions and check evasions, until a position is quiet enough to evaluate.

use urok_cpu::Cpu;
use urok_movegen::Move;

use super::candidate::is_quiet;
use super::exchange::{gains_at_least, immediate_gain};
use super::node::{Assessment, Expect, Node, NodeKind};
use super::picker::Picker;
use super::threats::gives_direct_check;
use super::{Search, Searched, Stopped};
use crate::params;
use crate::value::{Bound, Value, Window};

/// After this many moves, only recaptures are still searched (unless in check).
const ENOUGH_CAPTURES: i32 = 3;

/// The best that the side to move has found.
struct Best {
    value: Value,
    /// `None` if no move got above alpha.
    mv: Option<Move>,
}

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
        let best = self.search_captures::<N>(&node)?;
        self.store(&node, best.mv, best.value, if best.value >= window.beta { Bound::Lower } else { Bound::Upper });
        Ok(best.value)
    }

    /// The move loop of quiescence. In check there is no stand pat, so quiet evasions are searched too.
    #[inline(always)]
    fn search_captures<N: NodeKind>(&mut self, node: &Node) -> Result<Best, Stopped> {
        // The table's move bypasses SEE pruning. An exhaustive search ignores it, so that its value does not depend on
        // the table.
        let table_move = self.legal_move_of(node.known).filter(|_| !self.is_exhaustive);
        let mut best = Best { value: -Value::mate_at(self.path.ply()), mv: None };
        let mut picker = Picker::new(table_move);
        match node.evaluation {
            Some(standing) => {
                best.value = standing.estimate;
                picker.keep_to_noisy_moves(self.position(), -params::quiescence_exchange_margin());
            }
            None => self.path.find_threats(),
        }

        let mut window = node.window;
        let mut number = 0;
        while let Some(mv) = picker.next(self.cpu, self.path, self.history, self.evaluator) {
            window.alpha = window.alpha.max(best.value);
            number += 1;
            if let Some(standing) = node.evaluation
                && self.is_idle_capture(mv, number, standing.corrected, window.alpha)
            {
                // The node's value is stored as an upper bound, so it must allow for what was skipped.
                let prize = immediate_gain(self.position(), mv) * params::quiescence_worth_percent() / 100;
                best.value = best.value.max((standing.corrected + prize).min(window.alpha));
                continue;
            }
            self.prefetch_moves(mv, &picker);
            self.play(mv);
            let value = -self.quiesce::<N>(-window)?;
            self.take_back();
            best.value = best.value.max(value);
            if value > window.alpha {
                best.mv = Some(mv);
                if N::IS_PRINCIPAL {
                    self.path.set_best_line(mv);
                }
            }
            if value >= window.beta {
                return Ok(best);
            }
            // Once a capture of the checking man has avoided mate, a quiet evasion seldom does better.
            if node.evaluation.is_none() && self.may_prune::<N>(best.value) && !is_quiet(self.position(), mv) {
                picker.skip_quiet_moves();
            }
        }
        debug_assert!(picker.skips_quiet_moves() || number as usize == self.position().count_moves());
        Ok(best)
    }

    #[inline(always)]
    fn is_idle_capture(&self, mv: Move, number: i32, standing: Value, alpha: Value) -> bool {
        if self.is_exhaustive || self.path.back(1).landing.is_on_target_of(mv) {
            return false;
        }
        let shortfall = alpha - (standing + params::quiescence_futility());
        let needed_gain = shortfall * 100 / params::quiescence_worth_percent() + 1;
        let is_futile = || shortfall >= 0 && !gains_at_least(self.position(), mv, needed_gain);
        (number > ENOUGH_CAPTURES || is_futile()) && !gives_direct_check(self.position(), mv)
    }
}
