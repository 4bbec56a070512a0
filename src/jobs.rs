//! Many searches at once, with their results in order.

use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use urok_engine::internal::STACK_BYTES;
use urok_engine::{Engine, Limits};

/// How far each job may run ahead of a slow search, whose result has to be written first.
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
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        limits.movetime = self.movetime.map(|milliseconds| Duration::from_millis(milliseconds.into()));
        if limits == Limits::default() { Limits::nodes(default_nodes) } else { limits }
    }

    /// Gives each task to `work` with an engine, and the results to `deliver` in the order of the tasks. It reads only
    /// a little ahead, and stops at the first error.
    pub fn run<Task, Done: Send>(
        &self,
        tasks: impl Iterator<Item = Task> + Send,
        work: impl Fn(&mut Engine, Task) -> Done + Sync,
        mut deliver: impl FnMut(Done) -> Result<()>,
    ) -> Result<()> {
        let count = self.jobs.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from);
        let (queue, promises) = mpsc::sync_channel(count * BACKLOG_PER_JOB);
        let tasks = Mutex::new(tasks.fuse());
        // Taking a task and queueing the promise of its result happen under one lock, which keeps the order.
        let take_task = |queue: &mpsc::SyncSender<_>| {
            let mut tasks = tasks.lock().ok()?;
            let (task, (result, promise)) = (tasks.next()?, mpsc::sync_channel(1));
            queue.send(promise).ok().map(|()| (task, result))
        };
        let serve = |queue| {
            let mut engine = None;
            while let Some((task, result)) = take_task(&queue) {
                result.send(self.start_once(&mut engine).map(|engine| work(engine, task))).ok();
            }
        };
        thread::scope(|scope| {
            // Owned here, so that an early return ends the jobs and does not wait for them for ever.
            let promises = promises;
            for queue in std::iter::repeat_n(queue, count) {
                let job = thread::Builder::new().stack_size(STACK_BYTES);
                job.spawn_scoped(scope, || serve(queue)).context("cannot start a job; try fewer --jobs")?;
            }
            promises.iter().try_for_each(|promise| deliver(promise.recv()??))
        })
    }

    /// A job that never gets a task needs no memory.
    fn start_once<'a>(&self, slot: &'a mut Option<Engine>) -> Result<&'a mut Engine> {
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
