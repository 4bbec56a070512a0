//! The staged move picker: hands out a node's moves, most promising first, and generates each stage only when needed.

use arrayvec::ArrayVec;
use urok_cpu::Cpu;
use urok_eval::internal::{Evaluator, LOGIT_ONE};
use urok_movegen::internal::{MAX_MOVES, QuietMoves};
use urok_movegen::{Move, Position, Role, Stage};

use super::candidate::is_quiet;
use super::exchange::{gains_at_least, immediate_gain};
use super::history::History;
use super::path::{Frame, Path};
use super::ranking::Ranking;
use super::threats::checking_squares;
use crate::params;

/// The capacity of the list of losing captures, which are put off to the end. Any more are tried with the good ones.
const MAX_LOSING: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    TableMove,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    LosingNoisy,
}

pub(super) struct Picker {
    step: Step,
    table_move: Option<Move>,
    /// The SEE threshold, if the picker gives only noisy moves.
    least_gain: Option<i32>,
    skips_quiet: bool,
    next_losing: usize,
    losing: ArrayVec<Move, MAX_LOSING>,
    ranking: Ranking,
    merit: i32,
}

impl Picker {
    /// Gives every legal move once, unless it is told to leave some out. `table_move` is legal.
    #[inline(always)]
    pub(super) fn new(table_move: Option<Move>) -> Picker {
        Picker {
            step: Step::TableMove,
            table_move,
            least_gain: None,
            skips_quiet: false,
            next_losing: 0,
            losing: ArrayVec::new(),
            ranking: Ranking::new(),
            merit: 0,
        }
    }

    /// Restricts the picker to captures and promotions: the table's move, and those with an SEE of at least
    /// `least_gain`.
    #[inline(always)]
    pub(super) fn keep_to_noisy_moves(&mut self, position: &Position, least_gain: i32) {
        debug_assert!(self.step == Step::TableMove && !position.in_check());
        self.table_move = self.table_move.filter(|&mv| !is_quiet(position, mv));
        self.least_gain = Some(least_gain);
        self.skips_quiet = true;
    }

    #[inline(always)]
    pub(super) fn skip_quiet_moves(&mut self) {
        self.skips_quiet = true;
    }

    #[inline(always)]
    pub(super) fn skips_quiet_moves(&self) -> bool {
        self.skips_quiet
    }

    /// The part of the last quiet move's promise that is its own: by the policy, its history, and as a check or killer.
    #[inline(always)]
    pub(super) fn merit(&self) -> i32 {
        self.merit
    }

    /// The move that is likely to come next.
    #[inline(always)]
    pub(super) fn upcoming(&self) -> Option<Move> {
        self.ranking.leader()
    }

    #[inline(always)]
    pub(super) fn next<C: Cpu>(
        &mut self,
        cpu: C,
        path: &Path,
        history: &History,
        evaluator: &mut Evaluator,
    ) -> Option<Move> {
        let position = &path.here().position;
        if self.step == Step::TableMove {
            self.step = Step::GenerateNoisy;
            if self.table_move.is_some() {
                return self.table_move;
            }
        }
        if self.step == Step::GenerateNoisy {
            self.step = Step::GoodNoisy;
            cpu.enter(
                #[inline(always)]
                || self.score_noisy_moves(position, history),
            );
        }
        if self.step == Step::GoodNoisy {
            while let Some((mv, score)) = self.ranking.take_best() {
                let least_gain = self.least_gain.unwrap_or(-score / 16);
                let is_good =
                    mv.promotion().is_none_or(|role| role == Role::Queen) && gains_at_least(position, mv, least_gain);
                if is_good || self.least_gain.is_none() && self.losing.try_push(mv).is_err() {
                    return Some(mv);
                }
            }
            self.step = Step::Quiet;
            if !self.skips_quiet {
                cpu.enter(
                    #[inline(always)]
                    || self.score_quiet_moves(cpu, path, history, evaluator),
                );
            }
        }
        if self.step == Step::Quiet {
            if !self.skips_quiet
                && let Some((mv, score)) = self.ranking.take_best()
            {
                self.merit = score;
                return Some(mv);
            }
            self.step = Step::LosingNoisy;
        }
        self.next_losing += 1;
        self.losing.get(self.next_losing - 1).copied()
    }

    #[inline(always)]
    fn score_noisy_moves(&mut self, position: &Position, history: &History) {
        let mut moves = ArrayVec::<_, MAX_MOVES>::new();
        position.for_each_move(
            Stage::Noisy,
            #[inline(always)]
            |mv| moves.push(mv),
        );
        self.ranking.fill(
            &moves,
            self.table_move,
            #[inline(always)]
            |_, mv| noisy_score(position, history, mv),
        );
    }

    #[inline(always)]
    fn score_quiet_moves<C: Cpu>(&mut self, cpu: C, path: &Path, history: &History, evaluator: &mut Evaluator) {
        let Frame { position, killer, .. } = path.here();
        let threats = path.here().threats();
        let scores = history.quiet_at(path);
        scores.prefetch(position.turn());
        let safe_checks = checking_squares(position, !threats.all);
        let mut moves = ArrayVec::<_, MAX_MOVES>::new();
        position.for_each_quiet_move(
            threats.all,
            #[inline(always)]
            |mv| moves.push(mv),
        );
        let mut logits = [0; MAX_MOVES];
        evaluator.judge(cpu, position, &moves, &mut logits);
        self.ranking.fill(
            &moves,
            self.table_move,
            #[inline(always)]
            |place, mv| {
                let role = position.piece_at(mv.from()).map_or(0, |piece| piece.role().index());
                i32::from(logits[place]) * params::merit_of_policy() / i32::from(LOGIT_ONE)
                    + scores.of(position, mv) * params::merit_of_history() / 8192
                    + params::merit_of_check() * i32::from(safe_checks[role].contains(mv.to()))
                    + params::merit_of_killer() * i32::from(Some(mv) == *killer)
            },
        );
    }
}

#[inline(always)]
fn noisy_score(position: &Position, history: &History, mv: Move) -> i32 {
    6 * immediate_gain(position, mv) + history.noisy(position, mv) / 4
}
