//! A line, taken a word at a time.

/// Unlike `split_whitespace`, it can give the rest of the line as it was typed.
#[derive(Clone, Copy)]
pub(super) struct Words<'a>(pub(super) &'a str);

impl<'a> Words<'a> {
    pub(super) fn rest(self) -> &'a str {
        self.0.trim()
    }

    /// Takes the next word if it is `keyword`, in any letter case.
    pub(super) fn take_keyword(&mut self, keyword: &str) -> bool {
        self.next_if(|word| word.eq_ignore_ascii_case(keyword)).is_some()
    }

    pub(super) fn next_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        self.clone().next().filter(|word| is_wanted(word)).and_then(|_| self.next())
    }

    /// Consumes the words up to and including `keyword`, and returns those before it, joined by single spaces.
    pub(super) fn take_until(&mut self, keyword: &str) -> String {
        Vec::from_iter(self.take_while(|word| !word.eq_ignore_ascii_case(keyword))).join(" ")
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start();
        let word;
        (word, self.0) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        (!word.is_empty()).then_some(word)
    }
}

/// Parses an integer of any size, saturating at the limits of `i64`.
pub(super) fn number(word: &str) -> Option<i64> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};

    word.parse().map(Some).unwrap_or_else(|error: std::num::ParseIntError| match error.kind() {
        PosOverflow => Some(i64::MAX),
        NegOverflow => Some(i64::MIN),
        _ => None,
    })
}
