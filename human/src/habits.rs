//! The weights of the cues, at any rating.

use crate::weights::Weights;

/// What people look at and what they overlook. Each weight changes evenly with the rating.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Habits {
    pub(crate) common: Weights,
    pub(crate) trend: Weights,
}

/// From -1 at a rating of 1000 to 1 at 2000. Few games lie outside, so the habits change little further there.
pub(crate) fn seniority(rating: u32) -> f32 {
    (rating.clamp(800, 2200) as f32 - 1500.0) / 500.0
}

impl Habits {
    pub(crate) fn at(&self, rating: u32) -> Weights {
        self.common.plus(seniority(rating), &self.trend)
    }
}
