//! From the search's scores to what people read: centipawns, and the chances of each result.

use urok_movegen::{Color, Position};

use crate::material;

/// The chances of each result in thousandths, which add up to 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Wdl {
    pub win: u16,
    pub draw: u16,
    pub loss: u16,
}

/// Measured on a network's own games, and stored with it. Each pair holds a value for an empty board and for a full one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration {
    /// What losing a pawn costs in the search's units.
    pub pawn: f32,
    /// The lead, in centipawns, that wins half of the games.
    pub winning_lead: [f32; 2],
    /// The centipawns over which the odds of a win grow by a factor of e.
    pub spread: [f32; 2],
}

/// For bare piece values, where no games were measured.
impl Default for Calibration {
    fn default() -> Calibration {
        Calibration { pawn: 100.0, winning_lead: [200.0; 2], spread: [150.0; 2] }
    }
}

impl Calibration {
    /// In the order of a network's file.
    pub(crate) fn numbers(self) -> [f32; 5] {
        [self.pawn, self.winning_lead[0], self.winning_lead[1], self.spread[0], self.spread[1]]
    }

    /// The range of each of its numbers.
    pub const RANGE: std::ops::RangeInclusive<f32> = 10.0..=2000.0;

    /// A score of the search, on the scale where a pawn is about 100.
    pub fn to_centipawns(&self, score: i32) -> i32 {
        (score as f32 * 100.0 / self.pawn).round() as i32
    }

    /// Undoes [`Calibration::to_centipawns`].
    pub fn to_score(&self, centipawns: i32) -> i32 {
        (centipawns as f32 * self.pawn / 100.0).round() as i32
    }

    /// The share of the starting material that is still on the board.
    pub fn fullness(position: &Position) -> f32 {
        ((material(position, Color::White) + material(position, Color::Black)) as f32 / 7800.0).min(1.0)
    }

    /// The chance to win with this lead.
    pub fn win_chance(&self, centipawns: f32, fullness: f32) -> f32 {
        let blend = |[empty, full]: [f32; 2]| empty + (full - empty) * fullness;
        1.0 / (1.0 + ((blend(self.winning_lead) - centipawns) / blend(self.spread)).exp())
    }

    /// The chances of the side that has this lead in this position.
    pub fn wdl(&self, centipawns: i32, position: &Position) -> Wdl {
        let per_mille = |lead: f32| (1000.0 * self.win_chance(lead, Calibration::fullness(position))).round() as u16;
        let win = per_mille(centipawns as f32);
        let loss = per_mille(-(centipawns as f32)).min(1000 - win);
        Wdl { win, draw: 1000 - win - loss, loss }
    }
}
