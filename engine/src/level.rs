//! Playing levels. They are weakened by searching less and overlooking things, not by playing random moves.

use std::ops::RangeInclusive;

use urok_eval::internal::{WHOLE_CORRECTION, has_bare_king};
use urok_movegen::{Game, Move, Position};

use crate::search::Findings;

/// A strength to play at, on an engine's scale and not FIDE's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    elo: u32,
    seed: u64,
}

/// The handicaps that a level puts on one search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sight {
    /// The soft node limit: no new iteration starts after this many nodes.
    pub(crate) soft_nodes: u64,
    /// The share of the network's correction that is used, out of `WHOLE_CORRECTION`.
    pub(crate) correction_share: i32,
    /// How many MultiPV lines it chooses among.
    pub(crate) lines: usize,
    /// The softmax temperature: a move that scores this much lower is e times less likely to be chosen.
    tolerance: f64,
    /// How many of every 256 captures the quiescence search overlooks.
    oversight: u8,
    seed: u64,
}

/// One point of the scale. Levels in between are interpolated.
struct Anchor {
    elo: f64,
    nodes: f64,
    lines: f64,
    correction_share: f64,
    tolerance: f64,
    oversight: f64,
}

/// 1500, 2000 and 2500 are matched to Stockfish's levels. `bench.sh levels` checks them all.
const ANCHORS: [Anchor; 7] = [
    Anchor { elo: 400.0, nodes: 1.0, lines: 4.0, correction_share: 0.1, tolerance: 120.0, oversight: 0.85 },
    Anchor { elo: 800.0, nodes: 12.0, lines: 4.0, correction_share: 0.22, tolerance: 54.0, oversight: 0.39 },
    Anchor { elo: 1200.0, nodes: 85.0, lines: 4.0, correction_share: 0.35, tolerance: 38.0, oversight: 0.16 },
    Anchor { elo: 1500.0, nodes: 145.0, lines: 4.0, correction_share: 0.4, tolerance: 35.0, oversight: 0.1 },
    Anchor { elo: 2000.0, nodes: 3200.0, lines: 4.0, correction_share: 0.87, tolerance: 16.0, oversight: 0.0 },
    Anchor { elo: 2500.0, nodes: 35000.0, lines: 2.0, correction_share: 1.0, tolerance: 7.0, oversight: 0.0 },
    Anchor { elo: 2800.0, nodes: 200000.0, lines: 2.0, correction_share: 1.0, tolerance: 6.0, oversight: 0.0 },
];

/// For this many moves every level has at least the lines and the tolerance below. Otherwise the top levels would
/// repeat a few openings.
const OPENING_MOVES: u16 = 4;
const OPENING_MEN: u32 = 30;
const OPENING_LINES: usize = 4;
const OPENING_TOLERANCE: f64 = 16.0;
/// From this level on, a bare king is mated without fail.
const FINISHING_ELO: u32 = 1200;

impl Level {
    /// The ratings on offer.
    pub const ELO: RangeInclusive<u32> = 400..=2800;

    /// A rating outside [`Level::ELO`] counts as the nearest inside. The same seed repeats a game.
    pub fn new(elo: u32, seed: u64) -> Level {
        Level { elo: elo.clamp(*Level::ELO.start(), *Level::ELO.end()), seed }
    }

    pub(crate) fn sight(self, game: &Game) -> Sight {
        let elo = f64::from(self.elo);
        let upper = ANCHORS.iter().position(|anchor| anchor.elo >= elo).unwrap_or(0).max(1);
        let low = &ANCHORS[upper - 1];
        let high = &ANCHORS[upper];
        let blend = |of: fn(&Anchor) -> f64| of(low) + (of(high) - of(low)) * (elo - low.elo) / (high.elo - low.elo);
        let soft_nodes = blend(|anchor| anchor.nodes.ln()).exp().round() as u64;
        if has_bare_king(game.position()) {
            let needed = if self.elo >= FINISHING_ELO { 20_000 } else { self.elo.into() };
            return Sight { soft_nodes: soft_nodes.max(needed), ..Sight::FULL };
        }
        let (least_lines, least_tolerance) =
            if is_opening(game.position()) { (OPENING_LINES, OPENING_TOLERANCE) } else { (1, 0.0) };
        Sight {
            soft_nodes,
            correction_share: (blend(|anchor| anchor.correction_share) * f64::from(WHOLE_CORRECTION)) as i32,
            lines: least_lines.max(blend(|anchor| anchor.lines).round() as usize),
            tolerance: blend(|anchor| anchor.tolerance).max(least_tolerance),
            oversight: (blend(|anchor| anchor.oversight) * 256.0) as u8,
            seed: self.seed,
        }
    }

    /// Keeps one line, picked at random by a softmax of the scores. If the best score is decisive, the best line is
    /// kept.
    pub(crate) fn choose(self, game: &Game, sight: &Sight, mut findings: Findings) -> Findings {
        let best = findings.best().value;
        let mut random = fastrand::Rng::with_seed(self.seed ^ game.position().key() ^ game.moves().len() as u64);
        if !best.is_decisive() {
            // Adding Gumbel noise and taking the best picks each line in proportion to exp(value / tolerance).
            findings.variations.sort_by_cached_key(|variation| {
                best - variation.value + (sight.tolerance * (-random.f64().max(1e-9).ln()).ln()) as i32
            });
        }
        findings.variations.truncate(1);
        findings
    }
}

/// The men are counted too, since many FENs of late positions give the move number as 1.
fn is_opening(position: &Position) -> bool {
    position.fullmove_number() <= OPENING_MOVES && position.occupied().count() >= OPENING_MEN
}

impl Sight {
    pub(crate) const FULL: Sight = Sight {
        soft_nodes: u64::MAX,
        correction_share: WHOLE_CORRECTION,
        lines: 1,
        tolerance: 0.0,
        oversight: 0,
        seed: 0,
    };

    /// The hard node limit. It stops an iteration that runs long, but leaves enough nodes for the first one.
    pub(crate) fn node_limit(&self) -> u64 {
        self.soft_nodes.saturating_mul(4).max(4000)
    }

    /// The transposition table's salt. It differs between sights whose search values are not interchangeable.
    pub(crate) fn salt(&self) -> u16 {
        u16::from_le_bytes([(WHOLE_CORRECTION - self.correction_share) as u8, self.oversight])
    }

    /// Whether quiescence overlooks this capture. That depends only on the seed, the move and the move number, so the
    /// blind spot lasts through the whole search, as a person's does.
    #[inline(always)]
    pub(crate) fn overlooks(&self, position: &Position, mv: Move) -> bool {
        self.oversight != 0 && {
            let spot = self.seed ^ u64::from(mv.to_bits()) << 8 ^ u64::from(position.fullmove_number());
            fastrand::Rng::with_seed(spot).u8(..) < self.oversight
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_top_level_varies_every_opening_and_only_that() {
        let lines = |position: Position| Level::new(2800, 1).sight(&Game::new(position)).lines;
        let after = |moves: u16| format!("rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 {}", moves + 1);
        assert_eq!(lines(Position::chess960(7).unwrap()), OPENING_LINES);
        assert_eq!(lines(after(1).parse().unwrap()), OPENING_LINES);
        assert!(lines(after(OPENING_MOVES).parse().unwrap()) < OPENING_LINES);
        assert!(lines("4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1".parse().unwrap()) < OPENING_LINES);
    }
}
