//! The turns that make two threats.

use arrayvec::ArrayVec;

use super::windows::bits;
use super::{State, Turn};
use crate::rules::grid::{CELLS, Cell};

/// Sets of the windows in [`Material`], and of its points.
type WindowSet = u64;
type PointSet = u128;

const MOST_POINTS: usize = PointSet::BITS as usize;

/// How many of the best are kept.
const WIDTH: usize = 14;

pub struct DoubleThreat {
    pub turn: Turn,
    /// Orders them.
    merit: i32,
    /// Whether no two stones can stop it.
    pub is_triple: bool,
    /// Whether it uses a stone of the attack's last turn.
    pub follows_on: bool,
}

/// The mover's live windows of three and two stones, which one turn can make threats of, and their empty points.
struct Material {
    gaps: ArrayVec<PointSet, { WindowSet::BITS as usize }>,
    threes: WindowSet,
    /// Those with a stone of the last turn.
    fresh: WindowSet,
    /// Each with the windows that it lies in.
    points: ArrayVec<(Cell, WindowSet), MOST_POINTS>,
    /// By cell: its point's number, plus one.
    numbers: [u8; CELLS],
}

#[inline(always)]
fn members(mut points: PointSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (points != 0).then(|| points.trailing_zeros() as usize)?;
        points &= points - 1;
        Some(lowest)
    })
}

impl Material {
    #[inline(always)]
    fn point(&mut self, cell: Cell) -> usize {
        if self.numbers[cell.index()] == 0 {
            self.points.push((cell, 0));
            self.numbers[cell.index()] = self.points.len() as u8;
        }
        usize::from(self.numbers[cell.index()] - 1)
    }

    /// Any that do not fit are left out, which can only miss a win.
    fn gather(&mut self, state: &State, last: Option<Turn>) {
        for stones in [3, 2] {
            state.windows.visit(state.turn, stones..=stones, |window| {
                if self.gaps.is_full() || self.points.remaining_capacity() < 4 {
                    return;
                }
                let (bit, mut gap) = (1 << self.gaps.len(), 0);
                let is_fresh = last.is_none_or(|last| last.cells().any(|cell| window.contains(cell)));
                self.threes |= bit * WindowSet::from(stones == 3);
                self.fresh |= bit * WindowSet::from(is_fresh);
                for cell in window.gap() {
                    let point = self.point(cell);
                    self.points[point].1 |= bit;
                    gap |= 1 << point;
                }
                self.gaps.push(gap);
            });
        }
    }

    fn all_windows(&self) -> WindowSet {
        !WindowSet::MAX.unbounded_shl(self.gaps.len() as u32)
    }

    fn all_points(&self) -> PointSet {
        !PointSet::MAX.unbounded_shl(self.points.len() as u32)
    }

    fn points_of(&self, windows: WindowSet) -> PointSet {
        bits(windows).fold(0, |points, window| points | self.gaps[window])
    }

    /// Whether one stone, on a point that is not `taken`, stops all the `threats`.
    #[inline(always)]
    fn has_block(&self, threats: WindowSet, taken: PointSet) -> bool {
        bits(threats).fold(!taken, |points, window| points & self.gaps[window]) != 0
    }

    fn has_double_block(&self, threats: WindowSet, taken: PointSet) -> bool {
        let others = threats & (threats - 1);
        if others & others.wrapping_sub(1) == 0 {
            return true;
        }
        let firsts = self.gaps[threats.trailing_zeros() as usize] & !taken;
        members(firsts).any(|first| self.has_block(threats & !self.points[first].1, taken))
    }
}

impl State {
    /// The best turns that leave no enemy threat and make two: of all, or only of those that follow on from `last`.
    /// A turn that makes three comes alone.
    pub(super) fn double_threats(&self, last: Option<Turn>, takes_all: bool) -> ArrayVec<DoubleThreat, WIDTH> {
        let mut found = ArrayVec::<DoubleThreat, WIDTH>::new();
        if self.stones_left < 2 {
            return found;
        }
        let dangers = self.enemy_threats();
        let mut material =
            Material { gaps: ArrayVec::new(), threes: 0, fresh: 0, points: ArrayVec::new(), numbers: [0; CELLS] };
        let blocks = dangers.quickest().iter().fold(0, |blocks: PointSet, cell| blocks | 1 << material.point(*cell));
        // A turn that must also block is rare enough to be tried wherever it lies.
        material.gather(self, last.filter(|_| blocks == 0));
        let wanted = (if takes_all { WindowSet::MAX } else { material.fresh }) & material.all_windows();
        let (in_threes, mut unpaired) = (material.points_of(material.threes), material.all_points());
        let mut scores = [0; MOST_POINTS];
        let mut score = |point: usize| {
            if scores[point] == 0 {
                let [own, enemy] = self.heats(material.points[point].0);
                scores[point] = 2 * own + enemy;
            }
            scores[point]
        };
        for first in members(if blocks == 0 { material.points_of(wanted) } else { blocks }) {
            unpaired ^= 1 << first;
            let (cell, through) = material.points[first];
            // A stone that makes two threats alone leaves the other free.
            let is_enough = !material.has_block(through & material.threes, 1 << first);
            let partners = if is_enough { unpaired } else { unpaired & (in_threes | material.points_of(through)) };
            for second in members(partners) {
                let ((other_cell, other), taken) = (material.points[second], 1 << first | 1 << second);
                let threats = (through | other) & material.threes | through & other;
                if threats & wanted == 0
                    || material.has_block(threats, taken)
                    || !dangers.are_stopped_at([cell, other_cell])
                {
                    continue;
                }
                let (turn, follows_on) =
                    (Turn::of([cell.min(other_cell), cell.max(other_cell)]), threats & material.fresh != 0);
                if !material.has_double_block(threats, taken) {
                    return ArrayVec::from_iter([DoubleThreat { turn, merit: 0, is_triple: true, follows_on }]);
                }
                let merit = (i32::from(follows_on) << 16) + score(first) + score(second);
                if found.get(WIDTH - 1).is_none_or(|worst| worst.merit < merit) {
                    found.truncate(WIDTH - 1);
                    let place = found.iter().filter(|other| other.merit >= merit).count();
                    found.insert(place, DoubleThreat { turn, merit, is_triple: false, follows_on });
                }
            }
        }
        found
    }
}
