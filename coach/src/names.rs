//! The two players of a game against Urok, whom its tags name in English.

use urok_movegen::Color;
use urok_notation::{Record, side_tag};
use urok_words::Language;

use crate::terms::{ENGINE_NAME, PLAYER_NAME};

/// The record with "Player" and "Urok" in the person's own language.
pub fn with_names_in(mut record: Record, language: Language) -> Record {
    let words = language.words();
    for name_tag in Color::ALL.map(side_tag) {
        match record.tag(name_tag) {
            Some(PLAYER_NAME) => record.set_tag(name_tag, &words.player_name()),
            Some(ENGINE_NAME) => record.set_tag(name_tag, &words.engine_name()),
            _ => {}
        }
    }
    record
}
