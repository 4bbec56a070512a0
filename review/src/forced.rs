//! What a move wins or loses by force. The engine's lines hold sacrifices that either side could decline; a search that
//! counts material alone makes none.

use urok_engine::{Engine, Limits, Score};
use urok_eval::{Evaluation, material};
use urok_movegen::{Game, Move};

/// It gets this part of the nodes or the time of a normal search, and goes about as deep.
const EFFORT_DIVISOR: u32 = 8;
/// A mate counts as more than any material.
const MATE: i32 = 10_000;

/// In centipawns, for the side that moves.
#[derive(Clone, Copy)]
pub(crate) struct ForcedGains {
    pub played: i32,
    pub best: i32,
}

impl ForcedGains {
    /// `None` if there is no memory for the search.
    pub fn find(game: &Game, played: Move, best: Move, limits: &Limits) -> Option<ForcedGains> {
        let mut engine = Engine::new().ok()?;
        engine.set_hash(1).ok()?;
        engine.set_evaluation(Evaluation::Material);
        let mut limits = limits.clone();
        limits.nodes = limits.nodes.map(|nodes| nodes / u64::from(EFFORT_DIVISOR));
        limits.movetime = limits.movetime.map(|time| time / EFFORT_DIVISOR);
        let position = game.position();
        let lead = material(position, position.turn()) - material(position, !position.turn());
        let [played, best] = [played, best].map(|mv| {
            limits.search_moves = vec![mv];
            match engine.search(game, &limits).score() {
                // To the nearest pawn, since a lead fades a little as the fifty-move draw nears.
                Score::Centipawns(score) => (score - lead + 50).div_euclid(100) * 100,
                Score::Mate(moves) => MATE * moves.signum(),
            }
        });
        Some(ForcedGains { played, best })
    }
}
