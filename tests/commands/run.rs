//! Runs the binary through pipes.

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn start(folder: &Path, args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_urok"));
    command.current_dir(folder).args(args).env_remove("CLICOLOR_FORCE");
    // A pipe must get English whatever the system's language is.
    command.env("LANGUAGE", "ru").env("LC_ALL", "ru_RU.UTF-8");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn urok_in(folder: &Path, args: &[&str], input: &str) -> Run {
    let mut child = start(folder, args);
    // A run that is refused may end before it has read its input.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), stdout, stderr }
}

pub fn urok(args: &[&str], input: &str) -> Run {
    urok_in(Path::new("."), args, input)
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}
