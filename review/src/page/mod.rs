//! Reviews as one web page, and the parts of it that `urok serve` shares.
//!
//! The templates escape every value. The script gets each game as JSON, and sets only text from it.

mod drawing;
mod frame;
mod game;
mod index;
mod tree;

use askama::Template;
use urok_movegen::Color;
use urok_notation::Notation;
use urok_words::internal::Words;

pub use self::drawing::{Drawing, Ink};
pub use self::frame::{Frame, ScoreView, landing_square, side_key};
pub use self::game::GameView;
pub use self::index::Index;
pub use self::tree::Tree;
use crate::json::json_line;
use crate::words::Wording;
use crate::{Mark, Review, Summary};

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

/// The name and the text of each shared style sheet and module. A module comes after those that it imports.
pub const FILES: &[(&str, &str)] = files![
    "base.css",
    "board.css",
    "viewer.css",
    "dom.js",
    "board.js",
    "move-list.js",
    "steps.js",
    "graph.js",
    "caption.js",
    "viewer.js",
];

/// The markup that the shared modules clone: the men, the board, the step buttons and the viewer of a game.
#[derive(Template)]
#[template(path = "parts.html")]
pub struct Parts {
    /// The language of their labels.
    pub words: Words,
}

/// One self-contained page.
#[derive(Template)]
#[template(path = "page.html")]
pub struct Page {
    words: Words,
    index: Index,
    games: Vec<GameView>,
    /// Each game's marked moves, for a reader without scripts.
    plain_reports: Vec<String>,
}

impl Page {
    /// It is in the language of the first review. Those `faults` that no review has are of games left out.
    pub fn new(reviews: &[Review], summary: Option<&Summary>, faults: &[String], notation: Notation) -> Page {
        let words = reviews.first().map_or(Words::default(), |review| review.wording(notation).words);
        let pupil = summary.map(Summary::player);
        let view = |(review, number)| GameView::new(review, number, pupil, words, notation);
        let has_no_review = |fault: &&String| reviews.iter().all(|review| review.fault.as_ref() != Some(fault));
        let unread = Vec::from_iter(faults.iter().filter(has_no_review).cloned());
        Page {
            words,
            index: Index::of(reviews, summary, &unread, Wording { words, notation }),
            games: reviews.iter().zip(1..).map(view).collect(),
            plain_reports: reviews.iter().map(|review| review.to_text(notation)).collect(),
        }
    }

    fn title(&self) -> &str {
        match &self.games[..] {
            [game] if !self.has_index() => game.name(),
            _ => self.index.title(),
        }
    }

    fn has_index(&self) -> bool {
        self.games.len() != 1 || self.index.has_more_than_games()
    }

    fn parts(&self) -> Parts {
        Parts { words: self.words }
    }

    fn games_json(&self) -> String {
        json_line(&serde_json::json!(self.games))
    }

    fn style() -> String {
        texts_of(".css").collect()
    }

    /// The modules as one, which needs none of their imports. Each import has a line to itself.
    fn script() -> String {
        let modules = texts_of(".js").chain([include_str!("../../page/one-file.js")]);
        modules.flat_map(|module| module.split_inclusive('\n')).filter(|line| !line.starts_with("import ")).collect()
    }
}

fn texts_of(extension: &str) -> impl Iterator<Item = &'static str> {
    FILES.iter().filter(move |(name, _)| name.ends_with(extension)).map(|&(_, text)| text)
}

impl Summary {
    /// The page of [`Review::to_html`], which opens with this summary. `reviews` are those that were added to it.
    pub fn to_html(&self, reviews: &[Review], notation: Notation) -> String {
        Page::new(reviews, Some(self), &[], notation).to_string()
    }
}

impl Review {
    /// One self-contained page with a board and a graph for each game, and an index if there are several. It is in the
    /// language of the first.
    pub fn to_html(reviews: &[Review], notation: Notation) -> String {
        Page::new(reviews, None, &[], notation).to_string()
    }
}

impl Mark {
    /// Its class in the style sheet.
    fn class(self) -> &'static str {
        ["only", "inaccuracy", "mistake", "blunder"][self as usize]
    }
}
