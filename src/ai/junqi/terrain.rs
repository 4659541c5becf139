//! The board as a commander sees it: distances, kinds of ground, and who is in reach of whom.

use std::collections::VecDeque;
use std::sync::LazyLock;

use crate::rules::junqi::board::{NETWORK, SLOTS};
use crate::rules::junqi::{Field, Side, Station};

/// A home's six rows, folded down the middle.
const FOLDED_SLOTS: usize = 18;
/// One's own home, an enemy's, any other, and three kinds of central station.
pub const ZONES: usize = 3 * FOLDED_SLOTS + 3;

pub static TERRAIN: LazyLock<Terrain> = LazyLock::new(Terrain::new);

/// Distances ignore what stands in the way.
pub struct Terrain {
    steps: Vec<Distances>,
    moves: Vec<Distances>,
}

pub struct Distances([u8; Station::COUNT]);

impl Distances {
    fn from(start: Station, onward: impl Fn(Station) -> Vec<Station>) -> Self {
        let mut distances = [u8::MAX; Station::COUNT];
        distances[start.index()] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(station) = queue.pop_front() {
            for next in onward(station) {
                if distances[next.index()] == u8::MAX {
                    distances[next.index()] = distances[station.index()] + 1;
                    queue.extend((!next.is_headquarters()).then_some(next));
                }
            }
        }
        Self(distances)
    }

    pub fn to(&self, station: Station) -> usize {
        self.0[station.index()].into()
    }
}

impl Terrain {
    fn new() -> Self {
        let one_step = |station: Station| NETWORK.neighbours(station).collect();
        let one_move = |station: Station| {
            let mut reached = Vec::new();
            for_each_in_reach(&Field::new(true, Side::default()), station, |to| reached.push(to));
            reached
        };
        Self {
            steps: Station::all().map(|start| Distances::from(start, one_step)).collect(),
            moves: Station::all().map(|start| Distances::from(start, one_move)).collect(),
        }
    }

    /// In links.
    pub fn steps(&self, from: Station) -> &Distances {
        &self.steps[from.index()]
    }

    /// In the moves of a piece that cannot turn corners.
    pub fn moves(&self, from: Station) -> &Distances {
        &self.moves[from.index()]
    }
}

/// Sorts the stations into [`ZONES`] for one side.
pub struct Zones {
    /// By home: the first of its zones.
    firsts: [usize; 4],
}

impl Zones {
    pub fn new(field: &Field, side: Side) -> Self {
        let is_hostile = |home: Side| field.is_in[home.index()] && !field.are_allies(home, side);
        let relation = |home: Side| if home == side { 0 } else { 2 - usize::from(is_hostile(home)) };
        Self { firsts: Side::ALL.map(|home| relation(home) * FOLDED_SLOTS) }
    }

    pub fn of(&self, station: Station) -> usize {
        let (home, slot) = (station.index() / SLOTS, station.index() % SLOTS);
        match self.firsts.get(home) {
            Some(first) => first + slot / 5 * 3 + (slot % 5).abs_diff(2),
            None => 3 * FOLDED_SLOTS + (slot / 3).abs_diff(1) + (slot % 3).abs_diff(1),
        }
    }
}

/// Every station one road or one straight run away, up to the first piece on each line. Some come twice.
#[inline(always)]
pub fn for_each_in_reach(field: &Field, from: Station, mut visit: impl FnMut(Station)) {
    let network = &*NETWORK;
    network.roads[from.index()].iter().for_each(|to| visit(*to));
    for ray in &network.rays[from.index()] {
        for to in ray {
            visit(*to);
            if field.occupant(*to).is_some() {
                break;
            }
        }
    }
}
