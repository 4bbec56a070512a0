//! The protocol, through the binary.

mod client;

use std::io::Write;
use std::process::{Command, Stdio};

use client::{Client, field};

const MATE_IN_1: &str = "fen 6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1";

#[test]
fn it_introduces_itself_whatever_comes_before() {
    let greeting = Client::start().send(b"\xEF\xBB\xBFxboard\r\n\xFF\r\njoho uci\r").until("uciok");
    assert!(greeting.contains(concat!("id name Urok ", env!("CARGO_PKG_VERSION"))));
    for option in
        ["Hash type spin default 16 ", "Move Overhead type spin default 30 ", "EvalFile type string default <empty>"]
    {
        assert!(greeting.contains(&format!("option name {option}")), "{option}");
    }
}

#[test]
fn an_infinite_search_answers_isready_holds_its_move_and_floods_no_one() {
    let mut client = Client::start();
    client.send(format!("position {MATE_IN_1}\ngo infinite"));
    let lines = client.until("info depth 200") + &client.ready();
    assert!(lines.lines().count() < 12 && !lines.contains("bestmove"), "{lines}");
    assert_eq!(client.send("stop").until("bestmove"), "bestmove a1a8");
}

#[test]
fn pondering_ignores_the_clock_until_ponderhit() {
    let mut client = Client::start();
    assert!(!client.send("go ponder wtime 1 btime 1").until("info depth 8").contains("bestmove"));
    assert!(client.send("ponderhit").until("bestmove").contains(" pv "));
}

#[test]
fn each_go_gets_one_move_for_its_own_position() {
    let mut client = Client::start();
    client
        .set("Threads", 2)
        .send("position startpos\ngo infinite\nposition startpos moves e2e4\ngo infinite\nstop\n".repeat(20));
    for ranks in [['1', '2'], ['7', '8']].repeat(20) {
        assert!(field(&client.until("bestmove"), "bestmove")[1..].starts_with(ranks));
    }
    assert_eq!(client.ready(), "readyok");
}

#[test]
fn the_end_of_input_finishes_a_limited_search_and_stops_an_endless_one() {
    let mut client = Client::start();
    client.send("go depth 9\ngo").process.stdin.take();
    assert_eq!(field(&client.until("bestmove"), "depth"), "9");
    client.until("bestmove");
    assert!(client.process.wait().unwrap().success());
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    let mut urok = Command::new(env!("CARGO_BIN_EXE_urok"));
    let mut process = urok.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut input = process.stdin.take().unwrap();
    process.stdout.take();
    input.write_all(b"go infinite\n").unwrap();
    let end = process.wait_with_output().unwrap();
    assert!(end.status.success() && end.stderr.is_empty());
}

#[test]
fn a_refused_position_gets_no_move_until_a_good_one_comes() {
    let mut client = Client::start();
    let too_long = format!("startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(60_000));
    for (position, cause) in [
        ("fen 8/8/8/3k4/8/8/4P3/8 w", "White has no king"),
        ("startpos moves e2e4 e7e4", "move 2 of the list, `e7e4`, is illegal: a pawn cannot go from e7 to e4"),
        ("e2e4", "`startpos` or `fen`"),
        (&too_long, "over the limit of 1 MB"),
    ] {
        let answer = client.go(position, "depth 1");
        assert!(answer.matches(cause).count() == 2 && answer.ends_with("bestmove 0000"), "{answer}");
        assert_eq!(field(&client.go(MATE_IN_1, "depth 1"), "bestmove"), "a1a8");
    }
}

#[test]
fn a_refused_option_keeps_its_old_value() {
    let mut client = Client::start();
    let before = client.set("multipv", 2).send("eval").ready();
    for (name, value) in
        [("MultiPV", "0"), ("Hash", "33554432"), ("Ponder", "maybe"), ("EvalFile", "Cargo.toml"), ("No", "1")]
    {
        assert!(client.set(name, value).ready().starts_with("info string ERROR"), "{name}");
    }
    assert_eq!(client.send("eval").ready(), before);
    assert_eq!(field(&client.go("startpos", "depth 3"), "multipv"), "2");
}

#[test]
fn the_lines_of_eval_add_up() {
    let mut client = Client::start();
    let text = client.send("position startpos moves e2e4 d7d5 e4d5\neval").ready();
    let [material, correction, total] =
        ["material", "correction", "total"].map(|key| field(&text, key).parse::<i32>().unwrap());
    assert_eq!((material, material + correction), (100, total));
    assert_eq!(field(&client.set("Evaluation", "material").send("eval").ready(), "total"), "100");
}

#[test]
fn castling_is_written_as_the_variant_asks() {
    let mut client = Client::start();
    let position = "fen 4k3/8/8/8/8/8/8/4K2R w K -";
    assert_eq!(field(&client.go(position, "depth 2 searchmoves O-O"), "bestmove"), "e1g1");
    assert_eq!(field(&client.set("UCI_Chess960", true).go(position, "searchmoves e1g1 depth 2"), "bestmove"), "e1h1");
}

#[test]
fn analysis_ignores_the_level() {
    let mut client = Client::start();
    client.set("UCI_LimitStrength", true).set("UCI_Elo", 400);
    let answer = client.go("startpos", "depth 7");
    assert!(field(&answer, "depth") != "7" && field(&answer, "pv") == field(&answer, "bestmove"));
    assert_eq!(field(&client.set("UCI_AnalyseMode", true).go("startpos", "depth 7"), "depth"), "7");
}

#[test]
fn a_book_move_is_played_except_in_analysis_and_a_missing_book_stops_nothing() {
    let mut client = Client::start();
    let book = tempfile::NamedTempFile::new().unwrap();
    let knight_to_a3 = [0x463B_9618_1691_FC9C_u64.to_be_bytes(), [0, 0x50, 0, 1, 0, 0, 0, 0]];
    std::fs::write(&book, knight_to_a3.concat()).unwrap();
    let answer = client.set("OwnBook", true).set("BookFile", "no such file").go("startpos", "depth 2");
    assert!(answer.contains("ERROR BookFile") && answer.contains(" pv "));
    assert_eq!(field(&client.set("BookFile", book.path().display()).go("startpos", "depth 6"), "bestmove"), "b1a3");
    assert_eq!(field(&client.go("startpos", "depth 2 searchmoves h2h3"), "bestmove"), "h2h3");
    assert_ne!(field(&client.set("UCI_AnalyseMode", true).go("startpos", "depth 6"), "bestmove"), "b1a3");
}

#[test]
fn the_log_holds_both_directions() {
    let mut client = Client::start();
    let log = tempfile::NamedTempFile::new().unwrap();
    client.set("Debug Log File", log.path().display()).ready();
    client.send("go perft 2").until("Nodes searched: 400");
    let text = std::fs::read_to_string(log).unwrap();
    assert!(text.contains("> go perft 2") && text.contains("< Nodes searched: 400"));
}

/// `UROK_FUZZ_LINES` asks for a longer run.
#[test]
fn no_mutated_line_stops_it_from_playing() {
    const LINES: [&str; 12] = [
        "position startpos moves e2e4 d7d5 e4e5 f7f5 e5f6 g8h6 f6g7 e8f7 g7h8q",
        "position fen r3k2r/1P4p1/8/3pP3/8/8/6p1/R3K2R w KQkq d6 99 70 moves O-O-O",
        "position fen 1r2k1r1/8/8/8/8/8/8/RK5R w HAgb - 0 1",
        "go depth 3 searchmoves e2e4 a1a2",
        "go ponder wtime 10 btime -10 winc 5 movestogo 2",
        "go mate 2 nodes 500 movetime 9",
        "setoption name MultiPV value 3",
        "setoption name UCI_Chess960 value true",
        "setoption name UCI_LimitStrength value true",
        "go perft 2",
        "ponderhit eval",
        "d uci",
    ];
    let mut client = Client::start();
    let mut random = fastrand::Rng::with_seed(1);
    let count = std::env::var("UROK_FUZZ_LINES").map_or(2000, |count| count.parse().unwrap());
    client.set("Hash", 1);
    for round in 1..=count {
        let mut line = random.choice(LINES).unwrap().as_bytes().to_vec();
        for _ in 0..random.usize(..3) {
            let at = random.usize(..=line.len());
            let other = random.choice(LINES).unwrap().as_bytes();
            let end = (at + random.usize(..3)).min(line.len());
            let from = random.usize(..other.len());
            let choices: [&[u8]; 5] = [b"", &[random.u8(..)], b"99999999999999999999", b"-", &other[from..]];
            line.splice(at..end, choices[random.usize(..5)].iter().copied());
        }
        client.send(line);
        if round % 10 == 0 {
            client.send("stop").ready();
        }
    }
    assert_eq!(field(&client.go(MATE_IN_1, "depth 2"), "bestmove"), "a1a8");
}

#[test]
fn go_movetime_thinks_that_long_even_with_a_clock_that_would_allow_more() {
    let answer = Client::start().go("startpos", "movetime 200 wtime 36000000 btime 36000000");
    assert!(field(&answer, "time").parse::<u32>().unwrap() >= 190);
}

#[test]
fn a_bare_cr_ends_a_line_and_unknown_words_are_passed_over() {
    let mut client = Client::start();
    let lines = b"position joho startpos joho moves f2f3 e7e5 joho g2g4\rgo depth 2\r";
    client.process.stdin.as_mut().unwrap().write_all(lines).unwrap();
    assert_eq!(field(&client.until("bestmove"), "bestmove"), "d8h4");
}

#[test]
fn flip_swaps_the_colours_with_their_rights() {
    let mut client = Client::start();
    client.send("position fen r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 9");
    client.send("flip");
    assert!(client.send("d").ready().contains("4k2r/8/8/8/3Pp3/8/8/R3K3 b Qk d3 0 9"));
}

#[test]
fn with_nodestime_a_timed_search_is_the_same_each_time() {
    let nodes =
        || field(&Client::start().set("nodestime", 1).go("startpos", "wtime 600000 btime 600000"), "nodes").to_owned();
    assert_eq!(nodes(), nodes());
}
