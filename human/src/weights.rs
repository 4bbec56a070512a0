//! A weight for each cue.

use std::ops::{Index, IndexMut};

use crate::cue::{Cues, Slot};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weights(pub(crate) Vec<f32>);

impl Default for Weights {
    fn default() -> Weights {
        Weights(vec![0.0; Slot::COUNT])
    }
}

impl Index<Slot> for Weights {
    type Output = f32;

    fn index(&self, slot: Slot) -> &f32 {
        &self.0[slot.index()]
    }
}

impl IndexMut<Slot> for Weights {
    fn index_mut(&mut self, slot: Slot) -> &mut f32 {
        &mut self.0[slot.index()]
    }
}

impl Weights {
    pub(crate) fn sum(&self, cues: &Cues) -> f32 {
        cues.slots().iter().map(|&slot| self[slot]).sum()
    }

    pub(crate) fn add_to_each(&mut self, cues: &Cues, amount: f32) {
        cues.slots().iter().for_each(|&slot| self[slot] += amount);
    }

    /// These weights, plus `factor` times `other`.
    pub(crate) fn plus(&self, factor: f32, other: &Weights) -> Weights {
        Weights(self.0.iter().zip(&other.0).map(|(own, other)| own + factor * other).collect())
    }
}
