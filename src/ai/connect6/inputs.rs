//! The network's inputs for a point: both colours' shapes on each of its lines, and each colour's crossing there.

use std::sync::LazyLock;

use itertools::Itertools;

use super::shapes::{self, GRADES, SHAPES, Shapes};
use super::windows::Windows;
use crate::ai::features::Features;
use crate::ai::nnue::spatial::Inputs;
use crate::rules::connect6::Rule;
use crate::rules::grid::{Cell, Stone};

/// None, and then an own or an enemy stone. An occupied point has no other row.
const STONES: Features<1> = Features::first([3]);
/// By the own shape and the enemy's.
pub const LINES: Features<2> = STONES.then([SHAPES, SHAPES]);
/// By rule, whose it is, and the four lines' grades without regard to their order.
pub const CROSSINGS: Features<3> = LINES.then([2, 2, 715]);
pub const ROWS: usize = CROSSINGS.end();

/// By number: a crossing's grades, the least first.
pub fn crossings() -> impl Iterator<Item = [usize; 4]> {
    (0..GRADES).array_combinations_with_replacement()
}

/// By the grades as digits, in any order.
static CROSSING_NUMBERS: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let crossings = crossings().collect_vec();
    let number = |digits: usize| {
        let mut grades = [0, 1, 2, 3].map(|line| digits / GRADES.pow(line) % GRADES);
        grades.sort_unstable();
        crossings.partition_point(|crossing| *crossing < grades) as u16
    };
    (0..GRADES.pow(4)).map(number).collect()
});

pub struct Reader<'a> {
    windows: &'a Windows,
    shapes: &'static Shapes,
    crossing_numbers: &'static [u16],
    /// Of the own crossings and of the enemy's.
    first_rows: [u16; 2],
}

impl<'a> Reader<'a> {
    pub fn new(windows: &'a Windows, rule: Rule) -> Self {
        let first_rows = [0, 1].map(|side| CROSSINGS.at([rule as usize, side, 0]) as u16);
        Self { windows, shapes: &shapes::ALL, crossing_numbers: &CROSSING_NUMBERS, first_rows }
    }

    /// With Black's view first.
    #[inline(always)]
    pub fn inputs(&self, cell: Cell) -> Inputs {
        let (mut views, mut digits) = (Inputs::default(), [0; 2]);
        if let Some(stone) = self.windows.grid.stone(cell) {
            (views[stone as usize][0], views[!stone as usize][0]) = (1, 2);
            return views;
        }
        let around = self.windows.around(cell);
        for direction in 0..4 {
            let [black, white] = around[direction];
            let (shapes, has_stones) =
                ([self.shapes.get(black), self.shapes.get(white)], black.stones | white.stones != 0);
            for stone in Stone::BOTH {
                let (own, enemy) = (shapes[stone as usize], shapes[!stone as usize]);
                let row = STONES.end() + usize::from(own.number) * SHAPES + usize::from(enemy.number);
                views[stone as usize][direction] = row as u16 * u16::from(has_stones);
                digits[stone as usize] = digits[stone as usize] * GRADES + usize::from(own.grade);
            }
        }
        for stone in Stone::BOTH {
            let number = self.crossing_numbers[digits[stone as usize]];
            views[stone as usize][4] = (self.first_rows[0] + number) * u16::from(number > 0);
            views[!stone as usize][5] = (self.first_rows[1] + number) * u16::from(number > 0);
        }
        views
    }
}
