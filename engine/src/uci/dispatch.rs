//! The thread that reads commands.

use std::collections::VecDeque;
use std::io::{BufReader, Read};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Weak};
use std::time::Instant;

use super::command::Command;
use super::input::read_line;
use super::output::Output;
use super::wire;
use crate::Control;

/// A command that waits its turn.
pub(super) struct Job {
    pub(super) command: Command,
    pub(super) received: Instant,
    /// Created by the reading thread, so that `stop` reaches even a job that has not begun. Dropping it marks the job
    /// as done.
    pub(super) control: Arc<Control>,
}

/// Long jobs that are neither done nor stopped, oldest first.
#[derive(Default)]
struct Running {
    searches: VecDeque<Weak<Control>>,
    /// Whether the newest search has no limit. No older one is endless, since the next `go` stopped it.
    is_endless: bool,
    tools: VecDeque<Weak<Control>>,
}

impl Running {
    fn forget_finished(&mut self) {
        for jobs in [&mut self.searches, &mut self.tools] {
            while jobs.front().is_some_and(|control| control.strong_count() == 0) {
                jobs.pop_front();
            }
        }
    }

    fn newest_search(&self) -> Option<Arc<Control>> {
        self.searches.back()?.upgrade()
    }

    /// Stops the newest search if it is endless or pondering, since it would block all later commands.
    fn stop_waiting_search(&self) {
        if let Some(control) = self.newest_search().filter(|control| self.is_endless || control.is_pondering()) {
            control.stop();
        }
    }
}

fn stop_all(jobs: &mut VecDeque<Weak<Control>>) {
    jobs.drain(..).filter_map(|control| control.upgrade()).for_each(|control| control.stop());
}

pub(super) fn read_commands(input: impl Read, output: &Output, jobs: &Sender<Job>) {
    let mut input = BufReader::new(input);
    let mut running = Running::default();
    while let Some(line) = read_line(&mut input) {
        let received = Instant::now();
        let command = Command::parse(&line);
        let mut control = Arc::default();
        output.log_input(&line.text);
        running.forget_finished();
        match &command {
            // Only searches are stopped. Perft and bench run to their end, since scripts send `quit` right after them.
            _ if command == Command::Quit || output.is_closed() => return stop_all(&mut running.searches),
            Command::IsReady if !running.searches.is_empty() => {
                output.send(wire::ready());
                continue;
            }
            Command::Stop => [&mut running.searches, &mut running.tools].into_iter().for_each(stop_all),
            Command::PonderHit => running.newest_search().iter().for_each(|control| control.ponder_hit()),
            Command::Go(go) => {
                running.stop_waiting_search();
                control = if go.is_pondering { Arc::new(Control::pondering()) } else { control };
                running.searches.push_back(Arc::downgrade(&control));
                running.is_endless = go.is_endless();
            }
            Command::Perft(_) | Command::Bench(_) | Command::GenerateFens { .. } => {
                running.tools.push_back(Arc::downgrade(&control));
            }
            _ => {}
        }
        if jobs.send(Job { command, received, control }).is_err() {
            return;
        }
    }
    running.stop_waiting_search();
}
