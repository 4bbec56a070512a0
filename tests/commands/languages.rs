use std::collections::BTreeSet;

use crate::{LESSON, assert_has, urok, urok_in};

/// Those of three letters or more. A move has a digit, or is shorter.
fn words_of(text: &str) -> BTreeSet<String> {
    let words = text.split(|sign: char| !sign.is_alphanumeric());
    words
        .filter(|word| word.chars().count() > 2 && word.chars().all(char::is_alphabetic))
        .map(str::to_lowercase)
        .collect()
}

/// What a reader or a screen reader gets of a page.
fn readable_text(page: &str) -> String {
    let (markup, scripts) = page.split_once("</style>").unwrap().1.split_once("<script").unwrap();
    let games = scripts.split_once("</script>").unwrap().0;
    let between_tags = markup.split('<').filter_map(|part| Some(part.split_once('>')?.1));
    let mut texts = Vec::from_iter(between_tags);
    for start in ["aria-label=\"", "title=\"", "\"text\":\"", "\"spoken\":\"", "\"name\":\"", "\"details\":\""] {
        let values = [markup, games].into_iter().flat_map(|part| part.split(start).skip(1));
        texts.extend(values.filter_map(|rest| rest.split('"').next()));
    }
    texts.join(" ")
}

#[track_caller]
fn assert_no_english_is_left(text_in: impl Fn(&str) -> String) {
    let english = words_of(&text_in("--lang=en"));
    assert!(english.len() > 5);
    let russian = words_of(&text_in("--lang=ru"));
    assert_eq!(Vec::from_iter(russian.iter().filter(|word| word.is_ascii())), [] as [&String; 0]);
    let czech = words_of(&text_in("--lang=cs"));
    assert_eq!(Vec::from_iter(czech.intersection(&english).filter(|&word| word != "urok")), [] as [&String; 0]);
}

#[test]
fn a_review_and_its_page_have_no_english_left() {
    let games = format!("{LESSON}\n\n1. e4 e5 2. Ba6 bxa6 3. Qh5 Nf6 4. Qxf7+ Kxf7 0-1");
    let review = |format: &str, language: &str| urok(&["review", "--depth=4", format, language], &games).stdout;
    assert_no_english_is_left(|language| review("--format=text", language));
    assert_no_english_is_left(|language| readable_text(&review("--format=html", language)));
    assert_has(&review("--format=text", "--lang=ru"), &["3... fg?? допускает мат в 1 ход: 4. Фh5Х"]);
}

#[test]
fn a_game_has_no_english_left() {
    let typed = "помощь\na1b2\n0-0\n!!!\nходы\nназад\nподсказка\na1a8\n!!!\nда\n";
    let fen = "--fen=6k1/5ppp/8/8/8/8/8/R3K3 w";
    assert_no_english_is_left(|language| {
        let screen = urok(&["play", fen, language], typed).stdout;
        typed.lines().fold(screen, |screen, line| screen.replace(&format!(" {line}\n"), "\n"))
    });
}

#[test]
fn commands_work_in_every_language_whichever_is_spoken() {
    for resign in ["resign", "СДАЮСЬ", "vzdávám", "vzdavam"] {
        assert_has(&urok(&["play"], &format!("{resign}\n")).stdout, &["White resigns"]);
    }
}

#[test]
fn faults_are_told_in_the_language_and_the_notation_follows_it() {
    let run = urok(&["convert", "--lang=cs", "-", "missing.pgn"], "1. e4 e5 2. Ke3");
    assert_has(
        &run.stderr,
        &["řádek 1, partie 1: 2. Ke3: král nemůže táhnout z e1 na e3", "missing.pgn: takový soubor"],
    );
    let analyse =
        |flags: &[&str]| urok(&[&["analyse", "--depth=2"], flags].concat(), "6k1/5ppp/8/8/8/8/8/R3K3 w").stdout;
    assert_has(&analyse(&["--lang=cs"]), &["hloubka 2  1. Va8#"]);
    assert_has(&analyse(&["--lang=cs", "--notation=san"]), &["hloubka 2  1. Ra8#"]);
}

#[test]
fn a_text_that_the_guessed_encoding_garbles_names_the_flag() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("dos.txt"), b"1. e4 e5 2. \x8Af3 \x8Ac6 3. d4").unwrap();
    assert_has(&urok_in(folder.path(), &["convert", "dos.txt"], "").stderr, &["--encoding"]);
    assert_has(&urok_in(folder.path(), &["convert", "--encoding=cp866", "dos.txt"], "").stdout, &["2. Nf3 Nc6"]);
}
