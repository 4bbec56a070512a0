//! Iterative deepening with aspiration windows, until a limit stops the search.

use std::cmp::Reverse;

use urok_cpu::Cpu;

use super::node::{Expect, RootNode};
use super::root::Proof;
use super::{Findings, Search, Stopped, Variation};
use crate::clock::Confidence;
use crate::value::{Bound, Depth, MAX_DEPTH, MAX_PLY, Ply, Value, Window};
use crate::{Event, params};

/// Below this depth scores are too unstable for aspiration windows or for time management.
const SETTLED_DEPTH: Depth = 4;

/// How the best move and its value have changed over the iterations.
#[derive(Default)]
struct Trend {
    stable_iterations: i32,
    average: Option<Value>,
    score_drop: i32,
}

impl Trend {
    fn follow(&mut self, before: &Variation, now: &Variation) {
        self.stable_iterations = if before.first_move() == now.first_move() { self.stable_iterations + 1 } else { 0 };
        let average = self.average.unwrap_or(now.value);
        self.score_drop = average - now.value;
        self.average = Some(now.value.midpoint(average));
    }
}

impl<C: Cpu> Search<'_, C> {
    pub(super) fn deepen(mut self) -> Findings {
        let mut findings = self.first_impression();
        let mut trend = Trend::default();
        for depth in 1..=self.last_depth() {
            self.root.depth = depth;
            let Ok(deeper) = self.iterate(&findings) else {
                self.salvage(&mut findings);
                break;
            };
            trend.follow(findings.best(), deeper.best());
            let is_old_news = is_proved_mate(&findings)
                && deeper.variations.iter().zip(&findings.variations).all(|(a, b)| a.value == b.value);
            findings = deeper;
            if self.listener.is_none() {
                continue;
            }
            if self.has_enough(&findings, &trend) {
                break;
            }
            if !is_old_news && depth < self.last_depth() {
                self.count_nodes();
                self.tell(Event::Progress(&self.task.report(&findings)));
            }
            if depth < self.last_depth() {
                self.hunt_for_mate(findings.best().value);
            }
        }
        self.count_nodes();
        findings
    }

    /// The fallback result, for when there is no legal move or the first iteration is stopped at once.
    fn first_impression(&mut self) -> Findings {
        let known = self.probe_table();
        self.root.open_next_line(self.task);
        self.root.first_move = self.task.favourite.or(self.legal_move_of(known)).filter(|&mv| self.root.is_open(mv));
        let mv = self.root.first_move.or(self.root.open.first().copied());
        let value = match (mv, self.evaluate(known)) {
            (None, None) => -Value::mate_at(0),
            (Some(_), Some(evaluation)) => evaluation.estimate,
            _ => Value::DRAW,
        };
        Findings {
            depth: 0,
            selective_depth: 0,
            variations: vec![Variation { value, moves: mv.into_iter().collect() }],
        }
    }

    fn last_depth(&self) -> Depth {
        // Reductions can hide a mate in N from a search of 2N plies, so `go mate` searches about twice as deep.
        let for_mate = self.task.limits.mate.map(|moves| moves.saturating_mul(4).saturating_add(8));
        let asked = self.task.limits.depth.into_iter().chain(for_mate).fold(MAX_DEPTH as u32, u32::min);
        if self.task.moves.is_empty() { 0 } else { asked.max(1) as Depth }
    }

    /// One iteration. With MultiPV, each line is found by searching the root without the first moves of earlier lines.
    fn iterate(&mut self, before: &Findings) -> Result<Findings, Stopped> {
        self.selective_depth = 0;
        self.root.settled.clear();
        for line in 0..self.task.lines {
            self.root.open_next_line(self.task);
            let earlier = before.variations.iter().filter_map(Variation::first_move).find(|&mv| self.root.is_open(mv));
            self.root.first_move = earlier.filter(|_| before.depth > 0).or(self.root.first_move.filter(|_| line == 0));
            // Where every move gets a line, none need be compared with the others.
            if self.task.lines == self.task.moves.len() && self.task.lines > 1 && self.task.limits.mate.is_none() {
                self.root.open_only_first_move();
            }
            let mut variation = self.aspire(before.variations.get(line).map(|variation| variation.value))?;
            if let Some(goal) = self.mate_goal().filter(|&goal| line == 0 && variation.value < goal) {
                variation = self.prove_mate(goal)?.unwrap_or(variation);
            }
            self.root.settled.push(variation);
        }
        let mut variations = self.root.settled.clone();
        variations.sort_by_key(|variation| {
            Reverse((self.task.root_move(variation).map(|choice| choice.rank), variation.value))
        });
        Ok(Findings { depth: self.root.depth, selective_depth: self.selective_depth, variations })
    }

    /// Aspiration search: starts with a narrow window around the expected value, and widens it until the value is
    /// inside.
    fn aspire(&mut self, expected: Option<Value>) -> Result<Variation, Stopped> {
        let mut width = params::aspiration_width() + expected.map_or(0, |value| value.0.abs() / 32 + value.slack());
        let below = |value: Value, width: i32| (value - width).max(-Value::INFINITE);
        let above = |value: Value, width: i32| (value + width).min(Value::INFINITE);
        let mut window = match expected.filter(|_| self.root.depth >= SETTLED_DEPTH) {
            Some(value) => Window { alpha: below(value, width), beta: above(value, width) },
            None => Window::FULL,
        };
        let mut depth = self.root.depth;
        self.root.leader = None;
        loop {
            let value = self.search::<RootNode>(window, depth, Expect::AllMoves)?;
            match window.bound(value) {
                Bound::Upper => {
                    window = Window { alpha: below(value, width), beta: window.beta.midpoint(window.alpha) + 1 };
                    depth = self.root.depth;
                    self.root.leader = None;
                }
                // Fail high: the move is already known to be good, so the re-search may use less depth.
                Bound::Lower => {
                    window.beta = above(value, width);
                    depth =
                        if value.is_decisive() { self.root.depth } else { (depth - 1).max(self.root.depth - 3).max(1) };
                }
                _ => return Ok(Variation { value, moves: self.path.best_line().clone() }),
            }
            width += width / 2;
        }
    }

    fn mate_goal(&self) -> Option<Value> {
        self.task.limits.mate.map(|moves| Value::mate_at(moves.clamp(1, u32::from(MAX_PLY) / 2) as Ply * 2 - 1))
    }

    /// For `go mate`: iterative deepening without pruning, up to the length of the mate. It soon costs far more than
    /// the normal search, which finds long mates sooner, so it gets only a share of the nodes.
    fn prove_mate(&mut self, goal: Value) -> Result<Option<Variation>, Stopped> {
        let window = Window { alpha: goal - 1, beta: Value::INFINITE };
        while Some(self.root.proof.depth) < goal.mate_distance() && self.root.proof.nodes < 1_000_000 + self.nodes / 2 {
            let depth = self.root.proof.depth + 2;
            let nodes_before = self.nodes;
            self.is_exhaustive = true;
            let value = self.search::<RootNode>(window, depth, Expect::AllMoves)?;
            self.is_exhaustive = false;
            self.root.proof = Proof { depth, nodes: self.root.proof.nodes + self.nodes - nodes_before };
            if value >= goal {
                return Ok(Some(Variation { value, moves: self.path.best_line().clone() }));
            }
        }
        Ok(None)
    }

    /// Keeps the usable part of an interrupted iteration. MultiPV lines must all have the same depth, so after the
    /// first iteration this applies only when there is a single line.
    fn salvage(&mut self, findings: &mut Findings) {
        if findings.depth == 0 && !self.root.settled.is_empty() {
            return findings.variations.clone_from(&self.root.settled);
        }
        let is_single = self.root.settled.is_empty() && findings.variations.len() == 1;
        let Some((leader, bound)) = self.root.leader.take().filter(|_| is_single) else { return };
        let before = findings.best();
        if bound == Bound::Exact && (!before.value.is_win() || leader.value >= before.value) {
            *findings =
                Findings { depth: self.root.depth, selective_depth: self.selective_depth, variations: vec![leader] };
        } else if leader.first_move() != before.first_move() && !before.value.is_decisive() {
            // The new move has no usable exact score, so it is reported with the last iteration's score.
            findings.variations[0].moves = leader.moves;
        }
    }

    fn has_enough(&self, findings: &Findings, trend: &Trend) -> bool {
        let task = self.task;
        let best = findings.best();
        let soft_nodes = task.limits.soft_nodes.unwrap_or(u64::MAX);
        if self.nodes >= soft_nodes || self.mate_goal().is_some_and(|goal| best.value >= goal) {
            return true;
        }
        let Some(soft) = task.budget.soft.filter(|_| !task.control.is_pondering()) else { return false };
        let confidence = Confidence {
            stable_iterations: trend.stable_iterations,
            node_share: self.root.nodes_spent_on(best.first_move()) as f64 / self.nodes.max(1) as f64,
            score_drop: trend.score_drop,
        };
        let is_settled = findings.depth >= SETTLED_DEPTH;
        let factor = if is_settled { confidence.time_factor() } else { 1.0 };
        task.start.elapsed() >= soft.mul_f64(factor) || is_settled && task.moves.len() == 1 || is_proved_mate(findings)
    }
}

/// Whether the best line is a mate, found at such a depth that a shorter one is unlikely.
fn is_proved_mate(findings: &Findings) -> bool {
    findings.best().value.mate_distance().is_some_and(|plies| findings.depth >= 2 * plies + 4)
}
