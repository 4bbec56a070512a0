use urok_cpu::{Tier, with_cpu};
use urok_movegen::{Color, Piece, Position};

use super::kinds::*;
use super::*;

fn features_of(men: &Men) -> Features {
    let mut features = Features::new();
    with_cpu!(Tier::current(), |cpu| find_features(cpu, men, &mut features));
    features
}

#[track_caller]
fn assert_has<const N: usize>(fen: &str, owner: Color, kind: Kind<N>, facts: [usize; N]) {
    let position: Position = fen.parse().unwrap();
    assert!(features_of(&Men::of(&position)).contains(&kind.with(facts, owner)));
}

#[test]
fn mobility_leaves_out_own_men_and_what_their_pawns_attack() {
    // Of the knight's eight squares, e2 is taken and e6 is covered. It attacks f5, beside the king.
    assert_has("8/5p2/6k1/8/3N4/8/4P3/4K3 w - -", Color::White, PIECE, [0, 1, 6]);
}

#[test]
fn a_pawn_fork_chases_two_pieces() {
    let fen = "4k3/8/2n1r3/3P4/8/8/8/K7 b - -";
    assert_has(fen, Color::Black, CHASED, [0b0101]);
    assert_has(fen, Color::Black, HANGING, [0b0100]);
    assert_has(fen, Color::Black, PREY, [2, 0]);
    assert_has(fen, Color::White, CHASED, [0]);
}

#[test]
fn a_fork_is_seen_a_move_ahead() {
    assert_has("r3k3/8/8/3N4/8/8/8/4K3 b - -", Color::Black, COMING_THREATS, [0b1000]);
    assert_has("4k3/8/8/2n1n3/8/4P3/3P4/7K b - -", Color::Black, COMING_THREATS, [0b0001]);
}

#[test]
fn safe_checks_go_with_the_kings_free_squares() {
    assert_has("6rk/6pp/8/4N3/8/8/8/K7 b - -", Color::Black, SAFE_CHECKS, [0, 0b0001]);
    assert_has("6k1/5ppp/8/8/8/8/8/R5K1 b - -", Color::Black, SAFE_CHECKS, [2, 0b0100]);
}

#[test]
fn a_pin_needs_a_single_shield() {
    assert_has("4k3/8/2n5/1B6/8/8/8/4K3 w - -", Color::Black, PINS, [0b0010]);
    assert_has("4k3/3p4/2n5/1B6/8/8/8/4K3 w - -", Color::Black, PINS, [0]);
    assert_has("4k3/8/2n5/1B1P4/8/8/8/4K3 w - -", Color::Black, PINS_AT_WORK, [0b0001]);
    assert_has("4k3/8/8/4N3/8/8/4R3/4K3 w - -", Color::Black, PINS, [0b0100]);
}

#[test]
fn a_passed_pawn_outside_the_square_has_a_head_start() {
    let fen = "8/8/8/8/p7/8/5K2/7k w - -";
    assert_has(fen, Color::Black, PASSED_PAWN, [3, 0, 4]);
    assert_has(fen, Color::Black, ESCORT, [3, 4, 0, 1]);
    assert_has(fen, Color::Black, RACE, [0, 0, 3]);
    assert_has("8/8/8/8/p7/8/2K5/7k w - -", Color::Black, RACE, [0, 0, 0]);
}

#[test]
fn the_army_is_counted() {
    let fen = "2b1k3/7p/8/8/8/8/1P1P4/R1B1K2R w - -";
    assert_has(fen, Color::White, ARMY, [2, 0, 1, 2, 0]);
    assert_has(fen, Color::Black, LEAD, [1, 0]);
    assert_has(fen, Color::White, SINGLE_BISHOP, [2, 1]);
    assert_has(fen, Color::White, ROOK_FILES, [2, 1]);
}

#[test]
fn weak_pawns_are_those_that_no_pawn_defends() {
    let fen = "r3k2r/p4pp1/4p3/3pN3/8/1B6/5PPP/R3K2R w Kkq -";
    assert_has(fen, Color::Black, WEAK_PAWNS, [1, 0, 1, 0]);
    assert_has(fen, Color::Black, PAWN_STRUCTURE, [1, 2]);
    assert_has(fen, Color::White, CASTLING, [1]);
    assert_has("4k3/8/8/3N3r/4P3/8/8/4K3 w - -", Color::White, MINOR_PIECES, [0b1001]);
}

#[test]
fn each_pawn_is_told_by_its_neighbours_and_obstacles() {
    let fen = "7k/8/8/3p4/3P1PP1/2P5/P7/2B1K3 w - -";
    let isolated = 0b0000_0010;
    let backward_and_held_back = 0b1100_0000;
    let supported_and_rammed = 0b0011_0101;
    let in_phalanx = 0b0000_0110;
    assert_has(fen, Color::White, PAWN, [0, isolated]);
    assert_has(fen, Color::White, PAWN, [1, backward_and_held_back]);
    assert_has(fen, Color::White, PAWN, [2, supported_and_rammed]);
    assert_has(fen, Color::White, PAWN, [2, in_phalanx]);
    // The pawn on d4 is rammed on the colour of its bishop.
    assert_has(fen, Color::White, PAWN_AS_TARGET, [0b0011_1101]);
    assert_has(fen, Color::White, PAWN_FRONT, [3, 1, 3]);
}

#[test]
fn an_attacked_man_is_told_by_its_role_its_defenders_and_its_cheapest_attacker() {
    assert_has("4k3/8/2n1r3/3P4/8/8/8/K7 b - -", Color::Black, CONTESTED_MAN, [3, 0b1100_0000]);
    assert_has("4k3/3b4/8/1B6/8/8/8/K2R4 b - -", Color::Black, CONTESTED_MAN, [2, 0b0101_1001]);
    assert_has("k7/3q4/8/8/8/8/8/K2R4 b - -", Color::Black, CONTESTED_MAN, [4, 0b1000_0000]);
}

#[test]
fn queen_and_knight_meet_in_front_of_the_king() {
    let fen = "6k1/5ppp/8/6NQ/8/8/8/K7 b - -";
    assert_has(fen, Color::Black, KING_RING, [0, 0b1101_0011]);
    assert_has(fen, Color::Black, KING_ZONE, [2, 2, 0]);
}

#[test]
fn a_trapped_piece_has_no_safe_move_and_an_overloaded_one_two_wards() {
    assert_has("8/Bkp5/1p6/8/8/8/8/K7 w - -", Color::White, FREEDOM, [1, 0, 0, 1]);
    assert_has("k7/8/8/n2r3b/8/8/8/R3K2R w - -", Color::Black, DUTIES, [2, 0, 2, 2, 0]);
}

#[test]
fn the_most_features_fit() {
    let position: Position = "nnnnbnnk/8/PPPPPPP1/7P/7p/ppppppp1/8/NNNNBNNK w - -".parse().unwrap();
    assert!(features_of(&Men::of(&position)).len() > MAX_FEATURES * 3 / 4);
}

#[test]
fn swapping_the_colours_or_the_wings_keeps_the_features() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut next = |position: &Position| position.play(*random.choice(&*position.legal_moves())?).ok();
    let rows = |men: &Men, viewer| {
        let mut rows = Vec::from_iter(features_of(men).iter().map(|one| one.row(viewer)));
        rows.sort_unstable();
        rows
    };
    for _ in 0..20 {
        for position in std::iter::successors(Some(Position::default()), &mut next).take(200) {
            let transformed = |recolor: fn(Color) -> Color, flip: fn(u64) -> u64| Men {
                squares: Piece::ALL
                    .map(|piece| Bitboard(flip(position.pieces(recolor(piece.color()), piece.role()).0))),
                castling_rooks: Bitboard(flip(position.castling_rooks().0)),
            };
            let swapped = transformed(|color| !color, u64::swap_bytes);
            let mirrored = transformed(|color| color, |squares| squares.swap_bytes().reverse_bits());
            let original = rows(&Men::of(&position), Color::White);
            assert_eq!(original, rows(&swapped, Color::Black), "{position}");
            assert_eq!(original, rows(&mirrored, Color::White), "{position}");
        }
    }
}
