//! All that a game says before its moves: the tags, the variant and the start position.

use urok_movegen::{Color, Position, Variant};

use super::draft::{Diagram, Draft, Tag};
use super::error::ReadErrorKind;
use super::token::Token;
use super::{ReadError, markup};
use crate::cursor::Cursor;
use crate::epd::{read_fen, split_fen};
use crate::{Epd, GameResult, Notation, Record, listing};

/// Takes the heading out of a draft, as a record without moves. `result` is the one that follows the moves.
pub(super) fn take_heading(
    draft: &mut Draft,
    result: Option<GameResult>,
    notation: Option<Notation>,
) -> Result<Record, ReadError> {
    let tag = |name: &str| draft.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name));
    let variant = tag("Variant").map(read_variant).transpose()?.flatten();
    let tagged_result = tag("Result").and_then(|tag| GameResult::read(&mut Cursor(tag.value.trim())));
    let fen_tag = tag("FEN").filter(|tag| !tag.value.trim().is_empty());
    let fen_tag = fen_tag.map(|tag| (tag.line, Diagram::Fen { fen: fen_of(tag), operations: String::new() }));
    let mut title = Vec::from_iter(draft.title.iter().map(|prose| markup::as_prose(prose.span.text())));

    let (start, epd) = match draft.diagram.take().or(fen_tag) {
        None => (Position::default(), Epd::default()),
        Some((line, diagram)) => read_diagram(diagram, draft, &mut title, variant, notation)
            .map_err(|problem| ReadError::at(line, problem))?,
    };
    Ok(Record {
        tags: draft.tags.drain(..).map(|tag| (tag.name, tag.value)).collect(),
        title,
        variant: variant.filter(|&variant| variant == Variant::Chess960).unwrap_or(start.variant()),
        start,
        epd,
        result: result.filter(|&result| result != GameResult::Open).or(tagged_result).or(result),
        ..Record::default()
    })
}

/// Some programs put a whole line of EPD into the tag, or only its semicolon.
fn fen_of(tag: &Tag) -> String {
    split_fen(tag.value.trim()).filter(|_| tag.value.contains(';')).map_or(tag.value.clone(), |(fen, _)| fen)
}

/// `None` for a name that leaves the choice to the position.
fn read_variant(tag: &Tag) -> Result<Option<Variant>, ReadError> {
    let name: String = tag.value.to_lowercase().chars().filter(|sign| sign.is_alphanumeric()).collect();
    match name.as_str() {
        "" | "fromposition" => Ok(None),
        "standard" | "chess" | "normal" | "classical" => Ok(Some(Variant::Standard)),
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "frc" | "wildfr" | "freestyle" => {
            Ok(Some(Variant::Chess960))
        }
        _ => Err(ReadError::at(tag.line, ReadErrorKind::OtherVariant(tag.value.clone()))),
    }
}

fn read_diagram(
    diagram: Diagram,
    draft: &Draft,
    title: &mut Vec<String>,
    variant: Option<Variant>,
    notation: Option<Notation>,
) -> Result<(Position, Epd), ReadErrorKind> {
    match diagram {
        Diagram::Fen { fen, operations } => {
            let position = read_fen(&fen, variant)?;
            let epd =
                Epd::read(&operations, &position, notation.unwrap_or_default()).map_err(ReadErrorKind::of_operand)?;
            Ok((position, epd))
        }
        Diagram::Listing(armies) => {
            let (number, turn) = first_move_number(draft).unwrap_or((1, Color::White));
            let stated = listing::take_stated_turn(title);
            // Chess problems number Black's first move `1.` too, so only `1...` overrules a side to move stated in
            // words.
            let turn = if turn == Color::Black { turn } else { stated.unwrap_or(turn) };
            Ok((listing::position_of(armies, turn, number)?, Epd::default()))
        }
    }
}

fn first_move_number(draft: &Draft) -> Option<(u16, Color)> {
    let first_move = draft.movetext.iter().position(|next| next.token.resembles_move())?;
    draft.movetext[..first_move].iter().rev().find_map(|next| match next.token {
        Token::Number(number, turn) => Some((number, turn)),
        _ => None,
    })
}
