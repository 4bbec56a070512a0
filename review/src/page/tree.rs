//! The moves of a game with all its side lines, as the page walks through them.

use std::mem;

use serde::Serialize;
use urok_movegen::{Move, Position};
use urok_notation::{Nag, Notation, Record, Variation};
use urok_words::internal::Words;

use super::{Drawing, Frame};
use crate::Motif;

/// Positions that refer to each other by their places in one list. The first is the start, and the main line follows,
/// so its half-move N is at place N.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Tree {
    nodes: Vec<Node>,
    #[serde(skip)]
    words: Words,
    #[serde(skip)]
    notation: Notation,
}

#[derive(Clone, Debug, Serialize)]
struct Node {
    #[serde(skip)]
    position: Position,
    #[serde(flatten)]
    frame: Frame,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<usize>,
    /// The next move, and then those to play instead.
    children: Vec<usize>,
    #[serde(flatten)]
    notes: Notes,
    #[serde(skip_serializing_if = "Drawing::is_empty")]
    drawing: Drawing,
}

/// What the game's author wrote about a move.
#[derive(Clone, Debug, Default, Serialize)]
struct Notes {
    /// The comments before the first move of a variation.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    preface: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
}

impl Tree {
    /// The place of the start.
    pub const ROOT: usize = 0;

    /// Of a position alone.
    pub fn new(start: &Position, words: Words, notation: Notation) -> Tree {
        Tree { nodes: vec![Node::new(start.clone(), Frame::of(start), None)], words, notation }
    }

    /// Of a record, with its author's variations, comments and marks.
    pub fn of(record: &Record, words: Words, notation: Notation) -> Tree {
        let mut tree = Tree::new(record.start(), words, notation);
        tree.nodes[Tree::ROOT].notes.comments = record.main_line().comments().to_vec();
        tree.add_variation(Tree::ROOT, record.main_line());
        tree
    }

    /// Gives the place of its first move.
    fn add_variation(&mut self, branch: usize, variation: &Variation) -> Option<usize> {
        let mut places = vec![branch];
        for ply in variation.plies() {
            let parent = places[places.len() - 1];
            let Some(place) = self.add_move(parent, ply.played()) else { break };
            self.nodes[parent].children.push(place);
            self.nodes[place].notes.marks = ply.nags().iter().map(Nag::to_string).collect();
            self.nodes[place].notes.comments = ply.comments().to_vec();
            places.push(place);
        }
        for (ply, &parent) in variation.plies().iter().zip(&places) {
            for alternative in ply.variations() {
                if let Some(first) = self.add_variation(parent, alternative) {
                    self.nodes[first].notes.preface = alternative.comments().to_vec();
                }
            }
        }
        places.get(1).copied()
    }

    /// Adds a line as far as it is legal, and gives its places. No step from `branch` leads into it, so that it stays
    /// apart from the game.
    pub fn add_line(&mut self, branch: usize, moves: &[Move]) -> Vec<usize> {
        let mut places = Vec::<usize>::new();
        for &mv in moves {
            let Some(place) = self.add_move(places.last().copied().unwrap_or(branch), Some(mv)) else { break };
            if let Some(&previous) = places.last() {
                self.nodes[previous].children.push(place);
            }
            places.push(place);
        }
        places
    }

    fn add_move(&mut self, parent: usize, played: Option<Move>) -> Option<usize> {
        let before = &self.nodes[parent].position;
        let after = played.map_or_else(|| before.pass(), |mv| before.play(mv).ok())?;
        let frame = Frame::after(before, played, &after, self.words, self.notation);
        self.nodes.push(Node::new(after, frame, Some(parent)));
        Some(self.nodes.len() - 1)
    }

    /// Draws a motif on that move of a line which makes it, and gives the move's place.
    pub fn draw_motif(&mut self, line: &[usize], motif: &Motif) -> Option<usize> {
        let after = motif.position().play(motif.key_move()).ok()?;
        let place = line.iter().copied().find(|&place| self.nodes[place].position == after)?;
        let drawing = &mut self.nodes[place].drawing;
        *drawing = mem::take(drawing).with_motif(motif);
        Some(place)
    }

    pub(super) fn draw(&mut self, place: usize, drawing: Drawing) {
        self.nodes[place].drawing = drawing;
    }
}

impl Node {
    fn new(position: Position, frame: Frame, parent: Option<usize>) -> Node {
        Node { position, frame, parent, children: Vec::new(), notes: Notes::default(), drawing: Drawing::default() }
    }
}
