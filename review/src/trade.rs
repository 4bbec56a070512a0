//! Men given and received, in the lesson's values.

use std::cmp::Reverse;

use urok_eval::piece_value;
use urok_movegen::Role;

use crate::board::Man;

/// Men that one side gives up, and those that it gets for them. Equal men on both sides cancel out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trade {
    given: Vec<Role>,
    received: Vec<Role>,
}

impl Trade {
    /// `None` unless more is given than received.
    pub(crate) fn new(given: &[Man], received: &[Man]) -> Option<Trade> {
        let roles = |men: &[Man]| {
            let mut roles = Vec::from_iter(men.iter().map(|man| man.role));
            roles.sort_by_key(|role| Reverse(role.index()));
            roles
        };
        let mut trade = Trade { given: roles(given), received: roles(received) };
        trade.cancel(|one, other| one == other);
        // A bishop for a knight.
        trade.cancel(|one, other| piece_value(one) == piece_value(other));
        (trade.centipawns() > 0).then_some(trade)
    }

    fn cancel(&mut self, are_equal: fn(Role, Role) -> bool) {
        self.given.retain(|&role| {
            let equal = self.received.iter().position(|&other| are_equal(role, other));
            equal.map(|at| self.received.remove(at)).is_none()
        });
    }

    /// How much more is given than received.
    pub(crate) fn centipawns(&self) -> i32 {
        let sum = |roles: &[Role]| roles.iter().map(|&role| piece_value(role)).sum::<i32>();
        sum(&self.given) - sum(&self.received)
    }

    /// The more valuable half, from the queen down.
    pub fn given(&self) -> &[Role] {
        &self.given
    }

    /// What is got in return, which may be nothing.
    pub fn received(&self) -> &[Role] {
        &self.received
    }

    /// Whether it is a rook for a bishop or a knight.
    pub fn is_the_exchange(&self) -> bool {
        matches!((self.given(), self.received()), ([Role::Rook], [Role::Bishop | Role::Knight]))
    }
}
