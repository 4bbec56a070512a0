//! `convert`, `analyse`, `review` and `play`, run as a user runs them.

mod analyse;
mod convert;
mod play;
mod review;

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

const LESSON: &str = "1. е4 g5 2. Кf3 f6? 3. К:g5! fg?? 4. Фh5Х";

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn json(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn start(folder: &Path, args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_urok"));
    command.current_dir(folder).args(args).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn urok_in(folder: &Path, args: &[&str], input: &str) -> Run {
    let mut child = start(folder, args);
    // A run that is refused may end before it has read its input.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), stdout, stderr }
}

fn urok(args: &[&str], input: &str) -> Run {
    urok_in(Path::new("."), args, input)
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}
