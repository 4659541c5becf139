//! Correction history: where searches keep disagreeing with the evaluation of a structure, later evaluations lean
//! their way.

const SLOTS: usize = 1 << 12;
/// Corrections are kept in these parts of a point.
const POINT: i32 = 64;
const LARGEST_ERROR: i32 = 128;
/// A search of one ply moves a correction one part in this many towards its error.
const INERTIA: i32 = 64;
const DEEPEST: i32 = 12;

/// A slot in each table.
pub type Slots = [usize; 3];

/// `structures` are as [`Searchable::structures`](crate::ai::search::Searchable::structures) gives them.
pub fn slots(structures: [u64; 3], height: usize) -> Slots {
    structures.map(|key| ((key >> 48) as usize * 2 + height % 2) % SLOTS)
}

pub struct CorrectionHistory([[i16; SLOTS]; 3]);

impl CorrectionHistory {
    pub fn new() -> Box<Self> {
        Box::new(Self([[0; SLOTS]; 3]))
    }

    /// The mean of the tables, in points, times `percent` in a hundred.
    pub fn correction(&self, slots: Slots, percent: i32) -> i32 {
        let sum: i32 = self.0.iter().zip(slots).map(|(table, slot)| i32::from(table[slot])).sum();
        sum * percent / (3 * 100 * POINT)
    }

    /// A search of `depth` scored `error` above the uncorrected evaluation.
    pub fn learn(&mut self, slots: Slots, error: i32, depth: i32) {
        let target = POINT * error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
        for (table, slot) in self.0.iter_mut().zip(slots) {
            table[slot] += ((target - i32::from(table[slot])) * (depth.min(DEEPEST) + 1) / INERTIA) as i16;
        }
    }
}
