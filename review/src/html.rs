//! Reviews as one web page. The template escapes every value, and the script reads them from attributes only.

use askama::Template;
use urok_movegen::{Bitboard, Color, Move, Position, Square};
use urok_notation::{Notation, move_number, side_tag};
use urok_words::InWords;
use urok_words::internal::Words;

use crate::review::Step;
use crate::summary::Section;
use crate::words::Wording;
use crate::{Advantage, Mark, Review, Summary};

#[derive(Template)]
#[template(path = "page.html")]
struct Page {
    words: Words,
    title: String,
    games: Vec<GameView>,
    /// Of one player's games. It takes the place of the index.
    summary: Vec<Section>,
}

struct GameView {
    name: String,
    details: String,
    sides: [SideView; 2],
    /// The start position, and then each move.
    frames: Vec<Frame>,
}

struct SideView {
    name: String,
    accuracy: String,
    /// In the order of [`Mark::ALL`].
    counts: [usize; 4],
}

#[derive(Default)]
struct Frame {
    /// A FEN letter or a dot for each square, from a1 to h8.
    board: String,
    /// The move number, where the list of moves needs one.
    number: String,
    text: String,
    label: String,
    /// The CSS class of its mark.
    class: &'static str,
    remark: String,
    lessons: String,
    advice: String,
    comments: String,
    score: String,
    /// How far down the graph it lies, from 0 to 100.
    depth: u8,
    /// Two square indices each, or empty.
    played: String,
    better: String,
}

impl Page {
    fn new(reviews: &[Review], notation: Notation) -> Page {
        let words = reviews.first().map_or(Words::default(), |review| review.wording(notation).words);
        let wording = Wording { words, notation };
        let games = Vec::from_iter(reviews.iter().zip(1..).map(|(review, number)| review.view(number, wording)));
        let title = if let [game] = &games[..] { game.name.clone() } else { words.games(games.len()) };
        Page { words, title, games, summary: Vec::new() }
    }

    fn has_index(&self) -> bool {
        self.games.len() > 1 || !self.summary.is_empty()
    }
}

impl Summary {
    /// The page of [`Review::to_html`], which opens with this summary. `reviews` are those that were added to it.
    pub fn to_html(&self, reviews: &[Review], notation: Notation) -> String {
        let page = Page::new(reviews, notation);
        let summary = self.sections(Wording { words: page.words, notation });
        Page { title: self.title(page.words), summary, ..page }.to_string()
    }
}

impl Review {
    /// One self-contained page with a board and a graph for each game, and an index if there are several. It is in the
    /// language of the first.
    pub fn to_html(reviews: &[Review], notation: Notation) -> String {
        Page::new(reviews, notation).to_string()
    }

    fn view(&self, number: usize, wording: Wording) -> GameView {
        let words = wording.words;
        let side = |side: Color| SideView {
            name: self.record.tag(side_tag(side)).map_or(words.side_name(side), String::from),
            accuracy: self.accuracy(side).map_or("–".into(), |accuracy| format!("{accuracy:.0}%")),
            counts: Mark::ALL.map(|mark| self.count(side, mark)),
        };
        let start = self.record.start();
        let first_judgement = self.steps.first().and_then(|step| step.judgement.as_ref());
        let mut advantage = first_judgement.map(|judgement| Advantage::new(judgement.best.score, start.turn()));
        let mut frames =
            vec![Frame { text: words.start(), label: words.start(), ..Frame::of(start, advantage, words) }];
        for (step, ply) in self.steps.iter().zip(self.record.plies()) {
            advantage = step.advantage().or(advantage);
            let is_numbered = frames.len() == 1 || step.before.turn() == Color::White;
            frames.push(Frame {
                number: if is_numbered { move_number(&step.before) } else { String::new() },
                comments: ply.comments().iter().map(|comment| without_commands(comment)).collect::<Vec<_>>().join(" "),
                ..Frame::after(step, advantage, wording)
            });
        }
        let name = self.record.name().unwrap_or(words.game_number(number));
        GameView { name, details: self.details(), sides: Color::ALL.map(side), frames }
    }
}

impl Frame {
    fn of(position: &Position, advantage: Option<Advantage>, words: Words) -> Frame {
        let letter = |square| position.piece_at(square).map_or('.', |piece| piece.letter());
        Frame {
            board: Bitboard::FULL.into_iter().map(letter).collect(),
            score: advantage.map(|advantage| advantage.in_words(words.language)).unwrap_or_default(),
            depth: (100.0 * (1.0 - advantage.map_or(0.5, Advantage::whites_chances))).round() as u8,
            ..Frame::default()
        }
    }

    fn after(step: &Step, advantage: Option<Advantage>, wording: Wording) -> Frame {
        let better = step.judgement.as_ref().and_then(|judgement| judgement.better_line()?.first().copied());
        Frame {
            text: step.marked(wording.notation),
            label: step.label(wording.notation),
            class: step.mark().map_or("", |mark| ["only", "inaccuracy", "mistake", "blunder"][mark as usize]),
            remark: step.remark(wording).unwrap_or_default(),
            lessons: step.lessons(wording).join(" "),
            advice: step.advice(wording).unwrap_or_default(),
            played: step.played.map(squares).unwrap_or_default(),
            better: better.map(squares).unwrap_or_default(),
            ..Frame::of(&step.after, advantage, wording.words)
        }
    }
}

/// Castling is shown as the king's move, unless the king stays where it is.
fn squares(mv: Move) -> String {
    let king_target: Option<Square> = mv.castling_side().map(|side| side.king_target(mv.from()));
    format!("{} {}", mv.from().index(), king_target.filter(|&to| to != mv.from()).unwrap_or(mv.to()).index())
}

/// Commands such as `[%clk 0:04:51]` are for programs.
fn without_commands(comment: &str) -> String {
    let mut parts = comment.split("[%");
    let first = parts.next();
    first.into_iter().chain(parts.map(|part| part.split_once(']').map_or(part, |(_, rest)| rest))).collect()
}
