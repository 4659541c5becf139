//! What a stone on one point would make in the four directions together.

use std::sync::LazyLock;

use itertools::Itertools;

use super::shapes::Shape;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, strum::EnumCount)]
pub enum Threat {
    #[default]
    None,
    /// It works with another stone, but threatens nothing.
    Link,
    OpenThree,
    DoubleThree,
    Four,
    /// A four that leaves an open two or a three to go on with.
    FourAndMore,
    FourThree,
    /// An open four or two fours.
    Winning,
    Five,
}

/// The shape in each direction, four bits each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Prospect(u16);

#[derive(Debug, Clone, Copy, Default)]
pub struct Verdict {
    /// Numbers the four shapes without regard to their order. 0 where there is no threat or link.
    pub pattern: u16,
    pub threat: Threat,
    /// Whether Renju might forbid it to Black.
    pub is_suspect: bool,
}

/// The unordered sets of four shapes from `Dead` to `Four`, and one each for an open four and a five.
pub const PATTERNS: usize = 715 + 2;

/// By pattern: its shapes, the greatest first.
pub fn patterns() -> impl Iterator<Item = [Shape; 4]> {
    let ordinary = (Shape::Dead as u8..=Shape::Four as u8).filter_map(Shape::from_repr);
    let sets = ordinary.combinations_with_replacement(4).map(|set| [set[3], set[2], set[1], set[0]]);
    sets.chain([Shape::OpenFour, Shape::Five].map(|shape| [shape, Shape::Dead, Shape::Dead, Shape::Dead]))
}

pub type Verdicts = [Verdict; 1 << 16];

pub static VERDICTS: LazyLock<Box<Verdicts>> = LazyLock::new(|| {
    let mut numbers = vec![0; 1 << 16];
    patterns().zip(0..).for_each(|(shapes, number)| numbers[usize::from(Prospect::new(shapes).0)] = number);
    let verdicts: Box<[_]> = (0..=u16::MAX).map(|bits| judge(Prospect(bits).shapes(), &numbers)).collect();
    verdicts.try_into().expect("there is one for each prospect")
});

impl Prospect {
    fn new(shapes: [Shape; 4]) -> Self {
        (0..4).fold(Self(0), |prospect, direction| prospect.with(direction, shapes[direction] as u8))
    }

    /// `shape` is the number of one.
    #[inline(always)]
    pub fn with(self, direction: usize, shape: u8) -> Self {
        Self(self.0 & !(15 << (4 * direction)) | u16::from(shape) << (4 * direction))
    }

    pub fn shapes(self) -> [Shape; 4] {
        [self.shape(0), self.shape(1), self.shape(2), self.shape(3)]
    }

    pub fn shape(self, direction: usize) -> Shape {
        Shape::from_repr((self.0 >> (4 * direction) & 15) as u8).unwrap_or_default()
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn verdict(self) -> Verdict {
        VERDICTS[self.index()]
    }
}

fn judge(shapes: [Shape; 4], numbers: &[u16]) -> Verdict {
    let mut sorted = shapes.map(|shape| shape.max(Shape::Dead));
    sorted.sort_unstable_by(|one, other| other.cmp(one));
    let threat = match (sorted[0], sorted[1]) {
        (Shape::Five, _) => Threat::Five,
        (Shape::OpenFour, _) | (Shape::Four, Shape::Four) => Threat::Winning,
        (Shape::Four, next) if next.is_open_three() => Threat::FourThree,
        (Shape::Four, next) if next >= Shape::OpenTwo => Threat::FourAndMore,
        (Shape::Four, _) => Threat::Four,
        (_, next) if next.is_open_three() => Threat::DoubleThree,
        (best, _) if best.is_open_three() => Threat::OpenThree,
        (best, _) if best >= Shape::Two => Threat::Link,
        _ => Threat::None,
    };
    if sorted[0] > Shape::Four {
        sorted[1..].fill(Shape::Dead);
    }
    let threes = shapes.iter().filter(|shape| shape.is_open_three()).count();
    Verdict {
        pattern: if threat == Threat::None { 0 } else { numbers[Prospect::new(sorted).index()] },
        threat,
        is_suspect: threat == Threat::Winning || threes > 1 || shapes.contains(&Shape::Overline),
    }
}
