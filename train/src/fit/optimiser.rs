//! AdamW, over gradients that several threads compute.

use rayon::prelude::*;
use urok_cpu::{Pages, Tier, with_cpu};
use urok_eval::internal::INPUTS_PER_BUCKET;
use urok_movegen::Piece;

use super::families::{Families, OWN_SHARE};
use super::gradient::{Pass, Run};
use super::lanes::Lanes;
use super::layout::Layout;
use super::model::{MAX_WEIGHT, Model};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
/// Keeps the averages of an unused weight from decaying into denormal floats, which are very slow.
const FLOOR: f32 = 1e-16;

/// The running means of a gradient and of its square.
pub(super) type Moments = [Lanes; 2];

/// All that a fit has learned so far.
pub(super) struct State {
    pub(super) model: Model,
    /// Laid out as the weights are.
    pub(super) moments: Vec<Moments>,
    /// By column, piece and family.
    pub(super) family_moments: Vec<Moments>,
    pub(super) steps: u32,
}

impl State {
    pub(super) fn new(model: Model) -> State {
        let families = Piece::ALL.len() * Families::new().shares.len();
        State {
            moments: vec![[Lanes::ZERO; 2]; model.weights.len()],
            family_moments: vec![[Lanes::ZERO; 2]; families * model.layout.columns],
            model,
            steps: 0,
        }
    }
}

pub(super) struct Optimiser {
    pub(super) state: State,
    families: Families,
    /// One for each thread.
    gradients: Vec<Pages<[Lanes]>>,
    /// One for each thread, kept so that its memory is allocated only once.
    passes: Vec<Pass>,
}

impl Optimiser {
    pub(super) fn new(state: State, threads: usize) -> Optimiser {
        let for_thread = |_| (Pages::zeroed_slice(state.model.weights.len()), Pass::default());
        let (gradients, passes) = (0..threads.max(1)).map(for_thread).unzip();
        Optimiser { state, families: Families::new(), gradients, passes }
    }

    /// Learns from a batch, and returns its summed loss.
    pub(super) fn step(&mut self, batch: &[Run], rate: f32, weight_decay: f32) -> f64 {
        let State { model, moments, family_moments, steps } = &mut self.state;
        let parts = batch.par_chunks(batch.len().div_ceil(self.gradients.len())).zip(&mut self.gradients);
        let loss = parts.zip(&mut self.passes).map(|((part, gradient), pass)| pass.learn(model, part, gradient)).sum();

        *steps = steps.saturating_add(1);
        let unbiased = |decay: f32| 1.0 - decay.powf(*steps as f32);
        let update = Update {
            layout: model.layout,
            families: &self.families,
            per_sample: 1.0 / batch.iter().map(|run| run.len()).sum::<usize>() as f32,
            rate: rate * unbiased(SQUARE_DECAY).sqrt() / unbiased(MEAN_DECAY),
            kept: 1.0 - rate * weight_decay,
        };
        // Each column is one task. The features have no families, and are cut into tasks of the same size.
        let size = model.layout.rows();
        let mut gradients = Vec::from_iter(self.gradients.iter_mut().map(|gradient| gradient.chunks_mut(size)));
        let mut family_moments = family_moments.chunks_mut(Piece::ALL.len() * self.families.shares.len());
        let tasks = model.weights.chunks_mut(size).zip(moments.chunks_mut(size)).map(|(weights, moments)| {
            let gradients = gradients.iter_mut().filter_map(Iterator::next).collect();
            (Part { weights, moments, gradients }, family_moments.next())
        });
        Vec::from_iter(tasks).into_par_iter().for_each(|(mut part, family_moments)| {
            with_cpu!(Tier::current(), |cpu| match family_moments {
                Some(family_moments) => update.apply_to_column(&mut part, family_moments),
                None => update.apply_from(0, &mut part),
            });
        });
        loss
    }
}

/// Some weights, with what belongs to them.
struct Part<'a> {
    weights: &'a mut [Lanes],
    moments: &'a mut [Moments],
    gradients: Vec<&'a mut [Lanes]>,
}

impl Part<'_> {
    /// The gradient at `place`, summed over all threads. Zeroes it for the next batch.
    #[inline(always)]
    fn take_slope(&mut self, place: usize) -> Lanes {
        let mut slope = Lanes::ZERO;
        for gradient in &mut self.gradients {
            slope += std::mem::replace(&mut gradient[place], Lanes::ZERO);
        }
        slope
    }
}

struct Update<'a> {
    layout: Layout,
    families: &'a Families,
    per_sample: f32,
    rate: f32,
    /// The factor by which weight decay multiplies each weight.
    kept: f32,
}

impl Update<'_> {
    /// A plain AdamW step for each row from `first_row` on.
    #[inline(always)]
    fn apply_from(&self, first_row: usize, part: &mut Part) {
        for row in first_row..part.weights.len() {
            let step = self.descent(part.take_slope(row), &mut part.moments[row]);
            part.weights[row] = (part.weights[row] * self.kept + step).map(settle);
        }
    }

    #[inline(always)]
    fn apply_to_column(&self, part: &mut Part, family_moments: &mut [Moments]) {
        for (piece, moments) in family_moments.chunks_mut(self.families.shares.len()).enumerate() {
            self.apply_to_piece(piece, part, moments);
        }
        self.apply_from(self.layout.inputs, part);
    }

    /// Updates one piece's input rows: each gets its own Adam step, plus the steps of the families that it belongs to.
    #[inline(always)]
    fn apply_to_piece(&self, piece: usize, part: &mut Part, family_moments: &mut [Moments]) {
        let rows_of = |square: usize| (piece * 64 + square..self.layout.inputs).step_by(INPUTS_PER_BUCKET);
        let mut shared = vec![Lanes::ZERO; family_moments.len()];
        for (square, families) in self.families.by_square.iter().enumerate() {
            let mut of_square = Lanes::ZERO;
            for row in rows_of(square) {
                let slope = part.take_slope(row);
                let step = self.descent(slope, &mut part.moments[row]) * OWN_SHARE;
                part.weights[row] = part.weights[row] * self.kept + step;
                of_square += slope;
            }
            for &family in families {
                shared[family] += of_square;
            }
        }
        for (family, moments) in family_moments.iter_mut().enumerate() {
            shared[family] = self.descent(shared[family], moments) * self.families.shares[family];
        }
        for (square, families) in self.families.by_square.iter().enumerate() {
            let mut step = Lanes::ZERO;
            for &family in families {
                step += shared[family];
            }
            for row in rows_of(square) {
                part.weights[row] = (part.weights[row] + step).map(settle);
            }
        }
    }

    /// Updates the moments with a batch's summed gradient, and returns Adam's step.
    #[inline(always)]
    fn descent(&self, slope: Lanes, [mean, square]: &mut Moments) -> Lanes {
        let slope = slope.map(|slope| slope * self.per_sample + FLOOR);
        *mean = *mean * MEAN_DECAY + slope * (1.0 - MEAN_DECAY);
        *square = *square * SQUARE_DECAY + slope.map(|slope| slope * slope + FLOOR) * (1.0 - SQUARE_DECAY);
        mean.zip(*square, |mean, square| -self.rate * mean / square.sqrt())
    }
}

/// Clamps a weight to the range that can be quantised, and flushes a tiny one to zero before it becomes denormal.
#[inline(always)]
fn settle(weight: f32) -> f32 {
    if weight.abs() < 1e-9 { 0.0 } else { weight.clamp(-MAX_WEIGHT, MAX_WEIGHT) }
}
