//! The result of a game.

use std::fmt;

use urok_movegen::Color;

use crate::cursor::{Cursor, at_word_end};

/// How a game ended, as its record says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// `1-0` or `0-1`.
    Won(Color),
    /// `1/2-1/2`.
    Drawn,
    /// `*`: still going on, or not known.
    Open,
}

impl GameResult {
    /// The token that ends a game in PGN.
    pub fn token(self) -> &'static str {
        match self {
            GameResult::Won(winner) => winner.pick("1-0", "0-1"),
            GameResult::Drawn => "1/2-1/2",
            GameResult::Open => "*",
        }
    }

    /// Reads `1-0`, `1:0`, `½ – ½`, `1/2`, the forfeit `+:-` and their like, up to the end of a word.
    pub(crate) fn read(cursor: &mut Cursor) -> Option<GameResult> {
        cursor.attempt(|cursor| read_sign(cursor).or_else(|| read_score(cursor)).filter(|_| at_word_end(*cursor)))
    }

    pub(crate) fn starts_at(mut cursor: Cursor) -> bool {
        GameResult::read(&mut cursor).is_some()
    }
}

/// As in PGN.
impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.token())
    }
}

fn read_sign(cursor: &mut Cursor) -> Option<GameResult> {
    let signs = [
        ("*", GameResult::Open),
        ("-:-", GameResult::Open),
        ("+:-", GameResult::Won(Color::White)),
        ("-:+", GameResult::Won(Color::Black)),
    ];
    signs.into_iter().find(|(sign, _)| cursor.eat(sign)).map(|(_, result)| result)
}

fn read_score(cursor: &mut Cursor) -> Option<GameResult> {
    let half_points = |cursor: &mut Cursor| {
        let scores = [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0)];
        scores.into_iter().find(|(score, _)| cursor.eat(score)).map(|(_, half_points)| half_points)
    };
    let start = *cursor;
    let white = half_points(cursor)?;
    let black = cursor.attempt(|cursor| {
        cursor.skip_spaces();
        cursor.eat_any(&["-", ":"]).then(|| cursor.skip_spaces())?;
        half_points(cursor)
    });
    match (white, black) {
        (2, Some(0)) => Some(GameResult::Won(Color::White)),
        (0, Some(2)) => Some(GameResult::Won(Color::Black)),
        (1, Some(1) | None) => Some(GameResult::Drawn),
        // An arbiter's penalties, which PGN cannot express. With a dash, two zeros may be castling.
        (1, Some(0)) | (0, Some(1)) => Some(GameResult::Open),
        (0, Some(0)) if cursor.since(start).contains(':') => Some(GameResult::Open),
        _ => None,
    }
}
