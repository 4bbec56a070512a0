//! Perft on the CPU's best tier and on several threads.

use rayon::prelude::*;
use urok_cpu::{Tier, with_cpu};
use urok_movegen::{Move, Position};

use crate::{Control, ResourceError};

/// Deeper counts take years, and may not fit 64 bits.
pub const MAX_PERFT_DEPTH: u8 = 20;
/// A subtree up to this depth is counted without checking for `stop`.
const UNBROKEN_DEPTH: u8 = 4;

/// Each legal move, with the number of lines of `depth` half-moves that start with it. `depth` is at least 1.
pub fn perft(position: &Position, depth: u8, threads: usize) -> Result<Vec<(Move, u64)>, ResourceError> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|cause| ResourceError::Threads { count: threads, cause: cause.to_string() })?;
    let control = Control::default();
    let moves = position.legal_moves();
    Ok(pool.install(|| moves.par_iter().map(|&mv| (mv, lines_after(position, mv, depth, &control))).collect()))
}

/// The lines of `depth` half-moves that start with `mv`. The count is short if `control` was stopped.
pub(crate) fn lines_after(position: &Position, mv: Move, depth: u8, control: &Control) -> u64 {
    match position.play(mv) {
        Ok(next) if depth <= UNBROKEN_DEPTH + 1 => {
            with_cpu!(Tier::current(), |cpu| next.perft(depth.saturating_sub(1)))
        }
        Ok(next) if !control.is_stopped() => {
            next.legal_moves().iter().map(|&reply| lines_after(&next, reply, depth - 1, control)).sum()
        }
        _ => 0,
    }
}
