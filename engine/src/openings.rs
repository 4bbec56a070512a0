//! Varied starts for games, with no book.

use urok_movegen::{Game, Position};

use crate::{Engine, Limits, Score};

const RANDOM_PLIES: std::ops::RangeInclusive<u32> = 6..=9;

/// A few random moves from `start`, after which neither side leads by more than `largest_lead` centipawns, as a search
/// of about `nodes` sees it.
pub fn random_opening(
    engine: &mut Engine,
    random: &mut fastrand::Rng,
    start: &Position,
    largest_lead: i32,
    nodes: u64,
) -> Position {
    // The allowed lead grows with each failure, so that even a network that calls every position won gets an opening.
    for leniency in 0..1000 {
        let plies = random.u32(RANDOM_PLIES);
        let wander = |position: Position, _| {
            let moves = position.legal_moves();
            position.play(*moves.get(random.u32(..moves.len().max(1) as u32) as usize)?).ok()
        };
        if let Some(position) = (0..plies).try_fold(start.clone(), wander)
            && is_level(engine, &position, largest_lead + leniency * leniency / 50, nodes)
        {
            return position;
        }
    }
    start.clone()
}

/// Whether the game goes on, and a search of about `nodes` sees no lead of more than `largest_lead` centipawns.
pub fn is_level(engine: &mut Engine, position: &Position, largest_lead: i32, nodes: u64) -> bool {
    if position.outcome().is_some() {
        return false;
    }
    let limits = Limits { soft_nodes: Some(nodes), ..Limits::nodes(50 * nodes) };
    let score = engine.search(&Game::new(position.clone()), &limits).score();
    matches!(score, Score::Centipawns(lead) if lead.abs() <= largest_lead)
}
