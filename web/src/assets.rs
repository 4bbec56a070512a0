//! The page and its files, which are all inside the binary.

use askama::Template;
use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use urok_engine::Level;
use urok_movegen::{Color, Piece, Role};
use urok_review::internal::page::{self, Parts, side_key};
use urok_words::Language;
use urok_words::internal::Words;

use crate::request::{MAX_UPLOAD_BYTES, MAX_UPLOAD_MEGABYTES, Speech};
use crate::reviews::MAX_GAMES;
use crate::server::Routes;

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "icon.svg",
    "app.css",
    "screens.css",
    "main.js",
    "server.js",
    "messages.js",
    "hand.js",
    "move-entry.js",
    "new-game.js",
    "play.js",
    "player-bar.js",
    "upload.js",
    "review-job.js",
    "review.js",
    "analyse.js",
    "study.js",
    "engine-lines.js",
    "editor.js",
    "exercise.js",
    "practise.js",
    "games.js",
];

/// Minutes for the game, and seconds added for each move.
const CLOCKS: [(u32, u32); 7] = [(30, 0), (15, 10), (10, 5), (10, 0), (5, 3), (3, 2), (1, 0)];
const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
const ODDS: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
/// Each has a name, which holds up to the next.
const NAMED_LEVELS: [u32; 6] = [400, 700, 1100, 1500, 2000, 2500];

#[derive(Template)]
#[template(path = "app.html")]
struct AppPage {
    words: Words,
    parts: Parts,
}

impl AppPage {
    fn upload_limits(&self) -> String {
        self.words.upload_limits(MAX_UPLOAD_MEGABYTES, MAX_GAMES)
    }

    fn too_large(&self) -> String {
        self.words.upload_too_large(MAX_UPLOAD_MEGABYTES)
    }

    /// The page names all its modules, so that the browser fetches them at once and not one after the other.
    fn paths(extension: &str) -> Vec<String> {
        let in_folder = |folder: &'static str, files: &'static [(&str, &str)]| {
            files.iter().map(move |(name, _)| format!("{folder}/page/{name}"))
        };
        in_folder("review", page::FILES)
            .chain(in_folder("web", FILES))
            .filter(|path| path.ends_with(extension))
            .collect()
    }
}

/// The paths mirror the source's folders, so that an import means the same to the browser and to the type checker.
pub fn routes() -> Routes {
    Routes::new()
        .route("/", get(async |Speech(words)| Html(AppPage { words, parts: Parts { words } }.to_string())))
        .route("/web/page/{name}", get(async |Path(name): Path<String>| file(FILES, &name)))
        .route("/review/page/{name}", get(async |Path(name): Path<String>| file(page::FILES, &name)))
}

fn file(files: &[(&str, &'static str)], name: &str) -> Response {
    let Some(&(_, text)) = files.iter().find(|&&(known, _)| known == name) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let content_type = match name.rsplit_once('.') {
        Some((_, "css")) => "text/css; charset=utf-8",
        Some((_, "svg")) => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, content_type)], text).into_response()
}

/// A text that the browser saves as a file. The name is Urok's own, and needs no escaping.
pub fn download(name: &str, text: String) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, "application/octet-stream"), (header::CONTENT_DISPOSITION, &disposition)], text)
        .into_response()
}
