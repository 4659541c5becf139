//! The empty board as a commander sees it: its lines, and the distances between its stations.

use std::collections::VecDeque;
use std::sync::LazyLock;

use crate::rules::junqi::board::{self, NETWORK};
use crate::rules::junqi::{Field, Side, Station};

pub static TERRAIN: LazyLock<Terrain> = LazyLock::new(Terrain::new);

/// Distances ignore what stands in the way.
pub struct Terrain {
    pub lines: Vec<Vec<Station>>,
    /// Each road once.
    pub roads: Vec<(Station, Station)>,
    /// By station: a bit for each line through it.
    crossings: [u32; Station::COUNT],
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
        let (lines, mut crossings) = (board::lines(), [0; Station::COUNT]);
        for (number, line) in lines.iter().enumerate() {
            line.iter().for_each(|station| crossings[station.index()] |= 1 << number);
        }
        let roads = Station::all().flat_map(|from| NETWORK.roads[from.index()].iter().map(move |to| (from, *to)));
        let one_step = |station: Station| NETWORK.neighbours(station).collect::<Vec<_>>();
        let one_move = |station: Station| {
            let run = Field::new(true, Side::default()).destinations(Side::default(), station, false);
            [one_step(station), run.to_vec()].concat()
        };
        Self {
            lines,
            roads: roads.filter(|(from, to)| from < to).collect(),
            crossings,
            steps: Station::all().map(|start| Distances::from(start, one_step)).collect(),
            moves: Station::all().map(|start| Distances::from(start, one_move)).collect(),
        }
    }

    /// A bit for each line through the station.
    pub fn lines_through(&self, station: Station) -> u32 {
        self.crossings[station.index()]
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
