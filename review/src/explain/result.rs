//! Reasons that are about the result: mates, and draws.

use urok_engine::Score;
use urok_movegen::{Color, Outcome, Position};

use super::{Comparison, Proof};
use crate::Reason;
use crate::board::{gives_check, is_endgame};
use crate::line::Line;
use crate::motif;

/// A beginner can follow a mate in so many moves. A longer one is told as an attack.
const LONGEST_TOLD_MATE: u32 = 4;
/// A mate that takes more moves comes of winning material, whatever its first moves.
const LONGEST_ATTACK: u32 = 9;
/// A draw that takes more half-moves is one of many ways that the game might go.
const LONGEST_TOLD_DRAW: usize = 16;
/// So much of a long mate, or of an ending, is shown.
const FIRST_PLIES: usize = 7;

/// In an ending, a score within this of zero is a draw, and one beyond that is a win.
const DRAWN: i32 = 35;
const WON: i32 = 250;
const CLEARLY_WON: i32 = 350;

impl Comparison {
    pub(super) fn allowed_mate(&self) -> Option<Proof> {
        let winner = !self.played.mover();
        let moves = self.played.mate_for(winner).filter(|&moves| moves <= LONGEST_TOLD_MATE)?;
        Some(mate_proof(Reason::AllowsMate(moves), &self.played, winner))
    }

    /// Not a fault of the move: the best one is mated too.
    pub fn unavoidable_mate(&self) -> Option<Proof> {
        let winner = !self.played.mover();
        let is_hopeless = matches!(self.best.score, Score::Mate(..=0));
        let moves = self.played.mate_for(winner).filter(|&moves| is_hopeless && moves <= LONGEST_TOLD_MATE)?;
        Some(mate_proof(Reason::FacesMate(moves), &self.played, winner))
    }

    pub(super) fn missed_mate(&self) -> Option<Proof> {
        let winner = self.best.mover();
        match self.best.mate_for(winner)? {
            moves @ ..=LONGEST_TOLD_MATE => Some(mate_proof(Reason::MissesMate(moves), &self.best, winner)),
            _ => is_attack(&self.best, winner).then(|| Proof::plain(Reason::MissesAttack, FIRST_PLIES)),
        }
    }

    /// A long mate that starts with checks. One that starts by winning material is better told by that.
    pub(super) fn attack_by_checks(&self) -> Option<Proof> {
        let winner = !self.played.mover();
        self.played.mate_for(winner).filter(|&moves| moves <= LONGEST_ATTACK && is_attack(&self.played, winner))?;
        Some(Proof::plain(Reason::AllowsAttack, 1 + FIRST_PLIES))
    }

    pub(super) fn long_mate(&self) -> Option<Proof> {
        let mover = self.played.mover();
        let allowed = self.played.mate_for(!mover).map(|_| Proof::plain(Reason::AllowsAttack, 1 + FIRST_PLIES));
        allowed.or(self.best.mate_for(mover).map(|_| Proof::plain(Reason::MissesAttack, FIRST_PLIES)))
    }

    pub(super) fn stalemate(&self) -> Option<Proof> {
        let is_stalemate = self.played.moves.len() == 1 && self.played.outcome == Some(Outcome::Stalemate);
        is_stalemate.then(|| Proof::plain(Reason::Stalemates, 1))
    }

    pub(super) fn allowed_draw(&self) -> Option<Proof> {
        if self.played.score != Score::Centipawns(0) {
            return None;
        }
        let by_rule = self.played.outcome.filter(|outcome| outcome.winner().is_none());
        let perpetual =
            end_of_checking_cycle(&self.played).map(|plies| Proof::plain(Reason::AllowsPerpetualCheck, plies));
        let draw =
            perpetual.or(by_rule.map(|outcome| Proof::plain(Reason::AllowsDraw(outcome), self.played.moves.len())));
        draw.filter(|proof| proof.plies <= LONGEST_TOLD_DRAW)
    }

    /// Only in an ending does a level score mean a draw.
    pub(super) fn changed_result(&self) -> Option<Proof> {
        let is_drawn = |score| (Score::Centipawns(-DRAWN)..=Score::Centipawns(DRAWN)).contains(&score);
        let reason = match (self.best.score, self.played.score) {
            _ if !is_endgame(self.played.after(2)) => return None,
            (best, played) if best >= Score::Centipawns(WON) && is_drawn(played) => Reason::LetsTheWinGo,
            (best, played) if is_drawn(best) && played <= Score::Centipawns(-WON) => Reason::LetsTheDrawGo,
            _ => return None,
        };
        Some(Proof::plain(reason, FIRST_PLIES - 1))
    }

    pub(super) fn lost_ending(&self) -> Option<Proof> {
        let is_thrown_away = self.best.score > Score::Centipawns(-WON)
            && self.played.score <= Score::Centipawns(-CLEARLY_WON)
            && self.drop_in_centipawns().is_none_or(|drop| drop >= WON);
        let plies = FIRST_PLIES - 1;
        (is_thrown_away && is_endgame(self.played.after(plies))).then(|| Proof::plain(Reason::LosesTheEnding, plies))
    }
}

fn mate_proof(reason: Reason, line: &Line, winner: Color) -> Proof {
    Proof { reason, plies: line.moves.len(), motifs: motif::of_mate(line, winner) }
}

/// Whether at least two of the winner's first three moves are checks.
fn is_attack(line: &Line, winner: Color) -> bool {
    line.plies_of(winner, 6).filter(|&ply| gives_check(&line.positions[ply], line.moves[ply])).count() >= 2
}

/// Where a position first returns, if the mover was in check at every turn in between.
fn end_of_checking_cycle(line: &Line) -> Option<usize> {
    let positions = &line.positions;
    let first_seen = |ply: usize| positions[..ply].iter().position(|earlier| earlier.key() == positions[ply].key());
    let (start, end) = (1..positions.len()).find_map(|ply| Some((first_seen(ply)?, ply)))?;
    let mut turns = positions[start..end].iter().filter(|position| position.turn() == line.mover());
    turns.all(Position::in_check).then_some(end)
}
