//! The evaluation's promises, on random games and random networks.

use std::sync::Arc;

use urok_container::Format;
use urok_cpu::{LANES, Tier, with_cpu};
use urok_eval::internal::*;
use urok_eval::{Evaluation, FileError, Network};
use urok_movegen::{Color, Piece, Position, Role, Setup};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn random_weights(shape: Shape, mut hidden: impl FnMut() -> i16, mut output: impl FnMut() -> i16) -> Weights {
    Weights {
        shape,
        hidden: (0..(shape.inputs() + 1) * shape.width()).map(|_| hidden()).collect(),
        features: (0..FEATURE_ROWS * shape.feature_width()).map(|_| hidden()).collect(),
        output: (0..shape.output_buckets() * 2 * shape.width()).map(|_| output()).collect(),
        output_bias: (0..shape.output_buckets() as i32).map(|bucket| 1000 * bucket).collect(),
        scale: (0..2 * shape.feature_width()).map(|_| output() / 4).collect(),
        policy: Policy::blank(),
    }
}

fn random_network((width, feature_width): (usize, usize), seed: u64) -> Network {
    let mut first = fastrand::Rng::with_seed(seed);
    let mut second = fastrand::Rng::with_seed(!seed);
    let shape = Shape::new(width, 8, 4).unwrap().with_feature_width(feature_width).unwrap();
    let weights = random_weights(shape, || first.i16(-60..=60), || second.i16(-40..=40));
    Network::new(&weights, Calibration::default()).unwrap()
}

/// The definition of the network, with no increments, vectors or narrow sums.
fn plain_score(weights: &Weights, position: &Position) -> i32 {
    let shape = weights.shape;
    let us = position.turn();
    let bucket = shape.output_bucket(position.occupied().count());
    let mut sum = i64::from(weights.output_bias[bucket]) * 255;
    let mut features = Features::new();
    with_cpu!(Tier::available()[0], |cpu| find_features(cpu, &Men::of(position), &mut features));
    let mut scale = 0;
    for (side, color) in [us, !us].into_iter().enumerate() {
        let view = shape.view(color, position.king(color));
        let men = position.occupied().into_iter().map(|square| view.input(position.piece_at(square).unwrap(), square));
        let rows = Vec::from_iter(men.chain([shape.inputs()]));
        for neuron in 0..shape.width() {
            let input: i64 = rows.iter().map(|row| i64::from(weights.hidden[row * shape.width() + neuron])).sum();
            let of_feature =
                |row| i64::from(weights.features[(neuron / LANES * FEATURE_ROWS + row) * LANES + neuron % LANES]);
            let seen = features.iter().filter(|_| neuron < shape.feature_width());
            let input = input + seen.map(|one| of_feature(one.row(color))).sum::<i64>();
            let activation = input.clamp(0, 255).pow(2);
            sum += activation * i64::from(weights.output[(2 * bucket + side) * shape.width() + neuron]);
            if neuron < shape.feature_width() {
                scale += activation * i64::from(weights.scale[(neuron / LANES * 2 + side) * LANES + neuron % LANES]);
            }
        }
    }
    let material = urok_eval::material(position, us) - urok_eval::material(position, !us);
    let one = 255 * 255 * 64;
    let unscaled = i64::from(material) + sum * 400 / one;
    ((unscaled + unscaled.clamp(-800, 800) * scale.clamp(-one, one) / one) as i32).clamp(-MAX_SCORE, MAX_SCORE)
}

/// No rule of the endings applies while each side has a rook or a queen.
fn is_for_the_network(position: &Position) -> bool {
    let heavy_pieces = position.by_role(Role::Rook) | position.by_role(Role::Queen);
    Color::ALL.iter().all(|&color| (heavy_pieces & position.by_color(color)).any())
}

#[test]
fn incremental_equals_from_scratch_after_every_kind_of_move_on_every_tier() {
    for (tier, widths) in Tier::available().into_iter().flat_map(|tier| [(tier, (32, 0)), (tier, (352, 64))]) {
        let network = random_network(widths, 1);
        let weights = network.weights();
        let mut evaluator = Evaluator::new(&Evaluation::Learned(Arc::new(network)));
        let mut random = fastrand::Rng::with_seed(2);
        let mut kinds = [false; 8];
        for _ in 0..25 {
            let mut line = vec![Position::chess960(random.u16(..960)).unwrap()];
            with_cpu!(tier, |cpu| evaluator.reset(cpu, &line[0]));
            for _ in 0..250 {
                let here = line.last().unwrap().clone();
                if random.u8(..4) == 0 && is_for_the_network(&here) {
                    assert_eq!(
                        with_cpu!(tier, |cpu| evaluator.evaluate(cpu, &here)),
                        plain_score(&weights, &here),
                        "{here}"
                    );
                }
                let moves = here.legal_moves();
                let special = random.choice(Vec::from_iter(moves.iter().filter(|mv| !mv.is_plain())));
                if let Some(&mv) = special.or(random.choice(&*moves)).filter(|_| line.len() == 1 || random.u8(..5) > 0)
                {
                    kinds[usize::from(mv.to_bits() >> 12)] = true;
                    let after = here.play(mv).unwrap();
                    with_cpu!(tier, |cpu| evaluator.push(cpu, &here, mv, &after));
                    line.push(after);
                } else {
                    evaluator.pop();
                    line.pop();
                }
            }
        }
        assert_eq!(kinds[1..], [true; 7], "some kind of move was never played");
    }
}

#[test]
fn the_largest_weights_do_not_overflow_and_larger_ones_are_refused() {
    let shape = Shape::new(2048, 1, 1).unwrap().with_feature_width(64).unwrap();
    let mut sign = 0;
    let nearly_cancelling = || {
        sign += 1;
        if sign <= 2050 { MAX_OUTPUT_WEIGHT } else { -MAX_OUTPUT_WEIGHT }
    };
    let weights = random_weights(shape, || MAX_HIDDEN_WEIGHT, nearly_cancelling);
    let weights = Weights { scale: vec![MAX_OUTPUT_WEIGHT; weights.scale.len()], ..weights };
    let evaluation = Evaluation::Learned(Arc::new(Network::new(&weights, Calibration::default()).unwrap()));
    assert_eq!(evaluation.breakdown(&Position::default()).total(), 4 * 127 * 400 / 64 + MAX_SCALED_SCORE);
    let too_large = Weights { scale: vec![MAX_OUTPUT_WEIGHT + 1; weights.scale.len()], ..weights };
    assert!(Network::new(&too_large, Calibration::default()).is_err());
    assert!(Network::new(&random_weights(shape, || MAX_HIDDEN_WEIGHT + 1, || 0), Calibration::default()).is_err());
    assert!(Network::new(&random_weights(shape, || 0, || i16::MIN), Calibration::default()).is_err());
}

#[test]
fn material_is_exactly_the_lessons_values() {
    for (man, value) in [('P', 100), ('N', 300), ('B', 300), ('R', 500), ('Q', 900), ('q', -900)] {
        let parts = Evaluation::Material.breakdown(&position(&format!("7k/7p/8/8/{man}7/8/7P/7K b")));
        assert_eq!((parts.material, parts.total()), (value, value));
    }
}

#[test]
fn dead_draws_score_zero() {
    for evaluation in [Evaluation::Material, Evaluation::default()] {
        let parts = evaluation.breakdown(&position("7k/8/8/8/8/8/8/B1B4K b"));
        assert_eq!((parts.material, parts.total()), (600, 0));
    }
}

#[test]
fn a_bare_king_is_worst_off_at_the_edge_and_in_the_bishops_corner() {
    for evaluation in [Evaluation::Material, Evaluation::default()] {
        let total = |fen| evaluation.breakdown(&position(fen)).total();
        assert!(total("4k3/8/4K3/8/8/8/8/R7 w") > total("8/8/8/4k3/8/4K3/8/R7 w"));
        assert!(total("7k/8/5K2/8/8/8/8/2BN4 w") > total("k7/8/2K5/8/8/8/8/2BN4 w"));
    }
}

#[test]
fn swapping_the_colours_negates_the_score() {
    let original = position("r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R2QKB1R w - -");
    let mut swapped = Setup::default();
    swapped.turn = !original.turn();
    for square in original.occupied() {
        swapped.board[square.index() ^ 56] = original.piece_at(square).map(|man| Piece::new(!man.color(), man.role()));
    }
    let total = |position: &Position| Evaluation::default().breakdown(position).total();
    assert_eq!(total(&original), -total(&Position::try_from(&swapped).unwrap()));
}

#[test]
fn chances_add_up_and_grow_with_the_lead() {
    let calibration = Evaluation::default().calibration();
    let chances = Vec::from_iter((-3000..=3000).step_by(7).map(|lead| calibration.wdl(lead, &Position::default())));
    assert!(chances.iter().all(|wdl| wdl.win + wdl.draw + wdl.loss == 1000));
    assert!(chances.is_sorted_by_key(|wdl| wdl.win) && chances[0].loss == 1000);
}

/// What a stored network says of a few positions. It must also be written back as it was.
fn corrections_by(bytes: &[u8]) -> [i32; 4] {
    let network = Network::from_bytes(bytes).unwrap();
    assert_eq!(network.to_bytes(), bytes);
    let evaluation = Evaluation::Learned(Arc::new(network));
    let fens = [
        "r3k2r/pp3ppp/8/3N4/8/8/PPP2PPP/2KR3R b kq -",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
        "2r3k1/1q1P1p1p/2n3pB/1B6/p3Q3/8/5bPP/3R3K b - -",
    ];
    fens.map(|fen| evaluation.breakdown(&position(fen)).correction)
}

#[test]
fn a_network_of_each_format_still_gives_its_scores() {
    assert_eq!(corrections_by(include_bytes!("fixtures/format-1.nnue")), [421, 16, 73, 334]);
    assert_eq!(corrections_by(include_bytes!("fixtures/format-2.nnue")), [53, -57, 84, -67]);
    assert_eq!(corrections_by(include_bytes!("fixtures/format-3.nnue")), [-38, -4, 3, 13]);
}

#[test]
fn a_damaged_network_is_refused_and_a_resealed_one_cannot_panic() {
    let sound = include_bytes!("fixtures/format-1.nnue");
    let mut random = fastrand::Rng::with_seed(3);
    let format = Format::<()> { name: "network", magic: *b"UROKNNUE", readers: &[|_| Ok(())] };
    for _ in 0..std::env::var("UROK_FUZZ_FILES").map_or(300, |count| count.parse().unwrap()) {
        let mut bytes = sound.to_vec();
        let reach = if random.bool() { 70 } else { bytes.len() };
        bytes[random.usize(..reach)] ^= random.u8(1..);
        assert!(Network::from_bytes(&bytes).is_err() && Network::from_bytes(&sound[..random.usize(..reach)]).is_err());
        if let Ok(network) = Network::from_bytes(&format.seal(&bytes[12..bytes.len() - 4])) {
            assert_eq!(Evaluation::Learned(Arc::new(network)).breakdown(&Position::default()).material, 0);
        }
    }
    let newer = format.seal_as(4, &[]);
    assert!(matches!(Network::from_bytes(&newer), Err(FileError::UnknownVersion(4))));
}
