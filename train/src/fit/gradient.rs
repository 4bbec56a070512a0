//! The loss, which is the squared error of the expected points, and its gradient.

use rayon::prelude::*;
use urok_cpu::{Cpu, Tier, with_cpu};
use urok_eval::internal::{MAX_SCALED_SCORE, SCORE_UNIT};

use super::chain::SCRATCH_SLOT;
use super::corpus::Window;
use super::input::{FIRST_SLOT, Inputs};
use super::lanes::Lanes;
use super::model::Model;
use super::sample::{Sample, sigmoid};

/// How many positions pass through one column of the model before the next column is used, to keep a column in cache.
const GROUP: usize = 128;
const SLOTS: usize = FIRST_SLOT + 2 * GROUP;

/// Positions that follow each other in a game.
pub(super) type Run<'a> = &'a [Sample];

/// The derivatives of a position's loss, or of its score, with respect to the network's two results.
#[derive(Clone, Copy)]
struct Slopes {
    output: f32,
    scale: f32,
}

/// The buffers for the forward and backward pass of one group of positions.
struct Pass<'a> {
    model: &'a Model,
    inputs: Inputs,
    /// Each position's correction, as eight partial sums and without the output bias.
    outputs: Vec<[f32; 8]>,
    /// Each position's scale, as eight partial sums.
    scales: Vec<[f32; 8]>,
    slopes: Vec<Slopes>,
    /// The hidden sums, by column and slot.
    sums: Vec<[Lanes; SLOTS]>,
    /// Scratch space for the current column: the features' sums in the forward pass, and the loss's derivatives at the
    /// hidden sums in the backward pass.
    spare: Vec<Lanes>,
}

impl<'a> Pass<'a> {
    fn new(model: &'a Model) -> Pass<'a> {
        Pass {
            model,
            inputs: Inputs::default(),
            outputs: Vec::new(),
            scales: Vec::new(),
            slopes: Vec::new(),
            sums: vec![[Lanes::ZERO; SLOTS]; model.layout.columns],
            spare: vec![Lanes::ZERO; SLOTS],
        }
    }

    #[inline(always)]
    fn read(&mut self, cpu: impl Cpu, samples: &[&Sample]) {
        self.inputs.clear();
        for sample in samples {
            self.inputs.push(cpu, self.model, sample);
        }
    }

    /// The forward pass: fills `sums`, `outputs` and `scales`.
    #[inline(always)]
    fn forward(&mut self) {
        let Model { layout, weights, .. } = self.model;
        self.outputs.clear();
        self.outputs.resize(self.inputs.positions.len(), [0.0; 8]);
        self.scales.clone_from(&self.outputs);
        for (number, sums) in self.sums.iter_mut().enumerate() {
            let column = &weights[layout.column(number)];
            for chain in &self.inputs.men {
                chain.forward(column, sums);
            }
            if number < layout.feature_columns {
                self.inputs.features.forward(&weights[layout.feature_column(number)], &mut self.spare);
                for (sum, &of_features) in sums.iter_mut().zip(&self.spare) {
                    *sum += of_features;
                }
                for (scale, pair) in self.scales.iter_mut().zip(sums[FIRST_SLOT..].as_chunks().0) {
                    activated_dot(pair, &weights[layout.scale_of(number)..]).add_to(scale);
                }
            }
            let sums = sums[FIRST_SLOT..].as_chunks().0;
            for ((input, output), pair) in self.inputs.positions.iter().zip(&mut self.outputs).zip(sums) {
                activated_dot(pair, &column[layout.output_row(input.bucket)..]).add_to(output);
            }
        }
    }

    /// Material plus correction, in units of `SCORE_UNIT`, and its slopes.
    fn score(&self, position: usize) -> (f32, Slopes) {
        const MAX_SCALED: f32 = MAX_SCALED_SCORE as f32 / SCORE_UNIT as f32;
        let input = &self.inputs.positions[position];
        let bias = self.model.weights[self.model.layout.output_bias_row()].0[input.bucket];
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
    fn judge(&mut self) -> f32 {
        let mut loss = 0.0;
        self.slopes.clear();
        for (position, input) in self.inputs.positions.iter().enumerate() {
            let (score, of_score) = self.score(position);
            let expected = sigmoid(score);
            let error = expected - input.target;
            loss += error * error;
            let slope = 2.0 * error * expected * (1.0 - expected);
            self.slopes.push(Slopes { output: slope * of_score.output, scale: slope * of_score.scale });
        }
        loss
    }

    /// The backward pass: adds each position's gradient to `gradient`.
    #[inline(always)]
    fn backward(&mut self, gradient: &mut [Lanes]) {
        let Model { layout, weights, .. } = self.model;
        for (input, slope) in self.inputs.positions.iter().zip(&self.slopes) {
            gradient[layout.output_bias_row()].0[input.bucket] += slope.output;
        }
        self.spare[SCRATCH_SLOT] = Lanes::ZERO;
        for (number, sums) in self.sums.iter().enumerate() {
            let column = &weights[layout.column(number)];
            let column_gradient = &mut gradient[layout.column(number)];
            for (position, (input, &slope)) in self.inputs.positions.iter().zip(&self.slopes).enumerate() {
                for side in 0..2 {
                    let slot = FIRST_SLOT + 2 * position + side;
                    let outputs = layout.output_row(input.bucket) + side;
                    let clipped = sums[slot].map(clip);
                    column_gradient[outputs] += clipped * clipped * slope.output;
                    self.spare[slot] = clipped.map(unless_clipped) * column[outputs] * (2.0 * slope.output);
                }
            }
            if number < layout.feature_columns {
                for (position, slope) in self.slopes.iter().enumerate() {
                    for side in 0..2 {
                        let slot = FIRST_SLOT + 2 * position + side;
                        let scale = layout.scale_of(number) + side;
                        let clipped = sums[slot].map(clip);
                        gradient[scale] += clipped * clipped * slope.scale;
                        self.spare[slot] += clipped.map(unless_clipped) * weights[scale] * (2.0 * slope.scale);
                    }
                }
                self.inputs.features.backward(&self.spare, &mut gradient[layout.feature_column(number)]);
            }
            let column_gradient = &mut gradient[layout.column(number)];
            for chain in &self.inputs.men {
                chain.backward(&self.spare, column_gradient);
            }
            column_gradient[layout.blank_row()] = Lanes::ZERO;
        }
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

/// Returns the runs' summed loss, and adds its gradient to `gradient` if one is given.
pub(super) fn accumulate(model: &Model, runs: &[Run], mut gradient: Option<&mut [Lanes]>) -> f64 {
    let mut pass = Pass::new(model);
    let mut loss = 0.0;
    for group in Vec::from_iter(runs.iter().copied().flatten()).chunks(GROUP) {
        with_cpu!(Tier::current(), |cpu| pass.read(cpu, group));
        with_cpu!(Tier::current(), |cpu| pass.forward());
        loss += f64::from(pass.judge());
        if let Some(gradient) = &mut gradient {
            with_cpu!(Tier::current(), |cpu| pass.backward(gradient));
        }
    }
    loss
}

pub(super) fn mean_loss(model: &Model, window: &Window) -> Option<f64> {
    let loss_of = |samples: &Vec<Sample>| accumulate(model, &[samples], None);
    let count: usize = window.iter().map(Vec::len).sum();
    (count > 0).then(|| window.par_iter().map(loss_of).sum::<f64>() / count as f64)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use urok_cpu::LANES;
    use urok_eval::internal::{OUTPUT_ONE, SCORE_UNIT, Shape};
    use urok_eval::{Evaluation, Network};
    use urok_movegen::{Color, Position, Role};

    use super::*;
    use crate::error::TrainError;
    use crate::record::Winner;

    fn random_model(random: &mut fastrand::Rng) -> Model {
        let mut model = Model::zeroed(Shape::new(96, 4, 3).unwrap().with_feature_width(64).unwrap());
        bytemuck::cast_slice_mut(&mut model.weights).fill_with(|| (random.f32() - 0.45) * 0.3);
        for place in model.layout.places(model.layout.blank_row()..model.layout.rows()) {
            model.weights[place] = Lanes::ZERO;
        }
        // Each sum has many of these rows, and should seldom be clipped.
        for place in model.layout.features() {
            model.weights[place] = model.weights[place].map(|weight| (weight - 0.015) / 2.0);
        }
        model
    }

    fn random_positions(random: &mut fastrand::Rng) -> Vec<Position> {
        let next = |position: &Position| position.play(*random.choice(&*position.legal_moves())?).ok();
        let is_for_the_network =
            |position: &Position| Color::ALL.iter().all(|&color| position.pieces(color, Role::Pawn).count() > 2);
        std::iter::successors(Some(Position::default()), next).take(200).take_while(is_for_the_network).collect()
    }

    fn random_samples(positions: &[Position], random: &mut fastrand::Rng) -> Vec<Sample> {
        positions.iter().map(|position| sample_of(position, random.f32())).collect()
    }

    /// The move has no part in the score.
    fn sample_of(position: &Position, target: f32) -> Sample {
        Sample::new(position, Position::default().legal_moves()[0], target, Winner::Nobody)
    }

    fn float_score(model: &Model, position: &Position) -> f32 {
        let mut pass = Pass::new(model);
        with_cpu!(Tier::current(), |cpu| pass.read(cpu, &[&sample_of(position, 0.5)]));
        pass.forward();
        pass.score(0).0 * SCORE_UNIT as f32
    }

    fn network_of(model: &Model) -> Network {
        Network::new(&model.quantise(), Default::default()).unwrap()
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut model = random_model(&mut random);
        let positions = random_positions(&mut random);
        let samples = random_samples(&positions[40..], &mut random);
        let samples = Vec::from_iter(samples.chunks(12).step_by(6));
        let mut gradient = Model::zeroed(model.shape).weights;
        accumulate(&model, &samples, Some(&mut gradient));
        let slopes =
            bytemuck::cast_slice::<_, f32>(&gradient).iter().enumerate().filter(|(_, slope)| slope.abs() > 0.01);
        let dense = model.layout.places(model.layout.hidden_bias_row()..model.layout.blank_row());
        let dense = Vec::from_iter(dense.chain(model.layout.scale()));
        let mut checked = 0;
        for (index, &slope) in slopes.filter(|&(index, _)| index % 23 == 0 || dense.contains(&(index / LANES))) {
            let mut loss_after = |change: f32| {
                bytemuck::cast_slice_mut::<_, f32>(&mut model.weights)[index] += change;
                accumulate(&model, &samples, None)
            };
            let [above, below, at] = [0.001, -0.002, 0.001].map(&mut loss_after);
            // Where the activation's kink lies to one side, only the other side shows the slope.
            let is_close = |rise: f64| (rise / 0.001 - f64::from(slope)).abs() < 0.002 + 0.03 * f64::from(slope.abs());
            assert!(is_close(above - at) || is_close(at - below), "{index}: {below} {at} {above}, {slope}");
            checked += 1;
        }
        assert!(checked > 200, "{checked}");
    }

    #[test]
    fn runs_give_the_same_loss_and_gradient_as_single_positions() {
        let mut random = fastrand::Rng::with_seed(4);
        let model = random_model(&mut random);
        let samples = random_samples(&random_positions(&mut random), &mut random);
        let in_runs_of = |length| {
            let mut gradient = Model::zeroed(model.shape).weights;
            let loss: f64 = samples.chunks(length).map(|run| accumulate(&model, &[run], Some(&mut gradient))).sum();
            Vec::from_iter(gradient.iter().flat_map(|lanes| lanes.0).chain([loss as f32]))
        };
        assert!(in_runs_of(1).iter().zip(in_runs_of(200)).all(|(single, run)| (single - run).abs() < 1e-3));
    }

    #[test]
    fn the_engine_and_the_fit_score_alike_with_the_same_weights() {
        let mut random = fastrand::Rng::with_seed(2);
        let network = network_of(&random_model(&mut random));
        let model = Model::new(*network.shape(), Some(&network), 0).unwrap();
        let evaluation = Evaluation::Learned(Arc::new(network));
        for position in random_positions(&mut random) {
            let quantised = evaluation.breakdown(&position).total() * position.turn().pick(1, -1);
            assert!((quantised as f32 - float_score(&model, &position)).abs() < 3.0, "{position}");
        }
    }

    #[test]
    fn quantising_moves_no_weight_by_more_than_half_a_step() {
        let model = random_model(&mut fastrand::Rng::with_seed(5));
        let rounded = Model::new(model.shape, Some(&network_of(&model)), 0).unwrap();
        let layout = model.layout;
        for place in layout.places(0..layout.output_bias_row()).chain(layout.features()).chain(layout.scale()) {
            let errors = model.weights[place].0.into_iter().zip(rounded.weights[place].0).map(|(a, b)| (a - b).abs());
            assert!(errors.fold(0.0, f32::max) < 0.501 / f32::from(OUTPUT_ONE), "{place}");
        }
    }

    #[test]
    fn a_warm_start_leaves_out_dead_neurons_and_keeps_every_score() {
        let mut random = fastrand::Rng::with_seed(6);
        let shape_of = |width| Shape::new(width, 4, 3).unwrap().with_feature_width(64).unwrap();
        let mut wide = Model::new(shape_of(160), Some(&network_of(&random_model(&mut random))), 0).unwrap();
        let layout = wide.layout;
        for row in 0..layout.output_bias_row() {
            let [living, dead] = [2, 4].map(|column| layout.column(column).start + row);
            wide.weights.swap(living, dead);
        }
        let network = network_of(&wide);
        let narrow = Model::new(shape_of(96), Some(&network), 0).unwrap();
        for position in random_positions(&mut random) {
            assert!((float_score(&wide, &position) - float_score(&narrow, &position)).abs() < 0.01, "{position}");
        }
        assert!(matches!(Model::new(shape_of(64), Some(&network), 0), Err(TrainError::Narrower { needed: 96 })));
    }

    #[test]
    fn a_warm_start_into_a_larger_shape_keeps_every_score() {
        let mut random = fastrand::Rng::with_seed(3);
        let network = network_of(&random_model(&mut random));
        let same = Model::new(*network.shape(), Some(&network), 0).unwrap();
        let larger =
            Model::new(Shape::new(128, 8, 6).unwrap().with_feature_width(96).unwrap(), Some(&network), 0).unwrap();
        assert_eq!(network_of(&same), network);
        for position in random_positions(&mut random) {
            assert!((float_score(&same, &position) - float_score(&larger, &position)).abs() < 0.01, "{position}");
        }
    }
}
