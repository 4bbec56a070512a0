//! Analysing: reading a position or a game, and writing it as PGN. The page keeps the variations in between.

mod lines;

use axum::Json;
use axum::routing::{get, post};
use serde::{Deserialize, Serialize};
use urok_notation::{Reader, Record};
use urok_review::internal::page::Tree;
use urok_words::InWords;
use urok_words::internal::Words;

use crate::job::aside;
use crate::position::unreadable;
use crate::refusal::{Refusal, Result};
use crate::request::{Speech, Upload, read_games, read_pgn};
use crate::server::Routes;

pub fn routes() -> Routes {
    Routes::new()
        .route("/analysis/read", post(read))
        .route("/analysis/restore", post(restore))
        .route("/analysis/pgn", post(write_pgn))
        .route("/analysis/lines", get(lines::open))
}

/// A game or a position to work on.
#[derive(Serialize)]
struct Study {
    name: Option<String>,
    /// The tags as PGN has them, and the result that ends the moves.
    tags: String,
    result: &'static str,
    nodes: Tree,
    /// What of the text is not shown, or was guessed at.
    caveats: Vec<String>,
}

impl Study {
    fn of_first(mut games: Reader, text: &[u8], words: Words) -> Result<Study> {
        let first = games.next();
        let mut caveats = Vec::from_iter(games.notes().iter().map(|note| note.in_words(words.language)));
        let record = match first {
            Some(Ok(record)) => record,
            Some(Err(fault)) => {
                let refusal = unreadable(&fault, text, words);
                caveats.push(format!("{} {refusal}", words.game_stops_short()));
                fault.into_readable_part().ok_or(refusal)?
            }
            None => return Err(Refusal::advice(words.no_game())),
        };
        caveats.extend(games.next().map(|_| words.only_the_first_game()));
        Ok(Study::new(&record, caveats, words))
    }

    fn new(record: &Record, caveats: Vec<String>, words: Words) -> Study {
        let pgn = record.to_pgn();
        Study {
            name: record.name(),
            tags: pgn.split_once("\n\n").map_or("", |(tags, _)| tags).into(),
            result: record.result().token(),
            nodes: Tree::of(record, words, words.language.notation()),
            caveats,
        }
    }
}

/// Of a person's text.
async fn read(Speech(words): Speech, Upload(files): Upload) -> Result<Json<Study>> {
    let text = files.into_iter().next().unwrap_or_default().text;
    aside(words, move || Study::of_first(read_games(&text, words), &text, words).map(Json)).await
}

/// The page's own text of a study, whose moves are in UCI.
#[derive(Deserialize)]
struct Draft {
    draft: String,
}

/// An empty draft is the usual start.
async fn restore(Speech(words): Speech, Json(Draft { draft }): Json<Draft>) -> Result<Json<Study>> {
    if draft.is_empty() {
        return Ok(Json(Study::new(&Record::default(), Vec::new(), words)));
    }
    aside(words, move || Study::of_first(read_pgn(draft.as_bytes()), draft.as_bytes(), words).map(Json)).await
}

async fn write_pgn(Speech(words): Speech, Json(Draft { draft }): Json<Draft>) -> Result<Json<String>> {
    aside(words, move || {
        let record = read_pgn(draft.as_bytes()).next().ok_or_else(|| Refusal::advice(words.no_game()))?;
        Ok(Json(record.map_err(|fault| unreadable(&fault, draft.as_bytes(), words))?.to_pgn()))
    })
    .await
}
