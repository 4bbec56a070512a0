//! Many searches at once, with their results in order.

use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};
use urok_engine::internal::STACK_BYTES;
use urok_engine::{Engine, Limits};

use crate::cores::every_core;

/// How far the jobs may run ahead of an output that is slow to take their results.
const BACKLOG_PER_JOB: usize = 64;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Search")]
pub struct Jobs {
    /// Search each position to this depth, in half-moves
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search each position for this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Search this many positions at once [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The size of each job's hash table [default: 16]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..))]
    hash: Option<u32>,
}

impl Jobs {
    pub fn limits(&self, default_nodes: u64) -> Limits {
        let mut limits = Limits::default();
        limits.depth = self.depth;
        limits.nodes = self.nodes;
        limits.movetime = self.movetime.map(|milliseconds| Duration::from_millis(milliseconds.into()));
        if limits == Limits::default() { Limits::nodes(default_nodes) } else { limits }
    }

    /// Gives each task to `work` with an engine, and the results to `deliver` in the order of the tasks. It stops at the
    /// first error.
    pub fn run<Task: Send, Done: Send>(
        &self,
        tasks: impl Iterator<Item = Task> + Send,
        work: impl Fn(&mut Engine, Task) -> Done + Sync,
        mut deliver: impl FnMut(Done) -> Result<()>,
    ) -> Result<()> {
        let count = self.jobs.map_or_else(every_core, usize::from);
        let pool = ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build();
        let pool = pool.context("cannot start a job; try fewer --jobs")?;
        let (sender, results) = ordered_channel::bounded(count * BACKLOG_PER_JOB);
        let work = &work;
        let serve = move |engine: &mut Option<Engine>, (number, task)| {
            sender.send(number, self.start_once(engine).map(|engine| work(engine, task))).ok()
        };
        pool.in_place_scope(|scope| {
            // Once nobody takes the results, sending fails, and that ends the jobs.
            scope.spawn(move |_| _ = tasks.enumerate().par_bridge().try_for_each_init(|| None, serve));
            results.into_iter().try_for_each(|done| deliver(done?))
        })
    }

    /// A job that never gets a task needs no memory.
    pub fn start_once<'a>(&self, slot: &'a mut Option<Engine>) -> Result<&'a mut Engine> {
        let engine = match slot.take() {
            Some(engine) => engine,
            None => {
                let mut engine = Engine::new()?;
                self.hash.map(|megabytes| engine.set_hash(megabytes as usize)).transpose()?;
                engine
            }
        };
        Ok(slot.insert(engine))
    }
}
