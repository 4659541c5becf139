//! The solution in compressed blocks, small enough to unpack for one look.
//!
//! A packed file has two frames of Zstandard for each block of each of its subspaces, and then where each frame ends,
//! in four bytes. The first frame has a bit for each slot that is lost. With empty hands, the second has the distance
//! of each of those. While men are placed every move is progress, and it has a bit for each slot that is won.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::Result;
use itertools::Itertools;
use zstd::bulk::{Compressor, Decompressor};

use super::index::Table;
use super::solver::on_threads;
use super::subspace::{PLACEMENTS, Subspace};
use super::value::Value;

const BLOCK: usize = 1 << 13;
/// Higher levels take ten times as long to save 5%.
const LEVEL: i32 = 1;

/// One file's part of the game. Of the placing phase, only the positions with White to move are kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Volume {
    Opening,
    Placing,
    Moving,
}

impl Volume {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Placing, Self::Moving];

    pub fn plies(self) -> std::ops::Range<usize> {
        match self {
            Self::Opening => 0..10,
            Self::Placing => 10..PLACEMENTS,
            Self::Moving => PLACEMENTS..PLACEMENTS + 1,
        }
    }

    pub fn of(subspace: Subspace) -> Self {
        Self::ALL.into_iter().find(|volume| volume.plies().contains(&subspace.ply)).unwrap_or(Self::Moving)
    }

    pub fn subspaces(self) -> impl Iterator<Item = Subspace> {
        self.plies().step_by(2).flat_map(Subspace::at)
    }

    pub fn expected_bytes(self) -> u64 {
        match self {
            Self::Opening => 700_000,
            Self::Placing => 764_000_000,
            Self::Moving => 1_668_000_000,
        }
    }
}

/// The contents of a file with these tables.
pub fn pack<'a>(tables: impl Iterator<Item = (Subspace, Table<'a>)>, threads: usize) -> Result<Vec<u8>> {
    let (mut contents, mut ends) = (Vec::new(), Vec::new());
    for (subspace, Table { values, .. }) in tables {
        let share = values.len().div_ceil(BLOCK).div_ceil(threads) * BLOCK;
        for frames in on_threads(values.chunks(share), |values| frames(subspace, values)) {
            for frame in frames? {
                contents.extend(frame);
                ends.extend(u32::try_from(contents.len())?.to_le_bytes());
            }
        }
    }
    contents.extend(ends);
    Ok(contents)
}

fn frames(subspace: Subspace, values: &[u8]) -> std::io::Result<Vec<Vec<u8>>> {
    let mut compressor = Compressor::new(LEVEL)?;
    let both = |block: &[u8]| {
        let distances = || block.iter().copied().filter(|value| Value(*value).is_loss()).collect();
        [flags(block, Value::is_loss), if subspace.is_moving() { distances() } else { flags(block, Value::is_win) }]
    };
    values.chunks(BLOCK).flat_map(both).map(|plain| compressor.compress(&plain)).try_collect()
}

fn flags(block: &[u8], holds: impl Fn(Value) -> bool) -> Vec<u8> {
    let byte = |values: &[u8]| values.iter().rev().fold(0, |bits, value| bits << 1 | u8::from(holds(Value(*value))));
    block.chunks(8).map(byte).collect()
}

pub struct Packed {
    contents: Box<dyn AsRef<[u8]> + Send + Sync>,
    first_frames: HashMap<Subspace, usize>,
    frames: usize,
}

impl Packed {
    pub fn new(subspaces: impl Iterator<Item = Subspace>, contents: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        let (mut first_frames, mut frames) = (HashMap::new(), 0);
        for subspace in subspaces {
            first_frames.insert(subspace, frames);
            frames += 2 * subspace.index().slots().div_ceil(BLOCK);
        }
        Self { contents: Box::new(contents), first_frames, frames }
    }

    fn frame(&self, subspace: Subspace, number: usize) -> Option<&[u8]> {
        let (contents, number) = ((*self.contents).as_ref(), self.first_frames.get(&subspace)? + number);
        let ends = contents.get(contents.len().checked_sub(size_of::<u32>() * self.frames)?..)?.as_chunks().0;
        let end = |number: usize| ends.get(number).map(|end| u32::from_le_bytes(*end) as usize);
        contents.get(number.checked_sub(1).map_or(Some(0), end)?..end(number)?)
    }
}

/// Keeps the frames that it has unpacked.
#[derive(Default)]
pub struct Unpacker {
    decompressor: Option<Decompressor<'static>>,
    frames: HashMap<(Subspace, usize), Vec<u8>>,
    looks: usize,
}

impl Unpacker {
    /// In units of about a microsecond.
    pub fn work(&self) -> usize {
        6 * self.frames.len() + self.looks / 6
    }

    /// With empty hands, a win reads as a draw. While men are placed, an ending reads as the quickest there is.
    pub fn value(&mut self, packed: &Packed, subspace: Subspace, slot: usize) -> Option<Value> {
        let (first, byte, bit) = (slot / BLOCK * 2, slot % BLOCK / 8, 1 << (slot % 8));
        self.looks += 1;
        let losses = self.frame(packed, subspace, first)?;
        Some(match (losses.get(byte)? & bit != 0, subspace.is_moving()) {
            (true, true) => {
                let earlier: u32 = losses[..byte].iter().map(|bits| bits.count_ones()).sum();
                let earlier = earlier + (losses[byte] & (bit - 1)).count_ones();
                Value(*self.frame(packed, subspace, first + 1)?.get(earlier as usize)?)
            }
            (true, false) => Value::ending_in(0),
            (false, false) if self.frame(packed, subspace, first + 1)?.get(byte)? & bit != 0 => Value::ending_in(1),
            (false, _) => Value::DRAW,
        })
    }

    fn frame(&mut self, packed: &Packed, subspace: Subspace, number: usize) -> Option<&[u8]> {
        Some(match self.frames.entry((subspace, number)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let (decompressor, mut plain) = (self.decompressor.get_or_insert_default(), [0; BLOCK]);
                let length = decompressor.decompress_to_buffer(packed.frame(subspace, number)?, &mut plain[..]).ok()?;
                entry.insert(plain[..length].to_vec())
            }
        })
    }
}
