//! Contempt: what a draw is worth.

use urok_movegen::Color;

use crate::value::{Ply, Value};

/// How much less than zero a draw is worth to the side at the root.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contempt(pub(crate) i32);

impl Contempt {
    /// The value of a draw for the side to move at `ply`.
    #[inline(always)]
    pub(super) fn draw_at(self, ply: Ply) -> Value {
        Value(if ply.is_multiple_of(2) { -self.0 } else { self.0 })
    }

    /// The transposition table's salt. It differs between searches that value a draw differently for White.
    pub(crate) fn salt(self, root_side: Color) -> u16 {
        root_side.pick(self.0, -self.0) as u16
    }
}
