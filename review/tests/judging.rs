//! Marks and reasons, in positions so clear that bare piece values and any sound search agree on them.

use urok_engine::{Engine, Limits};
use urok_eval::Evaluation;
use urok_movegen::Color;
use urok_notation::{Notation, ReadOptions, Reader, Record};
use urok_review::{Judgement, Review, Turn};

fn judge(text: &str, depth: u32) -> (Record, Vec<Judgement>) {
    let record = Reader::new(text.as_bytes(), ReadOptions::default()).next().unwrap().unwrap();
    let mut engine = Engine::new().unwrap();
    engine.set_evaluation(Evaluation::Material);
    let judgements = Turn::all_of(&record).map(|turn| turn.judge(&mut engine, &Limits::depth(depth))).collect();
    (record, judgements)
}

fn review(text: &str) -> Review {
    let (record, judgements) = judge(text, 4);
    Review::new(record, judgements)
}

/// The mark and the reason of the last move.
fn verdict(text: &str, depth: u32) -> String {
    let last = judge(text, depth).1.pop().unwrap();
    let words = [last.mark().map(|mark| mark.to_string()), last.reason().map(ToString::to_string)];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

const NO_DEFENCE: &str = "is answered by mate in 1, but no other move saves the game either";

#[test]
fn allowing_a_short_mate_is_a_blunder_at_any_depth() {
    for depth in [1, 6] {
        assert_eq!(verdict("1. e4 g5 2. Кf3 f6 3. К:g5 fg", depth), "?? allows mate in 1");
        assert_eq!(verdict("7k/8/8/8/8/1r6/r7/4K3 w - - Kd1", depth), NO_DEFENCE, "every move allows it");
        assert_eq!(verdict("7k/8/8/8/8/r7/1r4PP/6K1 w - - 0 1 Kh1", depth), "?? allows mate in 1", "even when lost");
        assert_eq!(verdict("1r4k1/1r3ppp/8/8/8/8/5PPP/R5K1 w - - 0 1 Ra3 Rb1", depth), "");
        assert_eq!(verdict("1r4k1/1r3ppp/8/8/8/8/P4PPP/R5K1 w - - 0 1 a3", depth), "?? allows mate in 2");
    }
}

#[test]
fn missing_a_short_mate_is_a_blunder_even_if_the_win_stays() {
    assert_eq!(verdict("6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1 Kg2", 1), "?? misses mate in 1");
    assert_eq!(verdict("7k/8/8/8/8/8/R7/1R4K1 w - - 0 1 Kg2", 1), "?? misses mate in 2");
    assert_eq!(verdict("6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1 Rb8", 1), "", "either mate will do");
}

#[test]
fn lost_material_is_counted_in_the_lessons_values() {
    assert_eq!(verdict("1. e4 e5 2. Nf3 Nc6 3. Nxe5", 6), "?? loses a knight (3) for a pawn (1)");
    assert_eq!(verdict("1. e4 e5 2. Qh5 Nf6 3. a3", 6), "?? loses a queen (9)");
    assert_eq!(verdict("6k1/pp3ppp/4p3/3n3r/8/8/PP3PP1/3R1BK1 w - - 0 1 Rxd5", 6), "? loses the exchange");
    assert_eq!(verdict("1. e4 e5 2. Nf3 Qh4 3. Nc3", 6), "?? misses the chance to win a queen (9)");
}

#[test]
fn a_pawn_that_promotes_by_capturing_and_is_taken_counts_as_a_pawn() {
    assert_eq!(verdict("3qk3/2P2ppp/8/8/8/8/5PPP/2R3K1 b - - 0 1 h6", 6), "?? loses a queen (9) for a pawn (1)");
}

#[test]
fn a_long_mate_does_not_excuse_a_dropped_queen_in_a_lost_game() {
    assert_eq!(verdict("6k1/5ppp/5r2/8/1q5r/8/5PPP/1Q4K1 w - - 0 1 Qe4", 14), "? allows mate in 4");
}

#[test]
fn an_even_trade_is_no_loss() {
    assert_eq!(verdict("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6", 6), "");
}

#[test]
fn a_win_thrown_away_names_the_draw() {
    assert_eq!(verdict("7k/8/8/8/8/8/6Q1/K7 w - - 0 1 Qg6", 4), "?? stalemates");
    assert_eq!(verdict("6k1/6p1/8/7Q/q7/rr5P/6PK/8 b - - 0 1 Qa7", 8), "?? allows perpetual check");
}

#[test]
fn a_pawn_let_through_is_named() {
    assert_eq!(verdict("7k/6pp/8/8/8/1N5K/p5PP/8 w - - 0 1 Nc5", 6), "?? lets a pawn become a queen (9)");
}

#[test]
fn only_a_hard_only_move_is_praised() {
    assert_eq!(verdict("1. e4 d5 2. Nc3 Qd6 3. exd5 Qxd5 4. Nxd5", 6), "", "anyone takes a queen");
    assert_eq!(verdict("3q2k1/pp3pp1/8/3N4/8/8/PP3PPP/4R1K1 w - - 0 1 Re8+", 1), "?? loses a rook (5)");
    assert_eq!(verdict("2r3k1/pp3ppp/3q4/8/4N3/8/PP3PPP/3Q2K1 b - - 0 1 Qxd1", 6), "", "anyone mates in one");
    for depth in 7..=10 {
        assert_eq!(verdict("6k1/p4pp1/2r1r2p/8/3P4/7P/5PPK/R2R4 w - - 0 1 d5", depth), "!", "a fork, not the pawn");
    }
}

#[test]
fn accuracy_falls_with_mistakes_and_ignores_forced_moves() {
    let fools_mate = review("1. f3 e5 2. g4 Qh4#");
    assert!(fools_mate.accuracy(Color::White).unwrap() < 55.0 && fools_mate.accuracy(Color::Black).unwrap() > 75.0);
    assert_eq!(review("7k/8/8/8/8/8/6r1/K7 w - - 0 1 Kb1").accuracy(Color::White), None);
}

#[test]
fn pgn_keeps_the_input_and_gains_nothing_from_a_second_review() {
    let pgn = review("[Room \"7\"]\n1. f3! {mine} (1. e4 $14) -- 2. g4 e5 3. a3 Qh4#").to_pgn();
    let moves = pgn.replace('\n', " ");
    for part in ["[Room \"7\"]", "1. f3 $1 {mine} {[%eval ", "(1. e4 $14)", "--", "a3 $4 {[%eval #-1]}", "Qh4# 0-1"] {
        assert!(moves.contains(part), "{part} in {pgn}");
    }
    assert_eq!(review(&pgn).to_pgn(), pgn);
}

#[test]
fn markup_in_tags_and_comments_stays_text() {
    const MARKUP: &str = "</script><b>\" onclick=\"";
    let hostile = review(&format!("[White \"{}\"]\n1. e4 {{{MARKUP}}} *", MARKUP.replace('"', "\\\"")));
    let page = Review::to_html(&[hostile.clone(), hostile.clone()], Notation::San);
    // The games are JSON in a script of their own, where a quote is harmless and no `<` is left.
    let (markup, scripts) = page.split_once("<script").unwrap();
    assert_eq!((scripts.matches("</script>").count(), page.matches("<b>\"").count()), (2, 0));
    assert!(markup.contains("/script") && !markup.contains("\" onclick=") && !markup.contains("</script>"));

    let json = hostile.to_json(Notation::San);
    let parsed: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!([&parsed["tags"]["White"], &parsed["moves"][0]["comments"][0]], [MARKUP; 2]);
    assert!(!json.contains('<'));

    let (again, _) = judge(&hostile.to_pgn(), 1);
    assert_eq!([again.tag("White").unwrap(), &again.plies()[0].comments()[0]], [MARKUP; 2]);
}

#[test]
fn a_mate_that_starts_with_a_sacrifice_is_seen_at_any_depth() {
    let reti = "1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nf6 5. Qd3 e5 6. dxe5 Qa5+ 7. Bd2 Qxe5 8. O-O-O Nxe4";
    assert_eq!(verdict(reti, 2), "?? allows mate in 3");
}

#[test]
fn a_piece_given_away_is_marked_though_the_game_stays_won() {
    assert_eq!(
        verdict("6k1/1p3pp1/4p2p/8/8/1BN2N2/PPP2PPP/R2QK2R w - - 0 1 Bd5", 4),
        "? loses a bishop (3) for a pawn (1)"
    );
}

#[test]
fn a_missed_mate_and_a_lost_queen_are_both_told() {
    let text = review("6k1/5ppp/2p5/8/8/8/5PPP/3Q2K1 w - - 0 1 Qd5").to_text(Notation::San);
    assert!(text.contains("Qd5?? misses mate in 1 and loses a queen (9): 1... cxd5"), "{text}");
}

#[test]
fn what_the_next_search_finds_is_carried_back() {
    let record = judge("6k1/p4pp1/2r4p/4r3/3P4/7P/5PPK/R2R4 b - - 0 1 1... Ree6 2. d5", 1).0;
    let mut engine = Engine::new().unwrap();
    engine.set_evaluation(Evaluation::Material);
    let [shallow, deep] = [1, 8].map(Limits::depth);
    let judgements = Vec::from_iter(
        Turn::all_of(&record).zip([&shallow, &deep]).map(|(turn, limits)| turn.judge(&mut engine, limits)),
    );
    let mut review = Review::new(record, judgements);
    let reason = |review: &Review| review.judgements().next().unwrap().reason().map(ToString::to_string);
    assert!(reason(&review).is_none_or(|reason| !reason.contains("rook")));
    review.carry_back(&mut engine, &deep);
    assert!(reason(&review).unwrap().starts_with("loses a rook"), "{:?}", reason(&review));
}

#[test]
fn a_turn_late_in_a_long_game_carries_only_its_recent_moves() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(200);
    let record =
        Reader::new(format!("[Event \"?\"]\n{shuffle}*").as_bytes(), ReadOptions::default()).next().unwrap().unwrap();
    let last = Turn::all_of(&record).last().unwrap();
    assert_eq!((last.ply(), last.game().moves().len()), (799, 100));
}

#[test]
fn a_mate_that_nothing_stops_is_shown_once_and_blames_no_move() {
    let text = review("3Q2k1/p4ppp/1p3b2/8/8/BP2rN2/P5PP/3R2K1 b - - 0 1 Bxd8 Rxd8+ Re8 Rxe8#").to_text(Notation::San);
    assert!(text.contains("1... Bxd8 is answered by mate in 2, but no other move saves the game either"), "{text}");
    assert!(text.contains("mates on the back rank") && !text.contains("mate in 1"), "{text}");
    assert_eq!(review("1. f3 e5 2. g4 Qh4#").judgements().filter_map(Judgement::reason).count(), 1);
}
