//! Playing against Urok, and the games that this leaves.

mod saved;
mod setup;
mod shelf;
mod table;
mod view;

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::response::Response;
use axum::routing::{get, post};
use urok_coach::internal::with_names_in;
use urok_words::internal::Words;

pub use self::saved::SavedGame;
use self::setup::Setup;
pub use self::setup::Side;
use self::shelf::{Entry, Shelf};
pub use self::table::Tables;
use self::view::TableView;
use crate::assets::download;
use crate::folder::GameName;
use crate::job::aside;
use crate::position::Offer;
use crate::refusal::{Refusal, Result};
use crate::request::Speech;
use crate::server::{App, Routes, Shared};
use crate::socket::{Socket, converse};

pub fn routes() -> Routes {
    Routes::new()
        .route("/games", get(list).post(begin))
        .route("/games/{name}", get(text).delete(remove))
        .route("/games/{name}/pgn", get(pgn))
        .route("/games/{name}/table", get(table))
        .route("/latest-game", get(latest))
        .route("/start-position", post(start_position))
}

async fn list(State(app): Shared, Speech(words): Speech) -> Result<Json<Shelf>> {
    aside(words, move || Shelf::of(&app.folder, words).map(Json)).await
}

async fn latest(State(app): Shared, Speech(words): Speech) -> Result<Json<Option<Entry>>> {
    aside(words, move || Entry::latest(&app.folder, words).map(Json)).await
}

async fn start_position(Speech(words): Speech, Json(setup): Json<Setup>) -> Result<Json<Offer>> {
    Ok(Json(Offer::new(setup.start(words)?.start(), words)))
}

async fn begin(State(app): Shared, Speech(words): Speech, Json(setup): Json<Setup>) -> Result<Json<GameName>> {
    aside(words, move || {
        let now = chrono::Local::now().naive_local();
        let name = GameName::new(now);
        let file = app.folder.game(&name);
        let sparring = setup.begin(now.date(), words)?;
        saved::save(&sparring, &file).map_err(|cause| file.unwritable(&cause, words))?;
        Ok(Json(name))
    })
    .await
}

async fn remove(State(app): Shared, Speech(words): Speech, Path(name): Path<GameName>) -> Result<Json<()>> {
    let file = app.folder.game(&name);
    file.remove().map(Json).map_err(|cause| file.unwritable(&cause, words))
}

async fn text(State(app): Shared, Speech(words): Speech, Path(name): Path<GameName>) -> Result<Json<String>> {
    let record = SavedGame::load(&app.folder, &name, words)?.record;
    Ok(Json(with_names_in(record, words.language).to_pgn()))
}

async fn pgn(State(app): Shared, Speech(words): Speech, Path(name): Path<GameName>) -> Result<Response> {
    Ok(download(&name.file_name(), SavedGame::load(&app.folder, &name, words)?.record.to_pgn()))
}

async fn table(
    State(app): Shared,
    Speech(words): Speech,
    Path(name): Path<GameName>,
    upgrade: WebSocketUpgrade,
) -> Response {
    converse(upgrade, move |socket| Box::pin(sit(socket, app, name, words)))
}

/// Passes the page's orders to the table, and each change of the game back.
async fn sit(socket: &mut Socket, app: Arc<App>, name: GameName, words: Words) -> Result<()> {
    let file = app.folder.game(&name);
    let mut seat = aside(words, move || Tables::seat(&app, &name, words)).await?;
    seat.state.mark_changed();
    loop {
        tokio::select! {
            order = socket.receive() => {
                let Some(order) = order else { return Ok(()) };
                seat.orders.send(order).ok();
            }
            changed = seat.state.changed() => {
                changed.map_err(|cause| Refusal::cannot_work(cause, words))?;
                let view = TableView::new(&seat.state.borrow_and_update(), &file, words);
                socket.send(&view).await;
            }
        }
    }
}
