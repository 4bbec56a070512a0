//! Reasons without a tactic: a weakness that one line brings about and the other avoids.

use std::mem::discriminant;

use urok_movegen::Color;

use super::material::gain;
use super::tempo::{lost_time, neglect, pawn_thrust, retreat};
use super::{Comparison, Proof};
use crate::line::Line;
use crate::spoils::MORE_THAN_A_PAWN;
use crate::weakness::{Finding, arising_in};
use crate::{Man, Reason, Weakness};

/// A weakness that is not grave does not explain a larger drop of the score.
const MOST_THAT_A_SMALL_WEAKNESS_EXPLAINS: i32 = 220;
const SHOWN_PLIES_OF_AN_ATTACK: usize = 6;

impl Comparison {
    pub fn positional_proof(&self) -> Option<Proof> {
        let mover = self.played.mover();
        let conceded = only_in(&self.played, &self.best, mover);
        let is_small_drop = self.drop_in_centipawns().is_some_and(|drop| drop <= MOST_THAT_A_SMALL_WEAKNESS_EXPLAINS);
        let missed = only_in(&self.best, &self.played, !mover).filter(|finding| match finding.weakness {
            Weakness::OpenKing | Weakness::ChasedKing | Weakness::PassedPawn(_) => true,
            Weakness::RookInside(_) | Weakness::KnightInside(_) | Weakness::DoubledPawns(_) => true,
            Weakness::NoCastling => is_small_drop,
            _ => false,
        });
        let missed =
            missed.chain(pawn_thrust(&self.best, &self.played, mover)).chain(lost_time(&self.best, &self.played, 0));
        let slow = [
            lost_time(&self.played, &self.best, 1),
            neglect(&self.played, &self.best),
            retreat(&self.played, &self.best),
            pawn_thrust(&self.played, &self.best, !mover),
        ];
        // Where the lines differ by more than a pawn, that is the greater part of the story.
        let by_lines = gain(&self.best, mover) - gain(&self.played, mover);
        let by_force = self.forced.map_or(0, |forced| forced.best - forced.played);
        if by_lines >= MORE_THAN_A_PAWN || by_force >= MORE_THAN_A_PAWN || self.loses_at_once() {
            return None;
        }
        let conceded = conceded
            .chain(slow.into_iter().flatten())
            .map(|finding| (finding, Reason::Concedes as fn(Weakness) -> Reason));
        let findings =
            conceded.chain(missed.map(|finding| (finding, Reason::MissesWeakness as fn(Weakness) -> Reason)));
        let (finding, reason) = findings
            .filter(|(finding, _)| is_small_drop || finding.weakness.is_grave())
            .min_by_key(|(finding, _)| !finding.weakness.is_grave())?;
        // Where the weakness costs much, the first moves of the attack show why.
        let plies = if is_small_drop { finding.plies } else { finding.plies.max(SHOWN_PLIES_OF_AN_ATTACK) };
        Some(Proof::plain(reason(finding.weakness), plies))
    }

    /// Whether the reply wins material for good, as it would not after the better move.
    fn loses_at_once(&self) -> bool {
        let is_lost = |line: &Line| line.victim(1).map_or(0, Man::worth) > line.victim(0).map_or(0, Man::worth);
        is_lost(&self.played) && !is_lost(&self.best) && gain(&self.played, self.played.mover()) < 0
    }
}

/// The weaknesses that `side` gets in `line`, and none of whose kind it gets in `other`.
fn only_in(line: &Line, other: &Line, side: Color) -> impl Iterator<Item = Finding> {
    let anyway = Vec::from_iter(arising_in(other, side).iter().map(|finding| discriminant(&finding.weakness)));
    arising_in(line, side).into_iter().filter(move |finding| !anyway.contains(&discriminant(&finding.weakness)))
}
