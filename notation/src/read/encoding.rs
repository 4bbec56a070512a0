//! Which encoding a text is in.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{KOI8_R, UTF_16BE, UTF_16LE, WINDOWS_1251};

use crate::Notation;
use crate::language::Language;
use crate::written::WrittenMove;

/// A character encoding, read from a name such as `utf-8`, `windows-1251` or `koi8-r`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

/// A name that is not that of an [`Encoding`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("not a known encoding; try utf-8, utf-16, windows-1250, windows-1251, windows-1252 or koi8-r")]
#[non_exhaustive]
pub struct UnknownEncoding;

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Encoding, UnknownEncoding> {
        encoding_rs::Encoding::for_label_no_replacement(name.as_bytes()).map(Encoding).ok_or(UnknownEncoding)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// Detects UTF-16 without a byte-order mark: in Latin and Cyrillic text, every other byte is at most 4.
pub(super) fn sniff_utf16(head: &[u8]) -> Option<Encoding> {
    let mostly_small = |offset| 4 * head.iter().skip(offset).step_by(2).filter(|&&byte| byte <= 4).count() > head.len();
    match (mostly_small(0), mostly_small(1)) {
        (true, false) => Some(Encoding(UTF_16BE)),
        (false, true) => Some(Encoding(UTF_16LE)),
        _ => None,
    }
}

/// Decodes the lines that are not UTF-8, by chardetng's guess.
pub(super) struct Guesser {
    detector: EncodingDetector,
    /// chardetng takes its hint as a country's top-level domain.
    country: Option<&'static [u8]>,
    pub guess: Option<Encoding>,
}

impl Guesser {
    pub fn new(hint: Notation) -> Guesser {
        let country = match hint.language() {
            Language::English => None,
            Language::Russian => Some(&b"ru"[..]),
            Language::Czech => Some(&b"cz"[..]),
            Language::German => Some(&b"de"[..]),
        };
        Guesser { detector: EncodingDetector::new(Iso2022JpDetection::Deny), country, guess: None }
    }

    pub fn decode<'a>(&mut self, block: &'a [u8]) -> Cow<'a, str> {
        if let Ok(text) = str::from_utf8(block) {
            return text.into();
        }
        let lines = || block.split_inclusive(|&byte| byte == b'\n');
        let legacy = Vec::from_iter(lines().filter(|line| str::from_utf8(line).is_err())).concat();
        self.detector.feed(&legacy, false);
        let guess = of_russian_moves(&legacy).unwrap_or(self.detector.guess(self.country, Utf8Detection::Deny));
        self.guess = Some(Encoding(guess));
        let decode_line =
            |line| str::from_utf8(line).map_or_else(|_| guess.decode_without_bom_handling(line).0, Cow::from);
        String::from_iter(lines().map(decode_line)).into()
    }
}

/// The Cyrillic encoding in which the bytes contain a Russian move, if any. chardetng needs prose to guess from, and a
/// bare list of moves has none.
fn of_russian_moves(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let is_russian_move =
        |word: &str| word.starts_with(['К', 'Ф', 'Л', 'С', 'а', 'с', 'е']) && WrittenMove::parse(word).is_some();
    [WINDOWS_1251, KOI8_R].into_iter().find(|encoding| {
        let (text, _) = encoding.decode_without_bom_handling(bytes);
        text.split(|sign: char| sign.is_whitespace() || ".,;!?()".contains(sign)).any(is_russian_move)
    })
}
