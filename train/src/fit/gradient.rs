//! The loss, which is the squared error of the expected points, and its gradient.

use rayon::prelude::*;
use urok_cpu::{Tier, with_cpu};

use super::corpus::Window;
use super::group::{Group, SLOTS};
use super::lanes::Lanes;
use super::model::Model;
use super::sample::Sample;

/// Positions that follow each other in a game.
pub(super) type Run<'a> = &'a [Sample];

/// One thread's share of a batch. All of it goes through one column of the model before the next column is used, since
/// one column fits in the cache, and waiting for memory would take most of the time.
#[derive(Default)]
pub(super) struct Pass {
    groups: Vec<Group>,
}

impl Pass {
    /// The runs' summed loss.
    fn loss(&mut self, model: &Model, runs: &[Run]) -> f64 {
        let samples = Vec::from_iter(runs.iter().copied().flatten());
        self.groups.resize_with(samples.len().div_ceil(Group::POSITIONS), Group::default);
        for (group, samples) in self.groups.iter_mut().zip(samples.chunks(Group::POSITIONS)) {
            with_cpu!(Tier::current(), |cpu| group.read(cpu, model, samples));
        }
        with_cpu!(Tier::current(), |cpu| self.forward(model));
        self.groups.iter_mut().map(|group| f64::from(group.judge(model))).sum()
    }

    /// Returns the runs' summed loss, and adds its gradient to `gradient`.
    pub(super) fn learn(&mut self, model: &Model, runs: &[Run], gradient: &mut [Lanes]) -> f64 {
        let loss = self.loss(model, runs);
        with_cpu!(Tier::current(), |cpu| self.backward(model, gradient));
        loss
    }

    #[inline(always)]
    fn forward(&mut self, model: &Model) {
        for column in 0..model.layout.feature_columns {
            for group in &mut self.groups {
                group.forward_features(model, column);
            }
        }
        let mut sums = [Lanes::ZERO; SLOTS];
        for column in 0..model.layout.columns {
            for group in &mut self.groups {
                group.sum_inputs(model, column, &mut sums);
                group.forward(model, column, &sums);
            }
        }
    }

    /// The hidden sums are added up again, which is faster than fetching them from memory.
    #[inline(always)]
    fn backward(&mut self, model: &Model, gradient: &mut [Lanes]) {
        for group in &self.groups {
            group.backward_output_bias(model, gradient);
        }
        let mut sums = [Lanes::ZERO; SLOTS];
        for column in 0..model.layout.columns {
            for group in &mut self.groups {
                group.sum_inputs(model, column, &mut sums);
                group.backward(model, column, &mut sums, gradient);
            }
        }
        for column in 0..model.layout.feature_columns {
            for group in &self.groups {
                group.backward_features(model, column, gradient);
            }
        }
    }
}

pub(super) fn mean_loss(model: &Model, window: &Window) -> Option<f64> {
    let losses = window.par_iter().map_init(Pass::default, |pass, samples| pass.loss(model, &[samples]));
    let count: usize = window.iter().map(Vec::len).sum();
    (count > 0).then(|| losses.sum::<f64>() / count as f64)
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
        let mut pass = Pass::default();
        pass.loss(model, &[&[sample_of(position, 0.5)]]);
        pass.groups[0].score(model, 0).0 * SCORE_UNIT as f32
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
        Pass::default().learn(&model, &samples, &mut gradient);
        let slopes =
            bytemuck::cast_slice::<_, f32>(&gradient).iter().enumerate().filter(|(_, slope)| slope.abs() > 0.01);
        let dense = model.layout.places(model.layout.hidden_bias_row()..model.layout.blank_row());
        let dense = Vec::from_iter(dense.chain(model.layout.scale()));
        let mut checked = 0;
        for (index, &slope) in slopes.filter(|&(index, _)| index % 23 == 0 || dense.contains(&(index / LANES))) {
            let mut loss_after = |change: f32| {
                bytemuck::cast_slice_mut::<_, f32>(&mut model.weights)[index] += change;
                Pass::default().loss(&model, &samples)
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
        let mut pass = Pass::default();
        let mut in_runs_of = |length| {
            let mut gradient = Model::zeroed(model.shape).weights;
            let loss: f64 = samples.chunks(length).map(|run| pass.learn(&model, &[run], &mut gradient)).sum();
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
