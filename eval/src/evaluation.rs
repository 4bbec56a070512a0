//! The choice of evaluation, and its parts for people to read.

use std::sync::Arc;

use urok_movegen::Position;

use crate::calibration::Calibration;
use crate::evaluator::Evaluator;
use crate::{Network, material};

/// How positions are judged. Either way dead draws score 0, and a bare king is driven to the edge.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Evaluation {
    /// The piece values alone.
    Material,
    /// The piece values and a network's correction.
    Learned(Arc<Network>),
}

/// `Learned`, with the embedded network.
impl Default for Evaluation {
    fn default() -> Evaluation {
        Evaluation::Learned(Network::embedded())
    }
}

/// The parts of an evaluation, in centipawns from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breakdown {
    /// By the values 1/3/3/5/9.
    pub material: i32,
    /// All the rest.
    pub correction: i32,
}

impl Breakdown {
    /// Material plus correction.
    pub fn total(&self) -> i32 {
        self.material + self.correction
    }
}

impl Evaluation {
    /// Judges one position as it stands, without a search.
    pub fn breakdown(&self, position: &Position) -> Breakdown {
        let for_white = position.turn().pick(1, -1);
        let total = for_white * self.calibration().to_centipawns(Evaluator::new(self).evaluate_alone(position));
        let material = for_white * material::balance(position);
        Breakdown { material, correction: total - material }
    }

    #[doc(hidden)]
    pub fn calibration(&self) -> Calibration {
        match self {
            Evaluation::Material => Calibration::default(),
            Evaluation::Learned(network) => network.calibration(),
        }
    }
}
