//! Choosing a move.

use urok_movegen::Move;

use crate::choice::{Candidate, Capture, Choice};
use crate::habits::Habits;
use crate::odds::Odds;
use crate::temper::Temper;
use crate::weights::Weights;

/// The points of winning chances that a move must give up to get the whole of [`Temper::slip`].
const FULL_SLIP: f32 = 24.0;
/// People seldom overlook that the man they take is guarded, so such a capture gets only this share of it.
const THROWAWAY_SLIP: f32 = 0.5;
/// How steeply the slip falls as one move becomes obvious.
const DOUBT_POWER: f32 = 1.5;
/// For this many half-moves every level has at least the whim below. Otherwise it would repeat a few openings.
const VARIED_PLIES: usize = 6;
const OPENING_WHIM: f32 = 0.85;
const OPENING_WHIM_PER_CARE: f32 = 0.07;

/// A person of some rating.
pub struct Player {
    weights: Weights,
    temper: Temper,
}

impl Player {
    /// With the habits that people have at this rating.
    pub fn new(habits: &Habits, rating: u32, temper: Temper) -> Player {
        Player { weights: habits.at(rating), temper }
    }

    /// How many half-moves the search for its [`Prospect`](crate::Prospect)s looks ahead.
    pub fn depth(&self) -> u32 {
        self.temper.depth.round() as u32
    }

    /// The same seed gives the same move.
    pub fn choose(&self, choice: &Choice, seed: u64) -> Option<Move> {
        let is_varied = choice.opening_ply.is_some_and(|ply| ply < VARIED_PLIES);
        let opening_whim = OPENING_WHIM + OPENING_WHIM_PER_CARE * self.temper.care;
        let whim = if is_varied { self.temper.whim.max(opening_whim) } else { self.temper.whim };
        let nerves = 1.0 - self.temper.composure * choice.advantage;
        let slip = self.temper.slip * nerves * self.doubt(choice).powf(DOUBT_POWER);
        let mut random = fastrand::Rng::with_seed(seed);
        // Adding Gumbel noise and taking the best picks each move in proportion to exp(appeal / whim).
        let mut gumbel = || -(-random.f32().max(f32::EPSILON).ln()).ln();
        let urges =
            choice.candidates.iter().map(|candidate| (self.appeal(candidate, slip) + whim * gumbel(), candidate.mv));
        urges.max_by(|(one, _), (other, _)| one.total_cmp(other)).map(|(_, mv)| mv)
    }

    fn appeal(&self, candidate: &Candidate, full_slip: f32) -> f32 {
        let slip = full_slip * (candidate.loss / FULL_SLIP).min(1.0);
        let tilt = match candidate.capture {
            Some(Capture::Throwaway) => slip * THROWAWAY_SLIP,
            Some(Capture::Gift) => slip - self.temper.absence,
            None => slip,
        };
        Odds::new(candidate, &self.weights).total.ln() + tilt + self.temper.care * candidate.calculated
    }

    /// The chance that a person does not play the likeliest move.
    pub(crate) fn doubt(&self, choice: &Choice) -> f32 {
        (1.0 - self.chances(choice).map(|(_, chance)| chance).fold(0.0, f32::max)).max(0.0)
    }

    /// Each candidate with the chance that a person plays it.
    pub(crate) fn chances<'a>(&self, choice: &'a Choice) -> impl Iterator<Item = (&'a Candidate, f32)> {
        let odds = Vec::from_iter(choice.candidates.iter().map(|candidate| Odds::new(candidate, &self.weights).total));
        let all: f32 = odds.iter().sum();
        choice.candidates.iter().zip(odds.into_iter().map(move |odds| odds / all))
    }
}
