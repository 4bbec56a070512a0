//! Legal move generation with check and pin masks: no move is made just to see whether it leaves the king in check.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use crate::castling::back_rank;
use crate::{Bitboard, Color, Move, Position, Rank, Role, Square, attacks};

/// No position has more moves than fifteen queens of 27 moves each and a king.
pub const MAX_MOVES: usize = 15 * 27 + 8;

/// A subset of the legal moves, for staged move generation: a search can put off generating the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Captures and promotions.
    Noisy,
    /// All other moves, castling included.
    Quiet,
    /// Both.
    All,
}

/// The moves of one position, as a slice that needs no allocation.
#[derive(Clone, Debug, Default)]
pub struct MoveList(ArrayVec<Move, MAX_MOVES>);

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

/// Receives moves as bitboards of targets, so that they can be counted without being listed.
trait Sink {
    fn single(&mut self, mv: Move);
    fn piece_moves(&mut self, from: Square, targets: Bitboard);
    /// Pawn moves to `targets`. Each starts on the square whose index is the target's minus `step`.
    fn pawn_moves(&mut self, step: i8, targets: Bitboard);
    fn promotions(&mut self, step: i8, targets: Bitboard);
}

struct Visitor<F>(F);

impl<F: FnMut(Move)> Sink for Visitor<F> {
    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self.0(mv);
    }

    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.0(Move::plain(from, to));
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            self.0(Move::plain(to.shifted(-step), to));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            for role in Role::PROMOTIONS {
                self.0(Move::promoting(to.shifted(-step), to, role));
            }
        }
    }
}

struct Counter(u32);

impl Sink for Counter {
    #[inline(always)]
    fn single(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece_moves(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn promotions(&mut self, _: i8, targets: Bitboard) {
        self.0 += 4 * targets.count();
    }
}

// All of move generation is inlined, so that it is compiled for the caller's CPU features with a constant stage.
impl Position {
    /// All legal moves, in no promised order.
    #[inline(always)]
    pub fn legal_moves(&self) -> MoveList {
        let mut list = MoveList::default();
        self.for_each_move(Stage::All, |mv| list.0.push(mv));
        list
    }

    /// Calls `visit` with each legal move of a stage.
    #[inline(always)]
    pub fn for_each_move(&self, stage: Stage, visit: impl FnMut(Move)) {
        self.generate(stage, None, &mut Visitor(visit));
    }

    /// How many legal moves there are. Faster than listing them.
    #[inline(always)]
    pub fn count_moves(&self) -> usize {
        let mut counter = Counter(0);
        self.generate(Stage::All, None, &mut counter);
        counter.0 as usize
    }

    #[inline(always)]
    fn generate(&self, stage: Stage, attacked: Option<Bitboard>, sink: &mut impl Sink) {
        let us = self.turn();
        let targets = match stage {
            Stage::Noisy => self.by_color(!us),
            Stage::Quiet => !self.occupied(),
            Stage::All => !self.by_color(us),
        };
        let allowed = self.squares_that_answer_check();
        if allowed.any() {
            self.generate_pawn_moves(stage, allowed, sink);
            self.generate_piece_moves(targets & allowed, sink);
        }
        match attacked {
            Some(attacked) if !self.in_check() => {
                sink.piece_moves(self.king(us), attacks::king(self.king(us)) & targets & !attacked)
            }
            _ => self.generate_king_moves(targets, sink),
        }
        if stage != Stage::Quiet
            && let Some(square) = self.en_passant()
        {
            for from in self.en_passant_capturers(square) {
                sink.single(Move::en_passant(from, square));
            }
        }
        if stage != Stage::Noisy {
            for rook in self.castling_rooks() & back_rank(us) {
                if let Ok(mv) = self.castle_with(rook) {
                    sink.single(mv);
                }
            }
        }
    }

    /// The check mask: where a man other than the king may land. Every square if there is no check, and none in a
    /// double check.
    #[inline(always)]
    pub(crate) fn squares_that_answer_check(&self) -> Bitboard {
        match self.checkers().first() {
            None => Bitboard::FULL,
            Some(_) if self.checkers().has_several() => Bitboard::EMPTY,
            Some(checker) => attacks::between(self.king(self.turn()), checker) | checker,
        }
    }

    /// The squares that the pinned man on `square` may move to: the line from its king up to and including the pinner.
    #[inline(always)]
    pub(crate) fn pin_line(&self, square: Square) -> Bitboard {
        let king = self.king(self.turn());
        let others = self.occupied() ^ square;
        if attacks::diagonals(king).contains(square) {
            attacks::bishop(king, others) & attacks::bishop(square, others)
        } else {
            attacks::rook(king, others) & attacks::rook(square, others)
        }
    }

    #[inline(always)]
    fn generate_pawn_moves(&self, stage: Stage, allowed: Bitboard, sink: &mut impl Sink) {
        let us = self.turn();
        let pawns = self.pieces(self.turn(), Role::Pawn);
        let mut targets = PawnTargets::of(self, pawns & !self.pinned());
        for pawn in pawns & self.pinned() {
            targets.add(PawnTargets::of(self, pawn.into()), self.pin_line(pawn));
        }
        let ahead = us.pick(8, -8);
        let last_rank = back_rank(!us);
        let ordinary = allowed & !last_rank;
        let promoting = allowed & last_rank;
        if stage != Stage::Quiet {
            sink.pawn_moves(ahead - 1, targets.west & ordinary);
            sink.pawn_moves(ahead + 1, targets.east & ordinary);
            if ((targets.west | targets.east | targets.single) & promoting).any() {
                sink.promotions(ahead - 1, targets.west & promoting);
                sink.promotions(ahead + 1, targets.east & promoting);
                sink.promotions(ahead, targets.single & promoting);
            }
        }
        if stage != Stage::Noisy {
            sink.pawn_moves(ahead, targets.single & ordinary);
            sink.pawn_moves(2 * ahead, targets.double & ordinary);
        }
    }

    #[inline(always)]
    fn generate_piece_moves(&self, targets: Bitboard, sink: &mut impl Sink) {
        let free = self.by_color(self.turn()) & !self.pinned();
        let occupied = self.occupied();
        for from in self.by_role(Role::Knight) & free {
            sink.piece_moves(from, attacks::knight(from) & targets);
        }
        for from in self.diagonal_sliders() & free {
            sink.piece_moves(from, attacks::bishop(from, occupied) & targets);
        }
        for from in self.straight_sliders() & free {
            sink.piece_moves(from, attacks::rook(from, occupied) & targets);
        }
        let king = self.king(self.turn());
        let slide_along_pin =
            self.diagonal_sliders() & attacks::diagonals(king) | self.straight_sliders() & attacks::straights(king);
        for from in slide_along_pin & self.pinned() {
            sink.piece_moves(from, self.pin_line(from) & targets);
        }
    }

    #[inline(always)]
    fn generate_king_moves(&self, targets: Bitboard, sink: &mut impl Sink) {
        let king = self.king(self.turn());
        let mut safe = Bitboard::EMPTY;
        for to in attacks::king(king) & targets {
            safe |= if self.is_safe_for_king(to) { to.into() } else { Bitboard::EMPTY };
        }
        sink.piece_moves(king, safe);
    }

    /// Whether `square` is unattacked once the king is off the board, so that it cannot step back along a checking ray.
    #[inline(always)]
    pub(crate) fn is_safe_for_king(&self, square: Square) -> bool {
        !self.is_attacked(square, !self.turn(), self.occupied() ^ self.pieces(self.turn(), Role::King))
    }

    /// The pawns that may legally capture en passant on `square`. Two pawns leave one rank at once, which the pin mask
    /// does not cover, so each capture is tested on the resulting occupancy.
    #[inline(always)]
    pub(crate) fn en_passant_capturers(&self, square: Square) -> Bitboard {
        let us = self.turn();
        let victim = Bitboard::from(square).forward(!us);
        let mut capturers = Bitboard::EMPTY;
        for from in attacks::pawn(!us, square) & self.pieces(us, Role::Pawn) {
            let occupied = self.occupied() ^ from ^ victim ^ square;
            if (self.attackers(self.king(us), !us, occupied) & !victim).is_empty() {
                capturers |= from;
            }
        }
        capturers
    }
}

/// Quiet move generation for the search, which has already computed the squares that the opponent attacks.
pub trait QuietMoves {
    /// Calls `visit` with each move of [`Stage::Quiet`]. `attacked` holds the squares that the opponent attacks; it is
    /// ignored when in check.
    fn for_each_quiet_move(&self, attacked: Bitboard, visit: impl FnMut(Move));
}

impl QuietMoves for Position {
    #[inline(always)]
    fn for_each_quiet_move(&self, attacked: Bitboard, visit: impl FnMut(Move)) {
        self.generate(Stage::Quiet, Some(attacked), &mut Visitor(visit));
    }
}

/// The target squares of some pawns of the side to move, by kind of move. En passant is not included.
pub(crate) struct PawnTargets {
    single: Bitboard,
    double: Bitboard,
    west: Bitboard,
    east: Bitboard,
}

impl PawnTargets {
    #[inline(always)]
    pub(crate) fn of(position: &Position, pawns: Bitboard) -> PawnTargets {
        let us: Color = position.turn();
        let ahead = pawns.forward(us);
        let empty = !position.occupied();
        let enemies = position.by_color(!us);
        let fourth_rank = us.pick(Bitboard::rank(Rank::Fourth), Bitboard::rank(Rank::Fifth));
        PawnTargets {
            single: ahead & empty,
            double: (ahead & empty).forward(us) & empty & fourth_rank,
            west: ahead.west() & enemies,
            east: ahead.east() & enemies,
        }
    }

    #[inline(always)]
    pub(crate) fn all(&self) -> Bitboard {
        self.single | self.double | self.west | self.east
    }

    #[inline(always)]
    fn add(&mut self, other: PawnTargets, within: Bitboard) {
        self.single |= other.single & within;
        self.double |= other.double & within;
        self.west |= other.west & within;
        self.east |= other.east & within;
    }
}
