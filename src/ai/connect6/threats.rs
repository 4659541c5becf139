//! Threat numbers: how many stones it takes to stop every window that would win next turn.

use arrayvec::ArrayVec;

use super::windows::{LENGTH, Window, Windows};
use crate::rules::Reason;
use crate::rules::connect6::Rule;
use crate::rules::grid::{Cell, Stone};

/// The one or two points of each way for a colour to win in one turn, the quickest first. A lone point stands twice.
#[derive(Clone, Default)]
pub struct Threats(ArrayVec<[Cell; 2], MOST>);

/// Two stones can touch no more windows than this, so any beyond it change nothing.
const MOST: usize = 2 * 24 + 1;

impl Threats {
    #[inline(always)]
    pub fn of(windows: &Windows, rule: Rule, stone: Stone, stones: u8) -> Self {
        let mut threats = Self::default();
        if windows.has_four(stone) {
            windows.visit(stone, LENGTH - usize::from(stones)..=LENGTH - 1, |window| {
                let wins =
                    |cell| rule == Rule::Standard || rule.ending(&windows.grid, cell, stone) == Some(Reason::Six);
                if window.gap().all(wins) {
                    threats.add(window);
                }
            });
        }
        threats
    }

    fn add(&mut self, window: Window) {
        let mut cells = window.gap();
        let Some(first) = cells.next() else { return };
        let gap = [first, cells.next().unwrap_or(first)];
        self.0.truncate(MOST - 1);
        self.0.push(gap);
        if gap[0] == gap[1] {
            self.0.rotate_right(1);
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().flatten().copied()
    }

    /// The points of the quickest way. Any defence must take one of them.
    pub fn quickest(&self) -> &[Cell] {
        self.0.first().map_or(&[], |gap| if gap[0] == gap[1] { &gap[..1] } else { gap })
    }

    /// The points that each stop them all.
    pub fn blocks(&self) -> impl Iterator<Item = Cell> {
        self.quickest().iter().copied().filter(|cell| self.are_stopped_at([*cell; 2]))
    }

    /// The same or, if there are none, the points that a defence could start on.
    pub fn first_blocks(&self) -> ArrayVec<Cell, 2> {
        let blocks: ArrayVec<_, 2> = self.blocks().collect();
        if blocks.is_empty() { self.quickest().iter().copied().collect() } else { blocks }
    }

    pub fn after_block(&self, cell: Cell) -> Self {
        Self(self.0.iter().filter(|gap| !gap.contains(&cell)).copied().collect())
    }

    pub fn are_stopped_at(&self, cells: [Cell; 2]) -> bool {
        self.0.iter().all(|gap| cells.iter().any(|cell| gap.contains(cell)))
    }

    /// The fewest stones that stop them all; 3 stands for three or more.
    pub fn number(&self) -> u8 {
        let has_block = |threats: &Self| threats.blocks().next().is_some();
        match self.quickest() {
            [] => 0,
            _ if has_block(self) => 1,
            cells => 3 - u8::from(cells.iter().any(|cell| has_block(&self.after_block(*cell)))),
        }
    }

    /// Every pair that stops them all, but those that start with a stone that does so alone.
    pub fn double_blocks(&self) -> ArrayVec<[Cell; 2], 4> {
        let mut pairs = ArrayVec::new();
        for first in self.quickest().iter().copied() {
            for second in self.after_block(first).blocks() {
                pairs.extend((!pairs.contains(&[second, first])).then_some([first, second]));
            }
        }
        pairs
    }
}
