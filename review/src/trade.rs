//! What a line of play wins and loses, in the lesson's values.

use urok_eval::{material, piece_value};
use urok_movegen::{Color, Move, Position, Role, Square};

/// Further on, a line says more about the engine's taste than about its first move.
const HORIZON_PLIES: usize = 12;

/// Men that one side gives up, and those that it gets for them. Equal men on both sides cancel out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trade {
    given: Vec<Role>,
    received: Vec<Role>,
}

impl Trade {
    /// What `loser` gives and receives between two positions, unless a side has gained a man by promotion.
    pub(crate) fn between(before: &Position, after: &Position, loser: Color) -> Trade {
        let count = |position: &Position, color, role| position.pieces(color, role).count() as usize;
        let mut given = Vec::new();
        let mut received = Vec::new();
        for role in Role::ALL.into_iter().rev() {
            let [ours, theirs] =
                [loser, !loser].map(|color| count(before, color, role).saturating_sub(count(after, color, role)));
            given.extend(vec![role; ours.saturating_sub(theirs)]);
            received.extend(vec![role; theirs.saturating_sub(ours)]);
        }
        // A bishop for a knight.
        given.retain(|&role| {
            let equal = received.iter().position(|&other| piece_value(other) == piece_value(role));
            equal.map(|at| received.remove(at)).is_none()
        });
        Trade { given, received }
    }

    /// The more valuable half, from the queen down.
    pub fn given(&self) -> &[Role] {
        &self.given
    }

    /// What is got in return, which may be nothing.
    pub fn received(&self) -> &[Role] {
        &self.received
    }

    /// Whether it is a rook for a bishop or a knight.
    pub fn is_the_exchange(&self) -> bool {
        matches!((self.given(), self.received()), ([Role::Rook], [Role::Bishop | Role::Knight]))
    }
}

/// Whether a move captures, promotes, checks or answers a check.
pub(crate) fn is_forcing(position: &Position, mv: Move) -> bool {
    let gives_check = position.play(mv).is_ok_and(|after| after.in_check());
    position.in_check() || position.captured(mv).is_some() || mv.promotion().is_some() || gives_check
}

/// The material that a line has won for good for the side that starts it.
pub(crate) struct Gain {
    /// Negative for a loss.
    pub centipawns: i32,
    /// The half-moves after which it shows.
    plies: usize,
    /// Between the line's first move and then.
    quiet_moves: usize,
    /// Whether the loser could then have taken back, and chose not to.
    is_voluntary: bool,
}

impl Gain {
    /// `positions` are the one before each move and the one after the last. `None` if the fight never pauses.
    pub fn of(positions: &[Position], moves: &[Move]) -> Option<Gain> {
        let us = positions.first()?.turn();
        let balance = |ply: usize| material(&positions[ply], us) - material(&positions[ply], !us);
        let is_calm = |&ply: &usize| match moves.get(ply) {
            Some(&next) => !is_forcing(&positions[ply], next),
            None => positions[ply].outcome().is_some(),
        };
        let mut pauses: Vec<usize> = (1..positions.len()).filter(is_calm).collect();
        pauses.truncate(pauses.partition_point(|&ply| ply <= HORIZON_PLIES).max(1));
        let gain = |ply: usize| balance(ply) - balance(0);
        let last = gain(*pauses.last()?);
        // Next to a whole piece, a pawn that falls later is another story.
        let unsettled = pauses.iter().rposition(|&ply| 3 * (gain(ply) - last).abs() > last.abs());
        let quiet_moves = unsettled.map_or(0, |index| index + 1);
        let ply = pauses[quiet_moves];
        let centipawns = gain(ply);
        let position = &positions[ply];
        let is_losers_turn = (position.turn() == us) == (centipawns < 0);
        let is_voluntary = is_losers_turn && won_by_exchange_on(position, moves[ply - 1].to()) >= centipawns.abs();
        Some(Gain { centipawns, plies: ply, quiet_moves, is_voluntary })
    }

    /// The half-moves that prove it. With more quiet moves than a threat and an answer to it, it is not forced.
    pub fn proof(&self, threat: Threat) -> Option<usize> {
        let most_quiet_moves = if threat == Threat::IsTheFirstMove { 1 } else { 2 };
        (self.quiet_moves <= most_quiet_moves && !self.is_voluntary).then_some(self.plies)
    }
}

/// Where a line's threat may come: a missed chance starts with it, and a mistake allows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Threat {
    IsTheFirstMove,
    FollowsTheFirstMove,
}

/// What the side to move wins if both capture on one square, cheapest man first, for as long as it pays.
fn won_by_exchange_on(position: &Position, square: Square) -> i32 {
    let captures = position.legal_moves().iter().copied().filter(|mv| mv.to() == square).collect::<Vec<_>>();
    let cheapest = captures.into_iter().min_by_key(|mv| position.piece_at(mv.from()).map(|piece| piece.index()));
    let exchange =
        |mv| Some(piece_value(position.captured(mv)?) - won_by_exchange_on(&position.play(mv).ok()?, square));
    cheapest.and_then(exchange).unwrap_or(0).max(0)
}
