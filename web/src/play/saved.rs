//! A game's file: plain PGN, whose tags hold all that the game needs to go on.

use std::io;

use urok_coach::{Ending, Sparring, Terms};
use urok_notation::{GameResult, Record};
use urok_words::InWords;
use urok_words::internal::Words;

use crate::folder::{Folder, GameName, OwnFile};
use crate::refusal::{Refusal, Result};
use crate::request::read_pgn;

const COACH_TAG: &str = "UrokCoach";
const COACH_ON: &str = "on";
const COACH_OFF: &str = "off";

/// PGN's own tag, and its values.
const TERMINATION_TAG: &str = "Termination";
const BY_THE_PLAYERS: &str = "normal";
const ON_TIME: &str = "time forfeit";
const NOT_YET: &str = "unterminated";

pub struct SavedGame {
    pub record: Record,
    pub terms: Terms,
}

impl SavedGame {
    /// A file that saving would not give back whole is refused, and so never overwritten.
    pub fn load(folder: &Folder, name: &GameName, words: Words) -> Result<SavedGame> {
        let file = folder.game(name);
        let text = file.read(words)?.ok_or_else(|| Refusal::not_found(words.no_such_game()))?;
        let mut games = read_pgn(&text);
        let first = games.next();
        let is_whole = games.notes().is_empty();
        let record = match (first, games.next()) {
            (Some(Err(fault)), _) => return Err(file.unreadable(&fault.in_words(words.language), words)),
            (Some(Ok(record)), None) if is_whole && record.plies().iter().all(|ply| ply.played().is_some()) => record,
            _ => return Err(file.unreadable(&words.not_one_playable_game(), words)),
        };
        let mut terms = Terms::for_record(&record, fastrand::u64(..));
        terms.is_coached = record.tag(COACH_TAG) == Some(COACH_ON);
        Ok(SavedGame { record, terms })
    }

    /// `None` while the game goes on.
    pub fn ending(&self) -> Option<Ending> {
        let by_tags = match (self.record.result(), self.record.tag(TERMINATION_TAG)) {
            (GameResult::Open, _) => None,
            (GameResult::Won(winner), Some(BY_THE_PLAYERS)) => Some(Ending::Resignation(!winner)),
            (GameResult::Won(winner), Some(ON_TIME)) => Some(Ending::OutOfTime(!winner)),
            (GameResult::Drawn, Some(BY_THE_PLAYERS)) => Some(Ending::Agreement),
            (GameResult::Drawn, Some(ON_TIME)) => Some(Ending::OutOfTimeAgainstBareKing),
            (result, _) => Some(Ending::Recorded(result)),
        };
        self.record.game().outcome().map(Ending::ByRule).or(by_tags)
    }
}

pub fn save(sparring: &Sparring, file: &OwnFile) -> io::Result<()> {
    let termination = match sparring.ending() {
        None => NOT_YET,
        Some(Ending::OutOfTime(_) | Ending::OutOfTimeAgainstBareKing) => ON_TIME,
        Some(_) => BY_THE_PLAYERS,
    };
    let mut record = sparring.record().clone();
    record.set_tag(COACH_TAG, if sparring.terms().is_coached { COACH_ON } else { COACH_OFF });
    record.set_tag(TERMINATION_TAG, termination);
    file.write(&record.to_pgn())
}
