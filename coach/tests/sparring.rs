//! Games against Urok, with no terminal.

use std::time::Duration;

use urok_coach::{Command, Ending, Event, Hint, Sparring, Terms};
use urok_movegen::{Color, IllegalMove, Outcome, Position, Role};
use urok_notation::{GameResult, Notation, ReadOptions, Reader, Record};
use urok_review::{MotifKind, TimeControl};
use urok_words::Language;

fn record(text: &str) -> Record {
    Reader::new(text.as_bytes(), ReadOptions::default()).next().unwrap().unwrap()
}

fn against(elo: u32, record: Record) -> Sparring {
    let mut terms = Terms::for_record(&record, 1);
    terms.elo = elo;
    Sparring::new(record, terms).unwrap()
}

fn play(sparring: &mut Sparring, text: &str) -> Vec<Event> {
    sparring.obey(Command::Move(sparring.game().position().parse_move(text).unwrap()))
}

#[test]
fn a_whole_game_with_a_take_back_a_draw_offer_and_hints() {
    let mut sparring = against(400, Record::default());
    assert_eq!(sparring.obey(Command::TakeBack), [Event::NothingToTakeBack]);
    assert!(matches!(play(&mut sparring, "f2f3")[..], [Event::PlayerMoved { .. }]));
    assert!(matches!(sparring.answer()[..], [Event::UrokMoved { .. }]));
    assert_eq!(sparring.obey(Command::TakeBack), [Event::TakenBack]);
    assert_eq!(*sparring.game().position(), Position::default());
    assert_eq!(sparring.obey(Command::OfferDraw), [Event::DrawDeclined]);
    let [Event::Hint(Hint::Move(hint))] = sparring.obey(Command::Hint)[..] else { panic!("no hint") };
    sparring.obey(Command::Move(hint));

    let mut engine = urok_engine::Engine::new().unwrap();
    let mut events = Vec::new();
    while sparring.ending().is_none() {
        events = if sparring.is_uroks_turn() {
            sparring.answer()
        } else {
            let mv = engine.search(sparring.game(), &urok_engine::Limits::nodes(2000)).best_move().unwrap();
            sparring.obey(Command::Move(mv))
        };
    }
    assert_eq!(events[1..], [Event::Ended(Ending::ByRule(Outcome::Checkmate { winner: Color::White }))]);
    let saved = record(&sparring.record().to_pgn());
    assert_eq!((saved.game().moves(), saved.result()), (sparring.game().moves(), GameResult::Won(Color::White)));
}

#[test]
fn a_lost_urok_accepts_a_draw_which_can_be_taken_back() {
    let mut sparring = against(400, record("4k3/8/8/8/8/8/8/QR2K3 w - - 0 1"));
    assert_eq!(sparring.obey(Command::OfferDraw), [Event::Ended(Ending::Agreement)]);
    assert_eq!(sparring.record().result(), GameResult::Drawn);
    assert_eq!(sparring.obey(Command::Resign), [Event::OutOfTurn]);
    assert_eq!(sparring.obey(Command::TakeBack), [Event::TakenBack]);
    assert_eq!(sparring.obey(Command::Resign), [Event::Ended(Ending::Resignation(Color::White))]);
    assert_eq!(sparring.record().result(), GameResult::Won(Color::Black));
}

#[test]
fn nobody_moves_out_of_turn_or_against_the_rules() {
    let mut sparring = against(400, Record::default());
    assert_eq!(sparring.answer(), []);
    let e4 = sparring.game().position().parse_move("e2e4").unwrap();
    sparring.obey(Command::Move(e4));
    assert_eq!(play(&mut sparring, "e7e5"), [Event::OutOfTurn]);
    sparring.answer();
    assert_eq!(sparring.obey(Command::Move(e4)), [Event::Illegal(IllegalMove::NoPiece(e4.from()))]);
    assert_eq!(sparring.game().moves().len(), 2);
}

#[test]
fn a_saved_game_resumes_on_its_terms() {
    let mut sparring = against(1300, record("1. e4"));
    play(&mut sparring, "c7c5");
    let terms = Terms::for_record(&record(&sparring.record().to_pgn()), 1);
    assert_eq!((terms.player, terms.elo), (Color::Black, 1300));
    assert_eq!(against(400, record("1. e4 0-1")).ending(), Some(Ending::Recorded(GameResult::Won(Color::Black))));
}

fn coached(fen: &str) -> Sparring {
    let record = record(fen);
    let mut terms = Terms::for_record(&record, 1);
    terms.is_coached = true;
    Sparring::new(record, terms).unwrap()
}

#[test]
fn a_coach_hints_in_steps_and_warns_of_a_blunder_in_time_to_take_it_back() {
    let mut sparring = coached("2q3k1/5pp1/7p/3N4/8/7P/5PP1/6K1 w - - 0 1");
    assert_eq!(sparring.obey(Command::Hint), [Event::Hint(Hint::Motif(MotifKind::Fork))]);
    assert!(matches!(sparring.obey(Command::Hint)[..], [Event::Hint(Hint::Man(man))] if man.role == Role::Knight));
    assert!(matches!(sparring.obey(Command::Hint)[..], [Event::Hint(Hint::Move(mv))] if mv.to_string() == "d5e7"));
    assert!(matches!(play(&mut sparring, "g1h2")[..], [Event::PlayerMoved { .. }, Event::Blunder(_)]));
    assert_eq!(sparring.obey(Command::TakeBack), [Event::TakenBack]);
    assert!(matches!(play(&mut sparring, "d5e7")[..], [Event::PlayerMoved { .. }]));
}

#[test]
fn the_threat_is_what_urok_would_win_after_a_pass() {
    let threat = |fen| match &coached(fen).obey(Command::Threat)[..] {
        [Event::Threat(threat)] => threat.to_text(Language::English, Notation::San),
        other => panic!("{other:?}"),
    };
    assert!(threat("3r2k1/5ppp/8/8/8/R7/5PPP/6K1 w").starts_with("Urok threatens mate in 1: 1... Rd1#"));
    assert_eq!(threat("4k3/8/8/8/8/8/4r3/R3K3 w"), "Your king is in check.");
    assert!(threat("4k3/pp6/8/8/8/8/PP6/4K3 w").contains("nothing"));
}

#[test]
fn a_clock_runs_is_saved_and_falls() {
    let seconds = Duration::from_secs;
    let mut terms = Terms::for_record(&Record::default(), 1);
    terms.clock = Some(TimeControl::new(seconds(600), seconds(5)));
    let mut sparring = Sparring::new(Record::default(), terms).unwrap();
    assert_eq!(sparring.spend(seconds(20)), []);
    play(&mut sparring, "e2e4");
    sparring.answer();
    let mut resumed = against(400, record(&sparring.record().to_pgn()));
    assert_eq!(resumed.time_left(Color::White), Some(seconds(585)));
    assert_eq!(resumed.spend(seconds(585)), [Event::Ended(Ending::OutOfTime(Color::White))]);
    sparring.obey(Command::TakeBack);
    assert_eq!(sparring.time_left(Color::White), Some(seconds(600)));
}

#[test]
fn odds_take_one_man_and_with_a_rook_its_castling() {
    let start = |role| urok_coach::odds(Color::Black, role).map(|record| record.start().to_string());
    assert_eq!(start(Role::Rook).unwrap(), "1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk - 0 1");
    assert_eq!(start(Role::King), None);
}
