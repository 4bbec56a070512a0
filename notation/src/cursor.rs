//! Reading text as the eye does, for which letters that look alike are the same.

use urok_movegen::{File, Rank};

/// The Latin letter or ASCII sign that a character looks like.
pub(crate) fn fold(character: char) -> char {
    const CYRILLIC: &str = "асеорхАВСЕКОРХ";
    const LATIN: &[u8] = b"aceopxABCEKOPX";
    match character {
        _ if character.is_ascii() => character,
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{AD}' => '-',
        '×' => 'x',
        _ if is_space(character) => ' ',
        _ => CYRILLIC.chars().position(|twin| twin == character).map_or(character, |index| LATIN[index].into()),
    }
}

/// White space, and what word processors and web pages leave unseen between words.
pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0F}' | '\u{FEFF}')
}

/// Like [`fold`], and blind to case as well.
pub(crate) fn fold_case(character: char) -> char {
    if character.is_ascii() {
        return character.to_ascii_uppercase();
    }
    fold(character.to_uppercase().next().unwrap_or(character)).to_ascii_uppercase()
}

/// The text that is still to be read. A step that fails reads nothing.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a>(pub &'a str);

impl<'a> Cursor<'a> {
    /// The next character, folded.
    pub fn peek(self) -> Option<char> {
        self.0.chars().next().map(fold)
    }

    /// What has been read since `start`.
    pub fn since(self, start: Cursor<'a>) -> &'a str {
        &start.0[..start.0.len() - self.0.len()]
    }

    /// Runs several steps as one.
    pub fn attempt<T>(&mut self, steps: impl FnOnce(&mut Cursor<'a>) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        steps(&mut ahead).inspect(|_| *self = ahead)
    }

    /// Reads one character, as it stands.
    pub fn take<T>(&mut self, read: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let mut characters = self.0.chars();
        read(characters.next()?).inspect(|_| self.0 = characters.as_str())
    }

    pub fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let start = *self;
        self.0 = self.0.trim_start_matches(belongs);
        self.since(start)
    }

    pub fn skip_spaces(&mut self) {
        self.take_while(is_space);
    }

    /// Reads whatever looks like `text`, in either case.
    pub fn eat(&mut self, text: &str) -> bool {
        let mut characters = self.0.chars();
        let found = text.chars().all(|due| characters.next().is_some_and(|next| fold_case(next) == fold_case(due)));
        if found {
            self.0 = characters.as_str();
        }
        found
    }

    pub fn eat_any(&mut self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.eat(text))
    }

    pub fn file(&mut self) -> Option<File> {
        self.take(|letter| File::from_letter(fold_case(letter).to_ascii_lowercase()))
    }

    pub fn rank(&mut self) -> Option<Rank> {
        self.take(Rank::from_digit)
    }
}
