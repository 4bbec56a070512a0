//! A valid position, and how a move changes it.

use crate::castling::back_rank;
use crate::{Bitboard, Color, IllegalMove, Move, Piece, Role, Setup, Square, attacks, keys};

/// A position that the rules can be applied to: one king a side, at most 16 men a side, no pawn on a back rank, and the
/// side that has just moved not in check. The default is the start of a standard game.
#[derive(Clone, PartialEq, Eq)]
pub struct Position {
    by_role: [Bitboard; 6],
    by_color: [Bitboard; 2],
    board: [Option<Piece>; 64],
    castling_rooks: Bitboard,
    checkers: Bitboard,
    pinned: Bitboard,
    /// The Zobrist key of the side to move, the castling rights and the en passant square.
    state_key: u64,
    /// The Zobrist keys of White's non-pawn men, of Black's, and of all pawns.
    part_keys: [u64; 3],
    turn: Color,
    en_passant: Option<Square>,
    halfmove_clock: u16,
    fullmove_number: u16,
}

const PAWN_PART: usize = 2;

impl Position {
    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// What stands on a square.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    /// The squares of all men.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The squares of one side's men.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// The squares of both sides' men of one role.
    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    /// The squares of one side's men of one role.
    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// Where a side's king stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        Square::from_index(self.pieces(color, Role::King).0.trailing_zeros() as usize)
    }

    /// The rooks that still have the right to castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// Where a pawn may land by capturing en passant. Set only when such a capture is legal.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// Half-moves since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    /// The number of the move about to be played, from 1.
    #[inline(always)]
    pub fn fullmove_number(&self) -> u16 {
        self.fullmove_number
    }

    /// The pieces that give check.
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// The men of the side to move that alone shield their king from a slider.
    #[inline(always)]
    pub fn pinned(&self) -> Bitboard {
        self.pinned
    }

    /// The Zobrist key: it covers all that the repetition rule compares. Its value may change between releases.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.state_key ^ self.part_keys[0] ^ self.part_keys[1] ^ self.part_keys[PAWN_PART]
    }

    /// The bishops and queens of both sides.
    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.by_role(Role::Bishop) | self.by_role(Role::Queen)
    }

    /// The rooks and queens of both sides.
    #[inline(always)]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.by_role(Role::Rook) | self.by_role(Role::Queen)
    }

    /// The men of `color` that attack a square, with `occupied` as the blockers for sliders.
    #[inline(always)]
    pub fn attackers(&self, square: Square, color: Color, occupied: Bitboard) -> Bitboard {
        let attackers = attacks::pawn(!color, square) & self.by_role(Role::Pawn)
            | attacks::knight(square) & self.by_role(Role::Knight)
            | attacks::king(square) & self.by_role(Role::King)
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders();
        attackers & self.by_color(color)
    }

    #[inline(always)]
    pub(crate) fn is_attacked(&self, square: Square, color: Color, occupied: Bitboard) -> bool {
        self.attackers(square, color, occupied).any()
    }

    /// The role that a move captures, if any.
    #[inline(always)]
    pub fn captured(&self, mv: Move) -> Option<Role> {
        if mv.is_plain() {
            return self.piece_at(mv.to()).map(Piece::role);
        }
        self.piece_at(mv.capture_square()).filter(|piece| piece.color() != self.turn).map(Piece::role)
    }

    /// The position after a move.
    pub fn play(&self, mv: Move) -> Result<Position, IllegalMove> {
        if !self.is_legal(mv) {
            return Err(self.find_move(mv.from(), mv.to(), mv.promotion()).err().unwrap_or(IllegalMove::OtherPosition));
        }
        let mut next = self.clone();
        next.play_unchecked(mv);
        Ok(next)
    }

    /// The position after the side to move passes, as in analysis. `None` in check.
    pub fn pass(&self) -> Option<Position> {
        (!self.in_check()).then(|| {
            let mut next = self.clone();
            next.pass_unchecked();
            next
        })
    }

    /// Places the men of a set-up, with no castling right or en passant square yet. The caller checks validity.
    pub(crate) fn with_men(setup: &Setup) -> Position {
        let mut position = Position {
            by_role: Default::default(),
            by_color: Default::default(),
            board: [None; 64],
            castling_rooks: Bitboard::EMPTY,
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            state_key: setup.turn.pick(0, keys::BLACK_TO_MOVE),
            part_keys: [0; 3],
            turn: setup.turn,
            en_passant: None,
            halfmove_clock: setup.halfmove_clock,
            fullmove_number: setup.fullmove_number.max(1),
        };
        for square in Bitboard::FULL {
            if let Some(piece) = setup.board[square.index()] {
                position.put(piece, square);
            }
        }
        position.find_checks_and_pins();
        position
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_role[piece.role().index()] ^= square;
        self.by_color[piece.color().index()] ^= square;
        let part = if piece.role() == Role::Pawn { PAWN_PART } else { piece.color().index() };
        self.part_keys[part] ^= keys::piece(piece, square);
    }

    #[inline(always)]
    fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.board[square.index()] = Some(piece);
    }

    #[inline(always)]
    fn lift(&mut self, square: Square) -> Option<Piece> {
        let piece = self.board[square.index()].take()?;
        self.toggle(piece, square);
        Some(piece)
    }

    #[inline(always)]
    pub(crate) fn toggle_castling_rights(&mut self, rooks: Bitboard) {
        self.castling_rooks ^= rooks;
        for rook in rooks {
            self.state_key ^= keys::castling(rook);
        }
    }

    /// Sets the en passant square to `square`, which a pawn has just passed, if a capture there is legal.
    #[inline(always)]
    pub(crate) fn offer_en_passant(&mut self, square: Square) {
        if self.en_passant_capturers(square).any() {
            self.en_passant = Some(square);
            self.state_key ^= keys::en_passant(square);
        }
    }

    #[inline(always)]
    fn hand_over_turn(&mut self) {
        if let Some(square) = self.en_passant.take() {
            self.state_key ^= keys::en_passant(square);
        }
        self.fullmove_number = self.fullmove_number.saturating_add(self.turn.pick(0, 1));
        self.turn = !self.turn;
        self.state_key ^= keys::BLACK_TO_MOVE;
        self.find_checks_and_pins();
    }

    #[inline(always)]
    fn find_checks_and_pins(&mut self) {
        let king = self.king(self.turn);
        let enemies = self.by_color(!self.turn);
        let leapers = attacks::pawn(self.turn, king) & self.by_role(Role::Pawn)
            | attacks::knight(king) & self.by_role(Role::Knight);
        let sliders =
            attacks::diagonals(king) & self.diagonal_sliders() | attacks::straights(king) & self.straight_sliders();
        let mut checkers = leapers & enemies;
        let mut shields = Bitboard::EMPTY;
        for slider in sliders & enemies {
            let blockers = attacks::between(king, slider) & self.occupied();
            checkers |= if blockers.is_empty() { slider.into() } else { Bitboard::EMPTY };
            shields |= if blockers.has_several() { Bitboard::EMPTY } else { blockers };
        }
        self.checkers = checkers;
        self.pinned = shields & !enemies;
    }
}

/// For the search only: making moves without a legality test, and partial Zobrist keys.
pub trait Unchecked {
    /// Plays `mv`, which must be legal.
    fn play_unchecked(&mut self, mv: Move);
    /// Plays a null move. The side to move must not be in check.
    fn pass_unchecked(&mut self);
    /// The key after `mv`, for prefetching. It is wrong for castling, en passant and promotions, and whenever the
    /// castling rights or the en passant square change.
    fn likely_key_after(&self, mv: Move) -> u64;
    /// A hash of all pawns.
    fn pawn_key(&self) -> u64;
    /// A hash of one side's men other than pawns.
    fn piece_key(&self, color: Color) -> u64;
}

impl Unchecked for Position {
    #[inline(always)]
    fn play_unchecked(&mut self, mv: Move) {
        let us = self.turn;
        let from = mv.from();
        let to = mv.to();
        let Some(piece) = self.lift(from) else { return };
        let taken = self.lift(mv.capture_square());
        let mut resets_clock = taken.is_some() | (piece.role() == Role::Pawn);
        if mv.is_plain() {
            self.put(piece, to);
        } else if let Some(side) = mv.castling_side() {
            self.put(piece, side.king_target(from));
            self.put(Piece::new(us, Role::Rook), side.rook_target(from));
            resets_clock = false;
        } else {
            self.put(Piece::new(us, mv.promotion().unwrap_or(Role::Pawn)), to);
        }
        self.halfmove_clock = if resets_clock { 0 } else { self.halfmove_clock.saturating_add(1) };

        let disturbed = if piece.role() == Role::King { back_rank(us) } else { from.into() } | to;
        self.toggle_castling_rights(self.castling_rooks & disturbed);
        self.hand_over_turn();
        if (piece.role() == Role::Pawn) & (from.index().abs_diff(to.index()) == 16) {
            self.offer_en_passant(Square::from_index(from.index().midpoint(to.index())));
        }
    }

    #[inline(always)]
    fn pass_unchecked(&mut self) {
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.hand_over_turn();
    }

    #[inline(always)]
    fn likely_key_after(&self, mv: Move) -> u64 {
        let key = |stands_on, square| self.piece_at(stands_on).map_or(0, |piece| keys::piece(piece, square));
        let from = mv.from();
        let to = mv.to();
        self.key() ^ keys::BLACK_TO_MOVE ^ key(from, from) ^ key(from, to) ^ key(to, to)
    }

    #[inline(always)]
    fn pawn_key(&self) -> u64 {
        self.part_keys[PAWN_PART]
    }

    #[inline(always)]
    fn piece_key(&self, color: Color) -> u64 {
        self.part_keys[color.index()]
    }
}
