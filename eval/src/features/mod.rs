//! Facts about a position that follow from the rules, such as how far a bishop reaches or which men hang.
//!
//! A network could infer them from the piece-square inputs, but only after very many games. So each feature is an extra
//! input with its own row of weights, which is learned like all the others.

mod army;
mod kinds;
mod king;
mod pawns;
mod pieces;
mod scene;
mod side;
mod squares;
mod threats;

use arrayvec::ArrayVec;
use urok_cpu::Cpu;
use urok_movegen::{Bitboard, Color, Square};

use self::kinds::Kind;
pub(crate) use self::kinds::{ROWS_OF_VERSION_1, ROWS_OF_VERSION_2, ROWS_OF_VERSION_3};
pub use self::scene::{POLICY_INPUTS, POLICY_MOTIVES, POLICY_PLACES, Post, Scene};
pub use self::side::Men;
use self::side::{Reach, Reaches, Side};

/// The rows of weights that a network has for features. A power of two needs no bounds check.
pub const FEATURE_ROWS: usize = 1 << 14;

/// The most features in a position. A side has at most four for each piece, five for each pawn, one for each square
/// next to its king, and 24 more.
const MAX_FEATURES: usize = 2 * (4 * 7 + 5 * 8 + 8 + 24);

/// Something that is true of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature {
    number: u32,
    owner: Color,
}

impl Feature {
    /// The feature's row of weights from `viewer`'s perspective: even for its own features, and odd for the opponent's.
    #[inline(always)]
    pub fn row(self, viewer: Color) -> usize {
        self.number as usize % (FEATURE_ROWS / 2) * 2 + usize::from(viewer != self.owner)
    }
}

/// All the features of a position.
pub type Features = ArrayVec<Feature, MAX_FEATURES>;

/// Finds all the features of a position, and replaces the content of `features` with them.
#[inline(always)]
pub fn find_features(cpu: impl Cpu, men: &Men, features: &mut Features) {
    features.clear();
    for_each_feature(
        cpu,
        men,
        #[inline(always)]
        |feature| features.push(feature),
    );
}

/// Calls `visit` with each feature of a position.
#[inline(always)]
pub(crate) fn for_each_feature(cpu: impl Cpu, men: &Men, mut visit: impl FnMut(Feature)) {
    let mut white = Side::new(men, Color::White);
    let mut black = Side::new(men, Color::Black);
    let mut white_reaches = Reaches::new();
    let mut black_reaches = Reaches::new();
    white.add_pieces(&black, &mut white_reaches, &mut visit);
    black.add_pieces(&white, &mut black_reaches, &mut visit);
    Survey { cpu, us: &white, them: &black, visit: &mut visit }.note_all(&white_reaches);
    Survey { cpu, us: &black, them: &white, visit: &mut visit }.note_all(&black_reaches);
}

/// Collects the features of one side (`us`), once the attacks of both sides are known.
struct Survey<'a, C, V> {
    cpu: C,
    us: &'a Side,
    them: &'a Side,
    visit: &'a mut V,
}

impl<C: Cpu, V: FnMut(Feature)> Survey<'_, C, V> {
    #[inline(always)]
    fn note_all(&mut self, reaches: &[Reach]) {
        self.note_threats();
        self.note_coming_threats();
        self.note_castling();
        self.note_checks();
        self.note_pins();
        self.note_passed_pawns();
        self.note_pawn_structure();
        self.note_army();
        self.note_king_zone();
        self.note_space();
        self.note_each_pawn();
        self.note_each_piece(reaches);
        self.note_contested_men();
        self.note_king_ring();
    }

    #[inline(always)]
    fn note<const N: usize>(&mut self, kind: Kind<N>, facts: [usize; N]) {
        (self.visit)(kind.with(facts, self.us.color));
    }

    /// Packs eight flags into a number: bit `n` is set if the `n`th bitboard holds the square.
    #[inline(always)]
    fn flags(&self, facts: [Bitboard; 8], square: Square) -> usize {
        let [a, b, c, d, e, f, g, h] = facts;
        self.cpu.bits_at([a.0, b.0, c.0, d.0, e.0, f.0, g.0, h.0], square.index()).into()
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
