//! Time management: how much of the clock one move gets.

use std::time::Duration;

use crate::{Clock, Limits, params};

/// How many moves the remaining time is spread over when there is no `movestogo`. Without an increment it must last
/// longer.
const HORIZON_WITH_INCREMENT: u32 = 22;
const HORIZON_WITHOUT_INCREMENT: u32 = 30;
const LONGEST_THOUGHT_IN_SHARES: u32 = 8;
/// The increment adds at most one of so many parts of the remaining time to a move's share.
const LOW_CLOCK_SHARES: u32 = 8;
/// A cap on the clock's times: longer than any game, but small enough that sums of times cannot overflow.
const LONGEST_TIME: Duration = Duration::from_secs(1 << 32);

/// Times from the start of a search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// The soft limit: no new iteration starts after this time, scaled by the [`Confidence`].
    pub(crate) soft: Option<Duration>,
    /// The hard limit: the search is stopped at this time, even within an iteration.
    pub(crate) hard: Option<Duration>,
}

impl Budget {
    pub(crate) fn new(limits: &Limits, overhead: Duration) -> Budget {
        let (soft, hard) = limits.clock.map(|clock| share(clock, overhead)).unzip();
        // Some GUIs forfeit a move that is barely late, so the overhead is subtracted, but at most 5% of the move time.
        let movetime = limits.movetime.map(|time| time - overhead.min(time / 20));
        Budget { soft, hard: hard.into_iter().chain(movetime).min() }
    }
}

fn share(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    // Without an increment the overhead of each move is never regained, so more time is held in reserve.
    let (horizon, reserve) = match clock.increment {
        Duration::ZERO if clock.moves_to_go.is_none() => (HORIZON_WITHOUT_INCREMENT, overhead.saturating_mul(3)),
        _ => (HORIZON_WITH_INCREMENT, overhead),
    };
    let moves = clock.moves_to_go.filter(|&moves| moves > 0).map_or(horizon, |moves| moves.min(50));
    let available = clock.remaining.min(LONGEST_TIME).saturating_sub(reserve);
    // On a low clock only part of the increment is spent, to rebuild a reserve for a hard move or a stalled machine.
    let even_share = available / moves + (clock.increment.min(LONGEST_TIME) * 3 / 4).min(available / LOW_CLOCK_SHARES);
    let hard = (even_share * LONGEST_THOUGHT_IN_SHARES).min(available.mul_f64(if moves == 1 { 0.85 } else { 0.6 }));
    ((even_share * params::time_per_move() as u32 / 100).min(hard), hard)
}

/// How sure the search is of its move.
pub(crate) struct Confidence {
    /// The iterations for which the best move has stayed the same.
    pub(crate) stable_iterations: i32,
    /// The share of all nodes that went into the best move. A small one means that others were hard to refute.
    pub(crate) node_share: f64,
    /// How far the score has fallen below that of the last iterations.
    pub(crate) score_drop: i32,
}

impl Confidence {
    /// What the soft limit is multiplied by.
    pub(crate) fn time_factor(&self) -> f64 {
        let percent = |percent: i32| f64::from(percent) / 100.0;
        let calm = params::time_per_stable_iteration() * self.stable_iterations.min(7);
        let by_stability = percent((params::time_if_unstable() - calm).max(50));
        let by_nodes = 0.5 + percent(params::time_by_node_share()) * (1.0 - self.node_share);
        let by_score = 1.0 + percent(self.score_drop.clamp(-15, 50));
        by_stability * by_nodes * by_score
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_low_clock_recovers_on_its_increment() {
        let increment = Duration::from_secs(1);
        assert!(share(Clock::new(4 * increment, increment), Duration::ZERO).0 < increment / 2);
    }

    #[test]
    fn a_clock_of_ten_increments_spends_most_of_each() {
        let increment = Duration::from_secs(1);
        assert!(share(Clock::new(10 * increment, increment), Duration::ZERO).0 > increment * 4 / 5);
    }

    #[test]
    fn no_move_may_eat_into_the_overhead() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let mut time = || Duration::from_millis(random.u64(..).checked_shr(random.u32(..70)).unwrap_or(0));
            let remaining = time();
            let increment = time();
            let overhead = time();
            let clock = Clock { remaining, increment, moves_to_go: random.bool().then(|| random.u32(..400)) };
            let (soft, hard) = share(clock, overhead);
            assert!(soft <= hard && hard <= remaining.saturating_sub(overhead), "{clock:?}");
        }
    }
}
