//! The policy's promises, on random games.

use urok_cpu::{Block, LANES, Tier, with_cpu};
use urok_eval::internal::*;
use urok_eval::{Evaluation, Network};
use urok_movegen::internal::MAX_MOVES;
use urok_movegen::{Bitboard, Move, Piece, Position, Setup, Square};

/// The quiet moves with their logits, the likeliest first.
fn ranked(policy: &Policy, tier: Tier, position: &Position) -> Vec<(Move, i16)> {
    let moves = Policy::candidates(position);
    let mut logits = vec![0; moves.len()];
    with_cpu!(tier, |cpu| policy.judge(cpu, position, &moves, &mut logits));
    let mut ranked = Vec::from_iter(moves.into_iter().zip(logits));
    ranked.sort_by_key(|&(_, logit)| -logit);
    ranked
}

fn logits(policy: &Policy, tier: Tier, position: &Position) -> Vec<i16> {
    ranked(policy, tier, position).into_iter().map(|(_, logit)| logit).collect()
}

fn random_positions() -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut positions = Vec::new();
    for _ in 0..10 {
        let start = Position::chess960(random.u16(..960));
        let next = |position: &Position| position.play(*random.choice(&*position.legal_moves())?).ok();
        positions.extend(std::iter::successors(start, next).take(150));
    }
    positions
}

/// Without the rights to castle, which have no mirror image. The flag `56` of `flip` also swaps the colours.
fn reflected(position: &Position, flip: usize) -> Position {
    let swaps_colours = flip & 56 != 0;
    let mut setup = Setup::default();
    setup.turn = if swaps_colours { !position.turn() } else { position.turn() };
    for square in Bitboard::FULL {
        let piece = position.piece_at(Square::from_index(square.index() ^ flip));
        setup.board[square.index()] = piece.map(|piece| Piece::ALL[piece.index() ^ usize::from(swaps_colours)]);
    }
    Position::try_from(&setup).unwrap()
}

#[test]
fn the_logits_are_the_same_on_every_tier_for_both_colours_and_on_both_wings() {
    let network = Network::embedded();
    for position in random_positions() {
        let expected = logits(network.policy(), Tier::current(), &reflected(&position, 0));
        assert_eq!(expected.first().unwrap_or(&0), &0, "{position}");
        for (tier, flip) in Tier::available().into_iter().flat_map(|tier| [(tier, 7), (tier, 56)]) {
            assert_eq!(logits(network.policy(), tier, &reflected(&position, flip)), expected, "{position}");
        }
    }
}

#[test]
fn a_position_that_is_judged_again_gets_the_same_logits() {
    let network = Network::embedded();
    let mut evaluator = Evaluator::new(&Evaluation::default());
    // It has more quiet moves than the evaluator keeps logits for.
    let roomy = "7k/6pp/8/Q7/2Q5/4Q3/1R6/K2R4 w".parse().unwrap();
    let positions = Vec::from_iter(random_positions().into_iter().filter(|it| !it.in_check()).chain([roomy]));
    for position in positions.iter().flat_map(|position| [position, position]).chain(&positions) {
        let moves = Policy::candidates(position);
        let [mut kept, mut fresh] = [[1; MAX_MOVES]; 2];
        with_cpu!(Tier::current(), |cpu| {
            evaluator.judge(cpu, position, &moves, &mut kept);
            network.policy().judge(cpu, position, &moves, &mut fresh);
        });
        assert_eq!(kept[..moves.len()], fresh[..moves.len()], "{position}");
    }
}

#[test]
fn the_shipped_policy_saves_an_attacked_queen_and_sees_a_fork() {
    let first_choice = |fen: &str| ranked(Network::embedded().policy(), Tier::current(), &fen.parse().unwrap())[0].0;
    let chased = "rnb1kbnr/ppp1pppp/8/3q4/2P5/8/PP1P1PPP/RNBQKBNR b KQkq -";
    assert_eq!(first_choice(chased).from().to_string(), "d5");
    assert_eq!(first_choice("r3k2r/pp3ppp/4p3/3N4/8/8/PPP2PPP/R4RK1 w - -").to_string(), "d5c7");
}

#[test]
fn the_largest_weights_do_not_overflow_and_larger_ones_are_refused() {
    let mut weights = Network::embedded().weights();
    weights.policy.inputs.fill(Block([MAX_HIDDEN_WEIGHT; LANES]));
    weights.policy.places.fill(Block([MAX_PLACE_WEIGHT; LANES]));
    weights.policy.motives.fill(MAX_MOTIVE_WEIGHT);
    let position = Position::default();
    for (place, row) in weights.policy.places.iter_mut().enumerate() {
        // The places of the knights.
        if place / 64 % 6 == 1 {
            *row = Block([-MAX_PLACE_WEIGHT; LANES]);
        }
    }
    let network = Network::new(&weights, Calibration::default()).unwrap();
    let expected = [vec![0; 16], vec![-16 * LOGIT_ONE; 4]].concat();
    assert_eq!(logits(network.policy(), Tier::current(), &position), expected);

    let spoilers: [fn(&mut Policy); 3] =
        [|policy| policy.inputs[0].0[0] += 1, |policy| policy.places[0].0[0] += 1, |policy| policy.motives[0] += 1];
    for spoil in spoilers {
        let mut weights = weights.clone();
        spoil(&mut weights.policy);
        assert!(Network::new(&weights, Calibration::default()).is_err());
    }
}

#[test]
fn a_stored_policy_still_gives_its_logits_and_older_networks_have_a_blank_one() {
    let network = Network::from_bytes(include_bytes!("fixtures/format-3.nnue")).unwrap();
    let position = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP2Q1/2N2N2/PP2BPPP/R1B2RK1 w - -".parse().unwrap();
    assert_eq!(
        logits(network.policy(), Tier::current(), &position)[..8],
        [0, -120, -245, -311, -336, -1047, -1428, -1456]
    );
    assert!(Network::from_bytes(include_bytes!("fixtures/format-2.nnue")).unwrap().policy() == &*Policy::blank());
}
