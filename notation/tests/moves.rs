//! Single moves, read and spelled.

use urok_movegen::Position;
use urok_notation::Notation;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// White may castle, promote, take en passant, and capture from the e-file to the d-file with two pawns.
const BUSY: &str = "r3k3/1P6/8/3pP3/8/3p1N2/4P3/RN2K2R w KQ d6 0 20";

fn read(fen: &str, text: &str) -> String {
    let read = Notation::San.read_move(&fen.parse().unwrap(), text);
    read.map_or_else(|error| error.to_string(), |mv| mv.to_string())
}

fn spellings(fen: &str, uci: &str) -> String {
    let position: Position = fen.parse().unwrap();
    let mv = position.parse_move(uci).unwrap();
    Notation::ALL.iter().map(|notation| notation.spell(&position, mv)).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_notation_has_its_spelling() {
    assert_eq!(spellings(BUSY, "b1d2"), "Nbd2 Nb1-d2 b1d2 Кbd2 Кb1-d2 Jbd2 ♘bd2 Sbd2");
    assert_eq!(spellings(BUSY, "e1g1"), "O-O O-O e1g1 0-0 0-0 0-0 O-O 0-0");
    assert_eq!(spellings(BUSY, "b7a8q"), "bxa8=Q+ b7xa8=Q+ b7a8q baФ+ b7:a8Ф+ bxa8D+ bxa8=♕+ bxa8D+");
    assert_eq!(spellings(BUSY, "e5d6"), "exd6 e5xd6 e5d6 ed6 e5:d6 exd6 exd6 exd6");
}

#[test]
fn russian_marks_a_double_check() {
    assert_eq!(spellings("4k3/8/8/8/4N3/8/8/K3R3 w", "e4f6"), "Nf6+ Ne4-f6+ e4f6 Кf6++ Кe4-f6++ Jf6+ ♘f6+ Sf6+");
}

#[test]
fn a_piece_is_named_by_its_file_then_its_rank_then_both() {
    let queens = "1k6/8/8/8/4Q2Q/8/K7/7Q w";
    for (uci, san) in [("e4e1", "Qee1 "), ("h1e1", "Q1e1 "), ("h4e1", "Qh4e1 ")] {
        assert!(spellings(queens, uci).starts_with(san), "{san}");
    }
    assert!(spellings("4r2k/8/8/8/8/8/4N3/1N2K3 w", "b1c3").starts_with("Nc3 "), "a pinned knight is no rival");
}

#[test]
fn a_move_may_be_typed_loosely() {
    let forms = [
        (START, "g1f3", "Nf3|nf3|NF3|Ng1-f3|Ng1 – f3|g1f3|G1-F3|♞f3|♘ f3|Кf3|кf3|Jf3|Nf3+|Nf3!?|N×f3|N:f3|Nf3+-"),
        (START, "b2b4", "b4|B4|B2-B4|B2B4|Pb4|b2—b4"),
        (START, "c2c4", "с4|С2-С4"),
        (BUSY, "b7b8b", "b8=B|b8B|b8b|b7b8b|b8(B)|b8/B|b8С|b8S"),
        (BUSY, "e5d6", "exd6|ed6|e:d6|exd6ep|еd6"),
        (BUSY, "e1g1", "O-O|0-0|o-o|OO|00|0 – 0|О-О|e1g1|Ke1-g1"),
        (BUSY, "e1f2", "Kf2|Крf2|Kpf2|Кр f2"),
        ("4k3/8/8/8/8/8/1P6/4KB2 w", "f1b5", "Bb5|bb5"),
        ("4k3/8/8/8/8/8/1P6/4KB2 w", "f1c4", "bc4|BC4|Cc4"),
    ];
    for (fen, uci, texts) in forms {
        texts.split('|').for_each(|text| assert_eq!(read(fen, text), uci, "{text}"));
    }
}

#[test]
fn the_notation_settles_what_a_latin_k_means() {
    let position = BUSY.parse().unwrap();
    let mover = |notation: Notation| notation.read_move(&position, "Kfd2").map(|mv| mv.to_string()).ok();
    assert_eq!((mover(Notation::Russian), mover(Notation::San)), (Some("f3d2".into()), None));
}

#[test]
fn an_illegal_move_is_explained_by_its_rule() {
    let cases = [
        (BUSY, "Nd2", "the knights on b1 and f3 can both go there"),
        (BUSY, "ed", "the pawns on e2 and e5 can both go there"),
        (
            BUSY,
            "b8",
            "a pawn that reaches the last rank must become a queen, rook, bishop or knight, as in e8=Q or e7e8q",
        ),
        (BUSY, "Kg1", "no king can go to g1"),
        (START, "Nd5", "no knight can go to d5"),
        (START, "Bc4", "the pawn on e2 is in the way"),
        (START, "e5", "a pawn cannot go from e2 to e5"),
        (START, "Bg1-f3", "the piece on g1 is a knight, not a bishop"),
        (START, "--", "a player may not pass"),
        ("4k3/8/8/8/8/8/8/4K3 w", "fg", "no pawn on the f-file can capture on the g-file"),
        ("4r2k/8/8/8/8/8/4N3/4K3 w", "Nc3", "the knight on e2 is pinned: the move would put its own king in check"),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b", "Kh8", "the game has already ended in checkmate"),
    ];
    for (fen, text, rule) in cases {
        assert_eq!(read(fen, text), rule);
    }
}
