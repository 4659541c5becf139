//! Arms: the points on one side of a point, along a line. Tables of lines are looked up by the numbers of two arms.

use super::shapes::{Line, REACH};
use crate::rules::grid::Stone;

/// A line's points take two bits each: one for each colour's stone, or both for a wall.
pub const WALL: u64 = 0b11;

/// The points of a line around one of them, which is point [`REACH`].
#[derive(Clone, Copy)]
pub struct Window(pub u64);

/// The nearest point first.
#[derive(Clone, Copy, PartialEq)]
pub struct Arm<const LENGTH: usize>([u64; LENGTH]);

impl<const LENGTH: usize> Arm<LENGTH> {
    /// Any stones, as far as a wall.
    pub const COUNT: usize = (3usize.pow(LENGTH as u32 + 1) - 1) / 2;

    /// In the order of their numbers.
    pub fn all() -> Vec<Self> {
        let arms = (0..1 << (2 * LENGTH)).map(|bits| Self(std::array::from_fn(|point| bits >> (2 * point) & WALL)));
        arms.filter(|arm| arm.0.is_sorted_by_key(|point| *point == WALL)).collect()
    }

    pub fn has_stones(self) -> bool {
        self.0.iter().any(|point| ![0, WALL].contains(point))
    }

    pub fn with_colours_swapped(self) -> Self {
        Self(self.0.map(|point| point >> 1 | (point & 1) << 1))
    }

    /// The line that runs up from this arm to `up`, as `stone` sees it.
    pub fn joined(self, up: Self, stone: Stone) -> Line {
        let bits = |wanted: u64| {
            let bit = |arm: Self, step: usize| u32::from(arm.0[step - 1] == wanted);
            (1..=LENGTH).map(|step| bit(self, step) << (REACH - step) | bit(up, step) << (REACH + step)).sum()
        };
        Line { own: bits(1 << stone as u8), enemy: bits(1 << !stone as u8), walls: bits(WALL) }
    }
}

/// A value for each pair of arms.
pub struct LineTable<T, const LENGTH: usize> {
    /// By an arm's bits: where its row starts if it runs down, and its place in a row if it runs up.
    starts: [u32; 1 << (2 * REACH)],
    places: [u16; 1 << (2 * REACH)],
    values: Vec<T>,
}

impl<T: Copy, const LENGTH: usize> LineTable<T, LENGTH> {
    /// `value` is given the numbers of the arm that runs down and of the one that runs up.
    pub fn new(value: impl Fn(usize, usize) -> T) -> Self {
        let count = Arm::<LENGTH>::COUNT;
        let values = itertools::iproduct!(0..count, 0..count).map(|(down, up)| value(down, up)).collect();
        let mut table = Self { starts: [0; _], places: [0; _], values };
        let push = |bits: usize, point: &u64| bits << 2 | *point as usize;
        for (number, Arm(points)) in Arm::<LENGTH>::all().into_iter().enumerate() {
            table.starts[points.iter().fold(0, push)] = (number * count) as u32;
            table.places[points.iter().rev().fold(0, push)] = number as u16;
        }
        table
    }

    #[inline(always)]
    pub fn get(&self, Window(bits): Window) -> T {
        let arm = |start: usize| (bits >> (2 * start)) as usize % (1 << (2 * LENGTH));
        self.values[self.starts[arm(REACH - LENGTH)] as usize + usize::from(self.places[arm(REACH + 1)])]
    }
}
