//! Made-up lines, to see what is claimed of them.

use urok_movegen::Position;

use super::*;

/// Two lines from the start position, whose scores are this far apart.
fn compare(played: &str, best: &str, centipawns: i32) -> Comparison {
    compare_from(&Position::default().to_string(), (played, 10 - centipawns), (best, 10))
}

/// Each line comes with its score.
fn compare_from(fen: &str, played: (&str, i32), best: (&str, i32)) -> Comparison {
    let start = Game::new(fen.parse().unwrap());
    let line = |(moves, lead): (&str, i32)| {
        let mut game = start.clone();
        moves.split(' ').for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
        Continuation { score: Score::Centipawns(lead), moves: game.moves().to_vec() }
    };
    Comparison::new(&start, &line(played), &line(best))
}

fn reason(played: &str, best: &str, centipawns: i32) -> Option<String> {
    compare(played, best, centipawns).tactical_proofs().first().map(|proof| proof.reason.to_string())
}

#[test]
fn no_reason_is_claimed_that_the_lines_do_not_prove() {
    let calm = "d2d4 d7d5 g1f3";
    let drops_bishop = "e2e4 e7e5 f1a6 b7a6 g1f3";
    assert_eq!(reason(drops_bishop, calm, 300).unwrap(), "loses a bishop (3)");
    assert_eq!(reason("g2g4 d7d5 h2h3", calm, 300), None, "nothing is lost");
    assert_eq!(reason(drops_bishop, calm, 70), None, "the scores do not bear it out");
    assert_eq!(reason(drops_bishop, "e2e3 e7e5 f1a6 b7a6 g1f3", 300), None, "it is lost anyway");
    assert_eq!(reason("e2e4 d7d5 e4d5", calm, 300), None, "the line stops in the middle of a trade");
    let quiet = "a2a3 d7d5 h2h3";
    assert_eq!(reason("e2e4 d7d5 b1c3 d5e4 a2a3", quiet, 100).as_deref(), None, "it could be taken back");
    assert_eq!(reason("e2e4 g8f6 a2a3 f6e4 h2h3", quiet, 100).unwrap(), "loses a pawn (1)");
    assert_eq!(reason("e2e4 g8f6 a2a3 f6e4 h2h3", quiet, 600), None, "a pawn does not explain so much");
}

#[test]
fn a_move_is_blamed_only_for_what_the_better_one_avoids() {
    assert_eq!(
        reason("e2e4 g8f6 f1a6 f6e4 d1h5 b7a6 h2h3", "e2e3 g8f6 f1a6 b7a6 a2a3 d7d5", 100).unwrap(),
        "loses a pawn (1)"
    );
}

#[test]
fn a_missed_queen_is_told_before_a_perpetual_check_that_begins_later() {
    let reason = |played, best| {
        let comparison = compare_from("4k3/pp6/8/7q/4N3/8/PP3PP1/3R2K1 w - - 0 1", (played, 0), (best, 1200));
        comparison.tactical_proofs()[0].reason.to_string()
    };
    let fork = "e4f6 e8f7 f6h5 b7b5 g2g4";
    let later = "d1e1 e8f8 e1e3 h5d1 g1h2 d1h5 h2g1";
    assert_eq!(reason(later, fork), "misses the chance to win a queen (9)");
    let repeated = format!("{later} h5d1 g1h2 d1h5 h2g1");
    assert_eq!(reason(&repeated, fork), "misses the chance to win a queen (9)", "the repetition is those checks");
    assert_eq!(reason(later, "d1d6 e8e7 a2a3"), "allows perpetual check");
    assert_eq!(reason("d1d3 h5d1 g1h2 d1h5 h2g1", fork), "allows perpetual check");
}

#[test]
fn a_piece_that_is_only_traded_later_was_still_there_to_be_won() {
    let traded = "e2e4 g8f6 a2a3 f6e4 b1c3 e4c3 d2c3 d7d5 h2h3";
    let won = "e2e3 g8f6 a2a3 f6e4 d1f3 d7d6 f3e4 c7c6 h2h3";
    assert_eq!(reason(traded, won, 400).unwrap(), "misses the chance to win a knight (3)");
}

#[test]
fn a_pawn_grab_that_costs_another_piece_is_told_though_the_material_is_level() {
    let grab = "d1d4 c7c5 d4d3 c5c4 b3c4 b5c4 d3c4 f8e7 c4e2";
    let calm = "a2a4 a8b8 c2c3 g8f6 c3d4 f8e7 b1c3";
    let fen = "r1bqkbnr/2p2ppp/p2p4/1p6/3pP3/1B6/PPP2PPP/RNBQK2R w KQkq - 0 8";
    let proofs = compare_from(fen, (grab, -180), (calm, 10)).tactical_proofs();
    assert!(matches!(&proofs[0].reason, Reason::GivesBack(trade) if trade.centipawns() == 100), "{proofs:?}");
}

#[test]
fn a_piece_for_three_pawns_is_a_loss_only_where_the_scores_say_so() {
    let fen = "2kr4/ppp2pp1/7p/8/8/4B3/PPP2P1P/2K3R1 w - - 0 1";
    let trapped = "e3a7 b7b6 a7b6 c7b6 g1g7 d8f8 h2h3 h6h5";
    let reasons = |drop: i32| {
        let proofs = compare_from(fen, (trapped, -drop), ("h2h3 g7g5 a2a3 f7f6", 0)).tactical_proofs();
        Vec::from_iter(proofs.iter().map(|proof| proof.reason.to_string()))
    };
    assert_eq!(reasons(200), ["lets the opponent win a bishop (3) for two pawns (2) in return"]);
    assert!(reasons(80).is_empty());
}

#[test]
fn a_queen_that_goes_at_once_is_told_where_the_better_move_loses_a_rook() {
    let fen = "r2qkb1r/ppp2ppp/4p3/8/3n4/3Q4/PPP2PPP/R3K3 w - - 0 1";
    let queen = "d3e3 d4c2 e1f1 c2e3 f2e3 f8e7 h2h3";
    let rook = "d3h3 d4c2 e1f1 c2a1 g2g3 f8e7 f1g2";
    let proofs = compare_from(fen, (queen, -880), (rook, -800)).tactical_proofs();
    assert!(proofs[0].reason.to_string().starts_with("loses a queen (9)"), "{proofs:?}");
    let proofs = compare_from(fen, (queen, -880), ("d3c3 f8e7 h2h3 a7a6 a2a3", -800)).tactical_proofs();
    assert!(proofs[0].reason.to_string().starts_with("loses a queen"), "or loses nothing: {proofs:?}");
    let traded_later = "d3h3 d4c2 e1f1 c2a1 h3e3 d8d6 e3a3 d6a3 b2a3 f8e7 h2h3 h7h6";
    let proofs = compare_from(fen, (queen, -880), (traded_later, -800)).tactical_proofs();
    assert!(proofs[0].reason.to_string().starts_with("loses a queen"), "and trades queens later: {proofs:?}");
    assert_eq!(compare_from(fen, (queen, -820), (rook, -800)).tactical_proofs(), [], "the moves are as bad");
}

#[test]
fn a_queen_that_goes_for_nothing_is_told_where_the_better_move_trades_her() {
    let fen = "3r2k1/p3qpp1/2n4p/8/8/4Q2P/P5P1/N6K w - - 0 1";
    let hung = "a2a3 e7e3 a1c2 e3e7 c2b4 a7a6";
    let traded = "e3e7 d8d1 h1h2 c6e7 a2a4 d1a1 h2g3 a7a6 g3f3 g7g6";
    let proofs = compare_from(fen, (hung, -1500), (traded, -800)).tactical_proofs();
    assert_eq!(proofs[0].reason.to_string(), "loses a queen (9)");
}

fn weakness(played: &str, best: &str) -> Option<String> {
    compare(played, best, 80).positional_proof().map(|proof| proof.reason.to_string())
}

#[test]
fn small_faults_are_those_of_the_move_itself() {
    let calm = "a2a3 a7a6 h2h3 h7h6";
    assert_eq!(weakness("e2e4 d7d5 b1c3 d5d4", calm).unwrap(), "allows a pawn thrust to d5");
    assert_eq!(weakness("e2e4 d7d5 b1c3 d5d4", "d2d3 a7a6 e2e4 d7d5"), None, "it comes anyway");
    assert_eq!(weakness("a2a3 h7h6 e2e3 a7a6 e1e2 b7b6 e2e1 c7c6", calm), None, "a later move gives up castling");
}

#[test]
fn a_pawn_that_need_not_be_lost_is_not_claimed() {
    let mut comparison = compare("e2e4 g8f6 a2a3 f6e4 h2h3", "a2a3 d7d5 h2h3", 100);
    comparison.forced = Some(ForcedGains { played: -100, best: 0 });
    assert_eq!(comparison.tactical_proofs().len(), 1);
    let [pawn, other] = [comparison.played.moves[0], comparison.best.moves[0]];
    comparison.forced = ForcedGains::find(&Game::default(), pawn, other, &Limits::nodes(80_000));
    assert_eq!(comparison.tactical_proofs(), []);
}

#[test]
fn a_pawn_that_is_pushed_into_a_capture_later_is_not_the_first_moves_fault() {
    assert_eq!(reason("a2a3 e7e6 h2h3 a7a6 b2b4 c7c6 b4b5 a6b5 g2g3", "d2d4 d7d5 g1f3", 100), None);
}
