//! What the evaluation knows of endings without any search.

use urok_eval::Evaluation;

/// For White.
fn score(evaluation: &Evaluation, fen: &str) -> i32 {
    evaluation.breakdown(&fen.parse().unwrap()).total()
}

#[test]
fn king_and_pawn_follow_the_textbook() {
    let won = [
        "8/8/4k3/8/4K3/4P3/8/8 b", // White has the opposition.
        "4k3/8/4K3/4P3/8/8/8/8 w", // On the sixth rank it does not matter.
        "8/8/8/5k2/P7/8/8/7K w",   // Outside the square.
        "8/8/8/6k1/8/8/P7/7K w",   // The double step counts.
    ];
    let drawn = ["8/8/4k3/8/4K3/4P3/8/8 w", "k7/8/K7/P7/8/8/8/8 w", "8/8/8/4k3/P7/8/8/7K b", "4k3/4P3/4K3/8/8/8/8/8 b"];
    assert_eq!(won.map(|fen| score(&Evaluation::default(), fen) > 300), [true; 4]);
    assert_eq!(drawn.map(|fen| score(&Evaluation::default(), fen)), [0; 4]);
    assert!(score(&Evaluation::default(), "8/8/4p3/4k3/8/4K3/8/8 w") < -300);
}

#[test]
fn only_the_wrong_bishop_fails_to_win() {
    assert!(score(&Evaluation::default(), "7k/8/8/7P/8/8/4B1K1/8 w") < 75);
    assert!(score(&Evaluation::default(), "7k/8/8/8/7P/4B3/6K1/8 w") > 200);
    assert!(score(&Evaluation::default(), "8/8/8/7P/k7/8/4B1K1/8 w") > 200);
}

#[test]
fn the_wrong_bishop_counts_for_little_while_the_king_outruns_the_pawn() {
    let [outrun, too_late] = ["8/8/8/3k4/8/7P/4B1K1/8 w", "8/8/8/k7/8/7P/4B1K1/8 w"];
    assert!(2 * score(&Evaluation::default(), outrun) < score(&Evaluation::default(), too_late));
}

#[test]
fn a_knight_holds_against_a_rook_only_beside_its_king() {
    assert!((1..75).contains(&score(&Evaluation::default(), "8/8/3nk3/8/8/4K3/8/7R w")));
    assert!(score(&Evaluation::default(), "7k/8/8/8/8/4K3/n7/6R1 w") > 150);
    assert!(score(&Evaluation::default(), "6r1/N7/4k3/8/8/8/8/7K w") < -150);
}

#[test]
fn a_bishops_pawn_holds_against_a_queen_and_a_centre_pawn_does_not() {
    assert!((1..75).contains(&score(&Evaluation::default(), "K7/8/8/6Q1/8/8/1kp5/8 w")));
    for won in ["K7/8/8/7Q/8/8/2kp4/8 w", "7K/8/8/Q7/8/8/1pk5/8 w", "8/K7/8/8/Q7/8/4pk2/8 w"] {
        assert!(score(&Evaluation::default(), won) > 250, "{won}");
    }
    assert!(score(&Evaluation::default(), "K7/8/8/8/8/3k4/2p5/2Q5 w") > 150);
}

#[test]
fn a_lone_minor_piece_is_never_ahead() {
    for fen in ["8/p7/3k4/8/8/3K4/8/N7 w", "8/p7/3k4/8/8/3K4/8/B7 b", "8/8/3k4/8/8/3K4/8/NN6 w"] {
        assert!(score(&Evaluation::default(), fen) < 40, "{fen}");
    }
}

#[test]
fn bare_piece_values_know_nothing_of_this() {
    let fens = ["k7/8/K7/P7/8/8/8/8 w", "7k/8/7P/7P/8/3B4/6K1/8 w", "8/8/3k4/8/8/3K4/8/NN6 w"];
    assert_eq!(fens.map(|fen| score(&Evaluation::Material, fen)), [100, 500, 600]);
}
