//! A reviewed game as the viewer gets it.

use std::collections::BTreeMap;

use serde::Serialize;
use urok_movegen::{Color, Move};
use urok_notation::{Notation, side_tag};
use urok_words::internal::Words;

use super::{Drawing, Ink, ScoreView, Tree, side_key};
use crate::review::percent;
use crate::{Advantage, Judgement, Mark, Motif, Review, side_of};

/// All that the viewer shows of one game.
#[derive(Debug, Serialize)]
pub struct GameView {
    name: String,
    details: String,
    /// Where and why the game stops short.
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
    /// What the reader of its text left out, or guessed at.
    notes: Vec<String>,
    /// The side of the player whose games these are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pupil: Option<&'static str>,
    sides: [SideView; 2],
    nodes: Tree,
    /// At the start, and after each move of the main line.
    scores: Vec<Option<ScoreView>>,
    /// By the place of the marked move.
    verdicts: BTreeMap<usize, Verdict>,
}

#[derive(Debug, Serialize)]
struct SideView {
    name: String,
    accuracy: String,
    /// In the order of [`Mark::ALL`].
    counts: [usize; 4],
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Verdict {
    mark: &'static str,
    sign: &'static str,
    /// The words that follow the move.
    text: String,
    /// Places in the tree.
    refutation: Vec<usize>,
    better: Vec<usize>,
    better_score: ScoreView,
    lessons: Vec<Lesson>,
    /// The move and the better one, for the position before them.
    choice: Drawing,
}

/// A motif in words, and the place in the tree where it is drawn.
#[derive(Debug, Serialize)]
struct Lesson {
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<usize>,
}

impl GameView {
    /// `number` counts from 1, and names a game that has no name.
    pub fn new(review: &Review, number: usize, pupil: Option<&str>, words: Words, notation: Notation) -> GameView {
        let record = review.record();
        let side = |side: Color| SideView {
            name: record.tag(side_tag(side)).map_or(words.side_name(side), String::from),
            accuracy: percent(review.accuracy(side)),
            counts: Mark::ALL.map(|mark| review.count(side, mark)),
        };
        let mut nodes = Tree::of(record, words, notation);
        let verdict =
            |judgement: &Judgement| Some((judgement.ply + 1, Verdict::new(judgement, &mut nodes, words, notation)?));
        GameView {
            name: record.name().unwrap_or(words.game_number(number)),
            details: review.details(),
            fault: review.fault.clone(),
            notes: Vec::new(),
            pupil: pupil.and_then(|pupil| side_of(record, pupil)).map(side_key),
            sides: Color::ALL.map(side),
            scores: scores(review, words),
            verdicts: review.judgements().filter_map(verdict).collect(),
            nodes,
        }
    }

    /// Tells what the reader of its text left out, or guessed at.
    pub fn with_notes(self, notes: Vec<String>) -> GameView {
        GameView { notes, ..self }
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }
}

/// A move that was not judged keeps the score before it.
fn scores(review: &Review, words: Words) -> Vec<Option<ScoreView>> {
    let first_judgement = review.steps.first().and_then(|step| step.judgement.as_ref());
    let mut advantages = vec![first_judgement.map(|first| Advantage::new(first.best.score, first.before.turn()))];
    for (ply, step) in review.steps.iter().enumerate() {
        advantages.push(step.advantage().or(advantages[ply]));
    }
    advantages.into_iter().map(|advantage| Some(ScoreView::new(advantage?, words))).collect()
}

impl Verdict {
    /// Adds the lines that prove it to the tree. `None` for a move without a mark.
    fn new(judgement: &Judgement, tree: &mut Tree, words: Words, notation: Notation) -> Option<Verdict> {
        let mark = judgement.mark?;
        let played = judgement.played.first_move()?;
        let place = judgement.ply + 1;
        let better_moves = judgement.better_line().unwrap_or_default();
        let refutation = tree.add_line(place, judgement.refutation());
        let better = tree.add_line(judgement.ply, better_moves);
        tree.draw(place, Drawing::of_answer(judgement.refutation()));
        let lines = [&refutation[..], &better[..]].concat();
        let lesson = |motif: &Motif| Lesson {
            text: motif.to_text(words.language, notation) + ".",
            place: tree.draw_motif(&lines, motif),
        };
        Some(Verdict {
            mark: mark.class(),
            sign: mark.sign(),
            text: judgement.verdict(words)?,
            lessons: judgement.motifs().map(lesson).collect(),
            better_score: ScoreView::new(Advantage::new(judgement.best.score, judgement.before.turn()), words),
            choice: better_moves.first().map(|&better| choice(played, better)).unwrap_or_default(),
            refutation,
            better,
        })
    }
}

fn choice(played: Move, better: Move) -> Drawing {
    Drawing::default().with_move(played, Ink::Bad).with_move(better, Ink::Good)
}
