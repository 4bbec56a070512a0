//! Forward pruning of nodes and moves that are very unlikely to matter.

use urok_cpu::Cpu;
use urok_movegen::{Bitboard, Move, Role};

use super::candidate::{Candidate, Landing};
use super::depth::ONE_PLY;
use super::exchange::{gains_at_least, immediate_gain};
use super::node::{Assessment, Expect, Node, NodeKind, Scout};
use super::picker::Picker;
use super::promise::ODDS_ONE;
use super::threats::gives_direct_check;
use super::{Search, Stopped};
use crate::params;
use crate::value::{Bound, Depth, Ply, Value, Window};

/// The value to return in place of a search, if there is one.
type Shortcut = Result<Option<Value>, Stopped>;

const VERIFY_NULL_MOVE_FROM: Depth = 14;

/// What to do with a move.
#[derive(PartialEq, Eq)]
pub(super) enum Verdict {
    Search,
    Skip,
    /// Skip this move and all later quiet moves, which are ordered lower still.
    SkipAllQuiet,
}

impl<C: Cpu> Search<'_, C> {
    #[inline(always)]
    pub(super) fn prune_node<N: NodeKind>(&mut self, node: &Node) -> Shortcut {
        if N::IS_PRINCIPAL || self.is_exhaustive || node.window.beta.is_decisive() {
            return Ok(None);
        }
        if let Some(value) = table_probcut(node) {
            return Ok(Some(value));
        }
        let Some(evaluation) = node.evaluation.filter(|_| !self.path.here().is_cornered) else { return Ok(None) };
        if let Some(value) = self.reverse_futility(node, evaluation) {
            return Ok(Some(value));
        }
        if let Some(value) = self.razor(node, evaluation)? {
            return Ok(Some(value));
        }
        if let Some(value) = self.null_move_cutoff(node, evaluation)? {
            return Ok(Some(value));
        }
        self.probcut(node, evaluation)
    }

    /// Reverse futility pruning: near the horizon, a static evaluation far enough above beta is taken as a fail high.
    #[inline(always)]
    fn reverse_futility(&self, node: &Node, evaluation: Assessment) -> Option<Value> {
        let beta = node.window.beta;
        let is_chased = self.path.here().threats().chase_a_piece(self.position());
        let per_ply = params::reverse_futility_margin() + params::reverse_futility_growth() * (node.depth - 1);
        let margin = per_ply * node.depth
            + evaluation.doubt * params::reverse_futility_doubt_percent() / 100
            + beta.0.abs() * params::reverse_futility_lead_percent() / 100
            + params::reverse_futility_chased() * i32::from(is_chased)
            - params::reverse_futility_improving() * i32::from(node.is_improving)
            - params::reverse_futility_cut_expected() * i32::from(node.expect == Expect::Cutoff);
        let is_safe = node.depth <= 9
            && !node.was_principal
            && evaluation.estimate - margin.max(params::reverse_futility_least()) >= beta;
        is_safe.then(|| evaluation.estimate.tempered(beta))
    }

    /// Razoring: far below alpha near the horizon, only a capture is likely to help. So the node fails low if a
    /// quiescence search does.
    #[inline(always)]
    fn razor(&mut self, node: &Node, evaluation: Assessment) -> Shortcut {
        let is_far_behind = evaluation.estimate + params::razor_margin() * node.depth < node.window.alpha;
        if node.depth > 4 || !is_far_behind || self.has_cornered_the_king() {
            return Ok(None);
        }
        let value = self.quiesce::<Scout>(node.window)?;
        Ok((value <= node.window.alpha).then_some(value))
    }

    /// Null move pruning: a side that still reaches beta after passing would hardly do worse by moving. Skipped with
    /// only pawns left, where zugzwang is common.
    #[inline(always)]
    fn null_move_cutoff(&mut self, node: &Node, evaluation: Assessment) -> Shortcut {
        let beta = node.window.beta;
        let margin = params::null_move_margin() - params::null_move_margin_per_ply() * node.depth;
        let is_ahead = evaluation.estimate >= beta && evaluation.corrected >= beta + margin;
        let is_promising = node.depth >= 3 && node.expect == Expect::Cutoff && is_ahead;
        let is_allowed = self.path.back(1).landing != Landing::NONE && self.path.ply() >= self.null_move_from;
        if !(is_promising && is_allowed && self.mover_has_pieces()) {
            return Ok(None);
        }
        let lead = (evaluation.estimate - beta) / params::null_move_lead_per_ply();
        let depth = node.depth - 4 - (node.depth + 1) / 3 - lead.min(3);
        self.path.push(None);
        self.table.prefetch(self.position().key());
        let value = -self.search::<Scout>(-node.window, depth, !node.expect)?;
        self.path.pop();
        let holds = value >= beta && (node.depth < VERIFY_NULL_MOVE_FROM || self.holds_without_passing(node, depth)?);
        Ok(holds.then_some(if value.is_win() { beta } else { value }))
    }

    /// Whether the side to move has more than its king and pawns.
    #[inline(always)]
    pub(super) fn mover_has_pieces(&self) -> bool {
        let position = self.position();
        (position.by_color(position.turn()) & !position.by_role(Role::Pawn)).has_several()
    }

    /// Null move verification, which guards deep searches against zugzwang: a reduced search of the node itself, with
    /// null moves disabled for the first plies.
    #[inline(always)]
    fn holds_without_passing(&mut self, node: &Node, depth: Depth) -> Result<bool, Stopped> {
        let ply = self.path.ply().saturating_add((depth * 3 / 4).max(1) as Ply);
        let outer = std::mem::replace(&mut self.null_move_from, ply);
        let value = self.search::<Scout>(node.window, depth, Expect::AllMoves)?;
        self.null_move_from = outer;
        Ok(value >= node.window.beta)
    }

    /// ProbCut: a capture that beats beta by a margin in a shallow search will very likely beat beta at full depth.
    #[inline(always)]
    fn probcut(&mut self, node: &Node, evaluation: Assessment) -> Shortcut {
        let goal = node.window.beta + params::probcut_margin() - 50 * i32::from(node.is_improving);
        let is_known_to_fail = node.known.is_some_and(|entry| entry.bound != Bound::Unknown && entry.value < goal);
        if node.depth < 5 || is_known_to_fail {
            return Ok(None);
        }
        let reply = -Window::reaching(goal);
        let mut picker = Picker::new(node.table_move);
        picker.keep_to_noisy_moves(self.position(), (goal - evaluation.corrected) * 2 / 3);
        while let Some(mv) = picker.next(self.cpu, self.path, self.history, self.evaluator) {
            self.play(mv);
            let mut value = -self.quiesce::<Scout>(reply)?;
            if value >= goal {
                value = -self.search::<Scout>(reply, node.depth - 4, !node.expect)?;
            }
            self.take_back();
            if value >= goal {
                self.store(&Node { depth: node.depth - 3, ..*node }, Some(mv), value, Bound::Lower);
                return Ok(Some(if value.is_decisive() { value } else { value - (goal - node.window.beta) }));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    pub(super) fn prune_move(&self, node: &Node, candidate: &Candidate, alpha: Value) -> Verdict {
        let Candidate { mv, number, merit, .. } = *candidate;
        if self.has_cornered_the_king() && gives_direct_check(self.position(), mv) {
            return Verdict::Search;
        }
        if !candidate.is_quiet {
            if self.is_futile_capture(node, candidate, alpha) {
                return Verdict::Skip;
            }
            return self.unless_it_loses(mv, params::noisy_exchange_margin() * node.depth + merit / 128);
        }
        let spare = self.spare_promise(node, number, merit, alpha);
        let verdict = self.judge_quiet_move(spare);
        // The checks of a side that is losing anyway would only put off the end.
        if verdict != Verdict::Search && (alpha.is_far_behind() || !gives_direct_check(self.position(), mv)) {
            return verdict;
        }
        if (self.path.here().threats().all & (Bitboard::from(mv.from()) | mv.to())).is_empty() {
            return Verdict::Search;
        }
        let squared = spare.clamp(0, 16 * ODDS_ONE).pow(2) / ODDS_ONE;
        self.unless_it_loses(mv, params::quiet_exchange_margin() * squared / ODDS_ONE)
    }

    /// Futility pruning of captures: even with no recapture, the material won would not lift the evaluation above
    /// alpha.
    #[inline(always)]
    fn is_futile_capture(&self, node: &Node, candidate: &Candidate, alpha: Value) -> bool {
        let reduction = self.reductions.base(node.depth, candidate.number) / ONE_PLY;
        let depth = (node.depth - reduction + candidate.merit / params::history_per_pruning_ply()).max(0);
        let prize = immediate_gain(self.position(), candidate.mv) * params::capture_worth_percent() / 100;
        let hope = prize + params::capture_futility_base() + params::capture_futility_per_ply() * depth;
        depth <= 5
            && node.evaluation.is_some_and(|evaluation| evaluation.corrected + hope <= alpha)
            && !gives_direct_check(self.position(), candidate.mv)
    }

    /// Late move pruning, futility pruning and history pruning in one: a quiet move needs some promise to spare.
    #[inline(always)]
    pub(super) fn judge_quiet_move(&self, spare_promise: i32) -> Verdict {
        match spare_promise < 0 {
            false => Verdict::Search,
            true if self.has_cornered_the_king() => Verdict::Skip,
            true => Verdict::SkipAllQuiet,
        }
    }

    /// Whether the opponent's king was cornered a ply ago. If so any check may lead to mate, even a sacrifice.
    #[inline(always)]
    fn has_cornered_the_king(&self) -> bool {
        self.path.back(1).is_cornered
    }

    #[inline(always)]
    fn unless_it_loses(&self, mv: Move, bearable_loss: i32) -> Verdict {
        if gains_at_least(self.position(), mv, -bearable_loss) { Verdict::Search } else { Verdict::Skip }
    }
}

/// ProbCut from the transposition table: a somewhat shallower search has already beaten beta by a wide margin.
#[inline(always)]
fn table_probcut(node: &Node) -> Option<Value> {
    let goal = node.window.beta + params::table_probcut_margin();
    let entry = node.known.filter(|entry| entry.bound.is_lower_or_exact() && entry.depth >= (node.depth - 3).max(1))?;
    (entry.value >= goal && !entry.value.is_decisive()).then_some(goal)
}
