//! The NNUE accumulators (hidden layers) for each ply of the line being searched.
//!
//! A move only records what it changes. The accumulators are brought up to date when the search has time to spare, or
//! else when a position is evaluated.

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
struct Step {
    lifted: Man,
    placed: Man,
    /// The captured man, or the rook in castling.
    also_lifted: Option<Man>,
    /// The rook in castling.
    also_placed: Option<Man>,
    /// The side whose king changed its bucket or crossed the mirror line, so that its accumulator needs a refresh.
    changes_view_of: Option<Color>,
    /// For each side, whether its accumulator after the move has been computed.
    computed: [bool; 2],
}

impl Step {
    const ROOT: Step = Step {
        lifted: Man { piece: Piece::WhitePawn, square: Square::from_index(0) },
        placed: Man { piece: Piece::WhitePawn, square: Square::from_index(0) },
        also_lifted: None,
        also_placed: None,
        changes_view_of: None,
        computed: [true; 2],
    };
}

pub(crate) struct Accumulators {
    network: Arc<Network>,
    steps: Box<[Step; STEPS]>,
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
            steps: Box::new([Step::ROOT; STEPS]),
            top: 0,
            layers: network.hidden_bias().repeat(2 * STEPS),
            saved_layers: network.hidden_bias().repeat(views),
            saved_men: vec![Default::default(); views],
            network,
        }
    }

    #[inline(always)]
    pub(crate) fn reset<C: Cpu>(&mut self, cpu: C, root: &Position) {
        self.top = 0;
        for color in Color::ALL {
            self.rebuild(cpu, root, color);
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, before: &Position, mv: Move) {
        let us = before.turn();
        let from = mv.from();
        let to = mv.to();
        let man_on = |square| before.piece_at(square).map(|piece| Man { piece, square });
        let piece = before.piece_at(from).unwrap_or(Piece::WhitePawn);
        let castling = mv.castling_side();
        let placed = Man {
            piece: mv.promotion().map_or(piece, |role| Piece::new(us, role)),
            square: castling.map_or(to, |side| side.king_target(from)),
        };
        let also_placed =
            castling.map(|side| Man { piece: Piece::new(us, Role::Rook), square: side.rook_target(from) });
        let shape = self.network.shape();
        let changes_view = piece.role() == Role::King && shape.view(us, from) != shape.view(us, placed.square);
        self.top += 1;
        self.steps[usize::from(self.top)] = Step {
            lifted: Man { piece, square: from },
            placed,
            also_lifted: man_on(mv.capture_square()),
            also_placed,
            changes_view_of: changes_view.then_some(us),
            computed: [false; 2],
        };
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.top -= 1;
    }

    /// Updates the accumulators of `position`, which is the one after all pushed moves.
    #[inline(always)]
    pub(crate) fn prepare<C: Cpu>(&mut self, cpu: C, position: &Position) {
        self.catch_up(cpu, position, Color::White);
        self.catch_up(cpu, position, Color::Black);
    }

    /// The network's score for `position`, which is the one after all pushed moves.
    #[inline(always)]
    pub(crate) fn score<C: Cpu>(&mut self, cpu: C, position: &Position) -> i32 {
        cpu.enter(
            #[inline(always)]
            move || {
                self.prepare(cpu, position);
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

    #[inline(always)]
    fn catch_up<C: Cpu>(&mut self, cpu: C, position: &Position, color: Color) {
        let mut known = self.top;
        while !self.steps[usize::from(known)].computed[color.index()] {
            if self.steps[usize::from(known)].changes_view_of == Some(color) {
                return self.rebuild(cpu, position, color);
            }
            known -= 1;
        }
        let view = self.network.shape().view(color, position.king(color));
        for step in known..self.top {
            self.advance(step, color, view);
        }
    }

    /// Incremental update: computes the accumulator of step `known + 1` from that of step `known`, in one pass.
    #[inline(always)]
    fn advance(&mut self, known: u8, color: Color, view: View) {
        let blocks = self.network.blocks();
        let start = self.start_of(known, color);
        let (earlier, later) = self.layers[start..].split_at_mut(2 * blocks);
        let before = &earlier[..blocks];
        let after = &mut later[..blocks];
        let step = &mut self.steps[usize::from(known + 1)];
        let network = &*self.network;
        let placed = row(network, view, step.placed);
        let lifted = row(network, view, step.lifted);
        match (step.also_lifted, step.also_placed) {
            (None, _) => combine(after, before, [placed], [lifted]),
            (Some(captured), None) => combine(after, before, [placed], [lifted, row(network, view, captured)]),
            (Some(from), Some(to)) => {
                combine(after, before, [placed, row(network, view, to)], [lifted, row(network, view, from)])
            }
        }
        step.computed[color.index()] = true;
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
                self.steps[usize::from(self.top)].computed[color.index()] = true;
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
