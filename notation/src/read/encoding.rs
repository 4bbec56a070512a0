//! Which encoding a text is in.

use std::borrow::Cow;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{ISO_8859_2, KOI8_R, KOI8_U, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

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

/// UTF-16 shows even without a byte-order mark: in Latin and Cyrillic text, every other byte is nearly zero.
pub(super) fn sniff_utf16(head: &[u8]) -> Option<Encoding> {
    let mostly_small = |offset| 4 * head.iter().skip(offset).step_by(2).filter(|&&byte| byte <= 4).count() > head.len();
    match (mostly_small(0), mostly_small(1)) {
        (true, false) => Some(Encoding(UTF_16BE)),
        (false, true) => Some(Encoding(UTF_16LE)),
        _ => None,
    }
}

/// Decodes a text that is in UTF-8, in a one-byte encoding, or joined from files in both.
pub(super) struct Guesser {
    /// The first lines that were not UTF-8.
    sample: Vec<u8>,
    /// How long the sample was at the last guess.
    judged: usize,
    guess: &'static encoding_rs::Encoding,
}

impl Guesser {
    const ENOUGH: usize = 16 * 1024;

    pub fn new() -> Guesser {
        Guesser { sample: Vec::new(), judged: 0, guess: WINDOWS_1252 }
    }

    pub fn decode<'a>(&mut self, block: &'a [u8]) -> Cow<'a, str> {
        if let Ok(text) = str::from_utf8(block) {
            return text.into();
        }
        let lines = || block.split_inclusive(|&byte| byte == b'\n');
        let (valid, invalid): (Vec<_>, Vec<_>) =
            lines().filter(|line| !line.is_ascii()).partition(|line| str::from_utf8(line).is_ok());
        self.learn_from(&invalid, block);
        // Two letters of a one-byte encoding may pass for one of UTF-8 by chance, but hardly twice in a line.
        let is_no_accident =
            |text: &str| valid.len() > invalid.len() || text.matches(|sign: char| !sign.is_ascii()).count() != 1;
        let decode_line = |line| match str::from_utf8(line) {
            Ok(text) if is_no_accident(text) => text.into(),
            _ => self.guess.decode_without_bom_handling(line).0,
        };
        lines().map(decode_line).collect::<String>().into()
    }

    fn learn_from(&mut self, lines: &[&[u8]], block: &[u8]) {
        let room = Guesser::ENOUGH - self.sample.len();
        self.sample.extend(lines.iter().copied().flatten().take(room));
        if self.sample.len() >= 2 * self.judged {
            (self.guess, self.judged) = (guess(&self.sample, has_czech_moves(block)), self.sample.len());
        }
    }
}

/// Moves are no prose, and mislead a detector that knows languages. So it only decides among the encodings that make
/// the most chess of the text.
fn guess(sample: &[u8], is_czech: bool) -> &'static encoding_rs::Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, true);
    let by_language = match detector.guess(is_czech.then_some(b"cz"), Utf8Detection::Deny) {
        relative if relative == KOI8_U => KOI8_R,
        relative if relative == ISO_8859_2 => WINDOWS_1250,
        other => other,
    };
    let merit = |&encoding: &&'static encoding_rs::Encoding| {
        (count_chess_words(&encoding.decode_without_bom_handling(sample).0), encoding == by_language)
    };
    // The last wins a tie.
    [KOI8_R, WINDOWS_1251, WINDOWS_1250, WINDOWS_1252].into_iter().max_by_key(merit).unwrap_or(WINDOWS_1252)
}

/// A few accented letters look much the same in Western and Central European text, and the moves tell them apart.
fn has_czech_moves(block: &[u8]) -> bool {
    let is_move =
        |bytes: &[u8], pieces: &[u8]| matches!(*bytes, [piece, b'a'..=b'h', b'1'..=b'8'] if pieces.contains(&piece));
    let count = |pieces: &[u8]| block.windows(3).filter(|bytes| is_move(bytes, pieces)).count();
    count(b"JSVD") > count(b"NBRQ")
}

fn count_chess_words(text: &str) -> usize {
    let is_notation = |sign: char| "КрФЛСХаесхabcdefghx12345678:×-–—".contains(sign);
    let is_move = |word: &str| word.chars().all(is_notation) && word.contains(|sign: char| sign.is_ascii_digit());
    let words = text.split(|sign: char| sign.is_whitespace() || ".,!?+#()".contains(sign));
    words.filter(|word| !word.is_ascii() && (is_move(word) || ["Белые:", "Черные:", "½-½"].contains(word))).count()
}
