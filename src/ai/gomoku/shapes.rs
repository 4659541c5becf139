//! What a stone would make along one line, looked up from the five points on each side of it.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

pub const REACH: usize = 5;
const WIDTH: usize = 2 * REACH + 1;
pub const WINDOW: u32 = (1 << WIDTH) - 1;
const CENTRE: u32 = 1 << REACH;
const LINES: usize = 3usize.pow(WIDTH as u32 - 1);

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
    /// Two or more points would complete a five.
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

pub struct Shapes {
    /// A window's bits read in base three, without the centre.
    ternary: [u16; 1 << WIDTH],
    by_line: Vec<Shape>,
}

impl Shapes {
    pub fn for_rule(needs_exactly_five: bool) -> &'static Self {
        static EXACT: LazyLock<Shapes> = LazyLock::new(|| Shapes::new(true));
        static AT_LEAST: LazyLock<Shapes> = LazyLock::new(|| Shapes::new(false));
        if needs_exactly_five { &EXACT } else { &AT_LEAST }
    }

    /// `own` and `shut` start with the window's own stones, and its enemy stones and walls.
    pub fn get(&self, own: u32, shut: u32) -> Shape {
        self.by_line[self.index(own, shut)]
    }

    fn index(&self, own: u32, shut: u32) -> usize {
        usize::from(self.ternary[(own & WINDOW) as usize]) + 2 * usize::from(self.ternary[(shut & WINDOW) as usize])
    }

    fn new(is_exact: bool) -> Self {
        let sides = || (0..WIDTH).map(|place| 1 << place).filter(|bit| *bit != CENTRE);
        let ternary =
            std::array::from_fn(|bits| sides().fold(0, |number, bit| 3 * number + u16::from(bits as u32 & bit != 0)));
        let mut shapes = Self { ternary, by_line: vec![Shape::Dead; LINES] };
        // Downwards, so that every line with one more stone is already known.
        for own in (0..=WINDOW).rev().filter(|own| own & CENTRE != 0) {
            let free = WINDOW & !own;
            for shut in std::iter::successors(Some(free), |shut| (*shut != 0).then(|| (shut - 1) & free)) {
                let next: ArrayVec<_, WIDTH> =
                    sides().filter(|bit| (own | shut) & bit == 0).map(|bit| shapes.get(own | bit, shut)).collect();
                let (shape, index) = (classify(own, next.iter().copied(), is_exact), shapes.index(own, shut));
                shapes.by_line[index] = shape;
            }
        }
        shapes
    }
}

fn classify(own: u32, with_one_more: impl Iterator<Item = Shape> + Clone, is_exact: bool) -> Shape {
    use Shape::*;
    let run = (own >> REACH).trailing_ones() + (own << (32 - REACH)).leading_ones();
    let ways = |least: Shape| with_one_more.clone().filter(|shape| *shape >= least).count();
    match (run, with_one_more.clone().max().unwrap_or_default()) {
        (6.., _) if is_exact => Overline,
        (5.., _) => Five,
        (_, Five) => [Four, OpenFour][usize::from(ways(Five) > 1)],
        (_, OpenFour) => [OpenThree, WideThree][usize::from(ways(OpenFour) > 1)],
        (_, Four) => Three,
        (_, OpenThree | WideThree) => [OpenTwo, WideTwo, WidestTwo][ways(OpenThree).clamp(2, 4) - 2],
        (_, Three) => Two,
        (_, Two | OpenTwo | WideTwo | WidestTwo) => One,
        (_, One | Dead | Overline) => Dead,
    }
}
