//! What the side to move can force: the stuff of a hint, and of a threat.

use urok_engine::{Engine, Limits, Score};
use urok_movegen::{Game, Move, Role};

use crate::line::Line;
use crate::search::Searcher;
use crate::spoils::{MORE_THAN_A_PAWN, Spoils};
use crate::{Motif, Trade, motif};

/// What a [`Chance`] wins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gain {
    /// Mate in so many moves.
    Mate(u32),
    /// What the other side gives up.
    Material(Trade),
    /// A pawn becomes this.
    Promotion(Role),
}

/// The best play in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chance {
    /// Up to the gain, or just the best move where there is none.
    pub moves: Vec<Move>,
    /// For the side to move.
    pub score: Score,
    /// What the moves win by force, if anything.
    pub gain: Option<Gain>,
    /// The patterns by which they win it.
    pub motifs: Vec<Motif>,
}

impl Chance {
    /// Searches the game's last position afresh. `None` if there is no legal move.
    pub fn find(game: &Game, engine: &mut Engine, limits: &Limits) -> Option<Chance> {
        engine.new_game();
        let mut searcher = Searcher { game, engine, limits: limits.clone() };
        let mut best = (game.position().count_moves() > 0).then(|| searcher.best())?;
        searcher.follow_up(&mut best);
        let line = Line::new(game, &best);
        let chance = |plies: usize, gain, motifs| Chance {
            moves: line.moves[..plies].to_vec(),
            score: best.score,
            gain,
            motifs,
        };
        if let Some(moves) = line.mate_for(line.mover()) {
            return Some(chance(line.moves.len(), Some(Gain::Mate(moves)), motif::of_mate(&line, line.mover())));
        }
        let is_forced = |spoils: &Spoils| spoils.quiet_moves <= usize::from(spoils.centipawns >= MORE_THAN_A_PAWN);
        let won = Spoils::of(&line, 0).filter(|spoils| spoils.winner == line.mover() && is_forced(spoils)).and_then(
            |spoils| {
                let gain = match spoils.promotion {
                    Some(promotion) if spoils.is_mainly_promotion() => Gain::Promotion(promotion.role),
                    _ => Gain::Material(spoils.trade()?),
                };
                Some(chance(spoils.plies, Some(gain), motif::of_spoils(&line, &spoils)))
            },
        );
        Some(won.unwrap_or_else(|| chance(1, None, Vec::new())))
    }
}
