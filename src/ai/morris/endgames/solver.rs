//! Retrograde analysis: settle removals from the smaller tables, then walk backwards one ply at a time.

use super::index::{Index, Men};
use super::{FEWEST_MEN, Value};
use crate::rules::morris::board::{self, ALL, Layout::Plain, NEIGHBOURS, Points};

/// The table for one side to move.
struct Half {
    index: Index,
    values: Vec<u8>,
    mover_flies: bool,
}

/// Returns the values with `men[0]` to move and, if the numbers differ, those with `men[1]` to move.
///
/// `after_removal` gives the value of a position with one man fewer.
pub fn solve(men: [usize; 2], after_removal: impl Fn(Men) -> Value) -> Vec<Vec<u8>> {
    let half = |own: usize, other: usize| {
        let index = Index::new(own, other);
        Half { index, values: vec![Value::DRAW.0; index.slots()], mover_flies: own == FEWEST_MEN }
    };
    let mut halves = vec![half(men[0], men[1])];
    halves.extend((men[0] != men[1]).then(|| half(men[1], men[0])));
    let mut solver = Solver { halves, after_removal, longest: 0 };
    (0..solver.halves.len()).for_each(|half| solver.start(half));
    let mut plies = 0;
    while plies <= solver.longest {
        (0..solver.halves.len()).for_each(|half| solver.step_back(half, plies));
        plies += 1;
    }
    solver.halves.into_iter().map(|half| half.values).collect()
}

struct Solver<F> {
    halves: Vec<Half>,
    after_removal: F,
    longest: u8,
}

/// The men after each step of one of them, and the point that it reached.
fn steps([own, other]: Men, movers: Points, flies: bool) -> impl Iterator<Item = (Points, u8)> {
    board::each(movers).flat_map(move |from| {
        let reach = if flies { ALL } else { NEIGHBOURS[usize::from(from)] };
        board::each(reach & !(own | other)).map(move |to| (own ^ 1 << from ^ 1 << to, to))
    })
}

impl<F: Fn(Men) -> Value> Solver<F> {
    fn opposite(&self, half: usize) -> usize {
        self.halves.len() - 1 - half
    }

    fn set(&mut self, half: usize, slot: usize, plies: u8) {
        self.halves[half].values[slot] = Value::ending_in(plies).0;
        self.longest = self.longest.max(plies);
    }

    /// The other side's value after each removal by `own`.
    fn removals(&self, [own, other]: Men) -> impl Iterator<Item = Value> {
        board::each(Plain.removable(other)).map(move |victim| (self.after_removal)([other ^ 1 << victim, own]))
    }

    /// Marks wins by a removal, which a quiet move may yet shorten, and losses with no quiet move to try.
    fn start(&mut self, half: usize) {
        let Half { index, mover_flies, .. } = self.halves[half];
        for (slot, men @ [own, other]) in index.positions() {
            let (mut quickest, mut has_quiet_move) = (None::<u8>, false);
            for (own, to) in steps(men, own, mover_flies) {
                if Plain.has_mill_through(own, to) {
                    quickest = self.removals([own, other]).filter_map(Value::loss).chain(quickest).min();
                } else {
                    has_quiet_move = true;
                }
            }
            let ending =
                quickest.map(|plies| plies + 1).or_else(|| (!has_quiet_move).then(|| self.loss(half, men, 0))?);
            ending.into_iter().for_each(|plies| self.set(half, slot, plies));
        }
    }

    /// The plies in which every move loses, if wins of up to `settled` plies show it.
    fn loss(&self, half: usize, men @ [own, other]: Men, settled: u8) -> Option<u8> {
        let replies = &self.halves[self.opposite(half)];
        steps(men, own, self.halves[half].mover_flies).try_fold(0, |longest: u8, (own, to)| {
            if Plain.has_mill_through(own, to) {
                self.removals([own, other]).try_fold(longest, |longest, value| Some(longest.max(value.win()? + 1)))
            } else {
                let win = Value(replies.values[replies.index.slot([other, own])]).win()?;
                (win <= settled).then_some(longest.max(win + 1))
            }
        })
    }

    /// Looks at the positions one quiet move before those that end in `plies`.
    fn step_back(&mut self, half: usize, plies: u8) {
        let (earlier_half, found) = (self.opposite(half), Value::ending_in(plies));
        let (index, Half { index: earlier_index, mover_flies, .. }) =
            (self.halves[half].index, &self.halves[earlier_half]);
        let (earlier_index, flew, mut next) = (*earlier_index, *mover_flies, 0);
        while let Some(offset) = memchr::memchr(found.0, &self.halves[half].values[next..]) {
            let [own, other] = index.men(next + offset);
            next += offset + 1;
            // A man that arrived in a mill would have removed one.
            for (other, _) in steps([other, own], other & !Plain.in_mills(other), flew) {
                let slot = earlier_index.slot([other, own]);
                let known = Value(self.halves[earlier_half].values[slot]);
                let ending = match found.loss() {
                    Some(_) => known.plies().is_none_or(|known| known > plies + 1).then_some(plies + 1),
                    None => (known == Value::DRAW).then(|| self.loss(earlier_half, [other, own], plies)).flatten(),
                };
                ending.into_iter().for_each(|plies| self.set(earlier_half, slot, plies));
            }
        }
    }
}
