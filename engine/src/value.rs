//! Scores and windows inside the search.

use std::ops::{Add, Neg, Sub};

use urok_eval::internal::{Calibration, MAX_SCORE};

use crate::Score;

/// Half-moves from the root.
pub(crate) type Ply = u8;
/// Half-moves still to search before quiescence.
pub(crate) type Depth = i32;

/// Below 256, so that a `u8` ply can still index a few frames before the root and after the deepest node.
pub(crate) const MAX_PLY: Ply = 240;
pub(crate) const MAX_DEPTH: Depth = 200;

/// A score for the side to move. In order of magnitude: static evaluations, then tablebase wins, then mates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Value(pub(crate) i32);

impl Value {
    pub(crate) const DRAW: Value = Value(0);
    pub(crate) const INFINITE: Value = Value(32_001);
    const MATE: i32 = 32_000;
    const TABLEBASE_WIN: i32 = 31_000;
    const LEAST_WIN: i32 = Value::TABLEBASE_WIN - 256;
    const CLEAR_LEAD: i32 = 600;
    const HUGE_LEAD: i32 = 6000;

    pub(crate) fn evaluation(score: i32) -> Value {
        Value(score.clamp(-MAX_SCORE, MAX_SCORE))
    }

    pub(crate) fn mate_at(ply: Ply) -> Value {
        Value(Value::MATE - i32::from(ply))
    }

    pub(crate) fn tablebase_win_at(ply: Ply) -> Value {
        Value(Value::TABLEBASE_WIN - i32::from(ply))
    }

    pub(crate) fn is_win(self) -> bool {
        self.0 >= Value::LEAST_WIN
    }

    pub(crate) fn is_loss(self) -> bool {
        self.0 <= -Value::LEAST_WIN
    }

    pub(crate) fn is_decisive(self) -> bool {
        self.0.abs() >= Value::LEAST_WIN
    }

    /// Whether a node at `ply` can have this value: a mate cannot come earlier than the node itself.
    pub(crate) fn is_possible_at(self, ply: Ply) -> bool {
        (-Value::mate_at(ply)..=Value::mate_at(ply + 1)).contains(&self)
    }

    /// The plies to a mate by either side.
    pub(crate) fn mate_distance(self) -> Option<i32> {
        (self.0.abs() > Value::TABLEBASE_WIN).then(|| Value::MATE - self.0.abs())
    }

    /// Shortens the distance of a mate or tablebase result by `plies`. The transposition table stores distances from
    /// the node, while the search counts from the root.
    pub(crate) fn nearer_by(self, plies: i32) -> Value {
        if self.is_decisive() { self + self.0.signum() * plies } else { self }
    }

    /// Moves the value halfway to `bound`, unless either is decisive. Used for cutoffs by static evaluation, which are
    /// less reliable than those by search.
    pub(crate) fn tempered(self, bound: Value) -> Value {
        if self.is_decisive() || bound.is_decisive() { self } else { self.midpoint(bound) }
    }

    /// How much a margin around this value must widen. Where one side is far ahead, evaluations vary far more from
    /// move to move.
    pub(crate) fn slack(self) -> i32 {
        (self.0.abs().min(Value::HUGE_LEAD) - Value::CLEAR_LEAD).max(0) / 5
    }

    pub(crate) fn is_far_ahead(self) -> bool {
        self.0 >= Value::CLEAR_LEAD
    }

    pub(crate) fn is_far_behind(self) -> bool {
        self.0 <= -Value::CLEAR_LEAD
    }

    pub(crate) fn midpoint(self, other: Value) -> Value {
        Value((self.0 + other.0) / 2)
    }

    pub(crate) fn to_score(self, calibration: &Calibration) -> Score {
        match self.mate_distance() {
            Some(plies) => Score::Mate(self.0.signum() * ((plies + 1) / 2)),
            None if self.is_decisive() => Score::Centipawns(self.0 - self.0.signum() * (Value::TABLEBASE_WIN - 20_000)),
            None => Score::Centipawns(calibration.to_centipawns(self.0).clamp(-15_000, 15_000)),
        }
    }
}

impl Neg for Value {
    type Output = Value;

    fn neg(self) -> Value {
        Value(-self.0)
    }
}

impl Add<i32> for Value {
    type Output = Value;

    fn add(self, margin: i32) -> Value {
        Value(self.0 + margin)
    }
}

impl Sub<i32> for Value {
    type Output = Value;

    fn sub(self, margin: i32) -> Value {
        Value(self.0 - margin)
    }
}

impl Sub for Value {
    type Output = i32;

    fn sub(self, other: Value) -> i32 {
        self.0 - other.0
    }
}

/// Only values strictly between `alpha` and `beta` need to be exact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(crate) alpha: Value,
    pub(crate) beta: Value,
}

impl Window {
    pub(crate) const FULL: Window = Window { alpha: Value(-Value::INFINITE.0), beta: Value::INFINITE };

    /// The null window that tests whether the value is above `alpha`.
    pub(crate) fn above(alpha: Value) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// The null window that tests whether the value is at least `beta`.
    pub(crate) fn reaching(beta: Value) -> Window {
        Window { alpha: beta - 1, beta }
    }

    /// The bound that `value` is, if a search in this window returned it: lower on a fail high, upper on a fail low.
    pub(crate) fn bound(self, value: Value) -> Bound {
        match value {
            _ if value >= self.beta => Bound::Lower,
            _ if value <= self.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

/// The same window for the opponent.
impl Neg for Window {
    type Output = Window;

    fn neg(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

/// How a value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Unknown = 0,
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

impl Bound {
    /// Whether `value`, with this bound, shows on which side of `threshold` the true value lies.
    #[inline(always)]
    pub(crate) fn settles(self, value: Value, threshold: Value) -> bool {
        self as u8 & if value >= threshold { Bound::Lower } else { Bound::Upper } as u8 != 0
    }

    #[inline(always)]
    pub(crate) fn is_lower_or_exact(self) -> bool {
        matches!(self, Bound::Lower | Bound::Exact)
    }
}
