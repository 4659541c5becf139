//! What a stone would make along one line, looked up from the five points on each side of it.

use std::sync::LazyLock;

pub const REACH: usize = 5;
const WIDTH: usize = 2 * REACH + 1;
pub const WINDOW: u32 = (1 << WIDTH) - 1;
const CENTRE: u32 = 1 << REACH;
const LINES: usize = 3usize.pow(WIDTH as u32 - 1);

/// Each shape is one stone short of a later one, which covers split shapes and lack of room alike.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    #[default]
    Nothing,
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    /// Two or more points would complete a five.
    OpenFour,
    Five,
}

pub struct Shapes {
    /// A window's bits read in base three, without the centre.
    ternary: Vec<u16>,
    by_line: Vec<Shape>,
}

impl Shapes {
    pub fn for_rule(needs_exactly_five: bool) -> &'static Self {
        static EXACT: LazyLock<Shapes> = LazyLock::new(|| Shapes::new(true));
        static AT_LEAST: LazyLock<Shapes> = LazyLock::new(|| Shapes::new(false));
        if needs_exactly_five { &EXACT } else { &AT_LEAST }
    }

    /// `own` and `shut` are the window's own stones, and its enemy stones and walls.
    pub fn get(&self, own: u32, shut: u32) -> Shape {
        self.by_line[self.index(own, shut)]
    }

    fn index(&self, own: u32, shut: u32) -> usize {
        usize::from(self.ternary[own as usize]) + 2 * usize::from(self.ternary[shut as usize])
    }

    fn new(is_exact: bool) -> Self {
        let sides = || (0..WIDTH).map(|place| 1 << place).filter(|bit| *bit != CENTRE);
        let ternary =
            (0..=WINDOW).map(|bits| sides().fold(0, |number, bit| 3 * number + u16::from(bits & bit != 0))).collect();
        let mut shapes = Self { ternary, by_line: vec![Shape::Nothing; LINES] };
        // Downwards, so that every line with one more stone is already known.
        for own in (0..=WINDOW).rev().filter(|own| own & CENTRE != 0) {
            let free = WINDOW & !own;
            for shut in std::iter::successors(Some(free), |shut| (*shut != 0).then(|| (shut - 1) & free)) {
                let next = sides().filter(|bit| (own | shut) & bit == 0).map(|bit| shapes.get(own | bit, shut));
                let (shape, index) = (classify(own, next, is_exact), shapes.index(own, shut));
                shapes.by_line[index] = shape;
            }
        }
        shapes
    }
}

fn classify(own: u32, with_one_more: impl Iterator<Item = Shape> + Clone, is_exact: bool) -> Shape {
    let run = (own >> REACH).trailing_ones() + (own << (32 - REACH)).leading_ones();
    match (run, with_one_more.clone().max().unwrap_or_default()) {
        (6.., _) if is_exact => Shape::Nothing,
        (5.., _) => Shape::Five,
        (_, Shape::Five) if with_one_more.filter(|shape| *shape == Shape::Five).count() > 1 => Shape::OpenFour,
        (_, Shape::Five) => Shape::Four,
        (_, Shape::OpenFour) => Shape::OpenThree,
        (_, Shape::Four) => Shape::Three,
        (_, Shape::OpenThree) => Shape::OpenTwo,
        (_, Shape::Three) => Shape::Two,
        _ => Shape::Nothing,
    }
}
