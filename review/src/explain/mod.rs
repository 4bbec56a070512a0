//! Finding the reason for a mistake. Each file claims only what the two lines show: the one that was played, and the
//! better one.

mod material;
mod positional;
mod result;
mod tempo;

use urok_engine::{Limits, Score};
use urok_movegen::Game;

use crate::forced::ForcedGains;
use crate::line::{Continuation, Line};
use crate::spoils::MORE_THAN_A_PAWN;
use crate::{Motif, Reason};

/// A reason with what shows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Proof {
    pub reason: Reason,
    /// So many half-moves of its line show it. That is the better line for a missed chance.
    pub plies: usize,
    pub motifs: Vec<Motif>,
}

impl Proof {
    fn plain(reason: Reason, plies: usize) -> Proof {
        Proof { reason, plies, motifs: Vec::new() }
    }

    /// The material that the move gives away, in centipawns.
    pub fn giveaway(&self) -> i32 {
        if let Reason::Loses(trade) = &self.reason { trade.centipawns() } else { 0 }
    }
}

/// The two lines from the position before a move.
pub(crate) struct Comparison {
    played: Line,
    best: Line,
    /// `None` takes the lines on trust.
    forced: Option<ForcedGains>,
}

impl Comparison {
    pub fn new(game: &Game, played: &Continuation, best: &Continuation) -> Comparison {
        Comparison { played: Line::new(game, played), best: Line::new(game, best), forced: None }
    }

    /// Claims only such material as a search within `limits` finds to be forced.
    pub fn checked(self, game: &Game, limits: &Limits) -> Comparison {
        let first_moves = self.played.moves.first().zip(self.best.moves.first());
        let forced = first_moves.and_then(|(&played, &best)| ForcedGains::find(game, played, best, limits));
        Comparison { forced, ..self }
    }

    /// The weightiest reason that is a matter of mate, of a draw or of material. There are two where a mate or a piece
    /// is missed, and a piece is lost as well.
    pub fn tactical_proofs(&self) -> Vec<Proof> {
        if let Some(proof) = self.allowed_mate().or_else(|| self.stalemate()) {
            return vec![proof];
        }
        let punishment = self.lost_material();
        let missed_gain = self.missed_material();
        // Checks that begin only after a quiet move are one of many ways, and say less than a missed gain.
        let begins_later =
            |draw: &Proof| draw.reason == Reason::AllowsPerpetualCheck && !self.played.after(2).in_check();
        let draw = self.allowed_draw().filter(|draw| missed_gain.is_none() || !begins_later(draw));
        // That the game is now drawn says more than a missed mate in three or more.
        if let Some(missed) = self.missed_mate().filter(|missed| draw.is_none() || missed.plies <= 3) {
            let still_mates = matches!(self.played.score, Score::Mate(1..));
            let loss = punishment.filter(|proof| proof.giveaway() >= MORE_THAN_A_PAWN && !still_mates);
            let mut proofs = Vec::from_iter([missed].into_iter().chain(loss));
            // A lost piece is plainer to see than a long mate.
            proofs.sort_by_key(|proof| proof.reason == Reason::MissesAttack);
            return proofs;
        }
        if let Some(proof) = draw.or_else(|| self.attack_by_checks()) {
            return vec![proof];
        }
        let material = material::worth_telling(punishment, missed_gain);
        if material.is_empty() {
            self.changed_result().or_else(|| self.lost_ending()).or_else(|| self.long_mate()).into_iter().collect()
        } else {
            material
        }
    }

    /// Whether the game is clearly lost even after the best move.
    pub fn is_hopeless(&self) -> bool {
        self.best.score <= Score::Centipawns(-500)
    }

    /// How much the move loses by the scores, unless one of them is a mate.
    fn drop_in_centipawns(&self) -> Option<i32> {
        let (Score::Centipawns(better), Score::Centipawns(worse)) = (self.best.score, self.played.score) else {
            return None;
        };
        Some(better - worse)
    }
}

#[cfg(test)]
mod tests;
