//! What catches the eye in a move.

use urok_movegen::internal::distance;
use urok_movegen::{Bitboard, CastlingSide, Color, Rank, Role, Square, attacks};

use crate::board::{
    Phase, attackers, dearest, heading, is_passed, less_same_or_more, men_in_danger, pins, reach, role_at, scope,
    threatens_mate,
};
use crate::cue::{Cue, Cues};
use crate::scene::{Scene, Step};

impl Scene<'_> {
    pub(crate) fn cues(&self, step: &Step) -> Cues {
        let mut cues = Cues::default();
        match step.mv.castling_side() {
            Some(side) => cues.add(Cue::Castles.by((side == CastlingSide::Long).into())),
            None => {
                self.path(step, &mut cues);
                self.plan(step, &mut cues);
                self.development(step, &mut cues);
                self.focus(step, &mut cues);
            }
        }
        self.force(step, &mut cues);
        self.own_safety(step, &mut cues);
        self.safety_of_others(step, &mut cues);
        self.aggression(step, &mut cues);
        cues
    }

    /// Which man goes where.
    fn path(&self, step: &Step, cues: &mut Cues) {
        let role = step.role.index();
        let from = step.mv.from().relative_to(self.us);
        let to = step.mv.to().relative_to(self.us);
        cues.add(Cue::Moves.at(self.phase as usize, role));
        if self.phase == Phase::Opening {
            cues.add(Cue::ArrivesInOpening.at(role, to.index()));
            cues.add(Cue::LeavesInOpening.at(role, from.index()));
        } else {
            cues.add(Cue::ArrivesOnRank.at(role, to.rank().index()));
            cues.add(Cue::ArrivesOnFile.at(role, to.file().index()));
            cues.add(Cue::LeavesRank.at(role, from.rank().index()));
        }
        cues.add(Cue::Heads.at(role, heading(step.mv.from(), step.mv.to(), self.us)));
        cues.add(Cue::Travels.at(role, distance(from, to) - 1));
        let scope_before = scope(self.position, step.mv.from());
        let scope_after = scope(&step.after, step.mv.to());
        cues.add(Cue::ChangesScope.at(role, less_same_or_more(scope_after, scope_before)));
    }

    /// The rules of thumb that every player has heard.
    fn plan(&self, step: &Step, cues: &mut Cues) {
        let from = step.mv.from();
        let to = step.mv.to();
        let pawns = self.position.by_role(Role::Pawn);
        let may_castle = (self.position.castling_rooks() & self.position.by_color(self.us)).any();
        match step.role {
            Role::Pawn => {
                let rank = to.relative_to(self.us).rank().index();
                cues.add_if(is_passed(&step.after, to, self.us), Cue::PushesPassedPawn.by(rank));
                let is_cover = !may_castle && distance(from, self.position.king(self.us)) == 1;
                cues.add_if(is_cover, Cue::OpensOwnKing.by(self.phase as usize));
            }
            Role::Rook if from.file() != to.file() => {
                cues.add(Cue::TakesFile.by((Bitboard::file(to.file()) & pawns).count() as usize));
            }
            Role::King if may_castle => cues.add(Cue::GivesUpCastling.slot()),
            Role::King if self.phase == Phase::Ending => {
                let prey = pawns & self.position.by_color(!self.us);
                let way = |king: Square| prey.into_iter().map(|pawn| distance(king, pawn)).min();
                cues.add(Cue::KingHuntsPawn.by(less_same_or_more(way(from), way(to))));
            }
            _ => {}
        }
    }

    fn development(&self, step: &Step, cues: &mut Cues) {
        let role = step.role.index();
        let bishops = self.position.pieces(self.us, Role::Bishop);
        let minor_pieces = bishops | self.position.pieces(self.us, Role::Knight);
        let at_home = minor_pieces & Bitboard::rank(Rank::ALL[0].relative_to(self.us));
        cues.add(Cue::MovesUndeveloped.at(role, at_home.count() as usize));
        let other_bishops = bishops & !Bitboard::from(step.mv.from());
        let room = |position| other_bishops.into_iter().map(|bishop| scope(position, bishop)).sum::<u32>();
        cues.add(Cue::FreesBishop.at(role, less_same_or_more(room(&step.after), room(self.position))));
        cues.add(Cue::NearOwnKing.at(role, distance(step.mv.to(), self.position.king(self.us))));
    }

    /// The eye stays near the last moves.
    fn focus(&self, step: &Step, cues: &mut Cues) {
        let role = step.role.index();
        let from = step.mv.from();
        let to = step.mv.to();
        if let Some(last) = self.last_move {
            cues.add(Cue::NearLastMove.by(distance(last.to(), to)));
            cues.add(Cue::StartsNearLastMove.by(distance(last.to(), from)));
            cues.add_if(reach(self.position, last.to()).contains(from), Cue::AttackedByLastMove.by(role));
            let mirrored = |square: Square| square.relative_to(Color::Black);
            cues.add_if(mirrored(last.from()) == from && mirrored(last.to()) == to, Cue::Mirrors.slot());
        }
        if let Some(own) = self.own_last_move {
            let moves_again = own.to() == from;
            let crosses = (attacks::between(from, to) | to).contains(own.from());
            cues.add(Cue::NearOwnLastMove.by(distance(own.to(), to)));
            cues.add_if(crosses, if moves_again { Cue::GoesBack.slot() } else { Cue::UsesFreedLine.slot() });
            cues.add_if(
                step.captured.is_some() && reach(self.position, own.to()).contains(to),
                Cue::CarriesOutThreat.slot(),
            );
        }
        let plies_still = self.game.moves().iter().rev().position(|earlier| earlier.to() == from);
        cues.add(Cue::Wakes.at(role, plies_still.map_or(usize::MAX, |plies| (plies / 2 + 1).ilog2() as usize)));
        cues.add_if(self.game.repeatable_keys().contains(&step.after.key()), Cue::Repeats.by(self.standing));
    }

    /// Captures, checks and promotions.
    fn force(&self, step: &Step, cues: &mut Cues) {
        if let Some(victim) = step.captured {
            let takes_last_moved = self.is_last_moved(step.mv.capture_square());
            let is_recapture = takes_last_moved && self.last_was_capture;
            cues.add(Cue::Captures.at(step.role.index(), victim.index()));
            cues.add(Cue::Bargains.at(is_recapture.into(), less_same_or_more(step.gain(), 0)));
            cues.add_if(takes_last_moved, Cue::CapturesLastMoved.slot());
            cues.add_if(step.gain() == 0 && victim != Role::Pawn, Cue::Trades.by(self.standing));
        }
        if let Some(role) = step.mv.promotion() {
            cues.add(Cue::Promotes.by((role == Role::Queen).into()));
        }
        if step.after.in_check() {
            cues.add(Cue::Checks.at((step.danger > 0).into(), self.phase as usize));
            cues.add(Cue::LeavesAnswers.by(step.after.count_moves()));
        }
        cues.add_if(self.position.in_check(), Cue::AnswersCheck.by(step.role.index()));
    }

    fn own_safety(&self, step: &Step, cues: &mut Cues) {
        let role = step.role.index();
        let from = step.mv.from();
        let to = step.mv.to();
        if self.our_men_in_danger.contains(from) {
            cues.add(Cue::Flees.at((!self.old_dangers.contains(from)).into(), role));
        } else {
            cues.add_if(attackers(self.position, from, !self.us).any(), Cue::LeavesTension.by(role));
        }
        if step.captured.is_none() && step.mv.castling_side().is_none() {
            cues.add_if(step.danger > 0, Cue::LandsInDanger.by(role));
            cues.add_if(attackers(&step.after, to, !self.us).any(), Cue::LandsAttacked.by(role));
            cues.add_if(attackers(&step.after, to, self.us).any(), Cue::LandsGuarded.by(role));
        }
    }

    fn safety_of_others(&self, step: &Step, cues: &mut Cues) {
        let before = self.our_men_in_danger & !Bitboard::from(step.mv.from());
        let after = men_in_danger(&step.after, self.us) & !Bitboard::from(step.mv.to());
        for (cue, men) in [(Cue::Rescues, before & !after), (Cue::Abandons, before & after)] {
            if let Some(role) = dearest(self.position, men) {
                cues.add(cue.at((men & !self.old_dangers).any().into(), role.index()));
            }
        }
        if let Some(role) = dearest(&step.after, after & !before) {
            cues.add(Cue::Exposes.by(role.index()));
        }
        for ward in self.newly_reached(step) & step.after.by_color(self.us) {
            let is_attacked = attackers(&step.after, ward, !self.us).any();
            cues.add_if(is_attacked, Cue::Guards.by(role_at(&step.after, ward).index()));
        }
    }

    fn aggression(&self, step: &Step, cues: &mut Cues) {
        let to = step.mv.to();
        let king = self.position.king(!self.us);
        let threatened = self.newly_threatened(step);
        if let Some(role) = dearest(&step.after, threatened) {
            cues.add(Cue::Threatens.at((step.danger > 0).into(), role.index()));
            cues.add_if(step.danger == 0 && (threatened.has_several() || step.after.in_check()), Cue::Forks.slot());
        }
        for target in self.newly_reached(step) & step.after.by_color(!self.us) {
            cues.add(Cue::Attacks.at(step.role.index(), role_at(&step.after, target).index()));
            cues.add_if(self.is_last_moved(target), Cue::AttacksLastMoved.slot());
        }
        cues.add_if(pins(&step.after, to), Cue::Pins.slot());
        cues.add_if(threatens_mate(&step.after), Cue::ThreatensMate.by((step.danger > 0).into()));
        let approach = less_same_or_more(distance(step.mv.from(), king), distance(to, king));
        cues.add(Cue::ApproachesKing.at(step.role.index(), approach));
        let aim = (reach(&step.after, to) & attacks::king(king)).count() as usize;
        cues.add(Cue::AimsAtKing.at((step.role == Role::Queen).into(), aim));
        cues.add(Cue::NearsEnemyKing.at(self.phase as usize, distance(to, king) - 1));
    }

    fn newly_reached(&self, step: &Step) -> Bitboard {
        reach(&step.after, step.mv.to()) & !reach(self.position, step.mv.from())
    }

    pub(crate) fn newly_threatened(&self, step: &Step) -> Bitboard {
        men_in_danger(&step.after, !self.us) & !self.their_men_in_danger
    }
}
