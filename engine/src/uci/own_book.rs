//! When a move comes from the opening book.

use std::path::Path;

use urok_movegen::Game;

use crate::{Book, BookError, Limits};

pub(super) struct OwnBook {
    pub(super) is_on: bool,
    /// The last move number at which the book is used.
    pub(super) last_move: u32,
    book: Option<Book>,
}

impl OwnBook {
    pub(super) fn new() -> OwnBook {
        OwnBook { is_on: false, last_move: Book::DEFAULT_LAST_MOVE, book: None }
    }

    pub(super) fn open(&mut self, path: Option<&str>) -> Result<(), BookError> {
        self.book = path.map(|path| Book::open(Path::new(path))).transpose()?;
        Ok(())
    }

    /// Narrows the search to the book's move, if there is one.
    pub(super) fn consult(&mut self, game: &Game, limits: &mut Limits, seed: u64) -> Result<(), String> {
        if !self.is_on || limits.mate.is_some() || u32::from(game.position().fullmove_number()) > self.last_move {
            return Ok(());
        }
        let book = self.book.as_mut().ok_or("OwnBook is on, but no BookFile has been opened")?;
        book.set_last_move(self.last_move);
        book.set_seed(seed);
        book.narrow(game, limits).map_err(|cause| format!("BookFile: {cause}"))
    }
}
