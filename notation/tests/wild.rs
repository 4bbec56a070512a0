//! Games as books, web pages and old databases have them.

use urok_notation::{Notation, ReadOptions, Reader, Record};

const ITALIAN: &str = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6";

/// Each game's main line without numbers, or its error; and all notes.
fn read(text: &str) -> (String, Vec<String>) {
    let mut reader = Reader::new(text.as_bytes(), ReadOptions::default());
    let mut games = Vec::new();
    let mut notes = Vec::new();
    while let Some(game) = reader.next() {
        notes.extend(reader.notes().iter().map(ToString::to_string));
        games.push(game.map_or_else(|error| error.to_string(), |record| main_line(&record)));
    }
    (games.join(" | "), notes)
}

fn main_line(record: &Record) -> String {
    let moves = record.positions().zip(record.plies());
    let spelled =
        moves.map(|(position, ply)| ply.played().map_or("--".into(), |mv| Notation::San.spell(&position, mv)));
    Vec::from_iter(spelled).join(" ")
}

fn record(text: &str) -> Record {
    Reader::new(text.as_bytes(), ReadOptions::default()).next().unwrap().unwrap()
}

fn movetext(text: &str) -> String {
    record(text).to_pgn().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

/// Shows all texts that break a rule, and not only the first.
#[track_caller]
fn check<'a>(texts: impl IntoIterator<Item = &'a str>, rule: impl Fn(&str, &str, &[String]) -> bool) {
    let readings = texts.into_iter().map(|text| (text, read(text)));
    let wrong = readings.filter(|(text, (games, notes))| !rule(text, games, notes));
    let wrong = Vec::from_iter(wrong.map(|(text, (games, notes))| format!("{text:?}\n    {games} {notes:?}")));
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[track_caller]
fn all_give(moves: &str, texts: &[&str]) {
    check(texts.iter().copied(), |_, games, notes| games == moves && notes.is_empty());
}

#[track_caller]
fn all_give_with_a_note(moves: &str, texts: &[&str]) {
    check(texts.iter().copied(), |_, games, notes| games == moves && !notes.is_empty());
}

/// Each text after the first moves of the Italian game, up to `3. Bc4`.
fn after_the_bishop(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|text| format!("1. e4 e5 2. Nf3 Nc6 3. Bc4{text}")).collect()
}

fn as_strs(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

#[test]
fn a_last_pair_of_zeros_is_the_result_where_the_game_shows_it() {
    let tagged = |moves| format!("[Event \"?\"]\n[Result \"0-0\"]\n\n{moves}\n\n[Event \"?\"]\n\n1. d4 *");
    let ready = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";
    for (moves, played) in [
        ("0-0".into(), ""),
        ("1. e4 0-0".into(), "e4"),
        ("1. e4 e5 2. 0-0".into(), "e4 e5"),
        (format!("{ready} 4. d3 0-0"), "e4 e5 Nf3 Nf6 Bc4 Bc5 d3"),
        (format!("{ready} 4. 0-0 0-0 {{both were late}}"), "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O"),
        (format!("{ready} 4. 0-0 0-0\n0-0"), "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O"),
        (format!("{ready} 4. O-O0-0"), "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O"),
        (format!("{ready}0-0"), "e4 e5 Nf3 Nf6 Bc4 Bc5"),
    ] {
        all_give(&format!("{played} | d4"), &[&tagged(moves)]);
    }
    assert_eq!(movetext(&tagged("1. e4 0-0".into())), "1. e4 {0-0} *");
    all_give_with_a_note("e4 e5 Nf3 Nf6 Bc4 Bc5", &[&format!("{ready} 0-0"), &format!("[White \"A\"]\n{ready}\n0–0")]);
    all_give_with_a_note("e4 e5 Nf3 Nf6 Bc4 Bc5 O-O", &[&format!("{ready} 4. O-O 0-0")]);
    all_give("e4 e5 | d4", &["1. e4 e5 0:0 1. d4", "1. e4 e5 ½-0 1. d4", "1. e4 e5 +:- 1. d4", "1. e4 e5 -:- 1. d4"]);
}

#[test]
fn a_last_pair_of_zeros_is_castling_where_the_game_shows_it() {
    let ready = "1. e4 e5 2. Кf3 Кf6 3. Сc4 Сc5 4.";
    all_give("e4 e5 Nf3 Nf6 Bc4 Bc5 O-O", &[&format!("{ready} 0-0"), &format!("{ready} 0-0 1-0")]);
    all_give("e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O", &[&format!("{ready} 0-0 0-0"), &format!("{ready} O-O 0-0 *")]);
    all_give("e4 e5 Nf3 Nf6 Bc4 Bc5 d3 O-O", &[&format!("{ready} d3 0-0")]);
    all_give_with_a_note("e4 e5 Nf3 Nf6 Bc4 Bc5 d3 O-O", &[&format!("[Result \"1-0\"]\n{ready} d3 0-0")]);
}

#[test]
fn a_move_numbered_zero_splits_no_game() {
    all_give(
        "e4 e5 Nf3 Nc6",
        &[
            "0. e4 e5 1. Nf3 Nc6",
            "0. e4 e5\n\n1. Nf3 Nc6",
            "0.e4 0...e5 1.Nf3 1...Nc6",
            "0 e4 e5\n1 Nf3 Nc6",
            "[Event \"?\"]\n\n0. e4 e5\n\n1. Nf3 Nc6 *",
            "1. e4 e5 0. Nf3 Nc6",
            "0... {start} 1. e4 e5 2. Nf3 Nc6",
        ],
    );
    all_give("Kd7 e4 Ke6", &["4k3/8/8/8/8/8/4P3/4K3 b - - 0 0\n0... Kd7\n\n1. e4 Ke6"]);
    all_give("e4 e5 Nf3 | d4 d5 c4", &["0. e4 e5 1. Nf3\n0. d4 d5 1. c4", "0. e4 e5 1. Nf3\n\n1. d4 d5 2. c4"]);
}

#[test]
fn a_damaged_last_move_is_an_error() {
    let moves = "N n Nz Кфб Nf Nfb Nf9 Nfg Nx Nxe Nf66 Ncs B Bc Be Bxf R Q K e ex exf0 O O- O-O- 0- 0-0- Кр Кf К Сс С Jf Sf ♞ ♞f Nf?";
    let places = [" _", "\n_", "\n\n_\n", " _ *", "\n_ 1-0", " _ {text}", " 3... _", "\n3..._", " Aims at f7. 3... _"];
    let texts = moves.split(' ').flat_map(|damaged| places.map(|place| place.replace('_', damaged)));
    let texts = after_the_bishop(&as_strs(&Vec::from_iter(texts)));
    let tagged = Vec::from_iter(texts.iter().map(|text| format!("[Event \"?\"]\n\n{text}")));
    check(as_strs(&texts).into_iter().chain(as_strs(&tagged)), |_, games, _| games.contains(", game 1: 3... "));
    let others = after_the_bishop(&[
        "\nNfb\n\n1. d4",
        " Nfb White is better.",
        "\nxf6",
        " Bc5 4. N",
        " Bc5 4. N Nf6",
        " Bc5\n4. c",
    ]);
    check(as_strs(&others), |_, games, _| games.contains("this is not a move"));
}

#[test]
fn a_novelty_and_a_last_word_are_no_damaged_moves() {
    let endings =
        ["N", "!N", " $146", " TN", " draw", " Good!", "\nDraw", "\nThe end", "\n\nEnd", " 1-0 Bad", " resigns"];
    all_give("e4 e5 Nf3 Nc6 Bc4", &as_strs(&after_the_bishop(&endings)));
    assert_eq!(movetext("1. e4 N e5 2. Ke2 Ke7 3. Ke1N"), "1. e4 $146 e5 2. Ke2 Ke7 3. Ke1 $146 *");
    assert_eq!(record("1. e4 N e5N").to_text(Notation::San), "1. e4 N e5 $146\n");
}

#[test]
fn prose_may_name_squares_and_moves() {
    let texts = after_the_bishop(&[
        " The bishop looks at f7. 3... Bc5 4. c3 and d4 will follow. 4... Nf6",
        " The bishop looks at f7. Bc5 4. c3 Nf6",
        " The bishop looks at f7. Bc5 4. c3 White wants d4. Nf6",
        "\nThe bishop looks at f7.\nBc5\n4. c3 Nf6",
        " aims at f7 3... Bc5 4. c3 Nf6",
        " f7 is weak. 3... Bc5 4. c3 Nf6",
        " d5 is ruled out. 3... Bc5 d4 is ruled out too. 4. c3 Nf6",
        "\nf7 is the target.\n3... Bc5\n4. c3 Nf6\ne4 hangs now.",
        " Now 3... Nf6 would allow 4. Ng5. 3... Bc5 4. c3 Nf6",
        " Better is 3. Bb5 a6 4. Ba4. 3... Bc5 4. c3 Nf6",
        ". 3. Bb5 is the Spanish. 3... Bc5 4. c3 Nf6",
        " Aims at f7. 3... Nf6 is met by 4. Ng5. 3... Bc5 4. c3 Nf6",
        " Bc5 Also 3... Nf6 4. Ng5 d5 is playable. 4. c3 Nf6",
        " Bc5 White threatens 4. d4. 4. c3 Nf6",
        " Bc5 4. c3 Threatening 5. d4! 4... Nf6",
        " Bc5 4. c3 Black may try 4... d6, or 4... Qe7 with ...d6. 4... Nf6",
        " Bc5 Solid; it guards d4. 4. c3 Nf6",
        " Bad move, say some. 3... Bc5 4. c3 Nf6",
        " -- the Italian, known since 1500 -- 3... Bc5 4. c3 Nf6",
        " - a good move, e.g. 3... d6 4. d4. 3... Bc5 4. c3 Nf6",
        " good 3... Bc5 ok\n4. c3 Nf6",
        " The f7-pawn is weak :( 3... Bc5 4. c3 Nf6",
        "\n\nThe Italian. After 3... Nf6 4. Ng5 play is sharp.\n\n3... Bc5 4. c3\n\nPreparing d4.\n\n4... Nf6\n\nAttacking e4.",
        "\nBlack has a choice: he may play\n3... Nf6 4. Ng5 d5, with a\nfight, or keep calm.\n3... Bc5 4. c3 Nf6",
        "\n3... Nf6 4. Ng5 is sharp.\n3... Bc5 4. c3 Nf6",
        "\nThe bishop looks at f7. 3... Bc5\nIt looks at f2. 4. c3 Nf6",
        " Bc5\n3... Nf6 4. Ng5 was Smith – Jones, 1-0.\n4. c3 Nf6",
        " Bc5 4. c3 Nf6 White resigned in view of 5. d4 exd4. 0-1",
        " Bc5 4. c3 Nf6 White resigned. 5. d4 exd4 would follow.",
        " Bc5 4. c3 Nf6 0-1 White resigned, as 5. d4 fails.",
        " Bc5 4. c3 Nf6 0-1 (5. d4 exd4)",
        " Bc5 4. c3 Nf6 0-1\n5. d4 exd4 would follow.",
        " Bc5 4. c3 Nf6 Now 5. d4 would be strong.",
        " Bc5; 4. c3 Nf6;",
        " Bc5 With the idea Nf6! 4. c3 Planning d4. (4. b4 Bxb4) 4... Nf6",
        " Bc5\nAn old line (Smith – Jones,\n1-0). 4. c3 Nf6",
        "\nBlack has more than one good answer to this move, and\n3... Nf6 4. Ng5 is one of them.\n3... Bc5 4. c3 Nf6",
    ]);
    all_give(ITALIAN, &as_strs(&texts));
    all_give(
        ITALIAN,
        &[
            "1. e4 Also good is 1. d4. 1... e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6",
            "1. e4\n\n1. d4 is as good.\n\n1... e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6",
            "1. e4 e5\nCompare 1. d4 d5 2. c4, a gambit.\n2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6",
            "The game began 1. e4 e5\n2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6",
            "White opened 1. e4.\nBlack replied 1... e5.\n2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6",
            "e4 e5 Nf3 The knight attacks e5. Nc6 Bc4 Bc5 c3 Nf6",
            "1. e4 e5 2. Кf3 Кc6 3. Сc4 Грозит 4. Кg5, и пункт f7 слаб. 3... Сc5 Лучше, чем 3... Кf6. 4. c3 С идеей d4. 4... Кf6",
            "1. e2-e4 e7-e5\n2. Кg1-f3 Кb8-c6\n3. Сf1-c4 …\nСлон идёт к f7.\n3. … Сf8-c5\n4. c2-c3 Кg8-f6\nБелые сдались ввиду 5. d4 ed.",
            "1.e4 e5 2.Jf3 Jc6 3.Sc4 Střelec míří na f7. 3...Sc5 Po 3...Jf6 přijde 4.Jg5. 4.c3 s myšlenkou d4. 4...Jf6",
            "1.e4 e5 2.Sf3 Sc6 3.Lc4 Der Läufer zielt auf f7. 3...Lc5 4.c3 Es droht 5.d4. 4...Sf6",
        ],
    );
    let two = "1. e4 Best. 1... e5 It holds d4. 2. Nf3\n\nGame 2\n1. d4 Solid. 1... d5\nIt holds e4. 2. c4\n\n1. c4";
    all_give("e4 e5 Nf3 | d4 d5 c4 | c4", &[two]);
}

#[test]
fn prose_becomes_a_comment_word_for_word() {
    assert_eq!(
        movetext("1. e4 It takes d5 (and f5), e.g. after\n1... Nf6 2. e5; not check. 1... e5 White resigns. 0-1"),
        "1. e4 {It takes d5 (and f5), e.g. after 1... Nf6 2. e5; not check.} 1... e5 {White resigns.} 0-1"
    );
}

#[test]
fn a_doubt_about_prose_is_told() {
    let played = after_the_bishop(&[
        " and Black answered 3... Bc5, then came 4. c3 Nf6.",
        " Bc5 4. c3 with pressure 4... Nf6",
        " attacks the pawn Bc5 4. c3 Nf6",
        " Bc5 4. c3 Nf6 Nfsix",
        " Bc5 better 3... Nf6 4. c3 Nf6 1-0",
        " Bc5 4. c3 Nf6 Theory goes on 5. d4 exd4.",
    ]);
    all_give_with_a_note(ITALIAN, &as_strs(&played));
    all_give_with_a_note("e4 e5 Nf3", &["1. e4\ne5 the usual reply\n2. Nf3"]);
    all_give_with_a_note(ITALIAN, &["[Event \"?\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 It eyes f7. 3... Bc5 4. c3 Nf6 *"]);
}

#[test]
fn prose_hides_no_missing_or_illegal_move() {
    let texts = after_the_bishop(&[
        " It eyes f6. 4. c3 Nf6",
        " It eyes f7.\n4. c3 Nf6",
        " Better than 3... Nf6 is this. 3... Bc4 4. c3",
        " It eyes f7. 3... Bcs 4. c3 Nf6",
    ]);
    check(as_strs(&texts), |_, games, _| games.starts_with("line "));
}

#[test]
fn a_variation_may_have_words_and_square_brackets() {
    let cases = [
        ("(quieter is 2. Nc3)", "({quieter is} 2. Nc3) 2..."),
        ("(or 2. f4 exf4 with a gambit)", "({or} 2. f4 exf4 {with a gambit}) 2..."),
        ("(если 2. f4, то 2... ef)", "({если} 2. f4 {то} 2... exf4) 2..."),
        ("(2. f4 exf4, Spassky – Fischer 1960)", "(2. f4 exf4 {Spassky – Fischer 1960}) 2..."),
        ("(the gambit\n2. f4 is\nsharper)", "({the gambit} 2. f4 {is sharper}) 2..."),
        ("(attacking e5)", "{attacking e5} 2..."),
        ("(e5 hangs)", "{e5 hangs} 2..."),
        ("(with the idea 3. d4)", "{with the idea 3. d4} 2..."),
        ("Sound. (2. f4 exf4) 2...", "{Sound.} (2. f4 exf4) 2..."),
        ("[2. f4 exf4]", "(2. f4 exf4) 2..."),
        ("\n[2. f4 exf4 (2... d5 [2... Bc5])]\n", "(2. f4 exf4 (2... d5 (2... Bc5))) 2..."),
        ("[Sharper is 2. f4]", "({Sharper is} 2. f4) 2..."),
        ("[2.f4 exf4; 2.d4;\n2.Bc4]", "(2. f4 exf4) (2. d4) (2. Bc4) 2..."),
        ("[the usual move]", "{the usual move} 2..."),
        ("[%clk 0:01:00]", "{[%clk 0:01:00]} 2..."),
    ];
    for (written, read_as) in cases {
        for heading in ["", "[Event \"?\"]\n\n"] {
            let text = format!("{heading}1. e4 e5 2. Nf3 {written} Nc6 *");
            assert_eq!(movetext(&text), format!("1. e4 e5 2. Nf3 {read_as} Nc6 *"), "{text}");
        }
    }
}

#[test]
fn markdown_and_html_are_passed_over() {
    all_give(
        "e4 e5 Nf3 Nc6",
        &[
            "# A game\n\n**1. e4** e5 **2. Nf3** Nc6",
            "**1.** e4 **e5** **2.** *Nf3*! _Nc6_ **1-0**",
            "*1. e4 e5* __2. Nf3__ ***Nc6*** *",
            "`1. e4 e5` `2. Nf3 Nc6`",
            "Look:\n\n```pgn\n[Event \"a_b\"]\n\n1. e4 e5 2. Nf3 Nc6 *\n```\n\nThat is all.",
            "```\n1. e4 e5\n2. Nf3 Nc6\n```",
            "> [Event \"?\"]\n>\n> 1. e4 e5\n> 2. Nf3 Nc6 *",
            "* 1. e4 e5\n* 2. Nf3 Nc6\n\n* * *",
            "- 1. e4 e5\n- 2. Nf3 Nc6\n\n---",
            "Title\n=====\n1\\. e4 e5  \n2\\. Nf3 Nc6",
            "| # | White | Black |\n|--:|:---|---|\n| 1. | e4 | e5 |\n| 2. | **Nf3** | Nc6 |",
            "| No | White | Black | Note |\n|--|--|--|--|\n| 1 | e4 | e5 | Holds d4 |\n| 2 | Nf3 | Nc6 | Guards e5 |",
            "### 1. e4 e5\n\nBoth hold d4.\n\n### 2. Nf3 Nc6",
            "1. e4 e5 [the open game](https://example.org/a_(b)) [2. Nf3](/moves/2) Nc6",
            "1. e4 e5\n\n![Diagram](board.png)\n\n2. Nf3 Nc6",
            "**1. e4** and now 1... c5 is sharp, but here **1... e5** was met by **2. Nf3**, and not 2. f4, and **2... Nc6**.",
            "[Event \"?\"]\n\n**1. e4** e5 **2. Nf3** Nc6 *",
            "<p><b>1.&nbsp;e4</b> e5<br>2.&nbsp;Nf3 <i>Nc6</i></p>",
        ],
    );
    assert_eq!(record("## My **first** win\n1. e4").name().unwrap(), "My first win");
    assert_eq!(movetext("**1. e4** {*so* _good_} *"), "1. e4 {*so* _good_} *");
}

#[test]
fn german_has_its_letters_and_yields_to_czech() {
    let german = "1. e4 d5 2. exd5 c6 3. dxc6 Sf6 4. cxb7 Ld7 5. bxa8D Dc8 6. Ke2 Tg8\n";
    assert_eq!(read(german), ("e4 d5 exd5 c6 dxc6 Nf6 cxb7 Bd7 bxa8=Q Qc8 Ke2 Rg8".into(), vec![]));
    assert_eq!(record(german).to_text(Notation::German), german);
    all_give("e4 e5 Nf3", &["1. e4 e5 2. Sf3"]);
    all_give("e4 e5 Bc4", &["1. e4 e5 2. Sc4"]);
    all_give("e4 e5 Qh5", &["1. e4 e5 2. Dh5"]);
    let both = "1. e4 e5 2. Se2";
    assert_eq!(read(both), ("e4 e5 Be2".into(), vec!["line 1, game 1: read as Czech, but legal in German too".into()]));
    let mut options = ReadOptions::default();
    options.notation = Some(Notation::German);
    assert_eq!(main_line(&Reader::new(both.as_bytes(), options).next().unwrap().unwrap()), "e4 e5 Ne2");
}

#[test]
fn a_result_a_mark_or_a_number_may_touch_a_move() {
    let cases = [
        ("1. f3 e5 2. g4 Qh4#0-1", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("1. e4 e51-0", "1. e4 e5 1-0"),
        ("1. e4 e51/2-1/2", "1. e4 e5 1/2-1/2"),
        ("1. e4 e5!½-½", "1. e4 e5 $1 1/2-1/2"),
        ("1. e4 e5*", "1. e4 e5 *"),
        ("1. e4 e5 $11-0", "1. e4 e5 $1 1-0"),
        ("1. e4 $1e5 2. Nf3$14Nc6 $2$17d4", "1. e4 $1 e5 2. Nf3 $14 Nc6 $2 $17 3. d4 *"),
        ("1. e4!e5 2. Nf3!?Nc6±3.d4", "1. e4 $1 e5 2. Nf3 $5 Nc6 $16 3. d4 *"),
        ("1.e4 e52.Nf3Nc6", "1. e4 e5 2. Nf3 Nc6 *"),
        ("4k3/P7/8/8/8/8/8/R3K2R w KQ - 1. O-O0-1", "1. O-O 0-1"),
        ("4k3/P7/8/8/8/8/8/R3K2R w KQ - 1. 0-0-01-0", "1. O-O-O 1-0"),
        ("4k3/P7/8/8/8/8/8/R3K2R w KQ - 1. a8=N1-0", "1. a8=N 1-0"),
    ];
    for (text, moves) in cases {
        assert_eq!(movetext(text), moves, "{text}");
    }
}

#[test]
fn an_editors_mark_is_kept_as_a_comment() {
    for mark in ["RR", "TN", "<>", "$300", "$99999999999", "→", "↑", "⇆", "Δ", "⌓", "><", "<=", "@", "⊕", "+0.35"]
    {
        assert_eq!(movetext(&format!("[Event \"?\"] 1. e4 {mark} e5 *")), format!("1. e4 {{{mark}}} 1... e5 *"));
    }
    let marks = ["RR", "<>", "$300", "→", "=/∞", "+--", "!!!", "~=", "[]", "(D)", "[#]"];
    let texts = marks.map(|mark| format!("1. e4{mark} e5 {mark} 2. {mark} Nf3 ({mark} 2. f4) Nc6 {mark}"));
    all_give("e4 e5 Nf3 Nc6", &as_strs(&texts));
}

#[test]
fn a_tag_may_lack_a_quote_or_have_the_wrong_one() {
    let values =
        ["\"A b]", "A b\"]", "A b]", "\"A b\"", "“A b”]", "\"A b”]", "„A b“]", "«A b»]", "'A b']", "‘A b’]", "“A b]"];
    for value in values {
        for gap in ["\n", " "] {
            let text = format!("[White {value}{gap}[Black {value}{gap}[Round \"1\"]{gap}[Site {value}\n1. e4 *");
            let game = record(&text);
            assert_eq!(["White", "Black", "Site"].map(|name| game.tag(name)), [Some("A b"); 3], "{text}");
            all_give("e4", &[&text]);
        }
    }
    assert_eq!(record("[White \"O'Kelly [GM]]\n1. e4").tag("White"), Some("O'Kelly [GM]"));
    all_give("e4 | d4", &["[Event \"a]\n1. e4\n[Event b\"] 1. d4"]);
    all_give_with_a_note("e4", &["[Event \"?\"]\n[White \"cut off\n[Black \"B\"]\n\n1. e4 *"]);
}

#[test]
fn a_fen_may_end_in_a_semicolon() {
    let fen = "4k3/8/8/8/8/8/4P3/4K3 w - -";
    let starts = [
        "[FEN \"_ 0 1;\"]\n",
        "[FEN \"_;\"]\n",
        "[FEN \"_ 0 1 ; \"]\n",
        "[FEN \"_ bm e4; id x;\"]\n",
        "_ 0 1;\n",
        "_ 0 1; ",
    ];
    all_give("e4 Kd7", &as_strs(&starts.map(|start| start.replace('_', fen) + "1. e4 Kd7 *")));
    assert!(record(&format!("[FEN \"{fen} 0 1;\"] *")).to_pgn().contains(&format!("[FEN \"{fen} 0 1\"]")));
}

#[test]
fn epd_may_set_a_check_apart_or_lack_a_semicolon() {
    let fen = "6k1/5ppp/8/8/8/8/2P5/R3K3 w - -";
    for (written, clean) in [
        ("bm Ra8 +;", "bm Ra8+;"),
        ("bm Ra8 # !; dm 1", "bm Ra8#!; dm 1;"),
        ("bm Ra8# dm 1;", "bm Ra8#; dm 1;"),
        ("bm Ra8 c4 c3 c0 \"bm  x\" id \"a\" am Ra7", "bm Ra8 c4 c3; c0 \"bm  x\"; id \"a\"; am Ra7;"),
        ("bm 1. Ra8 or 1.c4; id test am 1;", "bm 1. Ra8 or 1.c4; id test am 1;"),
        ("bm Ra8 Ra7 Ra6", "bm Ra8 Ra7 Ra6;"),
    ] {
        let problem = record(&format!("{fen} {written}"));
        assert_eq!(problem.epd().to_line(problem.start()), format!("{fen} {clean}"));
        let solves = |uci| problem.epd().is_solved_by(problem.start().parse_move(uci).ok(), Some(1));
        assert_eq!([solves("a1a8"), solves("a1a2")], [Some(true), Some(false)], "{written}");
    }
}

#[test]
fn damage_beside_the_main_line_costs_only_itself() {
    let damages = [
        "}",
        ")",
        "]",
        "{a}}",
        "{a {b} c}",
        "lost its brace}",
        "(2. f4 exf4))",
        "2. f4 exf4)",
        "(2. Bb6 d6)",
        "(2. f4 exf4 3. Nf9 g5)",
        "(2. f4 Ke6 (2... d5) 3. d4)",
        "(2. f4 exf4 (2... Qh5) 3. Nf3)",
        "(2... d6 3. d4)",
        "((2. d4) 2. f4)",
        "(2. Nfb)",
        "(2. f4 exf4",
        "(2. f4 exf4 2...",
        "(2. f4 (2. d4) exf4 3. Nf3 2...",
    ];
    for heading in ["\n\n", "[Event \"?\"]\n\n"] {
        let texts =
            damages.map(|damage| format!("{heading}1. e4 e5\n2. Nf3 {damage} Nc6 3. Bb5 *\n\n{heading}1. d4 *"));
        check(as_strs(&texts), |_, games, notes| {
            games == "e4 e5 Nf3 Nc6 Bb5 | d4" && notes.first().is_some_and(|note| note.starts_with("line 4, game 1: "))
        });
    }
    all_give_with_a_note("e4 e5 | d4", &["(1. d4) 1. e4 e5 * 1. d4", "} 1. e4 e5 * ) 1. d4", "1. e4 e5 *\n}\n1. d4"]);
    assert_eq!(movetext("1. e4 (1. d4 d5 2. Ke3 {why} e6) e5"), "1. e4 (1. d4 d5 {2. Ke3 why e6}) 1... e5 *");
}
