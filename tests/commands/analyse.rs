use serde_json::json;

use crate::{LESSON, assert_has, urok};

const BLACK_MATES: &str = "r5k1/8/8/8/8/8/5PPP/6K1 b - -";

#[test]
fn json_has_one_object_a_position() {
    let run = urok(&["analyse", "--format=json", "--depth=3", "--lines=2", "--fen", BLACK_MATES, "-"], LESSON);
    let [mate, mated] = &run.json()[..] else { panic!("{}", run.stdout) };
    let fields = ["fen", "bestmove", "score", "depth", "pv"].map(|key| mate[key].clone());
    assert_eq!(json!(fields), json!([format!("{BLACK_MATES} 0 1"), "a8a1", { "mate": 1 }, 3, ["a8a1"]]));
    assert_eq!(mate["lines"].as_array().unwrap().len(), 2);
    assert_eq!(json!([mated["bestmove"], mated["outcome"]]), json!([null, "White wins by checkmate"]));
}

#[test]
fn text_gives_the_score_from_whites_side_in_the_chosen_notation() {
    let run = urok(&["analyse", "--depth=3", "--notation=ru"], "Белые: Крh1, п. a2. Черные: Крg3, Лb8. Ход черных.");
    assert_has(&run.stdout, &["#-1  depth 3  1... Лb1Х"]);
}

#[test]
fn a_suite_ends_with_the_number_solved() {
    let suite = ["bm Ra1#; id \"one\";", "am Ra1#;", "bm #1;", "bm Rb1;", ""]
        .map(|ask| format!("{BLACK_MATES} {ask}\n"))
        .concat();
    let analyse = |format| urok(&["analyse", "--depth=3", "--format", format], &suite);
    assert!(analyse("text").stdout.ends_with("Solved 2 of 3\n"));
    assert_eq!(analyse("json").json().last(), Some(&json!({ "solved": 2, "total": 3 })));
    let epd = analyse("epd");
    assert_has(
        &epd.stdout,
        &["b - - bm Ra1#; id \"one\"; pm Ra1#; pv Ra1#; ce 32766; acd 3;", "b - - bm Ra1#; pv Ra1#; dm 1;"],
    );
    assert_has(&epd.stderr, &["line 4, game 4: bm Rb1: a rook cannot go from a8 to b1", "Solved 2 of 3"]);
    assert_eq!(epd.status, 1);
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    let games = ["e4", "d4 d5", "c4", "e4 c5 Nf3", "e4", "g3 e5", "b3", "f4 e5 fxe5"]
        .map(|moves| format!("1. {moves} *\n"))
        .concat();
    for command in ["analyse", "review"] {
        let [one, three] =
            ["--jobs=1", "--jobs=3"].map(|jobs| urok(&[command, "--nodes=3000", "--format=json", jobs], &games));
        assert_eq!(one.json().len(), 8);
        assert_eq!(one.stdout, three.stdout);
    }
}

#[test]
fn a_faulty_fen_is_explained() {
    for (fen, cause) in
        [("8/8/8/8/8/8/8/4K3 w", "Black has no king"), ("hello", "a FEN has 8 ranks"), ("", "the FEN is empty")]
    {
        let run = urok(&["analyse", "--fen", fen], "");
        assert_has(&run.stderr, &["--fen", cause]);
        assert_eq!((run.status, run.stdout.as_str()), (1, ""));
    }
}

#[test]
fn an_earlier_searchs_findings_are_not_passed_on() {
    let stale = format!("{BLACK_MATES} pm Kh8; acs 60; id \"one\";\n7k/5Q2/6K1/8/8/8/8/8 b - - pv Kg8;");
    let epd = urok(&["analyse", "--depth=3", "--format=epd"], &stale).stdout;
    assert_has(&epd, &["b - - id \"one\"; bm Ra1#; pv Ra1#;", "b - - ce 0;"]);
}
