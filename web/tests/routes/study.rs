//! Reviews, analysis and practice.

use serde_json::json;

use crate::assert_refused;
use crate::client::Site;

const NOTEBOOK: &str = include_str!("../fixtures/format-1.practice.json");

#[test]
fn a_review_keeps_what_can_be_read_and_tells_of_the_rest() {
    let site = Site::start();
    let games: &[&[u8]] = &[b"[White \"<i>\"]\n1. f3 (1. Bb6) e5 2. g4 Qh5 *", b"1. e5 *"];
    assert_eq!(site.upload("reviews", games), json!({ "id": 1, "isOneGame": false }));
    assert_eq!(site.connect("reviews/1/progress").until("/isDone", true)["ready"], 1);
    let game = site.get("reviews/1/games/1");
    assert_eq!(game["verdicts"]["3"]["text"], "allows mate in 1");
    assert!(game["fault"].as_str().unwrap().starts_with("1.pgn: line 2, game 1: 2... Qh5"));
    assert!(game["notes"][0].as_str().unwrap().contains("1. Bb6"));
    let index = site.get("reviews/1/index").to_string();
    assert!(index.contains("2.pgn: line 1, game 1: 1. e5") && !index.contains("<i>"), "{index}");
    assert_eq!(site.upload("reviews", games)["id"], 1);
    assert_refused(&site.get("reviews/2/index"), "no longer here");
}

#[test]
fn each_file_is_read_in_its_own_encoding() {
    let site = Site::start();
    let game = "[White \"Žofie\"]\n1. e4 *";
    let in_utf_16 = Vec::from_iter(format!("\u{feff}{game}").encode_utf16().flat_map(u16::to_le_bytes));
    site.upload("reviews", &[game.as_bytes(), &in_utf_16]);
    let progress = site.connect("reviews/1/progress").until("/isDone", true);
    assert_eq!(json!([progress["ready"], progress["players"]]), json!([2, ["Žofie"]]));
}

#[test]
fn an_analysis_knows_a_repetition_and_answers_only_the_latest_question_at_length() {
    let site = Site::start();
    let mut analysis = site.connect("analysis/lines");
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let there_and_back = ["g1f3", "g8f6", "f3g1", "f6g8"].repeat(2);
    analysis.send(json!({ "id": 1, "fen": start, "moves": there_and_back, "searches": true }));
    assert_eq!(analysis.next()["ending"]["text"], "The game is over: draw by threefold repetition.");
    analysis.send(json!({ "id": 2, "fen": start, "moves": [], "searches": true }));
    analysis.send(json!({ "id": 3, "fen": start, "moves": ["f2f3", "e7e5", "g2g4"], "searches": true }));
    let mate = analysis.until("/lines/0/score/text", "#-1");
    assert_eq!(json!([mate["id"], mate["lines"][0]["frames"][0]["move"]["text"]]), json!([3, "Qh4#"]));
}

#[test]
fn a_study_owns_up_to_what_it_leaves_out() {
    let site = Site::start();
    let caveat = |text: &str| site.upload("analysis/read", &[text.as_bytes()])["caveats"].to_string();
    assert_eq!(caveat("1. e4 *"), "[]");
    assert!(caveat("1. e4 *\n1. d4 *").contains("this is the first"));
    assert!(caveat("1. e4 (1. Bb6) *").contains("1. Bb6"));
    assert_refused(&site.upload("analysis/read", &[b""]), "no game or position found");
    assert!(caveat("1. e4 e4 *").contains("1... e4"));
}

#[test]
fn exercises_of_format_1_go_on_where_they_were() {
    let site = Site::start();
    site.write("practice.json", NOTEBOOK);
    let sitting = site.get("practice");
    assert_eq!(sitting["tally"], json!({ "ready": 2, "later": 0, "learnt": 1 }));
    assert_eq!(json!([sitting["task"]["source"], sitting["task"]["hasComeBack"]]), json!(["Ann – Bob", true]));
    let reply = site.post("practice/tries", json!({ "id": sitting["task"]["id"], "kind": "move", "uci": "h5f7" }));
    assert_eq!(json!([reply["kind"], reply["isAlone"]]), json!(["right", true]));
    assert_eq!(site.get("practice")["tally"], json!({ "ready": 1, "later": 1, "learnt": 1 }));
    assert!(site.read("practice.json").contains("\"2026-03-14-183005-k3x9\": 8"));
}

#[test]
fn exercises_that_cannot_be_understood_are_never_overwritten() {
    let site = Site::start();
    site.write("games/mate.pgn", "[UrokSide \"White\"]\n1. f3 e5 2. g4 a6 *");
    let cases = [
        (NOTEBOOK.replace("\"version\": 1", "\"version\": 2"), "a later version"),
        (NOTEBOOK[..40].into(), "damaged at line 4"),
        (NOTEBOOK.replace("a1a2", "a1b2"), "an exercise in it is damaged"),
    ];
    for (text, cause) in cases {
        site.write("practice.json", &text);
        assert_refused(&site.get("practice"), cause);
        let mut search = site.connect("practice/search");
        let end = std::iter::repeat_with(|| search.next()).find(|message| message["isDone"] != false).unwrap();
        assert_refused(&end, cause);
        assert_eq!(site.read("practice.json"), text);
    }
}
