//! What a mistake tells a pupil to work on.

use std::time::Duration;

use urok_notation::Record;
use urok_words::InWords;
use urok_words::internal::Words;

use crate::board::is_endgame;
use crate::clock::{TimeControl, time_left};
use crate::{Judgement, MotifKind, Reason, Weakness};

/// A side is short of time with less than this part of what it started with.
const TIME_TROUBLE_DIVISOR: u32 = 10;
/// A move is hasty if it takes less than this part of the time at the start: 3 seconds in a game of 10 minutes.
const HASTE_DIVISOR: u32 = 200;
const LEAST_HASTE: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Theme {
    Suffered(MotifKind),
    Missed(MotifKind),
    AllowedMate,
    MissedMate,
    LostMaterial,
    MissedMaterial,
    KingSafety,
    Development,
    Endings,
    Haste,
    TimeTrouble,
}

impl Theme {
    /// The motifs of a mistake, or else its kind.
    pub fn all_of(judgement: &Judgement) -> Vec<Theme> {
        let by_motif = judgement.proofs.iter().flat_map(|proof| {
            let theme = if proof.reason.is_missed_chance() { Theme::Missed } else { Theme::Suffered };
            proof.motifs.iter().map(move |motif| theme(motif.kind()))
        });
        let themes = Vec::from_iter(by_motif);
        if themes.is_empty() { Theme::by_reason(judgement).into_iter().collect() } else { themes }
    }

    fn by_reason(judgement: &Judgement) -> Option<Theme> {
        use Weakness::*;
        match judgement.reason() {
            Some(Reason::AllowsMate(_) | Reason::AllowsAttack) => Some(Theme::AllowedMate),
            Some(Reason::MissesMate(_) | Reason::MissesAttack) => Some(Theme::MissedMate),
            Some(Reason::Loses(_) | Reason::GivesBack(_)) => Some(Theme::LostMaterial),
            Some(Reason::MissesWin(_)) => Some(Theme::MissedMaterial),
            Some(Reason::Concedes(OpenKing | ChasedKing | NoCastling | KingInTheCentre)) => Some(Theme::KingSafety),
            Some(Reason::Concedes(LostTime(_) | Undeveloped(_))) => Some(Theme::Development),
            _ => is_endgame(&judgement.before).then_some(Theme::Endings),
        }
    }

    /// What the clock says about half-move `ply`.
    pub fn by_clock(record: &Record, ply: usize) -> Option<Theme> {
        let plies = record.plies();
        let before = time_left(plies.get(ply.checked_sub(2)?)?)?;
        let after = time_left(plies.get(ply)?)?;
        let by_first_move = || Some(TimeControl::new(time_left(&plies[ply % 2])?, Duration::ZERO));
        let control = TimeControl::of(record).or_else(by_first_move)?;
        if after < control.base / TIME_TROUBLE_DIVISOR {
            return Some(Theme::TimeTrouble);
        }
        let spent = (before + control.increment).saturating_sub(after);
        (spent < (control.base / HASTE_DIVISOR).max(LEAST_HASTE)).then_some(Theme::Haste)
    }

    /// What JSON calls it.
    pub fn key(self) -> &'static str {
        match self {
            Theme::Suffered(_) => "suffered",
            Theme::Missed(_) => "missed",
            Theme::AllowedMate => "allowed_mate",
            Theme::MissedMate => "missed_mate",
            Theme::LostMaterial => "lost_material",
            Theme::MissedMaterial => "missed_material",
            Theme::KingSafety => "king_safety",
            Theme::Development => "development",
            Theme::Endings => "endings",
            Theme::Haste => "haste",
            Theme::TimeTrouble => "time_trouble",
        }
    }

    pub fn motif(self) -> Option<MotifKind> {
        if let Theme::Suffered(kind) | Theme::Missed(kind) = self { Some(kind) } else { None }
    }

    pub fn advice(self, words: Words) -> String {
        match self {
            Theme::Suffered(kind) => words.work_on_suffered(&kind.in_words(words.language)),
            Theme::Missed(kind) => words.work_on_missed(&kind.in_words(words.language)),
            other => words.work_on(other.key()),
        }
    }
}
