//! Exercises as a page to print. The template escapes every value.

use askama::Template;
use urok_movegen::{Bitboard, Square};
use urok_notation::Notation;
use urok_review::internal::PIECES;
use urok_words::Language;
use urok_words::internal::Words;

use crate::Exercise;

/// Of a square, in the units of the pieces' drawings.
const SIDE: usize = 100;

#[derive(Template)]
#[template(path = "sheet.html")]
struct Sheet {
    words: Words,
    diagrams: Vec<Diagram>,
}

struct Diagram {
    task: String,
    tiles: Vec<Tile>,
    source: String,
    answer: String,
}

struct Tile {
    square: Square,
    x: usize,
    y: usize,
    is_dark: bool,
    /// The name of the man's drawing, and the class of its colour.
    man: Option<(char, &'static str)>,
}

impl Exercise {
    /// One self-contained page with a diagram for each exercise, and the answers on a sheet of their own.
    pub fn to_sheet(exercises: &[Exercise], language: Language, notation: Notation) -> String {
        let words = language.words();
        let diagram = |exercise: &Exercise| Diagram {
            task: words.to_move(exercise.position().turn()),
            tiles: Bitboard::FULL.into_iter().map(|square| exercise.tile(square)).collect(),
            source: exercise.source().into(),
            answer: exercise.explanation(language, notation).join("\n"),
        };
        Sheet { words, diagrams: exercises.iter().map(diagram).collect() }.to_string()
    }

    /// The side to move is at the bottom.
    fn tile(&self, square: Square) -> Tile {
        let seen = self.position().turn().pick(square.index(), 63 - square.index());
        let man = self.position().piece_at(square);
        Tile {
            square,
            x: seen % 8 * SIDE,
            y: (7 - seen / 8) * SIDE,
            is_dark: Bitboard::DARK.contains(square),
            man: man.map(|man| (man.letter().to_ascii_lowercase(), man.color().pick("white", "black"))),
        }
    }
}
