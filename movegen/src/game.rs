//! A game's moves so far, and the rules that end it.

use std::fmt;

use crate::position::Unchecked;
use crate::{Bitboard, Color, IllegalMove, Move, Position, Role};

/// How the rules end a game. Repetition and the fifty-move rule count as soon as a player could claim them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The side to move is in check and has no move.
    Checkmate {
        /// The side that gave the mate.
        winner: Color,
    },
    /// The side to move is not in check and has no move.
    Stalemate,
    /// The men that are left cannot give mate.
    InsufficientMaterial,
    /// Fifty moves by each side without a capture or a pawn move.
    FiftyMoves,
    /// The same position for the third time, as in perpetual check.
    Repetition,
}

impl Outcome {
    /// `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Outcome::Checkmate { winner } => Some(winner),
            _ => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Outcome::Checkmate { winner } => write!(f, "{winner} wins by checkmate"),
            Outcome::Stalemate => f.write_str("draw by stalemate"),
            Outcome::InsufficientMaterial => f.write_str("draw by insufficient material"),
            Outcome::FiftyMoves => f.write_str("draw by the fifty-move rule"),
            Outcome::Repetition => f.write_str("draw by threefold repetition"),
        }
    }
}

impl Position {
    /// Whether the side to move is in check and has no move.
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.count_moves() == 0
    }

    /// Whether no series of moves could end in mate, judged by the men alone: bare kings, a single knight, or any
    /// number of bishops on squares of one colour.
    #[inline(always)]
    pub fn has_insufficient_material(&self) -> bool {
        if (self.by_role(Role::Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let knights = self.by_role(Role::Knight);
        let bishops = self.by_role(Role::Bishop);
        let one_colour = (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
        !(knights | bishops).has_several() || knights.is_empty() && one_colour
    }

    /// How the game has ended, as far as one position tells: [`Game::outcome`] adds repetition.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.count_moves() {
            0 if self.in_check() => Some(Outcome::Checkmate { winner: !self.turn() }),
            0 => Some(Outcome::Stalemate),
            _ if self.has_insufficient_material() => Some(Outcome::InsufficientMaterial),
            _ if self.halfmove_clock() >= 100 => Some(Outcome::FiftyMoves),
            _ => None,
        }
    }
}

/// A start position and the moves played from it. Play may go on after a draw, since someone has to claim it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    /// The key of the position before each move.
    keys: Vec<u64>,
}

impl Game {
    /// A game with no move yet.
    pub fn new(start: Position) -> Game {
        Game { position: start.clone(), start, moves: Vec::new(), keys: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Adds a move. An illegal one changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let next = self.position.play(mv)?;
        self.keys.push(self.position.key());
        self.moves.push(mv);
        self.position = next;
        Ok(())
    }

    /// Takes back the last move, by playing the others again.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.keys.pop();
        self.position = self.start.clone();
        for &mv in &self.moves {
            self.position.play_unchecked(mv);
        }
        Some(last)
    }

    /// The keys of the earlier positions since the last capture or pawn move, oldest first.
    pub fn repeatable_keys(&self) -> &[u64] {
        &self.keys[self.keys.len().saturating_sub(self.position.halfmove_clock().into())..]
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let seen_before = self.repeatable_keys().iter().filter(|&&key| key == self.position.key()).count();
        self.position.outcome().or((seen_before >= 2).then_some(Outcome::Repetition))
    }
}
