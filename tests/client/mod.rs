//! Drives the binary as a GUI does.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// Only a hang takes this long, so no test depends on the machine's speed.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub process: Child,
    lines: Receiver<String>,
}

impl Client {
    pub fn start() -> Client {
        let mut process =
            Command::new(env!("CARGO_BIN_EXE_urok")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Client { process, lines }
    }

    pub fn send(&mut self, text: impl AsRef<[u8]>) -> &mut Client {
        self.process.stdin.as_mut().unwrap().write_all(&[text.as_ref(), b"\n"].concat()).unwrap();
        self
    }

    pub fn set(&mut self, name: &str, value: impl std::fmt::Display) -> &mut Client {
        self.send(format!("setoption name {name} value {value}"))
    }

    /// All output up to and including the first line that starts with `word`.
    pub fn until(&mut self, word: &str) -> String {
        let mut text = String::new();
        loop {
            let line = self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no `{word}` after:\n{text}"));
            text += &line;
            if line.starts_with(word) {
                return text;
            }
            text += "\n";
        }
    }

    pub fn ready(&mut self) -> String {
        self.send("isready").until("readyok")
    }

    pub fn go(&mut self, position: &str, limits: &str) -> String {
        self.send(format!("position {position}\ngo {limits}")).until("bestmove")
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// The word after the last `key`.
pub fn field<'a>(text: &'a str, key: &str) -> &'a str {
    let words = Vec::from_iter(text.split_whitespace());
    words[words.iter().rposition(|&word| word == key).unwrap_or_else(|| panic!("no `{key}` in:\n{text}")) + 1]
}
