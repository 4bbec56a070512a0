//! A record as text: PGN for programs, or any notation for people.

use std::fmt::Write;

use urok_movegen::{Color, Position, Variant};

use crate::language::Language;
use crate::record::Variation;
use crate::{Nag, Notation, Record, listing};

/// PGN's export format keeps lines under 80 characters.
const WIDTH: usize = 79;

/// PGN's Seven Tag Roster without `Result`, each with the value to write if it is unknown.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

impl Record {
    /// The game in PGN, up to the end of its last line. A title becomes the first comment.
    pub fn to_pgn(&self) -> String {
        let result = self.result();
        let mut tags = self.tags_with_start();
        tags.extend(self.epd.operations.iter().map(|(opcode, value)| (opcode.clone(), value.trim_matches('"').into())));
        tags.retain(|(name, _)| name != "Result");
        let mut take = |name: &str| tags.iter().position(|(other, _)| other == name).map(|at| tags.remove(at));
        let roster = ROSTER.map(|(name, unknown)| take(name).unwrap_or_else(|| (name.into(), unknown.into())));
        let tags = roster.into_iter().chain([("Result".into(), result.token().into())]).chain(tags);

        let mut page = Page::new(write_tags(tags) + "\n", Notation::San, self.variant);
        page.numeric_nags = true;
        if !self.title.is_empty() {
            page.comment(&self.title.join("\n"));
        }
        page.line(&self.main_line, &self.start);
        page.word(result.token());
        page.text + "\n"
    }

    /// The game in a notation, with just the tags that it came with. In UCI it is the main line alone, on one line.
    pub fn to_text(&self, notation: Notation) -> String {
        if notation == Notation::Uci {
            let moves = self.plies().iter().map(|ply| ply.mv.map_or("0000".into(), |mv| mv.to_uci(self.variant)));
            return moves.collect::<Vec<_>>().join(" ") + "\n";
        }
        let mut page = Page::new(self.heading(notation), notation, self.variant);
        page.line(&self.main_line, &self.start);
        // A position without moves needs a result too, or the next game's moves would be read as belonging to it.
        if self.result.is_some() || !self.tags.is_empty() || self.plies().is_empty() {
            page.word(self.result().token());
        }
        page.text.trim_end().to_owned() + "\n"
    }

    /// All that stands above the moves, with an empty line after it.
    fn heading(&self, notation: Notation) -> String {
        let mut heading: String = self.title.iter().map(|line| format!("{line}\n")).collect();
        if !self.tags.is_empty() {
            let result = self.result.map(|result| result.token().to_owned());
            let mut tags = self.tags_with_start();
            tags.iter_mut().filter(|(name, _)| name == "Result").zip(result).for_each(|((_, old), new)| *old = new);
            heading += &write_tags(tags);
        } else if !self.epd.operations.is_empty() {
            heading += &(self.epd.to_line(&self.start) + "\n");
        } else if self.start != Position::default() || self.plies().is_empty() {
            heading += &self.listing(notation).unwrap_or_else(|| format!("{}\n", self.start));
        }
        if heading.is_empty() { heading } else { heading + "\n" }
    }

    fn listing(&self, notation: Notation) -> Option<String> {
        // A listing has no move number, so without any move it suits only a position at move 1.
        let keeps_number = !self.plies().is_empty() || self.start.fullmove_number() == 1;
        let men = listing::write(&self.start).filter(|_| notation.language() == Language::Russian && keeps_number)?;
        let turn_is_said =
            listing::take_stated_turn(&mut self.title.clone()).unwrap_or(Color::White) == self.start.turn();
        Some(if turn_is_said {
            men
        } else {
            men + self.start.turn().pick("Ход белых.\n", "Ход черных.\n")
        })
    }

    /// The tags, with `Variant`, `SetUp` and `FEN` added or corrected to match the start position.
    fn tags_with_start(&self) -> Vec<(String, String)> {
        let mut header = Record { tags: self.tags.clone(), ..Record::default() };
        if self.variant == Variant::Chess960 && self.tag("Variant").is_none_or(|name| name == "Standard") {
            header.set_tag("Variant", "Chess960");
        }
        if self.start != Position::default() || self.tag("FEN").is_some() {
            header.set_tag("SetUp", "1");
            if !self.tag("FEN").is_some_and(|fen| self.is_described_by(fen)) {
                header.set_tag("FEN", &self.start.to_x_fen());
            }
        }
        header.tags
    }

    /// Whether `fen` gives the start position exactly as it would be written, apart from an en passant square where no
    /// capture is legal.
    fn is_described_by(&self, fen: &str) -> bool {
        let without_en_passant = |fen: &str| -> Vec<String> {
            fen.split(' ').enumerate().filter(|&(index, _)| index != 3).map(|(_, field)| field.into()).collect()
        };
        Position::from_fen(fen, self.variant).is_ok_and(|position| position == self.start)
            && [self.start.to_x_fen(), self.start.to_string()]
                .iter()
                .any(|own| without_en_passant(own) == without_en_passant(fen))
    }
}

fn write_tags(tags: impl IntoIterator<Item = (String, String)>) -> String {
    let mut text = String::new();
    for (name, value) in tags {
        text.push('[');
        text.extend(name.chars().map(|sign| if sign.is_ascii_alphanumeric() { sign } else { '_' }));
        text.push_str(" \"");
        for sign in value.chars() {
            text.extend(matches!(sign, '"' | '\\').then_some('\\'));
            text.push(if sign.is_control() { ' ' } else { sign });
        }
        text.push_str("\"]\n");
    }
    text
}

/// Moves being written, and wrapped into lines.
struct Page {
    text: String,
    column: usize,
    notation: Notation,
    variant: Variant,
    numeric_nags: bool,
    /// Whether the next word opens a variation.
    opens: bool,
}

impl Page {
    fn new(text: String, notation: Notation, variant: Variant) -> Page {
        Page { text, column: 0, notation, variant, numeric_nags: false, opens: false }
    }

    fn word(&mut self, word: &str) {
        self.word_by(|text| text.push_str(word));
    }

    /// Adds the word that `write` appends to the text. Only then is it known whether the space before it ends a line.
    fn word_by(&mut self, write: impl FnOnce(&mut String)) {
        let has_space = self.column > 0;
        self.text.extend(has_space.then_some(' '));
        let start = self.text.len();
        self.text.extend(std::mem::take(&mut self.opens).then_some('('));
        write(&mut self.text);
        let word = &self.text[start..];
        let last_break = word.bytes().rposition(|byte| byte == b'\n');
        let width = last_break.and_then(|_| word.split('\n').next()).unwrap_or(word).chars().count();
        // One column is kept for a closing bracket.
        let fits = self.column + 1 + width < WIDTH;
        let indent = if has_space && fits { self.column + 1 } else { 0 };
        self.column = last_break.map_or(indent + width, |at| word[at + 1..].chars().count());
        if has_space && !fits {
            self.text.replace_range(start - 1..start, "\n");
        }
    }

    /// PGN has no escape for a closing brace in a comment, so the full-width brace is written in its place.
    fn comment(&mut self, comment: &str) {
        let escaped = comment.contains('}').then(|| comment.replace('}', "｝"));
        self.word_by(|text| text.extend(["{", escaped.as_deref().unwrap_or(comment), "}"]));
    }

    fn line(&mut self, line: &Variation, start: &Position) {
        line.comments.iter().for_each(|comment| self.comment(comment));
        let mut position = start.clone();
        let mut interrupted = true;
        for (index, ply) in line.plies.iter().enumerate() {
            let Some(after) = ply.played_in(&position) else { break };
            let spell = |mv| self.notation.spell_between(&position, mv, &after, self.variant);
            let spelled = ply.mv.map_or_else(|| "--".into(), spell);
            let mut nags = ply.nags.iter().peekable();
            let judgement = nags.next_if(|nag| nag.judges_move() && !self.numeric_nags);
            self.word_by(|text| {
                if interrupted || position.turn() == Color::White {
                    write!(text, "{}", position.fullmove_number()).ok();
                    text.push_str(position.turn().pick(". ", "... "));
                }
                text.push_str(&spelled);
                text.extend(judgement.map(ToString::to_string));
            });
            for nag in nags {
                // At the end, `N` would look like a knight's move that is cut off.
                let is_numeric = self.numeric_nags || *nag == Nag::NOVELTY && index + 1 == line.plies.len();
                self.word(&if is_numeric { format!("${}", nag.0) } else { nag.to_string() });
            }
            ply.comments.iter().for_each(|comment| self.comment(comment));
            ply.variations.iter().for_each(|variation| self.variation(variation, &position));
            interrupted = !ply.comments.is_empty() || !ply.variations.is_empty();
            position = after;
        }
    }

    fn variation(&mut self, line: &Variation, start: &Position) {
        self.opens = true;
        self.line(line, start);
        if !std::mem::take(&mut self.opens) {
            self.text.push(')');
            self.column += 1;
        }
    }
}
