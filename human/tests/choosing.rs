//! The model, on scores that are made up so that no network is needed.

use urok_human::{Capture, Choice, Example, Habits, People, Player, Prospect, Temper};
use urok_movegen::{Game, Move, Position};

fn game(moves: &str) -> Game {
    let mut game = Game::default();
    moves.split_whitespace().for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
    game
}

fn choice(game: &Game, score: impl Fn(Move) -> i32) -> Choice {
    let prospect = |&mv: &Move| Prospect { mv, glance: score(mv), calculated: score(mv), reply: None, instinct: None };
    Choice::new(game, &Vec::from_iter(game.position().legal_moves().iter().map(prospect)))
}

fn random_game(random: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(Position::chess960(random.u16(..960)).unwrap());
    for _ in 0..random.usize(..200) {
        let Some(&mv) = random.choice(&*game.position().legal_moves()) else { break };
        game.play(mv).unwrap();
    }
    game
}

#[test]
fn every_rating_has_a_legal_move_and_a_bounded_thought_whatever_the_scores() {
    let mut random = fastrand::Rng::with_seed(1);
    for seed in 0..300 {
        let game = random_game(&mut random);
        let moves = game.position().legal_moves();
        let prospects = Vec::from_iter(moves.iter().map(|&mv| Prospect {
            mv,
            glance: random.i32(-5000..=5000),
            calculated: random.i32(-5000..=5000),
            reply: game.position().play(mv).unwrap().legal_moves().first().copied(),
            instinct: random.bool().then(|| -20.0 * random.f32()),
        }));
        let choice = Choice::new(&game, &prospects);
        let player = People::embedded().player(random.u32(..3500));
        assert_eq!(player.choose(&choice, seed).is_some_and(|mv| moves.contains(&mv)), !moves.is_empty());
        assert!((0.0..=4.0).contains(&player.hesitation(&choice, seed)));
    }
}

#[test]
fn a_recapture_is_played_and_sooner_than_a_quiet_move() {
    let exchange = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 d7d6 h2h3 e8g8";
    let quiet = choice(&game(exchange), |_| 0);
    let game = game(&format!("{exchange} a4c6"));
    let recapture = game.position().parse_move("b7c6").unwrap();
    let forced = choice(&game, |mv| if mv == recapture { 0 } else { -400 });
    let player = People::embedded().player(1600);
    assert_eq!(player.choose(&forced, 1), Some(recapture));
    assert!(2.0 * player.hesitation(&forced, 1) < player.hesitation(&quiet, 1));
}

#[test]
fn of_two_equal_moves_a_player_takes_the_one_that_instinct_favours() {
    let game = game("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 d2d3 d7d6 b1c3 g8f6");
    let moves = ["a2a3", "h2h3"].map(|text| game.position().parse_move(text).unwrap());
    for favoured in moves {
        let instinct = |mv| Some(if mv == favoured { 0.0 } else { -7.0 });
        let prospects = moves.map(|mv| Prospect { mv, glance: 0, calculated: 0, reply: None, instinct: instinct(mv) });
        assert_eq!(People::embedded().player(1900).choose(&Choice::new(&game, &prospects), 1), Some(favoured));
    }
}

#[test]
fn a_gift_is_unguarded_and_a_throwaway_is_dearer_than_its_guarded_victim() {
    let position: Position = "4k3/8/2p5/3p3n/8/2N5/8/3QK3 w - -".parse().unwrap();
    let kind = |text| Capture::of(&position, position.parse_move(text).unwrap());
    assert_eq!(kind("d1h5"), Some(Capture::Gift));
    assert_eq!([kind("d1d5"), kind("c3d5")], [Some(Capture::Throwaway); 2]);
    assert_eq!(kind("d1d4"), None);
}

#[test]
fn the_fit_learns_that_weak_players_love_checks_and_strong_ones_do_not() {
    let mut random = fastrand::Rng::with_seed(2);
    let gives_check = |game: &Game, mv: Move| game.position().play(mv).unwrap().in_check();
    let has_both = |game: &Game| {
        [true, false]
            .iter()
            .all(|&check| game.position().legal_moves().iter().any(|&mv| gives_check(game, mv) == check))
    };
    let games = Vec::from_iter(std::iter::repeat_with(|| random_game(&mut random)).filter(has_both).take(1100));
    let (unseen, seen) = games.split_at(100);
    let examples = Vec::from_iter(seen.iter().zip([1000, 2000].into_iter().cycle()).map(|(game, rating)| {
        let moves = game.position().legal_moves();
        let liked = Vec::from_iter(moves.iter().filter(|&&mv| gives_check(game, mv) == (rating == 1000)));
        Example { choice: choice(game, |_| 0), played: *random.choice(liked).unwrap(), rating }
    }));
    let habits = Habits::fit(&Vec::from_iter(&examples));
    let checks = |rating| {
        let player = Player::new(&habits, rating, Temper::PLAIN);
        unseen.iter().filter(|game| gives_check(game, player.choose(&choice(game, |_| 0), 1).unwrap())).count()
    };
    assert!(checks(1000) > 90 && checks(2000) < checks(1000) - 20, "{} {}", checks(1000), checks(2000));
}
