//! King safety features: the right to castle, the squares around the king, the checks that the opponent could give,
//! and pins and discovered attacks.

use urok_cpu::Cpu;
use urok_movegen::{Bitboard, Square, attacks};

use super::kinds::{CASTLING, KING_RING, KING_ZONE, OTHER_CHECKS, PINS, PINS_AT_WORK, SAFE_CHECKS};
use super::squares::ranks_above;
use super::{Feature, Survey, count, which};

impl<C: Cpu, V: FnMut(Feature)> Survey<'_, C, V> {
    #[inline(always)]
    pub(super) fn note_castling(&mut self) {
        self.note(CASTLING, [count(self.us.castling_rooks)]);
    }

    #[inline(always)]
    pub(super) fn note_king_zone(&mut self) {
        let zone = self.us.king_zone();
        let theirs = &self.them.attacks;
        self.note(KING_ZONE, [count(zone & theirs.any) / 2, count(zone & theirs.twice), count(zone & self.us.pieces)]);
    }

    #[inline(always)]
    pub(super) fn note_king_ring(&mut self) {
        let us = self.us;
        let ours = &self.us.attacks;
        let theirs = &self.them.attacks;
        let in_front = us.relative(ranks_above(us.king.relative_to(us.color)));
        let contest = [
            us.men,
            in_front,
            ours.twice,
            ours.thrice,
            theirs.twice,
            theirs.thrice,
            theirs.by_queens,
            theirs.by_light_men(),
        ];
        for square in ours.by_king & theirs.any {
            self.note(KING_RING, [(square.file() == us.king.file()).into(), self.flags(contest, square)]);
        }
    }

    #[inline(always)]
    pub(super) fn note_checks(&mut self) {
        let us = self.us;
        let them = self.them;
        let ours = &self.us.attacks;
        let theirs = &self.them.attacks;
        let diagonal = attacks::bishop(us.king, self.occupied()) & !them.men;
        let straight = attacks::rook(us.king, self.occupied()) & !them.men;
        let knight = attacks::knight(us.king) & !them.men & theirs.by_knights;
        let bishop = diagonal & theirs.by_bishops;
        let rook = straight & theirs.by_rooks;
        let lesser = knight | bishop | rook;
        let queen = (diagonal | straight) & theirs.by_queens;

        let weak = theirs.twice & !ours.twice & (ours.by_king | ours.by_queens);
        let safe = !ours.any | weak;
        let beside_king = weak & ours.by_king;
        let safe_checks = [knight & safe, bishop & safe, rook & safe, queen & (!ours.any | beside_king)];
        self.note(SAFE_CHECKS, [count(ours.by_king & !us.men & !theirs.any), which(safe_checks)]);

        let others = [queen & beside_king, lesser & weak, lesser & !safe, (lesser | queen) & us.men];
        self.note(OTHER_CHECKS, [count((lesser | queen) & !ours.any), which(others)]);
    }

    #[inline(always)]
    pub(super) fn note_pins(&mut self) {
        let us = self.us;
        let them = self.them;
        let of_king = self.shields(us.king, them.bishops | them.queens, them.rooks | them.queens);
        let mut of_queen = Bitboard::EMPTY;
        for queen in us.queens {
            of_queen |= self.shields(queen, them.bishops, them.rooks);
        }
        self.note(
            PINS,
            [which([of_king & us.pawns, of_king & us.pieces, of_king & them.pieces, of_queen & us.pieces])],
        );

        let attacked_again = us.pieces & (them.attacks.twice | them.attacks.by_pawns);
        let at_work =
            [of_king & attacked_again, of_queen & attacked_again, of_queen & them.pieces, of_queen & us.pawns];
        self.note(PINS_AT_WORK, [which(at_work)]);
    }

    /// The men, of either side, that stand alone between `target` and one of these attackers.
    #[inline(always)]
    fn shields(&self, target: Square, diagonal: Bitboard, straight: Bitboard) -> Bitboard {
        let mut shields = Bitboard::EMPTY;
        let in_line =
            attacks::bishop(target, Bitboard::EMPTY) & diagonal | attacks::rook(target, Bitboard::EMPTY) & straight;
        for attacker in in_line {
            let between = attacks::between(target, attacker) & self.occupied();
            shields |= if between.has_several() { Bitboard::EMPTY } else { between };
        }
        shields
    }
}
