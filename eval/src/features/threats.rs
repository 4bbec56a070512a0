//! Threat features: what the opponent threatens to win, now or after one more move.

use urok_cpu::Cpu;
use urok_movegen::{Bitboard, Rank, attacks};

use super::kinds::{
    CHALLENGED, CHASED, COMING_THREATS, CONTESTED_MAN, HANGING, LOOSE, MINOR_PIECES, PRESSED, PREY, WEAK_PAWNS,
};
use super::squares::FAR_HALF;
use super::{Feature, Survey, count, which};

impl<C: Cpu, V: FnMut(Feature)> Survey<'_, C, V> {
    #[inline(always)]
    pub(super) fn note_threats(&mut self) {
        let us = self.us;
        let ours = &self.us.attacks;
        let theirs = &self.them.attacks;
        let minors = us.knights | us.bishops;
        let by_minors = theirs.by_knights | theirs.by_bishops;
        let chased_rooks = us.rooks & (theirs.by_pawns | by_minors);
        let chased_queens = us.queens & (theirs.by_pawns | by_minors | theirs.by_rooks);
        let chased = [us.knights & theirs.by_pawns, us.bishops & theirs.by_pawns, chased_rooks, chased_queens];
        self.note(CHASED, [which(chased)]);

        let hanging = theirs.any & !ours.any;
        self.note(HANGING, [which([us.pawns & hanging, minors & hanging, us.rooks & hanging, us.queens & hanging])]);

        let thinly_guarded = !ours.twice & !ours.by_pawns;
        let outnumbered = theirs.twice & thinly_guarded;
        let tied = theirs.any & ours.any & thinly_guarded;
        let pressed = [us.pawns & outnumbered, (minors | us.rooks) & outnumbered, minors & by_minors, us.pieces & tied];
        self.note(PRESSED, [which(pressed)]);

        let challenged = [
            us.pawns & theirs.by_king & !ours.by_pawns,
            us.pawns & theirs.by_pawns,
            us.rooks & theirs.by_rooks,
            us.queens & theirs.by_queens,
        ];
        self.note(CHALLENGED, [which(challenged)]);

        let prey = us.pieces & (hanging | theirs.by_pawns) | chased_rooks | chased_queens;
        self.note(PREY, [count(prey), count(us.pawns & (hanging | outnumbered))]);
        self.note(LOOSE, [count(us.pieces & !ours.any), count(us.pawns & !ours.any)]);

        let weak_pawns = us.pawns & !ours.by_pawns;
        let targets = |attacked: Bitboard| count(weak_pawns & attacked);
        self.note(
            WEAK_PAWNS,
            [
                targets(theirs.by_knights),
                targets(theirs.by_bishops),
                targets(theirs.by_rooks),
                targets(theirs.by_queens),
            ],
        );

        let outposts = ours.by_pawns & us.relative(FAR_HALF);
        let of_minors = [
            minors & theirs.by_rooks,
            us.bishops & theirs.by_knights,
            us.bishops & ours.by_pawns,
            us.knights & outposts,
        ];
        self.note(MINOR_PIECES, [which(of_minors)]);
    }

    #[inline(always)]
    pub(super) fn note_contested_men(&mut self) {
        let us = self.us;
        let ours = &self.us.attacks;
        let theirs = &self.them.attacks;
        // The last two flags together name the cheapest attacker: a pawn, a minor piece, a rook, or none of them.
        let contest = [
            ours.any,
            ours.twice,
            ours.by_pawns | ours.thrice,
            ours.by_king,
            theirs.twice,
            theirs.thrice,
            theirs.by_light_men(),
            theirs.by_pawns | theirs.by_rooks & !theirs.by_light_men(),
        ];
        for square in (us.pawns | us.pieces) & theirs.any {
            self.note(CONTESTED_MAN, [us.role_index_on(square), self.flags(contest, square)]);
        }
    }

    #[inline(always)]
    pub(super) fn note_coming_threats(&mut self) {
        let us = self.us;
        let them = self.them;
        let ours = &self.us.attacks;
        let theirs = &self.them.attacks;
        let safe_pushes = self.their_pawn_pushes() & !ours.by_pawns & (theirs.any | !ours.any);
        let by_pawn = attacks::pawns(them.color, safe_pushes) & (us.pieces | us.king);

        let safe = !them.men & !ours.by_pawns & (!ours.any | theirs.twice & !ours.twice);
        let mut by_knight = Bitboard::EMPTY;
        let mut along_line = Bitboard::EMPTY;
        for queen in us.queens {
            by_knight |= attacks::knight(queen) & theirs.by_knights;
            along_line |= attacks::bishop(queen, self.occupied()) & theirs.by_bishops
                | attacks::rook(queen, self.occupied()) & theirs.by_rooks;
        }

        let mut hits_one = attacks::knight(us.king);
        let mut hits_two = Bitboard::EMPTY;
        for target in us.rooks | us.queens {
            hits_two |= hits_one & attacks::knight(target);
            hits_one |= attacks::knight(target);
        }
        let fork = hits_two & theirs.by_knights;
        self.note(COMING_THREATS, [which([by_pawn, by_knight & safe, along_line & theirs.twice & safe, fork & safe])]);
    }

    #[inline(always)]
    fn their_pawn_pushes(&self) -> Bitboard {
        let pawns = self.them.relative(self.them.pawns);
        let free = !self.them.relative(self.occupied());
        let step = |squares: Bitboard| Bitboard(squares.0 << 8) & free;
        self.them.relative(step(pawns | step(pawns) & Bitboard::rank(Rank::Third)))
    }
}
