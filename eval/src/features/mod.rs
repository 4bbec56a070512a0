//! Facts about a position that follow from the rules, such as how far a bishop reaches or which men hang.
//!
//! A network could infer them from the piece-square inputs, but only after very many games. So each feature is an extra
//! input with its own row of weights, which is learned like all the others.

mod army;
mod kinds;
mod king;
mod pawns;
mod side;
mod threats;

use arrayvec::ArrayVec;
use urok_movegen::{Bitboard, Color};

use self::kinds::Kind;
pub(crate) use self::kinds::ROWS_OF_VERSION_1;
pub use self::side::Men;
use self::side::Side;

/// The rows of weights that a network has for features.
pub const FEATURE_ROWS: usize = 2048;

/// The most features in a position. A side has one for each piece, two for each of at most 8 passed pawns, and at most
/// 21 more.
pub const MAX_FEATURES: usize = 2 * (7 + 2 * 8 + 21);

/// Something that is true of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature(u32);

impl Feature {
    /// The feature's row of weights from `viewer`'s perspective: even for its own features, and odd for the opponent's.
    #[inline(always)]
    pub fn row(self, viewer: Color) -> usize {
        (self.0 as usize ^ viewer.index()) % FEATURE_ROWS
    }
}

/// All the features of a position.
pub type Features = ArrayVec<Feature, MAX_FEATURES>;

/// Finds all the features of a position, and replaces the content of `features` with them.
#[inline(always)]
pub fn find_features(men: &Men, features: &mut Features) {
    features.clear();
    for_each_feature(
        men,
        #[inline(always)]
        |feature| features.push(feature),
    );
}

/// Calls `visit` with each feature of a position.
#[inline(always)]
pub(crate) fn for_each_feature(men: &Men, mut visit: impl FnMut(Feature)) {
    let mut white = Side::new(men, Color::White);
    let mut black = Side::new(men, Color::Black);
    white.add_pieces(&black, &mut visit);
    black.add_pieces(&white, &mut visit);
    Survey { us: &white, them: &black, visit: &mut visit }.note_all();
    Survey { us: &black, them: &white, visit: &mut visit }.note_all();
}

/// Collects the features of one side (`us`), once the attacks of both sides are known.
struct Survey<'a, V> {
    us: &'a Side,
    them: &'a Side,
    visit: &'a mut V,
}

impl<V: FnMut(Feature)> Survey<'_, V> {
    #[inline(always)]
    fn note_all(&mut self) {
        self.note_threats();
        self.note_coming_threats();
        self.note_castling();
        self.note_checks();
        self.note_pins();
        self.note_passed_pawns();
        self.note_pawn_structure();
        self.note_army();
    }

    #[inline(always)]
    fn note<const N: usize>(&mut self, kind: Kind<N>, facts: [usize; N]) {
        (self.visit)(kind.with(facts, self.us.color));
    }

    #[inline(always)]
    fn occupied(&self) -> Bitboard {
        self.us.men | self.them.men
    }
}

#[inline(always)]
fn count(squares: Bitboard) -> usize {
    squares.count() as usize
}

/// Packs four flags into a number: bit `n` is set if the `n`th bitboard is not empty.
#[inline(always)]
fn which([a, b, c, d]: [Bitboard; 4]) -> usize {
    usize::from(a.any()) + 2 * usize::from(b.any()) + 4 * usize::from(c.any()) + 8 * usize::from(d.any())
}

#[cfg(test)]
mod tests;
