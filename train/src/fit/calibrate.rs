//! Measures what a new network's scores mean: how much a pawn is worth, and how often a lead wins.

use std::sync::Arc;

use urok_eval::internal::{Calibration, Evaluator, Weights};
use urok_eval::{Evaluation, Network};
use urok_movegen::{Position, Role, Setup};

use super::corpus::Window;
use super::sample::Sample;

/// The stride between the samples used. It is odd, so that both colours occur as the side to move.
const SAMPLES_APART: usize = 3;
const OPENINGS: usize = 500;
const OUTCOMES: usize = 30_000;
/// The largest evaluation, in the search's units, at which a position counts as balanced.
const BALANCED: i32 = 80;

pub(super) fn calibrated(weights: &Weights, window: &Window) -> Network {
    let mut samples = Vec::from_iter(window.iter().flatten().step_by(SAMPLES_APART));
    fastrand::Rng::with_seed(0).shuffle(&mut samples);
    let network = |calibration| Network::new(weights, calibration).expect("weights and scales are kept in range");
    let mut evaluator = Evaluator::new(&Evaluation::Learned(Arc::new(network(Calibration::default()))));
    let mut calibration = Calibration::default();
    calibration.pawn = pawn_value(&mut evaluator, &samples).map_or(calibration.pawn, |value| in_range(value as f32));
    let mut outcome_of = |sample: &&Sample| {
        let position = sample.position()?;
        let lead = calibration.to_centipawns(evaluator.evaluate_alone(&position)) as f32;
        Some(Outcome { lead, fullness: Calibration::fullness(&position), points: sample.result.points_of(sample.turn) })
    };
    let outcomes: Vec<Outcome> = samples.iter().take(OUTCOMES).filter_map(&mut outcome_of).collect();
    network(fit_chances(calibration, &outcomes))
}

fn in_range(number: f32) -> f32 {
    number.clamp(*Calibration::RANGE.start(), *Calibration::RANGE.end())
}

/// The median cost of taking one pawn off a balanced opening position.
fn pawn_value(evaluator: &mut Evaluator, samples: &[&Sample]) -> Option<i32> {
    let mut costs = Vec::new();
    for position in
        samples.iter().filter(|sample| sample.board.occupied().count() >= 30).filter_map(|sample| sample.position())
    {
        let before = evaluator.evaluate_alone(&position);
        for pawn in position.by_role(Role::Pawn).into_iter().filter(|_| before.abs() <= BALANCED) {
            let mut setup = Setup::from(&position);
            let is_own = setup.board[pawn.index()].take().is_some_and(|pawn| pawn.color() == position.turn());
            let change = Position::try_from(&setup).map(|without| evaluator.evaluate_alone(&without) - before);
            costs.extend(change.map(|change| if is_own { -change } else { change }));
        }
        if costs.len() >= 16 * OPENINGS {
            break;
        }
    }
    costs.sort_unstable();
    costs.get(costs.len() / 2).copied()
}

/// A position's evaluation and material, with the result of its game.
struct Outcome {
    lead: f32,
    fullness: f32,
    points: f32,
}

/// Fits the WDL model's four parameters by maximum likelihood, using coordinate descent with shrinking steps.
fn fit_chances(start: Calibration, outcomes: &[Outcome]) -> Calibration {
    let mut best = start;
    let mut least = surprise(&start, outcomes);
    for step in [64.0, 32.0, 16.0, 8.0, 4.0, 2.0].into_iter().flat_map(|step| [step; 3]) {
        for (which, change) in (0..4).flat_map(|which| [(which, step), (which, -step)]) {
            let mut trial = best;
            let number = &mut [&mut trial.winning_lead, &mut trial.spread][which / 2][which % 2];
            *number = in_range(*number + change);
            let found = surprise(&trial, outcomes);
            if found < least {
                best = trial;
                least = found;
            }
        }
    }
    best
}

fn surprise(calibration: &Calibration, outcomes: &[Outcome]) -> f64 {
    let chance = |&Outcome { lead, fullness, points }: &Outcome| {
        let win = calibration.win_chance(lead, fullness);
        let loss = calibration.win_chance(-lead, fullness);
        [loss, 1.0 - win - loss, win][(2.0 * points) as usize]
    };
    outcomes.iter().map(|outcome| -f64::from(chance(outcome).max(1e-4).ln())).sum()
}
