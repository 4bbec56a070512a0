//! Lazy SMP: all threads search the same position, and help each other only through the hash table.

use rayon::{ThreadPool, ThreadPoolBuilder};
use urok_eval::Evaluation;

use crate::Event;
use crate::memory::{self, ResourceError};
use crate::search::{Findings, Task, Worker};

/// A stack size that is ample for the deepest line. Any thread that calls a search should have this much.
pub const STACK_BYTES: usize = 4 << 20;

/// The search threads. The caller's thread is the main one, so a single-threaded search needs no hand-off.
pub(crate) struct Team {
    /// The main thread's worker, then one for each thread of the pool.
    workers: Vec<Worker>,
    pool: Option<ThreadPool>,
}

impl Team {
    pub(crate) fn new(count: usize, evaluation: &Evaluation) -> Result<Team, ResourceError> {
        let megabytes = count.saturating_mul(Worker::MEGABYTES);
        let workers = memory::is_available(megabytes.saturating_mul(1 << 20), 0)
            .then(|| (0..count.max(1)).map(|_| Worker::new(evaluation)).collect::<Option<Vec<_>>>());
        let workers = workers.flatten().ok_or(ResourceError::Memory { megabytes })?;
        let pool = (count > 1).then(|| ThreadPoolBuilder::new().num_threads(count - 1).stack_size(STACK_BYTES).build());
        let pool = pool.transpose().map_err(|cause| ResourceError::Threads { count, cause: cause.to_string() })?;
        let mut team = Team { workers, pool };
        // Writing to the workers' memory takes the page faults now, and not during a timed search.
        team.forget();
        Ok(team)
    }

    pub(crate) fn pool(&self) -> Option<&ThreadPool> {
        self.pool.as_ref()
    }

    pub(crate) fn set_evaluation(&mut self, evaluation: &Evaluation) {
        self.workers.iter_mut().for_each(|worker| worker.set_evaluation(evaluation));
    }

    pub(crate) fn forget(&mut self) {
        self.workers.iter_mut().for_each(Worker::forget);
    }

    pub(crate) fn search_alone(&mut self, task: &Task, listener: &mut dyn FnMut(Event)) -> Findings {
        self.workers[0].run(task, Some(&mut |event| listener(event)))
    }

    pub(crate) fn search(&mut self, task: &Task, listener: &mut dyn FnMut(Event)) -> Findings {
        let (Some(pool), [leader, helpers @ ..]) = (&self.pool, &mut self.workers[..]) else {
            return self.search_alone(task, listener);
        };
        let mut opinions = vec![None; helpers.len()];
        let own = pool.in_place_scope(|scope| {
            for (helper, opinion) in helpers.iter_mut().zip(&mut opinions) {
                scope.spawn(move |_| *opinion = Some(helper.run(task, None)));
            }
            let own = leader.run(task, Some(&mut |event| listener(event)));
            task.finish();
            own
        });
        if task.lines > 1 || task.limits.depth.is_some() {
            return own;
        }
        vote(own, opinions.into_iter().flatten().filter(|findings| findings.depth > 0).collect())
    }
}

/// Thread voting: each thread votes for its best move, weighted by its depth and its score. A proven win overrides the
/// vote.
fn vote(own: Findings, mut all: Vec<Findings>) -> Findings {
    all.push(own.clone());
    let least = all.iter().map(|findings| findings.best().value).fold(own.best().value, Ord::min);
    let weight = |findings: &Findings| i64::from(findings.best().value - least + 12) * i64::from(findings.depth);
    let rank = |findings: &&Findings| {
        let allies = all.iter().filter(|other| other.best().first_move() == findings.best().first_move());
        let win = Some(findings.best().value).filter(|value| value.is_win());
        (win, allies.map(weight).sum::<i64>(), findings.depth)
    };
    all.iter().max_by_key(rank).cloned().unwrap_or(own)
}

#[cfg(test)]
mod tests {
    use urok_movegen::Position;

    use super::*;
    use crate::search::Variation;
    use crate::value::{Depth, Value};

    fn opinion(mv: &str, value: Value, depth: Depth) -> Findings {
        let moves = [Position::default().parse_move(mv).unwrap()].into_iter().collect();
        Findings { depth, selective_depth: 0, variations: vec![Variation { value, moves }] }
    }

    fn winner(own: Findings, helpers: &[Findings]) -> String {
        vote(own, helpers.to_vec()).best().first_move().unwrap().to_string()
    }

    #[test]
    fn two_threads_outvote_one_unless_it_is_much_deeper_or_promises_much_more() {
        let helpers = [opinion("d2d4", Value(20), 10), opinion("d2d4", Value(20), 10)];
        assert_eq!(winner(opinion("e2e4", Value(22), 11), &helpers), "d2d4");
        assert_eq!(winner(opinion("e2e4", Value(20), 21), &helpers), "e2e4");
        assert_eq!(winner(opinion("e2e4", Value(80), 10), &helpers), "e2e4");
    }

    #[test]
    fn the_shortest_proved_mate_needs_no_votes() {
        let slow = opinion("d2d4", Value::mate_at(9), 30);
        let helpers = [slow.clone(), slow, opinion("c2c4", Value::mate_at(5), 6)];
        assert_eq!(winner(opinion("e2e4", Value(900), 40), &helpers), "c2c4");
    }
}
