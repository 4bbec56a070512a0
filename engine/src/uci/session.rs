//! The state of a conversation, and what each command does to it.

use std::sync::Arc;
use std::time::Duration;

use urok_movegen::{Game, Move, Position};

use super::command::Command;
use super::dispatch::Job;
use super::go::Go;
use super::output::Output;
use super::settings::Settings;
use super::{options, tools, wire};
use crate::{Control, ResourceError};

pub(super) struct Session {
    settings: Settings,
    output: Output,
    /// Drawn anew for each game, and used unless the client has chosen a seed.
    random_seed: u64,
    /// The game, or why the last `position` was refused.
    game: Result<Game, String>,
}

impl Session {
    pub(super) fn new(output: Output) -> Result<Session, ResourceError> {
        let settings = Settings::new(output.clone())?;
        Ok(Session { settings, output, random_seed: fastrand::u64(..), game: Ok(Game::default()) })
    }

    pub(super) fn run(&mut self, Job { command, received, control }: Job) -> Result<(), String> {
        match command {
            Command::Uci => self.output.send(wire::introduction(options::declarations())),
            Command::IsReady => self.output.send(wire::ready()),
            Command::NewGame => {
                self.settings.engine.new_game();
                self.settings.node_clock.new_game();
                self.random_seed = fastrand::u64(..);
            }
            Command::SetOption { name, value } => options::set(&mut self.settings, &name, &value)?,
            Command::Position(placement) => {
                self.game = placement.and_then(|placement| placement.to_game(self.settings.style.variant));
                self.position()?;
            }
            Command::Go(go) => self.go(*go, received.elapsed(), control),
            Command::Display => self.output.send(tools::diagram(self.position()?)),
            Command::Eval => self.output.send(tools::breakdown(self.settings.engine.evaluation(), self.position()?)),
            Command::Flip => self.game = Ok(Game::new(tools::flipped(self.position()?)?)),
            Command::Help => self.output.send(tools::HELP),
            Command::Perft(depth) => {
                tools::perft(self.position()?, depth, self.settings.style.variant, &control, &self.output)
            }
            Command::Bench(depth) => tools::bench(self.settings.engine.evaluation(), depth, &control, &self.output)?,
            Command::GenerateFens { count, seed, book } => {
                tools::generate_fens(&mut self.settings.engine, count, seed, book.as_deref(), &control, &self.output)?;
            }
            #[cfg(feature = "tune")]
            Command::SpsaInput => self.output.send(tools::spsa_input()),
            Command::Refused(cause) => return Err(cause),
            Command::Stop | Command::PonderHit | Command::Quit | Command::Ignored => {}
        }
        Ok(())
    }

    fn position(&self) -> Result<&Position, String> {
        self.game.as_ref().map(Game::position).map_err(Clone::clone)
    }

    fn go(&mut self, go: Go, waited: Duration, control: Arc<Control>) {
        let is_infinite = go.is_infinite;
        let line = self.think(go, waited, &control).inspect_err(|cause| self.output.error(cause)).unwrap_or_default();
        if !self.output.is_closed() {
            control.wait_for_release(is_infinite);
        }
        // Mark the job done before sending `bestmove`. An `isready` that follows the move is then queued behind earlier
        // commands, and not answered at once as during a search.
        drop(control);
        self.output.send(self.settings.style.best_move(&line));
    }

    /// Searches, and returns the principal variation.
    fn think(&mut self, mut go: Go, waited: Duration, control: &Control) -> Result<Vec<Move>, String> {
        let game = self.game.as_ref().map_err(Clone::clone)?;
        let mut limits = go.limits(game.position(), waited);
        let is_playing = !(go.is_infinite || self.settings.is_analysing);
        let seed = self.settings.seed.unwrap_or(self.random_seed);
        if is_playing {
            go.faults.extend(self.settings.book.consult(game, &mut limits, seed).err());
        }
        go.faults.iter().for_each(|fault| self.output.error(fault));
        limits.level = self.settings.strength.level(seed).filter(|_| is_playing);
        self.settings.engine.set_contempt(if is_playing { self.settings.strength.whole_contempt() } else { 0 });
        self.settings.node_clock.convert(&mut limits, self.settings.engine.move_overhead);
        let report = self.settings.engine.search_with(game, &limits, control, |event| {
            self.output.event(event, self.settings.style);
            if self.output.is_closed() {
                control.stop();
            }
        });
        self.settings.node_clock.charge(report.nodes);
        Ok(report.lines.into_iter().next().map(|line| line.moves).unwrap_or_default())
    }
}
