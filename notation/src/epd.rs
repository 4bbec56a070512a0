//! Lines of FEN and EPD.

use urok_movegen::{FenError, Move, Position, Variant};

use crate::cursor::{Cursor, is_space};
use crate::{MoveError, Notation};

/// The usual opcodes whose operands are moves or numbers, and so never another opcode.
const OPCODES: [&str; 12] = ["bm", "am", "dm", "sm", "pm", "pv", "ce", "acd", "acn", "acs", "hmvc", "fmvn"];
/// Those that give a search's findings.
const FINDINGS: [&str; 6] = ["pm", "pv", "ce", "acd", "acn", "acs"];

/// The operations of an EPD line, such as `bm Nf3; id "test 1";`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Epd {
    /// Each opcode with its operands, as they were written.
    pub(crate) operations: Vec<(String, String)>,
    best: Vec<Move>,
    avoid: Vec<Move>,
    mate: Option<u32>,
}

/// An operand that is no legal move.
pub(crate) struct OperandError {
    pub label: String,
    pub error: MoveError,
}

impl Epd {
    pub(crate) fn read(text: &str, position: &Position, notation: Notation) -> Result<Epd, OperandError> {
        let mut epd = Epd { operations: split_operations(text), ..Epd::default() };
        for (opcode, operands) in &epd.operations {
            for operand in operands.split([' ', '\t', ',', '"']).filter_map(bare_operand) {
                let read_move = || {
                    let locate = |error| OperandError { label: format!("{opcode} {operand:.20}"), error };
                    notation.read_move(position, operand).map_err(locate)
                };
                match (opcode.as_str(), operand.strip_prefix('#')) {
                    ("bm", Some(length)) => epd.mate = length.parse().ok(),
                    ("dm", _) => epd.mate = operand.parse().ok(),
                    ("bm", _) => epd.best.push(read_move()?),
                    ("am", _) => epd.avoid.push(read_move()?),
                    _ => {}
                }
            }
        }
        Ok(epd)
    }

    /// The name that `id` gives the position.
    pub fn id(&self) -> Option<&str> {
        self.operations.iter().find(|(opcode, _)| opcode == "id").map(|(_, operands)| operands.trim_matches('"'))
    }

    /// Whether an answer meets all that `bm`, `am` and `dm` ask, or `None` if they ask nothing. `mate` is the number of
    /// moves in which the answer claims to mate.
    pub fn is_solved_by(&self, mv: Option<Move>, mate: Option<u32>) -> Option<bool> {
        let is_among = |moves: &[Move]| mv.is_some_and(|mv| moves.contains(&mv));
        let checks = [
            (!self.best.is_empty()).then(|| is_among(&self.best)),
            (!self.avoid.is_empty()).then(|| !is_among(&self.avoid)),
            self.mate.map(|due| mate.is_some_and(|found| found <= due)),
        ];
        checks.into_iter().flatten().reduce(|all, one| all && one)
    }

    /// Gives an opcode its operands, in place of any that it had.
    pub fn set(&mut self, opcode: &str, operands: &str) {
        self.operations.retain(|(other, _)| other != opcode);
        self.operations.push((opcode.into(), operands.into()));
    }

    /// Takes out what an earlier search has found, such as `pm` and `ce`, which a new answer would contradict.
    pub fn forget_findings(&mut self) {
        self.operations.retain(|(opcode, _)| !FINDINGS.contains(&opcode.as_str()));
    }

    /// A line of EPD with these operations. Move counters other than those of a new game become `hmvc` and `fmvn`.
    pub fn to_line(&self, position: &Position) -> String {
        let mut epd = self.clone();
        if (position.halfmove_clock(), position.fullmove_number()) != (0, 1) {
            epd.set("hmvc", &position.halfmove_clock().to_string());
            epd.set("fmvn", &position.fullmove_number().to_string());
        }
        let mut fields: Vec<String> = position.to_string().split(' ').take(4).map(String::from).collect();
        fields.extend(
            epd.operations.iter().map(|(opcode, operands)| format!("{opcode} {operands}").trim().to_owned() + ";"),
        );
        fields.join(" ")
    }
}

fn split_operations(text: &str) -> Vec<(String, String)> {
    let mut operations: Vec<(String, String)> = Vec::new();
    for written in split_outside_quotes(text, |sign| sign == ';') {
        let words = Vec::from_iter(split_outside_quotes(written, is_space));
        for (index, &word) in words.iter().enumerate() {
            let goes_on = |(opcode, operands): &&mut (String, String)| {
                let is_text = !OPCODES.contains(&opcode.as_str()) && !operands.ends_with('"');
                let starts_next = is_opcode(word, words.get(index + 1).copied()) && !operands.is_empty();
                index > 0 && (is_text || !starts_next)
            };
            let Some((opcode, operands)) = operations.last_mut().filter(goes_on) else {
                operations.push((word.into(), String::new()));
                continue;
            };
            // In `bm Ra8 +`, the check belongs to the move.
            let is_mark = OPCODES.contains(&opcode.as_str()) && word.chars().all(|sign| "+#!?".contains(sign));
            operands.extend([if operands.is_empty() || is_mark { "" } else { " " }, word]);
        }
    }
    operations
}

fn split_outside_quotes(text: &str, is_gap: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let parts = text.split(move |sign| {
        is_quoted ^= sign == '"';
        is_gap(sign) && !is_quoted
    });
    parts.filter(|part| !part.is_empty())
}

/// Whether a word starts an operation, even if the semicolon before it was forgotten. `c1` is also a move.
fn is_opcode(word: &str, next: Option<&str>) -> bool {
    let is_comment = matches!(word.as_bytes(), [b'c', b'0'..=b'9']) && next.is_some_and(|text| text.starts_with('"'));
    OPCODES.contains(&word) || word == "id" || is_comment
}

pub(crate) fn starts_with_opcode(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next().is_some_and(|word| is_opcode(word, words.next()))
}

/// An operand without what some suites write around a move: its number, `e.p.`, or `or` between two.
fn bare_operand(operand: &str) -> Option<&str> {
    let mut cursor = Cursor(operand);
    cursor.attempt(|cursor| {
        cursor.digits();
        Some(cursor.take_while(|sign| matches!(sign, '.' | '…'))).filter(|dots| !dots.is_empty())
    });
    Some(cursor.0).filter(|bare| !["", "or", "ep", "e.p."].contains(bare))
}

/// Splits a line that starts with a FEN, or with a faulty one, into the FEN and the rest.
pub(crate) fn split_fen(line: &str) -> Option<(String, &str)> {
    let mut cursor = Cursor(line);
    cursor.eat_any(&["position fen", "FEN:", "FEN "]);
    let next_field = |cursor: &mut Cursor| -> String {
        cursor.take_while(|sign| is_space(sign) || sign == '"');
        cursor.take_while(|sign| !is_space(sign) && !matches!(sign, ';' | '"')).replace(['–', '—'], "-")
    };
    let mut fields = vec![next_field(&mut cursor)];
    // A date has two slashes, and a web address has a dot.
    if fields[0].matches('/').count() < 3 || fields[0].contains('.') || !fields[0].starts_with(char::is_alphanumeric) {
        return None;
    }
    let is_counter = |field: &str| field.bytes().all(|digit| digit.is_ascii_digit());
    while let Some(field) = cursor.attempt(|cursor| {
        let field = next_field(cursor);
        let belongs = fields.len() < 4 && !field.contains('.') || fields.len() < 6 && is_counter(&field);
        (belongs && !field.is_empty()).then_some(field)
    }) {
        fields.push(field);
    }
    for opcode in ["hmvc", "fmvn"].into_iter().skip(if fields.len() == 4 { 0 } else { 2 }) {
        let counter =
            split_operations(cursor.0).into_iter().find(|(other, value)| other == opcode && is_counter(value));
        fields.push(counter.map_or("0".into(), |(_, value)| value));
    }
    Some((fields.join(" "), cursor.0.trim_start_matches(['"', ';', ' ']).trim()))
}

/// Reads a FEN whose variant may be unknown. If it is, a position with 32 men at move 1 is read as Chess960 (X-FEN),
/// and any other as standard chess.
pub(crate) fn read_fen(fen: &str, variant: Option<Variant>) -> Result<Position, FenError> {
    let position = Position::from_fen(fen, variant.unwrap_or(Variant::Chess960))?;
    let is_new_game = position.occupied().count() == 32 && position.fullmove_number() == 1;
    if variant.is_some() || is_new_game { Ok(position) } else { fen.parse() }
}
