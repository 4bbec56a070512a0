//! Any bytes as a file of training games, and as one game's record. Appending must keep the games that were sound.
#![no_main]

use std::fs;
use std::path::Path;

use urok_movegen::Position;
use urok_train::internal::{RecordReader, RecordWriter, ScoredGame, Winner};

const HEADER: &[u8] = b"UROKGAME\x01\0\0\0";
const MARK: &[u8] = b"\xC7\x55";
/// The mark and the length.
const BYTES_BEFORE_RECORD: usize = 4;

fn games_in(path: &Path) -> Option<Vec<ScoredGame>> {
    let mut reader = RecordReader::open(path, &|_| {}).ok()?;
    Some(std::iter::from_fn(|| reader.next_game().unwrap()).map(|(game, _)| game).collect())
}

/// A sound frame around the bytes where the first record would be. No mutation would get past its checksum by chance.
fn frame_of(file: &[u8]) -> Vec<u8> {
    let record = file.get(HEADER.len() + BYTES_BEFORE_RECORD..).unwrap_or_default();
    [MARK, &(record.len() as u16).to_le_bytes(), record, &crc32fast::hash(record).to_le_bytes()].concat()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, [bytes, &frame_of(bytes)].concat()).unwrap();
    let Some(mut games) = games_in(file.path()) else { return };
    for game in &games {
        game.moves.iter().try_fold(game.start.clone(), |position, &(mv, _)| position.play(mv)).ok();
    }
    let added = ScoredGame { start: Position::default(), moves: Vec::new(), result: Winner::Nobody };
    RecordWriter::open(file.path(), &|_| {}).unwrap().append(&added).unwrap();
    games.push(added);
    assert_eq!(games_in(file.path()), Some(games));
});
