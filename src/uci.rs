//! `urok` without a subcommand.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use urok_engine::uci::serve;

pub fn run() -> Result<()> {
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        let version = env!("CARGO_PKG_VERSION");
        writeln!(io::stdout(), "Urok {version} speaks UCI. Type `help`, or run `urok --help` for its other uses.")?;
    }
    Ok(serve(io::stdin(), io::stdout())?)
}

/// OpenBench asks for openings with UCI commands as arguments: `urok "genfens 8 seed 1 book None" quit`.
pub fn commands_in_arguments() -> Option<String> {
    let arguments: Vec<_> =
        std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect();
    arguments.first()?.starts_with("genfens ").then(|| arguments.join("\n"))
}

pub fn run_commands(commands: String) -> Result<()> {
    Ok(serve(io::Cursor::new(commands), io::stdout())?)
}
