//! What moves give up, by a search that is deeper than a level's.

use urok_engine::internal::centipawns;
use urok_engine::{Engine, Limits, Report};
use urok_human::{Capture, winning_chances};
use urok_movegen::{Game, Move};

const NODES: u64 = 2000;

/// The judge's opinion of one position. Each move is searched when it is first asked for.
pub(super) struct Verdicts<'a> {
    game: &'a Game,
    best_chances: f32,
    /// Whether the best move takes an unguarded piece.
    pub(super) has_gift: bool,
    losses: Vec<(Move, f32)>,
}

impl<'a> Verdicts<'a> {
    pub(super) fn new(judge: &mut Engine, game: &'a Game) -> Verdicts<'a> {
        let report = search(judge, game, None);
        let best = report.best_move();
        Verdicts {
            game,
            best_chances: winning_chances(centipawns(report.score())),
            has_gift: best.and_then(|mv| Capture::of(game.position(), mv)) == Some(Capture::Gift),
            losses: Vec::from_iter(best.map(|mv| (mv, 0.0))),
        }
    }

    /// In points of winning chances.
    pub(super) fn loss(&mut self, judge: &mut Engine, mv: Move) -> f32 {
        if let Some(&(_, loss)) = self.losses.iter().find(|(judged, _)| *judged == mv) {
            return loss;
        }
        let chances = winning_chances(centipawns(search(judge, self.game, Some(mv)).score()));
        let loss = (self.best_chances - chances).max(0.0);
        self.losses.push((mv, loss));
        loss
    }
}

fn search(judge: &mut Engine, game: &Game, only: Option<Move>) -> Report {
    let mut limits = Limits::default();
    limits.soft_nodes = Some(NODES);
    limits.search_moves.extend(only);
    judge.search(game, &limits)
}
