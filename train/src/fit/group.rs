//! The forward and backward pass of a few positions, through one column of the model at a time.

use urok_cpu::Cpu;
use urok_eval::internal::{MAX_SCALED_SCORE, SCORE_UNIT};

use super::chain::SCRATCH_SLOT;
use super::input::{FIRST_SLOT, Inputs};
use super::lanes::Lanes;
use super::model::Model;
use super::sample::{Sample, sigmoid};

/// One column's value for each slot of a group.
pub(super) type Slots = [Lanes; SLOTS];
pub(super) const SLOTS: usize = FIRST_SLOT + 2 * Group::POSITIONS;

/// The derivatives of a position's loss, or of its score, with respect to the network's two results.
#[derive(Clone, Copy)]
pub(super) struct Slopes {
    output: f32,
    scale: f32,
}

/// What is kept of some positions from one column to the next.
#[derive(Default)]
pub(super) struct Group {
    inputs: Inputs,
    /// Each position's correction, as eight partial sums and without the output bias.
    outputs: Vec<[f32; 8]>,
    /// Each position's scale, as eight partial sums.
    scales: Vec<[f32; 8]>,
    slopes: Vec<Slopes>,
    /// For each column that takes the features: their sums, which the backward pass replaces by the loss's derivatives.
    at_features: Vec<Slots>,
}

impl Group {
    /// So few that a column's sums stay in the fastest cache.
    pub(super) const POSITIONS: usize = 64;

    #[inline(always)]
    pub(super) fn read(&mut self, cpu: impl Cpu, model: &Model, samples: &[&Sample]) {
        self.inputs.clear();
        for sample in samples {
            self.inputs.push(cpu, model, sample);
        }
        self.outputs.clear();
        self.outputs.resize(samples.len(), [0.0; 8]);
        self.scales.clone_from(&self.outputs);
        self.at_features.resize_with(model.layout.feature_columns, || [Lanes::ZERO; SLOTS]);
    }

    #[inline(always)]
    pub(super) fn forward_features(&mut self, model: &Model, number: usize) {
        let column = &model.weights[model.layout.feature_column(number)];
        self.inputs.features.forward(column, &mut self.at_features[number]);
    }

    /// Fills `sums` with a column's hidden sums.
    #[inline(always)]
    pub(super) fn sum_inputs(&self, model: &Model, number: usize, sums: &mut Slots) {
        for chain in &self.inputs.men {
            chain.forward(&model.weights[model.layout.column(number)], sums);
        }
        if let Some(of_features) = self.at_features.get(number) {
            for (sum, &of_features) in sums.iter_mut().zip(of_features) {
                *sum += of_features;
            }
        }
    }

    /// Adds a column's share to each position's correction and scale.
    #[inline(always)]
    pub(super) fn forward(&mut self, model: &Model, number: usize, sums: &Slots) {
        let Model { layout, weights, .. } = model;
        let column = &weights[layout.column(number)];
        let pairs = sums[FIRST_SLOT..].as_chunks().0;
        for ((input, output), pair) in self.inputs.positions.iter().zip(&mut self.outputs).zip(pairs) {
            activated_dot(pair, &column[layout.output_row(input.bucket)..]).add_to(output);
        }
        if number < layout.feature_columns {
            for (scale, pair) in self.scales.iter_mut().zip(pairs) {
                activated_dot(pair, &weights[layout.scale_of(number)..]).add_to(scale);
            }
        }
    }

    /// Material plus correction, in units of `SCORE_UNIT`, and its slopes.
    pub(super) fn score(&self, model: &Model, position: usize) -> (f32, Slopes) {
        const MAX_SCALED: f32 = MAX_SCALED_SCORE as f32 / SCORE_UNIT as f32;
        let input = &self.inputs.positions[position];
        let bias = model.weights[model.layout.output_bias_row()].0[input.bucket];
        let unscaled = input.material + bias + self.outputs[position].iter().sum::<f32>();
        let lead = unscaled.clamp(-MAX_SCALED, MAX_SCALED);
        let scale = self.scales[position].iter().sum::<f32>().clamp(-1.0, 1.0);
        let slopes = Slopes {
            output: if lead == unscaled { 1.0 + scale } else { 1.0 },
            scale: if scale.abs() < 1.0 { lead } else { 0.0 },
        };
        (unscaled + lead * scale, slopes)
    }

    /// Fills `slopes`, and returns the summed loss of the positions.
    pub(super) fn judge(&mut self, model: &Model) -> f32 {
        let mut loss = 0.0;
        self.slopes.clear();
        for (position, input) in self.inputs.positions.iter().enumerate() {
            let (score, of_score) = self.score(model, position);
            let expected = sigmoid(score);
            let error = expected - input.target;
            loss += error * error;
            let slope = 2.0 * error * expected * (1.0 - expected);
            self.slopes.push(Slopes { output: slope * of_score.output, scale: slope * of_score.scale });
        }
        loss
    }

    pub(super) fn backward_output_bias(&self, model: &Model, gradient: &mut [Lanes]) {
        for (input, slope) in self.inputs.positions.iter().zip(&self.slopes) {
            gradient[model.layout.output_bias_row()].0[input.bucket] += slope.output;
        }
    }

    /// Adds a column's share to `gradient`, and replaces its hidden `sums` by the loss's derivatives at them.
    #[inline(always)]
    pub(super) fn backward(&mut self, model: &Model, number: usize, sums: &mut Slots, gradient: &mut [Lanes]) {
        let Model { layout, weights, .. } = model;
        let first_row = layout.column(number).start;
        sums[SCRATCH_SLOT] = Lanes::ZERO;
        let pairs = sums[FIRST_SLOT..].as_chunks_mut::<2>().0;
        for ((input, slope), pair) in self.inputs.positions.iter().zip(&self.slopes).zip(pairs) {
            for (side, sum) in pair.iter_mut().enumerate() {
                let clipped = sum.map(clip);
                let outputs = first_row + layout.output_row(input.bucket) + side;
                gradient[outputs] += clipped * clipped * slope.output;
                *sum = clipped.map(unless_clipped) * weights[outputs] * (2.0 * slope.output);
                if number < layout.feature_columns {
                    let scale = layout.scale_of(number) + side;
                    gradient[scale] += clipped * clipped * slope.scale;
                    *sum += clipped.map(unless_clipped) * weights[scale] * (2.0 * slope.scale);
                }
            }
        }
        let column_gradient = &mut gradient[layout.column(number)];
        for chain in &self.inputs.men {
            chain.backward(sums, column_gradient);
        }
        column_gradient[layout.blank_row()] = Lanes::ZERO;
        if let Some(at_features) = self.at_features.get_mut(number) {
            *at_features = *sums;
        }
    }

    #[inline(always)]
    pub(super) fn backward_features(&self, model: &Model, number: usize, gradient: &mut [Lanes]) {
        self.inputs.features.backward(&self.at_features[number], &mut gradient[model.layout.feature_column(number)]);
    }
}

/// Lane by lane, the activations of both sides' sums times the first two rows of `weights`.
#[inline(always)]
fn activated_dot([own, other]: &[Lanes; 2], weights: &[Lanes]) -> Lanes {
    let own = own.map(clip);
    let other = other.map(clip);
    own * own * weights[0] + other * other * weights[1]
}

#[inline(always)]
fn clip(sum: f32) -> f32 {
    sum.clamp(0.0, 1.0)
}

#[inline(always)]
fn unless_clipped(value: f32) -> f32 {
    if value < 1.0 { value } else { 0.0 }
}
