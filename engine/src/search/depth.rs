//! Singular extensions and late move reductions.

use urok_cpu::Cpu;
use urok_movegen::Move;

use super::candidate::{Candidate, is_quiet};
use super::node::{Expect, Node, NodeKind, Rivals};
use super::promise::depth_earned;
use super::{Search, Stopped};
use crate::params;
use crate::table::Entry;
use crate::value::{Bound, Depth, Value, Window};

/// Reductions are summed in fixed point, with this as one ply.
pub(super) const ONE_PLY: i32 = 1024;

const SINGULAR_SEARCH_FROM: Depth = 7;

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

    /// The natural logarithm, times 32.
    #[inline(always)]
    pub(super) fn logarithm(&self, number: i32) -> i32 {
        self.logarithms[(number as usize).min(63)].into()
    }

    #[inline(always)]
    pub(super) fn base(&self, depth: Depth, number: i32) -> i32 {
        params::reduction_base()
            + self.logarithm(depth) * self.logarithm(number) * params::reduction_growth() / (32 * 32)
    }
}

impl<C: Cpu> Search<'_, C> {
    /// Extensions stop at twice the root depth, so that a series of them cannot make the search explode.
    #[inline(always)]
    pub(super) fn may_extend(&self) -> bool {
        Depth::from(self.path.ply()) < 2 * self.root.depth && !self.is_exhaustive
    }

    /// The most depth that a negative reduction may give a move whose normal depth is `depth`.
    #[inline(always)]
    pub(super) fn deepest(&self, depth: Depth) -> Depth {
        (depth + Depth::from(self.may_extend())).max(1)
    }

    /// Singular extension: the table's move gets more depth if a shallow search finds no other move that comes close.
    /// If one does, the result may be a multi-cut or a negative extension.
    #[inline(always)]
    pub(super) fn extension<N: NodeKind>(&mut self, node: &Node, mv: Move) -> Result<Extension, Stopped> {
        let is_eligible = !N::IS_ROOT && !N::EXCLUDES_TABLE_MOVE && Some(mv) == node.table_move;
        let Some(entry) = node.known.filter(|_| is_eligible && self.may_extend()) else { return Ok(Extension::By(0)) };
        if !entry.bound.is_lower_or_exact() || entry.depth < node.depth - 3 || entry.value.is_decisive() {
            return Ok(Extension::By(0));
        }
        if node.depth < SINGULAR_SEARCH_FROM {
            return Ok(Extension::By(looks_singular(node, entry).into()));
        }
        let was_principal_only = node.was_principal && !N::IS_PRINCIPAL;
        let margin = params::singular_margin_per_16_plies() * (1 + i32::from(was_principal_only));
        let close = entry.value - node.depth * margin / 16 - entry.value.slack();
        let others = Node { window: Window::reaching(close), depth: (node.depth - 1) / 2, ..*node };
        let rival = self.cpu.enter(
            #[inline(always)]
            || Ok(self.search_moves::<Rivals>(&others)?.value),
        )?;
        let gap = close - rival;
        let beta = node.window.beta;
        Ok(match () {
            () if gap > 0 && N::IS_PRINCIPAL => Extension::By(1 + Depth::from(gap > params::principal_double_margin())),
            () if gap > params::triple_extension_margin() && is_quiet(self.position(), mv) => Extension::By(3),
            () if gap > params::double_extension_margin() => Extension::By(2),
            () if gap > 0 => Extension::By(1),
            () if rival >= beta && !rival.is_decisive() => Extension::Cutoff(rival),
            () if entry.value >= beta => Extension::By(-3 + Depth::from(N::IS_PRINCIPAL)),
            () if node.expect == Expect::Cutoff => Extension::By(-2),
            () => Extension::By(0),
        })
    }

    /// The late move reduction, in plies, of the move that has just been played.
    #[inline(always)]
    pub(super) fn reduction<N: NodeKind>(&self, node: &Node, candidate: &Candidate) -> Depth {
        let when = |holds: bool, amount: i32| i32::from(holds) * amount;
        let has_noisy_table_move = node.table_move.is_some_and(|mv| !is_quiet(&self.path.back(1).position, mv));
        let known = node.known.filter(|entry| node.was_principal && entry.bound != Bound::Unknown);
        let more = when(node.expect == Expect::Cutoff, params::reduction_if_cut_expected())
            + when(!node.is_improving, params::reduction_if_not_improving())
            + when(has_noisy_table_move, params::reduction_if_noisy_table_move())
            + when(known.is_some_and(|entry| entry.value <= node.window.alpha), params::reduction_if_known_to_fail())
            + when(self.path.here().cutoffs > 2, params::reduction_if_refuted_often());
        let earned = match candidate.is_quiet {
            true => depth_earned(node, candidate.merit),
            false => params::reduction_if_noisy() + candidate.merit * params::reduction_per_1024_history() / 1024,
        };
        let less = earned
            + when(node.was_principal, params::reduction_if_principal())
            + when(N::IS_PRINCIPAL, params::reduction_if_principal() / 2)
            + when(known.is_some_and(|entry| entry.depth >= node.depth), params::reduction_if_known_deeply())
            + when(self.position().in_check(), params::reduction_if_check())
            + node.evaluation.map_or(0, |evaluation| evaluation.doubt) * params::reduction_per_unit_of_doubt();
        (self.reductions.base(node.depth, candidate.number) + more - less) / ONE_PLY
    }
}

/// Too near the horizon for a singular search: a move that failed high in a position that looks bad is likely the only
/// one that does.
#[inline(always)]
fn looks_singular(node: &Node, entry: Entry) -> bool {
    node.expect == Expect::Cutoff
        && entry.bound == Bound::Lower
        && node.evaluation.is_some_and(|it| it.corrected + params::shallow_singular_margin() <= node.window.alpha)
}
