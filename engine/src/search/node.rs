//! One node of the principal-variation search.

use urok_cpu::Cpu;
use urok_movegen::Move;

use super::{Search, Searched};
use crate::params;
use crate::table::Entry;
use crate::value::{Bound, Depth, MAX_DEPTH, MAX_PLY, Value, Window};

/// The node type. It is known at compile time, so that each type pays only for its own steps.
pub(super) trait NodeKind {
    const IS_ROOT: bool = false;
    /// Whether it is a PV node: one with an open window, which may become part of the principal variation.
    const IS_PRINCIPAL: bool = false;
    /// Whether it leaves out the transposition table's move.
    const EXCLUDES_TABLE_MOVE: bool = false;
}

pub(super) struct RootNode;
pub(super) struct Principal;
/// A non-PV node, searched with a null window.
pub(super) struct Scout;
/// The singular search: a null-window search of all moves but the transposition table's.
pub(super) struct Rivals;

impl NodeKind for RootNode {
    const IS_ROOT: bool = true;
    const IS_PRINCIPAL: bool = true;
}

impl NodeKind for Principal {
    const IS_PRINCIPAL: bool = true;
}

impl NodeKind for Scout {}

impl NodeKind for Rivals {
    const EXCLUDES_TABLE_MOVE: bool = true;
}

/// What the parent expects of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expect {
    /// A cut node: some move is expected to fail high.
    Cutoff,
    /// An all node or a PV node: every move is expected to be searched.
    AllMoves,
}

impl std::ops::Not for Expect {
    type Output = Expect;

    fn not(self) -> Expect {
        if self == Expect::Cutoff { Expect::AllMoves } else { Expect::Cutoff }
    }
}

/// What is known of a node before any of its moves is searched.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) window: Window,
    pub(super) depth: Depth,
    pub(super) expect: Expect,
    pub(super) known: Option<Entry>,
    /// The legal move to try first.
    pub(super) table_move: Option<Move>,
    /// `None` in check.
    pub(super) evaluation: Option<Assessment>,
    /// Whether the static evaluation is higher than at this side's previous move.
    pub(super) is_improving: bool,
    /// Whether it is a PV node, or the transposition table says that it once was one.
    pub(super) was_principal: bool,
}

/// A position's static evaluation, raw and adjusted.
#[derive(Clone, Copy)]
pub(super) struct Assessment {
    /// The evaluator's own value, which is what the transposition table stores.
    pub(super) raw: Value,
    pub(super) corrected: Value,
    /// The corrected value, or the transposition table's search value if its bound shows that to be more accurate.
    pub(super) estimate: Value,
    /// The absolute size of the correction history's adjustment. A larger one lowers late move reductions.
    pub(super) doubt: i32,
}

impl<C: Cpu> Search<'_, C> {
    #[inline(always)]
    pub(super) fn search<N: NodeKind>(&mut self, window: Window, depth: Depth, expect: Expect) -> Searched {
        match depth {
            ..=0 if N::IS_PRINCIPAL => self.quiesce::<Principal>(window),
            ..=0 => self.quiesce::<Scout>(window),
            _ => self.cpu.enter(
                #[inline(always)]
                move || self.search_node::<N>(window, depth.min(MAX_DEPTH), expect),
            ),
        }
    }

    #[inline(always)]
    fn search_node<N: NodeKind>(&mut self, window: Window, depth: Depth, expect: Expect) -> Searched {
        if let Some(value) = self.arrive::<N>(window)? {
            return Ok(value);
        }
        self.path.find_threats();
        let known = self.probe_table();
        if let Some(value) = self.table_cutoff::<N>(known, window, depth) {
            if value >= window.beta {
                self.learn_from_table_cutoff(known, depth);
            }
            return Ok(value);
        }
        let proven = self.probe_tablebases::<N>(depth);
        if let Some(value) = self.tablebase_cutoff(proven, known, window, depth) {
            return Ok(value);
        }
        let mut node = self.assess::<N>(known, window, depth, expect);
        if let Some(value) = self.prune_node::<N>(&node)? {
            return Ok(value);
        }
        node.is_improving |= node.evaluation.is_some_and(|evaluation| evaluation.corrected >= window.beta);
        node.depth -= Depth::from(lacks_guidance::<N>(&node) && !self.is_exhaustive);
        let outcome = self.search_moves::<N>(&node)?.at_least_as_decided_as(proven);
        self.learn_from::<N>(&node, &outcome);
        Ok(outcome.value)
    }

    /// The first step of every node: checks the limits, and returns a value for a draw, an upcoming repetition, the
    /// maximum ply or mate distance pruning.
    #[inline(always)]
    pub(super) fn arrive<N: NodeKind>(&mut self, window: Window) -> Result<Option<Value>, super::Stopped> {
        debug_assert!(window.alpha < window.beta && (N::IS_PRINCIPAL || window.beta - window.alpha == 1));
        self.check_limits()?;
        let ply = self.path.ply();
        if N::IS_PRINCIPAL {
            self.path.clear_best_line();
            self.selective_depth = self.selective_depth.max(ply);
        }
        let best_possible = Value::mate_at(ply + 1);
        let worst_possible = -Value::mate_at(ply);
        Ok(match () {
            () if N::IS_ROOT => None,
            () if ply >= MAX_PLY || self.path.is_drawn() => Some(self.draw()),
            () if best_possible <= window.alpha => Some(best_possible),
            () if worst_possible >= window.beta => Some(worst_possible),
            () if window.beta <= self.draw() && self.path.can_repeat() => Some(self.draw()),
            () => None,
        })
    }

    #[inline(always)]
    pub(super) fn probe_table(&self) -> Option<Entry> {
        self.table.probe(self.position().key(), self.path.ply())
    }

    /// The transposition table cutoff. Not at PV nodes, where it would cut the principal variation short, nor near the
    /// fifty-move draw, since the key does not include the counter.
    #[inline(always)]
    pub(super) fn table_cutoff<N: NodeKind>(
        &self,
        known: Option<Entry>,
        window: Window,
        depth: Depth,
    ) -> Option<Value> {
        let entry = known.filter(|entry| entry.depth >= depth && entry.bound.settles(entry.value, window.beta))?;
        (!N::IS_PRINCIPAL && !self.is_exhaustive && self.position().halfmove_clock() < 90).then_some(entry.value)
    }

    #[inline(always)]
    fn assess<N: NodeKind>(&mut self, known: Option<Entry>, window: Window, depth: Depth, expect: Expect) -> Node {
        let evaluation = self.evaluate(known);
        let now = evaluation.map(|evaluation| evaluation.corrected);
        let before = self.path.back(2).evaluation.or(self.path.back(4).evaluation);
        let table_move = if N::IS_ROOT { self.root.first_move } else { self.legal_move_of(known) };
        if let Some(mv) = table_move {
            self.prefetch(mv);
        }
        self.path.open_node(now);
        let mut node = Node {
            window,
            depth,
            expect,
            known,
            table_move,
            evaluation,
            is_improving: now.is_some() && now > before,
            was_principal: N::IS_PRINCIPAL || known.is_some_and(|entry| entry.was_principal),
        };
        if let (Some(now), Some(before_last_move)) = (now, self.path.back(1).evaluation) {
            let swing = now - -before_last_move;
            self.learn_from_swing(swing);
            node.depth += self.hindsight::<N>(swing, depth);
        }
        if let (None, Some(evaluation)) = (known, evaluation) {
            self.store(&Node { depth: 0, ..node }, None, evaluation.raw, Bound::Unknown);
        }
        node
    }

    #[inline(always)]
    pub(super) fn legal_move_of(&self, known: Option<Entry>) -> Option<Move> {
        let mv = known?.best_move?;
        if self.position().is_legal(mv) { Some(mv) } else { None }
    }

    /// The static evaluation. `None` in check.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, known: Option<Entry>) -> Option<Assessment> {
        let position = &self.path.here().position;
        if position.in_check() {
            return None;
        }
        let raw = match known {
            Some(entry) => entry.evaluation,
            None => Value(self.evaluator.evaluate(self.cpu, position)),
        };
        let correction = self.corrections.get(self.path);
        // A lead fades as the fifty-move draw nears, which makes the side ahead look for progress.
        let faded = raw.0 * (256 - i32::from(position.halfmove_clock().min(100))) / 256;
        let corrected = Value::evaluation(self.evaluator.refine(position, raw.0, faded + correction));
        let better = known.filter(|entry| {
            !self.is_exhaustive && !entry.value.is_decisive() && entry.bound.settles(entry.value, corrected)
        });
        Some(Assessment {
            raw,
            corrected,
            estimate: better.map_or(corrected, |entry| entry.value),
            doubt: correction.abs(),
        })
    }

    /// Hindsight adjustment of the depth after the opponent's reduced move: one ply more if the move was much reduced
    /// yet improved their evaluation, and one ply less if it clearly worsened it.
    #[inline(always)]
    fn hindsight<N: NodeKind>(&self, swing: i32, depth: Depth) -> Depth {
        match self.path.back(1).reduction {
            3.. if swing < 0 => 1,
            1.. if !N::IS_PRINCIPAL && depth >= 2 && swing > params::hindsight_margin() => -1,
            _ => 0,
        }
    }

    #[inline(always)]
    pub(super) fn store(&self, node: &Node, best_move: Option<Move>, value: Value, bound: Bound) {
        debug_assert!(value.is_possible_at(self.path.ply()), "{value:?} at ply {}", self.path.ply());
        debug_assert!(best_move.is_none_or(|mv| self.position().is_legal(mv)));
        let evaluation = node.evaluation.map_or(Value::DRAW, |evaluation| evaluation.raw);
        let entry = Entry { best_move, value, bound, depth: node.depth, evaluation, was_principal: node.was_principal };
        self.table.store(self.position().key(), self.path.ply(), entry);
    }
}

/// Internal iterative reduction: a PV or cut node without a transposition table move is searched one ply less deep.
#[inline(always)]
fn lacks_guidance<N: NodeKind>(node: &Node) -> bool {
    (N::IS_PRINCIPAL || node.expect == Expect::Cutoff) && node.depth >= 4 && node.table_move.is_none()
}
