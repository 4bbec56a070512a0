//! Exercises for `bench.sh` that a match runner cannot set.

use std::collections::HashSet;
use std::time::Duration;

use urok_engine::{Engine, Level, Limits};
use urok_movegen::{Bitboard, Color, Game, Move, Outcome, Piece, Position, Role, Setup};

type Failure = Box<dyn std::error::Error>;

const GAMES: u64 = 100;
const STEP: u32 = 400;
const DEFENDERS_NODES: u64 = 10_000;

/// White is to move, with nothing under attack, so that the position is won.
fn random_ending(men: &str, random: &mut fastrand::Rng) -> Position {
    loop {
        let mut setup = Setup::default();
        men.chars().for_each(|letter| setup.board[random.usize(..64)] = Piece::from_letter(letter));
        let Ok(position) = Position::try_from(&setup) else { continue };
        let near_bare_king = urok_movegen::attacks::king(position.king(Color::Black));
        let is_whole = position.occupied().count() as usize == men.len();
        let has_one_colour = (position.by_role(Role::Bishop) & Bitboard::DARK).count() != 1 && men.contains("BB");
        if is_whole && !has_one_colour && (near_bare_king & position.occupied()).is_empty() {
            return position;
        }
    }
}

fn play_out(mut game: Game, mut choose: impl FnMut(&Game) -> Option<Move>) -> Result<Game, Failure> {
    while game.outcome().is_none() {
        game.play(choose(&game).ok_or("no move")?)?;
    }
    Ok(game)
}

fn mate_a_bare_king(men: &str, elo: Option<u32>, limits: &Limits) -> Result<(), Failure> {
    let mut hunter = Engine::new()?;
    let mut defender = Engine::new()?;
    let mut outcomes = Vec::new();
    for seed in 0..GAMES {
        hunter.new_game();
        hunter.set_level(elo.map(|elo| Level::new(elo, seed)));
        let start = Game::new(random_ending(men, &mut fastrand::Rng::with_seed(seed)));
        let end = play_out(start, |game| match game.position().turn() {
            Color::White => hunter.search(game, limits).best_move(),
            Color::Black => defender.search(game, &Limits::nodes(DEFENDERS_NODES)).best_move(),
        })?;
        outcomes.extend(end.outcome());
    }
    let count = |wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count();
    let mated = count(Outcome::Checkmate { winner: Color::White });
    let stalemated = count(Outcome::Stalemate);
    let who = elo.map_or("Full strength".into(), |elo| format!("Level {elo}"));
    println!("{who}, {men}: {mated} of {GAMES} mated, {stalemated} stalemated");
    Ok(())
}

fn beat_a_random_mover(elo: u32) -> Result<(), Failure> {
    let mut engine = Engine::new()?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut points = 0.0;
    for (seed, color) in (0..2 * GAMES).zip(Color::ALL.into_iter().cycle()) {
        engine.set_level(Some(Level::new(elo, seed)));
        let end = play_out(Game::default(), |game| match game.position().turn() == color {
            true => engine.search(game, &Limits::default()).best_move(),
            false => random.choice(&*game.position().legal_moves()).copied(),
        })?;
        points += points_of(color, &end);
    }
    println!("Level {elo} against a random mover: {points} of {}", 2 * GAMES);
    Ok(())
}

/// Games from the start position, played to their end.
fn beat_the_level_below(elo: u32) -> Result<(), Failure> {
    let mut engine = Engine::new()?;
    engine.set_hash(1)?;
    let mut points = 0.0;
    for (seed, color) in (0..2 * GAMES).zip(Color::ALL.into_iter().cycle()) {
        let end = play_out(Game::default(), |game| {
            let rating = if game.position().turn() == color { elo } else { elo.saturating_sub(STEP) };
            engine.new_game();
            engine.search(game, &Limits::level(Level::new(rating, seed))).best_move()
        })?;
        points += points_of(color, &end);
    }
    let lead = 400.0 * (points / (2.0 * GAMES as f64 - points)).log10();
    println!("Level {elo} against {STEP} less: {points} of {}, {lead:+.0} Elo", 2 * GAMES);
    Ok(())
}

fn points_of(color: Color, end: &Game) -> f64 {
    end.outcome().and_then(Outcome::winner).map_or(0.5, |winner| f64::from(winner == color))
}

fn vary_the_opening(elo: u32) -> Result<(), Failure> {
    let mut engine = Engine::new()?;
    let mut openings = HashSet::new();
    for seed in 0..20 {
        let mut game = Game::default();
        engine.new_game();
        engine.set_level(Some(Level::new(elo, seed)));
        for _ in 0..8 {
            game.play(engine.search(&game, &Limits::default()).best_move().ok_or("no move")?)?;
        }
        openings.insert(game.position().key());
    }
    println!("Level {elo}: {} different positions after four moves, in 20 games", openings.len());
    Ok(())
}

fn main() -> Result<(), Failure> {
    match Vec::from_iter(std::env::args().skip(1)).join(" ").split_once(' ').unwrap_or_default() {
        ("endings", men) => mate_a_bare_king(men, None, &Limits::movetime(Duration::from_millis(100))),
        ("level", elo) => {
            let elo = elo.parse()?;
            ["KQk", "KRk"].iter().try_for_each(|men| mate_a_bare_king(men, Some(elo), &Limits::default()))
        }
        ("random", elo) => beat_a_random_mover(elo.parse()?),
        ("step", elo) => beat_the_level_below(elo.parse()?),
        ("variety", elo) => vary_the_opening(elo.parse()?),
        _ => Err("usage: drills endings KBNk | level ELO | random ELO | step ELO | variety ELO".into()),
    }
}
