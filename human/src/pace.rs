//! How long a person thinks.

use crate::choice::Choice;
use crate::player::Player;

/// The thought for a move that needs none, and the longest, in usual thoughts.
const SHORTEST: f32 = 0.15;
const LONGEST: f32 = 4.0;
/// The half-moves over which the known opening gives way to thought.
const KNOWN_PLIES: f32 = 16.0;
/// A position is sharp where the tempting moves give up this many points of winning chances, on average.
const SHARP: f32 = 6.0;

impl Player {
    /// The time for this choice, as a multiple of that for a usual one.
    pub fn hesitation(&self, choice: &Choice, seed: u64) -> f32 {
        let stakes: f32 = self.chances(choice).map(|(candidate, chance)| chance * candidate.loss).sum();
        let novelty = choice.opening_ply.map_or(1.0, |ply| (ply as f32 / KNOWN_PLIES).min(1.0));
        let mood = (fastrand::Rng::with_seed(seed).f32() - 0.5).exp();
        let thought = self.doubt(choice) * (1.0 + stakes / SHARP);
        ((SHORTEST + thought * novelty) * mood).min(LONGEST)
    }
}
