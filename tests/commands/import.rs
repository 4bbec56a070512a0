use std::fs;

use crate::{assert_has, urok_in};

#[test]
fn a_game_is_imported_only_once() {
    let folder = tempfile::tempdir().unwrap();
    let import = |games: &[&str]| {
        let run = urok_in(folder.path(), &["train", "import", "-", "-o", "all.games"], &games.join("\n\n"));
        assert_eq!(run.status, 0, "{}", run.stderr);
        (run.stderr, fs::read(folder.path().join("all.games")).unwrap())
    };
    let first = "1. e4 {+0.10/5} e5 {-0.10/5} 1/2-1/2";
    let second = "1. d4 {+0.10/5} 1/2-1/2";
    let (account, once) = import(&[first, first]);
    assert_has(&account, &["left out 1: the game is in the file already", "added 1 games, 2 positions"]);
    let (account, twice) = import(&[first, &first.replace("0.10", "0.20")]);
    assert_has(&account, &["left out 2: ", "added 0 games, 0 positions"]);
    assert_eq!(once, twice);
    assert_has(&import(&[second, first]).0, &["left out 1: ", "added 1 games, 1 positions"]);
}
