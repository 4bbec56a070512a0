//! What becomes of the results when a run is cut short, or has nowhere to write.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command};

use crate::{assert_has, start, urok_in};

fn names_in(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    Vec::from_iter(std::collections::BTreeSet::from_iter(names))
}

/// Runs a line of shell, with the binary as `$0`. Gives its status and its standard error.
fn shell(folder: &Path, line: &str) -> (i32, String) {
    let run = Command::new("sh").args(["-c", line, env!("CARGO_BIN_EXE_urok")]).current_dir(folder).output().unwrap();
    (run.status.code().unwrap(), String::from_utf8(run.stderr).unwrap())
}

/// Starts a run that finishes one game and then waits for input. The fault of the next game shows when it is so far.
fn run_that_waits(folder: &Path, args: &[&str]) -> Child {
    fs::write(folder.join("games.txt"), "[White \"Finished\"] 1. f3 e5 2. g4 *\n1. Ke2 *").unwrap();
    let mut child = start(folder, &[args, &["--depth=2", "--jobs=1", "games.txt", "-"]].concat());
    let mut fault = String::new();
    BufReader::with_capacity(1, child.stderr.as_mut().unwrap()).read_line(&mut fault).unwrap();
    assert_has(&fault, &["game 2"]);
    child
}

/// Gives the signal that ended it, and the rest of its standard error.
fn end(mut child: Child, signal: &str) -> (Option<i32>, String) {
    assert_eq!(shell(Path::new("."), &format!("kill -{signal} {}", child.id())).0, 0);
    let mut message = String::new();
    child.stderr.take().unwrap().read_to_string(&mut message).unwrap();
    (child.wait().unwrap().signal(), message)
}

#[test]
fn an_interrupted_run_keeps_what_is_finished_and_says_where() {
    for (command, name, signal, number) in
        [("review", "out.txt", "INT", 2), ("review", "out.html", "TERM", 15), ("analyse", "out.json", "TERM", 15)]
    {
        let folder = tempfile::tempdir().unwrap();
        let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
        let interrupt = || end(run_that_waits(folder.path(), &[command, "-o", name]), signal);
        assert_eq!(interrupt(), (Some(number), format!("urok: interrupted: the results so far are in {name}\n")));
        let finished = read(name);
        assert_has(&finished, &["Finished"]);

        fs::write(folder.path().join(name), "old").unwrap();
        for aside in [format!("partial-{name}"), format!("partial-2-{name}")] {
            assert_has(&interrupt().1, &[&format!("{name} is left as it was; the results are in {aside}")]);
            assert_eq!([read(name), read(&aside)], ["old", &finished]);
        }
    }
}

#[test]
fn a_killed_run_leaves_nothing_that_the_next_does_not_clear() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out.txt"), "old").unwrap();
    end(run_that_waits(folder.path(), &["review", "-o", "out.txt"]), "KILL");
    assert_eq!(fs::read_to_string(folder.path().join("out.txt")).unwrap(), "old");
    // Where a file cannot be without a name, a kill leaves one like the first. The second is that of a living run.
    let [abandoned, in_use] = ["..urok-draft-1.abcdef", "..urok-draft-2.abcdef"];
    let [_, living] = [abandoned, in_use].map(|name| fs::File::create(folder.path().join(name)).unwrap());
    living.lock().unwrap();
    assert_eq!(urok_in(folder.path(), &["convert", "-o", "out.txt"], "1. e4").status, 0);
    assert_eq!(names_in(folder.path()), [in_use, "games.txt", "out.txt"]);
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_any_input_is_read() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("loop", folder.path().join("loop")).unwrap();
    let too_long = "x".repeat(300);
    let full = Some("/dev/full").filter(|device| Path::new(device).exists());
    for path in ["missing/out.txt", "missing/", "missing/..", ".", "loop", &too_long].into_iter().chain(full) {
        let run = urok_in(folder.path(), &["review", "-o", path], "1. Ke2");
        assert!(run.status == 1 && run.stderr.starts_with("urok: cannot write"), "{path}: {}", run.stderr);
    }
    let (status, message) = shell(folder.path(), "trap '' XFSZ; ulimit -f 0; echo 1. Ke2 | $0 review -o out.html");
    assert!(status == 1 && message.starts_with("urok: cannot write out.html"), "{message}");
    assert_eq!(names_in(folder.path()), ["loop"]);
}

#[test]
fn a_disk_that_fills_up_ends_the_run_at_once_and_keeps_whole_results() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.txt"), "1. e4 e5 *\n".repeat(5000) + "1. Ke2").unwrap();
    for (command, name, end) in [("convert", "out.pgn", "1. e4 e5 *\n"), ("review --depth=1", "out.html", "</html>\n")]
    {
        let (status, message) =
            shell(folder.path(), &format!("trap '' XFSZ; ulimit -f 400; $0 {command} games.txt -o {name}"));
        assert_has(&message, &[&format!("cannot write {name}"), &format!("the results so far are in {name}")]);
        assert!(status == 1 && !message.contains("Ke2"), "{message}");
        assert!(fs::read_to_string(folder.path().join(name)).unwrap().ends_with(end));
    }
}

#[test]
fn no_redirection_lets_a_run_write_to_its_input() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("f"), "1. e4 *\n").unwrap();
    fs::hard_link(folder.path().join("f"), folder.path().join("g")).unwrap();
    for line in ["-o f < f", "-o f /dev/stdin < f", "f >> f", "< f >> f", "f >> g", "f -o g", "f -o /dev/stdout >> f"] {
        let (status, message) = shell(folder.path(), &format!("$0 convert {line}"));
        assert!(status == 1 && message.contains("the input"), "{line}: {message}");
        assert_eq!(fs::read_to_string(folder.path().join("f")).unwrap(), "1. e4 *\n");
    }
    assert_eq!(shell(folder.path(), "$0 convert f < /dev/null > /dev/null && $0 convert < f > h").0, 0);
}

#[test]
fn a_link_is_written_through_even_if_it_dangles() {
    let folder = tempfile::tempdir().unwrap();
    shell(folder.path(), "mkdir links && ln -s second links/first && ln -s ../real links/second");
    for (args, text) in [(["convert", "-o"], "1. e4 *"), (["play", "--save"], "Urok")] {
        assert_eq!(urok_in(folder.path(), &[&args[..], &["links/first"]].concat(), "e4").status, 0);
        assert_has(&fs::read_to_string(folder.path().join("real")).unwrap(), &[text]);
        assert!(["links/first", "links/second"].iter().all(|link| folder.path().join(link).is_symlink()));
        fs::remove_file(folder.path().join("real")).unwrap();
    }
}

#[test]
fn a_replaced_file_keeps_its_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let line = "touch f && chmod 600 f && echo e4 | $0 convert -o f && ls -l f >&2";
    assert!(shell(folder.path(), line).1.starts_with("-rw-------"));
}

#[test]
fn only_one_game_at_a_time_is_saved_to_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let resume = ["play", "--resume=game.pgn", "--save=game.pgn"];
    let mut first = start(folder.path(), &["play", "--save=game.pgn"]);
    let mut output = BufReader::new(first.stdout.take().unwrap()).lines().map(Result::unwrap);
    for (input, answer) in [("", "You play"), ("e4\n", "Urok plays")] {
        first.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        assert!(output.any(|line| line.contains(answer)));
        for args in [&resume[..], &["play", "--save=./game.pgn"]] {
            let second = urok_in(folder.path(), args, "resign\n");
            assert!(second.status == 1 && second.stderr.contains("another game is being saved"), "{}", second.stderr);
        }
    }
    assert!(first.wait().unwrap().success());
    assert_has(&urok_in(folder.path(), &resume, "").stdout, &["Your move: 2."]);
    assert_eq!(names_in(folder.path()), ["game.pgn"]);
}
