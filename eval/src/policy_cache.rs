//! The policy's logits for the positions that were judged last. Iterative deepening comes back to most of them.

use bytemuck::Zeroable;
use urok_cpu::Cpu;
use urok_movegen::internal::MAX_MOVES;
use urok_movegen::{Move, Position};

use crate::policy::Policy;

/// More would hit a little more often, but push the weights out of the CPU's cache.
const ENTRIES: usize = 1 << 12;
/// With the key, so many logits fill two cache lines. A position with more quiet moves is judged each time.
const KEPT_MOVES: usize = 60;

#[derive(Zeroable)]
#[repr(C, align(128))]
struct Entry {
    key: u64,
    logits: [i16; KEPT_MOVES],
}

#[derive(Zeroable)]
pub(crate) struct PolicyCache([Entry; ENTRIES]);

impl PolicyCache {
    #[inline(always)]
    pub(crate) fn prefetch(&self, position: &Position) {
        urok_cpu::prefetch(&self.0[position.key() as usize % ENTRIES]);
    }

    /// As [`Policy::judge`]. A position must always come with the same policy and moves.
    #[inline(always)]
    pub(crate) fn judge(
        &mut self,
        cpu: impl Cpu,
        policy: &Policy,
        position: &Position,
        moves: &[Move],
        logits: &mut [i16; MAX_MOVES],
    ) {
        let entry = &mut self.0[position.key() as usize % ENTRIES];
        if entry.key == position.key() && moves.len() <= KEPT_MOVES {
            logits[..KEPT_MOVES].copy_from_slice(&entry.logits);
        } else {
            policy.judge(cpu, position, moves, logits);
            entry.key = position.key();
            entry.logits.copy_from_slice(&logits[..KEPT_MOVES]);
        }
    }
}
