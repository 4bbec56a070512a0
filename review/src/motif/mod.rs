//! The tactical pattern by which a line wins.

mod mates;
mod tactics;

use urok_movegen::{Color, Move, Position, Square};
use urok_notation::Notation;
use urok_words::Language;

use self::tactics::Combination;
use crate::Man;
use crate::line::Line;
use crate::spoils::Spoils;

/// A pupil takes in no more of one line.
const MOST_MOTIFS: usize = 2;
/// A pattern that comes later is one way to cash in among many, and not the point of the line.
const FIRST_PLIES: usize = 6;

/// The kinds of [`Motif`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum MotifKind {
    HangingPiece,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    DoubleCheck,
    TrappedPiece,
    RemovesDefender,
    BackRankMate,
    SmotheredMate,
}

impl MotifKind {
    /// What JSON calls it, such as `hanging_piece`.
    pub fn key(self) -> &'static str {
        match self {
            MotifKind::HangingPiece => "hanging_piece",
            MotifKind::Fork => "fork",
            MotifKind::Pin => "pin",
            MotifKind::Skewer => "skewer",
            MotifKind::DiscoveredAttack => "discovered_attack",
            MotifKind::DoubleCheck => "double_check",
            MotifKind::TrappedPiece => "trapped_piece",
            MotifKind::RemovesDefender => "removes_defender",
            MotifKind::BackRankMate => "back_rank_mate",
            MotifKind::SmotheredMate => "smothered_mate",
        }
    }
}

/// A tactical pattern in a line of play, with the move and the men that make it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Motif {
    before: Position,
    mv: Move,
    pattern: Pattern,
}

/// Each man is where it stands once the motif's move is made, or where it is captured by that move.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Pattern {
    Hanging { victim: Man },
    Fork { targets: Vec<Man>, prize: Option<Man> },
    Skewer { front: Man, behind: Man },
    PinnedPrey { pinner: Man, pinned: Man, behind: Man },
    PinnedDefender { pinner: Man, pinned: Man, behind: Man },
    Discovery { slider: Man, target: Man },
    DoubleCheck { slider: Man, king: Man },
    Trapped { victim: Man },
    CapturedDefender { defender: Man, target: Man },
    DeflectedDefender { defender: Man, target: Man },
    BackRankMate { king: Man },
    SmotheredMate { king: Man },
}

impl Motif {
    fn new(line: &Line, ply: usize, pattern: Pattern) -> Motif {
        Motif { before: line.positions[ply].clone(), mv: line.moves[ply], pattern }
    }

    /// Which pattern it is.
    pub fn kind(&self) -> MotifKind {
        match self.pattern {
            Pattern::Hanging { .. } => MotifKind::HangingPiece,
            Pattern::Fork { .. } => MotifKind::Fork,
            Pattern::Skewer { .. } => MotifKind::Skewer,
            Pattern::PinnedPrey { .. } | Pattern::PinnedDefender { .. } => MotifKind::Pin,
            Pattern::Discovery { .. } => MotifKind::DiscoveredAttack,
            Pattern::DoubleCheck { .. } => MotifKind::DoubleCheck,
            Pattern::Trapped { .. } => MotifKind::TrappedPiece,
            Pattern::CapturedDefender { .. } | Pattern::DeflectedDefender { .. } => MotifKind::RemovesDefender,
            Pattern::BackRankMate { .. } => MotifKind::BackRankMate,
            Pattern::SmotheredMate { .. } => MotifKind::SmotheredMate,
        }
    }

    /// The position in which its move is made.
    pub fn position(&self) -> &Position {
        &self.before
    }

    /// The move that makes it.
    pub fn key_move(&self) -> Move {
        self.mv
    }

    /// The men that take part, beside the one that moves.
    pub fn men(&self) -> Vec<Man> {
        match self.pattern.clone() {
            Pattern::Hanging { victim } | Pattern::Trapped { victim } => vec![victim],
            Pattern::Fork { targets, .. } => targets,
            Pattern::Skewer { front, behind } => vec![front, behind],
            Pattern::PinnedPrey { pinner, pinned, behind } | Pattern::PinnedDefender { pinner, pinned, behind } => {
                vec![pinner, pinned, behind]
            }
            Pattern::Discovery { slider, target } | Pattern::DoubleCheck { slider, king: target } => {
                vec![slider, target]
            }
            Pattern::CapturedDefender { defender, target } | Pattern::DeflectedDefender { defender, target } => {
                vec![defender, target]
            }
            Pattern::BackRankMate { king } | Pattern::SmotheredMate { king } => vec![king],
        }
    }

    /// Where its move lands, and then the squares of its other men.
    pub fn squares(&self) -> Vec<Square> {
        let others = self.men().into_iter().map(|man| man.square).filter(|&square| square != self.mv.to());
        [self.mv.to()].into_iter().chain(others).collect()
    }

    /// "Nxf7 forks the queen on d8 and the rook on h8, and wins the rook (5)"
    pub fn to_text(&self, language: Language, notation: Notation) -> String {
        let words = language.words();
        let mv = &notation.spell(&self.before, self.mv);
        match self.pattern {
            Pattern::Hanging { victim } => words.takes_hanging_piece(mv, victim.into()),
            Pattern::Fork { ref targets, prize } => {
                let targets = Vec::from_iter(targets.iter().map(|&man| words.man_as_object(man.into())));
                match prize {
                    Some(prize) => words.forks_and_wins(mv, &words.list(&targets), prize.role, prize.worth() / 100),
                    None => words.forks(mv, &words.list(&targets)),
                }
            }
            Pattern::Skewer { front, behind } => words.skewers(mv, front.into(), behind.into()),
            Pattern::PinnedPrey { pinned, behind, .. } => words.wins_pinned_man(mv, pinned.into(), behind.into()),
            Pattern::PinnedDefender { pinned, behind, .. } => words.uses_pin(mv, pinned.into(), behind.into()),
            Pattern::Discovery { slider, target } if target.role == urok_movegen::Role::King => {
                words.uncovers_check(mv, slider.into())
            }
            Pattern::Discovery { slider, target } => words.uncovers_attack(mv, slider.into(), target.into()),
            Pattern::DoubleCheck { .. } => words.gives_double_check(mv),
            Pattern::Trapped { victim } => words.traps(mv, victim.into()),
            Pattern::CapturedDefender { defender, target } => words.takes_defender(mv, defender.into(), target.into()),
            Pattern::DeflectedDefender { defender, target } => words.deflects(mv, defender.into(), target.into()),
            Pattern::BackRankMate { .. } => words.mates_on_back_rank(mv),
            Pattern::SmotheredMate { .. } => words.smothers(mv),
        }
    }
}

/// The motifs by which `spoils` are won, in the order of play.
pub(crate) fn of_spoils(line: &Line, spoils: &Spoils) -> Vec<Motif> {
    let combination = Combination::new(line, spoils);
    let found = line
        .plies_of(spoils.winner, spoils.plies.min(FIRST_PLIES))
        .flat_map(|ply| combination.patterns_at(ply).into_iter().map(move |pattern| Motif::new(line, ply, pattern)));
    one_of_each_kind(found)
}

/// The motifs of a line that ends in `winner`'s mate, the mate's own first.
pub(crate) fn of_mate(line: &Line, winner: Color) -> Vec<Motif> {
    let last = line.moves.len() - 1;
    let picture = mates::picture(line.after(last + 1)).map(|pattern| Motif::new(line, last, pattern));
    let on_the_way = line
        .plies_of(winner, last + 1)
        .flat_map(|ply| mates::patterns_at(line, ply).into_iter().map(move |pattern| Motif::new(line, ply, pattern)));
    one_of_each_kind(picture.into_iter().chain(on_the_way))
}

fn one_of_each_kind(found: impl Iterator<Item = Motif>) -> Vec<Motif> {
    let mut motifs: Vec<Motif> = Vec::new();
    for motif in found {
        if motifs.len() < MOST_MOTIFS && motifs.iter().all(|known| known.kind() != motif.kind()) {
            motifs.push(motif);
        }
    }
    motifs
}
