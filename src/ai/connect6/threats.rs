//! Threat numbers: how many stones it takes to stop every window that would win next turn.

use arrayvec::ArrayVec;

use super::windows::{Gap, LENGTH, Windows};
use crate::rules::Reason;
use crate::rules::connect6::Rule;
use crate::rules::grid::{Cell, Stone};

/// The one or two points of each way for a colour to win in one turn, the quickest first. A lone point stands twice.
#[derive(Clone, Default)]
pub struct Threats(ArrayVec<[Cell; 2], MOST>);

/// Two stones can touch no more windows than this, so any beyond it change nothing.
const MOST: usize = 2 * 24 + 1;

impl Threats {
    pub fn of(windows: &Windows, rule: Rule, stone: Stone, stones: u8) -> Self {
        let wins = |gap: &Gap| rule == Rule::Standard || rule.ending(&windows.grid, gap[0], stone) == Some(Reason::Six);
        let mut threats = Self::default();
        for held in
            (1..=usize::from(stones)).map(|missing| LENGTH - missing).filter(|held| windows.live(stone, *held) > 0)
        {
            let gaps = windows.gaps(stone, held).filter(wins).map(|gap| [gap[0], gap[gap.len() - 1]]);
            threats.0.extend(gaps.take(threats.0.remaining_capacity()));
        }
        threats
    }

    /// The points of the quickest way. Any defence must take one of them.
    pub fn quickest(&self) -> &[Cell] {
        self.0.first().map_or(&[], |gap| if gap[0] == gap[1] { &gap[..1] } else { gap })
    }

    pub fn after_block(&self, cell: Cell) -> Self {
        Self(self.0.iter().filter(|gap| !gap.contains(&cell)).copied().collect())
    }

    pub fn are_stopped_at(&self, cells: [Cell; 2]) -> bool {
        self.0.iter().all(|gap| cells.iter().any(|cell| gap.contains(cell)))
    }

    /// The fewest stones that stop them all; 3 stands for three or more.
    pub fn number(&self) -> u8 {
        (0..3).find(|stones| self.can_be_stopped_by(*stones)).unwrap_or(3)
    }

    pub fn can_be_stopped_by(&self, stones: u8) -> bool {
        match stones {
            _ if self.0.is_empty() => true,
            0 => false,
            1 => self.quickest().iter().any(|cell| self.are_stopped_at([*cell; 2])),
            _ => self.quickest().iter().any(|cell| self.after_block(*cell).can_be_stopped_by(stones - 1)),
        }
    }

    /// Every pair that stops threats which no one stone can.
    pub fn double_blocks(&self) -> ArrayVec<[Cell; 2], 4> {
        let mut pairs = ArrayVec::new();
        for first in self.quickest().iter().copied() {
            let remaining = self.after_block(first);
            for second in remaining.quickest().iter().copied().filter(|second| remaining.are_stopped_at([*second; 2])) {
                pairs.extend((!pairs.contains(&[second, first])).then_some([first, second]));
            }
        }
        pairs
    }
}
