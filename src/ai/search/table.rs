//! The transposition table, which a search's threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// 16 MiB.
const SLOTS: usize = 1 << 20;
const GENERATIONS: u64 = 1 << 18;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Exact,
    Lower,
    Upper,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    pub move_code: u32,
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
}

/// Allocated on first use, then kept by its worker.
#[derive(Default)]
pub struct Table {
    /// The key is stored XORed with the data, so a torn write matches no position.
    slots: Vec<[AtomicU64; 2]>,
    generation: u64,
}

impl Table {
    /// Forgets everything at no cost, so that no search depends on an earlier one.
    pub(super) fn clear(&mut self) {
        self.generation += 1;
        if self.slots.is_empty() || self.generation == GENERATIONS {
            self.slots = std::iter::repeat_with(Default::default).take(SLOTS).collect();
            self.generation = 1;
        }
    }

    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let [check, data] = &self.slots[key as usize % SLOTS];
        let data = data.load(Relaxed);
        (check.load(Relaxed) ^ data == key && data >> 46 == self.generation).then(|| Entry {
            move_code: data as u32 & 0xf_ffff,
            score: i32::from((data >> 20) as i16),
            depth: i32::from((data >> 36) as u8),
            bound: [Bound::Exact, Bound::Lower, Bound::Upper][(data >> 44 & 3) as usize % 3],
        })
    }

    pub(super) fn put(&self, key: u64, entry: Entry) {
        if entry.bound != Bound::Exact && self.get(key).is_some_and(|old| old.depth > entry.depth + 3) {
            return;
        }
        let packed = u64::from(entry.move_code)
            | u64::from(entry.score as u16) << 20
            | u64::from(entry.depth as u8) << 36
            | (entry.bound as u64) << 44
            | self.generation << 46;
        let [check, data] = &self.slots[key as usize % SLOTS];
        check.store(key ^ packed, Relaxed);
        data.store(packed, Relaxed);
    }
}
