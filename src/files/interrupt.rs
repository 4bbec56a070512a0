//! Ctrl-C, and the system's request to end.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use std::{io, process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// From now on, an interruption calls `react` with a function that ends the program. That happens on another thread, so
/// it need not wait for a search or for input.
pub fn on_interrupt(react: impl FnOnce(&dyn Fn()) + Send + 'static) -> io::Result<()> {
    let received = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, received.clone(), signal as usize)?;
    }
    thread::Builder::new().spawn(move || {
        while received.load(Relaxed) == 0 {
            thread::sleep(POLL_INTERVAL);
        }
        let signal = received.load(Relaxed) as i32;
        react(&|| {
            // Dying of the signal tells a shell to stop its script as well.
            signal_hook::low_level::emulate_default_handler(signal).ok();
            process::exit(128 + signal);
        });
    })?;
    Ok(())
}
