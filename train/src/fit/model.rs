//! The network in floats, as it is trained.

use urok_eval::Network;
use urok_eval::internal::{FEATURES_PER_BUCKET, HIDDEN_ONE, LANES, MAX_OUTPUT_WEIGHT, OUTPUT_ONE, Shape, Weights};
use urok_movegen::{Bitboard, Color};

use super::lanes::Lanes;
use crate::error::TrainError;

/// Every weight stays within this, so that it can be quantised.
pub(super) const MAX_WEIGHT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;

/// Rows of one width: one for each feature, the hidden biases, two for each output bucket, and the output biases.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Model {
    pub(super) shape: Shape,
    pub(super) weights: Vec<Lanes>,
}

impl Model {
    pub(super) fn zeroed(shape: Shape) -> Model {
        let rows = shape.features() + 2 * shape.output_buckets() + 2;
        Model { shape, weights: vec![Lanes::ZERO; rows * shape.width() / LANES] }
    }

    /// Its output starts as that of `from`, or as zero: new neurons have random inputs, but no say yet.
    pub(super) fn new(shape: Shape, from: Option<&Network>, seed: u64) -> Result<Model, TrainError> {
        let (mut model, mut random) = (Model::zeroed(shape), fastrand::Rng::with_seed(seed));
        for feature in 0..FEATURES_PER_BUCKET {
            let row = Vec::from_iter((0..shape.width()).map(|_| (random.f32() - 0.5) * 0.15));
            for bucket in 0..shape.king_buckets() {
                model.row_mut(bucket * FEATURES_PER_BUCKET + feature).copy_from_slice(&row);
            }
        }
        model.row_mut(model.hidden_bias_row()).fill(0.1);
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
        let mut copy = |row: usize, values: &[i16], old_row: usize, one: i16| {
            let values = &values[old_row * old.shape.width()..][..old.shape.width()];
            for (weight, &value) in
                bytemuck::cast_slice_mut::<_, f32>(&mut self.weights)[row * self.shape.width()..].iter_mut().zip(values)
            {
                *weight = f32::from(value) / f32::from(one);
            }
        };
        let shape = self.shape;
        for king in Bitboard::FULL {
            let first_row = |shape: &Shape| shape.view(Color::White, king).king_bucket() * FEATURES_PER_BUCKET;
            for feature in 0..FEATURES_PER_BUCKET {
                copy(first_row(&shape) + feature, &old.hidden, first_row(&old.shape) + feature, HIDDEN_ONE);
            }
        }
        copy(shape.features(), &old.hidden, old.shape.features(), HIDDEN_ONE);
        let buckets = (2..=32).map(|men| (shape.output_bucket(men), old.shape.output_bucket(men)));
        for (bucket, old_bucket) in buckets.clone() {
            for side in 0..2 {
                copy(shape.features() + 1 + 2 * bucket + side, &old.output, 2 * old_bucket + side, OUTPUT_ONE);
            }
        }
        for (bucket, old_bucket) in buckets {
            self.row_mut(self.output_bias_row())[bucket] = old.output_bias[old_bucket] as f32 / BIAS_ONE;
        }
    }

    pub(super) fn quantise(&self) -> Weights {
        let rows = |first: usize, end: usize| {
            &bytemuck::cast_slice::<_, f32>(&self.weights)[first * self.shape.width()..end * self.shape.width()]
        };
        let scaled = |values: &[f32], one: i16| {
            values.iter().map(|value| (value.clamp(-MAX_WEIGHT, MAX_WEIGHT) * f32::from(one)).round() as i16).collect()
        };
        let biases = &rows(self.output_bias_row(), self.output_bias_row() + 1)[..self.shape.output_buckets()];
        Weights {
            shape: self.shape,
            hidden: scaled(rows(0, self.output_row(0)), HIDDEN_ONE),
            output: scaled(rows(self.output_row(0), self.output_bias_row()), OUTPUT_ONE),
            output_bias: biases.iter().map(|bias| (bias * BIAS_ONE).round() as i32).collect(),
        }
    }

    /// The groups of lanes in a row.
    #[inline(always)]
    pub(super) fn groups(&self) -> usize {
        self.shape.width() / LANES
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

    fn row_mut(&mut self, row: usize) -> &mut [f32] {
        let groups = self.groups();
        bytemuck::cast_slice_mut(&mut self.weights[row * groups..][..groups])
    }
}

const BIAS_ONE: f32 = HIDDEN_ONE as f32 * OUTPUT_ONE as f32;
