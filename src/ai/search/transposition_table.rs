//! The transposition table, which a search's threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::score::PROVEN;

/// From 32 KiB to 32 MiB.
const BUCKETS: std::ops::RangeInclusive<u64> = 1 << 10..=1 << 20;
/// Many nodes are met again or never stored.
const NODES_A_BUCKET: u64 = 4;
const GENERATIONS: u64 = 1 << 18;
const GENERATION_SHIFT: u32 = 46;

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

impl Entry {
    /// Whether it says on which side of `beta` the truth lies.
    pub fn settles(&self, beta: i32) -> bool {
        self.bound != if self.score >= beta { Bound::Upper } else { Bound::Lower }
    }

    /// Whether it [settles](Self::settles) the question by a proof, which holds at any depth.
    pub fn is_proof(&self, beta: i32) -> bool {
        if self.score >= beta { self.score >= PROVEN } else { self.score <= -PROVEN }
    }

    fn unpack(data: u64) -> Self {
        Self {
            move_code: data as u32 & 0xf_ffff,
            score: i32::from((data >> 20) as i16),
            depth: i32::from((data >> 36) as u8),
            bound: [Bound::Exact, Bound::Lower, Bound::Upper, Bound::Upper][(data >> 44 & 3) as usize],
        }
    }

    fn pack(self) -> u64 {
        u64::from(self.move_code)
            | u64::from(self.score as u16) << 20
            | u64::from(self.depth as u8) << 36
            | (self.bound as u64) << 44
    }
}

/// The deepest entry, and the latest. Keys are stored XORed with the data, so a torn write matches no position.
#[derive(Default)]
#[repr(align(32))]
struct Bucket([[AtomicU64; 2]; 2]);

/// Grows with the searches that use it, and is kept by its worker.
#[derive(Default)]
pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    /// A short search uses only the start, which stays in the processor's cache.
    in_use: usize,
    generation: u64,
    /// Entries from before this generation are forgotten.
    oldest: u64,
    is_lasting: bool,
}

impl TranspositionTable {
    /// A table that remembers earlier searches, which must all be of one game.
    pub fn lasting() -> Self {
        Self { is_lasting: true, ..Self::default() }
    }

    pub fn forget(&mut self) {
        self.oldest = self.generation + 1;
    }

    /// Unless the table is lasting, forgets everything at no cost, so that no search depends on an earlier one.
    pub(super) fn prepare(&mut self, expected_nodes: u64) {
        let wanted = (expected_nodes / NODES_A_BUCKET).clamp(*BUCKETS.start(), *BUCKETS.end()).next_power_of_two();
        self.generation += 1;
        if self.generation == GENERATIONS {
            *self = Self { is_lasting: self.is_lasting, generation: 1, ..Self::default() };
        }
        if !self.is_lasting || wanted as usize > self.in_use {
            (self.in_use, self.oldest) = (wanted as usize, self.generation);
        }
        self.buckets.resize_with(self.buckets.len().max(self.in_use), Bucket::default);
    }

    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]; 2] {
        &self.buckets[key as usize & (self.in_use - 1)].0
    }

    fn read(&self, [check, data]: &[AtomicU64; 2], key: u64) -> Option<Entry> {
        let data = data.load(Relaxed);
        (check.load(Relaxed) ^ data == key && data >> GENERATION_SHIFT >= self.oldest).then(|| Entry::unpack(data))
    }

    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        self.bucket(key).iter().find_map(|slot| self.read(slot, key))
    }

    pub(super) fn put(&self, key: u64, entry: Entry) {
        let [deepest, latest] = self.bucket(key);
        let held = deepest[1].load(Relaxed);
        let [check, data] = match self.read(deepest, key) {
            Some(old) if entry.bound != Bound::Exact && old.depth > entry.depth + 3 => return,
            None if held >> GENERATION_SHIFT == self.generation && Entry::unpack(held).depth > entry.depth => latest,
            _ => deepest,
        };
        let packed = entry.pack() | self.generation << GENERATION_SHIFT;
        check.store(key ^ packed, Relaxed);
        data.store(packed, Relaxed);
    }
}
