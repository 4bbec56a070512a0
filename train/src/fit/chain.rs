//! Incrementally updated accumulators, as in the search, with their backward pass. Along a game this touches only a
//! fraction of the rows, and the gradient is still exact: a step adds the gradients of all later sums to the row that
//! it adds, and subtracts them from the row that it removes.

use std::ops::Range;

use super::lanes::Lanes;

/// The slot for intermediate steps, whose sum belongs to no position. Its gradient is zero.
pub(super) const SCRATCH_SLOT: usize = 0;

/// Every step adds one row and removes one, so that the loop over steps has no branch to mispredict.
#[derive(Clone, Copy)]
struct Step {
    added: u16,
    removed: u16,
    /// Where the sum goes.
    slot: u16,
}

/// A sum computed from scratch (a refresh), and the incremental steps that follow it.
struct Link {
    first_rows: Range<usize>,
    slot: usize,
    steps: Range<usize>,
}

#[derive(Default)]
pub(super) struct Chain {
    links: Vec<Link>,
    first_rows: Vec<u16>,
    steps: Vec<Step>,
}

impl Chain {
    pub(super) fn clear(&mut self) {
        self.links.clear();
        self.first_rows.clear();
        self.steps.clear();
    }

    /// Starts a new sum from scratch, of these rows, to be written to `slot`.
    #[inline(always)]
    pub(super) fn restart(&mut self, rows: impl Iterator<Item = u16>, slot: usize) {
        let start = self.first_rows.len();
        self.first_rows.extend(rows);
        let steps = self.steps.len()..self.steps.len();
        self.links.push(Link { first_rows: start..self.first_rows.len(), slot, steps });
    }

    /// Replaces one row of the running sum by another.
    #[inline(always)]
    pub(super) fn swap(&mut self, removed: u16, added: u16) {
        self.steps.push(Step { added, removed, slot: SCRATCH_SLOT as u16 });
    }

    /// Ends a position's swaps: the running sum is written to `slot`.
    #[inline(always)]
    pub(super) fn end_swaps(&mut self, slot: usize) {
        let Some(link) = self.links.last_mut() else { return };
        match self.steps[link.steps.end..].last_mut() {
            Some(last) => last.slot = slot as u16,
            None => self.steps.push(Step { added: 0, removed: 0, slot: slot as u16 }),
        }
        link.steps.end = self.steps.len();
    }

    /// Writes each sum into its slot.
    #[inline(always)]
    pub(super) fn forward(&self, column: &[Lanes], sums: &mut [Lanes]) {
        for link in &self.links {
            let mut sum = Lanes::ZERO;
            for &row in &self.first_rows[link.first_rows.clone()] {
                sum += column[usize::from(row)];
            }
            sums[link.slot] = sum;
            for step in &self.steps[link.steps.clone()] {
                sum += column[usize::from(step.added)] - column[usize::from(step.removed)];
                sums[usize::from(step.slot)] = sum;
            }
        }
    }

    /// The backward pass: adds to one column of the gradient, given the loss's derivative at each slot.
    #[inline(always)]
    pub(super) fn backward(&self, slopes: &[Lanes], gradient: &mut [Lanes]) {
        for link in &self.links {
            let mut later = Lanes::ZERO;
            for step in self.steps[link.steps.clone()].iter().rev() {
                later += slopes[usize::from(step.slot)];
                gradient[usize::from(step.added)] += later;
                gradient[usize::from(step.removed)] -= later;
            }
            later += slopes[link.slot];
            for &row in &self.first_rows[link.first_rows.clone()] {
                gradient[usize::from(row)] += later;
            }
        }
    }
}
