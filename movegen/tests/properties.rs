//! Random games and random texts, with cozy-chess as the oracle.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use urok_movegen::*;

/// The positions of a random game from a random start of Chess960, or from the standard one.
fn random_game(seed: u64) -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(seed);
    let start = Position::chess960(if random.bool() { 518 } else { random.u16(..960) });
    std::iter::successors(start, move |position| position.play(*random.choice(&*position.legal_moves())?).ok())
        .take(200)
}

fn oracle(position: &Position) -> cozy_chess::Board {
    let fen = position.to_shredder_fen();
    let without_counters = fen.rsplitn(3, ' ').last().unwrap();
    cozy_chess::Board::from_fen(&format!("{without_counters} 0 1"), true).unwrap()
}

fn sorted(moves: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut moves = Vec::from_iter(moves);
    moves.sort();
    moves
}

#[test]
fn chess960_numbers_match_the_oracle() {
    for number in 0..960 {
        let expected = format!("{:#}", cozy_chess::Board::chess960_startpos(number.into()));
        assert_eq!(Position::chess960(number).unwrap().to_shredder_fen(), expected);
    }
    assert_eq!(Position::chess960(960), None);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn moves_and_their_effects_match_the_oracle(seed: u64) {
        for position in random_game(seed) {
            let board = oracle(&position);
            let moves = position.legal_moves();
            let mut expected = Vec::new();
            board.generate_moves(|set| {
                expected.extend(set.into_iter().map(|mv| mv.to_string()));
                false
            });
            prop_assert_eq!(sorted(moves.iter().map(|mv| mv.to_uci(Variant::Chess960))), sorted(expected));
            prop_assert_eq!(position.count_moves(), moves.len());
            for &mv in moves.iter().filter(|mv| !mv.is_plain()).chain(moves.first()) {
                let mut next = board.clone();
                next.play(mv.to_uci(Variant::Chess960).parse().unwrap());
                prop_assert!(next.same_position(&oracle(&position.play(mv).unwrap())));
            }
        }
    }

    #[test]
    fn the_stages_split_the_moves(seed: u64) {
        for position in random_game(seed) {
            let mut count = 0;
            for stage in [Stage::Noisy, Stage::Quiet] {
                position.for_each_move(stage, |mv| {
                    assert_eq!(position.captured(mv).or(mv.promotion()).is_some(), stage == Stage::Noisy);
                    count += 1;
                });
            }
            prop_assert_eq!(count, position.count_moves());
        }
    }

    #[test]
    fn positions_and_moves_survive_being_written(seed: u64) {
        for position in random_game(seed) {
            prop_assert_eq!(&position.to_string().parse::<Position>().unwrap(), &position);
            prop_assert_eq!(&Position::from_fen(&position.to_x_fen(), Variant::Chess960).unwrap(), &position);
            for &mv in position.legal_moves().iter() {
                prop_assert_eq!(position.parse_move(&mv.to_uci(Variant::Standard)), Ok(mv));
                prop_assert_eq!(position.parse_move(&mv.to_uci(Variant::Chess960)), Ok(mv));
            }
        }
    }

    #[test]
    fn of_all_bit_patterns_just_the_generated_moves_are_legal(seed: u64) {
        for position in random_game(seed).skip(seed as usize % 50).step_by(50) {
            let legal = (0..=u16::MAX).filter_map(Move::from_bits).filter(|&mv| position.is_legal(mv));
            let generated = position.legal_moves();
            prop_assert_eq!(sorted(legal.map(|mv| mv.to_string())), sorted(generated.iter().map(Move::to_string)));
        }
    }

    #[test]
    fn a_mutated_fen_is_refused_or_playable(seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        for position in random_game(seed) {
            let mut fen: Vec<char> = position.to_string().chars().collect();
            for _ in 0..random.usize(1..4) {
                let place = random.usize(..fen.len());
                fen[place] = random.choice(Vec::from_iter("pnbrqkPNBRQK12389/ -wbeHaé".chars())).unwrap();
            }
            if let Ok(mutant) = Position::from_fen(&String::from_iter(fen), Variant::Chess960) {
                for next in mutant.legal_moves().iter().map(|&mv| mutant.play(mv).unwrap()) {
                    prop_assert_eq!(Position::try_from(&Setup::from(&next)), Ok(next));
                }
            }
        }
    }

    #[test]
    fn any_text_is_a_legal_move_or_an_error(text in "[a-h1-8qé]{0,6}|.*") {
        let position = Position::default();
        prop_assert!(position.parse_move(&text).ok().is_none_or(|mv| position.is_legal(mv)));
    }
}
