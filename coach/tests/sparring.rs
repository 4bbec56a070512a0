//! Games against Urok, with no terminal.

use urok_coach::{Command, Ending, Event, Sparring, Terms};
use urok_movegen::{Color, IllegalMove, Outcome, Position};
use urok_notation::{GameResult, ReadOptions, Reader, Record};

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
    let [Event::Hint(hint)] = sparring.obey(Command::Hint)[..] else { panic!("no hint") };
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
