//! A line of play with its positions, in which each man can be followed.

use urok_engine::Score;
use urok_movegen::{Color, Game, Move, Outcome, Position, Square};

use crate::advantage::winning_chances;
use crate::board::Man;

/// A move with the play that follows it, and its score for the side that makes it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Continuation {
    pub score: Score,
    pub moves: Vec<Move>,
}

impl Continuation {
    /// The winning chances that are given up by playing this and not `better`.
    pub fn loss_against(&self, better: &Continuation) -> f64 {
        (winning_chances(better.score) - winning_chances(self.score)).max(0.0)
    }

    pub fn first_move(&self) -> Option<Move> {
        self.moves.first().copied()
    }

    /// The same line as the side that allowed it sees it, with that side's move in front.
    pub fn preceded_by(&self, mv: Move) -> Continuation {
        let score = match self.score {
            Score::Centipawns(lead) => Score::Centipawns(-lead),
            Score::Mate(moves @ 1..) => Score::Mate(-moves),
            Score::Mate(moves) => Score::Mate(1 - moves),
        };
        Continuation { score, moves: [&[mv], &self.moves[..]].concat() }
    }
}

pub(crate) struct Line {
    /// For the side that starts it.
    pub score: Score,
    pub moves: Vec<Move>,
    /// Before each move, and after the last.
    pub positions: Vec<Position>,
    pub outcome: Option<Outcome>,
}

impl Line {
    pub fn new(game: &Game, continuation: &Continuation) -> Line {
        let mut game = game.clone();
        let mut moves = Vec::new();
        let mut positions = vec![game.position().clone()];
        for &mv in &continuation.moves {
            if game.play(mv).is_err() {
                break;
            }
            moves.push(mv);
            positions.push(game.position().clone());
        }
        Line { score: continuation.score, moves, positions, outcome: game.outcome() }
    }

    pub fn mover(&self) -> Color {
        self.positions[0].turn()
    }

    /// The position after so many half-moves, or the last one.
    pub fn after(&self, plies: usize) -> &Position {
        &self.positions[plies.min(self.moves.len())]
    }

    /// Which of the first `plies` half-moves are `side`'s.
    pub fn plies_of(&self, side: Color, plies: usize) -> impl Iterator<Item = usize> + use<> {
        (usize::from(side != self.mover())..plies.min(self.moves.len())).step_by(2)
    }

    /// Where the man that is on `square` before half-move `ply` stood at the start. That tells it from all others.
    pub fn origin(&self, ply: usize, square: Square) -> Square {
        self.moves[..ply].iter().rev().fold(square, |square, mv| match mv.castling_side() {
            Some(side) if square == side.king_target(mv.from()) => mv.from(),
            Some(side) if square == side.rook_target(mv.from()) => mv.to(),
            None if square == mv.to() => mv.from(),
            _ => square,
        })
    }

    /// The man that makes half-move `ply`, by its origin.
    pub fn actor(&self, ply: usize) -> Option<Square> {
        Some(self.origin(ply, self.moves.get(ply)?.from()))
    }

    /// The man that half-move `ply` captures, as it stood at the start. So a promoted piece is still a pawn.
    pub fn victim(&self, ply: usize) -> Option<Man> {
        let mv = *self.moves.get(ply)?;
        self.positions[ply].captured(mv)?;
        Man::on(&self.positions[0], self.origin(ply, mv.capture_square()))
    }

    /// Whether half-move `ply` captures the man that is on `square` before half-move `earlier`.
    pub fn captures_at(&self, ply: usize, earlier: usize, square: Square) -> bool {
        self.victim(ply).is_some_and(|victim| victim.square == self.origin(earlier, square))
    }

    /// A line that happens to end in mate proves nothing unless the search found no defence.
    pub fn mate_for(&self, winner: Color) -> Option<u32> {
        let Score::Mate(moves) = self.score else { return None };
        (self.outcome == Some(Outcome::Checkmate { winner })).then_some(moves.unsigned_abs())
    }
}
