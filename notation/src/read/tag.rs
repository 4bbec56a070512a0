//! PGN's tags, with the slips that programs and people make in them.

use crate::cursor::{Cursor, is_quote, is_space};

/// Without any quote, only the name tells a tag from a remark in square brackets.
const USUAL_NAMES: &str = "Event Site Date Round White Black Result FEN SetUp Variant ECO Opening WhiteElo BlackElo \
    Annotator PlyCount TimeControl Termination EventDate";
/// How far the end of a faulty tag is looked for.
const LONGEST_FAULTY_VALUE: usize = 1000;

pub(super) fn starts_with_tag(text: &str) -> bool {
    read_name(&mut Cursor(text.trim_start_matches(is_space))).is_some()
}

/// Reads a tag up to its value, and gives its name.
pub(super) fn read_name<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    cursor.eat("[").then(|| cursor.skip_spaces())?;
    let name = cursor.take_while(|sign| sign.is_alphanumeric() || "_-+#=:".contains(sign));
    let is_spaced = !cursor.take_while(is_space).is_empty();
    let lacks_first_quote = || {
        let (value, _) = bounded(cursor.0).split_once(']').unwrap_or_default();
        let has_last_quote = value.ends_with(is_quote) && value.matches(is_quote).count() == 1;
        // `[White resigns]` and `[Black is better]` are remarks.
        let is_remark = ["White", "Black"].contains(&name) && value.starts_with(char::is_lowercase);
        has_last_quote || USUAL_NAMES.split(' ').any(|usual| usual == name) && !is_remark
    };
    let is_tag =
        cursor.0.starts_with(is_quote) || is_spaced && (cursor.0.starts_with(opens_value) || lacks_first_quote());
    (!name.is_empty() && is_tag).then_some(name)
}

/// Reads the rest of a tag. `None` if nothing shows where it ends.
pub(super) fn read_value(cursor: &mut Cursor) -> Option<String> {
    cursor.attempt(read_sound_value).or_else(|| cursor.attempt(read_faulty_value))
}

fn read_sound_value(cursor: &mut Cursor) -> Option<String> {
    cursor.eat("\"").then_some(())?;
    let mut is_escaped = false;
    let end = cursor.0.find(|sign| {
        let is_end = sign == '"' && !is_escaped;
        is_escaped = sign == '\\' && !is_escaped;
        is_end
    })?;
    let value = unescape(&cursor.0[..end]);
    *cursor = Cursor(cursor.0[end + 1..].trim_start_matches(is_space).strip_prefix(']')?);
    Some(value)
}

/// Many programs do not escape quotes, so a quote before `]` ends the value. Failing that, either of the two does.
fn read_faulty_value(cursor: &mut Cursor) -> Option<String> {
    let opener = cursor.take(|sign| opens_value(sign).then_some(sign));
    let closes = |sign: char| is_quote(sign) || opener.is_some_and(is_single_quote) && is_single_quote(sign);
    let text = bounded(cursor.0);
    let starts_next_tag = |at: usize| text[..at].ends_with([']', ' ']) && starts_with_tag(&text[at..]);
    let text = &text[..text.match_indices('[').map(|(at, _)| at).find(|&at| starts_next_tag(at)).unwrap_or(text.len())];
    let mut brackets = text.match_indices(']').map(|(at, _)| at);
    let quoted = brackets.clone().find_map(|at| Some((text[..at].trim_end().strip_suffix(closes)?, at + 1)));
    let bracket = if text.trim_end().ends_with(']') { brackets.next_back() } else { brackets.next() };
    let last_quote = || text.rmatch_indices(closes).next().map(|(at, quote)| (&text[..at], at + quote.len()));
    let (value, end) = quoted.or(bracket.map(|at| (text[..at].trim_end(), at + 1))).or_else(last_quote)?;
    *cursor = Cursor(&cursor.0[end..]);
    Some(unescape(value))
}

fn bounded(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_FAULTY_VALUE)]
}

fn unescape(text: &str) -> String {
    if !text.contains('\\') {
        return text.into();
    }
    let mut cursor = Cursor(text);
    let mut value = String::with_capacity(text.len());
    while let Some(sign) = cursor.take(Some) {
        let escaped = cursor.take(|next| (sign == '\\' && matches!(next, '"' | '\\')).then_some(next));
        value.push(escaped.unwrap_or(sign));
    }
    value
}

fn opens_value(sign: char) -> bool {
    is_quote(sign) || is_single_quote(sign)
}

fn is_single_quote(sign: char) -> bool {
    matches!(sign, '\'' | '‘' | '’' | '‚')
}
