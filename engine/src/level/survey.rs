//! What a level knows of each move before it chooses.

use urok_eval::internal::Evaluator;
use urok_eval::{Evaluation, Network};
use urok_human::{Choice, Prospect};
use urok_movegen::{Game, Move, Position, Square};

use crate::{Control, Engine, Level, Limits, Line, Report, Score};

/// Bounds the search in a position with a great many captures.
const MOST_NODES: u64 = 2_000_000;
/// A greater lead counts as no better. A mate counts more, and up to twice as much if it is near.
const DECISIVE_LEAD: i32 = 2500;

/// What a level that looks this far ahead has to choose from.
pub fn choice_at_depth(engine: &mut Engine, game: &Game, depth: u32) -> Choice {
    let any_level = Limits::level(Level::new(0, 0));
    let report = search_every_move(engine, game, depth, &any_level, &Control::default());
    choice(engine.evaluation(), game, &report)
}

pub(super) fn search_every_move(
    engine: &mut Engine,
    game: &Game,
    depth: u32,
    limits: &Limits,
    control: &Control,
) -> Report {
    let limits = Limits {
        depth: Some(limits.depth.map_or(depth, |asked| asked.min(depth))),
        nodes: Some(limits.nodes.map_or(MOST_NODES, |asked| asked.min(MOST_NODES))),
        ..limits.clone()
    };
    engine.run(game, &limits, usize::MAX, control, &mut |_| {})
}

pub(super) fn choice(evaluation: &Evaluation, game: &Game, report: &Report) -> Choice {
    let mut evaluator = Evaluator::new(evaluation);
    let position = game.position();
    // The levels were fitted with this policy, and another evaluation may have none.
    let logits = Network::embedded().policy().logits(position);
    let prospect = |line: &Line| {
        let mv = *line.moves.first()?;
        let exchange = position.captured(mv).map(|_| mv.to());
        let glance = match position.play(mv).ok()? {
            after if after.is_checkmate() => centipawns(Score::Mate(1)),
            after => evaluation.calibration().to_centipawns(-glance(&mut evaluator, &after, exchange)),
        };
        let glance = glance.clamp(-2 * DECISIVE_LEAD, 2 * DECISIVE_LEAD);
        let instinct = logits.iter().find(|(quiet, _)| *quiet == mv).map(|&(_, logit)| logit);
        Some(Prospect { mv, glance, calculated: centipawns(line.score), reply: line.moves.get(1).copied(), instinct })
    };
    Choice::new(game, &Vec::from_iter(report.lines.iter().filter_map(prospect)))
}

/// The static evaluation, once both sides have captured on the square of an `exchange` for as long as it pays.
fn glance(evaluator: &mut Evaluator, position: &Position, exchange: Option<Square>) -> i32 {
    let standing = evaluator.evaluate_alone(position);
    let Some(square) = exchange else { return standing };
    let moves = position.legal_moves();
    let recaptures = moves.iter().filter(|mv| mv.to() == square);
    let role_index = |mv: &&Move| position.piece_at(mv.from()).map(|man| man.role().index());
    match recaptures.min_by_key(role_index).and_then(|&mv| position.play(mv).ok()) {
        Some(after) => standing.max(-glance(evaluator, &after, exchange)),
        None => standing,
    }
}

/// Any score as a number.
pub fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(lead) => lead.clamp(-DECISIVE_LEAD, DECISIVE_LEAD),
        Score::Mate(moves @ 1..) => DECISIVE_LEAD + DECISIVE_LEAD / moves,
        Score::Mate(moves) => -DECISIVE_LEAD + DECISIVE_LEAD / moves.min(-1),
    }
}
