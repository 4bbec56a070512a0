//! AdamW, over gradients that several threads compute.

use rayon::prelude::*;
use urok_eval::internal::{Tier, with_cpu};

use super::dataset::Sample;
use super::gradient::accumulate;
use super::lanes::Lanes;
use super::model::{MAX_WEIGHT, Model};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
/// Keeps the averages of an unused weight from decaying into denormal floats, which are very slow.
const FLOOR: f32 = 1e-16;

pub(super) struct Optimiser {
    pub(super) model: Model,
    /// For each weight, the running means of its gradient and of that gradient's square.
    pub(super) moments: Vec<[Lanes; 2]>,
    pub(super) steps: u32,
    /// One for each thread.
    gradients: Vec<Vec<Lanes>>,
}

impl Optimiser {
    pub(super) fn new(model: Model, threads: usize) -> Optimiser {
        let count = model.weights.len();
        let gradients = vec![vec![Lanes::ZERO; count]; threads.max(1)];
        Optimiser { model, moments: vec![[Lanes::ZERO; 2]; count], steps: 0, gradients }
    }

    /// Learns from a batch, and returns its summed loss.
    pub(super) fn step(&mut self, batch: &[Sample], rate: f32, weight_decay: f32) -> f64 {
        let threads = self.gradients.len();
        let parts = batch.par_chunks(batch.len().div_ceil(threads)).zip(&mut self.gradients);
        let loss = parts.map(|(part, gradient)| accumulate(&self.model, part, Some(gradient))).sum();

        self.steps = self.steps.saturating_add(1);
        let unbiased = |decay: f32| 1.0 - decay.powf(self.steps as f32);
        let update = Update {
            per_sample: 1.0 / batch.len() as f32,
            rate: rate * unbiased(SQUARE_DECAY).sqrt() / unbiased(MEAN_DECAY),
            kept: 1.0 - rate * weight_decay,
        };
        // Each thread updates one stretch of the weights, from that stretch of every gradient.
        let stretch = self.moments.len().div_ceil(threads);
        let mut stretches = Vec::from_iter((0..threads).map(|_| Vec::with_capacity(threads)));
        for gradient in &mut self.gradients {
            gradient.chunks_mut(stretch).zip(&mut stretches).for_each(|(part, parts)| parts.push(part));
        }
        let work = (self.model.weights.par_chunks_mut(stretch), self.moments.par_chunks_mut(stretch), stretches);
        work.into_par_iter().for_each(|(weights, moments, mut gradients)| {
            with_cpu!(Tier::current(), |cpu| update.apply(weights, moments, &mut gradients));
        });
        loss
    }
}

struct Update {
    per_sample: f32,
    rate: f32,
    /// The share of a weight that its decay leaves.
    kept: f32,
}

impl Update {
    /// Leaves the gradients at zero.
    #[inline(always)]
    fn apply(&self, weights: &mut [Lanes], moments: &mut [[Lanes; 2]], gradients: &mut [&mut [Lanes]]) {
        for (index, (weight, [mean, square])) in weights.iter_mut().zip(moments).enumerate() {
            let mut slope = Lanes::ZERO;
            for gradient in gradients.iter_mut() {
                slope += std::mem::replace(&mut gradient[index], Lanes::ZERO);
            }
            slope = slope.map(|slope| slope * self.per_sample + FLOOR);
            *mean = *mean * MEAN_DECAY + slope * (1.0 - MEAN_DECAY);
            *square = *square * SQUARE_DECAY + slope.map(|slope| slope * slope + FLOOR) * (1.0 - SQUARE_DECAY);
            let change = mean.zip(*square, |mean, square| self.rate * mean / square.sqrt());
            *weight = weight.zip(change, |weight, change| {
                without_dust((weight * self.kept - change).clamp(-MAX_WEIGHT, MAX_WEIGHT))
            });
        }
    }
}

#[inline(always)]
fn without_dust(weight: f32) -> f32 {
    if weight.abs() < 1e-9 { 0.0 } else { weight }
}
