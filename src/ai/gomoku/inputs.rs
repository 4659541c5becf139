//! The network's inputs for a point: the pattern on each of its lines, and what a stone of each colour would make there.

use std::sync::LazyLock;

use super::arms::{Arm, LineTable};
use super::prospect::PATTERNS;
use super::threats::Threats;
use crate::ai::nnue::spatial::Inputs;
use crate::rules::gomoku::Rule;
use crate::rules::grid::{Cell, Stone};

/// A line's pattern is two arms, of this many points each.
pub const ARM: usize = 4;
pub const ARMS: usize = Arm::<ARM>::COUNT;
/// A pattern means something else to Black in Renju.
pub const RULED_PATTERNS: usize = 2 * PATTERNS;

/// The first row of each kind. An occupied point has only its stone's.
const STONES: u16 = 1;
pub const OWN_PATTERNS: usize = STONES as usize + 2;
pub const ENEMY_PATTERNS: usize = OWN_PATTERNS + RULED_PATTERNS;
const LINES: usize = ENEMY_PATTERNS + RULED_PATTERNS;
pub const ROWS: usize = LINES + ARMS * (ARMS + 1) / 2;

/// The row of the line with the arms of these numbers, in either order, as Black sees it.
pub fn line_row(one: usize, other: usize) -> usize {
    LINES + one.max(other) * (one.max(other) + 1) / 2 + one.min(other)
}

/// In Black's view and in White's. A line with no stones has none.
static LINE_ROWS: LazyLock<LineTable<[u16; 2], ARM>> = LazyLock::new(|| {
    let arms = Arm::<ARM>::all();
    let swapped = |arm: &Arm<ARM>| arms.iter().position(|other| *other == arm.with_colours_swapped());
    let swapped: Vec<_> = arms.iter().filter_map(swapped).collect();
    LineTable::new(|down, up| {
        let has_stones = arms[down].has_stones() || arms[up].has_stones();
        [line_row(down, up), line_row(swapped[down], swapped[up])].map(|row| if has_stones { row as u16 } else { 0 })
    })
});

/// What to add to each colour's patterns to tell the rules apart.
pub fn offsets(rule: Rule) -> [u16; 2] {
    Stone::BOTH.map(|stone| if rule.restricts(stone) { PATTERNS as u16 } else { 0 })
}

pub struct Reader<'a> {
    threats: &'a Threats,
    lines: &'static LineTable<[u16; 2], ARM>,
    offsets: [u16; 2],
}

impl<'a> Reader<'a> {
    pub fn new(threats: &'a Threats, rule: Rule) -> Self {
        Self { threats, lines: &LINE_ROWS, offsets: offsets(rule) }
    }

    /// With Black's view first.
    #[inline(always)]
    pub fn inputs(&self, cell: Cell) -> Inputs {
        if let Some(stone) = self.threats.grid.stone(cell) {
            return [[STONES + stone as u16, 0, 0, 0, 0, 0], [STONES + !stone as u16, 0, 0, 0, 0, 0]];
        }
        let [a, b, c, d] = self.threats.windows(cell);
        let [a, b, c, d] = [self.lines.get(a), self.lines.get(b), self.lines.get(c), self.lines.get(d)];
        let pattern = |stone: Stone, first: usize| {
            let pattern = self.threats.verdict(cell, stone).pattern;
            if pattern == 0 { 0 } else { first as u16 + self.offsets[stone as usize] + pattern }
        };
        [
            [a[0], b[0], c[0], d[0], pattern(Stone::Black, OWN_PATTERNS), pattern(Stone::White, ENEMY_PATTERNS)],
            [a[1], b[1], c[1], d[1], pattern(Stone::White, OWN_PATTERNS), pattern(Stone::Black, ENEMY_PATTERNS)],
        ]
    }
}
