//! The lines that the player reads and types.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use anstream::{AutoStream, ColorChoice};

/// No move or command is longer. The rest of such a line is dropped.
const MAX_LINE_BYTES: u64 = 200;

pub fn has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

pub fn say(text: impl Display) -> io::Result<()> {
    writeln!(anstream::stdout(), "{text}")
}

/// `None` once the input has ended.
pub fn ask(prompt: &str) -> io::Result<Option<String>> {
    write!(io::stdout(), "{prompt} ")?;
    io::stdout().flush()?;
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    if input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
        return say("").map(|()| None);
    }
    if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let answer = String::from_utf8_lossy(&line).replace(|sign: char| sign.is_control() || sign == '\u{FEFF}', " ");
    // A terminal has shown what was typed, and a pipe has not.
    if !input.is_terminal() {
        say(answer.trim())?;
    }
    Ok(Some(answer.trim().into()))
}
