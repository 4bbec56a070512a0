//! One test for each rule of the game.

use urok_movegen::*;

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(if fen.is_empty() { Position::default() } else { position(fen) });
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

fn after(fen: &str, moves: &str) -> String {
    game(fen, moves).position().to_string()
}

fn refusal(fen: &str, moves: &str, last: &str) -> String {
    game(fen, moves).position().parse_move(last).unwrap_err().to_string()
}

const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

#[test]
fn the_game_starts_with_each_queen_on_her_colour() {
    assert_eq!(Position::default().to_string(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
}

#[test]
fn perft_gives_the_known_counts() {
    assert_eq!([0, 1, 2, 4].map(|depth| Position::default().perft(depth)), [1, 20, 400, 197_281]);
    assert_eq!(position("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -").perft(3), 97_862);
    assert_eq!(position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -").perft(5), 674_624);
}

#[test]
fn only_a_knight_jumps() {
    assert_eq!(refusal("", "", "a1a3"), "the pawn on a2 is in the way");
    assert_eq!(refusal("", "", "g1e2"), "the pawn on e2 is of the same side, and cannot be captured");
    assert_eq!(refusal("", "", "g1g3"), "a knight cannot go from g1 to g3");
    assert_eq!(game("", "g1f3").moves().len(), 1);
}

#[test]
fn a_pawn_goes_straight_and_captures_diagonally() {
    assert_eq!(refusal("", "e2e4 e7e5", "e4e5"), "the pawn on e5 is in the way");
    assert_eq!(refusal("", "e2e3 e7e6", "e3e5"), "a pawn cannot go from e3 to e5");
    assert!(refusal("", "", "e2d3").contains("nothing to capture on d3"));
}

#[test]
fn castling_moves_king_and_rook_however_it_is_written() {
    for text in ["e1g1", "e1h1", "O-O", "0-0"] {
        assert_eq!(after(CASTLING, &format!("{text} e8c8")), "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2");
    }
}

#[test]
fn king_may_not_castle_once_it_or_the_rook_has_moved() {
    assert!(refusal(CASTLING, "h1h2 a8a7 h2h1 a7a8", "O-O").contains("right to castle short is gone"));
    assert!(refusal(CASTLING, "e1e2 a8a7 e2e1 a7a8", "O-O-O").contains("right to castle long is gone"));
    assert_eq!(after(CASTLING, "a1a8"), "R3k2r/8/8/8/8/8/8/4K2R b Kk - 0 1");
}

#[test]
fn king_may_not_castle_past_a_piece() {
    assert_eq!(refusal("4k3/8/8/8/8/8/8/RN2K3 w Q -", "", "O-O-O"), "castling needs b1 to be empty");
}

#[test]
fn king_may_not_castle_out_of_or_into_check() {
    assert!(refusal("k3r3/8/8/8/8/8/8/4K2R w K -", "", "O-O").contains("while it is in check"));
    assert_eq!(refusal("k5r1/8/8/8/8/8/8/4K2R w K -", "", "O-O"), "the king would be in check on g1");
}

#[test]
fn king_may_not_castle_across_an_attacked_square_but_the_rook_may() {
    assert_eq!(refusal("k4r2/8/8/8/8/8/8/4K2R w K -", "", "O-O"), "the king would cross f1, which is attacked");
    assert_eq!(after("1r5k/8/8/8/8/8/8/R3K3 w Q -", "O-O-O"), "1r5k/8/8/8/8/8/8/2KR4 b - - 1 1");
}

#[test]
fn a_chess960_rook_may_not_unmask_a_check_by_castling() {
    assert_eq!(refusal("4k3/8/8/8/8/8/8/rRK5 w B -", "", "O-O-O"), "the king would be in check on c1");
}

#[test]
fn en_passant_is_open_for_one_move_only() {
    assert_eq!(after("4k3/3p4/8/4P3/8/8/8/4K3 b - -", "d7d5 e5d6"), "4k3/8/3P4/8/8/8/8/4K3 b - - 0 2");
    assert!(
        refusal("4k3/3p4/8/4P3/8/8/8/4K3 b - -", "d7d5 e1e2 e8e7", "e5d6").contains("only right after the pawn on d5")
    );
}

#[test]
fn en_passant_may_not_open_a_rank_to_the_king() {
    assert_eq!(game("4k3/3p4/8/K3P2r/8/8/8/8 b - -", "d7d5").position().en_passant(), None);
}

#[test]
fn a_pawn_becomes_any_piece_but_a_king() {
    let fen = "8/P6k/8/8/8/8/8/K7 w - -";
    for letter in ['Q', 'R', 'B', 'N'] {
        assert!(after(fen, &format!("a7a8{letter}")).starts_with(letter));
    }
    for text in ["a7a8", "a7a8k", "a7a8p"] {
        assert_eq!(position(fen).parse_move(text), Err(IllegalMove::PromotionNeeded));
    }
}

#[test]
fn a_pinned_piece_stays_on_its_line() {
    assert!(refusal("k3r3/8/8/8/8/8/4R3/4K3 w - -", "", "e2d2").starts_with("the rook on e2 is pinned"));
    assert_eq!(game("k3r3/8/8/8/8/8/4R3/4K3 w - -", "e2e8").moves().len(), 1);
}

#[test]
fn only_the_king_answers_a_double_check() {
    let fen = "4k3/8/r7/8/4N3/8/8/1K2R3 w - -";
    let game = game(fen, "e4f6");
    assert_eq!(game.position().checkers().count(), 2);
    assert!(game.position().legal_moves().iter().all(|mv| mv.from().to_string() == "e8"));
    assert_eq!(refusal(fen, "e4f6", "a6f6"), "the king would stay in check from the rook on e1");
}

#[test]
fn no_move_is_mate_in_check_and_stalemate_otherwise() {
    assert_eq!(game("", "f2f3 e7e5 g2g4 d8h4").outcome(), Some(Outcome::Checkmate { winner: Color::Black }));
    assert_eq!(game("7k/5Q2/6K1/8/8/8/8/8 b - -", "").outcome(), Some(Outcome::Stalemate));
}

#[test]
fn perpetual_check_draws_at_the_third_occurrence() {
    let fen = "6k1/6p1/8/7Q/8/8/qr4PP/7K w - -";
    let round = "e8h5 h7g8 h5e8 g8h7";
    assert_eq!(game(fen, &format!("h5e8 g8h7 {round}")).outcome(), None);
    assert_eq!(game(fen, &format!("h5e8 g8h7 {round} e8h5 h7g8")).outcome(), Some(Outcome::Repetition));
}

#[test]
fn a_lost_castling_right_makes_another_position() {
    assert_eq!(game(CASTLING, &"e1e2 e8e7 e2e1 e7e8 ".repeat(2)).outcome(), None);
}

#[test]
fn mate_outranks_the_fifty_move_rule() {
    let fen = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 99 80";
    assert_eq!(game(fen, "a1a7").outcome(), Some(Outcome::FiftyMoves));
    assert_eq!(game(fen, "a1a8").outcome(), Some(Outcome::Checkmate { winner: Color::White }));
}

#[test]
fn material_is_insufficient_only_where_no_mate_exists() {
    for (men, dead) in
        [("8", true), ("N7", true), ("B1b1B3", true), ("Bb6", false), ("NN6", false), ("Nb6", false), ("P7", false)]
    {
        assert_eq!(position(&format!("8/k7/8/8/{men}/8/8/6K1 b - -")).has_insufficient_material(), dead, "{men}");
    }
}

#[test]
fn undo_restores_the_game() {
    let mut played = game("", "e2e4 e7e5");
    assert_eq!(played.undo().unwrap().to_string(), "e7e5");
    assert_eq!(played, game("", "e2e4"));
}

#[test]
fn harmless_faults_of_a_fen_are_mended() {
    for (typed, meant) in [
        ("4k3/8/8/8/8/8/4P3/4K3 w", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"),
        ("4k3/8/8/8/8/8/8/R3KR2 w KQkq - 0 0", "4k3/8/8/8/8/8/8/R3KR2 w Q - 0 1"),
        ("4k3/8/8/3P4/8/8/8/4K3 w - e6 3 9", "4k3/8/8/3P4/8/8/8/4K3 w - - 3 9"),
    ] {
        assert_eq!(position(typed).to_string(), meant);
    }
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("8/8/8/3k4/8/8/4P3/8 w", "White has no king"),
        ("k6k/8/8/8/8/8/8/K7 w", "Black has more than one king"),
        ("4k3/8/8/8/8/8/4R3/4K3 w", "Black is in check, but is not to move"),
        ("8/8/8/8/8/8/8/3kK3 w", "Black is in check, but is not to move"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "the pawn on a8 stands on a back rank"),
        ("k7/8/8/8/8/PPPPPPPP/PPPPPPPP/K7 w", "White has more than 16 men"),
        ("4k4/8/8/8/8/8/8/4K3 w", "rank 8 of the FEN does not have 8 squares"),
    ] {
        assert_eq!(fen.parse::<Position>().unwrap_err().to_string(), cause);
    }
}

#[test]
fn x_fen_names_the_file_of_an_inner_rook() {
    let position = Position::from_fen("rk4rr/8/8/8/8/8/8/RK4RR w Kgq - 0 1", Variant::Chess960).unwrap();
    assert_eq!(position.to_shredder_fen(), "rk4rr/8/8/8/8/8/8/RK4RR w Hga - 0 1");
    assert_eq!(position.to_x_fen(), "rk4rr/8/8/8/8/8/8/RK4RR w Kgq - 0 1");
}
