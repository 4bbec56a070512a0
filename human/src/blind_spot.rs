//! What makes the point of a move easy to overlook.

use urok_movegen::internal::distance;
use urok_movegen::{Bitboard, Role, attacks};

use crate::board::{BACKWARD, heading, men_in_danger, reach};
use crate::cue::{Cue, Cues};
use crate::scene::{Scene, Step};

const LONG_DIAGONAL: usize = 3;

impl Scene<'_> {
    /// For a move that is worse than it looks, because of `reply`.
    pub(crate) fn reply_cues(&self, step: &Step, reply: &Step) -> Cues {
        let from = reply.mv.from();
        let to = reply.mv.to();
        let mut cues = Cues::default();
        cues.add(Cue::Reply.at(reply.after.in_check().into(), reply.captured.is_some().into()));
        cues.add(Cue::ReplyBy.by(reply.role.index()));
        cues.add_if(to == step.mv.to(), Cue::ReplyTakesMover.by(step.captured.is_some().into()));
        cues.add_if(reply.captured == Some(Role::Queen), Cue::ReplyTakesQueen.slot());
        let is_diagonal = from.file() != to.file() && from.rank() != to.rank();
        cues.add_if(is_diagonal && distance(from, to) >= LONG_DIAGONAL, Cue::ReplyOnLongDiagonal.slot());
        cues.add_if(heading(from, to, !self.us) == BACKWARD, Cue::ReplyGoesBackward.slot());
        let is_opened = attacks::between(from, to).contains(step.mv.from());
        let new_dangers = men_in_danger(&reply.after, self.us) & !men_in_danger(&step.after, self.us);
        let uncovers =
            ((new_dangers & !reach(&reply.after, to)) | (reply.after.checkers() & !Bitboard::from(to))).any();
        cues.add_if(is_opened || uncovers, Cue::ReplyIsDiscovered.slot());
        cues.add_if(reply.captured.is_some() && self.old_dangers.contains(to), Cue::ReplyIsOldThreat.slot());
        cues.add_if(self.is_last_moved(from), Cue::ReplyByLastMoved.slot());
        cues.add_if(reply.gain() < 0, Cue::ReplyIsSacrifice.slot());
        cues.add_if(reply.after.is_checkmate(), Cue::ReplyMates.slot());
        cues
    }

    /// For a move that is better than it looks.
    pub(crate) fn merit_cues(&self, step: &Step) -> Cues {
        let mut cues = Cues::default();
        cues.add(Cue::Merit.at(step.after.in_check().into(), step.captured.is_some().into()));
        cues.add_if(step.gain() < 0, Cue::MeritOfSacrifice.slot());
        cues.add_if(self.newly_threatened(step).any(), Cue::MeritOfThreat.slot());
        cues
    }
}
