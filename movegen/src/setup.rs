//! Setting up a board freely, and validating it as a position.

use crate::castling::back_rank;
use crate::{Bitboard, CastlingSide, Color, File, Piece, Position, Rank, Role, Square};

/// A position under construction. `Position::try_from` checks it.
///
/// Harmless faults are repaired: a castling right without its rook or king, and an impossible en passant square, are
/// dropped. A position need not be reachable from the start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// By [`Square::index`].
    pub board: [Option<Piece>; 64],
    /// The side to move.
    pub turn: Color,
    /// The rooks that may still castle.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just passed.
    pub en_passant: Option<Square>,
    /// Half-moves since the last capture or pawn move.
    pub halfmove_clock: u16,
    /// The number of the move about to be played.
    pub fullmove_number: u16,
}

/// An empty board, with White to play the first move.
impl Default for Setup {
    fn default() -> Setup {
        Setup {
            board: [None; 64],
            turn: Color::White,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }
}

/// Why the rules cannot be applied to a set-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SetupError {
    #[error("{0} has no king")]
    MissingKing(Color),
    #[error("{0} has more than one king")]
    SeveralKings(Color),
    #[error("{0} has more than 16 men")]
    TooManyMen(Color),
    #[error("the pawn on {0} stands on a back rank")]
    PawnOnBackRank(Square),
    #[error("{0} is in check, but is not to move")]
    OpponentInCheck(Color),
}

impl TryFrom<&Setup> for Position {
    type Error = SetupError;

    fn try_from(setup: &Setup) -> Result<Position, SetupError> {
        let mut position = Position::with_men(setup);
        check_men(&position)?;
        position.toggle_castling_rights(possible_castling_rooks(&position, setup.castling_rooks));
        if let Some(square) = setup.en_passant.filter(|&square| pawn_could_have_passed(&position, square)) {
            position.offer_en_passant(square);
        }
        Ok(position)
    }
}

impl From<&Position> for Setup {
    fn from(position: &Position) -> Setup {
        Setup {
            board: std::array::from_fn(|index| position.piece_at(Square::from_index(index))),
            turn: position.turn(),
            castling_rooks: position.castling_rooks(),
            en_passant: position.en_passant(),
            halfmove_clock: position.halfmove_clock(),
            fullmove_number: position.fullmove_number(),
        }
    }
}

fn check_men(position: &Position) -> Result<(), SetupError> {
    for color in Color::ALL {
        match position.pieces(color, Role::King).count() {
            0 => return Err(SetupError::MissingKing(color)),
            2.. => return Err(SetupError::SeveralKings(color)),
            1 if position.by_color(color).count() > 16 => return Err(SetupError::TooManyMen(color)),
            1 => {}
        }
    }
    if let Some(square) = (position.by_role(Role::Pawn) & (back_rank(Color::White) | back_rank(Color::Black))).first() {
        return Err(SetupError::PawnOnBackRank(square));
    }
    let waiting = !position.turn();
    if position.is_attacked(position.king(waiting), position.turn(), position.occupied()) {
        return Err(SetupError::OpponentInCheck(waiting));
    }
    Ok(())
}

fn possible_castling_rooks(position: &Position, claimed: Bitboard) -> Bitboard {
    let mut possible = Bitboard::EMPTY;
    for color in Color::ALL {
        let rooks = claimed & position.pieces(color, Role::Rook) & back_rank(color);
        for rook in CastlingSide::ALL.into_iter().filter_map(|side| side.outermost(position.king(color), rooks)) {
            possible |= rook;
        }
    }
    possible
}

fn pawn_could_have_passed(position: &Position, square: Square) -> bool {
    let mover = !position.turn();
    let passed = Bitboard::from(square);
    square.rank() == Rank::Third.relative_to(mover)
        && (passed.forward(mover) & position.pieces(mover, Role::Pawn)).any()
        && ((passed | passed.forward(!mover)) & position.occupied()).is_empty()
}

impl Default for Position {
    fn default() -> Position {
        Position::chess960(518).expect("518 is the standard start")
    }
}

impl Position {
    /// The start position of Chess960 with this number, from 0 to 959. Number 518 is standard chess.
    pub fn chess960(number: u16) -> Option<Position> {
        let mut setup = Setup::default();
        for (file, role) in File::ALL.into_iter().zip(chess960_back_rank(number.into())?) {
            for color in Color::ALL {
                let on = |rank: Rank| Square::new(file, rank.relative_to(color)).index();
                setup.board[on(Rank::First)] = Some(Piece::new(color, role));
                setup.board[on(Rank::Second)] = Some(Piece::new(color, Role::Pawn));
            }
        }
        setup.castling_rooks = Bitboard::FULL;
        Position::try_from(&setup).ok()
    }
}

/// Scharnagl's numbering, built backwards: each piece is inserted among those that would be placed after it.
fn chess960_back_rank(number: usize) -> Option<Vec<Role>> {
    let mut knight_pairs = (0..5).flat_map(|left| (left + 1..5).map(move |right| [left, right]));
    let mut rank = vec![Role::Rook, Role::King, Role::Rook];
    for place in knight_pairs.nth(number / 96)? {
        rank.insert(place, Role::Knight);
    }
    rank.insert(number / 16 % 6, Role::Queen);
    let light = number % 4 * 2 + 1;
    let dark = number / 4 % 4 * 2;
    rank.insert(light.min(dark), Role::Bishop);
    rank.insert(light.max(dark), Role::Bishop);
    Some(rank)
}
