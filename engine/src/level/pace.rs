//! How long a level with a human pace takes over a move.

use std::time::Duration;

use crate::Limits;
use crate::clock::Budget;

/// The hesitation over a move that needs no choice.
pub(super) const ROUTINE: f32 = 0.3;

/// A usual thought where there is no clock.
const UNTIMED_THOUGHT: Duration = Duration::from_secs(2);
/// A longer usual thought would bore the opponent, however slow the game.
const SLOWEST_THOUGHT: Duration = Duration::from_secs(8);
/// No thought takes more than one such part of the clock.
const PARTS_OF_THE_CLOCK: u32 = 10;

/// `hesitation` is in usual thoughts.
pub(super) fn thought(hesitation: f32, limits: &Limits, overhead: Duration) -> Duration {
    let budget = Budget::new(limits, overhead);
    let usual = budget.soft.map_or(UNTIMED_THOUGHT, |soft| soft.min(SLOWEST_THOUGHT));
    let safe = limits.clock.map(|clock| clock.remaining / PARTS_OF_THE_CLOCK);
    let wanted = Duration::try_from_secs_f32(usual.as_secs_f32() * hesitation).unwrap_or_default();
    safe.into_iter().chain(budget.hard).fold(wanted, Duration::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Clock;

    #[test]
    fn the_longest_thoughts_never_use_up_a_clock() {
        let overhead = Duration::from_millis(30);
        for seconds in [1, 60, 600] {
            let mut clock = Clock::new(Duration::from_secs(seconds), Duration::ZERO);
            for _ in 0..500 {
                clock.remaining -= thought(4.0, &Limits { clock: Some(clock), ..Limits::default() }, overhead);
            }
            assert!(clock.remaining >= overhead, "{clock:?}");
        }
    }

    #[test]
    fn a_move_time_is_kept() {
        let limit = Duration::from_millis(100);
        assert!(thought(4.0, &Limits::movetime(limit), Duration::ZERO) <= limit);
    }
}
