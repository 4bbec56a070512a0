//! One position as the page shows it. `page/types.js` describes the same shapes to the script.

use serde::Serialize;
use urok_movegen::{CastlingSide, Color, Move, Position, Role, Square, Variant};
use urok_notation::{Notation, move_number};
use urok_words::InWords;
use urok_words::internal::Words;

use crate::Advantage;

/// A position, with the move that led to it.
#[derive(Clone, Debug, Serialize)]
pub struct Frame {
    fen: String,
    turn: &'static str,
    /// The square of a king in check.
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<String>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    mv: Option<MoveView>,
}

#[derive(Clone, Debug, Serialize)]
struct MoveView {
    uci: String,
    /// Where the man starts and lands. Empty for a null move.
    squares: Vec<String>,
    /// `3...`
    number: String,
    /// `fxg5`
    text: String,
    /// For a screen reader.
    spoken: String,
}

const NULL_MOVE: &str = "--";

impl Frame {
    /// With no move before it.
    pub fn of(position: &Position) -> Frame {
        Frame {
            fen: position.to_string(),
            turn: side_key(position.turn()),
            check: position.in_check().then(|| position.king(position.turn()).to_string()),
            mv: None,
        }
    }

    /// Of `after`, which `played` makes of `before`. `None` is a null move.
    pub fn after(before: &Position, played: Option<Move>, after: &Position, words: Words, notation: Notation) -> Frame {
        let view = MoveView {
            uci: played.map_or(NULL_MOVE.into(), |mv| mv.to_uci(Variant::Standard)),
            squares: played.iter().flat_map(|&mv| [mv.from(), landing_square(mv)]).map(|at| at.to_string()).collect(),
            number: move_number(before),
            text: played.map_or(NULL_MOVE.into(), |mv| notation.spell(before, mv)),
            spoken: spoken(before, played, after, words),
        };
        Frame { mv: Some(view), ..Frame::of(after) }
    }
}

/// What the page calls a side.
pub fn side_key(side: Color) -> &'static str {
    side.pick("white", "black")
}

/// Castling is shown as the king's move, unless the king stays where it is.
pub fn landing_square(mv: Move) -> Square {
    let king_target = mv.castling_side().map(|side| side.king_target(mv.from()));
    king_target.filter(|&to| to != mv.from()).unwrap_or(mv.to())
}

/// "White: knight from f3 takes the pawn on g5. Check."
fn spoken(before: &Position, played: Option<Move>, after: &Position, words: Words) -> String {
    let side = before.turn();
    let Some(mv) = played else { return words.spoken_pass(side) };
    let role = before.piece_at(mv.from()).map_or(Role::Pawn, |piece| piece.role());
    let action = match (mv.castling_side(), before.captured(mv)) {
        (Some(CastlingSide::Short), _) => words.spoken_short_castling(side),
        (Some(CastlingSide::Long), _) => words.spoken_long_castling(side),
        (None, Some(victim)) => words.spoken_capture(side, role, mv.from(), victim, mv.capture_square()),
        (None, None) => words.spoken_move(side, role, mv.from(), mv.to()),
    };
    let promotion = mv.promotion().map(|role| words.spoken_promotion(role));
    let check =
        after.in_check().then(|| if after.is_checkmate() { words.spoken_checkmate() } else { words.spoken_check() });
    Vec::from_iter([Some(action), promotion, check].into_iter().flatten()).join(" ")
}

/// A score from White's side.
#[derive(Clone, Debug, Serialize)]
pub struct ScoreView {
    text: String,
    /// White's winning chances, from 0 to 100.
    chances: u8,
}

impl ScoreView {
    /// In pawns or as a mate, and as a length for a bar or a graph.
    pub fn new(advantage: Advantage, words: Words) -> ScoreView {
        ScoreView {
            text: advantage.in_words(words.language),
            chances: (100.0 * advantage.whites_chances()).round() as u8,
        }
    }
}
