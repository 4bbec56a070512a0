//! Training's progress, on standard error: lines that stay, and at a terminal a bar for self-play.

use std::fmt;
use std::io::{Write, stderr};
use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};
use urok_train::internal::{MatchScore, Progress};

#[derive(Default)]
pub struct Display {
    bar: Mutex<Option<ProgressBar>>,
}

impl Display {
    pub fn show(&self, progress: Progress) {
        match progress {
            Progress::Played { positions, goal } => {
                self.bar().get_or_insert_with(|| new_bar(positions, goal)).set_position(positions.min(goal));
            }
            Progress::Skipped { path, offset, bytes } => {
                self.say(format_args!("{}: skipped {bytes} damaged bytes at offset {offset}", path.display()));
            }
            Progress::Loaded { training, validation } => {
                self.say(format_args!("{training} positions to learn from, {validation} held out"));
            }
            Progress::WarmStart { validation_loss } => {
                validation_loss.inspect(|loss| self.say(format_args!("before the fit: held out {loss:.6}")));
            }
            Progress::Blended { validation_loss } => {
                validation_loss.inspect(|loss| self.say(format_args!("part of the way back: held out {loss:.6}")));
            }
            Progress::Epoch { number, of, training_loss, validation_loss, positions_per_second: speed } => {
                let held_out = validation_loss.map_or(String::new(), |loss| format!(", held out {loss:.6}"));
                self.say(format_args!(
                    "epoch {number}/{of}: loss {training_loss:.6}{held_out}, {speed:.0} positions a second"
                ));
            }
            Progress::Policy { validation_loss } => {
                validation_loss.inspect(|loss| self.say(format_args!("the policy: held out {loss:.4}")));
            }
            Progress::Generation { number, width, network, score } => {
                if let Some(score @ MatchScore { wins, losses, draws }) = score {
                    let verdict = if score.is_won() { "taken up" } else { "not taken up" };
                    self.say(format_args!(
                        "match against the last: {wins} won, {losses} lost, {draws} drawn; {verdict}"
                    ));
                }
                self.say(format_args!("generation {number}, width {width}: {}", network.display()));
            }
        }
    }

    /// Of each fit's epochs, shows only the last.
    pub fn show_briefly(&self, progress: Progress) {
        if !matches!(progress, Progress::Epoch { number, of, .. } if number < of) {
            self.show(progress);
        }
    }

    pub fn say(&self, line: fmt::Arguments) {
        if let Some(bar) = self.bar().take() {
            bar.finish_and_clear();
        }
        writeln!(stderr(), "{line}").ok();
    }

    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn new_bar(positions: u64, goal: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} positions, {eta} left");
    let bar = ProgressBar::new(goal).with_position(positions).with_style(style.unwrap_or(ProgressStyle::default_bar()));
    bar.reset_eta();
    bar
}
