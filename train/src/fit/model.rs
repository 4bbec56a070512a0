//! The network in floats, as it is trained.

use std::ops::Range;

use urok_eval::Network;
use urok_eval::internal::{
    FEATURES_PER_BUCKET, HIDDEN_ONE, LANES, MAX_OUTPUT_WEIGHT, OUTPUT_ONE, Shape, TRAIT_ROWS, Weights,
};
use urok_movegen::{Bitboard, Color};

use super::lanes::Lanes;
use crate::error::TrainError;

/// Every weight stays within this, so that it can be quantised.
pub(super) const MAX_WEIGHT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;

/// Rows of one width: one for each feature, the hidden biases, two for each output bucket, the output biases, and
/// those of the traits if any neuron sees them.
///
/// They are stored as columns, each one group of lanes wide. A column fits the fastest cache, where all rows would not.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Model {
    pub(super) shape: Shape,
    pub(super) weights: Vec<Lanes>,
}

impl Model {
    pub(super) fn zeroed(shape: Shape) -> Model {
        let trait_rows = if shape.trait_width() > 0 { TRAIT_ROWS } else { 0 };
        let rows = shape.features() + 2 * shape.output_buckets() + 2 + trait_rows;
        Model { shape, weights: vec![Lanes::ZERO; rows * shape.width() / LANES] }
    }

    /// Its output starts as that of `from`, or as zero: new neurons have random inputs, but no say yet.
    pub(super) fn new(shape: Shape, from: Option<&Network>, seed: u64) -> Result<Model, TrainError> {
        let (mut model, mut random) = (Model::zeroed(shape), fastrand::Rng::with_seed(seed));
        for neuron in 0..shape.width() {
            for feature in 0..FEATURES_PER_BUCKET {
                let weight = (random.f32() - 0.5) * 0.15;
                for bucket in 0..shape.king_buckets() {
                    model.set(bucket * FEATURES_PER_BUCKET + feature, neuron, weight);
                }
            }
            model.set(model.hidden_bias_row(), neuron, 0.1);
        }
        match from.map(Network::weights) {
            Some(old) if old.shape.width() > shape.width() => {
                return Err(TrainError::Narrower { from: old.shape.width() });
            }
            Some(old) => model.inherit(&old),
            None => {}
        }
        Ok(model)
    }

    /// Each bucket gets the weights that the old network used in its place.
    fn inherit(&mut self, old: &Weights) {
        let old_row = |values: &[i16], row: usize, one: i16| {
            Vec::from_iter(
                values[row * old.shape.width()..][..old.shape.width()]
                    .iter()
                    .map(|&value| f32::from(value) / f32::from(one)),
            )
        };
        for king in Bitboard::FULL {
            let [new_first, old_first] =
                [self.shape, old.shape].map(|shape| shape.view(Color::White, king).king_bucket() * FEATURES_PER_BUCKET);
            for feature in 0..FEATURES_PER_BUCKET {
                self.set_row(new_first + feature, old_row(&old.hidden, old_first + feature, HIDDEN_ONE));
            }
        }
        self.set_row(self.hidden_bias_row(), old_row(&old.hidden, old.shape.features(), HIDDEN_ONE));
        for (index, &weight) in old.traits.iter().enumerate().take(TRAIT_ROWS * self.shape.trait_width()) {
            let (row, neuron) = self.place_of_trait_weight(index);
            self.set(row, neuron, f32::from(weight) / f32::from(HIDDEN_ONE));
        }
        for men in 2..=32 {
            let (bucket, old_bucket) = (self.shape.output_bucket(men), old.shape.output_bucket(men));
            for side in 0..2 {
                self.set_row(self.output_row(bucket) + side, old_row(&old.output, 2 * old_bucket + side, OUTPUT_ONE));
            }
            self.set(self.output_bias_row(), bucket, old.output_bias[old_bucket] as f32 / BIAS_ONE);
        }
    }

    pub(super) fn quantise(&self) -> Weights {
        let round = |(row, neuron), one: i16| {
            (self.get(row, neuron).clamp(-MAX_WEIGHT, MAX_WEIGHT) * f32::from(one)).round() as i16
        };
        let scaled = |rows: Range<usize>, one: i16| {
            rows.flat_map(|row| (0..self.shape.width()).map(move |neuron| round((row, neuron), one))).collect()
        };
        let traits = (0..TRAIT_ROWS * self.shape.trait_width()).map(|index| self.place_of_trait_weight(index));
        let biases = (0..self.shape.output_buckets()).map(|bucket| self.get(self.output_bias_row(), bucket));
        Weights {
            shape: self.shape,
            hidden: scaled(0..self.output_row(0), HIDDEN_ONE),
            traits: traits.map(|place| round(place, HIDDEN_ONE)).collect(),
            output: scaled(self.output_row(0)..self.output_bias_row(), OUTPUT_ONE),
            output_bias: biases.map(|bias| (bias * BIAS_ONE).round() as i32).collect(),
        }
    }

    pub(super) fn columns(&self) -> usize {
        self.shape.width() / LANES
    }

    /// The length of a column.
    pub(super) fn rows(&self) -> usize {
        self.weights.len() / self.columns()
    }

    pub(super) fn hidden_bias_row(&self) -> usize {
        self.shape.features()
    }

    /// For the side to move. The other side's is the next.
    pub(super) fn output_row(&self, bucket: usize) -> usize {
        self.hidden_bias_row() + 1 + 2 * bucket
    }

    pub(super) fn output_bias_row(&self) -> usize {
        self.output_row(self.shape.output_buckets())
    }

    pub(super) fn first_trait_row(&self) -> usize {
        self.output_bias_row() + 1
    }

    /// The row and the neuron of one of `Weights::traits`.
    fn place_of_trait_weight(&self, index: usize) -> (usize, usize) {
        let (block, lane) = (index / LANES, index % LANES);
        (self.first_trait_row() + block % TRAIT_ROWS, block / TRAIT_ROWS * LANES + lane)
    }

    fn get(&self, row: usize, neuron: usize) -> f32 {
        self.weights[neuron / LANES * self.rows() + row].0[neuron % LANES]
    }

    fn set(&mut self, row: usize, neuron: usize, weight: f32) {
        let group = neuron / LANES * self.rows() + row;
        self.weights[group].0[neuron % LANES] = weight;
    }

    fn set_row(&mut self, row: usize, weights: Vec<f32>) {
        weights.into_iter().enumerate().for_each(|(neuron, weight)| self.set(row, neuron, weight));
    }
}

const BIAS_ONE: f32 = HIDDEN_ONE as f32 * OUTPUT_ONE as f32;
