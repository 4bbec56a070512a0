//! How likely a person is to play a move.

use crate::choice::Candidate;
use crate::cue::Cue;
use crate::weights::Weights;

/// A candidate's odds of being played, against those of the others.
pub(crate) struct Odds {
    /// The sum over two cases: the move's point is seen and the calculated score counts, or it is overlooked and the
    /// glance counts.
    pub(crate) total: f32,
    /// The chance that the point is overlooked.
    pub(crate) oversight: f32,
    /// The same chance, given that the move is played.
    pub(crate) oversight_if_played: f32,
}

impl Odds {
    pub(crate) fn new(candidate: &Candidate, weights: &Weights) -> Odds {
        let oversight = sigmoid(weights.sum(&candidate.blind_spots));
        let care = weights[Cue::Calculation.slot()];
        let overlooked = oversight * (care * candidate.glance).exp();
        let seen = (1.0 - oversight) * (care * candidate.calculated).exp();
        Odds {
            total: weights.sum(&candidate.cues).exp() * (overlooked + seen),
            oversight,
            oversight_if_played: overlooked / (overlooked + seen),
        }
    }
}

pub(crate) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
