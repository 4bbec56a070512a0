//! Why a move is bad, as far as the play after it proves.

use urok_engine::Score;
use urok_movegen::{Color, Game, Move, Outcome, Piece, Position, Role};

use crate::Trade;
use crate::judgement::Continuation;
use crate::trade::{Gain, Threat};

/// What is wrong with a move. It displays as the words that follow the move: "allows mate in 2".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The opponent now mates in this many moves.
    AllowsMate(u32),
    /// Another move mates in this many.
    MissesMate(u32),
    /// The opponent is left without a move.
    Stalemates,
    /// The opponent draws by checking for ever.
    AllowsPerpetualCheck,
    /// The game is now drawn by this rule.
    AllowsDraw(Outcome),
    /// The mover comes out of this trade worse.
    Loses(Trade),
    /// Another move forces this trade on the opponent.
    MissesWin(Trade),
    /// One of the opponent's pawns becomes this.
    AllowsPromotion(Role),
    /// After another move, a pawn becomes this.
    MissesPromotion(Role),
}

impl Reason {
    /// Whether the better line proves it, and not the line that was played.
    pub(crate) fn is_missed_chance(&self) -> bool {
        matches!(self, Reason::MissesMate(_) | Reason::MissesWin(_) | Reason::MissesPromotion(_))
    }
}

/// A reason, and how many half-moves of its line show it.
type Proof = (Reason, usize);

/// The weightiest reason why `played` is worse than `best`.
pub(crate) fn explain(game: &Game, played: &Continuation, best: &Continuation) -> Option<Proof> {
    let played = Walk::along(game, played);
    let best = Walk::along(game, best);
    let allowed_mate = played.mate_for(!played.mover()).map(|moves| (Reason::AllowsMate(moves), played.moves.len()));
    let missed_mate = best.mate_for(best.mover()).map(|moves| (Reason::MissesMate(moves), best.moves.len()));
    let stalemate =
        (played.moves.len() == 1 && played.outcome == Some(Outcome::Stalemate)).then_some((Reason::Stalemates, 1));
    let (short_mate, long_mate) = if best.moves.len() <= 3 { (missed_mate, None) } else { (None, missed_mate) };
    allowed_mate
        .or(stalemate)
        .or(short_mate)
        .or_else(|| played.draw())
        .or(long_mate)
        .or_else(|| material(&played, &best))
}

/// Material is the reason only if the better line fares better in that too.
fn material(played: &Walk, best: &Walk) -> Option<Proof> {
    let after_played = played.gain()?;
    let after_best = best.gain()?;
    let difference = after_best.centipawns - after_played.centipawns;
    // A line may shed a piece for an attack. Then the scores are much closer than the material, which misleads.
    let scores_agree = match (best.score, played.score) {
        (Score::Centipawns(better), Score::Centipawns(worse)) => 3 * (better - worse) >= difference,
        _ => true,
    };
    if difference <= 0 || !scores_agree {
        None
    } else if -after_played.centipawns >= after_best.centipawns {
        played.loss_of(
            played.mover(),
            after_played.proof(Threat::FollowsTheFirstMove)?,
            Reason::Loses,
            Reason::AllowsPromotion,
        )
    } else {
        best.loss_of(
            !best.mover(),
            after_best.proof(Threat::IsTheFirstMove)?,
            Reason::MissesWin,
            Reason::MissesPromotion,
        )
    }
}

/// A line with its positions.
struct Walk<'a> {
    score: Score,
    moves: &'a [Move],
    /// Before each move, and after the last.
    positions: Vec<Position>,
    outcome: Option<Outcome>,
}

impl<'a> Walk<'a> {
    fn along(game: &Game, line: &'a Continuation) -> Walk<'a> {
        let mut game = game.clone();
        let mut positions = vec![game.position().clone()];
        positions.extend(line.moves.iter().map_while(|&mv| game.play(mv).ok().map(|()| game.position().clone())));
        Walk { score: line.score, moves: &line.moves[..positions.len() - 1], positions, outcome: game.outcome() }
    }

    fn mover(&self) -> Color {
        self.positions[0].turn()
    }

    /// A line that happens to end in mate proves nothing unless the search found no defence.
    fn mate_for(&self, winner: Color) -> Option<u32> {
        let Score::Mate(moves) = self.score else { return None };
        (self.outcome == Some(Outcome::Checkmate { winner })).then_some(moves.unsigned_abs())
    }

    fn draw(&self) -> Option<Proof> {
        if self.score != Score::Centipawns(0) {
            return None;
        }
        let by_rule = self.outcome.filter(|outcome| outcome.winner().is_none());
        let perpetual = self.end_of_checking_cycle().map(|plies| (Reason::AllowsPerpetualCheck, plies));
        perpetual.or(by_rule.map(|outcome| (Reason::AllowsDraw(outcome), self.moves.len())))
    }

    /// Where a position first returns, if the mover was in check at every turn in between.
    fn end_of_checking_cycle(&self) -> Option<usize> {
        let first_seen =
            |ply: usize| self.positions[..ply].iter().position(|earlier| earlier.key() == self.positions[ply].key());
        let (start, end) = (1..self.positions.len()).find_map(|ply| Some((first_seen(ply)?, ply)))?;
        let mut turns = self.positions[start..end].iter().filter(|position| position.turn() == self.mover());
        turns.all(Position::in_check).then_some(end)
    }

    fn gain(&self) -> Option<Gain> {
        Gain::of(&self.positions, self.moves)
    }

    /// What `loser` has lost after some half-moves. With a new piece of its own, or several of the
    /// opponent's, no short phrase is true.
    fn loss_of(
        &self,
        loser: Color,
        plies: usize,
        trade: fn(Trade) -> Reason,
        promotion: fn(Role) -> Reason,
    ) -> Option<Proof> {
        let before = &self.positions[0];
        let after = &self.positions[plies];
        let is_new = |piece: &Piece| {
            after.pieces(piece.color(), piece.role()).count() > before.pieces(piece.color(), piece.role()).count()
        };
        match Vec::from_iter(Piece::ALL.into_iter().filter(is_new))[..] {
            [] => Some((trade(Trade::between(before, after, loser)), plies)),
            [piece] if piece.color() != loser => Some((promotion(piece.role()), plies)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The reason for the first line, if the scores of the two lines are this far apart.
    fn reason(played: &str, best: &str, centipawns: i32) -> Option<String> {
        let line = |moves: &str, lead| {
            let mut game = Game::default();
            moves.split(' ').for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
            Continuation { score: Score::Centipawns(lead), moves: game.moves().to_vec() }
        };
        explain(&Game::default(), &line(played, 10 - centipawns), &line(best, 10)).map(|(reason, _)| reason.to_string())
    }

    #[test]
    fn no_reason_is_claimed_that_the_lines_do_not_prove() {
        let calm = "d2d4 d7d5 g1f3";
        let drops_bishop = "e2e4 e7e5 f1a6 b7a6 g1f3";
        assert_eq!(reason(drops_bishop, calm, 300).unwrap(), "loses a bishop (3)");
        assert_eq!(reason("g2g4 d7d5 h2h3", calm, 300), None, "nothing is lost");
        assert_eq!(reason(drops_bishop, calm, 70), None, "the scores do not bear it out");
        assert_eq!(reason(drops_bishop, "e2e3 e7e5 f1a6 b7a6 g1f3", 300), None, "it is lost anyway");
        assert_eq!(reason("e2e4 d7d5 e4d5", calm, 300), None, "the line stops in the middle of a trade");
        assert_eq!(reason("e2e4 e7e5 g1f3 g8f6 f1a6 b7a6 b1c3", calm, 300), None, "a later move loses it");
        let quiet = "a2a3 d7d5 h2h3";
        assert_eq!(reason("e2e4 d7d5 b1c3 d5e4 a2a3", quiet, 100).as_deref(), None, "it could be taken back");
        assert_eq!(reason("e2e4 g8f6 a2a3 f6e4 h2h3", quiet, 100).unwrap(), "loses a pawn (1)");
        assert_eq!(reason(quiet, "e2e4 g8f6 b1c3 f6e4 c3e4 a7a6", 200), None, "the opponent need not sacrifice");
    }
}
