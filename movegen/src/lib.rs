//! The rules of chess and Chess960.
//!
//! A [`Position`] is always valid and gives only legal moves. A [`Game`] adds the history that repetition needs.
//!
//! ```
//! use urok_movegen::{Color, Game, Outcome};
//!
//! let mut game = Game::default();
//! for text in ["e2e4", "g7g5", "g1f3", "f7f6", "f3g5", "f6g5", "d1h5"] {
//!     game.play(game.position().parse_move(text)?)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::White }));
//! # Ok::<(), urok_movegen::IllegalMove>(())
//! ```

#![forbid(unsafe_code)]

pub mod attacks;
mod bitboard;
mod castling;
mod fen;
mod game;
mod generate;
mod keys;
mod legality;
mod moves;
mod perft;
mod piece;
mod position;
mod setup;
mod square;

pub use bitboard::{Bitboard, Squares};
pub use castling::{CastlingSide, Variant};
pub use fen::FenError;
pub use game::{Game, Outcome};
pub use generate::{MoveList, Stage};
pub use legality::IllegalMove;
pub use moves::Move;
pub use piece::{Color, Piece, Role};
pub use position::Position;
pub use setup::{Setup, SetupError};
pub use square::{File, Rank, Square};

/// For Urok's own crates only. Not a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::generate::{MAX_MOVES, QuietMoves};
    pub use crate::position::Unchecked;
    pub use crate::square::distance;
}
