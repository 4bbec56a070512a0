//! What the search notes about a single move.

use urok_movegen::{Move, Position};

/// How many different [`Landing`]s a move can have.
pub(super) const LANDINGS: usize = 12 * 64;

/// A move that is up for search.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    /// Its number in the move order, from 1.
    pub(super) number: i32,
    pub(super) is_quiet: bool,
    /// For a quiet move, the score by which it was ranked. For any other, its capture history.
    pub(super) merit: i32,
}

/// Whether a move neither captures nor promotes.
#[inline(always)]
pub(super) fn is_quiet(position: &Position, mv: Move) -> bool {
    if mv.is_plain() { position.piece_at(mv.to()).is_none() } else { mv.castling_side().is_some() }
}

/// The moving piece and its target square: the "piece-to" index of the history tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Landing(u16);

impl Landing {
    /// For a null move, and for the moves before the root.
    pub(super) const NONE: Landing = Landing(LANDINGS as u16);

    #[inline(always)]
    pub(super) fn of(position: &Position, mv: Move) -> Landing {
        Landing((position.piece_at(mv.from()).map_or(0, |piece| piece.index()) * 64 + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn is_on_target_of(self, mv: Move) -> bool {
        self != Landing::NONE && self.index() % 64 == mv.to().index()
    }
}

impl Default for Landing {
    fn default() -> Landing {
        Landing::NONE
    }
}
