//! Standard error: the count of work done, and remarks above it.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle, WeakProgressBar};
use urok_words::internal::Words;

/// A terminal has room for only one count, and a remark from any thread must get past it.
static SHOWN: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

/// The sentence that shows a count of work and the time that it took.
pub type ProgressText = fn(Words, &str, &str) -> String;

/// A count of the work done so far, which shows at a terminal only.
pub fn progress(words: Words, text: ProgressText) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template(&format!("{{spinner}} {}", text(words, "{human_pos}", "{elapsed}")))?;
    let progress = ProgressBar::no_length().with_style(style);
    if !progress.is_hidden() {
        progress.enable_steady_tick(Duration::from_millis(200));
    }
    *SHOWN.lock().unwrap_or_else(PoisonError::into_inner) = Some(progress.downgrade());
    Ok(progress)
}

/// Tells the user something that is no part of the results.
pub fn remark(text: &str) {
    let shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner).as_ref().and_then(WeakProgressBar::upgrade);
    // Where nobody listens to the remarks, the results still count.
    shown.unwrap_or_else(ProgressBar::hidden).suspend(|| writeln!(io::stderr(), "{text}").ok());
}
