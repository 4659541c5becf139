//! What a colour's live windows through a point amount to, along one line.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::windows::{LENGTH, Surroundings, bits};
use crate::ai::features::Features;

/// By stones in a live window: how much one more there matters.
const HEAT: [u8; LENGTH] = [1, 7, 16, 32, 40, 40];
const POINTS: usize = 2 * LENGTH - 1;

/// With no stone in any: how many windows there are.
const BARE: Features<1> = Features::first([LENGTH + 1]);
/// The stones in the fullest windows and their number, each less one, and the number of those with a stone fewer.
const HELD: Features<3> = BARE.then([4, LENGTH - 1, 3]);
pub const SHAPES: usize = HELD.end();
/// Bare; then weak or strong ones, three kinds each of twos and of threes, and fours.
pub const GRADES: usize = 10;

#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub struct Shape {
    pub number: u8,
    pub grade: u8,
    pub heat: u8,
}

pub struct Shapes(Box<[Shape; 1 << (LENGTH + POINTS)]>);

pub static ALL: LazyLock<Shapes> = LazyLock::new(|| {
    let table = vec![Shape::default(); 1 << (LENGTH + POINTS)].try_into();
    let mut shapes = Shapes(table.ok().expect("it has that length"));
    // The live windows through a point are next to each other.
    let runs = (0..LENGTH).flat_map(|first| (first..LENGTH).map(move |last| (2 << last) - (1 << first)));
    for (windows, stones) in itertools::iproduct!(runs, 0..1 << POINTS) {
        if stones & 1 << (LENGTH - 1) == 0 {
            shapes.0[index(Surroundings { windows, stones })] = classify(Surroundings { windows, stones });
        }
    }
    shapes
});

impl Shapes {
    /// The point itself must be empty.
    #[inline(always)]
    pub fn get(&self, surroundings: Surroundings) -> Shape {
        self.0[index(surroundings)]
    }
}

#[inline(always)]
fn index(Surroundings { windows, stones }: Surroundings) -> usize {
    (windows << POINTS | stones) as usize
}

fn classify(Surroundings { windows, stones }: Surroundings) -> Shape {
    let held = |window: usize| (stones >> window & ((1 << LENGTH) - 1)).count_ones() as usize;
    let held: ArrayVec<_, LENGTH> = bits(windows.into()).map(held).collect();
    let (most, with) =
        (held.iter().copied().max().unwrap_or(0), |stones| held.iter().filter(|it| **it == stones).count());
    let number = if most == 0 { BARE.at([held.len()]) } else { HELD.at([most - 1, with(most) - 1, with(most - 1)]) };
    let grade = match (most, with(most)) {
        (0, _) => 0,
        (1, windows) => 1 + usize::from(windows > 2),
        (2 | 3, windows) => 3 * most - 4 + windows.min(3),
        _ => GRADES - 1,
    };
    Shape { number: number as u8, grade: grade as u8, heat: held.iter().map(|stones| HEAT[*stones]).sum() }
}
