//! The examples from the documentation of release 0.1, word for word.

#[test]
fn movegen() -> Result<(), urok_movegen::IllegalMove> {
    use urok_movegen::{Color, Game, Outcome};

    let mut game = Game::default();
    for text in ["e2e4", "g7g5", "g1f3", "f7f6", "f3g5", "f6g5", "d1h5"] {
        game.play(game.position().parse_move(text)?)?;
    }
    assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::White }));
    Ok(())
}

#[test]
fn eval() -> Result<(), urok_movegen::FenError> {
    use urok_eval::Evaluation;

    let a_rook_up = "r3k3/8/8/8/8/8/8/R3K2R w - -".parse()?;
    assert_eq!(Evaluation::Material.breakdown(&a_rook_up).total(), 500);
    assert!(Evaluation::default().breakdown(&a_rook_up).total() > 0);
    Ok(())
}

#[test]
fn engine() -> Result<(), Box<dyn std::error::Error>> {
    use urok_engine::{Engine, Limits, Score};
    use urok_movegen::Game;

    let game = Game::new("6k1/5ppp/8/8/8/8/8/R5K1 w - -".parse()?);
    let report = Engine::new()?.search(&game, &Limits::depth(4));
    assert_eq!(report.best_move().unwrap().to_string(), "a1a8");
    assert_eq!(report.score(), Score::Mate(1));
    Ok(())
}

#[test]
fn notation() -> Result<(), urok_notation::ReadError> {
    use urok_notation::{Notation, ReadOptions, Reader};

    let text = "1. е4 g5 2. Кf3 f6? 3. К:g5! fg?? 4. Фh5Х";
    for record in Reader::new(text.as_bytes(), ReadOptions::default()) {
        assert_eq!(record?.to_text(Notation::San), "1. e4 g5 2. Nf3 f6? 3. Nxg5! fxg5?? 4. Qh5#\n");
    }
    Ok(())
}

#[test]
fn review() -> Result<(), Box<dyn std::error::Error>> {
    use urok_engine::{Engine, Limits};
    use urok_notation::{ReadOptions, Reader};
    use urok_review::{Mark, Reason, Review, Turn};

    let record = Reader::new(&b"1. f3 e5 2. g4 Qh4#"[..], ReadOptions::default()).next().unwrap()?;
    let mut engine = Engine::new()?;
    let judgements: Vec<_> = Turn::all_of(&record).map(|turn| turn.judge(&mut engine, &Limits::depth(4))).collect();
    assert_eq!(judgements[2].mark(), Some(Mark::Blunder));
    assert_eq!(judgements[2].reason(), Some(&Reason::AllowsMate(1)));
    assert!(Review::new(record, judgements).to_pgn().contains("g4 $4"));
    Ok(())
}
