//! The state of a conversation, and what each command does to it.

use std::sync::Arc;
use std::time::Duration;

use urok_eval::{Evaluation, Network};
use urok_movegen::{Game, Move, Position};
use vampirc_uci::UciMessage;

use super::command::{Command, Placement};
use super::dispatch::Job;
use super::go::Go;
use super::output::{Output, Style};
use super::own_book::OwnBook;
use super::{options, tools};
use crate::{Control, Engine, Level, ResourceError};

pub(super) struct Session {
    pub(super) engine: Engine,
    pub(super) output: Output,
    pub(super) style: Style,
    pub(super) book: OwnBook,
    /// Kept while `is_material_only`, for when that ends.
    pub(super) network: Arc<Network>,
    pub(super) is_material_only: bool,
    pub(super) limits_strength: bool,
    pub(super) elo: u32,
    pub(super) is_analysing: bool,
    pub(super) chosen_seed: Option<u64>,
    /// Drawn anew for each game.
    random_seed: u64,
    /// Or why the last `position` was refused.
    game: Result<Game, String>,
}

impl Session {
    pub(super) fn new(output: Output) -> Result<Session, ResourceError> {
        Ok(Session {
            engine: Engine::new()?,
            output,
            style: Style::default(),
            book: OwnBook::new(),
            network: Network::embedded(),
            is_material_only: false,
            limits_strength: false,
            elo: options::DEFAULT_ELO,
            is_analysing: false,
            chosen_seed: None,
            random_seed: fastrand::u64(..),
            game: Ok(Game::default()),
        })
    }

    pub(super) fn run(&mut self, Job { command, received, control }: Job) -> Result<(), String> {
        match command {
            Command::Uci => self.introduce(),
            Command::IsReady => self.output.send(UciMessage::ReadyOk),
            Command::NewGame => {
                self.engine.new_game();
                self.random_seed = fastrand::u64(..);
            }
            Command::SetOption { name, value } => options::set(self, &name, &value)?,
            Command::Position(placement) => {
                self.game = placement.and_then(|placement| self.set_up(&placement));
                self.position()?;
            }
            Command::Go(go) => self.go(*go, received.elapsed(), control),
            Command::Display => self.output.send(tools::diagram(self.position()?)),
            Command::Eval => self.output.send(tools::breakdown(self.engine.evaluation(), self.position()?)),
            Command::Help => self.output.send(tools::HELP),
            Command::Perft(depth) => tools::perft(self.position()?, depth, self.style.variant, &control, &self.output),
            Command::Bench(depth) => tools::bench(self.engine.evaluation(), depth, &control, &self.output)?,
            Command::GenerateFens { count, seed, book } => {
                tools::generate_fens(&mut self.engine, count, seed, book.as_deref(), &control, &self.output)?;
            }
            #[cfg(feature = "tune")]
            Command::SpsaInput => self.output.send(tools::spsa_input()),
            Command::Refused(cause) => return Err(cause),
            Command::Stop | Command::PonderHit | Command::Quit | Command::Ignored => {}
        }
        Ok(())
    }

    pub(super) fn apply_evaluation(&mut self) {
        let learned = Evaluation::Learned(self.network.clone());
        self.engine.set_evaluation(if self.is_material_only { Evaluation::Material } else { learned });
    }

    fn introduce(&self) {
        self.output.send(UciMessage::id_name(concat!("Urok ", env!("CARGO_PKG_VERSION"))));
        self.output.send(UciMessage::id_author("the Urok developers"));
        options::declarations().for_each(|option| self.output.send(option));
        self.output.send(UciMessage::UciOk);
    }

    fn position(&self) -> Result<&Position, String> {
        self.game.as_ref().map(Game::position).map_err(Clone::clone)
    }

    fn set_up(&self, placement: &Placement) -> Result<Game, String> {
        let start = placement.fen.as_ref().map(|fen| Position::from_fen(fen, self.style.variant));
        let mut game =
            Game::new(start.transpose().map_err(|cause| format!("bad position: {cause}"))?.unwrap_or_default());
        for (text, number) in placement.moves.split_whitespace().zip(1..) {
            let played = game.position().parse_move(text).and_then(|mv| game.play(mv));
            played.map_err(|cause| format!("move {number} of the list, `{text:.20}`, is illegal: {cause}"))?;
        }
        Ok(game)
    }

    fn go(&mut self, go: Go, waited: Duration, control: Arc<Control>) {
        let is_infinite = go.is_infinite;
        let line = self.think(go, waited, &control).inspect_err(|cause| self.output.error(cause)).unwrap_or_default();
        if !self.output.is_closed() {
            control.wait_for_release(is_infinite);
        }
        // First, so that an `isready` which follows the move waits for the commands before it.
        drop(control);
        self.output.best_move(&line, self.style);
    }

    /// The line to play.
    fn think(&mut self, mut go: Go, waited: Duration, control: &Control) -> Result<Vec<Move>, String> {
        let game = self.game.as_ref().map_err(Clone::clone)?;
        let mut limits = go.limits(game.position(), waited);
        let is_playing = !(go.is_infinite || self.is_analysing);
        let seed = self.chosen_seed.unwrap_or(self.random_seed);
        if is_playing {
            go.faults.extend(self.book.consult(game.position(), &mut limits, seed).err());
        }
        go.faults.iter().for_each(|fault| self.output.error(fault));
        self.engine.set_level((is_playing && self.limits_strength).then(|| Level::new(self.elo, seed)));
        let report = self.engine.search_with(game, &limits, control, |event| {
            self.output.event(event, self.style);
            if self.output.is_closed() {
                control.stop();
            }
        });
        Ok(report.lines.into_iter().next().map(|line| line.moves).unwrap_or_default())
    }
}
