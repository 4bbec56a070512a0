//! The moves of a game, each ready to be judged by itself.

use std::collections::VecDeque;

use urok_engine::{Engine, Limits};
use urok_movegen::{Game, Move, Position};
use urok_notation::Record;

use crate::Judgement;
use crate::judge::Judge;

/// No earlier position can still be repeated: the fifty-move rule comes first.
const REMEMBERED_PLIES: usize = 100;

/// A move to judge, with the game that led to it.
#[derive(Clone, Debug)]
pub struct Turn {
    pub(crate) ply: usize,
    pub(crate) game: Game,
    pub(crate) played: Move,
}

impl Turn {
    /// A move at the end of a game. `None` unless it is legal.
    pub fn new(game: &Game, played: Move) -> Option<Turn> {
        game.position().is_legal(played).then(|| Turn { ply: game.moves().len(), game: game.clone(), played })
    }

    /// The moves of a record's main line, without its null moves.
    pub fn all_of(record: &Record) -> impl Iterator<Item = Turn> + Send + use<> {
        let moves = Vec::from_iter(record.plies().iter().map(|ply| ply.played()).zip(record.positions()));
        let mut recent = VecDeque::new();
        moves.into_iter().enumerate().filter_map(move |(ply, (played, position))| {
            let Some(played) = played else {
                recent.clear();
                return None;
            };
            let turn = Turn { ply, game: replay(&recent, &position)?, played };
            recent.push_back((position, played));
            if recent.len() > REMEMBERED_PLIES {
                recent.pop_front();
            }
            Some(turn)
        })
    }

    /// The game before the move. Of a long game it has only the last 100 half-moves.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The move to judge.
    pub fn played(&self) -> Move {
        self.played
    }

    /// The move's place in the record's main line, from 0.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// Judges the move with a few searches within `limits`, and deeper ones if a mistake has no reason yet. The engine
    /// first forgets all that it knew, so the result does not depend on what it judged before.
    pub fn judge(&self, engine: &mut Engine, limits: &Limits) -> Judgement {
        Judge::new(self, engine, limits).judge()
    }

    pub(crate) fn position(&self) -> &Position {
        self.game.position()
    }

    /// Taking back on the same square is what anyone looks at first.
    pub(crate) fn is_recapture(&self) -> bool {
        let follows_capture = self.position().halfmove_clock() == 0;
        follows_capture && self.game.moves().last().is_some_and(|last| last.to() == self.played.to())
    }
}

/// The game of the recent moves, which lead to `end`.
fn replay(recent: &VecDeque<(Position, Move)>, end: &Position) -> Option<Game> {
    let mut game = Game::new(recent.front().map_or(end, |(first, _)| first).clone());
    recent.iter().try_for_each(|&(_, mv)| game.play(mv)).ok()?;
    Some(game)
}
