//! The option `nodestime`: a clock that runs by nodes, so that a timed game is the same on any machine.

use std::time::Duration;

use crate::clock::Budget;
use crate::{Clock, Limits};

#[derive(Default)]
pub(super) struct NodeClock {
    /// 0 turns it off.
    pub(super) nodes_per_millisecond: u32,
    /// `None` before the first move of a game.
    reading: Option<Reading>,
}

#[derive(Clone, Copy)]
struct Reading {
    clock: Clock,
    /// The time at the start, which each new time control adds again.
    period: Duration,
}

impl NodeClock {
    pub(super) fn new_game(&mut self) {
        self.reading = None;
    }

    /// Replaces the clock of `limits` by limits of nodes. The real clock stays only as a guard against losing on time.
    pub(super) fn convert(&mut self, limits: &mut Limits, overhead: Duration) {
        let Some(real) = limits.clock.filter(|_| self.nodes_per_millisecond > 0) else { return };
        let reading = match self.reading {
            None => Reading { clock: real, period: real.remaining },
            Some(Reading { clock, period }) => {
                let bonus = if real.moves_to_go > clock.moves_to_go { period } else { Duration::ZERO };
                Reading { clock: Clock { remaining: clock.remaining.saturating_add(bonus), ..real }, period }
            }
        };
        self.reading = Some(reading);
        let budget = Budget::new(&Limits { clock: Some(reading.clock), ..Limits::default() }, Duration::ZERO);
        limits.soft_nodes = budget.soft.map(|time| self.nodes_in(time));
        limits.nodes = limits.nodes.into_iter().chain(budget.hard.map(|time| self.nodes_in(time))).min();
        limits.movetime = Budget::new(limits, overhead).hard;
        limits.clock = None;
    }

    pub(super) fn charge(&mut self, nodes: u64) {
        if let Some(Reading { clock, .. }) = &mut self.reading {
            let spent = Duration::from_millis(nodes / u64::from(self.nodes_per_millisecond.max(1)));
            clock.remaining = clock.remaining.saturating_sub(spent).saturating_add(clock.increment);
        }
    }

    fn nodes_in(&self, time: Duration) -> u64 {
        (time.as_secs_f64() * 1000.0 * f64::from(self.nodes_per_millisecond)) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn soft_nodes(clock: &mut NodeClock, real_seconds: u64) -> Option<u64> {
        let real = Clock::new(Duration::from_secs(real_seconds), Duration::ZERO);
        let mut limits = Limits { clock: Some(real), ..Limits::default() };
        clock.convert(&mut limits, Duration::ZERO);
        assert!(limits.movetime < Some(real.remaining));
        limits.soft_nodes
    }

    #[test]
    fn only_the_nodes_run_the_clock_down() {
        let mut clock = NodeClock { nodes_per_millisecond: 100, reading: None };
        let first = soft_nodes(&mut clock, 60).unwrap();
        assert_eq!(soft_nodes(&mut clock, 20), Some(first));
        clock.charge(3_000_000);
        assert_eq!(soft_nodes(&mut clock, 59), Some(first / 2));
        clock.new_game();
        assert_eq!(soft_nodes(&mut clock, 60), Some(first));
    }
}
