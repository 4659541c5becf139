//! Turns that make two threats, and victory by making them continuously.

use arrayvec::ArrayVec;

use super::windows::Gap;
use super::{State, Turn};
use crate::ai::search::{Scored, Searchable, score};
use crate::rules::grid::{CELLS, Cell};

/// A set of the windows in [`Material`].
type Set = u64;
/// How many double threats a step of the attack tries.
const ATTACK_WIDTH: usize = 14;
const TRIPLE_THREAT: i32 = 1 << 14;

/// The mover's live windows of three and two stones, which one turn can make threats of.
struct Material {
    gaps: ArrayVec<Gap, { Set::BITS as usize }>,
    threes: Set,
    /// By cell: the windows that it lies in.
    through: [Set; CELLS],
    cells: ArrayVec<Cell, CELLS>,
}

impl Material {
    fn new(state: &State) -> Self {
        let gaps = [3, 2].into_iter().flat_map(|stones| state.windows.gaps(state.turn, stones));
        let mut material = Self { gaps: ArrayVec::new(), threes: 0, through: [0; CELLS], cells: ArrayVec::new() };
        for (index, gap) in gaps.take(Set::BITS as usize).enumerate() {
            material.threes |= Set::from(gap.len() == 3) << index;
            for cell in &gap {
                material.cells.extend((material.through[cell.index()] == 0).then_some(*cell));
                material.through[cell.index()] |= 1 << index;
            }
            material.gaps.push(gap);
        }
        material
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
    /// Up to `width` turns that leave no enemy threat and make two or more, the best first.
    pub(super) fn double_threats(&self, width: usize) -> Vec<Scored<Turn>> {
        let mut turns = Vec::new();
        if self.stones_left() < 2 || self.windows.live(self.turn, 3) + self.windows.live(self.turn, 2) < 2 {
            return turns;
        }
        let (mut material, dangers) = (Material::new(self), self.enemy_threats());
        material.cells.extend(dangers.quickest().iter().copied().filter(|cell| material.through[cell.index()] == 0));
        let promise = |cell: Cell| 2 * self.windows.heat(cell, self.turn) + self.windows.heat(cell, !self.turn);
        for (index, first) in material.cells.iter().copied().enumerate() {
            for second in material.cells[..index].iter().copied() {
                let (pair, threats) = ([first, second], material.threats_by([first, second]));
                if threats & threats.wrapping_sub(1) != 0
                    && !material.can_be_stopped(threats, pair, 1)
                    && dangers.are_stopped_at(pair)
                {
                    let bonus = if material.can_be_stopped(threats, pair, 2) { 0 } else { TRIPLE_THREAT };
                    turns.push(Scored::quiet(Turn::of(pair), bonus + promise(first) + promise(second)));
                }
            }
        }
        if turns.len() > width {
            turns.select_nth_unstable_by_key(width, |turn| -turn.score);
            turns.truncate(width);
        }
        turns.sort_by_key(|turn| -turn.score);
        turns
    }

    /// The first of up to `turns` double threats that win, and the plies to six. Gives up once `nodes` reach `limit`.
    pub(super) fn win_by_double_threats(&mut self, turns: u32, limit: u64, nodes: &mut u64) -> Option<(Turn, i32)> {
        *nodes += 1;
        for Scored { mv, score, .. } in self.double_threats(ATTACK_WIDTH) {
            if score < TRIPLE_THREAT && (turns <= 1 || *nodes >= limit) {
                break;
            }
            self.play(mv);
            let plies = self.longest_defence(turns - 1, limit, nodes);
            self.undo(mv);
            if let Some(plies) = plies {
                return Some((mv, plies + 2));
            }
        }
        None
    }

    /// The plies in which the mover, who faces two threats, loses whichever way it blocks.
    fn longest_defence(&mut self, turns: u32, limit: u64, nodes: &mut u64) -> Option<i32> {
        if let Some(score) = self.foresee() {
            return (score < 0).then(|| score::plies_to_end(score));
        }
        let mut blocks = self.enemy_threats().double_blocks();
        blocks.sort_by_key(|pair| -pair.iter().map(|cell| self.heat(*cell)).sum::<i32>());
        let mut longest = None;
        for block in blocks.into_iter().map(Turn::of).filter(|_| turns > 0) {
            self.play(block);
            let plies = self.win_by_double_threats(turns, limit, nodes);
            self.undo(block);
            longest = longest.max(Some(plies?.1 + 2));
        }
        longest
    }
}
