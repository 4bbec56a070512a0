use std::fs;

use urok_eval::Network;

use crate::{assert_has, urok_in};

#[test]
fn rescoring_appends_each_game_once_and_leaves_its_source_alone() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("old.nnue"), include_bytes!("../../eval/tests/fixtures/format-1.nnue")).unwrap();
    fs::write(folder.path().join("new.nnue"), Network::embedded().to_bytes()).unwrap();
    urok_in(folder.path(), &["train", "import", "-", "-o", "played"], "1. g4 {+0.10/5} d5 {-0.10/5} 1/2-1/2");
    let played = read("played");
    let rescore = |games, to, output| {
        let arguments = ["train", "rescore", games, games, "--from", "old.nnue", "--to", to, "-o", output];
        urok_in(folder.path(), &arguments, "").stderr
    };

    assert_has(&rescore("played", "old.nnue", "same"), &["left out 1: ", "added 1 games, 2 positions"]);
    assert_eq!(read("same"), played);
    assert_has(&rescore("played", "new.nnue", "newer"), &["added 1 games"]);
    assert!(read("newer").len() == played.len() && read("newer") != played);
    assert_has(&rescore("played", "new.nnue", "newer"), &["left out 2: ", "added 0 games"]);

    assert_has(&rescore("played", "new.nnue", "old.nnue"), &["old.nnue", "file of games"]);
    assert_has(&rescore("missing", "new.nnue", "unborn"), &["missing"]);
    assert!(!folder.path().join("unborn").exists());
    rescore("played", "new.nnue", "played");
    assert_eq!(read("played"), played);
}
