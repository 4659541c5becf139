//! Numbers the sets of points of one size, in the order of their bit masks.

use crate::rules::morris::board::Points;

pub const POINTS: usize = 24;
/// A set is ranked by two look-ups, one for each half of the board.
const HALF: usize = POINTS / 2;
const HALF_SETS: usize = 1 << HALF;

/// How many sets of `size` there are among `points`.
pub const fn count(size: usize, points: usize) -> usize {
    if size == 0 {
        1
    } else if size > points {
        0
    } else {
        count(size - 1, points - 1) * points / size
    }
}

/// Every set of this size among the first points, in order of rank.
pub fn all(size: usize, points: usize) -> impl Iterator<Item = Points> {
    let next = |set: &Points| {
        let lowest = (*set != 0).then(|| set.trailing_zeros())?;
        let carried = set + (1 << lowest);
        Some(carried | (set ^ carried) >> (lowest + 2))
    };
    std::iter::successors(Some((1 << size) - 1), next).take(count(size, points))
}

/// Ranks the sets of one size.
pub struct Ranks {
    /// By a set's upper half: the rank of the first set with it.
    upper: [u32; HALF_SETS],
    /// By its lower half: how far on from that it is.
    lower: [u16; HALF_SETS],
}

impl Ranks {
    pub fn new(size: usize) -> Self {
        let (mut upper, mut lower) = ([0; HALF_SETS], [0; HALF_SETS]);
        let (mut sets, mut halves_by_size) = (0, [0; HALF + 1]);
        for half in 0..HALF_SETS {
            let men = half.count_ones() as usize;
            (upper[half], lower[half]) = (sets, halves_by_size[men]);
            sets += size.checked_sub(men).map_or(0, |rest| count(rest, HALF) as u32);
            halves_by_size[men] += 1;
        }
        Self { upper, lower }
    }

    #[inline(always)]
    pub fn of(&self, set: Points) -> usize {
        self.upper[(set as usize >> HALF) % HALF_SETS] as usize + usize::from(self.lower[set as usize % HALF_SETS])
    }
}

/// By a byte of taken points: each byte of other points with those closed up, and each with them opened again.
static RENUMBERED: [[[u8; 256]; 2]; 256] = {
    let (mut renumbered, mut entry) = ([[[0; 256]; 2]; 256], 0);
    while entry < 256 * 256 {
        let (taken, byte) = (entry / 256, entry % 256);
        if byte & taken == 0 && byte != 0 {
            let (lowest, rest) = (byte & !(byte - 1), byte & (byte - 1));
            let squeezed = renumbered[taken][0][rest] | (lowest >> (taken & (lowest - 1)).count_ones()) as u8;
            (renumbered[taken][0][byte], renumbered[taken][1][squeezed as usize]) = (squeezed, byte as u8);
        }
        entry += 1;
    }
    renumbered
};

/// The points that some men leave free, numbered from 0 with no gaps.
#[derive(Clone, Copy)]
pub struct Gaps {
    bytes: [&'static [[u8; 256]; 2]; 3],
    /// The numbers of the first free points of the second and third bytes.
    starts: [u32; 2],
}

impl Gaps {
    #[inline(always)]
    pub fn among(taken: Points) -> Self {
        let [low, middle, high, _] = taken.to_le_bytes();
        Self {
            bytes: [&RENUMBERED[usize::from(low)], &RENUMBERED[usize::from(middle)], &RENUMBERED[usize::from(high)]],
            starts: [low.count_zeros(), low.count_zeros() + middle.count_zeros()],
        }
    }

    #[inline(always)]
    pub fn squeeze(&self, points: Points) -> Points {
        let part = |byte: usize| Points::from(self.bytes[byte][0][points as usize >> (8 * byte) & 255]);
        part(0) | part(1) << self.starts[0] | part(2) << self.starts[1]
    }

    #[inline(always)]
    pub fn spread(&self, squeezed: Points) -> Points {
        let part = |byte: usize, bits: Points| Points::from(self.bytes[byte][1][bits as usize & 255]) << (8 * byte);
        let ([second, third], below) = (self.starts, |start: u32| squeezed & ((1 << start) - 1));
        part(0, below(second)) | part(1, below(third) >> second) | part(2, squeezed >> third)
    }
}
