//! Reviewing games. A review is kept in memory, and goes on while some tab watches it.

mod batch;
mod crew;
mod entry;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use axum::Json;
use axum::extract::{Path, Query, State, WebSocketUpgrade};
use axum::response::Response;
use axum::routing::{get, post};
use serde::{Deserialize, Serialize};
use urok_coach::internal::with_names_in;
use urok_review::internal::page::{GameView, Index, Page};
use urok_review::{Review, Summary, side_of};
use urok_words::internal::Words;

pub use self::batch::{Batch, MAX_GAMES};
use self::entry::Entry;
use crate::assets::download;
use crate::folder::GameName;
use crate::job::{aside, while_watched};
use crate::play::SavedGame;
use crate::refusal::{Refusal, Result};
use crate::request::{Speech, Upload};
use crate::server::{App, Routes, Shared, lock};
use crate::socket::{Socket, converse};

/// The oldest gives way to one more.
const KEPT_BATCHES: usize = 20;

pub fn routes() -> Routes {
    Routes::new()
        .route("/reviews", post(of_upload))
        .route("/reviews/saved", post(of_saved_games))
        .route("/reviews/{id}/progress", get(progress))
        .route("/reviews/{id}/index", get(index))
        .route("/reviews/{id}/games/{number}", get(game))
        .route("/reviews/{id}/games/{number}/pgn", get(game_as_pgn))
        .route("/reviews/{id}/page", get(page))
        .route("/reviews/{id}/pgn", get(pgn))
}

pub type BatchId = u32;

#[derive(Default)]
pub struct Batches(Mutex<BTreeMap<BatchId, Arc<Batch>>>);

/// Where the page finds a batch.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Receipt {
    id: BatchId,
    is_one_game: bool,
}

impl Batches {
    /// The same games are not reviewed twice.
    fn add(&self, batch: Batch) -> Receipt {
        let is_one_game = batch.is_one_game();
        let mut batches = lock(&self.0);
        let known = batches.iter().find_map(|(&id, known)| known.has_the_games_of(&batch).then_some(id));
        let id = known.unwrap_or(batches.last_key_value().map_or(1, |(last, _)| last + 1));
        batches.entry(id).or_insert(Arc::new(batch));
        if batches.len() > KEPT_BATCHES {
            batches.pop_first();
        }
        Receipt { id, is_one_game }
    }

    pub fn get(&self, id: BatchId, words: Words) -> Result<Arc<Batch>> {
        lock(&self.0).get(&id).cloned().ok_or_else(|| Refusal::not_found(words.no_such_review()))
    }

    fn review(&self, id: BatchId, number: usize, words: Words) -> Result<Review> {
        self.get(id, words)?.review(number, words).ok_or_else(|| Refusal::not_found(words.no_such_review()))
    }
}

async fn of_upload(State(app): Shared, Speech(words): Speech, Upload(files): Upload) -> Result<Json<Receipt>> {
    aside(words, move || {
        let entries = files.iter().flat_map(|file| Entry::all_in(file, words));
        Ok(Json(app.batches.add(Batch::new(entries, None, words)?)))
    })
    .await
}

async fn of_saved_games(
    State(app): Shared,
    Speech(words): Speech,
    Json(names): Json<Vec<GameName>>,
) -> Result<Json<Receipt>> {
    aside(words, move || {
        let load = |name| Ok(with_names_in(SavedGame::load(&app.folder, name, words)?.record, words.language));
        let records = names.iter().take(MAX_GAMES).map(load).collect::<Result<Vec<_>>>()?;
        Ok(Json(app.batches.add(Batch::new(records.into_iter().map(Entry::whole), Some(words.player_name()), words)?)))
    })
    .await
}

async fn progress(
    State(app): Shared,
    Speech(words): Speech,
    Path(id): Path<BatchId>,
    upgrade: WebSocketUpgrade,
) -> Response {
    converse(upgrade, move |socket| Box::pin(watch(socket, app, id, words)))
}

async fn watch(socket: &mut Socket, app: Arc<App>, id: BatchId, words: Words) -> Result<()> {
    let batch = app.batches.get(id, words)?;
    let watched = batch.clone();
    let work = move |interest| batch.work(&app.limits, &interest, words);
    while_watched(socket, words, work, || watched.progress(words)).await
}

#[derive(Deserialize)]
struct Pupil {
    player: Option<String>,
}

/// As HTML, from the template of the one-file page.
async fn index(
    State(app): Shared,
    Speech(words): Speech,
    Path(id): Path<BatchId>,
    Query(Pupil { player }): Query<Pupil>,
) -> Result<Json<String>> {
    let batch = app.batches.get(id, words)?;
    aside(words, move || {
        let link_prefix = format!("#review/{id}/");
        let index = Index::new(&batch.reviews(words), player.as_deref(), &batch.unread(words), &link_prefix, words);
        Ok(Json(index.to_string()))
    })
    .await
}

async fn game(
    State(app): Shared,
    Speech(words): Speech,
    Path((id, number)): Path<(BatchId, usize)>,
    Query(Pupil { player }): Query<Pupil>,
) -> Result<Json<GameView>> {
    let review = app.batches.review(id, number, words)?;
    let view = GameView::new(&review, number, player.as_deref(), words, words.language.notation());
    Ok(Json(view.with_notes(app.batches.get(id, words)?.notes(number, words))))
}

async fn game_as_pgn(
    State(app): Shared,
    Speech(words): Speech,
    Path((id, number)): Path<(BatchId, usize)>,
) -> Result<Json<String>> {
    Ok(Json(app.batches.review(id, number, words)?.to_pgn()))
}

/// The file that `urok review` would write.
async fn page(
    State(app): Shared,
    Speech(words): Speech,
    Path(id): Path<BatchId>,
    Query(Pupil { player }): Query<Pupil>,
) -> Result<Response> {
    let batch = app.batches.get(id, words)?;
    aside(words, move || {
        let mut reviews = batch.reviews(words);
        reviews.retain(|review| player.as_ref().is_none_or(|player| side_of(review.record(), player).is_some()));
        let summary = player.map(|player| Summary::of(&player, &reviews));
        let page = Page::new(&reviews, summary.as_ref(), &batch.unread(words), words.language.notation());
        Ok(download("review.html", page.to_string()))
    })
    .await
}

async fn pgn(State(app): Shared, Speech(words): Speech, Path(id): Path<BatchId>) -> Result<Response> {
    let batch = app.batches.get(id, words)?;
    aside(words, move || {
        let games = Vec::from_iter(batch.reviews(words).iter().map(Review::to_pgn));
        Ok(download("review.pgn", games.join("\n")))
    })
    .await
}
