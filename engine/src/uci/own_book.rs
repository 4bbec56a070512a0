//! When a move comes from the opening book.

use std::path::Path;

use urok_movegen::Position;

use crate::Limits;
use crate::book::{Book, BookError};
use crate::engine::GLANCE_NODES;

pub(super) const DEFAULT_BOOK_DEPTH: u32 = 20;

pub(super) struct OwnBook {
    pub(super) is_on: bool,
    /// The number of the last move that may come from it.
    pub(super) last_move: u32,
    book: Option<Book>,
}

impl OwnBook {
    pub(super) fn new() -> OwnBook {
        OwnBook { is_on: false, last_move: DEFAULT_BOOK_DEPTH, book: None }
    }

    pub(super) fn open(&mut self, path: Option<&str>) -> Result<(), BookError> {
        self.book = path.map(|path| Book::open(Path::new(path))).transpose()?;
        Ok(())
    }

    /// Narrows the search to a glance at the book's move, if there is one. That gives it a score and a reply.
    pub(super) fn consult(&self, position: &Position, limits: &mut Limits, seed: u64) -> Result<(), String> {
        if !self.is_on || limits.mate.is_some() || u32::from(position.fullmove_number()) > self.last_move {
            return Ok(());
        }
        let book = self.book.as_ref().ok_or("OwnBook is on, but no BookFile has been opened")?;
        if let Some(mv) =
            book.choose(position, &limits.search_moves, seed).map_err(|cause| format!("BookFile: {cause}"))?
        {
            (limits.search_moves, limits.soft_nodes) = (vec![mv], Some(GLANCE_NODES));
        }
        Ok(())
    }
}
