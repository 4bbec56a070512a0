//! A fixed search whose node count is the signature of the search and the evaluation.

use std::fmt;
use std::time::Duration;

use urok_eval::Evaluation;
use urok_movegen::Game;

use crate::report::nodes_per_second;
use crate::{Control, Engine, Limits, ResourceError};

/// The default depth. Commit messages quote the node count at this depth.
pub const BENCH_DEPTH: u32 = 13;

/// From Urok's own games, one FEN a line.
const POSITIONS: &str = include_str!("bench.fen");

/// How much a bench searched, and how long it took.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs)]
pub struct Bench {
    pub nodes: u64,
    pub time: Duration,
}

/// Searches each position to `depth`, on one thread and with the default hash.
pub fn bench(evaluation: Evaluation, depth: u32, control: &Control) -> Result<Bench, ResourceError> {
    let mut engine = Engine::new()?;
    let mut total = Bench::default();
    engine.set_evaluation(evaluation);
    for position in POSITIONS.lines().filter_map(|fen| fen.parse().ok()).take_while(|_| !control.is_stopped()) {
        engine.new_game();
        let report = engine.search_with(&Game::new(position), &Limits::depth(depth), control, |_| {});
        total.nodes += report.nodes;
        total.time += report.time;
    }
    Ok(total)
}

impl fmt::Display for Bench {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} nodes {} nps", self.nodes, nodes_per_second(self.nodes, self.time))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_bench_position_is_playable() {
        assert!(super::POSITIONS.lines().all(|fen| fen.parse::<urok_movegen::Position>().unwrap().outcome().is_none()));
    }
}
