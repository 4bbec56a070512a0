//! All that goes to the client, and its copy in the log.

use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::wire::{self, Style};
use crate::Event;

/// Shared by the two threads. Each line goes out whole, and at once.
#[derive(Clone)]
pub(super) struct Output(Arc<Mutex<Sinks>>);

struct Sinks {
    /// `None` once a write has failed.
    client: Option<Box<dyn Write + Send>>,
    log: Option<File>,
    start: Instant,
}

impl Sinks {
    fn log(&mut self, direction: &str, text: &str) {
        let Some(log) = &mut self.log else { return };
        let seconds = self.start.elapsed().as_secs_f64();
        let lines = String::from_iter(text.lines().map(|line| format!("{seconds:.3} {direction} {line}\n")));
        // Errors are ignored: a full disk must not lose the game.
        log.write_all(lines.as_bytes()).ok();
    }
}

impl Output {
    pub(super) fn new(client: impl Write + Send + 'static) -> Output {
        Output(Arc::new(Mutex::new(Sinks { client: Some(Box::new(client)), log: None, start: Instant::now() })))
    }

    fn sinks(&self) -> MutexGuard<'_, Sinks> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn is_closed(&self) -> bool {
        self.sinks().client.is_none()
    }

    pub(super) fn set_log(&self, log: Option<File>) {
        self.sinks().log = log;
    }

    pub(super) fn log_input(&self, line: &str) {
        self.sinks().log(">", line);
    }

    pub(super) fn send(&self, message: impl Display) {
        let text = format!("{message}\n");
        let mut sinks = self.sinks();
        sinks.log("<", &text);
        sinks.client.take_if(|client| client.write_all(text.as_bytes()).and_then(|()| client.flush()).is_err());
    }

    pub(super) fn note(&self, text: &str) {
        self.send(wire::note(text));
    }

    pub(super) fn error(&self, cause: &str) {
        self.note(&format!("ERROR {cause}"));
    }

    pub(super) fn event(&self, event: Event, style: Style) {
        match event {
            Event::Progress(report) => self.send(style.report(report)),
            Event::Warning(text) => self.note(text),
            Event::CurrentMove { depth, mv, number } => self.send(style.current_move(depth, mv, number)),
        }
    }
}
