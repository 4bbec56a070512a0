//! What single words give away, in English, Russian, Czech and German.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::cursor::{Cursor, fold, is_quote, is_space};
use crate::language::PieceSign;

/// What a word says of the moves near it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cue {
    /// Any moves after it are only what might have followed.
    Resignation,
    /// Another way for a game to end.
    Ending,
    /// It brings up a move that was not played.
    Supposition,
    /// The same, even if it follows the move.
    Conditional,
    /// It ends a supposition.
    Contrast,
    /// It tells of a move that was played.
    Narration,
}

/// A word that ends in `-` stands for all that start so.
const CUES: [(Cue, &str); 6] = [
    (Cue::Resignation, "resign- сдал- сдаю- vzdal- vzdáv- aufg- gab"),
    (Cue::Ending, "res draw drawn time flag ничья время remíza čas remis zeit"),
    (
        Cue::Supposition,
        "if or better stronger worse instead also threat- idea plan- intend- prepar- because view possible try \
        compare если или лучше сильнее хуже вместо также гроз- угро- идея идеей план- готов- ввиду из-за можно \
        возможно следовало нельзя kdyby pokud nebo lépe lepší silnější místo také hroz- myšlenk- plán- pro kvůli \
        možné nelze wenn falls oder besser stärker statt auch droh- wegen möglich",
    ),
    (Cue::Conditional, "would could should might fails бы wäre würde hätte scheitert"),
    (Cue::Contrast, "but yet но однако ale však aber doch"),
    (
        Cue::Narration,
        "played opened replied answered responded continued followed came chose went сыграл- ответил- продолж- \
        последовал- избрал- выбрал- zahrál- odpověděl- pokračoval- následoval- zvolil- spielte antwortete folgte",
    ),
];
/// In letters.
const LONGEST_STEM: usize = 10;
/// Their full stop ends no sentence.
const ABBREVIATIONS: &str = "e.g. i.e. cf. vs. напр. т.е. ср. např. tj. z.b. bzw. vgl.";
const VOWELS: &str = "aeiouyáéěíóúůýäöüаеёиоуыэюя";

impl Cue {
    pub fn of(word: &str) -> Option<Cue> {
        static BY_WORD: LazyLock<HashMap<&str, Cue>> = LazyLock::new(|| {
            CUES.iter().flat_map(|&(cue, words)| words.split(' ').map(move |word| (word, cue))).collect()
        });
        let word = word.trim_matches(|sign: char| !sign.is_alphabetic()).to_lowercase();
        let mut stems =
            word.char_indices().take(LONGEST_STEM).map(|(at, last)| [&word[..at + last.len_utf8()], "-"].concat());
        BY_WORD.get(word.as_str()).or_else(|| stems.find_map(|stem| BY_WORD.get(stem.as_str()))).copied()
    }
}

pub(in crate::read) fn ends_game(word: &str) -> bool {
    matches!(Cue::of(word), Some(Cue::Resignation | Cue::Ending))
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
