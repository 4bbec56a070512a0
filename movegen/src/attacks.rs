//! The squares that each piece attacks.
//!
//! Sliders use kindergarten bitboards: one multiplication gathers the six inner squares of a line into an index.
//! The tables take 8 KB. Magic bitboards' much larger tables would push the network's weights out of the cache.

use crate::{Bitboard, Color, File, Piece, Rank, Role, Square};

/// An offset on the board: (files to the right, ranks up).
type Step = (i8, i8);

const KING_STEPS: [Step; 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
const KNIGHT_STEPS: [Step; 8] = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

const A_FILE: u64 = Bitboard::file(File::A).0;
/// Multiplying by the b-file brings the files b to g of a rank or a diagonal to the top six bits.
const GATHER_FILES: u64 = Bitboard::file(File::B).0;
/// Multiplying by the diagonal c2-h7 does the same for a2 to a7.
const GATHER_RANKS: u64 = 0x0080_4020_1008_0400;

/// Builds an array at compile time, where iterators cannot be used.
macro_rules! table {
    ($length:expr, $blank:expr, |$index:ident| $entry:expr) => {{
        let mut table = [$blank; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

static KING: [u64; 64] = leaps(&KING_STEPS);
static KNIGHT: [u64; 64] = leaps(&KNIGHT_STEPS);
static PAWN: [[u64; 64]; 2] = [leaps(&[(-1, 1), (1, 1)]), leaps(&[(-1, -1), (1, -1)])];

/// The two diagonals through each square.
static DIAGONALS: [[u64; 2]; 64] =
    table!(64, [0; 2], |index| [slide_both_ways(index, (1, 1), 0), slide_both_ways(index, (1, -1), 0)]);

/// By the slider's file and the gathered blockers: the files that it reaches, on every rank.
static FILES_REACHED: [[u64; 64]; 8] =
    table!(8, [0; 64], |file| table!(64, 0, |inner| slide_both_ways(file, (1, 0), (inner as u64) << 1) * A_FILE));

/// By the slider's rank and the gathered blockers: the squares of the a-file that it reaches.
static RANKS_REACHED: [[u64; 64]; 8] = table!(8, [0; 64], |rank| reach_on_a_file(rank));

static BETWEEN: [[u64; 64]; 64] = table!(64, [0; 64], |from| squares_between(from));

const fn leaps(steps: &[Step]) -> [u64; 64] {
    table!(64, 0, |from| {
        let mut reached = 0;
        let mut next = 0;
        while next < steps.len() {
            reached |= slide(from, steps[next], u64::MAX);
            next += 1;
        }
        reached
    })
}

/// The squares from `from` in one direction, up to and including the first blocker.
const fn slide(from: usize, step @ (files, ranks): Step, blockers: u64) -> u64 {
    let Some(next) = Square::from_index(from).offset(files, ranks) else { return 0 };
    let bit = Bitboard::square(next).0;
    if blockers & bit != 0 { bit } else { bit | slide(next.index(), step, blockers) }
}

const fn slide_both_ways(from: usize, (files, ranks): Step, blockers: u64) -> u64 {
    slide(from, (files, ranks), blockers) | slide(from, (-files, -ranks), blockers)
}

const fn reach_on_a_file(rank: usize) -> [u64; 64] {
    const INNER: u64 = A_FILE << 16 >> 8;
    let mut reach = [0; 64];
    let mut blockers = 0u64;
    loop {
        reach[gather(blockers, GATHER_RANKS)] = slide_both_ways(rank * 8, (0, 1), blockers);
        blockers = blockers.wrapping_sub(INNER) & INNER;
        if blockers == 0 {
            return reach;
        }
    }
}

const fn squares_between(from: usize) -> [u64; 64] {
    let mut between = [0; 64];
    let mut direction = 0;
    while direction < KING_STEPS.len() {
        let (files, ranks) = KING_STEPS[direction];
        let mut square = Square::from_index(from);
        let mut passed = 0;
        while let Some(next) = square.offset(files, ranks) {
            between[next.index()] = passed;
            passed |= Bitboard::square(next).0;
            square = next;
        }
        direction += 1;
    }
    between
}

#[inline(always)]
const fn gather(blockers: u64, multiplier: u64) -> usize {
    (blockers.wrapping_mul(multiplier) >> 58) as usize
}

/// What a pawn of `color` attacks.
#[inline(always)]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    Bitboard(PAWN[color.index()][from.index()])
}

/// What any of these pawns of `color` attacks.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    let ahead = pawns.forward(color);
    ahead.west() | ahead.east()
}

/// What a knight attacks.
#[inline(always)]
pub fn knight(from: Square) -> Bitboard {
    Bitboard(KNIGHT[from.index()])
}

/// What a king attacks.
#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    Bitboard(KING[from.index()])
}

/// What a bishop attacks, the first blocker in each direction included.
#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    let reached = &FILES_REACHED[from.index() % 8];
    let along = |diagonal: u64| reached[gather(occupied.0 & diagonal, GATHER_FILES)] & diagonal;
    let [rising, falling] = DIAGONALS[from.index()];
    Bitboard(along(rising) | along(falling))
}

/// What a rook attacks, the first blocker in each direction included.
#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let file = from.index() % 8;
    let rank = from.index() / 8;
    let on_rank = FILES_REACHED[file][(occupied.0 >> (8 * rank + 1)) as usize % 64];
    let on_file = RANKS_REACHED[rank][gather(occupied.0 >> file & A_FILE, GATHER_RANKS)];
    Bitboard(on_rank & Bitboard::rank(Rank::First).0 << (8 * rank) | on_file << file)
}

/// What any piece attacks.
#[inline(always)]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.role() {
        Role::Pawn => pawn(piece.color(), from),
        Role::Knight => knight(from),
        Role::Bishop => bishop(from, occupied),
        Role::Rook => rook(from, occupied),
        Role::Queen => bishop(from, occupied) | rook(from, occupied),
        Role::King => king(from),
    }
}

/// The squares strictly between two on one rank, file or diagonal; otherwise none.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    Bitboard(BETWEEN[from.index()][to.index()])
}

/// What a bishop attacks on an empty board.
#[inline(always)]
pub(crate) fn diagonals(from: Square) -> Bitboard {
    let [rising, falling] = DIAGONALS[from.index()];
    Bitboard(rising | falling)
}

/// What a rook attacks on an empty board.
#[inline(always)]
pub(crate) fn straights(from: Square) -> Bitboard {
    Bitboard(A_FILE << (from.index() % 8) ^ 0xFF << (from.index() / 8 * 8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sliders_stop_at_the_first_blocker() {
        let mut random = fastrand::Rng::with_seed(1);
        for index in (0..64).cycle().take(20_000) {
            let from = Square::from_index(index);
            let occupied = random.u64(..) & random.u64(..);
            let walk = |a, b| slide_both_ways(index, a, occupied) | slide_both_ways(index, b, occupied);
            assert_eq!(rook(from, Bitboard(occupied)).0, walk((1, 0), (0, 1)));
            assert_eq!(bishop(from, Bitboard(occupied)).0, walk((1, 1), (1, -1)));
        }
    }
}
