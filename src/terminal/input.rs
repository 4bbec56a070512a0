//! What a line typed at the prompt means, in any of the languages.

use urok_coach::internal::bare_move;
use urok_movegen::{Move, Position};
use urok_notation::Notation;
use urok_words::internal::Words;
use urok_words::{InWords, Language};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Hint,
    Undo,
    Moves,
    Board,
    Draw,
    Resign,
    Threat,
    Flip,
    Help,
    Quit,
    Yes,
    No,
}

/// Gives a keyword's spellings in one language, with commas between them.
type Spellings = fn(Words) -> String;

const KEYWORDS: [(Keyword, Spellings); 12] = [
    (Keyword::Hint, Words::command_hint),
    (Keyword::Undo, Words::command_undo),
    (Keyword::Moves, Words::command_moves),
    (Keyword::Board, Words::command_board),
    (Keyword::Draw, Words::command_draw),
    (Keyword::Resign, Words::command_resign),
    (Keyword::Threat, Words::command_threat),
    (Keyword::Flip, Words::command_flip),
    (Keyword::Help, Words::command_help),
    (Keyword::Quit, Words::command_quit),
    (Keyword::Yes, Words::command_yes),
    (Keyword::No, Words::command_no),
];

impl Keyword {
    pub fn parse(line: &str) -> Option<Keyword> {
        let typed = line.to_lowercase();
        let is_spelled_so = |spellings: Spellings| {
            Language::ALL.iter().any(|language| spellings(language.words()).split(", ").any(|word| word == typed))
        };
        KEYWORDS.into_iter().find_map(|(keyword, spellings)| is_spelled_so(spellings).then_some(keyword))
    }
}

/// The move that a line means, or the sentence that says why it is none.
pub fn read_move(line: &str, position: &Position, notation: Notation, words: Words) -> Result<Move, String> {
    notation.read_move(position, &bare_move(line)).map_err(|error| match error.is_unreadable() {
        true => words.unknown_input(&format!("{line:.40}")),
        false => words.refused_move(line, &error.in_words(words.language)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_spelling_is_a_move_or_means_two_things() {
        for (keyword, spellings) in KEYWORDS {
            for language in Language::ALL {
                for word in spellings(language.words()).split(", ") {
                    assert_eq!(Keyword::parse(&word.to_uppercase()), Some(keyword), "{word}");
                    let as_move = language.notation().read_move(&Default::default(), word);
                    assert!(as_move.is_err_and(|error| error.is_unreadable()), "{word}");
                }
            }
        }
    }

    #[test]
    fn the_help_lists_only_words_that_work() {
        for language in Language::ALL {
            let help = language.words().play_help();
            let listed = help.lines().skip(1).filter_map(|line| Keyword::parse(line.split_whitespace().next()?));
            assert_eq!(Vec::from_iter(listed), KEYWORDS.map(|(keyword, _)| keyword)[..10]);
        }
    }
}
