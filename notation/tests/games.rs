//! Whole texts, as people save them.

use urok_notation::{Notation, ReadErrorKind, ReadOptions, Reader, Record};

const LESSON_SHORT: &str = "1. e4 g5 2. Кf3 f6? 3. К:g5! fg?? 4. Фh5Х";
const LESSON_LONG: &str = "1. e2-e4 g7-g5 2. Кg1-f3 f7-f6? 3. Кf3:g5! f6:g5?? 4. Фd1-h5Х";

/// Each game's main line in UCI, or its error.
fn read_with(bytes: &[u8], options: ReadOptions) -> Vec<String> {
    let describe = |record: Record| record.to_text(Notation::Uci).trim().into();
    Reader::new(bytes, options).map(|game| game.map_or_else(|error| error.to_string(), describe)).collect()
}

fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    read_with(text.as_ref(), ReadOptions::default())
}

fn record(text: impl AsRef<[u8]>) -> Record {
    let mut games = Vec::from_iter(Reader::new(text.as_ref(), ReadOptions::default()));
    assert_eq!(games.len(), 1);
    games.remove(0).unwrap()
}

fn movetext(text: &str) -> String {
    record(text).to_pgn().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn russian_is_spelled_as_the_lesson_does() {
    assert_eq!(record(LESSON_LONG).to_text(Notation::Russian).trim(), LESSON_SHORT);
    assert_eq!(record(LESSON_SHORT).to_text(Notation::RussianLong).trim(), LESSON_LONG);
}

#[test]
fn the_layout_of_the_moves_does_not_matter() {
    let layouts = [
        "1.e4 e5 2.Nf3 Nc6 3.Bb5",
        "e4 e5\nNf3 Nc6\n\nBb5",
        "1) e4, e5\r2) Nf3, Nc6\r3) Bb5",
        "1. e4 1. … e5 2.\u{A0}Nf3 2...Nc6\n3.\nBb5",
        "1. e4 - e5\n2. Nf3 - Nc6\n3. Bb5",
        "1. e2 – e4 e7 – e5 2. Ng1 — f3 Nb8−c6 3. Bf1‑b5",
        "No;White;Black\n1;e4;e5\n2;Nf3;Nc6\n3;Bb5;\n4;;",
        "\"No\",\"White\",\"Black\"\n\"1\",\"e4\",\"e5\"\n\"2\",\"Nf3\",\"Nc6\"\n\"3\",\"Bb5\",\"\"",
        "| 1 | e4 | e5 | 3 | Bb5 | |\n| 2 | Nf3 | Nc6 | 4 | | |",
        "1. liga, 12.03.2020\nde la Bourdonnais - McDonnell 1-0\n1858\nБелые: Иванов\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5",
        "My best game (so far): 1. e4 e5 2. Nf3 Nc6 3. Bb5",
        "1. e4 e5\nThe open game.\n2. Nf3 (the usual move) Nc6 3. Bb5 and Black resigned",
    ];
    for layout in layouts {
        assert_eq!(read(layout), ["e2e4 e7e5 g1f3 b8c6 f1b5"], "{layout}");
    }
}

#[test]
fn games_need_no_tags_or_results_between_them() {
    for text in ["1. e4 e5 1. d4 e6", "1. e4 e5 1:0 d4 e6", "e4 e5\n\nd4 e6", "e2e4 e7e5\nd2d4 e7e6"] {
        assert_eq!(read(text), ["e2e4 e7e5", "d2d4 e7e6"], "{text}");
    }
    let names =
        Reader::new("A\n1. e4 e5\nB\n1. d4".as_bytes(), ReadOptions::default()).map(|game| game.unwrap().name());
    assert_eq!(Vec::from_iter(names.flatten()), ["A", "B"]);
}

#[test]
fn the_encoding_is_found_from_prose_or_from_the_moves_alone() {
    use encoding_rs::{KOI8_R, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    let samples = [
        (WINDOWS_1251, "Урок первый\n1. Кf3"),
        (KOI8_R, "Урок первый\n1. Кf3"),
        (WINDOWS_1251, "1. e4 e5 2. Сc4"),
        (KOI8_R, "1. e4 e5 2. Сc4"),
        (KOI8_R, "Белые: Крg1.\nЧерные: Крg8."),
        (WINDOWS_1250, "Přátelská partie, Plzeň\n1. Jf3"),
        (KOI8_R, "1. е4 е5"),
        (WINDOWS_1252, "Hübner – Peña\n1. e4 d5 2. e×d5 ½-½"),
    ];
    for (encoding, text) in samples {
        assert_eq!(record(encoding.encode(text).0), record(text), "{}: {text}", encoding.name());
    }
}

#[test]
fn the_users_language_decides_the_encoding_of_a_few_accents() {
    let mut options = ReadOptions::default();
    options.usual_notation = Some(Notation::Czech);
    let (bytes, ..) = encoding_rs::WINDOWS_1250.encode("Plzeň 1950\n1. Jf3");
    assert_eq!(Reader::new(&*bytes, options).next().unwrap().unwrap().name().unwrap(), "Plzeň 1950");
}

#[test]
fn unicode_is_read_with_or_without_a_byte_order_mark() {
    for text in [LESSON_SHORT.into(), format!("\u{FEFF}{LESSON_SHORT}")] {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), text.clone().into_bytes()] {
            assert_eq!(record(bytes), record(LESSON_SHORT));
        }
    }
}

#[test]
fn an_encoding_may_show_late_or_change_within_a_file() {
    let legacy = encoding_rs::WINDOWS_1251.encode(LESSON_SHORT).0;
    let games = read(["1. d4 *\r\n".repeat(20_000).as_bytes(), &legacy, b"\n\n", LESSON_SHORT.as_bytes()].concat());
    assert_eq!(games[20_000..], [read(LESSON_SHORT), read(LESSON_SHORT)].concat());
}

#[test]
fn options_override_the_guesses() {
    let mut options = ReadOptions::default();
    let either = "1. e4 e5 2. Ke2";
    assert_eq!(read(either), ["e2e4 e7e5 e1e2"], "English wins a tie");
    assert_eq!(read(either.replace('K', "К")), ["e2e4 e7e5 g1e2"], "a Cyrillic letter is Russian");
    assert_eq!(read("1. e4 e5 2. Ke2 Kc6"), ["e2e4 e7e5 g1e2 b8c6"], "only the Russian reading is legal");
    options.notation = Some(Notation::Russian);
    assert_eq!(read_with(either.as_bytes(), options), ["e2e4 e7e5 g1e2"]);
    options.encoding = "windows-1251".parse().ok();
    assert_eq!(Reader::new(&b"\xC4\n1. e4"[..], options).next().unwrap().unwrap().name().unwrap(), "Д");
}

#[test]
fn a_fault_owns_up_to_a_guess_at_the_language() {
    let guess =
        |text: &str| match Reader::new(text.as_bytes(), ReadOptions::default()).next().unwrap().unwrap_err().kind() {
            ReadErrorKind::Move { guessed, .. } => *guessed,
            other => panic!("{other:?}"),
        };
    assert_eq!(guess("1. e4 e5 2. Sd5"), Some(Notation::Czech));
    assert!(guess("1. Jf3 Кf6 2. Jc3 Лg8").is_some());
}

#[test]
fn a_listing_gives_castling_rights_and_the_side_to_move() {
    let men = "Белые: Крe1, Ла1 и h2,\nпп. а2, b2 (5). Чёрные: Кр e8, Лh8, п. h7.";
    let board = "4k2r/7p/8/8/8/8/PP5R/R3K3";
    for (rest, state) in [("", "w Qk - 0 1"), ("\nХод черных.", "b Qk - 0 1"), (" 25... 0-0", "b Qk - 0 25")] {
        assert_eq!(record(format!("Задача 1. {men}{rest}")).start().to_string(), format!("{board} {state}"));
    }
    let written = "Белые: Крe1, Лa1, Лh2, пп. a2, b2.\nЧерные: Крe8, Лh8, п. h7.\n\n*\n";
    assert_eq!(record(men).to_text(Notation::Russian), written);
}

#[test]
fn epd_says_which_answers_solve_it() {
    let problem = record("6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8# Ra7; am Ra7; id \"a; b\"; fmvn 30;");
    let solves = |uci| problem.epd().is_solved_by(problem.start().parse_move(uci).ok(), None);
    assert_eq!([solves("a1a8"), solves("a1a7"), solves("a1a2")], [Some(true), Some(false), Some(false)]);
    assert_eq!((problem.epd().id(), problem.start().fullmove_number()), (Some("a; b"), 30));
    let mate = record("6k1/5ppp/8/8/8/8/8/R3K3 w - - bm #2;");
    assert_eq!([1, 3].map(|moves| mate.epd().is_solved_by(None, Some(moves))), [Some(true), Some(false)]);
}

#[test]
fn pgn_loses_nothing() {
    let moves = "{first} 1. e4 $1 $14 {a} {b} (1. d4 d5 (1... f5 $200) 2. c4) ({why not} 1. c4) 1... -- 2. d4 1-0";
    assert_eq!(movetext(moves), moves);
    assert_eq!(movetext("1. e4! += Z0 ; a } b\n2. d4 ½:½ agreed"), "1. e4 $1 $14 -- {a ｝ b} 2. d4 {agreed} 1/2-1/2");
    assert_eq!(movetext("1. e4 {see\n[Event \"x\"]\n} *"), "1. e4 {see [Event \"x\"]} *");
    assert_eq!(movetext("1. e4 Белые сдались. 0:1"), "1. e4 {Белые сдались.} 0-1");
    let tags =
        record("[Zeta \"1\"] [White \"A \\\"B\\\" \\\\\"]\n[Black “C”]\n[Site \"C:\\\"]\n[Event \"a \"b\" c\"]\n*")
            .to_pgn();
    let expected =
        [r#"[White "A \"B\" \\"]"#, r#"[Black "C"]"#, r#"[Site "C:\\"]"#, r#"[Event "a \"b\" c"]"#, r#"[Zeta "1"]"#];
    expected.iter().for_each(|tag| assert!(tags.contains(tag), "{tag} in {tags}"));
}

#[test]
fn chess960_castles_by_its_own_rules_with_or_without_its_tag() {
    let game = "[FEN \"bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1\"]\n1. Nf3 Nf6 2. Ne3 Ne6 3. d3 d6 4. Qd2 Qd7 5. O-O-O";
    assert!(read(game)[0].ends_with(" g1f1"));
    assert!(record(game).to_pgn().contains("[Variant \"Chess960\"]"));
}

#[test]
fn an_error_names_its_place_and_spares_the_other_games() {
    let faults = [
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2 *", "3. Nd2: the knights on b1 and f3 can both go there"),
        ("1. e4 Nf9 *", "1... Nf9: this is not a move in English, Russian, Czech, figurine or UCI notation"),
        ("1. e4 {open", "the comment that opens here is never closed with `}`"),
        ("1. e4 (1. d4 *", "the variation that opens here is never closed with `)`"),
        ("[Variant \"Atomic\"] 1. e4 *", "the variant `Atomic` is not supported, only standard chess and Chess960"),
        ("[FEN \"8/8/8/8/8/8/8/4K3 w\"] *", "Black has no king"),
        ("[FEN \"open", "a tag is written [Name \"value\"], and `[FEN \"open` is not"),
    ];
    for (fault, message) in faults {
        let text = format!("[Event \"1\"]\n1. c4 *\n[Event \"2\"]\n{fault}\n\n[Event \"3\"]\n1. g3 {{fine}} *");
        assert_eq!(read(text), ["c2c4", &format!("line 4, game 2: {message}"), "g2g3"]);
    }
}

#[test]
fn a_slip_is_an_error_and_never_taken_for_prose() {
    for text in [
        "1. e9 e5",
        "[Event \"?\"]\n\n1. xyz",
        "[Event \"?\"]\n\nsome words *",
        "e4\ne5\nNf33\nNc6",
        "1. e4 e5 2. Nf",
        "1. e4 e5\n2. Nf Nc6",
        "1. e4 e5\n2. Nf",
        "Белые: Крg1, Лz1. Черные: Крg8.",
    ] {
        assert!(read(text)[0].starts_with("line "), "{text}: {:?}", read(text));
    }
}

#[test]
fn a_move_that_a_score_sheet_skips_is_missed() {
    assert_eq!(
        read("1. e4 d5 2. d4 3. c5 c4"),
        ["line 1, game 1: Black's move 2 is missing: the next move is numbered 3"]
    );
    assert_eq!(read("1. e4 e5\n3. Nf3"), ["line 2, game 1: White's move 2 is missing: the next move is numbered 3"]);
    assert_eq!(read("[Event \"?\"] 1. e4 e5 3. Nf3"), ["e2e4 e7e5 g1f3"]);
}

#[test]
fn a_stray_line_in_a_list_of_positions_is_an_error_and_a_title_is_not() {
    let between = |lines: [&str; 2]| read(lines.map(|line| format!("{line}\n4k3/8/8/8/8/8/8/4K2R w K -\n")).concat());
    assert_eq!(between(["", "oops"]), ["", "line 3, game 2: `oops` is not a position in FEN or EPD", ""]);
    assert_eq!([between(["", "# note"]), between(["One", "Two"])], [["", ""]; 2]);
}

#[test]
fn the_moves_before_an_error_are_kept() {
    let error = Reader::new(&b"1. e4 e5 2. Ke3 Nc6"[..], ReadOptions::default()).next().unwrap().unwrap_err();
    assert_eq!(error.into_readable_part().unwrap().to_text(Notation::Uci), "e2e4 e7e5\n");
}

#[test]
fn a_text_without_a_game_says_so() {
    for bytes in [&b""[..], b"Dear Ann,\nsee you at 5.\n", b"PK\x03\x04\x14\0\x06\0\x08\0"] {
        assert!(read(bytes)[0].starts_with("no game"), "{bytes:?}");
    }
}

#[test]
fn a_game_past_a_limit_is_refused_and_the_next_is_read() {
    let nested = |depth| format!("1. e4 {}{} *\n", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(movetext(&nested(100)).matches('(').count(), 100);
    let shuffle = format!("1. {} *\n", "Nf3 Nf6 Ng1 Ng8 ".repeat(130_000));
    let comment = format!("1. e4 {{{}}} *\n", "word ".repeat(900_000));
    for (game, limit) in [(nested(101), "100 deep"), (shuffle, "2 MB"), (comment, "2 MB")] {
        let games = read(game + "1. d4 *");
        assert!(games[0].contains(limit), "{:.100}", games[0]);
        assert_eq!(games[1..], ["d2d4"]);
    }
}
