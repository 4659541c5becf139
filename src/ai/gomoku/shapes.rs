//! What a stone would make along one line, looked up from the five points on each side of it.

use std::sync::OnceLock;

use arrayvec::ArrayVec;
use strum::EnumCount;

use super::arms::{Arm, LineTable};
use crate::rules::gomoku::Rule;
use crate::rules::grid::Stone;

pub const REACH: usize = 5;
const WIDTH: usize = 2 * REACH + 1;
const WINDOW: u32 = (1 << WIDTH) - 1;
const CENTRE: u32 = 1 << REACH;

/// Each shape is one stone short of a later one, which covers split shapes and lack of room alike.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, strum::FromRepr)]
#[repr(u8)]
pub enum Shape {
    /// Six or more, where only five wins.
    Overline,
    /// There is no room for five.
    #[default]
    Dead,
    One,
    Two,
    /// Up to two points would make an open three.
    OpenTwo,
    WideTwo,
    WidestTwo,
    Three,
    /// One point would make an open four.
    OpenThree,
    WideThree,
    Four,
    /// No one stone stops all its fives.
    OpenFour,
    Five,
}

impl Shape {
    pub fn is_open_two(self) -> bool {
        (Self::OpenTwo..=Self::WidestTwo).contains(&self)
    }

    pub fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideThree)
    }
}

/// A window's points, as bits.
#[derive(Clone, Copy)]
pub struct Line {
    pub own: u32,
    pub enemy: u32,
    pub walls: u32,
}

pub struct Shapes {
    /// A window's bits as digits, without the centre.
    digits: [u32; 1 << WIDTH],
    /// All ones in Caro, where a wall differs from an enemy stone and has a digit of its own.
    wall_mask: u32,
    is_exact: bool,
    by_line: Vec<Shape>,
}

/// For each line: Black's shape, and White's in the next four bits.
pub type BothShapes = LineTable<u8, REACH>;

pub fn both_shapes(rule: Rule) -> &'static BothShapes {
    static TABLES: [OnceLock<BothShapes>; Rule::COUNT] = [const { OnceLock::new() }; _];
    TABLES[rule as usize].get_or_init(|| {
        let (arms, for_black) = (Arm::<REACH>::all(), Shapes::new(rule, Stone::Black));
        let for_white = rule.restricts(Stone::Black).then(|| Shapes::new(rule, Stone::White));
        let shapes = [&for_black, for_white.as_ref().unwrap_or(&for_black)];
        LineTable::new(|down, up| {
            let shape = |stone: Stone| shapes[stone as usize].get(arms[down].joined(arms[up], stone)) as u8;
            shape(Stone::Black) | shape(Stone::White) << 4
        })
    })
}

impl Shapes {
    pub fn get(&self, line: Line) -> Shape {
        self.by_line[self.index(line)]
    }

    fn index(&self, Line { own, enemy, walls }: Line) -> usize {
        let digits = |bits: u32| self.digits[(bits & WINDOW) as usize] as usize;
        digits(own | walls & self.wall_mask) + 2 * digits(enemy | walls)
    }

    pub fn new(rule: Rule, stone: Stone) -> Self {
        let (is_exact, is_caro) = (rule.needs_exactly_five(stone), rule.is_caro());
        let (base, wall_mask, deepest_wall) = if is_caro { (4_u32, WINDOW, REACH) } else { (3, 0, 0) };
        let digits = std::array::from_fn(|bits| {
            sides().fold(0, |number, bit| base * number + u32::from(bits as u32 & bit != 0))
        });
        let by_line = vec![Shape::Dead; base.pow(WIDTH as u32 - 1) as usize];
        let mut shapes = Self { digits, wall_mask, is_exact, by_line };
        for (low, high) in itertools::iproduct!(0..=deepest_wall, 0..=deepest_wall) {
            let walls = WINDOW & !(WINDOW << low & WINDOW >> high);
            // Downwards, so that every line with one more stone is already known.
            for own in subsets(WINDOW & !walls & !CENTRE).map(|own| own | CENTRE) {
                for line in subsets(WINDOW & !walls & !own).map(|enemy| Line { own, enemy, walls }) {
                    let index = shapes.index(line);
                    shapes.by_line[index] = shapes.classify(line);
                }
            }
        }
        shapes
    }

    /// The shape, if the run through the centre is long enough to settle it.
    fn by_run(&self, Line { own, enemy, .. }: Line) -> Option<Shape> {
        let (up, down) = ((own >> REACH).trailing_ones(), (own << (32 - REACH)).leading_ones());
        let ends = CENTRE << up | CENTRE >> (down + 1);
        match up + down {
            6.. if self.is_exact => Some(Shape::Overline),
            5 if self.wall_mask != 0 && enemy & ends == ends => Some(Shape::Dead),
            run => (run >= 5).then_some(Shape::Five),
        }
    }

    fn can_be_stopped(&self, line: Line) -> bool {
        let has_five = |line: Line| line.with_one_more().any(|next| self.by_run(next) == Some(Shape::Five));
        line.gaps().any(|bit| !has_five(Line { enemy: line.enemy | bit, ..line }))
    }

    fn classify(&self, line: Line) -> Shape {
        use Shape::*;
        let next: ArrayVec<_, WIDTH> = line.with_one_more().map(|next| self.get(next)).collect();
        let ways = |least: Shape| next.iter().filter(|shape| **shape >= least).count();
        self.by_run(line).unwrap_or_else(|| match next.iter().copied().max().unwrap_or_default() {
            Five => [OpenFour, Four][usize::from(ways(Five) == 1 || self.can_be_stopped(line))],
            OpenFour => [OpenThree, WideThree][usize::from(ways(OpenFour) > 1)],
            Four => Three,
            OpenThree | WideThree => [OpenTwo, WideTwo, WidestTwo][ways(OpenThree).clamp(2, 4) - 2],
            Three => Two,
            Two | OpenTwo | WideTwo | WidestTwo => One,
            One | Dead | Overline => Dead,
        })
    }
}

impl Line {
    fn gaps(self) -> impl Iterator<Item = u32> {
        sides().filter(move |bit| (self.own | self.enemy | self.walls) & bit == 0)
    }

    fn with_one_more(self) -> impl Iterator<Item = Self> {
        self.gaps().map(move |bit| Self { own: self.own | bit, ..self })
    }
}

fn sides() -> impl Iterator<Item = u32> {
    (0..WIDTH).map(|place| 1 << place).filter(|bit| *bit != CENTRE)
}

/// The greatest first.
fn subsets(bits: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(bits), move |subset| (*subset != 0).then(|| (subset - 1) & bits))
}
