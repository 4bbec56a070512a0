//! How another thread steers a search.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

/// Belongs to one search, so that a late `stop` can never hit the next one.
#[derive(Debug, Default)]
pub struct Control {
    stopped: AtomicBool,
    pondering: AtomicBool,
    lock: Mutex<()>,
    changed: Condvar,
}

impl Control {
    /// For a search that ignores time until [`Control::ponder_hit`].
    pub fn pondering() -> Control {
        Control { pondering: AtomicBool::new(true), ..Control::default() }
    }

    /// Ends the search as soon as it has a move.
    pub fn stop(&self) {
        self.set(&self.stopped, true);
    }

    /// The opponent played the expected move: the limits of time apply, counted from the start of the search.
    pub fn ponder_hit(&self) {
        self.set(&self.pondering, false);
    }

    fn set(&self, flag: &AtomicBool, value: bool) {
        let _held = self.lock.lock();
        flag.store(value, Relaxed);
        self.changed.notify_all();
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }

    pub(crate) fn wait_until_stopped(&self, at_most: Duration) {
        let held = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.changed.wait_timeout_while(held, at_most, |()| !self.is_stopped()));
    }

    /// Blocks until `bestmove` may be sent: an infinite search waits for `stop`, and a pondering one for `stop` or
    /// `ponderhit`.
    pub(crate) fn wait_for_release(&self, infinite: bool) {
        let held = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.changed.wait_while(held, |()| !self.is_stopped() && (infinite || self.is_pondering())));
    }
}
