//! A position as the player to move has it in mind, and one move in it.

use urok_eval::{material, piece_value};
use urok_movegen::{Bitboard, Color, Game, Move, Position, Role, Square};

use crate::board::{Phase, attackers, danger, men_in_danger, role_at};
use crate::choice::Capture;

/// A lead in material that a player notices.
const CLEAR_LEAD: i32 = 200;

pub(crate) struct Scene<'a> {
    pub(crate) game: &'a Game,
    pub(crate) position: &'a Position,
    pub(crate) us: Color,
    pub(crate) phase: Phase,
    /// Behind, level or ahead in material, as 0, 1 or 2.
    pub(crate) standing: usize,
    pub(crate) last_move: Option<Move>,
    pub(crate) last_was_capture: bool,
    pub(crate) own_last_move: Option<Move>,
    pub(crate) our_men_in_danger: Bitboard,
    /// Those that were in danger before the last move too.
    pub(crate) old_dangers: Bitboard,
    pub(crate) their_men_in_danger: Bitboard,
}

impl Scene<'_> {
    pub(crate) fn new(game: &Game) -> Scene<'_> {
        let position = game.position();
        let us = position.turn();
        let mut earlier = game.clone();
        let last_move = earlier.undo();
        let lead = material(position, us) - material(position, !us);
        Scene {
            game,
            position,
            us,
            phase: Phase::of(position),
            standing: usize::from(lead > -CLEAR_LEAD) + usize::from(lead >= CLEAR_LEAD),
            last_move,
            last_was_capture: earlier.position().occupied().count() > position.occupied().count(),
            own_last_move: earlier.moves().last().copied(),
            our_men_in_danger: men_in_danger(position, us),
            old_dangers: men_in_danger(earlier.position(), us),
            their_men_in_danger: men_in_danger(position, !us),
        }
    }

    pub(crate) fn opening_ply(&self) -> Option<usize> {
        let moves_made = usize::from(self.position.fullmove_number()).saturating_sub(1);
        (self.phase == Phase::Opening).then(|| 2 * moves_made + self.us.index())
    }

    pub(crate) fn is_last_moved(&self, square: Square) -> bool {
        self.last_move.is_some_and(|last| last.to() == square)
    }
}

/// A move, with what it does.
pub(crate) struct Step {
    pub(crate) mv: Move,
    pub(crate) role: Role,
    pub(crate) captured: Option<Role>,
    pub(crate) after: Position,
    /// What the moved man then seems about to lose.
    pub(crate) danger: i32,
}

impl Step {
    /// `None` if the move is illegal.
    pub(crate) fn new(before: &Position, mv: Move) -> Option<Step> {
        let after = before.play(mv).ok()?;
        let danger = danger(&after, mv.to());
        Some(Step { mv, role: role_at(before, mv.from()), captured: before.captured(mv), after, danger })
    }

    pub(crate) fn capture(&self) -> Option<Capture> {
        let prize = piece_value(self.captured?);
        if self.gain() <= -CLEAR_LEAD {
            Some(Capture::Throwaway)
        } else {
            (self.gain() == prize && prize >= piece_value(Role::Knight)).then_some(Capture::Gift)
        }
    }

    /// The material that it seems to win or lose on its own square.
    pub(crate) fn gain(&self) -> i32 {
        let Some(victim) = self.captured else { return -self.danger };
        let is_guarded = attackers(&self.after, self.mv.to(), self.after.turn()).any();
        piece_value(victim) - if is_guarded { piece_value(self.role) } else { 0 }
    }
}
