//! Syzygy tables of three and four men, from the folder `syzygy` of `UROK_TEST_DATA`, and a Polyglot book beside it.
#![cfg(feature = "syzygy")]

mod client;

use std::fs;
use std::path::PathBuf;

use client::{Client, field};
use urok_engine::{Book, Engine, Limits, Score};
use urok_eval::Evaluation;
use urok_movegen::{Color, Game, Piece, Position, Setup};

fn tables() -> PathBuf {
    PathBuf::from(std::env::var_os("UROK_TEST_DATA").expect("UROK_TEST_DATA names the test data")).join("syzygy")
}

fn client() -> Client {
    let mut client = Client::start();
    assert!(client.set("SyzygyPath", format!("no such folder;{}", tables().display())).ready().contains("up to 4 men"));
    client
}

#[test]
#[ignore = "needs UROK_TEST_DATA"]
fn even_a_blind_search_wins_a_won_ending() {
    let mut client = client();
    for fen in ["8/8/8/4k3/8/8/8/KBN5 w - - 0 1", "8/8/3r4/4k3/8/8/8/KQ6 w - - 0 1"] {
        let mut game = Game::new(fen.parse().unwrap());
        while game.outcome().is_none() {
            let moves = Vec::from_iter(game.moves().iter().map(ToString::to_string)).join(" ");
            let answer = client.go(&format!("fen {fen} moves {moves}"), "depth 1");
            game.play(game.position().parse_move(field(&answer, "bestmove")).unwrap()).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(Color::White));
    }
}

#[test]
#[ignore = "needs UROK_TEST_DATA"]
fn the_options_decide_what_is_probed_and_what_counts_as_won() {
    let mut client = client();
    let too_slow = "fen 8/8/8/4k3/8/8/8/KBN5 w - - 80 1";
    assert_eq!(field(&client.go(too_slow, "depth 4"), "cp"), "0");
    assert_eq!(field(&client.set("Syzygy50MoveRule", false).go(too_slow, "depth 4"), "cp"), "20000");
    assert_ne!(field(&client.go("fen 8/8/3r4/3pk3/8/8/8/K2Q4 w", "depth 8"), "tbhits"), "0");
    assert_eq!(field(&client.go("fen k1n5/2R5/8/5Q2/3K4/8/8/8 w", "depth 8"), "mate"), "1");
    client.set("SyzygyProbeDepth", 100).send("ucinewgame");
    assert_eq!(field(&client.go("fen 8/8/3r4/3pk3/8/8/8/K2Q4 w", "depth 2"), "tbhits"), "0");
    assert_ne!(field(&client.set("SyzygyPath", "no such folder").go(too_slow, "depth 1"), "tbhits"), "0");
    assert_eq!(field(&client.set("SyzygyProbeLimit", 3).go(too_slow, "depth 1"), "tbhits"), "0");
}

#[test]
#[ignore = "needs UROK_TEST_DATA"]
fn a_missing_table_is_named_once_and_a_damaged_one_stops_nothing() {
    let mut client = client();
    let folder = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let rounds = std::env::var("UROK_FUZZ_FILES").map_or(100, |count| count.parse().unwrap());
    for round in 0..rounds {
        for name in ["KPvKP.rtbw", "KPvKP.rtbz", "KRvK.rtbw", "KRvK.rtbz"] {
            let mut bytes = fs::read(tables().join(name)).unwrap();
            let reach = bytes.len().min(1 << random.usize(4..20));
            match random.u8(..4) {
                0 => bytes.truncate(reach / 64 * 64 + 16),
                1 => {}
                _ => (0..random.u8(1..6)).for_each(|_| bytes[random.usize(..reach)] = random.u8(..)),
            }
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        client.set("SyzygyPath", folder.path().display());
        let positions = ["fen 8/5k2/1p6/8/8/6P1/2K5/8 w", "fen 8/8/8/4k3/8/8/8/R3K3 b", "fen 8/8/8/4k3/8/8/8/1Q2K3 w"];
        let text = String::from_iter(positions.repeat(2).iter().map(|position| client.go(position, "depth 3")));
        assert!(
            !text.contains("bestmove 0000") && text.matches("KQvK (wdl) is missing").count() == 1,
            "{round}: {text}"
        );
    }
}

#[test]
#[ignore = "needs UROK_TEST_DATA"]
fn the_evaluations_own_solution_of_king_and_pawn_agrees_with_the_tables() {
    let mut engine = Engine::new().unwrap();
    engine.open_tablebases(&tables().display().to_string()).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let random_position = || {
        let mut setup = Setup::default();
        setup.turn = Color::ALL[random.usize(..2)];
        for piece in [[Piece::WhitePawn, Piece::BlackPawn][random.usize(..2)], Piece::WhiteKing, Piece::BlackKing] {
            setup.board[random.usize(..64)] = Some(piece);
        }
        Position::try_from(&setup).ok()
    };
    for position in std::iter::repeat_with(random_position).flatten().take(3000) {
        let is_drawn = engine.search(&Game::new(position.clone()), &Limits::depth(1)).score() == Score::Centipawns(0);
        assert_eq!(Evaluation::default().breakdown(&position).total() == 0, is_drawn, "{position}");
    }
}

#[test]
#[ignore = "needs UROK_TEST_DATA"]
fn an_engine_plays_from_its_book_up_to_the_last_move_that_is_set() {
    let mut book = Book::open(&tables().with_file_name("lasker-trap.bin")).unwrap();
    book.set_last_move(2);
    let mut engine = Engine::new().unwrap();
    engine.set_book(Some(book));
    let mut game = Game::default();
    for (white, from_the_book) in [("d2d4", Some("d7d5")), ("c2c4", Some("e7e5")), ("d4e5", None)] {
        game.play(game.position().parse_move(white).unwrap()).unwrap();
        let report = engine.search(&game, &Limits::nodes(30_000));
        let reply = report.best_move().unwrap();
        assert_eq!((report.nodes < 30_000).then(|| reply.to_string()).as_deref(), from_the_book);
        game.play(reply).unwrap();
    }
}

#[test]
#[ignore = "needs UROK_TEST_DATA"]
fn a_rounded_distance_is_settled_at_the_fifty_move_limit() {
    let mut client = client();
    let mut is_drawn = |start: &str, counter: u32| {
        let answer = client.go(&format!("fen {start} - - {counter} 1"), "depth 4");
        answer.lines().rfind(|line| line.contains(" score ")).unwrap().contains(" cp 0 ")
    };
    // Each with the last counter at which it is still won.
    let cases = [
        ("8/8/4R3/6K1/k7/8/8/6n1 w", 95),
        ("2k5/8/8/8/3Q4/8/8/4K3 w", 87),
        ("8/6k1/8/8/2Q5/K7/8/8 b", 84),
        // Here the loser resets the counter, by a capture that is forced.
        ("8/K7/8/k7/8/3R2R1/8/8 w", 96),
        ("8/R7/4k3/8/1R6/8/8/4K3 w", 94),
    ];
    for (start, last) in cases {
        assert_eq!([last, last + 1].map(|counter| is_drawn(start, counter)), [false, true], "{start}");
    }
}

#[test]
#[ignore = "needs UROK_TEST_DATA"]
#[cfg(target_os = "linux")]
fn a_table_in_use_is_mapped_and_keeps_no_file_open() {
    let mut client = client();
    client.go("fen 8/8/3r4/4k3/8/8/8/KQ6 w", "depth 2");
    let process = PathBuf::from(format!("/proc/{}", client.process.id()));
    assert!(fs::read_to_string(process.join("maps")).unwrap().contains("KQvKR.rtbw"));
    let mut open = fs::read_dir(process.join("fd")).unwrap().flat_map(|entry| entry.unwrap().path().read_link());
    assert_eq!(open.find(|path| path.to_string_lossy().contains(".rtb")), None);
}
