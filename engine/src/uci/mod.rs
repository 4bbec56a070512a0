//! The Universal Chess Interface.
//!
//! One thread reads commands and at once does what cannot wait: `stop`, `ponderhit`, and `isready` during a search.
//! The caller's thread does all the rest, in order.

mod command;
mod dispatch;
mod go;
mod input;
mod node_clock;
mod opening_file;
mod options;
mod output;
mod own_book;
mod placement;
pub(crate) mod rehearsal;
mod session;
mod settings;
mod strength;
mod tools;
mod wire;
mod words;

use std::io::{self, Read, Write};
use std::sync::mpsc;

use self::output::Output;
use self::session::Session;

/// Serves one client until `quit`, the end of the input, or an output that is closed.
pub fn serve(input: impl Read + Send + 'static, output: impl Write + Send + 'static) -> io::Result<()> {
    let output = Output::new(output);
    let mut session = Session::new(output.clone()).map_err(io::Error::other)?;
    let (jobs, queue) = mpsc::channel();
    let reader_output = output.clone();
    // Never joined: it may be waiting for input that does not come.
    std::thread::Builder::new().spawn(move || dispatch::read_commands(input, &reader_output, &jobs))?;
    for job in queue {
        if let Err(cause) = session.run(job) {
            output.error(&cause);
        }
        if output.is_closed() {
            break;
        }
    }
    Ok(())
}
