//! The loss, which is the squared error of the expected points, and its gradient.

use rayon::prelude::*;
use urok_eval::internal::{LANES, Men, SCORE_UNIT, Tier, Traits, find_traits, with_cpu};
use urok_eval::piece_value;
use urok_movegen::{Color, Piece, Role, Square};

use super::dataset::{Sample, sigmoid};
use super::lanes::Lanes;
use super::model::Model;

/// The positions that go through one column of the model before the next column is touched.
const GROUP: usize = 128;

/// One position on its way through the model. Each pair is for the side to move and the other side.
#[derive(Clone, Default)]
struct Input {
    /// The rows of each man, then of each trait.
    rows: Vec<[u16; 2]>,
    men: usize,
    bucket: usize,
    /// Material plus correction, in units of `SCORE_UNIT`.
    score: f32,
    /// Of the loss, at that score.
    slope: f32,
}

impl Input {
    /// The score starts as the material alone.
    #[inline(always)]
    fn read(&mut self, model: &Model, sample: &Sample) {
        let shape = &model.shape;
        let (mut squares, mut codes, mut balance, mut men) = ([Square::from_index(0); 16], [0u16; 32], 0, 0);
        for (square, piece) in sample.board.men() {
            codes[men % 32] = (piece * 64 + square.index()) as u16;
            squares[piece] = square;
            balance += WHITE_BALANCE[piece];
            men += 1;
        }
        let own = shape.view(sample.turn, squares[Piece::new(sample.turn, Role::King).index()]);
        let other = shape.view(!sample.turn, squares[Piece::new(!sample.turn, Role::King).index()]);
        self.rows.resize(codes.len(), [0; 2]);
        for (rows, &code) in self.rows.iter_mut().zip(&codes) {
            *rows = [own.feature_of_code(code.into()) as u16, other.feature_of_code(code.into()) as u16];
        }
        self.rows.truncate(men);
        if shape.trait_width() > 0 {
            self.read_traits(model.first_trait_row(), sample);
        }
        (self.men, self.bucket) = (men, shape.output_bucket(men as u32));
        self.score = sample.turn.pick(balance, -balance) as f32 / SCORE_UNIT as f32;
    }

    #[inline(always)]
    fn read_traits(&mut self, first_row: usize, sample: &Sample) {
        let (mut men, mut traits) = (Men::default(), Traits::new());
        for (square, piece) in sample.board.men() {
            men.0[piece] |= square;
        }
        find_traits(&men, &mut traits);
        let viewers = [sample.turn, !sample.turn];
        self.rows.extend(traits.iter().map(|one| viewers.map(|viewer| (first_row + one.row(viewer)) as u16)));
    }

    #[inline(always)]
    fn rows_in(&self, column: usize, model: &Model) -> &[[u16; 2]] {
        if column * LANES < model.shape.trait_width() { &self.rows } else { &self.rows[..self.men] }
    }
}

/// A group of positions on its way through the model.
struct Pass<'a> {
    model: &'a Model,
    /// The rows of the hidden biases, the first output weights and the output biases.
    hidden_bias: usize,
    outputs: usize,
    output_bias: usize,
    inputs: Vec<Input>,
    /// By column and position. Clipped, but not yet squared.
    hidden: Vec<[Lanes; 2]>,
}

impl<'a> Pass<'a> {
    fn new(model: &'a Model) -> Pass<'a> {
        Pass {
            model,
            hidden_bias: model.hidden_bias_row(),
            outputs: model.output_row(0),
            output_bias: model.output_bias_row(),
            inputs: Vec::new(),
            hidden: vec![[Lanes::ZERO; 2]; GROUP * model.shape.width() / LANES],
        }
    }

    /// Gives each input its score.
    #[inline(always)]
    fn forward(&mut self, samples: &[&Sample]) {
        self.inputs.resize(samples.len(), Input::default());
        for (input, sample) in self.inputs.iter_mut().zip(samples) {
            input.read(self.model, sample);
            input.score += self.model.weights[self.output_bias].0[input.bucket];
        }
        let columns = self.model.weights.chunks(self.model.rows());
        for (number, (column, hidden)) in columns.zip(self.hidden.chunks_mut(GROUP)).enumerate() {
            for (input, hidden) in self.inputs.iter_mut().zip(hidden) {
                let (mut own, mut other) = (column[self.hidden_bias], column[self.hidden_bias]);
                for rows in input.rows_in(number, self.model) {
                    own += column[usize::from(rows[0])];
                    other += column[usize::from(rows[1])];
                }
                let (own, other, outputs) = (own.map(clip), other.map(clip), self.outputs + 2 * input.bucket);
                input.score += (own * own * column[outputs] + other * other * column[outputs + 1]).sum();
                *hidden = [own, other];
            }
        }
    }

    /// Adds each input's share of the gradient, by its slope.
    #[inline(always)]
    fn backward(&self, gradient: &mut [Lanes]) {
        for input in &self.inputs {
            gradient[self.output_bias].0[input.bucket] += input.slope;
        }
        let columns = self.model.weights.chunks(self.model.rows()).zip(gradient.chunks_mut(self.model.rows()));
        for (number, ((column, gradient), hidden)) in columns.zip(self.hidden.chunks(GROUP)).enumerate() {
            for (input, hidden) in self.inputs.iter().zip(hidden) {
                let outputs = self.outputs + 2 * input.bucket;
                let own = back_through(hidden[0], column[outputs], input.slope, &mut gradient[outputs]);
                let other = back_through(hidden[1], column[outputs + 1], input.slope, &mut gradient[outputs + 1]);
                gradient[self.hidden_bias] += own + other;
                for rows in input.rows_in(number, self.model) {
                    gradient[usize::from(rows[0])] += own;
                    gradient[usize::from(rows[1])] += other;
                }
            }
        }
    }
}

/// Adds to the gradient of one side's output weights, and returns the slope at that side's hidden sums.
#[inline(always)]
fn back_through(clipped: Lanes, weights: Lanes, slope: f32, weights_gradient: &mut Lanes) -> Lanes {
    *weights_gradient += clipped * clipped * slope;
    clipped.map(|value| if value < 1.0 { value } else { 0.0 }) * weights * (2.0 * slope)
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
    let (mut pass, mut loss) = (Pass::new(model), 0.0);
    // Positions with as many men have much the same features, and loops whose length the CPU can predict.
    let mut by_men: [Vec<&Sample>; 33] = std::array::from_fn(|_| Vec::new());
    samples.iter().for_each(|sample| by_men[sample.board.count()].push(sample));
    for group in by_men.concat().chunks(GROUP) {
        with_cpu!(Tier::current(), |cpu| pass.forward(group));
        for (input, sample) in pass.inputs.iter_mut().zip(group) {
            let expected = sigmoid(input.score);
            let error = expected - sample.target();
            loss += f64::from(error * error);
            input.slope = 2.0 * error * expected * (1.0 - expected);
        }
        if let Some(gradient) = &mut gradient {
            with_cpu!(Tier::current(), |cpu| pass.backward(gradient));
        }
    }
    loss
}

pub(super) fn mean_loss(model: &Model, samples: &[Sample]) -> Option<f64> {
    let loss: f64 = samples.par_chunks(4096).map(|chunk| accumulate(model, chunk, None)).sum();
    (!samples.is_empty()).then(|| loss / samples.len() as f64)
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
        let mut model = Model::zeroed(Shape::new(96, 4, 3).unwrap().with_trait_width(64).unwrap());
        bytemuck::cast_slice_mut(&mut model.weights).fill_with(|| (random.f32() - 0.45) * 0.3);
        model
    }

    fn random_positions(random: &mut fastrand::Rng) -> Vec<Position> {
        let next = |position: &Position| position.play(*random.choice(&*position.legal_moves())?).ok();
        let is_for_the_network = |position: &Position| position.occupied().count() > 8;
        std::iter::successors(Some(Position::default()), next).take(200).take_while(is_for_the_network).collect()
    }

    fn float_score(model: &Model, position: &Position) -> f32 {
        let mut pass = Pass::new(model);
        pass.forward(&[&Sample::new(position, 0.5, GameResult::Draw)]);
        pass.inputs[0].score * SCORE_UNIT as f32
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
        let (rows, first_bias) = (model.rows(), model.hidden_bias_row());
        let mut checked = 0;
        for (index, &slope) in slopes.filter(|&(index, _)| index % 11 == 0 || index / LANES % rows >= first_bias) {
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
        let larger =
            Model::new(Shape::new(128, 8, 6).unwrap().with_trait_width(96).unwrap(), Some(&network), 0).unwrap();
        assert_eq!(network_of(&same), network);
        for position in random_positions(&mut random) {
            assert!((float_score(&same, &position) - float_score(&larger, &position)).abs() < 0.01, "{position}");
        }
    }
}
