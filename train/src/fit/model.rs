//! The network in floats, as it is trained.

use urok_cpu::{HIDDEN_ONE, LANES, Pages};
use urok_eval::Network;
use urok_eval::internal::{INPUTS_PER_BUCKET, MAX_OUTPUT_WEIGHT, OUTPUT_ONE, Policy, Shape, Weights};
use urok_movegen::{Bitboard, Color};

use super::lanes::Lanes;
use super::layout::Layout;
use crate::error::TrainError;

/// Every weight stays within this, so that it can be quantised.
pub(super) const MAX_WEIGHT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;
const BIAS_ONE: f32 = HIDDEN_ONE as f32 * OUTPUT_ONE as f32;

pub(super) struct Model {
    pub(super) shape: Shape,
    pub(super) layout: Layout,
    pub(super) weights: Pages<[Lanes]>,
}

impl Model {
    pub(super) fn zeroed(shape: Shape) -> Model {
        let layout = Layout::of(&shape);
        Model { shape, layout, weights: Pages::zeroed_slice(layout.len()) }
    }

    /// A model whose output equals that of `from`, or is zero without one. New neurons have random input weights and
    /// zero output weights.
    pub(super) fn new(shape: Shape, from: Option<&Network>, seed: u64) -> Result<Model, TrainError> {
        let mut model = Model::zeroed(shape);
        let layout = model.layout;
        let mut random = fastrand::Rng::with_seed(seed);
        for column in model.weights.chunks_mut(layout.rows()).take(layout.columns) {
            for input in 0..INPUTS_PER_BUCKET {
                let weights = Lanes(std::array::from_fn(|_| (random.f32() - 0.5) * 0.15));
                for bucket in 0..shape.king_buckets() {
                    column[bucket * INPUTS_PER_BUCKET + input] = weights;
                }
            }
            column[layout.hidden_bias_row()] = Lanes([0.1; LANES]);
        }
        if let Some(old) = from.map(Network::weights) {
            let neurons = neurons_in_use(&old);
            if neurons.len() > shape.width() {
                return Err(TrainError::Narrower { needed: neurons.len().next_multiple_of(LANES) });
            }
            model.inherit(&old, &neurons);
        }
        Ok(model)
    }

    /// Warm start: each bucket gets the weights that the old network used for the same king square or number of men.
    fn inherit(&mut self, old: &Weights, neurons: &[usize]) {
        let layout = self.layout;
        let row_of = |weights: &[i16], row: usize| {
            Vec::from_iter(neurons.iter().map(|neuron| weights[row * old.shape.width() + neuron]))
        };
        for king in Bitboard::FULL {
            let first_input = |shape: Shape| shape.view(Color::White, king).king_bucket() * INPUTS_PER_BUCKET;
            for input in 0..INPUTS_PER_BUCKET {
                let weights = row_of(&old.hidden, first_input(old.shape) + input);
                self.set_row(first_input(self.shape) + input, &weights, HIDDEN_ONE);
            }
        }
        self.set_row(layout.hidden_bias_row(), &row_of(&old.hidden, old.shape.inputs()), HIDDEN_ONE);
        self.set(layout.features(), &old.features, HIDDEN_ONE);
        self.set(layout.scale(), &old.scale, OUTPUT_ONE);
        for men in 2..=32 {
            let bucket = self.shape.output_bucket(men);
            let old_bucket = old.shape.output_bucket(men);
            for side in 0..2 {
                self.set_row(layout.output_row(bucket) + side, &row_of(&old.output, 2 * old_bucket + side), OUTPUT_ONE);
            }
            self.weights[layout.output_bias_row()].0[bucket] = old.output_bias[old_bucket] as f32 / BIAS_ONE;
        }
    }

    fn set_row(&mut self, row: usize, quantised: &[i16], one: i16) {
        self.set(self.layout.places(row..row + 1), quantised, one);
    }

    fn set(&mut self, places: impl Iterator<Item = usize>, quantised: &[i16], one: i16) {
        for (place, group) in places.zip(quantised.chunks(LANES)) {
            for (lane, &weight) in self.weights[place].0.iter_mut().zip(group) {
                *lane = f32::from(weight) / f32::from(one);
            }
        }
    }

    /// Moves each weight `share` of the way back to the network that this model started from. A new neuron has no
    /// earlier inputs to go back to, so only its output fades.
    pub(super) fn blend(&mut self, from: &Network, share: f32) {
        let mut origin = Model::zeroed(self.shape);
        for place in self.layout.places(0..self.layout.output_row(0)) {
            origin.weights[place] = self.weights[place];
        }
        let old = from.weights();
        origin.inherit(&old, &neurons_in_use(&old));
        for (weights, &originals) in self.weights.iter_mut().zip(origin.weights.iter()) {
            *weights += (originals - *weights) * share;
        }
    }

    /// With a blank policy, which is fitted apart.
    pub(super) fn quantise(&self) -> Weights {
        let layout = self.layout;
        let biases = &self.weights[layout.output_bias_row()].0[..self.shape.output_buckets()];
        Weights {
            shape: self.shape,
            hidden: self.rounded(layout.places(0..layout.output_row(0)), HIDDEN_ONE),
            features: self.rounded(layout.features(), HIDDEN_ONE),
            output: self.rounded(layout.places(layout.output_row(0)..layout.output_bias_row()), OUTPUT_ONE),
            output_bias: biases.iter().map(|bias| (bias * BIAS_ONE).round() as i32).collect(),
            scale: self.rounded(layout.scale(), OUTPUT_ONE),
            policy: Policy::blank(),
        }
    }

    fn rounded(&self, places: impl Iterator<Item = usize>, one: i16) -> Vec<i16> {
        let round = |weight: f32| (weight.clamp(-MAX_WEIGHT, MAX_WEIGHT) * f32::from(one)).round() as i16;
        places.flat_map(|place| self.weights[place].0).map(round).collect()
    }
}

/// Weight decay drives the neurons that a fit has no use for to zero, where they get no gradient and so would stay.
/// Those that take the features keep their places in any case.
fn neurons_in_use(weights: &Weights) -> Vec<usize> {
    let shape = weights.shape;
    let has_output = |neuron: usize| weights.output.chunks(shape.width()).any(|row| row[neuron] != 0);
    (0..shape.width()).filter(|&neuron| neuron < shape.feature_width() || has_output(neuron)).collect()
}
