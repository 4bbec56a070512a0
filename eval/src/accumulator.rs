//! The NNUE accumulators (hidden layers) for each ply of the line being searched.

use std::sync::Arc;

use urok_cpu::{Block, Cpu};
use urok_movegen::{Bitboard, Color, Move, Piece, Position, Role, Square};

use crate::Network;
use crate::shape::View;

/// The depth of the stack: one entry for each value of its `u8` index.
const STEPS: usize = 256;

#[derive(Clone, Copy)]
struct Man {
    piece: Piece,
    square: Square,
}

/// What a move does to the board.
#[derive(Clone, Copy)]
struct Change {
    lifted: Man,
    placed: Man,
    /// The captured man, or the rook in castling.
    also_lifted: Option<Man>,
    /// The rook in castling.
    also_placed: Option<Man>,
}

impl Change {
    #[inline(always)]
    fn of(before: &Position, mv: Move) -> Change {
        let us = before.turn();
        let from = mv.from();
        let piece = before.piece_at(from).unwrap_or(Piece::WhitePawn);
        let castling = mv.castling_side();
        Change {
            lifted: Man { piece, square: from },
            placed: Man {
                piece: mv.promotion().map_or(piece, |role| Piece::new(us, role)),
                square: castling.map_or(mv.to(), |side| side.king_target(from)),
            },
            also_lifted: before.piece_at(mv.capture_square()).map(|piece| Man { piece, square: mv.capture_square() }),
            also_placed: castling.map(|side| Man { piece: Piece::new(us, Role::Rook), square: side.rook_target(from) }),
        }
    }
}

pub(crate) struct Accumulators {
    network: Arc<Network>,
    top: u8,
    /// An accumulator for each step and side.
    layers: Vec<Block>,
    /// The refresh cache ("Finny table"): for each view, the accumulator at its last refresh, with its board in
    /// `saved_men`. A refresh then applies only the few men that differ.
    saved_layers: Vec<Block>,
    saved_men: Vec<[Bitboard; 12]>,
}

impl Accumulators {
    pub(crate) fn new(network: Arc<Network>) -> Accumulators {
        let views = 4 * network.shape().king_buckets();
        Accumulators {
            top: 0,
            layers: network.hidden_bias().repeat(2 * STEPS),
            saved_layers: network.hidden_bias().repeat(views),
            saved_men: vec![Default::default(); views],
            network,
        }
    }

    #[inline(always)]
    pub(crate) fn network(&self) -> &Network {
        &self.network
    }

    #[inline(always)]
    pub(crate) fn reset<C: Cpu>(&mut self, cpu: C, root: &Position) {
        self.top = 0;
        for color in Color::ALL {
            self.rebuild(cpu, root, color);
        }
    }

    #[inline(always)]
    pub(crate) fn push<C: Cpu>(&mut self, cpu: C, before: &Position, mv: Move, after: &Position) {
        let change = Change::of(before, mv);
        self.top += 1;
        self.follow(cpu, change, after, Color::White);
        self.follow(cpu, change, after, Color::Black);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.top -= 1;
    }

    /// The network's score for `position`, which is the one after all pushed moves.
    #[inline(always)]
    pub(crate) fn score<C: Cpu>(&self, cpu: C, position: &Position) -> i32 {
        cpu.enter(
            #[inline(always)]
            move || {
                let layers = [self.layer(position.turn()), self.layer(!position.turn())];
                self.network.score(cpu, layers, position)
            },
        )
    }

    #[inline(always)]
    fn layer(&self, color: Color) -> &[Block] {
        &self.layers[self.start_of(self.top, color)..][..self.network.blocks()]
    }

    #[inline(always)]
    fn start_of(&self, step: u8, color: Color) -> usize {
        (usize::from(step) * 2 + color.index()) * self.network.blocks()
    }

    /// A king that changes its bucket or crosses the mirror line changes all of its side's inputs.
    #[inline(always)]
    fn follow<C: Cpu>(&mut self, cpu: C, change: Change, after: &Position, color: Color) {
        let shape = self.network.shape();
        let view = shape.view(color, after.king(color));
        if change.lifted.piece == Piece::new(color, Role::King) && shape.view(color, change.lifted.square) != view {
            self.rebuild(cpu, after, color);
        } else {
            self.advance(change, color, view);
        }
    }

    /// Incremental update: computes the top accumulator from the one before, in one pass.
    #[inline(always)]
    fn advance(&mut self, change: Change, color: Color, view: View) {
        let blocks = self.network.blocks();
        let start = self.start_of(self.top - 1, color);
        let (earlier, later) = self.layers[start..].split_at_mut(2 * blocks);
        let before = &earlier[..blocks];
        let after = &mut later[..blocks];
        let network = &*self.network;
        let placed = row(network, view, change.placed);
        let lifted = row(network, view, change.lifted);
        match (change.also_lifted, change.also_placed) {
            (None, _) => combine(after, before, [placed], [lifted]),
            (Some(captured), None) => combine(after, before, [placed], [lifted, row(network, view, captured)]),
            (Some(from), Some(to)) => {
                combine(after, before, [placed, row(network, view, to)], [lifted, row(network, view, from)])
            }
        }
    }

    #[inline(always)]
    fn rebuild<C: Cpu>(&mut self, cpu: C, position: &Position, color: Color) {
        cpu.enter(
            #[inline(always)]
            || {
                let blocks = self.network.blocks();
                let start = self.start_of(self.top, color);
                let view = self.network.shape().view(color, position.king(color));
                let layer = &mut self.saved_layers[view.index() * blocks..][..blocks];
                for (piece, saved) in Piece::ALL.into_iter().zip(&mut self.saved_men[view.index()]) {
                    let present = position.pieces(piece.color(), piece.role());
                    for square in *saved ^ present {
                        let weights = row(&self.network, view, Man { piece, square });
                        let sign = if present.contains(square) { 1 } else { -1 };
                        for index in 0..blocks {
                            layer[index] = layer[index] + weights[index] * sign;
                        }
                    }
                    *saved = present;
                }
                self.layers[start..][..blocks].copy_from_slice(layer);
            },
        );
    }
}

#[inline(always)]
fn row(network: &Network, view: View, Man { piece, square }: Man) -> &[Block] {
    network.row(view.input(piece, square))
}

#[inline(always)]
fn combine<const PLUS: usize, const MINUS: usize>(
    after: &mut [Block],
    before: &[Block],
    plus: [&[Block]; PLUS],
    minus: [&[Block]; MINUS],
) {
    for index in 0..after.len() {
        let mut sum = before[index];
        for row in &plus {
            sum = sum + row[index];
        }
        for row in &minus {
            sum = sum - row[index];
        }
        after[index] = sum;
    }
}
