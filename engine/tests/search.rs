//! What holds for every search, whatever the network and the tuning.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::HashSet;
use std::time::Duration;

use urok_engine::{Engine, Level, Limits, Report, Score};
use urok_eval::Evaluation;
use urok_movegen::{Game, Outcome, Position};

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct CountingAllocator;

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    moves.split_whitespace().for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
    game
}

fn engine() -> Engine {
    let mut engine = Engine::new().unwrap();
    engine.set_hash(1).unwrap();
    engine
}

fn search(fen: &str, moves: &str) -> Report {
    engine().search(&game(fen, moves), &Limits::depth(10))
}

fn random_game(random: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(Position::chess960(random.u16(..960)).unwrap());
    for _ in 0..random.usize(..250) {
        random.choice(&*game.position().legal_moves()).map(|&mv| game.play(mv));
    }
    game
}

fn play_out(mut game: Game, sides: &mut [Engine; 2], limits: &Limits) -> Game {
    while game.outcome().is_none() {
        game.play(sides[game.position().turn().index()].search(&game, limits).best_move().unwrap()).unwrap();
    }
    game
}

fn at_level(elo: u32, seed: u64) -> Engine {
    let mut engine = engine();
    engine.set_level(Some(Level::new(elo, seed)));
    engine
}

#[test]
fn every_line_is_legal_stops_at_a_draw_and_shows_its_mate() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut engine = engine();
    let mut mates = 0;
    for round in 0..150 {
        engine.set_lines(if round % 3 == 0 { 3 } else { 1 });
        engine.set_threads(if round % 10 == 0 { 3 } else { 1 }).unwrap();
        let root = random_game(&mut random);
        for line in engine.search(&root, &Limits::nodes(random.u64(..12_000))).lines {
            let mut end = root.clone();
            for (ply, &mv) in line.moves.iter().enumerate() {
                assert!(ply == 0 || end.outcome().is_none(), "{}", root.position());
                end.play(mv).unwrap();
            }
            assert_eq!(line.moves.is_empty(), root.position().legal_moves().is_empty());
            if let Score::Mate(moves) = line.score {
                let plies = if moves > 0 { 2 * moves - 1 } else { -2 * moves };
                assert!(end.position().is_checkmate() && line.moves.len() as i32 == plies, "{}", root.position());
                mates += 1;
            }
        }
    }
    assert!(mates > 5);
}

#[test]
fn a_node_allocates_nothing() {
    let mut engine = engine();
    let game = Game::default();
    let before = ALLOCATIONS.get();
    let report = engine.search(&game, &Limits::nodes(100_000));
    assert!(ALLOCATIONS.get() - before < 20 + 10 * u64::from(report.depth));
}

#[test]
fn a_new_game_repeats_a_search_exactly() {
    let mut engine = engine();
    let mut random = fastrand::Rng::with_seed(2);
    let first = engine.search(&Game::default(), &Limits::depth(8));
    engine.search(&random_game(&mut random), &Limits::depth(6));
    engine.new_game();
    let second = engine.search(&Game::default(), &Limits::depth(8));
    assert_eq!((first.nodes, first.lines), (second.nodes, second.lines));
}

#[test]
fn a_node_limit_is_met_exactly() {
    assert_eq!(engine().search(&Game::default(), &Limits::nodes(12_345)).nodes, 12_345);
}

#[test]
fn a_time_to_move_is_used_up_and_ends_the_search() {
    let report = engine().search(&Game::default(), &Limits::movetime(Duration::from_millis(100)));
    // A twentieth is kept back for the delay. No bound above: a busy machine may stall for any time.
    assert!(report.time >= Duration::from_millis(95) && report.best_move().is_some());
    assert!(engine().search(&Game::default(), &Limits::movetime(Duration::ZERO)).best_move().is_some());
}

#[test]
fn a_level_holds_for_its_own_search_only() {
    let mut engine = engine();
    assert!(engine.search(&Game::default(), &Limits::level(Level::new(400, 1))).nodes < 1000);
    assert_eq!(engine.search(&Game::default(), &Limits::nodes(9000)).nodes, 9000);
}

#[test]
fn three_in_four_games_of_a_level_open_differently() {
    let mut engine = engine();
    let mut different = 0;
    for elo in [1000, 1300, 1600, 1900] {
        let mut openings = HashSet::new();
        for seed in 0..20 {
            let mut game = Game::default();
            for _ in 0..8 {
                game.play(engine.search(&game, &Limits::level(Level::new(elo, seed))).best_move().unwrap()).unwrap();
            }
            openings.insert(game.position().key());
        }
        different += openings.len();
    }
    assert!(different >= 60, "{different} of 80");
}

#[test]
fn past_the_horizon_every_escape_from_check_is_tried() {
    let root = game("rnbqkb1r/pp3ppp/2p2n2/4P3/4N3/3Q4/PPP2PPP/R1B1KBNR b KQkq - 0 6", "");
    for depth in 1..=8 {
        let score = engine().search(&root, &Limits::depth(depth)).score();
        assert!(matches!(score, Score::Centipawns(-300..=300)), "{score:?} at depth {depth}");
    }
}

#[test]
fn a_lead_that_cannot_win_scores_as_a_draw() {
    for fen in [
        "7k/8/7P/7P/8/3B4/6K1/8 w",
        "7k/8/8/7P/8/8/4B1K1/8 w",
        "6k1/6p1/6P1/8/4K3/3B4/8/8 w",
        "8/8/3k4/8/8/3K4/8/NN6 w",
    ] {
        let score = engine().search(&game(fen, ""), &Limits::nodes(50_000)).score();
        assert!(matches!(score, Score::Centipawns(-75..=75)), "{score:?} in {fen}");
    }
}

#[test]
fn a_lone_king_finds_its_only_drawing_moves_at_every_depth() {
    let drawn = game("8/8/1P6/3k4/8/2P5/8/4K3 b", "");
    for depth in [10, 19, 20, 24] {
        assert_eq!(engine().search(&drawn, &Limits::depth(depth)).score(), Score::Centipawns(0), "at depth {depth}");
    }
}

#[test]
fn the_losing_side_finds_perpetual_check() {
    assert_eq!(search("6k1/6p1/8/7Q/8/8/qr4PP/7K w - -", "").score(), Score::Centipawns(0));
}

#[test]
fn a_position_of_the_game_draws_the_third_time_and_not_the_second() {
    let fen = "6k1/8/8/8/8/8/8/1Q4K1 w - -";
    let shuffle = "b1b2 g8f8 b2b1 f8g8 b1b2";
    assert_ne!(search(fen, shuffle).score(), Score::Centipawns(0));
    assert_eq!(search(fen, &format!("{shuffle} g8f8 b2b1")).score(), Score::Centipawns(0));
}

#[test]
fn a_root_that_could_be_claimed_drawn_still_gets_the_best_move() {
    assert_eq!(search("7k/8/8/8/8/8/r7/R6K w - - 120 90", "").best_move().unwrap().to_string(), "a1a2");
    let no_capture = search("7k/8/5n2/8/8/1b6/8/3R3K w - - 120 90", "");
    assert_eq!(no_capture.score(), Score::Centipawns(0));
    let after = game("7k/8/5n2/8/8/1b6/8/3R3K w - -", &no_capture.best_move().unwrap().to_string());
    assert!(after.position().legal_moves().iter().all(|&mv| after.position().captured(mv).is_none()));
}

#[test]
fn a_search_for_mate_sees_through_zugzwang() {
    let mut limits = Limits::default();
    limits.mate = Some(2);
    let report = engine().search(&game("kbK5/pp6/1P6/8/8/8/8/R7 w - -", ""), &limits);
    assert_eq!((report.score(), report.best_move().unwrap().to_string()), (Score::Mate(2), "a1a6".into()));
    limits.depth = Some(3);
    assert_eq!(engine().search(&game("7N/4p2p/4p2k/7N/4P2K/6P1/8/8 w", ""), &limits).score(), Score::Mate(2));
    assert!(matches!(engine().search(&Game::default(), &limits).score(), Score::Centipawns(_)));
}

#[test]
fn a_long_forced_mate_is_found_by_piece_values_alone_and_comes_in_time() {
    let lasker_against_thomas = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ -";
    for fen in [lasker_against_thomas, "5kn1/3b3R/4p3/p2p1pr1/P1P1q1P1/4P2N/3K1P2/Br3B2 b - -"] {
        let root = game(fen, "");
        let attacker = root.position().turn();
        let mut sides = [engine(), engine()];
        sides.iter_mut().for_each(|side| side.set_evaluation(Evaluation::Material));
        let limits = Limits::nodes(100_000);
        let Score::Mate(moves @ 5..) = sides[attacker.index()].search(&root, &limits).score() else { panic!("{fen}") };
        let end = play_out(root, &mut sides, &limits);
        assert_eq!(end.outcome().unwrap().winner(), Some(attacker), "{fen}");
        assert!(end.moves().len() < 2 * moves as usize, "{fen}");
    }
}

#[test]
fn bare_piece_values_mate_with_a_rook() {
    let mut sides = [engine(), engine()];
    sides[0].set_evaluation(Evaluation::Material);
    let end = play_out(game("8/8/8/4k3/8/8/8/R3K3 w - -", ""), &mut sides, &Limits::nodes(10_000));
    assert!(matches!(end.outcome(), Some(Outcome::Checkmate { .. })));
}

#[test]
fn a_seed_repeats_a_game_and_another_varies_it() {
    let play = |seed| play_out(Game::default(), &mut [at_level(700, seed), at_level(900, seed)], &Limits::default());
    assert_eq!(play(1), play(1));
    assert_ne!(play(1).moves()[..10], play(2).moves()[..10]);
}

#[test]
fn even_the_top_level_varies_its_first_move() {
    let first_move = |seed| at_level(2800, seed).search(&Game::default(), &Limits::depth(4)).best_move();
    let played = std::collections::HashSet::<_>::from_iter((0..40).map(first_move));
    assert!(played.len() >= 3, "{played:?}");
}

#[test]
fn a_level_never_misses_a_mate_in_one() {
    let mut random = fastrand::Rng::with_seed(3);
    let has_mate =
        |game: &Game| game.position().legal_moves().iter().any(|&mv| game.position().play(mv).unwrap().is_checkmate());
    for (game, seed) in std::iter::repeat_with(|| random_game(&mut random)).filter(has_mate).zip(0..40) {
        assert_eq!(
            at_level(1000, seed).search(&game, &Limits::default()).score(),
            Score::Mate(1),
            "{}",
            game.position()
        );
    }
}

#[test]
fn contempt_counts_a_draw_against_the_side_that_the_engine_moves_for() {
    let mut engine = engine();
    for (contempt, side) in [(0, 'w'), (40, 'w'), (40, 'b'), (-40, 'b'), (0, 'b')] {
        engine.set_contempt(contempt);
        let bare_kings = Game::new(format!("4k3/8/8/8/8/8/8/4K3 {side} - -").parse().unwrap());
        let report = engine.search(&bare_kings, &Limits::depth(4));
        let near = Score::Centipawns(-contempt - 1)..=Score::Centipawns(-contempt + 1);
        assert!(near.contains(&report.score()) && report.lines[0].wdl.draw == 1000, "{report:?}");
    }
}

#[test]
fn a_paced_level_plays_the_same_move_and_a_stop_ends_its_wait() {
    let stopped = urok_engine::Control::default();
    stopped.stop();
    let level = Level::new(1200, 5);
    let mut limits = Limits::depth(1);
    let mut played = |level| {
        limits.level = Some(level);
        engine().search_with(&Game::default(), &limits, &stopped, |_| {}).best_move()
    };
    assert_eq!(played(level.with_human_pace(true)), played(level));
}
