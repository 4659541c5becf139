//! Where a position stands in its table: the symmetry class of the mover's men, then the rank of the other side's among
//! the points left.

use std::sync::{LazyLock, OnceLock};

use super::MOST_MEN;
use crate::rules::Point;
use crate::rules::morris::board::{self, ALL, Points};

/// The mover's men, and the other side's.
pub type Men = [Points; 2];

const POINTS: usize = 24;
/// The square's eight, each with or without exchanging the outer and inner rings. The first changes nothing.
const SYMMETRIES: usize = 16;

/// By symmetry, and by each byte of a set of points.
static IMAGES: LazyLock<[[[Points; 256]; 3]; SYMMETRIES]> = LazyLock::new(|| {
    let image = |symmetry: usize, points: Points| board::each(points).map(|index| 1 << moved(symmetry, index)).sum();
    std::array::from_fn(|symmetry| {
        [0, 8, 16].map(|shift| std::array::from_fn(|byte| image(symmetry, (byte as u32) << shift)))
    })
});

fn moved(symmetry: usize, index: u8) -> u8 {
    let (point, has) = (board::point(index), |bit: usize| symmetry >> bit & 1 == 1);
    let (x, y) = (point.column as i8 - 3, point.row as i8 - 4);
    let ring = x.abs().max(y.abs());
    let new_ring = if has(3) { 4 - ring } else { ring };
    let [x, y] =
        [(x, has(0)), (y, has(1))].map(|(offset, flips)| offset.signum() * if flips { -new_ring } else { new_ring });
    let (x, y) = if has(2) { (y, x) } else { (x, y) };
    board::index_of(Point::new((x + 3) as u8, (y + 4) as u8)).expect("a symmetry keeps to the board")
}

fn image(symmetry: usize, points: Points) -> Points {
    let ([low, middle, high, _], images) = (points.to_le_bytes().map(usize::from), &IMAGES[symmetry]);
    images[0][low] | images[1][middle] | images[2][high]
}

/// By how many are chosen, and out of how many.
static CHOICES: [[u32; POINTS + 1]; MOST_MEN + 1] = {
    let (mut choices, mut entry) = ([[0; POINTS + 1]; MOST_MEN + 1], 0);
    choices[0] = [1; POINTS + 1];
    while entry < MOST_MEN * POINTS {
        let (chosen, among) = (entry / POINTS + 1, entry % POINTS + 1);
        choices[chosen][among] = choices[chosen][among - 1] + choices[chosen - 1][among - 1];
        entry += 1;
    }
    choices
};

/// How many sets of the same size are smaller as numbers.
fn rank(points: Points) -> usize {
    board::each(points).zip(&CHOICES[1..]).map(|(index, choices)| choices[usize::from(index)] as usize).sum()
}

fn unrank(rank: usize, size: usize) -> Points {
    let (mut rank, mut points) = (rank as u32, 0);
    for choices in CHOICES[1..=size].iter().rev() {
        let index = choices.partition_point(|count| *count <= rank) - 1;
        (rank, points) = (rank - choices[index], points | 1 << index);
    }
    points
}

/// Every set of this size among the first points, in order of rank.
fn sets(size: usize, among: usize) -> impl Iterator<Item = Points> {
    let next = |set: &Points| {
        let carried = set + (1 << set.trailing_zeros());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << size) - 1), next).take(CHOICES[size][among] as usize)
}

/// Renumbers `points` as if `taken` were not on the board.
fn squeeze(points: Points, taken: Points) -> Points {
    board::each(taken).zip(0..).fold(points, |points, (index, removed)| {
        let below = (1 << (index - removed)) - 1;
        points & below | points >> 1 & !below
    })
}

fn spread(points: Points, taken: Points) -> Points {
    board::each(taken).fold(points, |points, index| {
        let below = (1 << index) - 1;
        points & below | (points & !below) << 1
    })
}

/// The sets of one size, up to symmetry.
struct Classes {
    /// The smallest set of each class.
    leaders: Vec<Points>,
    /// By a set's rank: its class, and a bit for each symmetry that turns it into the leader.
    members: Vec<(u32, u16)>,
}

impl Classes {
    fn of(size: usize) -> &'static Self {
        static CLASSES: [OnceLock<Classes>; MOST_MEN + 1] = [const { OnceLock::new() }; MOST_MEN + 1];
        CLASSES[size].get_or_init(|| {
            let (mut leaders, mut members) = (Vec::new(), Vec::new());
            for set in sets(size, POINTS) {
                let images: [Points; SYMMETRIES] = std::array::from_fn(|symmetry| image(symmetry, set));
                let leader = images.into_iter().min().unwrap_or(ALL);
                leaders.extend((leader == set).then_some(set));
                let symmetries = images.iter().rev().fold(0, |bits, image| bits << 1 | u16::from(*image == leader));
                members.push((leaders.partition_point(|other| *other < leader) as u32, symmetries));
            }
            Self { leaders, members }
        })
    }
}

/// The positions in which the mover has one number of men and the other side another.
#[derive(Clone, Copy)]
pub struct Index {
    classes: &'static Classes,
    own: usize,
    other: usize,
}

impl Index {
    pub fn new(own: usize, other: usize) -> Self {
        Self { classes: Classes::of(own), own, other }
    }

    fn slots_a_class(&self) -> usize {
        CHOICES[self.other][POINTS - self.own] as usize
    }

    pub fn slots(&self) -> usize {
        self.classes.leaders.len() * self.slots_a_class()
    }

    /// The same for all of a position's mirror images.
    pub fn slot(&self, [own, other]: Men) -> usize {
        let (class, symmetries) = self.classes.members[rank(own)];
        let other = board::each(symmetries.into()).map(|symmetry| image(symmetry.into(), other)).min().unwrap_or(other);
        class as usize * self.slots_a_class() + rank(squeeze(other, self.classes.leaders[class as usize]))
    }

    pub fn men(&self, slot: usize) -> Men {
        let own = self.classes.leaders[slot / self.slots_a_class()];
        [own, spread(unrank(slot % self.slots_a_class(), self.other), own)]
    }

    /// Each position with its slot. Where the mover's men are symmetric, some slots are unused.
    pub fn positions(self) -> impl Iterator<Item = (usize, Men)> {
        self.classes.leaders.iter().enumerate().flat_map(move |(class, &own)| {
            let symmetries = Points::from(self.classes.members[rank(own)].1) & !1;
            let others = sets(self.other, POINTS - self.own).map(move |other| [own, spread(other, own)]);
            (class * self.slots_a_class()..).zip(others).filter(move |(_, [_, other])| {
                board::each(symmetries).all(|symmetry| image(symmetry.into(), *other) >= *other)
            })
        })
    }
}
