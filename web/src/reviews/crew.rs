//! Engines that share the moves of one game between them.

use std::sync::Mutex;
use std::{io, mem, thread};

use urok_engine::internal::STACK_BYTES;
use urok_engine::{Engine, Limits};
use urok_notation::Record;
use urok_review::{Review, Turn};
use urok_words::internal::Words;

use crate::job::{Interest, new_engine};
use crate::refusal::Result;
use crate::server::lock;

pub struct Crew<'a> {
    /// At least one.
    engines: Vec<Engine>,
    limits: &'a Limits,
    interest: &'a Interest,
}

impl<'a> Crew<'a> {
    /// One core is left for the browser, and for a game in another tab.
    pub fn new(limits: &'a Limits, interest: &'a Interest, words: Words) -> Result<Crew<'a>> {
        let spare_cores = thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let engines = (0..spare_cores).map(|_| new_engine(words)).collect::<Result<_>>()?;
        Ok(Crew { engines, limits, interest })
    }

    /// Each engine takes the next move that is free. `None` if the interest is lost before the last.
    pub fn review(&mut self, record: &Record, on_judged: impl Fn() + Sync) -> io::Result<Option<Review>> {
        let turns = Mutex::new(Turn::all_of(record));
        let next_turn = || lock(&turns).next().filter(|_| !self.interest.is_lost());
        let judgements = Mutex::new(Vec::new());
        let judge_with = |engine: &mut Engine| {
            while let Some(turn) = next_turn() {
                let judgement = turn.judge(engine, self.limits);
                lock(&judgements).push(judgement);
                on_judged();
            }
        };
        thread::scope(|scope| {
            self.engines.iter_mut().try_for_each(|engine| {
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || judge_with(engine)).map(drop)
            })
        })?;
        if self.interest.is_lost() {
            return Ok(None);
        }
        let mut review = Review::new(record.clone(), mem::take(&mut *lock(&judgements)));
        review.carry_back(&mut self.engines[0], self.limits);
        Ok(Some(review))
    }
}
