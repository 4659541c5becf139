//! The 129 stations, and the roads and railways between them.

use std::fmt;
use std::sync::LazyLock;

use itertools::Itertools;

use super::Side;
use crate::rules::Point;
use crate::rules::geometry::{Geometry, Line, LineKind, PieceShape, SpotKind};

pub const SLOTS: usize = 30;
pub const CAMP_SLOTS: [usize; 5] = [6, 8, 12, 16, 18];
pub const HEADQUARTERS_SLOTS: [usize; 2] = [26, 28];
const HOME_STATIONS: usize = 4 * SLOTS;

static IS_CAMP: [bool; 256] = in_every_home(&CAMP_SLOTS);
static IS_HEADQUARTERS: [bool; 256] = in_every_home(&HEADQUARTERS_SLOTS);

/// By station.
const fn in_every_home(slots: &[usize]) -> [bool; 256] {
    let (mut marks, mut marked) = ([false; 256], 0);
    while marked < 4 * slots.len() {
        marks[marked / slots.len() * SLOTS + slots[marked % slots.len()]] = true;
        marked += 1;
    }
    marks
}

pub static NETWORK: LazyLock<Network> = LazyLock::new(Network::new);

/// The four homes slot by slot, then the central nine.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Station(u8);

impl Station {
    pub const COUNT: usize = HOME_STATIONS + 9;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn home(side: Side, slot: usize) -> Self {
        Self((side.index() * SLOTS + slot) as u8)
    }

    pub fn at(point: Point) -> Option<Self> {
        Self::all().find(|station| station.point() == point)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Whose home this is in, and its slot there.
    pub fn slot(self) -> Option<(Side, usize)> {
        Some((*Side::ALL.get(self.index() / SLOTS)?, self.index() % SLOTS))
    }

    pub fn is_camp(self) -> bool {
        IS_CAMP[self.index()]
    }

    pub fn is_headquarters(self) -> bool {
        IS_HEADQUARTERS[self.index()]
    }

    pub fn point(self) -> Point {
        let (x, y) = match self.slot() {
            Some((side, slot)) => (0..side.index()).fold((6 + slot % 5, 5 - slot / 5), |(x, y), _| (16 - y, x)),
            None => (6 + (self.index() - HOME_STATIONS) % 3 * 2, 6 + (self.index() - HOME_STATIONS) / 3 * 2),
        };
        Point::new(x as u8, y as u8 + 1)
    }
}

impl fmt::Display for Station {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.point().fmt(f)
    }
}

pub struct Network {
    /// By station.
    pub roads: Vec<Vec<Station>>,
    pub rails: Vec<Vec<Station>>,
    /// By station: the stations ahead along each line through it, each way.
    pub rays: Vec<Vec<Vec<Station>>>,
}

impl Network {
    fn new() -> Self {
        let mut network = Self {
            roads: vec![Vec::new(); Station::COUNT],
            rails: vec![Vec::new(); Station::COUNT],
            rays: vec![Vec::new(); Station::COUNT],
        };
        for line in lines().into_iter().flat_map(|line| [line.iter().rev().copied().collect(), line]) {
            for (place, link) in line.windows(2).enumerate() {
                let from = link[0].index();
                network.rays[from].push(line[place + 1..].to_vec());
                if !network.rails[from].contains(&link[1]) {
                    network.rails[from].push(link[1]);
                }
            }
        }
        for (side, from, to) in itertools::iproduct!(Side::ALL, 0..SLOTS, 0..SLOTS) {
            let (rows, columns) = ((from / 5).abs_diff(to / 5), (from % 5).abs_diff(to % 5));
            let (from, to) = (Station::home(side, from), Station::home(side, to));
            let is_linked = rows + columns == 1 || ((rows, columns) == (1, 1) && (from.is_camp() || to.is_camp()));
            if is_linked && !network.rails[from.index()].contains(&to) {
                network.roads[from.index()].push(to);
            }
        }
        network
    }

    pub fn neighbours(&self, station: Station) -> impl Iterator<Item = Station> + '_ {
        self.roads[station.index()].iter().chain(&self.rails[station.index()]).copied()
    }
}

/// The 18 railway lines.
pub fn lines() -> Vec<Vec<Station>> {
    let sorted = |keep: &dyn Fn(Point) -> bool| {
        Station::all().filter(|station| keep(station.point())).sorted_by_key(|station| station.point()).collect()
    };
    let mut lines: Vec<Vec<Station>> = Vec::new();
    for side in Side::ALL {
        let slots = |slots: [usize; 5], side: Side| slots.map(|slot| Station::home(side, slot));
        lines.push(slots([0, 1, 2, 3, 4], side).to_vec());
        lines.push(slots([20, 21, 22, 23, 24], side).to_vec());
        lines.push([slots([24, 19, 14, 9, 4], side), slots([0, 5, 10, 15, 20], side.next())].concat());
    }
    for (line, reach) in [(6, 7), (8, 3), (10, 7)] {
        lines.push(sorted(&|point| point.column == line && point.row.abs_diff(9) <= reach));
        lines.push(sorted(&|point| point.row == line + 1 && point.column.abs_diff(8) <= reach));
    }
    lines
}

pub fn geometry() -> Geometry {
    let kind = |station: Station| match station.slot() {
        None => SpotKind::Centre,
        Some(_) if station.is_camp() => SpotKind::Camp,
        Some(_) if station.is_headquarters() => SpotKind::Headquarters,
        Some(_) => SpotKind::Post,
    };
    let mut geometry = Geometry::new(PieceShape::Tile, Station::all().map(|station| (station.point(), kind(station))));
    for (spot, station) in geometry.points.iter_mut().zip(Station::all()) {
        (spot.home, spot.slot) = station.slot().map(|(side, slot)| (side.seat(), slot as u8)).unzip();
    }
    for (links, kind) in [(&NETWORK.roads, LineKind::Road), (&NETWORK.rails, LineKind::Rail)] {
        for from in Station::all() {
            for to in links[from.index()].iter().filter(|to| from < **to) {
                let (start, end) = (geometry.points[from.index()], geometry.points[to.index()]);
                // An arc bows away from the centre, clear of the station that it passes.
                let is_arc = kind == LineKind::Rail && start.x != end.x && start.y != end.y;
                let bend =
                    is_arc.then_some(if matches!(start.x, 6 | 10) { [end.x, start.y] } else { [start.x, end.y] });
                geometry.lines.push(Line { from: start.id, to: end.id, kind, bend });
            }
        }
    }
    geometry.quarter_turns = Side::ALL.into_iter().map(|side| (side.seat(), side.index() as u8)).collect();
    geometry
}
