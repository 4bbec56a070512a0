//! Passed pawns, and the pawn structure. All squares here are seen from our end of the board.

use urok_movegen::internal::distance;
use urok_movegen::{Bitboard, Color, File, Rank, Square, attacks};

use super::kinds::{ESCORT, PASSED_PAWN, PAWN_STRUCTURE, RACE};
use super::{Feature, Survey, count};

impl<V: FnMut(Feature)> Survey<'_, V> {
    #[inline(always)]
    pub(super) fn note_passed_pawns(&mut self) {
        let us = self.us;
        let them = self.them;
        let pawns = us.relative(us.pawns);
        let passed = pawns & !and_below(us.relative(them.pawns | them.attacks.by_pawns) | Bitboard(pawns.0 >> 8));
        if passed.is_empty() {
            return;
        }

        let our_king = us.king.relative_to(us.color);
        let their_king = them.king.relative_to(us.color);
        let taken = us.relative(self.occupied());
        let held = us.relative(them.attacks.any & !us.attacks.any);
        let obstacles = us.relative(them.men | them.attacks.any);
        let supported = attacks::pawns(Color::White, pawns | Bitboard(pawns.0 >> 8));
        let mut head_start = 0;
        for pawn in passed {
            let rank = pawn.rank().index() - 1;
            let ahead = Square::from_index((pawn.index() + 8) % 64);
            let hindrance = usize::from(taken.contains(ahead)) + usize::from((taken | held).contains(ahead));
            self.note(PASSED_PAWN, [rank, hindrance, distance(their_king, ahead).saturating_sub(1)]);
            let is_clear = (Bitboard(Bitboard::file(File::A).0 << ahead.index()) & obstacles).is_empty();
            let escort = distance(our_king, ahead).saturating_sub(1);
            self.note(ESCORT, [rank, escort, supported.contains(pawn).into(), is_clear.into()]);
            let goal = Square::new(pawn.file(), Rank::Eighth);
            head_start = head_start.max((distance(their_king, goal) + 1).saturating_sub(distance(pawn, goal)));
        }
        // Their piece material in four classes: none, up to a rook, up to two rooks (or a queen), or more.
        self.note(RACE, [them.force().div_ceil(5), count(passed) - 1, head_start]);
    }

    #[inline(always)]
    pub(super) fn note_pawn_structure(&mut self) {
        let us = self.us;
        let pawns = us.relative(us.pawns);
        let isolated = pawns & !files_of(us.attacks.by_pawns);
        let safe_steps = Bitboard(pawns.0 << 8) & !us.relative(self.occupied() | self.them.attacks.by_pawns);
        self.note(PAWN_STRUCTURE, [count(isolated), count(safe_steps) / 2]);
    }
}

/// The whole files on which these squares lie.
#[inline(always)]
pub(super) fn files_of(squares: Bitboard) -> Bitboard {
    Bitboard(u64::from(and_below(squares).0 as u8) * Bitboard::file(File::A).0)
}

/// South fill: these squares, and all below them on their files.
#[inline(always)]
fn and_below(Bitboard(mut squares): Bitboard) -> Bitboard {
    for ranks in [1, 2, 4] {
        squares |= squares >> (8 * ranks);
    }
    Bitboard(squares)
}
