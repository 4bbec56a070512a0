use std::fs;
use std::io::{BufRead, BufReader, Write};

use urok_movegen::{Color, Game};
use urok_notation::{Notation, ReadOptions, Reader};

use crate::{assert_has, start, urok, urok_in};

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

#[test]
fn a_whole_game_is_played_through_a_pipe_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = start(folder.path(), &["play", "--elo=1200", "--side=black", "--seed=1", "--save=game.pgn"]);
    let mut keyboard = child.stdin.take().unwrap();
    let mut screen = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut game = Game::default();
    let mut random = fastrand::Rng::with_seed(1);
    // Any notation will do but German, whose `S` is read as the Czech bishop unless it is asked for.
    let notations = Vec::from_iter(Notation::ALL.iter().filter(|&&notation| notation != Notation::German));
    let mut typed: Option<String> = None;
    let ending = loop {
        let line = screen.next().unwrap().unwrap();
        // After a refusal, each end of the pipe would wait for the other.
        assert!(!typed.as_ref().is_some_and(|typed| line.trim_start_matches('`').starts_with(typed)), "{line}");
        if line.starts_with("Game over") {
            break line;
        }
        let Some(numbered) = line.strip_prefix("Urok plays ") else { continue };
        game.play(Notation::San.read_move(game.position(), numbered.split_once(' ').unwrap().1).unwrap()).unwrap();
        if game.outcome().is_none() {
            let answer = *random.choice(&*game.position().legal_moves()).unwrap();
            let text = random.choice(&notations).unwrap().spell(game.position(), answer);
            writeln!(keyboard, "{}", typed.insert(text)).unwrap();
            game.play(answer).unwrap();
        }
    };
    writeln!(keyboard, "no").unwrap();
    assert!(child.wait().unwrap().success());
    assert_has(&ending, &[&game.outcome().unwrap().to_string()]);
    let saved = Reader::new(fs::File::open(folder.path().join("game.pgn")).unwrap(), ReadOptions::default()).next();
    let saved = saved.unwrap().unwrap();
    assert_eq!((saved.game(), saved.tag(&Color::White.to_string())), (game, Some("Urok")));
}

#[test]
fn it_explains_hints_and_ends_with_the_rule_and_a_review() {
    let run = urok(&["play", "--fen", BACK_RANK], "help\nRb2\n0-0\nnonsense\nmoves\nundo\nhint\nЛа8\nyes\n");
    let lines = [
        " 1  R  .  .  .  K  .  .  .\n",
        "Material: White 5, Black 3 (White +2)",
        "resign  give up",
        "Rb2: a rook cannot go from a1 to b2.",
        "0-0: the right to castle short is gone",
        "`nonsense` is no move or command",
        "Legal: Kd1 Kd2 ",
        "There is no move of yours to take back.",
        "Try 1. Ra8#",
        " 8 [R] .  .  .  .  .  k  .    Last move: 1. Ra8#",
        "Game over: White wins by checkmate. 1-0",
        "White: accuracy 100%",
    ];
    assert_has(&run.stdout, &lines);
    assert!(run.status == 0 && !run.stdout.contains('\x1B'));
}

#[test]
fn undo_takes_back_both_moves_and_even_the_end() {
    let run = urok(&["play"], "e4\nundo\nresign\nquit\n");
    assert_eq!(run.stdout.matches("Your move: 1.").count(), 2);
    assert_has(&run.stdout, &["Game over: White resigns. 0-1"]);
    assert_has(&urok(&["play", "--fen", BACK_RANK], "Ra8\nundo\nhint\n").stdout, &["Try 1. Ra8#"]);
}

#[test]
fn a_draw_is_taken_only_by_an_engine_that_is_not_winning() {
    assert_has(&urok(&["play", "--fen", BACK_RANK], "draw\n").stdout, &["Game over: draw by agreement. 1/2-1/2"]);
    assert_has(&urok(&["play", "--fen", "qq4k1/8/8/8/8/8/8/4K3 w - -"], "draw\n").stdout, &["Urok declines"]);
}

#[test]
fn a_saved_game_is_resumed_on_its_terms_and_never_overwritten_by_another() {
    let folder = tempfile::tempdir().unwrap();
    let play = |args: &[&str], input| urok_in(folder.path(), &[&["play", "--save=game.pgn"], args].concat(), input);
    play(&["--elo=500", "--side=black"], "Nf6\n");
    let saved = fs::read_to_string(folder.path().join("game.pgn")).unwrap();
    assert_has(&play(&[], "e4\n").stderr, &["game.pgn exists"]);
    let resumed = play(&["--resume=game.pgn"], "");
    assert_has(&resumed.stdout, &["You play Black against Urok at level 500", "Your move: 2..."]);
    assert_eq!(fs::read_to_string(folder.path().join("game.pgn")).unwrap(), saved);
}

#[test]
fn a_move_may_be_typed_with_its_number_or_with_spaces() {
    for line in ["1. Ra8\n", "1.Ra8\n", "a1 a8\n", "Ra1 - a8\n"] {
        assert_has(&urok(&["play", "--fen", BACK_RANK], line).stdout, &["White wins by checkmate"]);
    }
}

#[test]
fn a_game_that_people_began_is_rewritten_only_by_a_move_and_keeps_its_terms() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let begun = "[White \"Ann\"]\n[Black \"Bob\"]\n\n1. e4 e5 *";
    let play = |args: &[&str], input| {
        urok_in(folder.path(), &[&["play", "--resume=game.pgn", "--save=game.pgn"], args].concat(), input)
    };
    fs::write(&path, begun).unwrap();
    play(&[], "");
    assert_eq!(fs::read_to_string(&path).unwrap(), begun);
    play(&["--side=black", "--elo=500"], "");
    assert_has(&play(&[], "").stdout, &["You play Black against Urok at level 500"]);
    assert_has(&fs::read_to_string(&path).unwrap(), &["Ann", "Bob"]);
}
