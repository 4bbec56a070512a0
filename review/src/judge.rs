//! From searches to a mark and a reason.

use urok_engine::{Engine, Limits, Score};
use urok_eval::piece_value;
use urok_movegen::{Game, Move, Role};

use crate::explain::{Comparison, Proof};
use crate::line::{Continuation, Line};
use crate::mate::{mate_starting_with, short_mate};
use crate::search::{Searcher, mating};
use crate::spoils::{LEAST_THAT_A_QUEEN_MEANS, MORE_THAN_A_PAWN, Spoils};
use crate::{Judgement, Mark, Reason, Turn};

/// The winning chances that every other move must give up for one to be the only move.
const ONLY_MOVE_MARGIN: f64 = 0.15;
/// Where the game stays won or lost, a move is looked at more closely if it loses so many centipawns.
const SUSPICIOUS_DROP: i32 = 150;

pub(crate) struct Judge<'a> {
    turn: &'a Turn,
    searcher: Searcher<'a>,
}

/// The move that was played, and the best one. They are equal if nothing is better.
struct Pair {
    played: Continuation,
    best: Continuation,
}

impl Pair {
    fn new(played: Continuation, best: Continuation) -> Pair {
        Pair { best: if best.score > played.score { best } else { played.clone() }, played }
    }
}

impl<'a> Judge<'a> {
    pub fn new(turn: &'a Turn, engine: &'a mut Engine, limits: &Limits) -> Judge<'a> {
        engine.new_game();
        Judge { turn, searcher: Searcher { game: &turn.game, engine, limits: limits.clone() } }
    }

    pub fn judge(mut self) -> Judgement {
        let first_glance = self.searcher.engine.search(&self.turn.game, &Limits::depth(1)).best_move();
        let mut judgement = match self.compare_short_mates() {
            // To allow or to miss a short mate is a blunder, however little it changes the chances.
            Some(pair) => self.weigh(pair, Mark::BLUNDER_LOSS),
            None => self.judge_by_search(),
        };
        if judgement.played == judgement.best && first_glance != Some(self.turn.played) {
            judgement.mark = self.is_only_move(&judgement.played).then_some(Mark::OnlyMove);
        }
        judgement
    }

    /// Judges the move again, given the opponent's best answer as a later search has found it.
    pub fn judge_knowing(mut self, answer: &Continuation) -> Judgement {
        let played = answer.preceded_by(self.turn.played);
        self.searcher.deepen();
        let best = self.searcher.best_but(self.turn.played).unwrap_or_else(|| played.clone());
        self.weigh(Pair::new(played, best), 0.0)
    }

    fn judge_by_search(&mut self) -> Judgement {
        let pair = self.compare_by_search();
        let judgement = self.weigh(pair, 0.0);
        let is_tactical = |reason: &Reason| !matches!(reason, Reason::Concedes(_) | Reason::MissesWeakness(_));
        if matches!(judgement.mark, None | Some(Mark::Inaccuracy)) || judgement.reason().is_some_and(is_tactical) {
            return judgement;
        }
        self.searcher.deepen();
        let pair = self.compare_by_search();
        self.weigh(pair, 0.0)
    }

    /// `None` unless either side has a mate in one or two.
    fn compare_short_mates(&mut self) -> Option<Pair> {
        let position = self.turn.position();
        let mv = self.turn.played;
        let mate_allowed_by = |mv: Move| Some(mating(short_mate(&position.play(mv).ok()?)?).preceded_by(mv));
        if let Some(best) = short_mate(position).map(mating) {
            let kept = mate_starting_with(position, mv).map(mating);
            let played = kept.or_else(|| mate_allowed_by(mv)).unwrap_or_else(|| self.searcher.best_of(vec![mv]));
            return Some(Pair::new(played, best));
        }
        let played = mate_allowed_by(mv)?;
        let escapes =
            Vec::from_iter(position.legal_moves().iter().copied().filter(|&mv| mate_allowed_by(mv).is_none()));
        let best = if escapes.is_empty() { played.clone() } else { self.searcher.best_of(escapes) };
        Some(Pair::new(played, best))
    }

    fn compare_by_search(&mut self) -> Pair {
        let best = self.searcher.best();
        let is_best = best.first_move() == Some(self.turn.played);
        let played = if is_best { best.clone() } else { self.searcher.best_of(vec![self.turn.played]) };
        Pair { played, best }
    }

    /// A move that is not the best loses at least `least_loss` of the winning chances.
    fn weigh(&mut self, mut pair: Pair, least_loss: f64) -> Judgement {
        let loss = if pair.played == pair.best { 0.0 } else { pair.played.loss_against(&pair.best).max(least_loss) };
        let mut mark = Mark::for_loss(loss);
        let mut proofs = Vec::new();
        if mark.is_some() || is_suspicious(&self.turn.game, &pair) {
            self.searcher.follow_up(&mut pair.played);
            self.searcher.follow_up(&mut pair.best);
            let comparison = Comparison::new(&self.turn.game, &pair.played, &pair.best)
                .checked(&self.turn.game, &self.searcher.limits);
            proofs = comparison.tactical_proofs();
            // A long mate may be the reason that is told, but it does not excuse a piece that is lost on the way.
            if proofs.iter().chain(&comparison.lost_material()).any(|proof| is_glaring(proof, &comparison)) {
                mark = mark.max(Some(Mark::Mistake));
            }
            if proofs.is_empty() {
                proofs.extend(comparison.positional_proof());
            }
            proofs.retain(|_| mark.is_some());
        } else if matches!(pair.played.score, Score::Mate(..=0)) {
            proofs.extend(Comparison::new(&self.turn.game, &pair.played, &pair.best).unavoidable_mate());
        }
        let position = self.turn.position();
        let loss = (position.count_moves() > 1).then_some(loss);
        Judgement {
            ply: self.turn.ply,
            before: position.clone(),
            played: pair.played,
            best: pair.best,
            loss,
            mark,
            proofs,
        }
    }

    fn is_only_move(&mut self, played: &Continuation) -> bool {
        let is_trivial = self.turn.is_recapture() || played.score == Score::Mate(1);
        !is_trivial
            && self
                .searcher
                .best_but(self.turn.played)
                .is_some_and(|other| other.loss_against(played) >= ONLY_MOVE_MARGIN)
    }
}

/// Whether a move may give something away, though the winning chances hardly change.
fn is_suspicious(game: &Game, Pair { played, best }: &Pair) -> bool {
    let loses_queen = || {
        let line = Line::new(game, played);
        Spoils::of(&line, 0).is_some_and(|spoils| spoils.winner != line.mover() && spoils.wins_a_queen())
    };
    match (best.score, played.score) {
        (Score::Centipawns(better), Score::Centipawns(worse)) => {
            let drop = better - worse;
            drop >= SUSPICIOUS_DROP || drop >= LEAST_THAT_A_QUEEN_MEANS && loses_queen()
        }
        // A move that still mates gives nothing away, and neither does one where every move is mated.
        (Score::Mate(..=0), _) | (_, Score::Mate(1..)) => false,
        _ => true,
    }
}

/// What a pupil should hear about even where the game stays won or lost: a short mate, or a piece that is simply gone.
fn is_glaring(proof: &Proof, comparison: &Comparison) -> bool {
    // Where all is lost, any move loses more before long, so anything less than the queen must go at once.
    let simple_plies = if comparison.is_hopeless() && proof.giveaway() <= piece_value(Role::Rook) { 3 } else { 6 };
    matches!(proof.reason, Reason::AllowsMate(..=3))
        || proof.giveaway() >= MORE_THAN_A_PAWN && proof.plies <= simple_plies
}
