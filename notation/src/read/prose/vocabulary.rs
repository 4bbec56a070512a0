//! What single words give away, in English, Russian, Czech and German.

use crate::cursor::{Cursor, fold, is_quote, is_space};
use crate::language::PieceSign;

// A word that ends in `-` stands for all that start so.

/// After these, any moves are only what might have followed.
const RESIGNATIONS: &str = "resign- сдал- сдаю- vzdal- vzdáv- aufg- gab";
const OTHER_ENDINGS: &str = "res draw drawn time flag ничья время remíza čas remis zeit";
/// These make a move a supposition even if they follow it.
const CONDITIONALS: &str = "would could should might fails бы wäre würde hätte scheitert";
/// These bring up a move that was not played.
const SUPPOSITIONS: &str = "if or better stronger worse instead also threat- idea plan- intend- prepar- because view \
    possible try compare если или лучше сильнее хуже вместо также гроз- угро- идея идеей план- готов- ввиду из-за можно \
    возможно следовало нельзя kdyby pokud nebo lépe lepší silnější místo také hroz- myšlenk- plán- pro kvůli možné \
    nelze wenn falls oder besser stärker statt auch droh- wegen möglich";
/// These tell of a move that was.
const NARRATIONS: &str = "played opened replied answered responded continued followed came chose went сыграл- ответил- \
    продолж- последовал- избрал- выбрал- zahrál- odpověděl- pokračoval- následoval- zvolil- spielte antwortete folgte";
/// These end a supposition.
const CONTRASTS: &str = "but yet но однако ale však aber doch";
/// Their full stop ends no sentence.
const ABBREVIATIONS: &str = "e.g. i.e. cf. vs. напр. т.е. ср. např. tj. z.b. bzw. vgl.";

const VOWELS: &str = "aeiouyáéěíóúůýäöüаеёиоуыэюя";

/// A word is compared without its case and the signs around it.
fn is_among(list: &str, word: &str) -> bool {
    let word = word.trim_matches(|sign: char| !sign.is_alphabetic()).to_lowercase();
    list.split(' ').any(|known| known.strip_suffix('-').map_or(word == known, |stem| word.starts_with(stem)))
}

pub(in crate::read) fn ends_game(word: &str) -> bool {
    resigns(word) || is_among(OTHER_ENDINGS, word)
}

pub(super) fn resigns(word: &str) -> bool {
    is_among(RESIGNATIONS, word)
}

pub(super) fn is_conditional(word: &str) -> bool {
    is_among(CONDITIONALS, word)
}

pub(super) fn supposes(word: &str) -> bool {
    is_conditional(word) || is_among(SUPPOSITIONS, word)
}

pub(super) fn contrasts(word: &str) -> bool {
    is_among(CONTRASTS, word)
}

pub(super) fn narrates(word: &str) -> bool {
    is_among(NARRATIONS, word)
}

/// Whether the text ends where a sentence does. The dots of `...d5` belong to the move that follows.
pub(in crate::read) fn ends_sentence(text: &str) -> bool {
    let is_filling = |sign: char| is_space(sign) || is_quote(sign) || matches!(sign, ')' | ']');
    let text = text.strip_suffix("...").or(text.strip_suffix('…')).unwrap_or(text).trim_end_matches(is_filling);
    let tail = text[text.ceil_char_boundary(text.len().saturating_sub(16))..].to_lowercase();
    let last_word = tail.rsplit([' ', '(']).next().unwrap_or_default();
    text.ends_with(['.', '!', '?', '…', '|', '}']) && !ABBREVIATIONS.split(' ').any(|short| short == last_word)
}

/// Whether a word could be what is left of a move, as `N`, `Be` and `Bcs` could.
pub(in crate::read) fn may_be_damaged_move(word: &str) -> bool {
    let (has_piece, rest) = split_piece(word);
    let starts_with_file = Cursor(rest.trim_start_matches(['x', ':'])).file().is_some();
    let has_vowel = rest.to_lowercase().contains(|sign| VOWELS.contains(sign));
    let is_garbled = has_piece && rest.chars().count() <= 3 && (starts_with_file || !has_vowel);
    let is_cut_off = word.chars().count() <= 5 && rest.chars().all(is_part_of_move);
    is_damaged_move(word) || is_garbled || is_cut_off || ["n", "q", "r", "O", "o"].contains(&word)
}

pub(super) fn starts_with_piece(word: &str) -> bool {
    split_piece(word).0
}

/// Whether a word is what is left of a move, and no word of any language: `Nfb`, `Bx`, `O-`, `Nf9`.
pub(super) fn is_damaged_move(word: &str) -> bool {
    let signs = Vec::from_iter(word.chars().take(9));
    let (_, rest) = split_piece(word);
    let has_square = signs.windows(2).any(|pair| pair[0].is_lowercase() && pair[1].is_ascii_digit());
    // As in `f7-pawn`.
    let has_noun = signs.windows(4).any(|run| run.iter().all(|sign| sign.is_lowercase()));
    let is_unspeakable =
        !rest.is_empty() && rest.chars().all(|sign| is_part_of_move(sign) && !matches!(fold(sign), 'A' | 'E'));
    let is_castling = Cursor(word).eat_any(&["O-", "0-"]);
    (2..=8).contains(&signs.len()) && (has_square && !has_noun || is_unspeakable && !rest.ends_with(':') || is_castling)
}

fn split_piece(word: &str) -> (bool, &str) {
    let mut cursor = Cursor(word.trim_end_matches(['!', '?', '+', '#']));
    let has_piece = !word.starts_with(char::is_lowercase) && PieceSign::read(&mut cursor).is_some();
    (has_piece, cursor.0)
}

fn is_part_of_move(sign: char) -> bool {
    !sign.is_uppercase() && matches!(fold(sign), 'A'..='H' | 'X' | ':' | '-' | '=' | '0'..='9')
}
