//! The material that a line wins for good.

use urok_eval::material;
use urok_movegen::{Color, Role, Square};

use crate::Trade;
use crate::board::{Man, is_forcing, won_by_exchange_on};
use crate::line::Line;

/// Further on, a line says more about the engine's taste than about its first move. A pawn changes hands more lightly
/// than a piece does, and must do so sooner.
const HORIZON_FOR_A_PIECE: usize = 16;
const HORIZON_FOR_A_PAWN: usize = 8;
/// A piece that falls within so many half-moves is plain to see.
const PLAIN_PLIES: usize = 4;

/// The least gain that is more than a pawn: the exchange, or a piece for a pawn.
pub(crate) const MORE_THAN_A_PAWN: i32 = 200;
/// Scores flatten once a game is lost, so that even a queen may lower them by no more than this.
pub(crate) const LEAST_THAT_A_QUEEN_MEANS: i32 = 50;

/// What one side has won once a line's fight has settled.
#[derive(Clone)]
pub(crate) struct Spoils {
    pub winner: Color,
    pub centipawns: i32,
    /// The half-moves up to the last capture or promotion.
    pub plies: usize,
    /// The loser's men that fall, as they stood at the start.
    pub taken: Vec<Man>,
    /// The winner's men that fall.
    pub paid: Vec<Man>,
    /// The winner's pawn that becomes a piece and stays on the board.
    pub promotion: Option<Promotion>,
    /// How many of the winner's moves on the way force nothing.
    pub quiet_moves: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Promotion {
    pub origin: Square,
    pub role: Role,
}

impl Spoils {
    /// `None` if the material stays as it was, or the fight never pauses. Captures before half-move `from` do not count.
    pub fn of(line: &Line, from: usize) -> Option<Spoils> {
        let piece = Spoils::within(line, from, HORIZON_FOR_A_PIECE).filter(Spoils::is_weighty);
        let in_the_end = piece.or_else(|| Spoils::within(line, from, HORIZON_FOR_A_PAWN));
        let is_plainer = |plain: &Spoils| {
            in_the_end.as_ref().is_none_or(|late| late.winner != plain.winner || late.centipawns < plain.centipawns)
        };
        Spoils::plain_piece(line, from).filter(is_plainer).or(in_the_end)
    }

    /// A piece that is won at once, and stays won. Pawns that fall much later are another story.
    fn plain_piece(line: &Line, from: usize) -> Option<Spoils> {
        let plain = Spoils::within(line, from, from + PLAIN_PLIES)
            .filter(|spoils| spoils.plies <= from + PLAIN_PLIES && spoils.centipawns >= MORE_THAN_A_PAWN)?;
        let last_pause = (plain.plies..=HORIZON_FOR_A_PIECE).rfind(|&ply| is_pause(line, ply))?;
        let mut losers_plies = line.plies_of(!plain.winner, last_pause).filter(|&ply| ply >= plain.plies);
        let wins_at_most_a_later_pawn = |ply: usize| {
            let is_late_pawn = |man: Man| man.role == Role::Pawn && ply >= plain.plies + 2;
            line.moves[ply].promotion().is_none() && line.victim(ply).is_none_or(is_late_pawn)
        };
        (plain.wins_a_piece() && losers_plies.all(wins_at_most_a_later_pawn)).then_some(plain)
    }

    /// The first gain that lasts up to the horizon, and is a fair part of what is won by then.
    fn within(line: &Line, from: usize, horizon: usize) -> Option<Spoils> {
        let mut pauses = Vec::from_iter((from + 1..=line.moves.len()).filter(|&ply| is_pause(line, ply)));
        pauses.truncate(pauses.partition_point(|&ply| ply <= horizon).max(1));
        let balance = |side: Color, ply: usize| material(line.after(ply), side) - material(line.after(ply), !side);
        let gain = |side: Color, ply: usize| balance(side, ply) - balance(side, from);
        let last = *pauses.last()?;
        let winner = Color::ALL.into_iter().find(|&side| gain(side, last) > 0)?;
        let in_the_end = gain(winner, last);
        let is_the_story = |&ply: &usize| {
            let now = gain(winner, ply);
            let is_winners_turn = line.after(ply).turn() == winner;
            let is_trade = line.victim(ply + 1).is_some();
            let goes_on = line.victim(ply).is_some_and(|man| !is_winners_turn || man.role != Role::Pawn && !is_trade);
            let lasts = pauses.iter().filter(|&&later| later >= ply).all(|&later| 3 * gain(winner, later) >= 2 * now);
            !goes_on && lasts && now >= in_the_end.min(MORE_THAN_A_PAWN) && 3 * now >= in_the_end
        };
        let pause = (from + 1..=last).find(is_the_story)?;
        let centipawns = gain(winner, pause);
        let plies =
            1 + (from..pause).rfind(|&ply| line.victim(ply).is_some() || line.moves[ply].promotion().is_some())?;
        let end = line.after(plies);
        let could_take_back = end.turn() != winner && won_by_exchange_on(end, line.moves[plies - 1].to()) >= centipawns;
        // A side that leaves a piece untaken has its reasons, but a pawn it may simply not want.
        (centipawns >= MORE_THAN_A_PAWN || !could_take_back)
            .then(|| Spoils::gather(line, from, plies, winner, centipawns))
    }

    fn gather(line: &Line, from: usize, plies: usize, winner: Color, centipawns: i32) -> Spoils {
        let plies_of = |side| line.plies_of(side, plies).filter(|&ply| ply >= from);
        let victims_of = |side| Vec::from_iter(plies_of(side).filter_map(|ply| line.victim(ply)));
        let paid = victims_of(!winner);
        let promotion = plies_of(winner)
            .filter_map(|ply| Some(Promotion { origin: line.actor(ply)?, role: line.moves[ply].promotion()? }))
            .find(|promotion| paid.iter().all(|man| man.square != promotion.origin));
        let quiet_moves = plies_of(winner).filter(|&ply| !is_forcing(&line.positions[ply], line.moves[ply])).count();
        Spoils { winner, centipawns, plies, taken: victims_of(winner), paid, promotion, quiet_moves }
    }

    /// The loser's side of it, without the promotion.
    pub fn trade(&self) -> Option<Trade> {
        Trade::new(&self.taken, &self.paid)
    }

    /// Whether it is more than pawns: a piece that is not merely traded, or a new one.
    pub fn wins_a_piece(&self) -> bool {
        let has_piece = |trade: Trade| trade.given().iter().any(|&role| role != Role::Pawn);
        self.promotion.is_some() || self.trade().is_some_and(has_piece)
    }

    /// Whether a queen falls, and not for the other one.
    pub fn wins_a_queen(&self) -> bool {
        self.trade().is_some_and(|trade| trade.given().contains(&Role::Queen))
    }

    /// Whether it is at least the exchange, or a piece for pawns alone.
    pub fn is_weighty(&self) -> bool {
        self.centipawns >= MORE_THAN_A_PAWN || self.is_piece_for_pawns()
    }

    /// Whether the loser gets no piece for the one that it gives.
    pub fn is_piece_for_pawns(&self) -> bool {
        let is_piece = |role: &Role| *role != Role::Pawn;
        self.trade().is_some_and(|trade| trade.given().iter().any(is_piece) && !trade.received().iter().any(is_piece))
    }

    /// Whether the new piece is the greater part of it.
    pub fn is_mainly_promotion(&self) -> bool {
        self.promotion.is_some() && self.trade().is_none_or(|trade| 2 * trade.centipawns() < self.centipawns)
    }
}

/// Whether nothing is in the air after so many half-moves.
fn is_pause(line: &Line, plies: usize) -> bool {
    match line.moves.get(plies) {
        Some(&next) => !is_forcing(&line.positions[plies], next),
        None => line.outcome.is_some(),
    }
}

#[cfg(test)]
mod tests {
    use urok_engine::Score;
    use urok_movegen::{Game, Position};

    use super::*;
    use crate::line::Continuation;

    /// Who wins how much when White takes a knight, and then Black's rook goes on with `later`.
    fn after_winning_a_knight(later: &str) -> Option<(Color, i32)> {
        let start = Game::new("r5k1/6pp/8/7n/8/5B2/PPP3PP/1N4K1 w - -".parse().unwrap());
        let mut position: Position = start.position().clone();
        let mut moves = Vec::new();
        for text in ["f3h5", "g8f8", "g1f1"].into_iter().chain(later.split(' ')) {
            let mv = *position.legal_moves().iter().find(|mv| mv.to_string() == text).unwrap();
            position = position.play(mv).unwrap();
            moves.push(mv);
        }
        let line = Line::new(&start, &Continuation { score: Score::Centipawns(0), moves });
        Spoils::of(&line, 0).map(|spoils| (spoils.winner, spoils.centipawns))
    }

    #[test]
    fn a_piece_stays_won_when_only_pawns_fall_later() {
        assert_eq!(after_winning_a_knight("a8a2 b1c3 a2b2 f1g1 b2c2 c3d5 f8g8"), Some((Color::White, 300)));
    }

    #[test]
    fn a_piece_is_not_won_when_another_falls_later() {
        assert_eq!(after_winning_a_knight("a8a2 f1g1 a2b2 g1h1 b2b1 h5d1 f8e7"), Some((Color::Black, 200)));
    }
}
