//! AdamW, over gradients that several threads compute.

use rayon::prelude::*;
use urok_eval::internal::{Tier, with_cpu};

use super::dataset::Sample;
use super::families::Families;
use super::gradient::accumulate;
use super::lanes::Lanes;
use super::model::{MAX_WEIGHT, Model};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
/// Keeps the averages of an unused weight from decaying into denormal floats, which are very slow.
const FLOOR: f32 = 1e-16;

/// The running means of a gradient and of its square.
type Moments = [Lanes; 2];

pub(super) struct Optimiser {
    pub(super) model: Model,
    /// For each column of the model: those of its rows, then those of the families.
    pub(super) moments: Vec<Moments>,
    pub(super) steps: u32,
    families: Families,
    /// One for each thread.
    gradients: Vec<Vec<Lanes>>,
}

impl Optimiser {
    pub(super) fn new(model: Model, threads: usize) -> Optimiser {
        let families = Families::new(&model.shape);
        let moments = vec![[Lanes::ZERO; 2]; model.columns() * (model.rows() + families.count())];
        let gradients = vec![vec![Lanes::ZERO; model.weights.len()]; threads.max(1)];
        Optimiser { model, moments, steps: 0, families, gradients }
    }

    /// Learns from a batch, and returns its summed loss.
    pub(super) fn step(&mut self, batch: &[Sample], rate: f32, weight_decay: f32) -> f64 {
        let parts = batch.par_chunks(batch.len().div_ceil(self.gradients.len())).zip(&mut self.gradients);
        let loss = parts.map(|(part, gradient)| accumulate(&self.model, part, Some(gradient))).sum();

        self.steps = self.steps.saturating_add(1);
        let unbiased = |decay: f32| 1.0 - decay.powf(self.steps as f32);
        let update = Update {
            families: &self.families,
            per_sample: 1.0 / batch.len() as f32,
            rate: rate * unbiased(SQUARE_DECAY).sqrt() / unbiased(MEAN_DECAY),
            kept: 1.0 - rate * weight_decay,
        };
        // Each task updates one column of the weights, from that column of every gradient.
        let rows = self.model.rows();
        let mut columns = Vec::from_iter((0..self.model.columns()).map(|_| Vec::new()));
        for gradient in &mut self.gradients {
            gradient.chunks_mut(rows).zip(&mut columns).for_each(|(part, parts)| parts.push(part));
        }
        let moments = self.moments.par_chunks_mut(rows + self.families.count());
        (self.model.weights.par_chunks_mut(rows), moments, columns).into_par_iter().for_each(
            |(weights, moments, mut gradients)| {
                with_cpu!(Tier::current(), |cpu| update.apply(weights, moments, &mut gradients));
            },
        );
        loss
    }
}

struct Update<'a> {
    families: &'a Families,
    per_sample: f32,
    rate: f32,
    /// The share of a weight that its decay leaves.
    kept: f32,
}

impl Update<'_> {
    /// Moves each row by its own step and by those of its families. Leaves the gradients at zero.
    #[inline(always)]
    fn apply(&self, weights: &mut [Lanes], moments: &mut [Moments], gradients: &mut [&mut [Lanes]]) {
        let (own_moments, family_moments) = moments.split_at_mut(weights.len());
        let mut shared = vec![Lanes::ZERO; family_moments.len()];
        for (row, (weight, moments)) in weights.iter_mut().zip(own_moments).enumerate() {
            let mut slope = Lanes::ZERO;
            for gradient in gradients.iter_mut() {
                slope += std::mem::replace(&mut gradient[row], Lanes::ZERO);
            }
            for &family in self.families.of(row) {
                shared[family] += slope;
            }
            *weight = *weight * self.kept + self.descent(slope, moments) * self.families.own_share(row);
        }
        for (family, (shared, moments)) in shared.iter_mut().zip(family_moments).enumerate() {
            *shared = self.descent(*shared, moments) * self.families.share(family);
        }
        for (row, weight) in weights.iter_mut().enumerate() {
            let mut sum = *weight;
            for &family in self.families.of(row) {
                sum += shared[family];
            }
            *weight = sum.map(settle);
        }
    }

    /// Adam's step against a batch's summed slope.
    #[inline(always)]
    fn descent(&self, slope: Lanes, [mean, square]: &mut Moments) -> Lanes {
        let slope = slope.map(|slope| slope * self.per_sample + FLOOR);
        *mean = *mean * MEAN_DECAY + slope * (1.0 - MEAN_DECAY);
        *square = *square * SQUARE_DECAY + slope.map(|slope| slope * slope + FLOOR) * (1.0 - SQUARE_DECAY);
        mean.zip(*square, |mean, square| -self.rate * mean / square.sqrt())
    }
}

/// Keeps a weight fit to be quantised, and from fading into a denormal float.
#[inline(always)]
fn settle(weight: f32) -> f32 {
    if weight.abs() < 1e-9 { 0.0 } else { weight.clamp(-MAX_WEIGHT, MAX_WEIGHT) }
}
