//! The rules, as the page asks for them: the legal moves of a position, and why another is not.

use axum::Json;
use axum::routing::post;
use serde::{Deserialize, Serialize};
use urok_coach::internal::bare_move;
use urok_movegen::{FenError, IllegalMove, Move, Position, Role, Square};
use urok_notation::ReadError;
use urok_review::internal::page::{Frame, landing_square};
use urok_words::InWords;
use urok_words::internal::Words;

use crate::refusal::{Refusal, Result};
use crate::request::{Speech, read_games};
use crate::server::Routes;

pub fn routes() -> Routes {
    Routes::new().route("/position", post(position)).route("/move", post(read_move))
}

/// A position to move in.
#[derive(Serialize)]
pub struct Offer {
    #[serde(flatten)]
    frame: Frame,
    choices: Vec<Choice>,
}

/// A legal move with the position after it, so that the page can show it without asking.
#[derive(Serialize)]
struct Choice {
    #[serde(flatten)]
    frame: Frame,
    /// The squares on which its man may be put down to make it.
    targets: Vec<String>,
    /// A letter of FEN, in lower case.
    #[serde(skip_serializing_if = "Option::is_none")]
    promotion: Option<char>,
}

impl Offer {
    pub fn new(position: &Position, words: Words) -> Offer {
        let choices = position.legal_moves().iter().filter_map(|&mv| Choice::new(position, mv, words)).collect();
        Offer { frame: Frame::of(position), choices }
    }
}

impl Choice {
    fn new(position: &Position, mv: Move, words: Words) -> Option<Choice> {
        // A king castles by going to its rook, or to where it lands unless that is a plain move too.
        let landing = landing_square(mv);
        let is_taken = position.legal_moves().iter().any(|other| other.from() == mv.from() && other.to() == landing);
        let targets = [mv.to()].into_iter().chain((!is_taken).then_some(landing));
        Some(Choice {
            frame: frame_after(position, mv, words)?,
            targets: targets.map(|square| square.to_string()).collect(),
            promotion: mv.promotion().map(Role::letter),
        })
    }
}

/// `None` unless the move is legal.
pub fn frame_after(position: &Position, mv: Move, words: Words) -> Option<Frame> {
    Some(Frame::after(position, Some(mv), &position.play(mv).ok()?, words, words.language.notation()))
}

pub fn read_fen(fen: &str, words: Words) -> Result<Position> {
    fen.parse().map_err(|cause: FenError| Refusal::advice(cause.in_words(words.language)))
}

/// The last position of a text that a person gave: FEN, a listing of the men, or a game.
pub fn read_position(text: &str, words: Words) -> Result<Position> {
    let mut games = read_games(text.as_bytes(), words);
    match (games.next(), games.next()) {
        (Some(Ok(record)), None) => Ok(record.game().position().clone()),
        (Some(Err(fault)), None) => Err(unreadable(&fault, text.as_bytes(), words)),
        _ => Err(Refusal::advice(words.not_one_position())),
    }
}

/// A FEN that is too broken to be taken for one is still told what it lacks.
pub fn unreadable(fault: &ReadError, text: &[u8], words: Words) -> Refusal {
    let as_fen = str::from_utf8(text).ok().filter(|text| fault.line().is_none() && text.contains('/'));
    let fen_refusal = as_fen.and_then(|fen| read_fen(fen, words).err());
    fen_refusal.unwrap_or_else(|| Refusal::advice(fault.in_words(words.language)))
}

#[derive(Deserialize)]
struct Question {
    fen: String,
}

/// The position as the rules have it: without a right to castle that its men do not bear out.
async fn position(Speech(words): Speech, Json(Question { fen }): Json<Question>) -> Result<Json<Frame>> {
    Ok(Json(Frame::of(&read_fen(&fen, words)?)))
}

#[derive(Deserialize)]
struct Try {
    fen: String,
    #[serde(flatten)]
    gesture: Gesture,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Gesture {
    Typed { text: String },
    Dropped { from: String, to: String },
}

/// The move that the person means, or the rule that it breaks.
async fn read_move(Speech(words): Speech, Json(Try { fen, gesture }): Json<Try>) -> Result<Json<Option<Frame>>> {
    let position = read_fen(&fen, words)?;
    let mv = match gesture {
        Gesture::Typed { text } => (words.language.notation().read_move(&position, &bare_move(&text)))
            .map_err(|cause| words.refused_move(&format!("{text:.40}"), &cause.in_words(words.language))),
        Gesture::Dropped { from, to } => {
            dropped(&position, &from, &to).map_err(|rule| words.illegal_move(&rule.in_words(words.language)))
        }
    };
    Ok(Json(frame_after(&position, mv.map_err(Refusal::advice)?, words)))
}

fn dropped(position: &Position, from: &str, to: &str) -> std::result::Result<Move, IllegalMove> {
    let (from, to) = Square::from_name(from).zip(Square::from_name(to)).ok_or(IllegalMove::Unreadable)?;
    match position.find_move(from, to, None) {
        // The page asks for the piece itself, so the fault lies elsewhere.
        Err(IllegalMove::PromotionNeeded) => position.find_move(from, to, Some(Role::Queen)),
        found => found,
    }
}
