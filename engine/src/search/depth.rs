//! Singular extensions and late move reductions.

use urok_cpu::Cpu;
use urok_movegen::Move;

use super::candidate::{Candidate, is_quiet};
use super::node::{Expect, Node, NodeKind, Rivals};
use super::{Search, Stopped};
use crate::params;
use crate::value::{Depth, Value, Window};

/// Reductions are summed in fixed point, with this as one ply.
pub(super) const ONE_PLY: i32 = 1024;

pub(super) enum Extension {
    By(Depth),
    /// Multi-cut: a move other than the table's reaches beta too, so the node fails high without more search.
    Cutoff(Value),
}

/// The base of a late move reduction, which grows with ln(depth) * ln(move number).
pub(super) struct Reductions {
    /// The natural logarithm of each index, times 32.
    logarithms: [u8; 64],
}

impl Reductions {
    pub(super) fn new() -> Reductions {
        Reductions { logarithms: std::array::from_fn(|number| (32.0 * (number as f64).ln()).round() as u8) }
    }

    #[inline(always)]
    pub(super) fn base(&self, depth: Depth, number: i32) -> i32 {
        let log = |number: i32| i32::from(self.logarithms[(number as usize).min(63)]);
        params::reduction_base() + log(depth) * log(number) * params::reduction_growth() / (32 * 32)
    }
}

impl<C: Cpu> Search<'_, C> {
    /// Extensions stop at twice the root depth, so that a series of them cannot make the search explode.
    #[inline(always)]
    pub(super) fn may_extend(&self) -> bool {
        Depth::from(self.path.ply()) < 2 * self.root.depth && !self.is_exhaustive
    }

    /// Singular extension: the table's move gets more depth if a shallow search finds no other move that comes close.
    /// If one does, the result may be a multi-cut or a negative extension.
    #[inline(always)]
    pub(super) fn extension<N: NodeKind>(&mut self, node: &Node, mv: Move) -> Result<Extension, Stopped> {
        let is_eligible = !N::IS_ROOT && !N::EXCLUDES_TABLE_MOVE && node.depth >= 6 && Some(mv) == node.table_move;
        let Some(entry) = node.known.filter(|_| is_eligible && self.may_extend()) else { return Ok(Extension::By(0)) };
        if !entry.bound.is_lower_or_exact() || entry.depth < node.depth - 3 || entry.value.is_decisive() {
            return Ok(Extension::By(0));
        }
        let close = entry.value - node.depth * params::singular_margin_per_16_plies() / 16;
        let others = Node { window: Window::reaching(close), depth: (node.depth - 1) / 2, ..*node };
        let rival = self.cpu.enter(
            #[inline(always)]
            || Ok(self.search_moves::<Rivals>(&others)?.value),
        )?;
        let gap = close - rival;
        let beta = node.window.beta;
        Ok(match () {
            () if gap > 0 && N::IS_PRINCIPAL => Extension::By(1),
            () if gap > params::triple_extension_margin() && is_quiet(self.position(), mv) => Extension::By(3),
            () if gap > params::double_extension_margin() => Extension::By(2),
            () if gap > 0 => Extension::By(1),
            () if rival >= beta && !rival.is_decisive() => Extension::Cutoff(rival),
            () if entry.value >= beta || node.expect == Expect::Cutoff => Extension::By(-2),
            () => Extension::By(0),
        })
    }

    /// The late move reduction, in plies, of the move that has just been played.
    #[inline(always)]
    pub(super) fn reduction<N: NodeKind>(&self, node: &Node, candidate: &Candidate) -> Depth {
        let when = |holds: bool, amount: i32| i32::from(holds) * amount;
        let has_noisy_table_move = node.table_move.is_some_and(|mv| !is_quiet(&self.path.back(1).position, mv));
        let more = when(node.expect == Expect::Cutoff, params::reduction_if_cut_expected())
            + when(!node.is_improving, params::reduction_if_not_improving())
            + when(has_noisy_table_move, params::reduction_if_noisy_table_move())
            + when(self.path.here().cutoffs > 2, params::reduction_if_refuted_often());
        let less = when(!candidate.is_quiet, params::reduction_if_noisy())
            + when(node.was_principal, params::reduction_if_principal())
            + when(N::IS_PRINCIPAL, params::reduction_if_principal() / 2)
            + when(self.position().in_check(), params::reduction_if_check())
            + node.evaluation.map_or(0, |evaluation| evaluation.doubt) * params::reduction_per_unit_of_doubt()
            + candidate.history * params::reduction_per_1024_history() / 1024;
        (self.reductions.base(node.depth, candidate.number) + more - less) / ONE_PLY
    }
}
