//! The board's symmetries, and the classes into which they sort the sets of points.

use std::sync::{LazyLock, OnceLock};

use super::subsets::{self, POINTS, Ranks};
use super::subspace::MOST_MEN;
use crate::rules::morris::board::{self, ALL, Points};

pub const SYMMETRIES: usize = 16;

/// The image of each byte of a set of points.
pub struct Symmetry([[Points; 256]; 3]);

static ALL_SYMMETRIES: LazyLock<Vec<Symmetry>> =
    LazyLock::new(|| board::symmetries().iter().map(Symmetry::new).collect());

impl Symmetry {
    fn new(symmetry: &crate::rules::geometry::Symmetry) -> Self {
        let moved = |index| board::index_of((symmetry.0)(board::point(index))).expect("a symmetry keeps to the board");
        let image = |points: Points| board::each(points).map(|index| 1 << moved(index)).sum();
        Self([0, 8, 16].map(|shift| std::array::from_fn(|byte| image((byte as Points) << shift))))
    }

    pub fn numbered(number: u8) -> &'static Self {
        &ALL_SYMMETRIES[usize::from(number)]
    }

    /// A set's image under each.
    pub fn images(points: Points) -> [Points; SYMMETRIES] {
        let all = &*ALL_SYMMETRIES;
        std::array::from_fn(|number| all[number].image(points))
    }

    #[inline(always)]
    pub fn image(&self, points: Points) -> Points {
        let [low, middle, high, _] = points.to_le_bytes();
        self.0[0][usize::from(low)] | self.0[1][usize::from(middle)] | self.0[2][usize::from(high)]
    }
}

/// The sets of one size, up to symmetry.
pub struct Classes {
    pub ranks: Ranks,
    /// The smallest set of each class.
    pub leaders: Vec<Points>,
    /// By a set's rank.
    members: Vec<Member>,
}

#[derive(Clone, Copy)]
pub struct Member {
    pub class: u32,
    /// A bit for each symmetry that turns the set into its class's leader.
    pub symmetries: u32,
}

impl Classes {
    pub fn of(size: usize) -> &'static Self {
        static CLASSES: [OnceLock<Box<Classes>>; MOST_MEN + 1] = [const { OnceLock::new() }; MOST_MEN + 1];
        CLASSES[size].get_or_init(|| {
            let (ranks, mut leaders, mut members) = (Ranks::new(size), Vec::new(), Vec::<Member>::new());
            for set in subsets::all(size, POINTS) {
                let images = Symmetry::images(set);
                let leader = images.into_iter().min().unwrap_or(ALL);
                let class = members.get(ranks.of(leader)).map_or(leaders.len() as u32, |leader| leader.class);
                leaders.extend((leader == set).then_some(set));
                let symmetries = images.iter().rev().fold(0, |bits, image| bits << 1 | u32::from(*image == leader));
                members.push(Member { class, symmetries });
            }
            Box::new(Self { ranks, leaders, members })
        })
    }

    #[inline(always)]
    pub fn member(&self, set: Points) -> Member {
        self.members[self.ranks.of(set)]
    }
}
