//! Reasons that are about material. A move is blamed only for the men whose fate the better move would change.

use urok_engine::Score;
use urok_movegen::{Color, Role, Square};

use super::{Comparison, Proof};
use crate::board::{Man, is_endgame};
use crate::forced::ForcedGains;
use crate::line::Line;
use crate::spoils::{LEAST_THAT_A_QUEEN_MEANS, MORE_THAN_A_PAWN, Spoils};
use crate::{Reason, Trade, motif};

/// With pieces on the board, a pawn or two do not explain a larger drop of the score than this for each.
const MOST_THAT_A_PAWN_EXPLAINS: i32 = 350;
const LEAST_THAT_A_PAWN_MEANS_IN_AN_ENDING: i32 = 80;
/// A piece for three pawns is level by the values, so only the scores can show that it is a loss.
const LEAST_THAT_A_PIECE_FOR_PAWNS_MEANS: i32 = 150;
/// With a worse score even after the better move, a pawn that has not queened by the end of its line may yet do so.
const LOST_ANYWAY: Score = Score::Centipawns(-250);
const FAR_AHEAD: Score = Score::Centipawns(250);
/// A man that is captured within so many half-moves of the line that was played is not one that the move misses.
const SOON: usize = 6;
/// A pawn that falls within so many half-moves needs no proof that the better move keeps it for good.
const PLAIN_TO_SEE: usize = 4;
/// In half-moves. A small gain at the end of a longer line is not what the first move was about.
const LONGEST_PAWN_WIN: usize = 7;
const LONGEST_EXCHANGE_WIN: usize = 11;

impl Comparison {
    /// What the opponent wins after the move.
    pub fn lost_material(&self) -> Option<Proof> {
        let opponent = !self.played.mover();
        let won_from = |ply| Spoils::of(&self.played, ply).filter(|spoils| spoils.winner == opponent);
        let net_loss = won_from(0);
        let outright = net_loss.as_ref().and_then(|spoils| self.punishment(spoils, Reason::Loses));
        // The move captures, and the opponent takes some other piece in return.
        let grabs_a_pawn = self.played.victim(0).is_some_and(|man| man.role == Role::Pawn);
        let is_other_piece = |spoils: &Spoils| {
            (spoils.centipawns > MORE_THAN_A_PAWN || grabs_a_pawn && spoils.is_weighty())
                && spoils.taken.iter().all(|man| Some(man.square) != self.played.actor(0))
        };
        // The piece that captures counts too where it goes for three pawns, since then nothing is lost outright.
        let is_level_grab = |spoils: &Spoils| grabs_a_pawn && net_loss.is_none() && spoils.is_piece_for_pawns();
        let is_told = |spoils: &Spoils| is_other_piece(spoils) || is_level_grab(spoils);
        let in_return = || won_from(1).filter(|spoils| self.played.victim(0).is_some() && is_told(spoils));
        outright.or_else(|| self.punishment(&in_return()?, Reason::GivesBack))
    }

    fn punishment(&self, spoils: &Spoils, reason: fn(Trade) -> Reason) -> Option<Proof> {
        let mut blamed = self.avoidable_part(spoils);
        blamed.promotion.take_if(|promotion| {
            let is_stopped = falls(&self.best, promotion.origin, usize::MAX) || self.best.score > LOST_ANYWAY;
            promotes(&self.best, promotion.origin, spoils.plies + SOON) || !is_stopped
        });
        let reason = match blamed.promotion {
            Some(promotion) if blamed.is_mainly_promotion() => Reason::AllowsPromotion(promotion.role),
            _ => reason(blamed.trade()?),
        };
        // A side that is far ahead may hand material back at leisure, by choice.
        let is_by_choice =
            spoils.quiet_moves >= 2 && self.played.score >= FAR_AHEAD || is_offered_pawn(&self.played, spoils);
        let is_forced = !is_by_choice && (spoils.is_weighty() || spoils.quiet_moves <= 2);
        let gain_of_best = self.gain_of_best_by(spoils.plies);
        if self.is_hopeless() && self.drops_the_queen(&blamed) {
            return Some(proof(reason, &self.played, spoils));
        }
        // Where all is lost and the better move sheds a piece too, only the queen is worth a word.
        if self.is_hopeless() && gain_of_best < -MORE_THAN_A_PAWN {
            return None;
        }
        let difference = gain_of_best - gain(&self.played, self.played.mover());
        // The pattern that wins a piece is not told where that piece is lost anyway, and just pawns are blamed.
        let told = if blamed.wins_a_piece() { spoils } else { &blamed };
        let is_borne_out = self.is_borne_out(&blamed, difference) || difference == 0 && self.pawns_fall_short(&blamed);
        (is_forced && is_borne_out).then(|| proof(reason, &self.played, told))
    }

    /// Whether a piece goes for pawns alone, where the better move keeps it and scores much better.
    fn pawns_fall_short(&self, spoils: &Spoils) -> bool {
        let mut pieces = spoils.taken.iter().filter(|man| man.role != Role::Pawn);
        spoils.is_piece_for_pawns()
            && pieces.all(|man| !falls(&self.best, man.square, spoils.plies + SOON))
            && self.drop_in_centipawns().is_some_and(|drop| drop >= LEAST_THAT_A_PIECE_FOR_PAWNS_MEANS)
    }

    /// Whether the queen goes by force and for less than her worth, where the better move scores better and keeps her,
    /// or trades her for the other queen.
    fn drops_the_queen(&self, spoils: &Spoils) -> bool {
        let queens_taken_by = |side, plies| {
            let victims = self.best.plies_of(side, plies).filter_map(|ply| self.best.victim(ply));
            victims.filter(|man| man.role == Role::Queen).count()
        };
        let soon = spoils.plies + SOON;
        let is_kept_or_traded = queens_taken_by(spoils.winner, soon) <= queens_taken_by(!spoils.winner, soon + 1);
        spoils.quiet_moves == 0
            && spoils.wins_a_queen()
            && is_kept_or_traded
            && self.drop_in_centipawns().is_none_or(|drop| drop >= LEAST_THAT_A_QUEEN_MEANS)
    }

    /// The spoils without the men that the better move loses too.
    fn avoidable_part(&self, spoils: &Spoils) -> Spoils {
        let is_lost = |anyway: &Spoils| anyway.winner == spoils.winner && anyway.plies <= spoils.plies + SOON;
        let Some(anyway) = Spoils::of(&self.best, 0).filter(is_lost) else { return spoils.clone() };
        let mut rest = spoils.clone();
        rest.taken.retain(|man| !anyway.taken.contains(man));
        rest.paid.retain(|man| !anyway.paid.contains(man));
        match rest.trade() {
            // What is left must not sound like more than the line loses.
            Some(trade) if trade.centipawns() > spoils.centipawns => spoils.clone(),
            // The better move loses the same man, but gets a piece for it.
            None if spoils.centipawns - anyway.centipawns > MORE_THAN_A_PAWN => spoils.clone(),
            _ => rest,
        }
    }

    /// What the better line gains, leaving out a loss that comes long after `plies`: that one is the engine's choice.
    fn gain_of_best_by(&self, plies: usize) -> i32 {
        let is_late = Spoils::of(&self.best, 0).is_some_and(|spoils| spoils.plies > plies + SOON);
        let gain = gain(&self.best, self.best.mover());
        if is_late && self.best.score > LOST_ANYWAY { gain.max(0) } else { gain }
    }

    /// What the better move wins.
    pub(super) fn missed_material(&self) -> Option<Proof> {
        let mut missed = Spoils::of(&self.best, 0).filter(|spoils| spoils.winner == self.best.mover())?;
        let plies = Spoils::of(&self.played, 0).map_or(0, |spoils| spoils.plies).max(SOON);
        let is_late = |spoils: &Spoils| spoils.plies > missed.plies + SOON && spoils.quiet_moves > 2;
        let gain_of_played = if Spoils::of(&self.played, 0).as_ref().is_some_and(is_late) {
            0
        } else {
            gain(&self.played, missed.winner)
        };
        let difference = missed.centipawns - gain_of_played;
        // A piece that the move only trades off is not won.
        let is_taken_anyway = |man: &Man| falls(&self.played, man.square, plies) && difference < MORE_THAN_A_PAWN;
        // Men that are merely traded in both lines say nothing, but the prize itself must not fall in both.
        let prize = missed.trade().map_or(Vec::new(), |trade| trade.given().to_vec());
        let is_prize_taken_anyway =
            prize.iter().any(|&role| missed.taken.iter().filter(|man| man.role == role).all(is_taken_anyway));
        if is_prize_taken_anyway {
            missed.taken.retain(|man| !is_taken_anyway(man));
        }
        missed.promotion.take_if(|promotion| promotes(&self.played, promotion.origin, usize::MAX));
        let reason = match missed.promotion {
            Some(promotion) if missed.is_mainly_promotion() => Reason::MissesPromotion(promotion.role),
            _ => Reason::MissesWin(missed.trade()?),
        };
        let is_forced = match missed.taken.iter().all(|man| man.role == Role::Pawn) || !missed.is_weighty() {
            true if missed.promotion.is_none() => missed.quiet_moves <= 1 && missed.plies <= LONGEST_PAWN_WIN,
            _ => {
                missed.quiet_moves <= 3
                    && (missed.centipawns > MORE_THAN_A_PAWN || missed.plies <= LONGEST_EXCHANGE_WIN)
            }
        };
        (is_forced && !is_offered_pawn(&self.best, &missed) && self.is_borne_out(&missed, difference))
            .then(|| proof(reason, &self.best, &missed))
    }

    /// Whether the better line ends with more material, by `difference`, and the scores are about as far apart as these
    /// spoils explain.
    fn is_borne_out(&self, spoils: &Spoils, difference: i32) -> bool {
        let claim = if spoils.is_mainly_promotion() {
            spoils.centipawns
        } else {
            spoils.trade().map_or(0, |trade| trade.centipawns())
        };
        let is_one_pawn = claim < MORE_THAN_A_PAWN && !spoils.wins_a_piece();
        // In an ending a pawn may decide the game, or count for nothing.
        let suits_a_pawn = |drop| match is_endgame(self.played.after(0)) {
            true => drop >= LEAST_THAT_A_PAWN_MEANS_IN_AN_ENDING,
            false => drop <= MOST_THAT_A_PAWN_EXPLAINS * difference / 100,
        };
        // A line may shed a piece for an attack, the more likely the slower it is. Then the scores are much closer than
        // the material.
        let least_drop = claim.min(difference) / if spoils.quiet_moves <= 1 { 3 } else { 2 };
        // A side may offer a pawn that it could keep. It gives up a piece only when it must.
        let is_forced = |forced: ForcedGains| {
            let won = if spoils.winner == self.played.mover() { forced.best } else { -forced.played };
            won > 0 && (spoils.plies <= PLAIN_TO_SEE || forced.best > forced.played)
        };
        if !spoils.wins_a_piece() && !self.forced.is_none_or(is_forced) {
            return false;
        }
        let agrees = |drop| drop >= least_drop && (!is_one_pawn || suits_a_pawn(drop));
        difference > 0 && self.drop_in_centipawns().map_or(!is_one_pawn, agrees)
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

/// Whether the spoils are one pawn, which its owner pushes into the capture well after the line's first move.
fn is_offered_pawn(line: &Line, spoils: &Spoils) -> bool {
    let Some([push, capture]) = line.moves[..spoils.plies].last_chunk().filter(|_| spoils.plies > 3) else {
        return false;
    };
    let is_one_pawn = spoils.centipawns < MORE_THAN_A_PAWN && !spoils.wins_a_piece();
    is_one_pawn && push.to() == capture.to() && line.victim(spoils.plies - 2).is_none()
}

/// Whether the man that starts on `origin` is captured within so many half-moves.
fn falls(line: &Line, origin: Square, plies: usize) -> bool {
    (0..line.moves.len().min(plies)).filter_map(|ply| line.victim(ply)).any(|man| man.square == origin)
}

/// Whether the pawn that starts on `origin` promotes within so many half-moves.
fn promotes(line: &Line, origin: Square, plies: usize) -> bool {
    (0..line.moves.len().min(plies)).any(|ply| line.moves[ply].promotion().is_some() && line.actor(ply) == Some(origin))
}
