//! The loop over a node's moves.

use arrayvec::ArrayVec;
use urok_cpu::Cpu;
use urok_movegen::Move;

use super::candidate::{Candidate, is_quiet};
use super::depth::Extension;
use super::node::{Expect, Node, NodeKind, Principal, Scout};
use super::picker::Picker;
use super::pruning::Verdict;
use super::{Search, Searched, Stopped};
use crate::params;
use crate::value::{Depth, Value, Window};

/// The result of a node's move loop.
pub(super) struct Outcome {
    pub(super) value: Value,
    /// `None` if no move got above alpha.
    pub(super) best_move: Option<Move>,
    /// The first moves that were searched and did not raise alpha. They get a history malus.
    pub(super) failures: ArrayVec<Move, 32>,
    /// The value of a multi-cut is not stored in the transposition table, and updates no history.
    pub(super) is_multi_cut: bool,
}

impl<C: Cpu> Search<'_, C> {
    #[inline(always)]
    pub(super) fn search_moves<N: NodeKind>(&mut self, node: &Node) -> Result<Outcome, Stopped> {
        self.evaluator.prefetch_logits(self.position());
        let mut picker = Picker::new(node.table_move);
        let mut outcome =
            Outcome { value: -Value::INFINITE, best_move: None, failures: ArrayVec::new(), is_multi_cut: false };
        let mut window = node.window;
        let mut node = *node;
        let mut number = 0;

        while let Some(mv) = picker.next(self.cpu, self.path, self.history, self.evaluator) {
            if N::EXCLUDES_TABLE_MOVE && Some(mv) == node.table_move || N::IS_ROOT && !self.root.is_open(mv) {
                continue;
            }
            number += 1;
            let candidate = self.candidate(mv, number, &picker);
            if self.may_prune::<N>(outcome.value) {
                match self.prune_move(&node, &candidate, window.alpha) {
                    Verdict::Search => {}
                    Verdict::Skip => continue,
                    Verdict::SkipAllQuiet => {
                        picker.skip_quiet_moves();
                        continue;
                    }
                }
            }
            self.prefetch_moves(mv, &picker);
            let depth = match self.extension::<N>(&node, mv)? {
                Extension::By(plies) => node.depth - 1 + plies,
                Extension::Cutoff(value) => return Ok(Outcome { value, is_multi_cut: true, ..outcome }),
            };

            let nodes_before = if N::IS_ROOT { self.begin_root_move(&candidate) } else { 0 };
            self.play(mv);
            let value = self.search_reply::<N>(&node, &candidate, window, depth, outcome.value)?;
            self.take_back();

            outcome.value = outcome.value.max(value);
            if value > window.alpha {
                outcome.best_move = Some(mv);
                if N::IS_PRINCIPAL {
                    self.path.set_best_line(mv);
                }
            } else {
                outcome.failures.try_push(mv).ok();
            }
            if N::IS_ROOT {
                self.end_root_move(mv, value, window, nodes_before);
            }
            if value >= window.beta {
                break;
            }
            if N::IS_PRINCIPAL && value > window.alpha {
                window.alpha = value;
                // A second improvement is rare, so the other moves get less depth, where there is enough to spare.
                node.depth -= Depth::from(!N::IS_ROOT && node.depth > 4 && !value.is_decisive() && !self.is_exhaustive);
            }
            // Generating the quiet moves is not worth it if even a good one would be pruned.
            if (number == 1 || !candidate.is_quiet)
                && self.may_prune::<N>(outcome.value)
                && self.judge_quiet_move(self.spare_promise(
                    &node,
                    number + 1,
                    params::merit_of_a_good_move(),
                    window.alpha,
                )) == Verdict::SkipAllQuiet
            {
                picker.skip_quiet_moves();
            }
        }

        // Futile moves fail low too, but they may be better than the few that were searched.
        if let Some(evaluation) = node.evaluation.filter(|_| picker.skips_quiet_moves())
            && evaluation.corrected + params::futility_margin() <= window.alpha
        {
            outcome.value = outcome.value.max(evaluation.corrected + params::futility_margin());
        }
        if number == 0 {
            outcome.value = match node.evaluation {
                _ if N::EXCLUDES_TABLE_MOVE => window.alpha,
                None => -Value::mate_at(self.path.ply()),
                Some(_) => self.draw(),
            };
        }
        Ok(outcome)
    }

    /// Moves are pruned only once some move has avoided a loss. Otherwise the node could return a false mate score.
    /// A side without pieces has few moves, of which often only one holds, so it tries them all.
    #[inline(always)]
    pub(super) fn may_prune<N: NodeKind>(&self, best: Value) -> bool {
        !N::IS_ROOT && !best.is_loss() && !self.is_exhaustive && self.mover_has_pieces()
    }

    #[inline(always)]
    fn candidate(&self, mv: Move, number: i32, picker: &Picker) -> Candidate {
        let is_quiet = is_quiet(self.position(), mv);
        let merit = if is_quiet { picker.merit() } else { self.history.noisy(self.position(), mv) };
        Candidate { mv, number, is_quiet, merit }
    }

    /// Principal variation search of the move just played. The first move gets the node's window. Later ones get a null
    /// window and a late move reduction, and are searched again at full depth and window if they beat alpha.
    #[inline(always)]
    fn search_reply<N: NodeKind>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        window: Window,
        mut depth: Depth,
        best: Value,
    ) -> Searched {
        let question = -Window::above(window.alpha);
        let mut value = Value::INFINITE;
        if candidate.number > 1 + i32::from(N::IS_ROOT) && node.depth >= 2 && !self.is_exhaustive {
            let reduced = (depth - self.reduction::<N>(node, candidate)).clamp(1, self.deepest(depth));
            self.path.parent_mut().reduction = depth - reduced;
            value = -self.search::<Scout>(question, reduced, Expect::Cutoff)?;
            self.path.parent_mut().reduction = 0;
            if value > window.alpha && reduced < depth {
                // Re-search a ply deeper if the move beat the best value by far, and a ply shallower if it barely did.
                depth +=
                    Depth::from(value > best + params::deeper_margin() + 2 * depth) - Depth::from(value < best + 8);
                if reduced < depth {
                    value = -self.search::<Scout>(question, depth, !node.expect)?;
                    self.learn_from_second_search(value > window.alpha, depth);
                }
            }
        } else if !N::IS_PRINCIPAL || candidate.number > 1 {
            value = -self.search::<Scout>(question, depth, !node.expect)?;
        }
        if N::IS_PRINCIPAL && value > window.alpha {
            // Keep at least one ply when the table has a decisive score, or quiescence would cut the mating line short.
            let follows_mate = node.known.is_some_and(|entry| entry.value.is_decisive() && entry.depth > 0);
            let depth = depth.max(Depth::from(follows_mate && candidate.number == 1 && self.may_extend()));
            value = -self.search::<Principal>(-window, depth, Expect::AllMoves)?;
        }
        Ok(value)
    }
}
