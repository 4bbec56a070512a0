//! Reasons that are about material. A move is blamed only for the men whose fate the better move would change.

use urok_engine::Score;
use urok_movegen::{Color, Role, Square};

use super::{Comparison, Proof};
use crate::board::{Man, is_endgame};
use crate::line::Line;
use crate::spoils::{MORE_THAN_A_PAWN, Spoils};
use crate::{Reason, Trade, motif};

/// With pieces on the board, a pawn or two do not explain a larger drop of the score than this for each.
const MOST_THAT_A_PAWN_EXPLAINS: i32 = 350;
/// With a worse score even after the better move, a pawn that has not queened by the end of its line may yet do so.
const LOST_ANYWAY: Score = Score::Centipawns(-250);
const FAR_AHEAD: Score = Score::Centipawns(250);
/// A man that is captured within so many half-moves of the line that was played is not one that the move misses.
const SOON: usize = 6;
/// In half-moves. A small gain at the end of a longer line is not what the first move was about.
const LONGEST_PAWN_WIN: usize = 7;
const LONGEST_EXCHANGE_WIN: usize = 11;

impl Comparison {
    /// What the opponent wins after the move.
    pub(super) fn lost_material(&self) -> Option<Proof> {
        let opponent = !self.played.mover();
        let won_from = |ply| Spoils::of(&self.played, ply).filter(|spoils| spoils.winner == opponent);
        let outright = won_from(0).and_then(|spoils| self.punishment(&spoils, Reason::Loses));
        // The move captures, and the opponent takes some other piece in return.
        let is_other_piece = |spoils: &Spoils| {
            spoils.centipawns > MORE_THAN_A_PAWN
                && spoils.taken.iter().all(|man| Some(man.square) != self.played.actor(0))
        };
        let in_return = || won_from(1).filter(|spoils| self.played.victim(0).is_some() && is_other_piece(spoils));
        outright.or_else(|| self.punishment(&in_return()?, Reason::GivesBack))
    }

    fn punishment(&self, spoils: &Spoils, reason: fn(Trade) -> Reason) -> Option<Proof> {
        let mover = self.played.mover();
        let mut blamed = spoils.clone();
        if let Some(anyway) = Spoils::of(&self.best, 0).filter(|best| best.winner != mover) {
            blamed.taken.retain(|man| !anyway.taken.contains(man));
            blamed.paid.retain(|man| !anyway.paid.contains(man));
        }
        // What is left must not sound like more than the line loses.
        if blamed.trade().is_some_and(|trade| trade.centipawns() > spoils.centipawns) {
            blamed = spoils.clone();
        }
        blamed.promotion.take_if(|promotion| {
            let is_stopped = falls(&self.best, promotion.origin, usize::MAX) || self.best.score > LOST_ANYWAY;
            promotes(&self.best, promotion.origin) || !is_stopped
        });
        let reason = match blamed.promotion {
            Some(promotion) if blamed.is_mainly_promotion() => Reason::AllowsPromotion(promotion.role),
            _ => reason(blamed.trade()?),
        };
        // A side that is far ahead may hand material back at leisure, by choice.
        let is_by_choice = spoils.quiet_moves >= 2 && self.played.score >= FAR_AHEAD;
        let is_forced = !is_by_choice && (spoils.centipawns >= MORE_THAN_A_PAWN || spoils.quiet_moves <= 2);
        (is_forced && self.is_borne_out(&blamed)).then(|| proof(reason, &self.played, &blamed))
    }

    /// What the better move wins.
    pub(super) fn missed_material(&self) -> Option<Proof> {
        let mut missed = Spoils::of(&self.best, 0).filter(|spoils| spoils.winner == self.best.mover())?;
        let plies = Spoils::of(&self.played, 0).map_or(0, |spoils| spoils.plies).max(SOON);
        let is_taken_anyway = |man: &Man| falls(&self.played, man.square, plies);
        // Men that are merely traded in both lines say nothing, but the prize itself must not fall in both.
        let prize = missed.trade().map_or(Vec::new(), |trade| trade.given().to_vec());
        let is_prize_taken_anyway =
            prize.iter().any(|&role| missed.taken.iter().filter(|man| man.role == role).all(is_taken_anyway));
        if is_prize_taken_anyway {
            missed.taken.retain(|man| !is_taken_anyway(man));
        }
        missed.promotion.take_if(|promotion| promotes(&self.played, promotion.origin));
        let reason = match missed.promotion {
            Some(promotion) if missed.is_mainly_promotion() => Reason::MissesPromotion(promotion.role),
            _ => Reason::MissesWin(missed.trade()?),
        };
        let is_forced =
            match missed.taken.iter().all(|man| man.role == Role::Pawn) || missed.centipawns < MORE_THAN_A_PAWN {
                true if missed.promotion.is_none() => missed.quiet_moves <= 1 && missed.plies <= LONGEST_PAWN_WIN,
                _ => {
                    missed.quiet_moves <= 3
                        && (missed.centipawns > MORE_THAN_A_PAWN || missed.plies <= LONGEST_EXCHANGE_WIN)
                }
            };
        (is_forced && self.is_borne_out(&missed)).then(|| proof(reason, &self.best, &missed))
    }

    /// Whether the better line ends with more material, and the scores are about as far apart as these spoils explain.
    fn is_borne_out(&self, spoils: &Spoils) -> bool {
        let mover = self.played.mover();
        let difference = gain(&self.best, mover) - gain(&self.played, mover);
        let claim = if spoils.is_mainly_promotion() {
            spoils.centipawns
        } else {
            spoils.trade().map_or(0, |trade| trade.centipawns())
        };
        let is_all_there_is = |drop| {
            claim > MORE_THAN_A_PAWN
                || drop <= MOST_THAT_A_PAWN_EXPLAINS * difference / 100
                || is_endgame(self.played.after(0))
        };
        // A line may shed a piece for an attack, the more likely the slower it is. Then the scores are much closer than
        // the material.
        let least_drop = claim.min(difference) / if spoils.quiet_moves <= 1 { 3 } else { 2 };
        difference > 0 && self.drop_in_centipawns().is_none_or(|drop| drop >= least_drop && is_all_there_is(drop))
    }
}

/// What the opponent does to the pupil comes first, unless it is a mere pawn. A greater missed chance is told as well.
pub(super) fn worth_telling(lost: Option<Proof>, missed: Option<Proof>) -> Vec<Proof> {
    let size = |proof: &Proof| match &proof.reason {
        Reason::Loses(trade) | Reason::GivesBack(trade) | Reason::MissesWin(trade) => trade.centipawns(),
        _ => i32::MAX,
    };
    match (lost, missed) {
        (Some(lost), Some(missed)) if size(&lost) < size(&missed).min(MORE_THAN_A_PAWN) => vec![missed],
        (Some(lost), Some(missed)) if matches!(lost.reason, Reason::Loses(_)) && size(&missed) > size(&lost) => {
            vec![lost, missed]
        }
        (lost, missed) => lost.or(missed).into_iter().collect(),
    }
}

fn proof(reason: Reason, line: &Line, spoils: &Spoils) -> Proof {
    Proof { reason, plies: spoils.plies, motifs: motif::of_spoils(line, spoils) }
}

pub(super) fn gain(line: &Line, side: Color) -> i32 {
    Spoils::of(line, 0).map_or(0, |spoils| if spoils.winner == side { spoils.centipawns } else { -spoils.centipawns })
}

/// Whether the man that starts on `origin` is captured within so many half-moves.
fn falls(line: &Line, origin: Square, plies: usize) -> bool {
    (0..line.moves.len().min(plies)).filter_map(|ply| line.victim(ply)).any(|man| man.square == origin)
}

fn promotes(line: &Line, origin: Square) -> bool {
    (0..line.moves.len()).any(|ply| line.moves[ply].promotion().is_some() && line.actor(ply) == Some(origin))
}
