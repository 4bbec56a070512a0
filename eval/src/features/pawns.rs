//! Passed pawns, and the pawn structure. All squares here are seen from our end of the board.

use urok_cpu::Cpu;
use urok_movegen::internal::distance;
use urok_movegen::{Bitboard, Color, File, Rank, Square, attacks};

use super::kinds::{ESCORT, PASSED_PAWN, PAWN, PAWN_AS_TARGET, PAWN_FRONT, PAWN_STRUCTURE, RACE};
use super::squares::{and_above, and_below, colours_of, files_of, step_down};
use super::{Feature, Survey, count};

impl<C: Cpu, V: FnMut(Feature)> Survey<'_, C, V> {
    #[inline(always)]
    pub(super) fn note_passed_pawns(&mut self) {
        let us = self.us;
        let them = self.them;
        let pawns = us.relative(us.pawns);
        let passed = pawns & !and_below(us.relative(them.pawns | them.attacks.by_pawns) | step_down(pawns));
        if passed.is_empty() {
            return;
        }

        let our_king = us.king.relative_to(us.color);
        let their_king = them.king.relative_to(us.color);
        let taken = us.relative(self.occupied());
        let held = us.relative(them.attacks.any & !us.attacks.any);
        let obstacles = us.relative(them.men | them.attacks.any);
        let supported = attacks::pawns(Color::White, pawns | step_down(pawns));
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

    #[inline(always)]
    pub(super) fn note_each_pawn(&mut self) {
        let us = self.us;
        let them = self.them;
        let pawns = us.relative(us.pawns);
        let supported = us.relative(us.attacks.by_pawns);
        let in_phalanx = step_down(supported);
        let isolated = !files_of(supported);
        let has_neighbour_level_or_behind = and_above(in_phalanx);
        let doubled = and_below(step_down(pawns));
        let rammed = step_down(us.relative(them.pawns));
        let opposed = and_below(rammed);
        let blocked = step_down(us.relative(self.occupied()));
        let held_back = step_down(us.relative(them.attacks.by_pawns));
        let meets_a_sentry = and_below(us.relative(them.attacks.by_pawns));
        // The next flag tells a phalanx from an isolated pawn, so they can share one.
        let structure = [
            supported,
            in_phalanx | isolated,
            has_neighbour_level_or_behind,
            doubled,
            opposed,
            blocked,
            held_back,
            meets_a_sentry,
        ];
        let exposure = [
            us.relative(colours_of(us.bishops)),
            us.relative(colours_of(them.bishops)),
            rammed,
            supported,
            us.relative(us.attacks.any),
            opposed,
            us.relative(us.king_zone()),
            us.relative(them.king_zone()),
        ];
        for pawn in pawns {
            self.note(PAWN, [pawn.rank().index() - 1, self.flags(structure, pawn)]);
            self.note(PAWN_AS_TARGET, [self.flags(exposure, pawn)]);
        }

        let files = and_below(us.pawns | them.pawns).0 as u8;
        let span = 8_u32.saturating_sub(files.leading_zeros() + files.trailing_zeros()) as usize;
        self.note(PAWN_FRONT, [span / 2, count(pawns & rammed), count(pawns & !opposed)]);
    }
}
