//! The loss, which is the squared error of the expected points, and its gradient.

use rayon::prelude::*;
use urok_eval::internal::{SCORE_UNIT, Tier, with_cpu};
use urok_eval::piece_value;
use urok_movegen::{Color, Piece, Role, Square};

use super::dataset::{Sample, sigmoid};
use super::lanes::Lanes;
use super::model::Model;

/// One position on its way through the model. Each pair is for the side to move and the other side.
struct Pass<'a> {
    model: &'a Model,
    /// Where in the weights the hidden biases, the first output row and the output biases start.
    hidden_bias: usize,
    outputs: usize,
    output_bias: usize,
    /// Where each man's rows start.
    rows: [[u32; 2]; 32],
    men: usize,
    bucket: usize,
    /// Clipped, but not yet squared.
    hidden: Vec<[Lanes; 2]>,
}

impl<'a> Pass<'a> {
    fn new(model: &'a Model) -> Pass<'a> {
        Pass {
            model,
            hidden_bias: model.hidden_bias_row() * model.groups(),
            outputs: model.output_row(0) * model.groups(),
            output_bias: model.output_bias_row() * model.groups(),
            rows: [[0; 2]; 32],
            men: 0,
            bucket: 0,
            hidden: vec![[Lanes::ZERO; 2]; model.groups()],
        }
    }

    /// Finds the sample's rows, and returns its balance of material.
    #[inline(always)]
    fn select_rows(&mut self, sample: &Sample) -> i32 {
        let (mut squares, mut codes, mut balance) = ([Square::from_index(0); 16], [0; 32], 0);
        self.men = 0;
        for (code, (square, piece)) in codes.iter_mut().zip(sample.board.men()) {
            *code = piece * 64 + square.index();
            squares[piece] = square;
            balance += WHITE_BALANCE[piece];
            self.men += 1;
        }
        let view = |color| self.model.shape.view(color, squares[Piece::new(color, Role::King).index()]);
        let views = [view(sample.turn), view(!sample.turn)];
        for (rows, &code) in self.rows.iter_mut().zip(&codes[..self.men]) {
            *rows = views.map(|view| (view.feature_of_code(code) * self.model.groups()) as u32);
        }
        self.bucket = self.model.shape.output_bucket(self.men as u32);
        sample.turn.pick(balance, -balance)
    }

    #[inline(always)]
    fn output_weights(&self, side: usize, group: usize) -> usize {
        self.outputs + (2 * self.bucket + side) * self.model.groups() + group
    }

    /// Material plus correction, in units of `SCORE_UNIT`.
    #[inline(always)]
    fn forward(&mut self, sample: &Sample) -> f32 {
        let material = self.select_rows(sample) as f32 / SCORE_UNIT as f32;
        let (weights, mut output) = (&self.model.weights[..], Lanes::ZERO);
        for group in 0..self.hidden.len() {
            let column = &weights[group..];
            let (mut own, mut other) = (column[self.hidden_bias], column[self.hidden_bias]);
            for rows in &self.rows[..self.men] {
                own += column[rows[0] as usize];
                other += column[rows[1] as usize];
            }
            self.hidden[group] = [own.map(clip), other.map(clip)];
            for side in 0..2 {
                let clipped = self.hidden[group][side];
                output += clipped * clipped * weights[self.output_weights(side, group)];
            }
        }
        material + output.sum() + weights[self.output_bias].0[self.bucket]
    }

    /// Adds the last forward pass's share, given the slope of the loss at its score.
    #[inline(always)]
    fn backward(&self, slope: f32, gradient: &mut [Lanes]) {
        gradient[self.output_bias].0[self.bucket] += slope;
        for (group, hidden) in self.hidden.iter().enumerate() {
            let mut slopes = [Lanes::ZERO; 2];
            for side in 0..2 {
                let (clipped, at) = (hidden[side], self.output_weights(side, group));
                gradient[at] += clipped * clipped * slope;
                slopes[side] = clipped.map(|x| if x < 1.0 { x } else { 0.0 }) * self.model.weights[at] * (2.0 * slope);
            }
            let ([own, other], column) = (slopes, &mut gradient[group..]);
            column[self.hidden_bias] += own + other;
            for rows in &self.rows[..self.men] {
                column[rows[0] as usize] += own;
                column[rows[1] as usize] += other;
            }
        }
    }
}

#[inline(always)]
fn clip(sum: f32) -> f32 {
    sum.clamp(0.0, 1.0)
}

/// By `Piece::index`, what a man adds to White's lead.
const WHITE_BALANCE: [i32; 16] = {
    let (mut balance, mut index) = ([0; 16], 0);
    while index < Piece::ALL.len() {
        let (piece, value) = (Piece::ALL[index], piece_value(Piece::ALL[index].role()));
        balance[index] = if matches!(piece.color(), Color::White) { value } else { -value };
        index += 1;
    }
    balance
};

/// Returns the samples' summed loss, and adds its gradient to `gradient` if one is given.
pub(super) fn accumulate(model: &Model, samples: &[Sample], mut gradient: Option<&mut [Lanes]>) -> f64 {
    let mut pass = Pass::new(model);
    with_cpu!(Tier::current(), |cpu| {
        let mut loss = 0.0;
        for sample in samples {
            let expected = sigmoid(pass.forward(sample));
            let error = expected - sample.target();
            loss += f64::from(error * error);
            if let Some(gradient) = &mut gradient {
                pass.backward(2.0 * error * expected * (1.0 - expected), gradient);
            }
        }
        loss
    })
}

pub(super) fn mean_loss(model: &Model, samples: &[Sample]) -> f64 {
    samples.par_chunks(4096).map(|chunk| accumulate(model, chunk, None)).sum::<f64>() / samples.len().max(1) as f64
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use urok_eval::internal::Shape;
    use urok_eval::{Evaluation, Network};
    use urok_movegen::Position;

    use super::*;
    use crate::record::GameResult;

    fn random_model(random: &mut fastrand::Rng) -> Model {
        let mut model = Model::zeroed(Shape::new(64, 4, 3).unwrap());
        bytemuck::cast_slice_mut(&mut model.weights).fill_with(|| (random.f32() - 0.45) * 0.3);
        model
    }

    fn random_positions(random: &mut fastrand::Rng) -> Vec<Position> {
        let next = |position: &Position| position.play(*random.choice(&*position.legal_moves())?).ok();
        let is_for_the_network = |position: &Position| position.occupied().count() > 8;
        std::iter::successors(Some(Position::default()), next).take(200).take_while(is_for_the_network).collect()
    }

    fn float_score(model: &Model, position: &Position) -> f32 {
        Pass::new(model).forward(&Sample::new(position, 0.5, GameResult::Draw)) * SCORE_UNIT as f32
    }

    fn network_of(model: &Model) -> Network {
        Network::new(&model.quantise(), Default::default()).unwrap()
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut model = random_model(&mut random);
        let positions = random_positions(&mut random);
        let samples = Vec::from_iter(
            positions.iter().step_by(9).map(|position| Sample::new(position, random.f32(), GameResult::Draw)),
        );
        let mut gradient = Model::zeroed(model.shape).weights;
        accumulate(&model, &samples, Some(&mut gradient));
        let slopes =
            bytemuck::cast_slice::<_, f32>(&gradient).iter().enumerate().filter(|(_, slope)| slope.abs() > 0.01);
        let first_bias = model.hidden_bias_row() * 64;
        let mut checked = 0;
        for (index, &slope) in slopes.filter(|&(index, _)| index % 11 == 0 || index >= first_bias) {
            let mut loss_after = |change: f32| {
                bytemuck::cast_slice_mut::<_, f32>(&mut model.weights)[index] += change;
                accumulate(&model, &samples, None)
            };
            let measured = (loss_after(0.001) - loss_after(-0.002)) / 0.002;
            loss_after(0.001);
            assert!((measured - f64::from(slope)).abs() < 0.002 + 0.05 * measured.abs(), "{index}: {measured} {slope}");
            checked += 1;
        }
        assert!(checked > 200, "{checked}");
    }

    #[test]
    fn the_quantised_network_is_close_to_the_float_one() {
        let mut random = fastrand::Rng::with_seed(2);
        let model = random_model(&mut random);
        let evaluation = Evaluation::Learned(Arc::new(network_of(&model)));
        for position in random_positions(&mut random) {
            let quantised = evaluation.breakdown(&position).total() * position.turn().pick(1, -1);
            assert!((quantised as f32 - float_score(&model, &position)).abs() < 25.0, "{position}");
        }
    }

    #[test]
    fn a_warm_start_into_a_larger_shape_keeps_every_score() {
        let mut random = fastrand::Rng::with_seed(3);
        let network = network_of(&random_model(&mut random));
        let same = Model::new(*network.shape(), Some(&network), 0).unwrap();
        let larger = Model::new(Shape::new(96, 8, 6).unwrap(), Some(&network), 0).unwrap();
        assert_eq!(network_of(&same), network);
        for position in random_positions(&mut random) {
            assert!((float_score(&same, &position) - float_score(&larger, &position)).abs() < 0.01, "{position}");
        }
    }
}
