//! Reasons without a tactic: a weakness that one line brings about and the other avoids.

use std::mem::discriminant;

use urok_movegen::Color;

use super::material::gain;
use super::{Comparison, Proof};
use crate::line::Line;
use crate::weakness::{Finding, arising_in, lost_time, neglect};
use crate::{Reason, Weakness};

/// A weakness that is not grave does not explain a larger drop of the score.
const MOST_THAT_A_SMALL_WEAKNESS_EXPLAINS: i32 = 220;

impl Comparison {
    pub fn positional_proof(&self) -> Option<Proof> {
        let mover = self.played.mover();
        let conceded = only_in(&self.played, &self.best, mover);
        let missed = only_in(&self.best, &self.played, !mover).filter(|finding| {
            matches!(
                finding.weakness,
                Weakness::OpenKing
                    | Weakness::ChasedKing
                    | Weakness::NoCastling
                    | Weakness::PassedPawn(_)
                    | Weakness::RookInside(_)
                    | Weakness::DoubledPawns(_)
            )
        });
        let slow = lost_time(&self.played).into_iter().chain(neglect(&self.played, &self.best));
        // Where either line wins material, that is the greater part of the story.
        if gain(&self.played, mover) != gain(&self.best, mover) {
            return None;
        }
        let is_small_drop = self.drop_in_centipawns().is_some_and(|drop| drop <= MOST_THAT_A_SMALL_WEAKNESS_EXPLAINS);
        let conceded = conceded.chain(slow).map(|finding| (finding, Reason::Concedes as fn(Weakness) -> Reason));
        let findings =
            conceded.chain(missed.map(|finding| (finding, Reason::MissesWeakness as fn(Weakness) -> Reason)));
        let (finding, reason) = findings
            .filter(|(finding, _)| is_small_drop || finding.weakness.is_grave())
            .min_by_key(|(finding, _)| !finding.weakness.is_grave())?;
        Some(Proof::plain(reason(finding.weakness), finding.plies))
    }
}

/// The weaknesses that `side` gets in `line`, and none of whose kind it gets in `other`.
fn only_in(line: &Line, other: &Line, side: Color) -> impl Iterator<Item = Finding> {
    let anyway = Vec::from_iter(arising_in(other, side).iter().map(|finding| discriminant(&finding.weakness)));
    arising_in(line, side).into_iter().filter(move |finding| !anyway.contains(&discriminant(&finding.weakness)))
}
