//! Checks the search, with its pruning turned off, against a plain minimax.

use std::time::{Duration, Instant};

use urok_cpu::{Tier, with_cpu};
use urok_eval::Evaluation;
use urok_eval::internal::Evaluator;
use urok_movegen::{Game, Move, Position, Role};

use super::exchange::gains_at_least;
use super::node::{Expect, RootNode};
use super::{RootMove, Task, Worker};
use crate::clock::Budget;
use crate::table::Table;
use crate::tablebase::Tablebases;
use crate::value::{Depth, Ply, Value, Window};
use crate::{Control, Limits, params};

/// The reference search. Past the horizon a side may stand pat, or play a capture or queen promotion that passes SEE.
/// In check it must move, and may make any move. Alpha-beta cutoffs change no value inside the window, and keep the
/// test quick.
fn minimax(position: &Position, depth: Depth, ply: Ply, window: Window, evaluator: &mut Evaluator) -> Value {
    let is_past_horizon = depth <= 0 && !position.in_check();
    let moves = position.legal_moves();
    if position.has_insufficient_material() || moves.is_empty() && !position.in_check() && !is_past_horizon {
        return Value::DRAW;
    }
    let mut best = if is_past_horizon { Value(evaluator.evaluate_alone(position)) } else { -Value::mate_at(ply) };
    for &mv in moves.iter().filter(|&&mv| !is_past_horizon || is_sound_capture_or_queen(position, mv)) {
        if best >= window.beta {
            break;
        }
        let reply = -Window { alpha: window.alpha.max(best), ..window };
        best = best.max(-minimax(&position.play(mv).unwrap(), depth - 1, ply + 1, reply, evaluator));
    }
    best
}

fn is_sound_capture_or_queen(position: &Position, mv: Move) -> bool {
    mv.promotion().map_or(position.captured(mv).is_some(), |role| role == Role::Queen)
        && gains_at_least(position, mv, -params::quiescence_exchange_margin())
}

/// The values at depths 1 to `depth`, each searched with the table and the histories of those before.
fn search_without_pruning(position: &Position, depth: Depth) -> Vec<Value> {
    let limits = Limits::default();
    let table = Table::new(1, None).unwrap();
    let task = Task {
        game: &Game::new(position.clone()),
        limits: &limits,
        control: &Control::default(),
        table: &table,
        tablebases: &Tablebases::default(),
        probed_men: 0,
        moves: position.legal_moves().iter().map(|&mv| RootMove { mv, rank: 0, verdict: None }).collect(),
        favourite: None,
        lines: 1,
        contempt: Default::default(),
        calibration: Evaluation::Material.calibration(),
        start: Instant::now(),
        budget: Budget::new(&limits, Duration::ZERO),
        node_limit: u64::MAX,
        progress: Default::default(),
    };
    let mut worker = Worker::new(&Evaluation::Material).unwrap();
    with_cpu!(Tier::current(), |cpu| {
        let mut search = worker.start(cpu, &task, None);
        search.is_exhaustive = true;
        search.root.open_next_line(&task);
        (1..=depth)
            .map(|depth| search.search::<RootNode>(Window::FULL, depth, Expect::AllMoves).ok().unwrap())
            .collect()
    })
}

/// From late in a game of random moves, where checks, promotions and loose men abound.
fn random_position(random: &mut fastrand::Rng) -> Option<Position> {
    let men = random.u32(5..=16);
    let mut position = Position::chess960(random.u16(..960))?;
    while position.occupied().count() > men && position.halfmove_clock() < 80 {
        position = position.play(*random.choice(&*position.legal_moves())?).ok()?;
    }
    position.outcome().is_none().then_some(position)
}

#[test]
fn without_pruning_the_search_agrees_with_minimax() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut evaluator = Evaluator::new(&Evaluation::Material);
    for position in std::iter::repeat_with(|| random_position(&mut random)).flatten().take(200) {
        let expected = Vec::from_iter((1..=3).map(|depth| minimax(&position, depth, 0, Window::FULL, &mut evaluator)));
        assert_eq!(search_without_pruning(&position, 3), expected, "{position}");
    }
}
