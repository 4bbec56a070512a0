//! Arrows and ringed squares on a board.

use serde::Serialize;
use urok_movegen::{Move, Square};

use super::landing_square;
use crate::board::{attackers_of, attacks_from};
use crate::{Motif, MotifKind};

/// What a colour means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ink {
    /// A move to play.
    Good,
    /// A mistake.
    Bad,
    /// An attack or a defence that makes a motif, or the opponent's answer.
    Motif,
}

/// What is drawn over a position.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Drawing(Vec<Shape>);

/// An arrow, or without `to` a ring.
#[derive(Clone, Debug, Serialize)]
struct Shape {
    from: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<String>,
    ink: Ink,
}

impl Drawing {
    /// The first move of what the opponent would play.
    pub fn of_answer(line: &[Move]) -> Drawing {
        line.first().map(|&mv| Drawing::default().with_move(mv, Ink::Motif)).unwrap_or_default()
    }

    /// Adds the arrow of a move.
    pub fn with_move(self, mv: Move, ink: Ink) -> Drawing {
        self.with(mv.from(), Some(landing_square(mv)), ink)
    }

    /// Adds a ring.
    pub fn with_ring(self, square: Square, ink: Ink) -> Drawing {
        self.with(square, None, ink)
    }

    fn with(mut self, from: Square, to: Option<Square>, ink: Ink) -> Drawing {
        self.0.push(Shape { from: from.to_string(), to: to.map(|to| to.to_string()), ink });
        self
    }

    /// Adds a motif, for the position after its move.
    pub(super) fn with_motif(self, motif: &Motif) -> Drawing {
        let Picture { arrows, rings } = Picture::of(motif);
        let with_rings = rings.into_iter().fold(self, |drawing, square| drawing.with_ring(square, Ink::Motif));
        arrows.into_iter().fold(with_rings, |drawing, (from, to)| drawing.with(from, Some(to), Ink::Motif))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Who attacks or defends whom, and the men that suffer.
struct Picture {
    arrows: Vec<(Square, Square)>,
    rings: Vec<Square>,
}

impl Picture {
    fn of(motif: &Motif) -> Picture {
        let before = motif.position();
        let mv = motif.key_move();
        let after = before.play(mv).unwrap_or_else(|_| before.clone());
        let attacks_on = |victim| attackers_of(&after, victim, before.turn()).into_iter().map(move |at| (at, victim));
        let men = Vec::from_iter(motif.men().iter().map(|man| man.square));
        let (arrows, rings) = match (motif.kind(), &men[..]) {
            (MotifKind::Fork, targets) => (targets.iter().map(|&target| (mv.to(), target)).collect(), men),
            (MotifKind::Skewer, &[_, behind]) => (vec![(mv.to(), behind)], men),
            (MotifKind::Pin, &[pinner, pinned, behind]) => (vec![(pinner, behind)], vec![pinned, behind]),
            (MotifKind::DiscoveredAttack, &[slider, target]) => (vec![(slider, target)], vec![target]),
            (MotifKind::DoubleCheck, &[_, victim]) | (MotifKind::TrappedPiece, &[victim]) => {
                (attacks_on(victim).collect(), vec![victim])
            }
            (MotifKind::RemovesDefender, &[_, target]) => (attacks_on(target).collect(), men),
            (MotifKind::BackRankMate | MotifKind::SmotheredMate, &[king]) => {
                let walls = attacks_from(&after, king) & after.by_color(after.turn());
                (attacks_on(king).collect(), walls.into_iter().collect())
            }
            _ => (vec![(mv.from(), mv.to())], men),
        };
        Picture { arrows, rings }
    }
}
