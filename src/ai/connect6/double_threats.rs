//! The turns that make two threats.

use arrayvec::ArrayVec;

use super::windows::Gap;
use super::{State, Turn};
use crate::rules::grid::{CELLS, Cell};

/// A set of the windows in [`Material`].
type Set = u64;

pub struct DoubleThreat {
    pub turn: Turn,
    pub score: i32,
    /// Whether no two stones can stop it.
    pub is_triple: bool,
    /// Whether it uses a stone of the attack's last turn.
    pub follows_on: bool,
}

/// The mover's live windows of three and two stones, which one turn can make threats of.
struct Material {
    gaps: ArrayVec<Gap, { Set::BITS as usize }>,
    threes: Set,
    /// Those with a stone of the last turn.
    fresh: Set,
    /// By cell: the windows that it lies in.
    through: [Set; CELLS],
    cells: ArrayVec<Cell, CELLS>,
}

impl Material {
    fn gather(&mut self, state: &State, last: Option<Turn>) {
        let windows = [3, 2].into_iter().flat_map(|stones| state.windows.holding(state.turn, stones));
        for (index, window) in windows.take(Set::BITS as usize).enumerate() {
            let gap = state.windows.gap(window);
            self.threes |= Set::from(gap.len() == 3) << index;
            self.fresh |= Set::from(last.is_none_or(|last| last.cells().any(|cell| window.contains(&cell)))) << index;
            for cell in &gap {
                self.cells.extend((self.through[cell.index()] == 0).then_some(*cell));
                self.through[cell.index()] |= 1 << index;
            }
            self.gaps.push(gap);
        }
    }

    fn threats_by(&self, pair: [Cell; 2]) -> Set {
        let [one, other] = pair.map(|cell| self.through[cell.index()]);
        (one | other) & self.threes | one & other
    }

    fn can_be_stopped(&self, threats: Set, pair: [Cell; 2], stones: u8) -> bool {
        let mut blocks =
            self.gaps.get(threats.trailing_zeros() as usize).into_iter().flatten().filter(|cell| !pair.contains(cell));
        threats == 0
            || (stones > 0
                && blocks.any(|cell| self.can_be_stopped(threats & !self.through[cell.index()], pair, stones - 1)))
    }
}

impl State {
    /// The turns that leave no enemy threat and make two or more: all, or only those that follow on from `last`.
    /// The best come first.
    pub(super) fn double_threats(&self, last: Option<Turn>, takes_all: bool) -> Vec<DoubleThreat> {
        let mut found = Vec::new();
        if self.stones_left() < 2 || self.windows.live(self.turn, 3) + self.windows.live(self.turn, 2) < 2 {
            return found;
        }
        let dangers = self.enemy_threats();
        let mut material =
            Material { gaps: ArrayVec::new(), threes: 0, fresh: 0, through: [0; CELLS], cells: ArrayVec::new() };
        // A turn that must also block is rare enough to be tried wherever it lies.
        material.gather(self, last.filter(|_| dangers.quickest().is_empty()));
        material.cells.extend(dangers.quickest().iter().copied().filter(|cell| material.through[cell.index()] == 0));
        let wanted = if takes_all { Set::MAX } else { material.fresh };
        let leads = |cell: &Cell| material.through[cell.index()] & wanted != 0;
        let leading = itertools::partition(&mut material.cells[..], leads);
        let score = |cell: Cell| 2 * self.windows.heat(cell, self.turn) + self.windows.heat(cell, !self.turn);
        for (index, first) in material.cells[..leading].iter().copied().enumerate() {
            for second in material.cells[index + 1..].iter().copied() {
                let (pair, threats) = ([first, second], material.threats_by([first, second]));
                if threats & threats.wrapping_sub(1) != 0
                    && threats & wanted != 0
                    && !material.can_be_stopped(threats, pair, 1)
                    && dangers.are_stopped_at(pair)
                {
                    found.push(DoubleThreat {
                        turn: Turn::of([first.min(second), first.max(second)]),
                        score: score(first) + score(second),
                        is_triple: !material.can_be_stopped(threats, pair, 2),
                        follows_on: threats & material.fresh != 0,
                    });
                }
            }
        }
        found.sort_unstable_by_key(|threat| (!threat.is_triple, !threat.follows_on, -threat.score));
        found
    }
}
