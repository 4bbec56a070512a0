//! Markdown and HTML around the moves.

use std::borrow::Cow;

use super::tag::starts_with_tag;
use crate::cursor::{Cursor, is_space};
use crate::epd::split_fen;

/// Stays where bold type began, since that is how annotators set the game apart from their remarks. It reads as a
/// space.
pub(super) const BOLD: char = '\u{2060}';

const HTML_ELEMENTS: &str = "a b strong i em u p br div span pre code li ol ul table tr td th h1 h2 h3 h4 html body";
const HTML_ENTITIES: [(&str, &str); 5] =
    [("&nbsp;", " "), ("&amp;", "&"), ("&hellip;", "…"), ("&ndash;", "–"), ("&frac12;", "½")];
/// How far the end of a link or of an HTML tag is looked for.
const LONGEST_ELEMENT: usize = 500;

/// A line without its markup. Tags, positions and comments in braces keep all their signs.
pub(super) fn strip(line: &str) -> Cow<'_, str> {
    let line = without_prefix(line);
    if is_rule(line) {
        return "".into();
    }
    // Unlike `any`, this looks at many bytes at once.
    let has_sign =
        line.bytes().fold(false, |found, byte| found | matches!(byte, b'*' | b'_' | b'`' | b'\\' | b'<' | b'&'));
    let has_markup = has_sign || line.contains("](");
    if !has_markup || starts_with_tag(line) || split_fen(line).is_some() {
        return line.into();
    }
    let mut plain = Plain::default();
    let mut cursor = Cursor(line);
    while plain.take_next(&mut cursor).is_some() {}
    plain.text.into()
}

/// The text of a heading, or of a line in bold type.
pub(super) fn as_prose(line: &str) -> String {
    let heading = line.trim_start_matches('#').strip_prefix(is_space);
    heading.unwrap_or(line).replace(BOLD, "").trim().into()
}

/// Without the signs of a quotation and of an item in a list.
fn without_prefix(line: &str) -> &str {
    let line = line.trim_start_matches(|sign| is_space(sign) || sign == '>');
    let item = line.strip_prefix(['*', '•']).and_then(|rest| rest.strip_prefix(' '));
    item.filter(|item| !item.starts_with(['[', '{', ';'])).unwrap_or(line)
}

/// A horizontal rule, the line under a table's head, or the fence around code.
fn is_rule(line: &str) -> bool {
    let is_fence = |info: &str| !info.contains(['`', '.', ' ']);
    let is_drawn = || line.chars().all(|sign| "-=_*~|: ".contains(sign));
    line.strip_prefix("```").is_some_and(|info| is_fence(info.trim()))
        || is_drawn() && ["---", "===", "___", "***", "* *", "~~~", "|"].iter().any(|stroke| line.contains(stroke))
}

#[derive(Default)]
struct Plain {
    text: String,
    is_bold: bool,
    is_italic: bool,
    /// Where in `text` the last `[` stands.
    link_start: Option<usize>,
}

impl Plain {
    fn take_next(&mut self, cursor: &mut Cursor) -> Option<()> {
        let start = *cursor;
        if let Some((entity, sign)) = HTML_ENTITIES.iter().find(|(entity, _)| cursor.0.starts_with(entity)) {
            cursor.eat(entity);
            self.text.push_str(sign);
            return Some(());
        }
        match cursor.take(Some)? {
            '{' => {
                cursor.take_while(|sign| sign != '}');
                self.text.push_str(cursor.since(start));
            }
            stroke @ ('*' | '_') => {
                cursor.take_while(|sign| sign == stroke);
                self.take_emphasis(cursor.since(start), *cursor);
            }
            '`' => {}
            '\\' if cursor.0.starts_with(|sign: char| sign.is_ascii_punctuation()) => {
                self.text.extend(cursor.take(Some))
            }
            '<' if let Some(is_bold) = cursor.attempt(read_html_tag) => {
                self.text.push(if is_bold { BOLD } else { ' ' })
            }
            '[' => {
                self.link_start = Some(self.text.len());
                self.text.push('[');
            }
            ']' if self.link_start.is_some() && cursor.attempt(read_link_target).is_some() => {
                self.text.remove(self.link_start.take()?);
            }
            sign => self.text.push(sign),
        }
        Some(())
    }

    /// A lone `*` that opens or closes nothing is a result, and a `_` inside a word is part of it.
    fn take_emphasis(&mut self, strokes: &str, after: Cursor) {
        let follows_word = self.text.ends_with(char::is_alphanumeric);
        let is_before_word = after.0.starts_with(char::is_alphanumeric);
        let opens = !follows_word && after.peek().is_some_and(|next| !is_space(next) && !"[{;)".contains(next));
        let is_star = strokes.starts_with('*');
        let is_kept =
            if is_star { strokes.len() == 1 && !self.is_italic && !opens } else { follows_word && is_before_word };
        if is_kept {
            return self.text.push_str(strokes);
        }
        self.is_bold ^= strokes.len() > 1;
        self.is_italic ^= strokes.len() != 2;
        if strokes.len() > 1 && self.is_bold {
            self.text.push(BOLD);
        } else if is_before_word && follows_word {
            self.text.push(' ');
        }
    }
}

/// Reads a tag after its `<`, and tells whether it starts bold type.
fn read_html_tag(cursor: &mut Cursor) -> Option<bool> {
    let is_closing = cursor.eat("/");
    let name = cursor.take_while(|sign| sign.is_ascii_alphanumeric()).to_ascii_lowercase();
    HTML_ELEMENTS.split(' ').find(|&element| element == name)?;
    read_up_to(cursor, b'>')?;
    Some(!is_closing && ["b", "strong"].contains(&name.as_str()))
}

fn read_link_target(cursor: &mut Cursor) -> Option<()> {
    let target = cursor.eat("(").then(|| read_up_to(cursor, b')'))??;
    if target.contains('(') {
        read_up_to(cursor, b')')?;
    }
    let is_address = target.contains("://") || !target.contains(' ') && target.contains(['/', '#', '.']);
    (is_address && !target.starts_with(|sign: char| sign.is_ascii_digit())).then_some(())
}

fn read_up_to<'a>(cursor: &mut Cursor<'a>, end: u8) -> Option<&'a str> {
    let (inside, rest) = cursor.0.split_at(cursor.0.bytes().take(LONGEST_ELEMENT).position(|byte| byte == end)?);
    *cursor = Cursor(&rest[1..]);
    Some(inside)
}
