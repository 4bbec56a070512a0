//! Work that takes long, away from the thread that answers.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use serde::Serialize;
use serde::de::IgnoredAny;
use tokio::task::spawn_blocking;
use urok_engine::Engine;
use urok_words::internal::Words;

use crate::refusal::{Refusal, Result};
use crate::socket::Socket;

const REPORT_EVERY: Duration = Duration::from_millis(250);

pub fn new_engine(words: Words) -> Result<Engine> {
    Engine::new().map_err(|cause| Refusal::cannot_work(cause, words))
}

/// For what ends soon by itself: a file, or one search.
pub async fn aside<Done: Send + 'static>(
    words: Words,
    work: impl FnOnce() -> Result<Done> + Send + 'static,
) -> Result<Done> {
    spawn_blocking(work).await.map_err(|cause| Refusal::cannot_work(cause, words))?
}

/// Tells a job, between two searches, whether anyone still waits for it.
#[derive(Clone, Default)]
pub struct Interest(Arc<AtomicBool>);

impl Interest {
    pub fn is_lost(&self) -> bool {
        self.0.load(Relaxed)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<Progress> {
    #[serde(flatten)]
    progress: Progress,
    is_done: bool,
}

/// Does `work` for as long as the socket is open, and keeps the page told of its progress.
pub async fn while_watched<Progress: Serialize>(
    socket: &mut Socket,
    words: Words,
    work: impl FnOnce(Interest) -> Result<()> + Send + 'static,
    progress: impl Fn() -> Progress,
) -> Result<()> {
    let interest = Interest::default();
    let jobs_interest = interest.clone();
    let mut job = std::pin::pin!(aside(words, || work(jobs_interest)));
    let mut ticks = tokio::time::interval(REPORT_EVERY);
    loop {
        tokio::select! {
            _ = ticks.tick() => socket.send(&Report { progress: progress(), is_done: false }).await,
            None = socket.receive::<IgnoredAny>() => {
                interest.0.store(true, Relaxed);
                return Ok(());
            }
            finished = &mut job => {
                finished?;
                socket.send(&Report { progress: progress(), is_done: true }).await;
                return Ok(());
            }
        }
    }
}
