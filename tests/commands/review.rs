use std::fs;

use serde_json::json;

use crate::{LESSON, assert_has, urok, urok_in};

#[test]
fn the_lessons_blunder_is_marked_and_explained_in_each_format() {
    let review = |option| urok(&["review", "--depth=3", option, "-"], LESSON);
    assert_has(
        &review("--notation=ru").stdout,
        &["3... fg?? allows mate in 1: 4. Фh5Х", "Better: 3... ", "Black: accuracy "],
    );
    assert_has(
        &review("--format=pgn").stdout.replace('\n', " "),
        &["fxg5 $4 {[%eval #1]} {fxg5 allows mate in 1: 4. Qh5#} (3... "],
    );
    assert_has(&review("--format=html").stdout, &[r#""sign":"??","text":"allows mate in 1""#]);
    let blunder = &review("--format=json").json()[0]["moves"][5];
    let fields = json!([blunder["move"], blunder["mark"], blunder["score"], blunder["reason"]["kind"]]);
    assert_eq!(fields, json!(["f6g5", "??", { "mate": 1 }, "allows_mate"]));
}

#[test]
fn the_moves_before_an_error_are_reviewed() {
    let run = urok(&["review", "--depth=2"], "1. f3 e5 2. g4 Qh5 *\n1. e4 *");
    assert_has(&run.stdout, &["2. g4?? allows mate in 1"]);
    assert_has(&run.stderr, &["game 1: 2... Qh5: "]);
    assert_eq!((run.status, run.stdout.matches("White: accuracy").count()), (1, 2));
}

#[test]
fn a_page_has_an_index_only_for_several_games_and_loads_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (games, has_index) in [("1. e4 *", false), ("1. e4 *\n[Event \"no moves\"]\n*", true)] {
        urok_in(folder.path(), &["review", "--depth=1", "--output=page.html"], games);
        let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
        assert!(page.starts_with("<!DOCTYPE html>") && !page.contains("src=") && !page.contains("href=\"http"));
        assert_eq!(page.contains("href=\"#game-2\""), has_index);
    }
}
