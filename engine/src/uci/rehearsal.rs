//! A conversation for the fuzzer, which must be quick and touch nothing outside the process.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use super::command::Command;
use super::dispatch::Job;
use super::input::read_line;
use super::output::Output;
use super::session::Session;
use crate::{Control, ResourceError};

/// A session that drops its answers. It is slow to start, so one serves many inputs.
pub struct Rehearsal(Session);

impl Rehearsal {
    /// With the smallest hash table, which is quick to clear.
    pub fn new() -> Result<Rehearsal, ResourceError> {
        let mut rehearsal = Rehearsal(Session::new(Output::new(io::sink()))?);
        rehearsal.obey(Command::SetOption { name: "Hash".into(), value: "1".into() });
        Ok(rehearsal)
    }

    /// Obeys each line as if `stop` followed it at once. Commands that name a file or claim memory are only read.
    pub fn hear(&mut self, mut input: &[u8]) {
        while let Some(line) = read_line(&mut input) {
            let command = Command::parse(&line);
            if is_contained(&command) {
                self.obey(command);
            }
        }
    }

    fn obey(&mut self, command: Command) {
        let control = Arc::new(Control::default());
        control.stop();
        self.0.run(Job { command, received: Instant::now(), control }).ok();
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
