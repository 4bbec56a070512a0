use std::fs;

use crate::{LESSON, assert_has, start, urok, urok_in};

const ONE_BAD_GAME: &str = "1. e4 *\n\n1. e4 b6 2. g3 Ba6\n3. Bg2 Nc6 4. Nf3 e6 5. O-O *\n\n1. d4 *\n";

#[test]
fn it_writes_each_notation() {
    let endings = [("pgn", "fxg5 $4 4. Qh5# 1-0"), ("uci", "f6g5 d1h5"), ("cs", "4. Dh5#"), ("ru-long", "4. Фd1-h5Х")];
    for (format, ending) in endings {
        let run = urok(&["convert", "--to", format, "-"], LESSON);
        assert!(run.status == 0 && run.stdout.ends_with(&format!("{ending}\n")), "{}", run.stdout);
    }
}

#[test]
fn bad_input_is_named_and_the_rest_is_done() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("club.txt"), ONE_BAD_GAME).unwrap();
    let run = urok_in(folder.path(), &["convert", "--to", "uci", "missing.pgn", "club.txt", "-"], "1. c4");
    assert_eq!((run.status, run.stdout.as_str()), (1, "e2e4\nd2d4\nc2c4\n"));
    assert_has(
        &run.stderr,
        &["missing.pgn: ", "club.txt: line 4, game 2: 5. O-O: the king would cross f1, which is attacked"],
    );
}

#[test]
fn a_file_is_replaced_only_by_a_run_that_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let convert = |source, input| urok_in(folder.path(), &["convert", "--to", "uci", source, "-o", "out.txt"], input);
    assert_eq!((convert("-", ONE_BAD_GAME).status, read("out.txt")), (1, "e2e4\nd2d4\n".into()));
    assert_eq!((convert("-", "1. c4").status, read("out.txt")), (0, "c2c4\n".into()));

    assert_has(&convert("./out.txt", "").stderr, &["--output names the input"]);
    assert_eq!(convert("-", "no moves").status, 1);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    let failed = convert("-", ONE_BAD_GAME);
    assert_eq!(read("out.txt"), "c2c4\n");
    assert_eq!(read(failed.stderr.trim().rsplit_once("the results are in ").unwrap().1), "e2e4\nd2d4\n");
}

#[test]
#[cfg(unix)]
fn a_file_behind_standard_output_is_written_and_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let [game, log] = ["game.txt", "log.txt"].map(|name| folder.path().join(name));
    fs::write(&game, "1. e4").unwrap();
    fs::write(&log, "earlier\n").unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_urok"));
    command.args(["convert", "--to=uci", "--output=/dev/stdout"]).arg(game);
    assert!(command.stdout(fs::File::options().append(true).open(&log).unwrap()).status().unwrap().success());
    assert_eq!(fs::read_to_string(log).unwrap(), "earlier\ne2e4\n");
}

#[test]
fn a_closed_pipe_ends_each_command_quietly() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("many.txt"), "1. e4 e5 *\n".repeat(100_000)).unwrap();
    for args in
        [&["convert", "many.txt"][..], &["analyse", "--depth=1", "many.txt"], &["review", "--depth=1", "many.txt"]]
    {
        let mut child = start(folder.path(), args);
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{args:?}: {output:?}");
    }
}

#[test]
fn a_game_with_damage_beside_its_main_line_is_kept_and_the_damage_is_told() {
    let convert = |text, language| urok(&["convert", "--to=uci", language], text);
    let run = convert("1. e4\ne5 (1... Bb6 2. d4) 2. Nf3", "--lang=en");
    assert_eq!((run.status, run.stdout.as_str()), (0, "e2e4 e7e5 g1f3\n"));
    assert_has(&run.stderr, &["line 2, game 1: 1... Bb6: no bishop can go to b6", "`1... Bb6 2. d4` is left out"]);
    assert_has(&convert("1. e4 } e5", "--lang=ru").stderr, &["строка 1, партия 1", "`}` пропущено"]);
    let unclosed = convert("1. e4 e5 (1... c5 2. Nf3", "--lang=en");
    assert_eq!((unclosed.status, unclosed.stdout.as_str()), (1, "e2e4 e7e5\n"));
}

#[test]
fn german_is_read_when_it_is_named_and_noted_when_it_might_be_meant() {
    let game = "1. e4 e5 2. Se2";
    let [guessed, named] =
        [&["convert", "--to=de"][..], &["convert", "--to=san", "--from=de"]].map(|args| urok(args, game));
    assert_eq!([guessed.stdout, named.stdout, named.stderr], ["1. e4 e5 2. Le2\n", "1. e4 e5 2. Ne2\n", ""]);
    assert_has(&guessed.stderr, &["line 1, game 1: read as Czech", "German", "--from"]);
}

/// Each line of a table is a file, `ok`, `warn` or `error`, and the moves of its games or the words of its message.
#[test]
#[ignore = "needs UROK_TEST_DATA"]
fn files_as_people_save_them_give_the_known_moves_or_errors() {
    let folder = std::path::PathBuf::from(std::env::var_os("UROK_TEST_DATA").unwrap());
    let tables = ["games.tsv", "wild.tsv"].map(|name| fs::read_to_string(folder.join(name)).unwrap());
    for case in tables.iter().flat_map(|table| table.lines()) {
        let [file, outcome, due] = Vec::from_iter(case.split('\t'))[..] else { panic!("{case}") };
        let run = urok_in(&folder, &["convert", "--to=uci", file], "");
        if outcome != "error" {
            assert_eq!(run.stderr.contains(": line "), outcome == "warn", "{file}: {}", run.stderr);
            assert_eq!((run.status, Vec::from_iter(run.stdout.lines())), (0, due.split(" | ").collect()), "{file}");
        } else {
            assert_eq!(run.status, 1, "{file}");
            assert_has(&run.stderr.replace(file, "").to_lowercase(), &Vec::from_iter(due.to_lowercase().split(" | ")));
        }
    }
}
