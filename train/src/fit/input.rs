//! The network's inputs for a group of positions, encoded as incremental changes from one position to the next.

use urok_cpu::Cpu;
use urok_eval::internal::{Features, Men, SCORE_UNIT, View, find_features};
use urok_eval::piece_value;
use urok_movegen::{Color, Piece, Role, Square};

use super::chain::{Chain, SCRATCH_SLOT};
use super::model::Model;
use super::sample::{Board, Sample};

/// What training needs of a position besides its input rows.
pub(super) struct Input {
    pub(super) bucket: usize,
    /// For the side to move, in units of `SCORE_UNIT`.
    pub(super) material: f32,
    pub(super) target: f32,
}

/// A group of positions. Each has two slots for its accumulators: the side to move's, then the other side's.
#[derive(Default)]
pub(super) struct Inputs {
    pub(super) positions: Vec<Input>,
    /// By colour.
    pub(super) men: [Chain; 2],
    pub(super) features: Chain,
    last_board: Board,
    last_views: [Option<View>; 2],
    /// The features of the last position.
    found: Features,
}

pub(super) const FIRST_SLOT: usize = SCRATCH_SLOT + 1;

impl Inputs {
    pub(super) fn clear(&mut self) {
        self.positions.clear();
        self.men.iter_mut().chain([&mut self.features]).for_each(Chain::clear);
        self.last_views = [None; 2];
    }

    /// Adds a position. Any order works, but consecutive positions of one game differ little, which saves most of the
    /// work.
    #[inline(always)]
    pub(super) fn push(&mut self, cpu: impl Cpu, model: &Model, sample: &Sample) {
        let men = sample.men();
        let first_slot = FIRST_SLOT + 2 * self.positions.len();
        let slots = sample.turn.pick([first_slot, first_slot + 1], [first_slot + 1, first_slot]);
        for color in Color::ALL {
            let view = model.shape.view(color, king(&men, color));
            self.push_men(model, color, view, &sample.board, slots[color.index()]);
        }
        self.last_board = sample.board;
        if model.layout.feature_columns > 0 {
            self.push_features(cpu, &men, slots);
        }
        self.positions.push(Input {
            bucket: model.shape.output_bucket(sample.board.occupied().count()),
            material: (material(&men, sample.turn) - material(&men, !sample.turn)) as f32 / SCORE_UNIT as f32,
            target: sample.target,
        });
    }

    #[inline(always)]
    fn push_men(&mut self, model: &Model, color: Color, view: View, board: &Board, slot: usize) {
        let changed = board.differences(&self.last_board);
        let has_same_view = self.last_views[color.index()].replace(view) == Some(view);
        let chain = &mut self.men[color.index()];
        if has_same_view && 3 * changed.count() < 2 * board.occupied().count() {
            let blank = model.layout.blank_row() as u16;
            let mut left = (changed & self.last_board.occupied()).into_iter();
            for square in changed & board.occupied() {
                let removed = left.next().map_or(blank, |square| row(&self.last_board, square, view));
                chain.swap(removed, row(board, square, view));
            }
            for square in left {
                chain.swap(row(&self.last_board, square, view), blank);
            }
            chain.end_swaps(slot);
        } else {
            let men = board.occupied().into_iter().map(|square| row(board, square, view));
            chain.restart(men.chain([model.layout.hidden_bias_row() as u16]), slot);
        }
    }

    /// One move changes too many features for an incremental update to pay.
    #[inline(always)]
    fn push_features(&mut self, cpu: impl Cpu, men: &Men, slots: [usize; 2]) {
        find_features(cpu, men, &mut self.found);
        for color in Color::ALL {
            let rows = self.found.iter().map(|feature| feature.row(color) as u16);
            self.features.restart(rows, slots[color.index()]);
        }
    }
}

#[inline(always)]
fn row(board: &Board, square: Square, view: View) -> u16 {
    view.input_of_code(board.piece_on(square) * 64 + square.index()) as u16
}

#[inline(always)]
fn king(men: &Men, color: Color) -> Square {
    Square::from_index(men.squares[Piece::new(color, Role::King).index()].0.trailing_zeros() as usize)
}

#[inline(always)]
fn material(men: &Men, color: Color) -> i32 {
    let mut sum = 0;
    for role in Role::ALL {
        sum += piece_value(role) * men.squares[Piece::new(color, role).index()].count() as i32;
    }
    sum
}
