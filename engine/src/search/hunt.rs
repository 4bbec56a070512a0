//! The mate hunt: a search without an evaluation, for mates that leave the defender few moves.
//!
//! The main search prunes by the evaluation, and so is slow to see a mate behind several sacrifices or a long zugzwang.
//! The hunt tries every defence, and puts what it proves into the transposition table, where the main search finds it.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use urok_cpu::Cpu;
use urok_movegen::Move;
use urok_movegen::internal::MAX_MOVES;

use super::exchange::immediate_gain;
use super::{Search, Stopped};
use crate::table::Entry;
use crate::value::{Bound, Depth, Ply, Value};

/// The hunt gets one node in so many. Where the game is as good as won, time is cheap and a mate is likely.
const SHARE_IF_AHEAD: u64 = 8;
const SHARE_OTHERWISE: u64 = 256;
/// A shorter search has no nodes to spare.
const HUNT_FROM_NODES: u64 = 10_000;
const LONGEST_LINE: Ply = 100;
/// XORed into a position's key, so that the hunt's failures have their own entries in the table.
const FAILURE_KEY: u64 = u64::MAX / 3;

/// How wide a proof may grow: 32 times the logarithm of the number of its lines. It takes the place of depth, so a
/// move with one answer is nearly free, and a move with thirty costs as much as five with two.
type Breadth = i32;

/// Twice as many lines.
const DOUBLING: Breadth = 22;
const MAX_BREADTH: Breadth = 10_000;

/// The value of a proven mate, for the attacker. `None` if the breadth was not enough for one.
type Hunted = Result<Option<Value>, Stopped>;

/// How far the hunt has come.
#[derive(Default)]
pub(super) struct Hunt {
    breadth: Breadth,
    nodes: u64,
    allowed_nodes: u64,
}

impl<C: Cpu> Search<'_, C> {
    /// Goes on with the hunt for its share of the nodes. `value` is the root's so far.
    pub(super) fn hunt_for_mate(&mut self, value: Value) {
        if self.nodes < HUNT_FROM_NODES || value.is_decisive() {
            return;
        }
        self.root.hunt.allowed_nodes = self.nodes / if value.is_far_ahead() { SHARE_IF_AHEAD } else { SHARE_OTHERWISE };
        while self.root.hunt.breadth < MAX_BREADTH && matches!(self.attack(self.root.hunt.breadth), Ok(None)) {
            self.root.hunt.breadth += DOUBLING + self.root.hunt.breadth / 16;
        }
        self.path.return_to_root();
        // Storing a proof evaluates its positions, which discards the evaluator's line.
        self.evaluator.reset(self.cpu, &self.path.here().position);
    }

    fn attack(&mut self, breadth: Breadth) -> Hunted {
        self.count_hunted_node()?;
        if self.path.ply() >= LONGEST_LINE || self.path.ply() > 0 && self.path.is_drawn() {
            return Ok(None);
        }
        if let Some(value) = self.known_mate() {
            return Ok(Some(value));
        }
        if self.known_failure().is_some_and(|failure| failure.value.0 >= breadth) {
            return Ok(None);
        }
        for (cost, mv) in self.attacking_moves(breadth) {
            self.path.push(Some(mv));
            let mate = self.defend(breadth - cost)?;
            self.path.pop();
            if let Some(value) = mate {
                self.store_proof(mv, value, Bound::Lower);
                return Ok(mate);
            }
        }
        self.store_failure(None, breadth);
        Ok(None)
    }

    fn defend(&mut self, breadth: Breadth) -> Hunted {
        if self.position().is_checkmate() {
            return Ok(Some(Value::mate_at(self.path.ply())));
        }
        self.count_hunted_node()?;
        let failure = self.known_failure();
        if self.path.is_drawn() || failure.is_some_and(|failure| failure.value.0 >= breadth) {
            return Ok(None);
        }
        let position = self.position();
        let last_escape = failure.and_then(|failure| failure.best_move);
        let mut moves = position.legal_moves();
        moves.sort_unstable_by_key(|&mv| Reverse((Some(mv) == last_escape, immediate_gain(position, mv))));

        let mut slowest: Option<(Move, Value)> = None;
        for &mv in moves.iter() {
            self.path.push(Some(mv));
            let mate = self.attack(breadth)?;
            self.path.pop();
            let Some(value) = mate else {
                self.store_failure(Some(mv), breadth);
                return Ok(None);
            };
            slowest = slowest.filter(|&(_, slowest)| slowest <= value).or(Some((mv, value)));
        }
        let Some((mv, value)) = slowest else { return Ok(None) };
        self.store_proof(mv, -value, Bound::Upper);
        Ok(Some(value))
    }

    /// The moves that fit into `breadth`, each with its cost, cheapest first.
    fn attacking_moves(&mut self, breadth: Breadth) -> ArrayVec<(Breadth, Move), MAX_MOVES> {
        let mut moves = ArrayVec::new();
        for &mv in self.position().legal_moves().iter() {
            self.path.push(Some(mv));
            let cost = match self.position().count_moves() {
                0 => 0,
                answers => 1 + self.reductions.logarithm(answers as i32),
            };
            self.path.pop();
            if cost <= breadth {
                moves.push((cost, mv));
            }
        }
        moves.sort_unstable_by_key(|&(cost, _)| cost);
        moves
    }

    /// Stops the hunt once it has had its share. The table keeps its work, so it loses little by starting again.
    fn count_hunted_node(&mut self) -> Result<(), Stopped> {
        if self.root.hunt.nodes >= self.root.hunt.allowed_nodes {
            return Err(Stopped);
        }
        self.check_limits()?;
        self.root.hunt.nodes += 1;
        self.nodes += 1;
        Ok(())
    }

    /// Unless the fifty-move rule might come first.
    fn known_mate(&self) -> Option<Value> {
        let entry = self.probe_table().filter(|entry| entry.bound.is_lower_or_exact() && entry.value.is_win())?;
        let plies_left = entry.value.mate_distance()? - i32::from(self.path.ply());
        (i32::from(self.position().halfmove_clock()) + plies_left <= 100).then_some(entry.value)
    }

    /// With as much depth as the next iteration needs for a cutoff here.
    fn store_proof(&mut self, mv: Move, value: Value, bound: Bound) {
        let depth = (self.root.depth + 2 - Depth::from(self.path.ply())).max(1);
        let position = &self.path.here().position;
        let evaluation = Value(self.evaluator.evaluate_alone(position));
        let entry = Entry { best_move: Some(mv), value, bound, depth, evaluation, was_principal: false };
        self.table.store(position.key(), self.path.ply(), entry);
    }

    /// Its value is the breadth that was not enough, and its move is the defender's escape.
    fn known_failure(&self) -> Option<Entry> {
        self.table.probe(self.position().key() ^ FAILURE_KEY, self.path.ply())
    }

    fn store_failure(&self, escape: Option<Move>, breadth: Breadth) {
        let entry = Entry {
            best_move: escape,
            value: Value(breadth),
            bound: Bound::Unknown,
            depth: 0,
            evaluation: Value::DRAW,
            was_principal: false,
        };
        self.table.store(self.position().key() ^ FAILURE_KEY, self.path.ply(), entry);
    }
}
