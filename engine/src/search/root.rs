//! The root's moves, and what has been found out about them.

use std::time::Duration;

use urok_cpu::Cpu;
use urok_movegen::Move;

use super::candidate::Candidate;
use super::hunt::Hunt;
use super::path::Moves;
use super::{Search, Task};
use crate::Event;
use crate::value::{Bound, Depth, Ply, Value, Window};

/// The current root move is reported only after this time, so that short searches do not flood the client.
const NAME_MOVES_AFTER: Duration = Duration::from_secs(3);

/// A line of play and its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variation {
    pub(crate) value: Value,
    pub(crate) moves: Moves,
}

impl Variation {
    pub(crate) fn first_move(&self) -> Option<Move> {
        self.moves.first().copied()
    }
}

/// The result of one thread's search so far.
#[derive(Clone, Debug)]
pub(crate) struct Findings {
    pub(crate) depth: Depth,
    pub(crate) selective_depth: Ply,
    /// Best first, and never empty.
    pub(crate) variations: Vec<Variation>,
}

impl Findings {
    pub(crate) fn best(&self) -> &Variation {
        &self.variations[0]
    }
}

/// How far the exhaustive search for a mate has come.
pub(super) struct Proof {
    pub(super) depth: Depth,
    pub(super) nodes: u64,
}

pub(super) struct Root {
    pub(super) proof: Proof,
    pub(super) hunt: Hunt,
    /// Of the iteration in progress.
    pub(super) depth: Depth,
    /// The move to try first.
    pub(super) first_move: Option<Move>,
    /// The lines that this iteration has completed. Their moves are left out of the search for the next line.
    pub(super) settled: Vec<Variation>,
    /// The line of the best root move in the search in progress, and whether its value is exact or a lower bound.
    pub(super) leader: Option<(Variation, Bound)>,
    /// The moves that the search in progress chooses among.
    pub(super) open: Vec<Move>,
    /// All moves, with the nodes spent on each.
    efforts: Vec<(Move, u64)>,
    legal_moves: usize,
}

impl Root {
    pub(super) fn new(task: &Task) -> Root {
        Root {
            proof: Proof { depth: -1, nodes: 0 },
            hunt: Hunt::default(),
            depth: 0,
            first_move: None,
            settled: Vec::with_capacity(task.lines),
            leader: None,
            efforts: task.moves.iter().map(|choice| (choice.mv, 0)).collect(),
            open: Vec::with_capacity(task.moves.len()),
            legal_moves: task.game.position().count_moves(),
        }
    }

    /// Prepares the next MultiPV line: `open` becomes the moves of the best tablebase rank that have no line yet.
    pub(super) fn open_next_line(&mut self, task: &Task) {
        let is_settled = |mv| self.settled.iter().any(|variation| variation.first_move() == Some(mv));
        let left = task.moves.iter().filter(|choice| !is_settled(choice.mv));
        let best_rank = left.clone().map(|choice| choice.rank).max();
        self.open.clear();
        self.open.extend(left.filter(|choice| Some(choice.rank) == best_rank).map(|choice| choice.mv));
    }

    pub(super) fn open_only_first_move(&mut self) {
        self.open.retain(|&mv| self.first_move.is_none_or(|first| first == mv));
        self.open.truncate(1);
    }

    pub(super) fn is_open(&self, mv: Move) -> bool {
        self.open.contains(&mv)
    }

    pub(super) fn has_all_moves(&self) -> bool {
        self.open.len() == self.legal_moves
    }

    pub(super) fn nodes_spent_on(&self, mv: Option<Move>) -> u64 {
        self.efforts.iter().find(|&&(other, _)| Some(other) == mv).map_or(0, |&(_, nodes)| nodes)
    }
}

impl<C: Cpu> Search<'_, C> {
    /// Reports the current move in a long search. Returns the node count, to be passed to `end_root_move`.
    pub(super) fn begin_root_move(&mut self, candidate: &Candidate) -> u64 {
        if self.nodes > 100_000 && self.task.start.elapsed() > NAME_MOVES_AFTER {
            let number = candidate.number as usize + self.root.settled.len();
            self.tell(Event::CurrentMove { depth: self.root.depth as u32, mv: candidate.mv, number });
        }
        self.nodes
    }

    pub(super) fn end_root_move(&mut self, mv: Move, value: Value, window: Window, nodes_before: u64) {
        if let Some((_, nodes)) = self.root.efforts.iter_mut().find(|(other, _)| *other == mv) {
            *nodes += self.nodes - nodes_before;
        }
        if value > window.alpha {
            let variation = Variation { value, moves: self.path.best_line().clone() };
            self.root.leader = Some((variation, window.bound(value)));
            self.root.first_move = Some(mv);
        }
    }
}
