//! Material features, and how our pawns suit our bishop and rooks.

use urok_cpu::Cpu;
use urok_movegen::Bitboard;

use super::kinds::{ARMY, LEAD, ROOK_FILES, SINGLE_BISHOP};
use super::squares::files_of;
use super::{Feature, Survey, count};

impl<C: Cpu, V: FnMut(Feature)> Survey<'_, C, V> {
    #[inline(always)]
    pub(super) fn note_army(&mut self) {
        let us = self.us;
        let them = self.them;
        self.note(LEAD, [count(us.pawns), (us.force() + 7).saturating_sub(them.force())]);
        self.note(ARMY, [count(us.pawns), count(us.knights), count(us.bishops), count(us.rooks), count(us.queens)]);

        if count(us.bishops) == 1 {
            let colour = if (us.bishops & Bitboard::DARK).any() { Bitboard::DARK } else { !Bitboard::DARK };
            let is_opposite = them.bishops.any() & (them.bishops & colour).is_empty();
            self.note(SINGLE_BISHOP, [count(us.pawns & colour), is_opposite.into()]);
        }

        let on_half_open_files = us.rooks & !files_of(us.pawns);
        self.note(ROOK_FILES, [count(on_half_open_files), count(on_half_open_files & !files_of(them.pawns))]);
    }
}
