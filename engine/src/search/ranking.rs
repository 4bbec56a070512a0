//! Scored moves, handed out best first.

use arrayvec::ArrayVec;
use urok_movegen::Move;
use urok_movegen::internal::MAX_MOVES;

/// So many entries are compared at once, as one vector.
const GROUP: usize = 16;
/// Lower than any entry.
const GAP: i32 = i32::MIN;

/// A selection sort, one step at a time. Most nodes cut off after a move or two, so this is cheaper than a full sort.
pub(super) struct Ranking {
    /// A score in the high half and a move in the low half, so that one comparison orders both.
    entries: ArrayVec<i32, { MAX_MOVES + GROUP }>,
    /// The best entry, which is no longer among the others.
    leader: i32,
}

impl Ranking {
    #[inline(always)]
    pub(super) fn new() -> Ranking {
        Ranking { entries: ArrayVec::new(), leader: GAP }
    }

    /// Replaces its content. `score` gets each move with its place in the list, and stays within ±2^15, exclusive.
    #[inline(always)]
    pub(super) fn fill(&mut self, moves: &[Move], except: Option<Move>, score: impl Fn(usize, Move) -> i32) {
        self.entries.clear();
        for (place, &mv) in moves.iter().enumerate() {
            let entry = score(place, mv) << 16 | i32::from(mv.to_bits());
            self.entries.push(std::hint::select_unpredictable(Some(mv) == except, GAP, entry));
        }
        // Completes the last group, so that no loop has a remainder, whose length the CPU could not predict.
        self.entries.try_extend_from_slice(&[GAP; GROUP - 1]).ok();
        self.find_leader();
    }

    /// The best move that is left, with its score.
    #[inline(always)]
    pub(super) fn take_best(&mut self) -> Option<(Move, i32)> {
        let best = (self.leader()?, self.leader >> 16);
        self.find_leader();
        Some(best)
    }

    /// The move that will be taken next.
    #[inline(always)]
    pub(super) fn leader(&self) -> Option<Move> {
        Move::from_bits(self.leader as u16)
    }

    #[inline(always)]
    fn find_leader(&mut self) {
        let (groups, _) = self.entries.as_chunks_mut::<GROUP>();
        let mut best = GAP;
        for group in groups.iter() {
            best = group.iter().fold(best, |best, &entry| best.max(entry));
        }
        for group in groups {
            *group = group.map(|entry| if entry == best { GAP } else { entry });
        }
        self.leader = best;
    }
}
