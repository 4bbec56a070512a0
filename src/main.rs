//! The `urok` command line. Without a subcommand it speaks UCI.

mod analyse;
mod bench;
mod completions;
mod convert;
mod cores;
mod exercises;
mod files;
mod jobs;
mod language;
mod notations;
mod perft;
mod play;
mod pupil;
mod review;
mod serve;
mod terminal;
mod train;
mod uci;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use urok_cpu::Tier;

/// A UCI chess engine that starts from the piece values 1/3/3/5/9 and learns the rest from its own games.
///
/// Without a command it speaks UCI, for a chess GUI or a match runner.
#[derive(Parser)]
#[command(name = "urok")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open a board in the browser, to play, review, analyse and practise
    Serve(serve::Args),
    /// Play a game against Urok in the terminal
    Play(play::Args),
    /// Find the mistakes in games, and explain them
    Review(review::Args),
    /// Turn the mistakes in games into positions to solve
    Exercises(exercises::Args),
    /// Find the best moves in positions
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Rewrite games and positions as PGN, or in another notation
    Convert(convert::Args),
    /// Search a fixed set of positions, and print the nodes and the speed
    Bench(bench::Args),
    /// Count the lines of play of some length, to check the move generator
    Perft(perft::Args),
    /// Learn a network from Urok's own games
    #[command(subcommand)]
    Train(train::Command),
    /// Print a script that completes Urok's commands in a shell
    Completions(completions::Args),
}

fn main() -> ExitCode {
    // The main thread's stack is too small for a deep search on Windows.
    let thread = std::thread::Builder::new().stack_size(urok_engine::internal::STACK_BYTES).spawn(run);
    match thread.map_err(Into::into).and_then(|thread| thread.join().unwrap_or(Ok(ExitCode::FAILURE))) {
        Ok(status) => status,
        Err(error) if is_closed_output(&error) => ExitCode::SUCCESS,
        Err(error) => {
            writeln!(io::stderr(), "urok: {error:#}").ok();
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<ExitCode> {
    Tier::requested()?;
    if let Some(commands) = uci::commands_in_arguments() {
        return uci::run_commands(commands).map(|()| ExitCode::SUCCESS);
    }
    let version = format!("{} ({})", env!("CARGO_PKG_VERSION"), Tier::current().name());
    match Cli::from_arg_matches(&Cli::command().version(version).get_matches())?.command {
        None => uci::run()?,
        Some(Command::Serve(args)) => args.run()?,
        Some(Command::Play(args)) => args.run()?,
        Some(Command::Review(args)) => return args.run(),
        Some(Command::Exercises(args)) => return args.run(),
        Some(Command::Analyse(args)) => return args.run(),
        Some(Command::Convert(args)) => return args.run(),
        Some(Command::Bench(args)) => args.run()?,
        Some(Command::Perft(args)) => args.run()?,
        Some(Command::Completions(args)) => args.run(Cli::command())?,
        Some(Command::Train(command)) => command.run()?,
    }
    Ok(ExitCode::SUCCESS)
}

fn is_closed_output(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
