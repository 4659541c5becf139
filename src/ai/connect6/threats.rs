//! Threat numbers: how many stones it takes to stop every window that would win next turn.

use arrayvec::ArrayVec;

use super::windows::{LENGTH, Windows};
use crate::rules::Reason;
use crate::rules::connect6::Rule;
use crate::rules::grid::{Cell, Stone};

pub type Gap = ArrayVec<Cell, LENGTH>;

/// The sets of points that `stone` could fill in one turn to win. A few more than any turn can stop are enough.
#[derive(Clone)]
pub struct Threats(ArrayVec<Gap, 32>);

impl Threats {
    pub fn of(windows: &Windows, rule: Rule, stone: Stone, stones: u8) -> Self {
        let wins = |gap: &Gap| {
            rule == Rule::Standard
                || gap.iter().all(|cell| rule.ending(&windows.grid, *cell, stone) == Some(Reason::Six))
        };
        Self(windows.gaps(stone, LENGTH - usize::from(stones)).filter(wins).take(32).collect())
    }

    pub fn quickest(&self) -> Option<&Gap> {
        self.0.iter().min_by_key(|gap| gap.len())
    }

    pub fn after_block(&self, cell: Cell) -> Self {
        Self(self.0.iter().filter(|gap| !gap.contains(&cell)).cloned().collect())
    }

    /// Any defence must take one of these.
    pub fn first_blocks(&self) -> Gap {
        self.quickest().cloned().unwrap_or_default()
    }

    /// The fewest stones that stop them all; 3 stands for three or more.
    pub fn number(&self) -> u8 {
        (0..3).find(|stones| self.can_be_stopped_by(*stones)).unwrap_or(3)
    }

    pub fn can_be_stopped_by(&self, stones: u8) -> bool {
        self.0.is_empty()
            || (stones > 0
                && self.first_blocks().iter().any(|cell| self.after_block(*cell).can_be_stopped_by(stones - 1)))
    }
}
