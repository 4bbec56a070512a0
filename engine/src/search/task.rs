//! What all threads of one search share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use urok_eval::Wdl;
use urok_eval::internal::Calibration;
use urok_movegen::{Game, Move};

use super::{Contempt, Findings, Variation};
use crate::clock::Budget;
use crate::table::Table;
use crate::tablebase::Tablebases;
use crate::value::Value;
use crate::{Control, Limits, Line, Report, Score};

pub(crate) struct Task<'a> {
    pub(crate) game: &'a Game,
    pub(crate) limits: &'a Limits,
    pub(crate) control: &'a Control,
    pub(crate) table: &'a Table,
    pub(crate) tablebases: &'a Tablebases,
    /// The search probes the tablebases with at most this many men.
    pub(crate) probed_men: u32,
    /// The moves to choose among.
    pub(crate) moves: Vec<RootMove>,
    /// The move to choose if no other is better.
    pub(crate) favourite: Option<Move>,
    /// MultiPV: how many root moves get an exact value.
    pub(crate) lines: usize,
    pub(crate) contempt: Contempt,
    pub(crate) calibration: Calibration,
    pub(crate) start: Instant,
    pub(crate) budget: Budget,
    pub(crate) node_limit: u64,
    pub(crate) progress: Progress,
}

#[derive(Clone, Copy)]
pub(crate) struct RootMove {
    pub(crate) mv: Move,
    /// From the tablebases. A move of higher rank is better, whatever the search finds.
    pub(crate) rank: i32,
    /// The move's value according to the tablebases.
    pub(crate) verdict: Option<Value>,
}

/// The shared counters. They have cache lines of their own, since all threads write to them.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Progress {
    nodes: AtomicU64,
    tablebase_hits: AtomicU64,
    is_finished: AtomicBool,
}

impl Task<'_> {
    /// Returns the new total.
    pub(super) fn add_nodes(&self, nodes: u64) -> u64 {
        self.progress.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    pub(crate) fn add_tablebase_hits(&self, hits: u64) {
        self.progress.tablebase_hits.fetch_add(hits, Relaxed);
    }

    pub(super) fn root_move(&self, variation: &Variation) -> Option<&RootMove> {
        self.moves.iter().find(|choice| Some(choice.mv) == variation.first_move())
    }

    pub(crate) fn finish(&self) {
        self.progress.is_finished.store(true, Relaxed);
    }

    pub(super) fn is_over(&self, nodes: u64) -> bool {
        let is_late = |hard| !self.control.is_pondering() && self.start.elapsed() >= hard;
        self.progress.is_finished.load(Relaxed)
            || self.control.is_stopped()
            || nodes >= self.node_limit
            || self.budget.hard.is_some_and(is_late)
    }

    pub(crate) fn report(&self, findings: &Findings) -> Report {
        Report {
            lines: findings.variations.iter().map(|variation| self.line(variation)).collect(),
            depth: findings.depth as u32,
            selective_depth: findings.selective_depth.into(),
            nodes: self.progress.nodes.load(Relaxed),
            time: self.start.elapsed(),
            hashfull: self.table.fullness(),
            tablebase_hits: self.progress.tablebase_hits.load(Relaxed),
        }
    }

    fn line(&self, variation: &Variation) -> Line {
        let verdict = self.root_move(variation).and_then(|choice| choice.verdict);
        let value = verdict.filter(|_| variation.value.mate_distance().is_none()).unwrap_or(variation.value);
        let score = value.to_score(&self.calibration);
        let is_draw = match verdict {
            Some(_) => score == Score::Centipawns(0),
            None => value == self.contempt.draw_at(0) && self.ends_drawn(variation),
        };
        let wdl = match score {
            _ if value.is_win() => Wdl { win: 1000, draw: 0, loss: 0 },
            _ if is_draw => Wdl { win: 0, draw: 1000, loss: 0 },
            Score::Centipawns(lead) if !value.is_loss() => self.calibration.wdl(lead, self.game.position()),
            _ => Wdl { win: 0, draw: 0, loss: 1000 },
        };
        Line { score, wdl, moves: variation.moves.to_vec() }
    }

    fn ends_drawn(&self, variation: &Variation) -> bool {
        let end = variation.moves.iter().try_fold(self.game.position().clone(), |position, &mv| position.play(mv));
        end.is_ok_and(|end| end.outcome().is_some())
    }
}
