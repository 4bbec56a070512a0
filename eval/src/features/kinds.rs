//! The kinds of feature, and their indices. Network files depend on both, so neither may change. A new kind goes at the
//! end, where older networks have zero weights, and needs a new version of the file format.

use urok_movegen::Color;

use super::{FEATURE_ROWS, Feature};

/// The number of values of a fact that consists of four flags.
const WHICH: usize = 16;
/// The same for eight flags. The code that finds them names each.
const FLAGS: usize = 256;

/// For each piece: its role (0 for a knight), how many squares it attacks next to their king, and its mobility.
pub(super) const PIECE: Kind<3> = Kind { first: 0, sizes: [4, 3, 16] };

/// Flags: our knight, bishop, rook or queen is attacked by a cheaper man.
pub(super) const CHASED: Kind<1> = PIECE.then([WHICH]);
/// Flags: our pawn, minor piece, rook or queen is attacked and undefended.
pub(super) const HANGING: Kind<1> = CHASED.then([WHICH]);
/// Flags: a pawn is outnumbered (attacked twice, defended at most once and not by a pawn); a minor piece or rook is
/// outnumbered; a minor piece is attacked by a minor piece; an attacked piece has one defender, which is no pawn.
pub(super) const PRESSED: Kind<1> = HANGING.then([WHICH]);
/// Flags: their king attacks a pawn that no pawn defends; a pawn attacks a pawn; a rook attacks a rook; a queen attacks
/// a queen.
pub(super) const CHALLENGED: Kind<1> = PRESSED.then([WHICH]);
/// How many pieces, and how many pawns, they threaten to win.
pub(super) const PREY: Kind<2> = CHALLENGED.then([3, 4]);
/// How many of our pieces, and how many of our pawns, are undefended.
pub(super) const LOOSE: Kind<2> = PREY.then([4, 4]);
/// Flags for their safe threats next move: a pawn push attacks a piece or the king; a knight attacks the queen; a
/// bishop or rook attacks the queen; a knight forks two of king, queen and rooks.
pub(super) const COMING_THREATS: Kind<1> = LOOSE.then([WHICH]);

/// How many flight squares our king has. Then flags: they have a safe check with a knight, bishop, rook or queen.
pub(super) const SAFE_CHECKS: Kind<2> = COMING_THREATS.then([3, WHICH]);
/// How many of their checking squares we do not attack. Then flags: a supported queen check next to our king; another
/// piece's check on a square that only our king or queen defends; such a piece's unsafe check; a check that captures.
pub(super) const OTHER_CHECKS: Kind<2> = SAFE_CHECKS.then([4, WHICH]);
/// Flags: a pawn is pinned to our king; a piece is pinned to our king; they have a discovered check; a piece is pinned
/// to our queen.
pub(super) const PINS: Kind<1> = OTHER_CHECKS.then([WHICH]);
/// Flags: a piece pinned to our king is attacked twice or by a pawn; the same for a piece pinned to our queen; they
/// have a discovered attack on our queen; a pawn is pinned to our queen.
pub(super) const PINS_AT_WORK: Kind<1> = PINS.then([WHICH]);

/// For each passed pawn: its rank (0 for the second), whether its stop square is free, controlled by them or occupied,
/// and their king's distance from the stop square.
pub(super) const PASSED_PAWN: Kind<3> = PINS_AT_WORK.then([6, 3, 5]);
/// For each passed pawn: its rank, our king's distance from the stop square, whether a pawn supports it, and whether
/// its path is free of their men and attacks.
pub(super) const ESCORT: Kind<4> = PASSED_PAWN.then([6, 5, 2, 2]);
/// If we have passed pawns: their piece material, our number of passed pawns minus one, and the best lead of such a
/// pawn over their king in the race to promote.
pub(super) const RACE: Kind<3> = ESCORT.then([4, 3, 4]);

/// Our number of pawns, and our lead in piece material (3/3/5/9) plus 7.
pub(super) const LEAD: Kind<2> = RACE.then([4, 16]);
/// How many pawns, knights, bishops, rooks and queens.
pub(super) const ARMY: Kind<5> = LEAD.then([3, 3, 3, 3, 2]);
/// If we have exactly one bishop: our pawns on its colour, and whether the bishops are of opposite colours.
pub(super) const SINGLE_BISHOP: Kind<2> = ARMY.then([8, 2]);
/// How many of our rooks are on files without our pawns (half-open or open), and how many on open files.
pub(super) const ROOK_FILES: Kind<2> = SINGLE_BISHOP.then([3, 3]);

/// The rows that networks of format version 1 use.
pub(crate) const ROWS_OF_VERSION_1: usize = 2 * ROOK_FILES.end();

/// With how many rooks we may still castle.
pub(super) const CASTLING: Kind<1> = ROOK_FILES.then([3]);
/// Of our pawns that no pawn defends, how many their knights attack, their bishops, their rooks and their queens.
pub(super) const WEAK_PAWNS: Kind<4> = CASTLING.then([2, 3, 3, 2]);
/// Flags: a rook attacks our minor piece; a knight attacks our bishop; a pawn defends our bishop; a pawn defends our
/// knight in their half of the board.
pub(super) const MINOR_PIECES: Kind<1> = WEAK_PAWNS.then([WHICH]);
/// How many of our pawns are isolated, and half the number of those that can safely step forward.
pub(super) const PAWN_STRUCTURE: Kind<2> = MINOR_PIECES.then([4, 4]);

/// The rows that networks of format version 2 use.
pub(crate) const ROWS_OF_VERSION_2: usize = 2 * PAWN_STRUCTURE.end();

/// For each pawn: its rank (0 for the second), and flags for its neighbours and for what stands in its way.
pub(super) const PAWN: Kind<2> = PAWN_STRUCTURE.then([6, FLAGS]);
/// For each pawn: flags for what could attack it, and for what holds it.
pub(super) const PAWN_AS_TARGET: Kind<1> = PAWN.then([FLAGS]);
/// The number of files from the first pawn to the last, halved; how many of our pawns are rammed; how many are
/// unopposed.
pub(super) const PAWN_FRONT: Kind<3> = PAWN_AS_TARGET.then([5, 5, 4]);
/// For each of our men that they attack, but the king: its role, and flags for its attackers and defenders.
pub(super) const CONTESTED_MAN: Kind<2> = PAWN_FRONT.then([5, FLAGS]);
/// For each square next to our king that they attack: whether it is on the king's file, and flags for its attackers and
/// defenders.
pub(super) const KING_RING: Kind<2> = CONTESTED_MAN.then([2, FLAGS]);
/// Within two steps of our king: half the squares that they attack, those that they attack twice, and our pieces.
pub(super) const KING_ZONE: Kind<3> = KING_RING.then([8, 6, 4]);
/// For each piece: its role (0 for a knight), its safe moves, those of them that go forward, and whether it is left
/// alone, attacked, or attacked by a cheaper man.
pub(super) const FREEDOM: Kind<4> = KING_ZONE.then([4, 8, 4, 3]);
/// For each piece: its role (0 for a knight), how many men it attacks that no pawn defends, how many attacked men it
/// alone defends, how many pieces it defends, and whether it has no defender, one piece, or more.
pub(super) const DUTIES: Kind<5> = FREEDOM.then([4, 3, 3, 3, 3]);
/// Half the squares in their half that only we attack, and the central squares that only we attack twice.
pub(super) const SPACE: Kind<2> = DUTIES.then([6, 8]);

/// The rows that networks of format version 3 use.
pub(crate) const ROWS_OF_VERSION_3: usize = 2 * SPACE.end();

const _: () = assert!(ROWS_OF_VERSION_3 <= FEATURE_ROWS);

/// A feature for each combination of `N` facts.
#[derive(Clone, Copy)]
pub(super) struct Kind<const N: usize> {
    first: usize,
    /// How many values each fact can take. A larger value is clamped to the last one.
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
        Feature { number: (self.first + number) as u32, owner }
    }
}
