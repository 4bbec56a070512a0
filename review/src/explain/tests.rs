//! Made-up lines, to see what is claimed of them.

use urok_engine::Score;

use super::*;

/// The tactical reason against the first line, if the scores of the two lines are this far apart.
fn reason(played: &str, best: &str, centipawns: i32) -> Option<String> {
    let line = |moves: &str, lead| {
        let mut game = Game::default();
        moves.split(' ').for_each(|text| game.play(game.position().parse_move(text).unwrap()).unwrap());
        Continuation { score: Score::Centipawns(lead), moves: game.moves().to_vec() }
    };
    let comparison = Comparison::new(&Game::default(), &line(played, 10 - centipawns), &line(best, 10));
    comparison.tactical_proofs().first().map(|proof| proof.reason.to_string())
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
