//! What several targets check.

use urok_notation::{Notation, ReadError, ReadOptions, Reader, Record};

/// All that is understood of a text, whole games or not. Whatever is said about it must be printable.
pub fn records_in(text: &[u8]) -> Vec<Record> {
    let games =
        Reader::new(text, ReadOptions::default()).inspect(|game| drop(game.as_ref().map_err(ToString::to_string)));
    games.filter_map(|game| game.map_or_else(ReadError::into_readable_part, Some)).collect()
}

/// A record can be written in any notation, and its PGN reads back as the same game.
pub fn check_writing(record: &Record) {
    record.to_text(Notation::ALL[record.plies().len() % Notation::ALL.len()]);
    let pgn = record.to_pgn();
    let again = Reader::new(pgn.as_bytes(), ReadOptions::default()).map(|game| game.ok().map(|again| again.game()));
    assert_eq!(Vec::from_iter(again), [Some(record.game())], "{pgn}");
}
