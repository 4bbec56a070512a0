//! A conversation for the fuzzer, which must be quick and touch nothing outside the process.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use super::command::Command;
use super::dispatch::Job;
use super::input::read_line;
use super::output::Output;
use super::session::Session;
use crate::Control;

/// Obeys each line as if `stop` followed it at once, and drops the answers. Commands that name a file or claim memory
/// are only read.
pub fn rehearse_uci(mut input: &[u8]) {
    let Ok(mut session) = Session::new(Output::new(io::sink())) else { return };
    let control = Arc::new(Control::default());
    control.stop();
    while let Some(line) = read_line(&mut input) {
        let command = Command::parse(&line);
        if is_contained(&command) {
            session.run(Job { command, received: Instant::now(), control: control.clone() }).ok();
        }
    }
}

fn is_contained(command: &Command) -> bool {
    match command {
        Command::SetOption { name, .. } => {
            !["file", "path", "hash", "threads"].iter().any(|word| name.to_ascii_lowercase().contains(word))
        }
        Command::Bench(_) | Command::GenerateFens { .. } => false,
        _ => true,
    }
}
