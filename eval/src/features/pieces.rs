//! What each piece can do, once the attacks of both sides are known, and the space that they hold together.

use urok_cpu::Cpu;

use super::kinds::{DUTIES, FREEDOM, SPACE};
use super::side::Reach;
use super::squares::{FAR_HALF, WIDE_CENTRE, ranks_above};
use super::{Feature, Survey, count};

impl<C: Cpu, V: FnMut(Feature)> Survey<'_, C, V> {
    #[inline(always)]
    pub(super) fn note_each_piece(&mut self, reaches: &[Reach]) {
        let us = self.us;
        let ours = &self.us.attacks;
        let theirs = &self.them.attacks;
        let by_light_men = theirs.by_light_men();
        let by_cheaper = [theirs.by_pawns, theirs.by_pawns, by_light_men, by_light_men | theirs.by_rooks];
        // The piece that would go to a square is one of those that attack it, and then guards it no longer.
        let outnumbered = theirs.any & !ours.twice | theirs.twice & !ours.thrice & !ours.by_pawns;
        let targets = self.them.men & !theirs.by_pawns;
        let wards = us.men & theirs.any & !ours.twice;
        for &Reach { role, from, squares } in reaches {
            let role = role.index() - 1;
            let by_cheaper = by_cheaper[role % 4];
            let safe = squares & !(us.men | outnumbered | by_cheaper);
            let forward = us.relative(safe) & ranks_above(from.relative_to(us.color));
            let danger = usize::from(theirs.any.contains(from)) + usize::from(by_cheaper.contains(from));
            self.note(FREEDOM, [role, count(safe), count(forward), danger]);

            let guards =
                usize::from(ours.any.contains(from)) + usize::from((ours.twice | ours.by_pawns).contains(from));
            self.note(
                DUTIES,
                [role, count(squares & targets), count(squares & wards), count(squares & us.pieces), guards],
            );
        }
    }

    #[inline(always)]
    pub(super) fn note_space(&mut self) {
        let ours = &self.us.attacks;
        let theirs = &self.them.attacks;
        let unopposed = self.us.relative(ours.any & !theirs.any) & FAR_HALF;
        let dominated = ours.twice & !theirs.twice & !theirs.by_pawns & WIDE_CENTRE;
        self.note(SPACE, [count(unopposed) / 2, count(dominated)]);
    }
}
