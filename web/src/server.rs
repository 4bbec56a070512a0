//! Starting the server, and what its routes share.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::{DefaultBodyLimit, State};
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use urok_engine::Limits;
use urok_engine::internal::STACK_BYTES;
use urok_words::internal::Words;
use urok_words::{InWords, Language};

use crate::folder::Folder;
use crate::guard::{self, Pass};
use crate::refusal::Refusal;
use crate::request::MAX_REQUEST_BYTES;
use crate::{analysis, assets, play, position, practice, reviews};

/// A browser keeps the page's choices for each port, so the same one is used where it is free.
const USUAL_PORT: u16 = 8064;
const ANY_FREE_PORT: u16 = 0;

/// What the person who starts the server chooses.
pub struct Settings {
    /// `None` for the usual one, or else any that is free.
    pub port: Option<u16>,
    /// The only folder that is read and written.
    pub data: PathBuf,
    /// The page's language until another is picked there. `None` follows the browser.
    pub language: Option<Language>,
    /// For each search of a review, an exercise or the coach.
    pub limits: Limits,
}

/// What all requests share.
pub(crate) struct App {
    pub folder: Folder,
    pub language: Option<Language>,
    pub limits: Limits,
    pub tables: play::Tables,
    pub batches: reviews::Batches,
    pub practice: practice::Practice,
}

pub(crate) type Shared = State<Arc<App>>;
pub(crate) type Routes = Router<Arc<App>>;

/// It listens from the start, and answers once it runs.
pub struct Server {
    listener: TcpListener,
    pass: Pass,
    app: App,
}

impl Server {
    /// Takes the port and the folder. `words` are for the refusal.
    pub fn bind(settings: Settings, words: Words) -> Result<Server, Refusal> {
        let cannot_listen = |cause: io::Error| match (cause.kind(), settings.port) {
            (io::ErrorKind::AddrInUse, Some(port)) => Refusal::failure(words.port_in_use(&port.to_string())),
            _ => Refusal::failure(words.cannot_listen(&cause.in_words(words.language))),
        };
        let listener = listen(settings.port).map_err(cannot_listen)?;
        let pass = listener.local_addr().and_then(Pass::new).map_err(cannot_listen)?;
        let app = App {
            folder: Folder::open(settings.data, words)?,
            language: settings.language,
            limits: settings.limits,
            tables: Default::default(),
            batches: Default::default(),
            practice: Default::default(),
        };
        Ok(Server { listener, pass, app })
    }

    /// The page's address, with the token that lets a browser in.
    pub fn address(&self) -> String {
        self.pass.address()
    }

    /// Answers until the process ends.
    pub fn run(self) -> io::Result<()> {
        let routes = [play::routes(), reviews::routes(), analysis::routes(), practice::routes(), position::routes()];
        let api = routes.into_iter().fold(Router::new(), Router::merge);
        let router = Router::new()
            .nest(&self.pass.root(), assets::routes().nest("/api", api))
            .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
            .layer(middleware::from_fn_with_state(Arc::new(self.pass), guard::admit))
            .with_state(Arc::new(self.app));
        // One thread answers. Whatever may take long runs on others, whose stacks must hold a search.
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
        self.listener.set_nonblocking(true)?;
        runtime.block_on(async {
            // Two small messages in a row must not wait for each other.
            let listener =
                tokio::net::TcpListener::from_std(self.listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
            axum::serve(listener, router).await
        })
    }
}

fn listen(port: Option<u16>) -> io::Result<TcpListener> {
    let on = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    port.map_or_else(|| on(USUAL_PORT).or_else(|_| on(ANY_FREE_PORT)), on)
}

/// A fault in one request must not stop all the later ones.
pub(crate) fn lock<Value>(mutex: &Mutex<Value>) -> MutexGuard<'_, Value> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
