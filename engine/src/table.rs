//! The transposition table, which all threads share without a lock.
//!
//! A race can pair one position's check bits with another's data. That is as rare as a collision and as harmless: a
//! move from the table is tested for legality before it is played.

use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use bytemuck::{Zeroable, fill_zeroes};
use rayon::prelude::*;
use urok_cpu::{HUGE_PAGE, Pages};
use urok_movegen::Move;

use crate::memory::{self, ResourceError};
use crate::value::{Bound, Depth, Ply, Value};

const SLOTS: usize = 3;
const AGES: u8 = 32;

/// What an earlier search found out about a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) best_move: Option<Move>,
    pub(crate) value: Value,
    pub(crate) bound: Bound,
    pub(crate) depth: Depth,
    /// The raw static evaluation, before correction history. Meaningless in check.
    pub(crate) evaluation: Value,
    pub(crate) was_principal: bool,
}

/// An entry and its age in one word, so that no thread sees half of it. Zero is an empty slot.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    #[inline(always)]
    fn new(entry: Entry, age: u8) -> Packed {
        let flags = entry.bound as u8 | u8::from(entry.was_principal) << 2 | age << 3;
        Packed(
            u64::from(entry.best_move.map_or(0, Move::to_bits))
                | u64::from(entry.value.0 as u16) << 16
                | u64::from(entry.evaluation.0 as u16) << 32
                | u64::from(entry.depth as u8 + 1) << 48
                | u64::from(flags) << 56,
        )
    }

    #[inline(always)]
    fn entry(self) -> Entry {
        Entry {
            best_move: Move::from_bits(self.0 as u16),
            value: Value(((self.0 >> 16) as i16).into()),
            evaluation: Value(((self.0 >> 32) as i16).into()),
            depth: Depth::from((self.0 >> 48) as u8) - 1,
            bound: [Bound::Unknown, Bound::Upper, Bound::Lower, Bound::Exact][(self.0 >> 56) as usize % 4],
            was_principal: self.0 >> 58 & 1 != 0,
        }
    }

    #[inline(always)]
    fn searches_ago(self, age: u8) -> i32 {
        (age.wrapping_sub((self.0 >> 59) as u8) % AGES).into()
    }
}

#[derive(Zeroable)]
#[repr(C, align(32))]
struct Cluster {
    entries: [AtomicU64; SLOTS],
    checks: [AtomicU16; SLOTS],
}

impl Cluster {
    #[inline(always)]
    fn get(&self, slot: usize) -> Packed {
        Packed(self.entries[slot].load(Relaxed))
    }

    #[inline(always)]
    fn slot_of(&self, check: u16) -> Option<usize> {
        let mut matches = 0u32;
        for slot in 0..SLOTS {
            matches |= u32::from(self.checks[slot].load(Relaxed) == check) << slot;
        }
        Some(matches.trailing_zeros() as usize).filter(|&slot| slot < SLOTS)
    }

    /// The slot to replace: the one of least depth, where each search of age counts as four plies less.
    #[inline(always)]
    fn least_worth(&self, age: u8) -> usize {
        let mut least = i32::MAX;
        for slot in 0..SLOTS {
            let packed = self.get(slot);
            least = least.min((packed.entry().depth - 4 * packed.searches_ago(age)) << 2 | slot as i32);
        }
        (least & 3) as usize
    }
}

pub(crate) struct Table {
    clusters: Pages<[Cluster]>,
    age: u8,
    /// XORed into the check bits, so that searches that value a draw differently do not use each other's entries.
    salt: u16,
}

impl Table {
    /// An empty table, whose memory is not yet touched. `in_use` is the table that it will replace.
    pub(crate) fn new(megabytes: usize, in_use: Option<&Table>) -> Result<Table, ResourceError> {
        let refused = || ResourceError::Memory { megabytes };
        let bytes = megabytes.max(1).checked_mul(1 << 20).ok_or_else(refused)?;
        if !memory::is_available(bytes, in_use.map_or(0, |table| size_of_val(&*table.clusters))) {
            return Err(refused());
        }
        let clusters = Pages::try_zeroed_slice(bytes / size_of::<Cluster>()).ok_or_else(refused)?;
        Ok(Table { clusters, age: 0, salt: 0 })
    }

    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters[((u128::from(key) * self.clusters.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    fn check(&self, key: u64) -> u16 {
        key as u16 ^ self.salt
    }

    /// Empties the table. This also takes the page faults now, and not during a timed search.
    pub(crate) fn clear(&mut self, pool: Option<&rayon::ThreadPool>) {
        let page = HUGE_PAGE / size_of::<Cluster>();
        match pool {
            Some(pool) => pool.install(|| self.clusters.par_chunks_mut(page).for_each(fill_zeroes)),
            None => fill_zeroes(&mut self.clusters),
        }
        self.age = 0;
    }

    pub(crate) fn start_search(&mut self, salt: u16) {
        self.salt = salt;
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        urok_cpu::prefetch(self.cluster(key));
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: u64, ply: Ply) -> Option<Entry> {
        let cluster = self.cluster(key);
        let entry = Some(cluster.get(cluster.slot_of(self.check(key))?)).filter(|packed| packed.0 != 0)?.entry();
        Some(Entry { value: entry.value.nearer_by(-i32::from(ply)), ..entry })
    }

    #[inline(always)]
    pub(crate) fn store(&self, key: u64, ply: Ply, mut entry: Entry) {
        let cluster = self.cluster(key);
        let slot = match cluster.slot_of(self.check(key)) {
            Some(slot) => {
                let old = cluster.get(slot).entry();
                let is_recent = cluster.get(slot).searches_ago(self.age) == 0;
                let is_much_deeper = old.depth >= entry.depth + 4 + 2 * Depth::from(entry.was_principal);
                let best_move = entry.best_move.or(old.best_move);
                if is_recent && is_much_deeper && entry.bound != Bound::Exact {
                    // Keep the deeper entry's value, but take the newer best move.
                    if best_move != old.best_move && entry.depth > 0 {
                        cluster.entries[slot].store(Packed::new(Entry { best_move, ..old }, self.age).0, Relaxed);
                    }
                    return;
                }
                entry.best_move = best_move;
                slot
            }
            None => cluster.least_worth(self.age),
        };
        entry.value = entry.value.nearer_by(ply.into());
        cluster.checks[slot].store(self.check(key), Relaxed);
        cluster.entries[slot].store(Packed::new(entry, self.age).0, Relaxed);
    }

    /// UCI's `hashfull`: how many of the first 1000 slots this search has written.
    pub(crate) fn fullness(&self) -> u16 {
        let sample = self.clusters.iter().flat_map(|cluster| (0..SLOTS).map(|slot| cluster.get(slot))).take(1000);
        sample.filter(|packed| packed.0 != 0 && packed.searches_ago(self.age) == 0).count() as u16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_keeps_its_distance_from_the_position_at_any_ply() {
        let mut table = Table::new(1, None).unwrap();
        let value = -Value::mate_at(9);
        let evaluation = Value(-77);
        table.store(
            5,
            4,
            Entry { best_move: None, value, bound: Bound::Upper, depth: 0, evaluation, was_principal: true },
        );
        let found = table.probe(5, 10).unwrap();
        assert_eq!(
            (found.value, found.evaluation, found.bound, found.depth),
            (-Value::mate_at(15), evaluation, Bound::Upper, 0)
        );
        assert!(table.probe(6, 10).is_none());
        table.clear(None);
        assert!(table.probe(5, 10).is_none() && table.probe(0, 0).is_none());
    }
}
