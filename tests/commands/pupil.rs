use std::fs;

use serde_json::json;

use crate::{assert_has, urok, urok_in};

/// Ann misses a fork in haste, and then walks into a back-rank mate when short of time.
const GAMES: &str = r#"[White "Ann <b>Lee"]
[Black "Bob"]
[TimeControl "600+0"]
[FEN "2q2k2/5pp1/7p/3N4/8/7P/5PP1/5K2 w - - 0 30"]
30. Kg1 {[%clk 0:05:00]} Kg8 {[%clk 0:05:00]} 31. Kh2 {[%clk 0:04:59]} *

[White "Bob"]
[Black "lee, ann b"]
[TimeControl "600+0"]
[FEN "3r1k2/5ppp/8/8/8/8/5PPP/2R2K2 b - - 0 30"]
30... Kg8 {[%clk 0:00:30]} 31. Kg1 {[%clk 0:05:00]} Rd2 {[%clk 0:00:20]} *

[White "Bob"]
[Black "Cid"]
1. e4 *
"#;

const ANN: &str = "--player=Ann b Lee";

#[test]
fn a_summary_counts_one_players_motifs_and_clock() {
    let review = |format| urok(&["review", "--depth=6", ANN, format], GAMES);
    let objects = review("--format=json").json();
    let summary = &objects[2]["summary"];
    assert_eq!(json!([summary["games"][0]["side"], summary["games"][1]["side"]]), json!(["white", "black"]));
    assert_eq!(summary["motifs_missed"], json!([{ "kind": "fork", "count": 1 }]));
    assert_eq!(summary["motifs_suffered"], json!([{ "kind": "back_rank_mate", "count": 1 }]));
    assert_eq!(json!([summary["in_haste"], summary["short_of_time"]]), json!([1, 1]));
    assert_eq!(summary["work_on"].as_array().unwrap().len(), 3);
    assert_has(&review("--format=text").stdout, &["Summary for Ann b Lee: 2 games", "To work on, 3: "]);
    let page = review("--format=html").stdout;
    assert!(page.contains("<h2>Accuracy by phase</h2>") && !page.contains("<b>Lee"));
}

#[test]
fn a_name_that_matches_no_game_lists_those_that_there_are() {
    for command in ["review", "exercises"] {
        let run = urok(&[command, "--player=Dan"], GAMES);
        assert_has(&run.stderr, &["`Dan`; the players are: Ann <b>Lee; Bob; Cid; lee, ann b"]);
        assert_eq!((run.status, run.stdout.as_str()), (1, ""));
    }
}

#[test]
fn only_a_mistake_with_one_answer_becomes_an_exercise() {
    let exercises = |format| urok(&["exercises", "--depth=6", ANN, format], GAMES).stdout;
    let epd = exercises("--format=epd");
    assert!(epd.lines().count() == 1 && epd.contains("bm Ne7+; am Kh2;"), "{epd}");
    assert_has(
        &urok(&["convert", "--to=san"], &exercises("--format=pgn")).stdout,
        &["31. Ne7+", "The game went 31. Kh2."],
    );
    let sheet = exercises("--format=html");
    let (diagrams, answers) = sheet.split_once("id=\"answers\"").unwrap();
    assert!(!diagrams.contains("Ne7") && answers.contains("Ne7") && !sheet.contains("<b>Lee"));
}

#[test]
fn a_quiz_shows_why_a_wrong_move_fails_and_hints_at_the_motif() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), GAMES).unwrap();
    let quiz =
        |typed| urok_in(folder.path(), &["exercises", "games.pgn", "--depth=6", ANN, "--format=ask"], typed).stdout;
    assert_has(
        &quiz("Nc7\nhint\nNe7\n"),
        &["Not this: 31. Nc7?? loses a knight (3)", "The idea: fork.", "Right!", "first try: 0 of 1"],
    );
    assert_has(&quiz("Ne7\n"), &["first try: 1 of 1"]);
}

#[test]
fn a_coached_game_offers_to_take_a_blunder_back() {
    let run = urok(&["play", "--coach", "--clock=10+5", "--fen=3r2k1/5ppp/8/8/8/8/5PPP/2R3K1 w"], "Rc2\nyes\nflip\n");
    assert_has(
        &run.stdout,
        &["Careful: 1. Rc2?? allows mate in 1: 1... Rd1#", "Take it back?", "Clock: White ", "h  g  f  e"],
    );
    assert!(!run.stdout.contains("Urok plays"));
    assert_has(&urok(&["play", "--odds=queen"], "").stdout, &["Material: White 39, Black 30"]);
}
