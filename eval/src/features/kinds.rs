//! The kinds of feature, and their numbers. Networks' files depend on both, so none may change. A new kind goes at
//! the end, where older networks have zeros, and needs a new version of the format.

use urok_movegen::Color;

use super::{FEATURE_ROWS, Feature};

/// A fact that says which of four things are so.
const WHICH: usize = 16;

/// For each piece: its role from the knight, the squares that it attacks beside their king, and its mobility.
pub(super) const PIECE: Kind<3> = Kind { first: 0, sizes: [4, 3, 16] };

/// Whether a cheaper man attacks a knight, a bishop, a rook, a queen.
pub(super) const CHASED: Kind<1> = PIECE.then([WHICH]);
/// Whether a pawn, a minor piece, a rook, a queen is attacked and not guarded.
pub(super) const HANGING: Kind<1> = CHASED.then([WHICH]);
/// Whether a pawn or a lesser piece is outnumbered, a minor piece is attacked by one, a piece ties down its one guard.
pub(super) const PRESSED: Kind<1> = HANGING.then([WHICH]);
/// Whether a pawn is attacked by their king or by a pawn, a rook by a rook, a queen by a queen.
pub(super) const CHALLENGED: Kind<1> = PRESSED.then([WHICH]);
/// How many pieces, and how many pawns, they threaten to win.
pub(super) const PREY: Kind<2> = CHALLENGED.then([3, 4]);
/// How many pieces, and how many pawns, are not guarded.
pub(super) const LOOSE: Kind<2> = PREY.then([4, 4]);
/// Whether they can safely attack a piece with a pawn, the queen with a knight or along a line, or fork with a knight.
pub(super) const COMING_THREATS: Kind<1> = LOOSE.then([WHICH]);

/// The king's free squares; whether they have a safe check with a knight, a bishop, a rook, a queen.
pub(super) const SAFE_CHECKS: Kind<2> = COMING_THREATS.then([3, WHICH]);
/// How many checks they have on squares that we do not attack; whether they have one with the queen beside the king,
/// with a lesser piece where only the king or queen guards, where others do, or with a capture.
pub(super) const OTHER_CHECKS: Kind<2> = SAFE_CHECKS.then([4, WHICH]);
/// Whether a pawn is pinned to the king, a piece is, they have a discovered check, a piece shields the queen.
pub(super) const PINS: Kind<1> = OTHER_CHECKS.then([WHICH]);
/// Whether a piece that shields the king or the queen is attacked again, they can uncover an attack on the queen, a
/// pawn shields her.
pub(super) const PINS_AT_WORK: Kind<1> = PINS.then([WHICH]);

/// For each passed pawn: its rank from the second, whether the square ahead is free, held by them or taken, and their
/// king's distance from that.
pub(super) const PASSED_PAWN: Kind<3> = PINS_AT_WORK.then([6, 3, 5]);
/// For each passed pawn: its rank, our king's distance, whether a pawn supports it, and whether its whole way is clear.
pub(super) const ESCORT: Kind<4> = PASSED_PAWN.then([6, 5, 2, 2]);
/// With passed pawns: how strong their pieces are, how many we have less one, and the best head start on their king.
pub(super) const RACE: Kind<3> = ESCORT.then([4, 3, 4]);

/// Our pawns, and the lead of our pieces in the lesson's values, from -7.
pub(super) const LEAD: Kind<2> = RACE.then([4, 16]);
/// How many pawns, knights, bishops, rooks and queens.
pub(super) const ARMY: Kind<5> = LEAD.then([3, 3, 3, 3, 2]);
/// With just one bishop: our pawns on its colour, and whether their bishops are all on the other.
pub(super) const SINGLE_BISHOP: Kind<2> = ARMY.then([8, 2]);
/// How many rooks are on files without our pawns, and without any.
pub(super) const ROOK_FILES: Kind<2> = SINGLE_BISHOP.then([3, 3]);

const _: () = assert!(2 * ROOK_FILES.end() <= FEATURE_ROWS);

/// A feature for each combination of `N` facts.
#[derive(Clone, Copy)]
pub(super) struct Kind<const N: usize> {
    first: usize,
    /// How many values each fact has. A greater one counts as the last.
    sizes: [usize; N],
}

impl<const N: usize> Kind<N> {
    const fn then<const M: usize>(self, sizes: [usize; M]) -> Kind<M> {
        Kind { first: self.end(), sizes }
    }

    const fn end(self) -> usize {
        let mut combinations = 1;
        let mut fact = 0;
        while fact < N {
            combinations *= self.sizes[fact];
            fact += 1;
        }
        self.first + combinations
    }

    #[inline(always)]
    pub(super) fn with(self, facts: [usize; N], owner: Color) -> Feature {
        let mut number = 0;
        for (fact, size) in facts.into_iter().zip(self.sizes) {
            number = number * size + fact.min(size - 1);
        }
        Feature((2 * (self.first + number) + owner.index()) as u16)
    }
}
