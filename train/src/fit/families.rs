//! Input factorisation, done in the optimiser: similar inputs form families that share a gradient step. What is learned
//! about one knight on the fifth rank then applies a little to all of them, so the network needs fewer games.

use std::collections::HashMap;

/// The share of the learning rate at which an input learns by itself.
pub(super) const OWN_SHARE: f32 = 0.15;

/// What the inputs of one piece may have in common, whatever their king bucket.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Likeness {
    Piece,
    Rank(usize),
    File(usize),
    /// A 2x2 block of squares, identified by a corner. Each square is in two such blocks, which overlap only in that
    /// square.
    Patch(usize, usize),
    Square(usize),
}

impl Likeness {
    fn all_of(square: usize) -> [Likeness; KINDS] {
        let file = square % 8;
        let rank = square / 8;
        [
            Likeness::Piece,
            Likeness::Rank(rank),
            Likeness::File(file),
            Likeness::Patch(file | 1, rank | 1),
            Likeness::Patch(file.next_multiple_of(2), rank.next_multiple_of(2)),
            Likeness::Square(square),
        ]
    }

    /// The share of the learning rate at which such a family learns. Found by the loss on held-out games.
    fn share(self) -> f32 {
        match self {
            Likeness::Piece => 1.0,
            Likeness::Rank(_) | Likeness::File(_) => 0.2,
            Likeness::Patch(..) | Likeness::Square(_) => 0.15,
        }
    }
}

const KINDS: usize = 6;

/// The families of one piece's inputs, numbered in order of first appearance from a1 to h8.
pub(super) struct Families {
    pub(super) by_square: [[usize; KINDS]; 64],
    /// Each one's share of the learning rate.
    pub(super) shares: Vec<f32>,
}

impl Families {
    pub(super) fn new() -> Families {
        let mut numbers = HashMap::new();
        let mut shares = Vec::new();
        let by_square = std::array::from_fn(|square| {
            Likeness::all_of(square).map(|likeness| {
                *numbers.entry(likeness).or_insert_with(|| {
                    shares.push(likeness.share());
                    shares.len() - 1
                })
            })
        });
        Families { by_square, shares }
    }
}
