//! One thread's search. Read `deepening`, then `node`, then `moves`: the other files are the steps that they name.
//!
//! A node's steps are `#[inline(always)]`, because only inlined code is compiled for the CPU's tier. A large step that
//! several node types share calls `Cpu::enter` itself, so that it is compiled only once for each tier.

mod candidate;
mod contempt;
mod correction;
mod deepening;
mod depth;
mod exchange;
mod history;
mod hunt;
mod learning;
#[cfg(test)]
mod minimax;
mod moves;
mod node;
mod path;
mod picker;
mod promise;
mod proven;
mod pruning;
mod quiescence;
mod ranking;
mod root;
mod task;
mod threats;

use bytemuck::Zeroable;
use urok_cpu::{Cpu, Pages, Tier, with_cpu};
use urok_eval::Evaluation;
use urok_eval::internal::Evaluator;
use urok_movegen::internal::Unchecked;
use urok_movegen::{Move, Position};

pub(crate) use self::contempt::Contempt;
use self::correction::Corrections;
use self::depth::Reductions;
use self::history::History;
use self::path::Path;
use self::picker::Picker;
use self::root::Root;
pub(crate) use self::root::{Findings, Variation};
pub(crate) use self::task::{RootMove, Task};
use crate::Event;
use crate::table::Table;
use crate::value::{Ply, Value};

/// The search was told to stop, and the value that it was working on is lost.
struct Stopped;

type Searched = Result<Value, Stopped>;

/// How many nodes pass between two looks at the clock: well under a millisecond.
const POLL_INTERVAL: u64 = 512;
/// The first iteration may overrun any limit by this many nodes, so that the move is a sensible one.
const GRACE_NODES: u64 = 4096;

/// What a thread has learned from its searches. Together the tables share one huge page.
#[derive(Zeroable)]
struct Experience {
    history: History,
    corrections: Corrections,
}

/// What a thread keeps from one search to the next. Aligned to avoid false sharing between neighbouring workers.
#[repr(align(128))]
pub(crate) struct Worker {
    experience: Pages<Experience>,
    path: Path,
    evaluator: Evaluator,
}

impl Worker {
    /// Roughly how much memory a worker takes.
    pub(crate) const MEGABYTES: usize = 5;

    /// `None` if there is no memory for it.
    pub(crate) fn new(evaluation: &Evaluation) -> Option<Worker> {
        Some(Worker { experience: Pages::try_zeroed()?, path: Path::new()?, evaluator: Evaluator::new(evaluation) })
    }

    pub(crate) fn set_evaluation(&mut self, evaluation: &Evaluation) {
        self.evaluator = Evaluator::new(evaluation);
        self.evaluator.forget();
    }

    pub(crate) fn forget(&mut self) {
        bytemuck::write_zeroes(&mut *self.experience);
        self.evaluator.forget();
    }

    /// Runs the search. The thread with a `listener` is the main thread: it reports progress, and decides when all
    /// stop.
    pub(crate) fn run<'a>(&'a mut self, task: &'a Task, listener: Option<&'a mut dyn FnMut(Event)>) -> Findings {
        with_cpu!(Tier::current(), |cpu| self.start(cpu, task, listener).deepen())
    }

    #[inline(always)]
    fn start<'a, C: Cpu>(
        &'a mut self,
        cpu: C,
        task: &'a Task,
        listener: Option<&'a mut dyn FnMut(Event)>,
    ) -> Search<'a, C> {
        self.path.start(task.game);
        let Experience { history, corrections } = &mut *self.experience;
        history.fade();
        self.evaluator.reset(cpu, task.game.position());
        Search {
            cpu,
            task,
            table: task.table,
            history,
            corrections,
            path: &mut self.path,
            evaluator: &mut self.evaluator,
            reductions: Reductions::new(),
            root: Root::new(task),
            listener,
            nodes: 0,
            counted_nodes: 0,
            next_poll: 0,
            selective_depth: 0,
            is_exhaustive: false,
            null_move_from: 0,
        }
    }
}

struct Search<'a, C: Cpu> {
    cpu: C,
    task: &'a Task<'a>,
    table: &'a Table,
    history: &'a mut History,
    corrections: &'a mut Corrections,
    path: &'a mut Path,
    evaluator: &'a mut Evaluator,
    reductions: Reductions,
    root: Root,
    listener: Option<&'a mut dyn FnMut(Event)>,
    nodes: u64,
    /// The part of `nodes` that has been added to the shared count.
    counted_nodes: u64,
    next_poll: u64,
    selective_depth: Ply,
    /// Turns off pruning, reductions and extensions, for proving a mate.
    is_exhaustive: bool,
    /// No null move is tried before this ply, while one is being verified.
    null_move_from: Ply,
}

impl<C: Cpu> Search<'_, C> {
    #[inline(always)]
    fn position(&self) -> &Position {
        &self.path.here().position
    }

    #[inline(always)]
    fn draw(&self) -> Value {
        self.task.contempt.draw_at(self.path.ply())
    }

    /// Prefetches the child's transposition table entry as soon as a move is picked, to hide the cache miss.
    #[inline(always)]
    fn prefetch(&self, mv: Move) {
        self.table.prefetch(self.position().likely_key_after(mv));
    }

    /// The entry of the move after this one has the whole search of this one to arrive.
    #[inline(always)]
    fn prefetch_moves(&self, mv: Move, picker: &Picker) {
        self.prefetch(mv);
        self.prefetch(picker.upcoming().unwrap_or(mv));
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        self.cpu.enter(
            #[inline(always)]
            move || {
                self.path.push(Some(mv));
                self.table.prefetch(self.position().key());
                self.corrections.prefetch(self.path);
                // This work overlaps the wait for the transposition table's entry.
                self.evaluator.push(self.cpu, &self.path.back(1).position, mv, &self.path.here().position);
                self.nodes += 1;
            },
        );
    }

    #[inline(always)]
    fn take_back(&mut self) {
        self.path.pop();
        self.evaluator.pop();
    }

    #[inline(always)]
    fn check_limits(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.next_poll { self.poll() } else { Ok(()) }
    }

    /// Every thread checks the limits, since on a busy machine the main thread may not be running.
    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let all_nodes = self.count_nodes();
        self.next_poll = self.nodes + self.task.node_limit.saturating_sub(all_nodes).clamp(1, POLL_INTERVAL);
        let has_grace = self.listener.is_some() && self.root.depth == 1 && self.nodes < GRACE_NODES;
        if !has_grace && self.task.is_over(all_nodes) { Err(Stopped) } else { Ok(()) }
    }

    /// Adds this thread's new nodes to the shared count, and returns the total of all threads.
    fn count_nodes(&mut self) -> u64 {
        self.task.add_nodes(self.nodes - std::mem::replace(&mut self.counted_nodes, self.nodes))
    }

    fn tell(&mut self, event: Event) {
        if let Some(listener) = &mut self.listener {
            listener(event);
        }
    }
}
