//! Games against Urok, and their files.

use serde_json::json;

use crate::assert_refused;
use crate::client::Site;

const SAVED_GAME: &str = include_str!("../fixtures/format-1.pgn");

#[test]
fn a_game_of_format_1_goes_on_with_its_side_level_clock_and_coach() {
    let site = Site::start();
    site.write("games/old.pgn", SAVED_GAME);
    let mut table = site.connect("games/old/table");
    let view = table.next();
    let facts = json!([view["player"], view["white"]["level"], view["white"]["milliseconds"], view["phase"]]);
    assert_eq!(facts, json!(["black", "level 1200", 570_000, "moving"]));
    table.send(json!({ "kind": "hint" }));
    table.until("/remark/text", "There is a mate in 1.");
    table.send(json!({ "kind": "move", "uci": "d8h4", "ply": 3 }));
    table.until("/status", "You won!");
    let saved = site.read("games/old.pgn").replace('\n', " ");
    assert!(saved.contains("2. g4 {[%clk 0:09:30.0]} 2... Qh4#") && saved.contains("[Result \"0-1\"]"), "{saved}");
}

#[test]
fn a_move_from_a_tab_that_is_behind_is_not_played() {
    let site = Site::start();
    site.write("games/old.pgn", SAVED_GAME);
    let mut table = site.connect("games/old/table");
    table.send(json!({ "kind": "move", "uci": "d8h4", "ply": 1 }));
    table.send(json!({ "kind": "resign" }));
    assert_eq!(table.until("/phase", "over")["remark"]["text"], "Black resigns");
    assert_eq!(site.get("games")["games"][0]["status"], "Black resigns");
}

#[test]
fn a_flag_falls_without_a_word_from_the_page() {
    let site = Site::start();
    site.write("games/old.pgn", &SAVED_GAME.replace("e5 {[%clk 0:10:05.0]}", "e5 {[%clk 0:00:00.1]}"));
    site.connect("games/old/table").until("/remark/text", "Black loses on time");
    assert_eq!(site.get("games")["games"][0]["status"], "Black loses on time");
}

#[test]
fn a_file_that_is_not_one_game_is_never_overwritten() {
    let site = Site::start();
    for (text, cause) in [("1. e4 *\n1. d4 *", "just one game"), ("1. e4 -- *", "null move"), ("1. e5 *", "line 1")] {
        site.write("games/other.pgn", text);
        assert_refused(&site.connect("games/other/table").next(), cause);
        assert_eq!(site.read("games/other.pgn"), text);
    }
}

#[test]
fn a_new_game_is_saved_before_its_first_move_or_refused_with_the_cause() {
    let site = Site::start();
    let setup = |start| json!({ "side": "white", "level": 9999, "start": start, "isCoached": false });
    let name = site.post("games", setup(json!({ "kind": "chess960", "number": 0 })));
    let saved = site.read(&format!("games/{}.pgn", name.as_str().unwrap()));
    assert!(saved.contains("[UrokElo \"2800\"]") && saved.contains("[Variant \"Chess960\"]"), "{saved}");
    let mated = json!({ "kind": "position", "text": "1. f3 e5 2. g4 Qh4" });
    assert_refused(&site.post("games", setup(mated)), "The game is over");
    std::fs::remove_dir_all(site.folder.path().join("games")).unwrap();
    assert_refused(&site.post("games", setup(json!({ "kind": "usual" }))), "cannot write");
}

#[test]
fn a_pinned_pawn_on_its_way_to_the_last_rank_is_told_of_the_pin() {
    let answer = Site::start().post("move", json!({ "fen": "8/KP5r/8/8/8/8/8/7k w", "from": "b7", "to": "b8" }));
    assert_refused(&answer, "the pawn on b7 is pinned");
}
