//! Marks such as `!?` and `±`, by their numbers in PGN.

use std::fmt;

use crate::GameResult;
use crate::cursor::Cursor;

/// A numeric annotation glyph: `$2` is `?`. It displays as its usual sign, if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Nag(pub u8);

/// The signs for each NAG; the first is used for writing. No sign is a prefix of a later one, so the first match is
/// right.
const SIGNS: [(u8, &[&str]); 16] = [
    (3, &["!!", "‼"]),
    (4, &["??", "⁇"]),
    (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]),
    (1, &["!"]),
    (2, &["?"]),
    (7, &["□"]),
    (13, &["∞", "~"]),
    (14, &["⩲", "+=", "+/="]),
    (15, &["⩱", "=+", "=/+"]),
    (16, &["±", "+/-"]),
    (17, &["∓", "-/+"]),
    (18, &["+-"]),
    (19, &["-+"]),
    (10, &["="]),
    (146, &["N"]),
];

impl Nag {
    /// `!`
    pub const GOOD: Nag = Nag(1);
    /// `?`
    pub const MISTAKE: Nag = Nag(2);
    /// `??`
    pub const BLUNDER: Nag = Nag(4);
    /// `?!`
    pub const DUBIOUS: Nag = Nag(6);

    /// `N`
    pub(crate) const NOVELTY: Nag = Nag(146);

    /// Whether it is one of the six made of `!` and `?`, of which a move has at most one.
    pub fn judges_move(self) -> bool {
        (1..=6).contains(&self.0)
    }

    /// Reads a sign, or `$` and a number.
    pub(crate) fn read(cursor: &mut Cursor) -> Option<Nag> {
        let numbered = cursor.attempt(|cursor| {
            cursor.eat("$").then_some(())?;
            let start = *cursor;
            let digits = cursor.digits();
            // In `$11-0`, the last digit is the result's.
            let before_last = Cursor(&start.0[digits.len().saturating_sub(1)..]);
            if GameResult::starts_at(before_last) {
                *cursor = before_last;
            }
            cursor.since(start).parse().ok()
        });
        numbered.or_else(|| SIGNS.iter().find(|(_, forms)| cursor.eat_any(forms)).map(|&(number, _)| number)).map(Nag)
    }
}

impl fmt::Display for Nag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match SIGNS.iter().find(|(number, _)| *number == self.0) {
            Some((_, forms)) => f.write_str(forms[0]),
            None => write!(f, "${}", self.0),
        }
    }
}
