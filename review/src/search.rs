//! The searches behind a judgement.

use urok_engine::{Engine, Limits, Score};
use urok_movegen::{Game, Move};

use crate::board::is_forcing;
use crate::line::Continuation;
use crate::mate::mate_by_checks;

/// The most half-moves that are added to a line to see the end of a fight, and the search for each.
const FOLLOW_UP_PLIES: usize = 20;
const FOLLOW_UP_DEPTH: u32 = 6;
const FOLLOW_UP_NODES: u64 = 5000;
/// A line is followed at least this far, since a search may cut its own line short.
const LEAST_PLIES: usize = 10;
/// So many times may the best move turn out to allow a mate, before the next is taken on trust.
const MOST_RETRIES: usize = 3;

/// An engine at work on one position.
pub(crate) struct Searcher<'a> {
    pub game: &'a Game,
    pub engine: &'a mut Engine,
    pub limits: Limits,
}

impl Searcher<'_> {
    /// The best of all moves.
    pub fn best(&mut self) -> Continuation {
        let found = self.best_of(self.game.position().legal_moves().to_vec());
        let mate = mate_by_checks(self.game.position()).map(mating);
        mate.filter(|mate| mate.score > found.score).unwrap_or(found)
    }

    /// The best of the moves other than `mv`, if there is any.
    pub fn best_but(&mut self, mv: Move) -> Option<Continuation> {
        let others = Vec::from_iter(self.game.position().legal_moves().iter().copied().filter(|&other| other != mv));
        (!others.is_empty()).then(|| self.best_of(others))
    }

    /// The best of some moves, which are legal and at least one.
    pub fn best_of(&mut self, mut moves: Vec<Move>) -> Continuation {
        let mut found = self.search(&moves);
        for _ in 0..MOST_RETRIES {
            let Some(mated) = self.overlooked_mate(&found) else { break };
            moves.retain(|&mv| Some(mv) != found.first_move());
            if moves.is_empty() {
                return mated;
            }
            found = self.search(&moves);
        }
        found
    }

    fn overlooked_mate(&self, line: &Continuation) -> Option<Continuation> {
        let mv = line.first_move()?;
        let mated = mating(mate_by_checks(&self.game.position().play(mv).ok()?)?).preceded_by(mv);
        (mated.score < line.score).then_some(mated)
    }

    fn search(&mut self, moves: &[Move]) -> Continuation {
        let mut limits = self.limits.clone();
        limits.search_moves = moves.to_vec();
        line_of(self.engine, self.game, &limits)
    }

    /// Makes the later searches about twice as long.
    pub fn deepen(&mut self) {
        self.limits.nodes = self.limits.nodes.map(|nodes| nodes.saturating_mul(2));
        self.limits.movetime = self.limits.movetime.map(|time| time.saturating_mul(2));
        self.limits.depth = self.limits.depth.map(|depth| depth.saturating_add(1));
    }

    /// A search may end its line in the middle of an exchange or of a series of checks, which would prove nothing.
    pub fn follow_up(&mut self, line: &mut Continuation) {
        let mut game = self.game.clone();
        line.moves.retain(|&mv| game.play(mv).is_ok());
        let mut limits = Limits::depth(FOLLOW_UP_DEPTH);
        limits.nodes = Some(FOLLOW_UP_NODES);
        let mut quiet_moves = 0;
        for _ in 0..FOLLOW_UP_PLIES {
            if quiet_moves >= 2 && line.moves.len() >= LEAST_PLIES || game.outcome().is_some() {
                break;
            }
            let Some(mv) = line_of(self.engine, &game, &limits).first_move() else { break };
            quiet_moves = if is_forcing(game.position(), mv) { 0 } else { quiet_moves + 1 };
            line.moves.extend(game.play(mv).is_ok().then_some(mv));
        }
    }
}

fn line_of(engine: &mut Engine, game: &Game, limits: &Limits) -> Continuation {
    let report = engine.search(game, limits);
    let score = report.score();
    Continuation { score, moves: report.lines.into_iter().next().map_or(Vec::new(), |line| line.moves) }
}

/// A line that ends with the mate by the side that starts it.
pub(crate) fn mating(moves: Vec<Move>) -> Continuation {
    Continuation { score: Score::Mate(moves.len().div_ceil(2) as i32), moves }
}
