//! Features that are alike learn together. What one knight on the fifth rank teaches then holds a little for all of
//! them, so that the network needs fewer games.

use std::collections::HashMap;

use urok_eval::internal::{FEATURES_PER_BUCKET, Shape};

/// The share of the learning rate at which a feature learns by itself.
const OWN_SHARE: f32 = 0.15;

/// What the features of one piece may have in common, whatever their king bucket.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Likeness {
    Piece,
    Rank(usize),
    File(usize),
    /// Two squares by two, named by a corner. Each square is in two such patches, which overlap only there.
    Patch(usize, usize),
    Square(usize),
}

impl Likeness {
    fn all_of(square: usize) -> [Likeness; KINDS] {
        let (file, rank) = (square % 8, square / 8);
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

/// The families of a shape, numbered in the order in which its features first name them.
pub(super) struct Families {
    by_feature: Vec<[usize; KINDS]>,
    shares: Vec<f32>,
}

impl Families {
    pub(super) fn new(shape: &Shape) -> Families {
        let (mut numbers, mut shares) = (HashMap::new(), Vec::new());
        let families_of = |feature: usize| {
            Likeness::all_of(feature % 64).map(|likeness| {
                *numbers.entry((feature % FEATURES_PER_BUCKET / 64, likeness)).or_insert_with(|| {
                    shares.push(likeness.share());
                    shares.len() - 1
                })
            })
        };
        Families { by_feature: (0..shape.features()).map(families_of).collect(), shares }
    }

    pub(super) fn count(&self) -> usize {
        self.shares.len()
    }

    /// The families of a row of the model. Only features have any.
    #[inline(always)]
    pub(super) fn of(&self, row: usize) -> &[usize] {
        self.by_feature.get(row).map_or(&[], |families| families)
    }

    #[inline(always)]
    pub(super) fn share(&self, family: usize) -> f32 {
        self.shares[family]
    }

    #[inline(always)]
    pub(super) fn own_share(&self, row: usize) -> f32 {
        if row < self.by_feature.len() { OWN_SHARE } else { 1.0 }
    }
}
