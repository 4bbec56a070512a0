//! The searches that judge one move.

use urok_engine::{Engine, Limits, Score};
use urok_movegen::{Game, Move, Position};
use urok_notation::Record;

use crate::judgement::Continuation;
use crate::mate::{mate_allowed_by, mate_starting_with, short_mate};
use crate::reason::explain;
use crate::trade::is_forcing;
use crate::{Judgement, Mark, Reason};

/// The winning chances that every other move must give up for one to be the only move.
const ONLY_MOVE_MARGIN: f64 = 0.15;

/// The most half-moves that are added to a line to see the end of a fight, and the search for each.
const FOLLOW_UP_PLIES: usize = 20;
const FOLLOW_UP_DEPTH: u32 = 6;
const FOLLOW_UP_NODES: u64 = 10_000;

/// How much of a line is worth showing, in half-moves, where it has nothing to prove.
const SHOWN_PLIES: usize = 5;

/// A move to judge, with the game that led to it.
#[derive(Clone, Debug)]
pub struct Turn {
    ply: usize,
    game: Game,
    played: Move,
}

impl Turn {
    /// The moves of a record's main line, without its null moves.
    pub fn all_of(record: &Record) -> impl Iterator<Item = Turn> + Send + use<> {
        let moves: Vec<Option<Move>> = record.plies().iter().map(|ply| ply.played()).collect();
        let mut game = Game::new(record.start().clone());
        moves.into_iter().enumerate().filter_map(move |(ply, played)| {
            let Some(played) = played else {
                game = Game::new(game.position().pass()?);
                return None;
            };
            let turn = Turn { ply, game: game.clone(), played };
            game.play(played).ok().map(|()| turn)
        })
    }

    /// Judges the move with a few searches, each within `limits`. The engine first forgets all that it knew, so the
    /// result does not depend on what it judged before.
    pub fn judge(&self, engine: &mut Engine, limits: &Limits) -> Judgement {
        engine.new_game();
        let first_glance = engine.search(&self.game, &Limits::depth(1)).best_move();
        let mut judge = Judge { turn: self, engine, limits };
        let short_mates = judge.compare_short_mates();
        // To allow or to miss a short mate is a blunder, however little it changes the chances.
        let least_loss =
            short_mates.as_ref().filter(|(played, best)| played != best).map_or(0.0, |_| Mark::BLUNDER_LOSS);
        let (played, best) = short_mates.unwrap_or_else(|| judge.compare_by_search());
        let loss = played.loss_against(&best).max(least_loss);
        let mut judgement = Judgement {
            ply: self.ply,
            played,
            best,
            loss: (self.position().count_moves() > 1).then_some(loss),
            mark: Mark::for_loss(loss),
            reason: None,
        };
        if judgement.mark.is_some() {
            judge.find_reason(&mut judgement);
        } else if judgement.played == judgement.best && first_glance != Some(self.played) {
            judgement.mark = judge.is_only_move(&judgement.played).then_some(Mark::OnlyMove);
        }
        judgement
    }

    fn position(&self) -> &Position {
        self.game.position()
    }

    fn other_moves(&self) -> Vec<Move> {
        self.position().legal_moves().iter().copied().filter(|&mv| mv != self.played).collect()
    }

    /// Taking back on the same square is what anyone looks at first.
    fn is_recapture(&self) -> bool {
        let follows_capture = self.position().halfmove_clock() == 0;
        follows_capture && self.game.moves().last().is_some_and(|last| last.to() == self.played.to())
    }
}

struct Judge<'a> {
    turn: &'a Turn,
    engine: &'a mut Engine,
    limits: &'a Limits,
}

/// The move that was played, and the best one. They are equal if nothing is better.
type Comparison = (Continuation, Continuation);

impl Judge<'_> {
    /// The best of `moves`, or of all moves if that is empty.
    fn search(&mut self, moves: &[Move]) -> Continuation {
        let mut limits = self.limits.clone();
        limits.search_moves = moves.to_vec();
        let report = self.engine.search(&self.turn.game, &limits);
        Continuation {
            score: report.score(),
            moves: report.lines.into_iter().next().map_or(Vec::new(), |line| line.moves),
        }
    }

    /// `None` unless either side has a mate in one or two.
    fn compare_short_mates(&mut self) -> Option<Comparison> {
        let position = self.turn.position();
        let mv = self.turn.played;
        let shortest = short_mate(position).map(mating);
        let allowed = mate_allowed_by(position, mv).map(mated);
        if let Some(best) = shortest {
            let kept = mate_starting_with(position, mv).map(mating);
            let played = kept.or(allowed).unwrap_or_else(|| self.search(&[mv]));
            return Some(if played.score == best.score { (played.clone(), played) } else { (played, best) });
        }
        let played = allowed?;
        let mut escapes = self.turn.other_moves();
        escapes.retain(|&other| mate_allowed_by(position, other).is_none());
        let best = if escapes.is_empty() { played.clone() } else { self.search(&escapes) };
        Some((played, best))
    }

    fn compare_by_search(&mut self) -> Comparison {
        let best = self.search(&[]);
        let is_best = best.moves.first() == Some(&self.turn.played);
        (if is_best { best.clone() } else { self.search(&[self.turn.played]) }, best)
    }

    fn is_only_move(&mut self, played: &Continuation) -> bool {
        let others = self.turn.other_moves();
        let is_trivial = others.is_empty() || self.turn.is_recapture() || played.score == Score::Mate(1);
        !is_trivial && self.search(&others).loss_against(played) >= ONLY_MOVE_MARGIN
    }

    /// Also cuts both lines down to what the reader needs.
    fn find_reason(&mut self, Judgement { played, best, reason, .. }: &mut Judgement) {
        self.follow_up(&mut played.moves);
        self.follow_up(&mut best.moves);
        let (found, proof_plies) = explain(&self.turn.game, played, best).unzip();
        let (refuting, missed) = if found.as_ref().is_some_and(Reason::is_missed_chance) {
            (None, proof_plies)
        } else {
            (proof_plies, None)
        };
        played.moves.truncate(refuting.unwrap_or(1));
        let recaptures = best.moves.windows(2).skip(SHOWN_PLIES - 1).take_while(|pair| pair[0].to() == pair[1].to());
        best.moves.truncate(missed.unwrap_or(SHOWN_PLIES + recaptures.count()));
        *reason = found;
    }

    /// A search may end its line in the middle of an exchange or of a series of checks, which would prove nothing.
    fn follow_up(&mut self, line: &mut Vec<Move>) {
        let mut game = self.turn.game.clone();
        line.retain(|&mv| game.play(mv).is_ok());
        let mut limits = Limits::depth(FOLLOW_UP_DEPTH);
        let mut quiet_moves = 0;
        limits.nodes = Some(FOLLOW_UP_NODES);
        for _ in 0..FOLLOW_UP_PLIES {
            if quiet_moves == 2 || game.outcome().is_some() {
                break;
            }
            let Some(mv) = self.engine.search(&game, &limits).best_move() else { break };
            quiet_moves = if is_forcing(game.position(), mv) { 0 } else { quiet_moves + 1 };
            line.extend(game.play(mv).is_ok().then_some(mv));
        }
    }
}

fn mating(moves: Vec<Move>) -> Continuation {
    Continuation { score: Score::Mate(moves.len().div_ceil(2) as i32), moves }
}

fn mated(moves: Vec<Move>) -> Continuation {
    Continuation { score: Score::Mate(-((moves.len() / 2) as i32)), moves }
}
