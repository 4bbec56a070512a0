//! A cursor over text that treats look-alike characters, such as Latin and Cyrillic `K`, as the same.

use urok_movegen::{File, Rank};

/// White space, and the invisible characters that word processors and web pages leave between words.
pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0F}' | '\u{FEFF}')
}

pub(crate) fn ends_word(character: char) -> bool {
    is_separator(character) || matches!(character, '(' | ')' | '{' | '}' | '[' | ']' | ';')
}

/// What may stand between two words and says nothing.
pub(crate) fn is_separator(character: char) -> bool {
    is_space(character) || matches!(character, ',' | '.' | '…' | '|') || is_quote(character)
}

pub(crate) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„' | '«' | '»' | '″' | '＂')
}

pub(crate) fn at_word_end(cursor: Cursor) -> bool {
    cursor.peek().is_none_or(ends_word)
}

/// The Latin capital or ASCII sign that a character looks like.
#[inline]
pub(crate) fn fold(character: char) -> char {
    match character {
        '\0'..='\x7F' => character.to_ascii_uppercase(),
        'а'..='я' => latin_twin(char::from_u32(u32::from(character) - 0x20).unwrap_or(character)),
        'А'..='Я' => latin_twin(character),
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{AD}' => '-',
        '×' => 'X',
        _ if is_space(character) => ' ',
        _ => character,
    }
}

fn latin_twin(capital: char) -> char {
    match capital {
        'А' => 'A',
        'В' => 'B',
        'С' => 'C',
        'Е' => 'E',
        'К' => 'K',
        'О' => 'O',
        'Р' => 'P',
        'Х' => 'X',
        _ => capital,
    }
}

/// The text that is still to be read. A step that fails reads nothing.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a>(pub &'a str);

impl<'a> Cursor<'a> {
    pub fn peek(self) -> Option<char> {
        self.0.chars().next()
    }

    /// What has been read since `start`.
    pub fn since(self, start: Cursor<'a>) -> &'a str {
        &start.0[..start.0.len() - self.0.len()]
    }

    /// Runs several steps, and leaves the cursor where it was if they fail.
    pub fn attempt<T>(&mut self, steps: impl FnOnce(&mut Cursor<'a>) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        steps(&mut ahead).inspect(|_| *self = ahead)
    }

    /// Reads one character if `read` accepts it. Look-alikes are not folded.
    pub fn take<T>(&mut self, read: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let mut characters = self.0.chars();
        read(characters.next()?).inspect(|_| self.0 = characters.as_str())
    }

    pub fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let start = *self;
        self.0 = self.0.trim_start_matches(belongs);
        self.since(start)
    }

    pub fn digits(&mut self) -> &'a str {
        self.take_while(|digit| digit.is_ascii_digit())
    }

    pub fn skip_spaces(&mut self) {
        self.take_while(is_space);
    }

    /// Reads whatever looks like `text`, in either case.
    #[inline]
    pub fn eat(&mut self, text: &str) -> bool {
        let mut characters = self.0.chars();
        let found = text.chars().all(|due| characters.next().is_some_and(|next| fold(next) == fold(due)));
        if found {
            self.0 = characters.as_str();
        }
        found
    }

    #[inline]
    pub fn eat_any(&mut self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.eat(text))
    }

    pub fn file(&mut self) -> Option<File> {
        self.take(|letter| File::from_letter(fold(letter).to_ascii_lowercase()))
    }

    pub fn rank(&mut self) -> Option<Rank> {
        self.take(Rank::from_digit)
    }
}
