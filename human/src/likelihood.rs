//! Fitting the weights, by maximum likelihood of the moves that people played.

use urok_movegen::Move;

use crate::choice::Choice;
use crate::cue::Cue;
use crate::habits::{Habits, seniority};
use crate::odds::Odds;
use crate::weights::Weights;

const EPOCHS: usize = 16;
const BATCH: usize = 256;
const FIRST_RATE: f32 = 0.04;
/// The precision of the normal priors that keep the weights of rare cues near zero. That of the trend is higher, so a
/// cue weighs alike at all ratings unless the games clearly say otherwise.
const COMMON_PRIOR: f32 = 2.0;
const TREND_PRIOR: f32 = 30.0;
/// An example counts as its move's likelihood to this power, so that slips of the mouse do not bend the weights.
const ROBUSTNESS: f32 = 0.3;

/// A position from a game, and what the person did.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Example {
    pub choice: Choice,
    pub played: Move,
    pub rating: u32,
}

impl Habits {
    /// The same examples give the same habits.
    pub fn fit(examples: &[&Example]) -> Habits {
        let mut random = fastrand::Rng::with_seed(1);
        let mut examples = examples.to_vec();
        let mut common = Adam::default();
        let mut trend = Adam::default();
        common.weights[Cue::Calculation.slot()] = 3.0;
        for epoch in 0..EPOCHS {
            random.shuffle(&mut examples);
            let rate = FIRST_RATE * (1.0 - epoch as f32 / EPOCHS as f32).powi(2);
            for batch in examples.chunks(BATCH) {
                let share = batch.len() as f32 / examples.len() as f32;
                let mut common_slope = Weights::default().plus(-share * COMMON_PRIOR, &common.weights);
                let mut trend_slope = Weights::default().plus(-share * TREND_PRIOR, &trend.weights);
                for example in batch {
                    let seniority = seniority(example.rating);
                    let slope = example.slope(&common.weights.plus(seniority, &trend.weights));
                    common_slope = common_slope.plus(1.0, &slope);
                    trend_slope = trend_slope.plus(seniority, &slope);
                }
                common.climb(&common_slope, rate);
                trend.climb(&trend_slope, rate);
            }
        }
        Habits { common: common.weights, trend: trend.weights }
    }
}

impl Example {
    /// The gradient of the log-likelihood of the move that was played.
    fn slope(&self, weights: &Weights) -> Weights {
        let candidates = &self.choice.candidates;
        let odds = Vec::from_iter(candidates.iter().map(|candidate| Odds::new(candidate, weights)));
        let all: f32 = odds.iter().map(|odds| odds.total).sum();
        let mut slope = Weights::default();
        let played = candidates.iter().position(|candidate| candidate.mv == self.played);
        let heed = played.map_or(0.0, |played| (odds[played].total / all).powf(ROBUSTNESS));
        for (candidate, odds) in candidates.iter().zip(odds) {
            let surprise = heed * (f32::from(candidate.mv == self.played) - odds.total / all);
            let believed = candidate.calculated + odds.oversight_if_played * (candidate.glance - candidate.calculated);
            slope.add_to_each(&candidate.cues, surprise);
            slope.add_to_each(&candidate.blind_spots, surprise * (odds.oversight_if_played - odds.oversight));
            slope[Cue::Calculation.slot()] += surprise * believed;
        }
        slope
    }
}

#[derive(Default)]
struct Adam {
    weights: Weights,
    momentum: Weights,
    energy: Weights,
}

impl Adam {
    fn climb(&mut self, slope: &Weights, rate: f32) {
        for (index, slope) in slope.0.iter().enumerate() {
            let momentum = &mut self.momentum.0[index];
            let energy = &mut self.energy.0[index];
            *momentum += 0.1 * (slope - *momentum);
            *energy += 0.01 * (slope * slope - *energy);
            self.weights.0[index] += rate * *momentum / (energy.sqrt() + 1e-3);
        }
    }
}
