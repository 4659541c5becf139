//! Move generation: the few turns worth searching, out of tens of thousands. The policy chooses a stone at a time.

use arrayvec::ArrayVec;

use super::threats::Threats;
use super::{State, Turn};
use crate::ai::nnue::spatial::{Bitboard, points, whole_board};
use crate::ai::search::{Coverage, Scored, score};
use crate::ai::weights::POLICY_UNIT;
use crate::rules::Reason;
use crate::rules::connect6::Rule;
use crate::rules::grid::{Cell, MAX_SIZE};

const WIDEST: usize = 20;
const UNIT: i32 = POLICY_UNIT as i32;
/// The score of a turn that the policy did not choose.
pub const UNLIKELY: i32 = -12 * UNIT;

/// How many are tried.
#[derive(Clone, Copy)]
pub struct Widths {
    first_stones: usize,
    /// A first stone whose score is this far below the best is left out.
    long_odds: i32,
    second_stones: usize,
    /// For a stone that is a whole turn, or the free one beside a block.
    lone_stones: usize,
    double_threats: usize,
}

pub const AT_THE_ROOT: Widths =
    Widths { first_stones: 10, long_odds: 5 * UNIT, second_stones: 6, lone_stones: WIDEST, double_threats: 4 };
pub const IN_THE_TREE: Widths =
    Widths { first_stones: 4, long_odds: 3 * UNIT, second_stones: 6, lone_stones: 12, double_threats: 0 };

impl State {
    pub(super) fn is_overline(&self, cell: Cell) -> bool {
        self.rule == Rule::Mini && self.rule.ending(&self.windows.grid, cell, self.turn) == Some(Reason::Overline)
    }

    /// The empty points within two steps of a stone, or three along a line.
    fn nearby(&self) -> Bitboard {
        let (mut stones, mut nearby) = ([0; MAX_SIZE + 6], self.windows.empty);
        for (row, points) in whole_board(self.windows.grid.size()).into_iter().enumerate() {
            stones[row + 3] = points & !nearby[row];
        }
        for (nearby, rows) in nearby.iter_mut().zip(stones.windows(7)) {
            let (close, far) = (rows[1] | rows[2] | rows[3] | rows[4] | rows[5], rows[0] | rows[3] | rows[6]);
            *nearby &= close << 2 | close << 1 | close | close >> 1 | close >> 2 | far << 3 | far | far >> 3;
        }
        nearby
    }

    /// The points for the next stone: blocks if there are `threats`, or else those near the stones. Never none.
    pub(super) fn choices(&self, threats: &Threats) -> Vec<Scored<Cell>> {
        let mut choices = Vec::with_capacity(self.windows.grid.size().pow(2));
        let unscored = |cell: Cell| (!self.is_overline(cell)).then_some(Scored::quiet(cell, 0));
        choices.extend(threats.first_blocks().into_iter().filter_map(unscored));
        if !choices.is_empty() {
            return choices;
        }
        for board in [self.nearby(), self.windows.empty] {
            points(board).for_each(|point| choices.extend(unscored(point.into())));
            if !choices.is_empty() {
                return choices;
            }
        }
        // Only overlines are left.
        self.windows.grid.empty_cells().take(1).map(|cell| Scored::quiet(cell, 0)).collect()
    }

    /// Up to `count`, the best first. Each score is the logarithm of a probability.
    fn likeliest_stones(&mut self, threats: &Threats, count: usize) -> ArrayVec<Scored<Cell>, WIDEST> {
        let (mut choices, mover, head) = (self.choices(threats), self.turn as usize, self.head());
        if choices.len() > 1 {
            self.trunk().add_policy(mover, head, choices.iter_mut().map(|entry| (entry.mv.into(), &mut entry.score)));
        }
        let top = choices.iter().map(|entry| entry.score).max().unwrap_or(0);
        let (mut best, mut bar) = (ArrayVec::<Scored<Cell>, WIDEST>::new(), top - 8 * UNIT);
        for entry in choices.iter().copied() {
            if entry.score > bar || choices.len() <= 2 {
                best.truncate(count - 1);
                best.insert(best.iter().take_while(|other| other.score >= entry.score).count(), entry);
                bar = best.get(count - 1).map_or(bar, |last| last.score);
            }
        }
        let total: f32 = best.iter().map(|entry| ((entry.score - top) as f32 / POLICY_UNIT).exp()).sum();
        let certainty = top + (total.ln() * POLICY_UNIT) as i32;
        best.iter_mut().for_each(|entry| entry.score -= certainty);
        best
    }

    pub(super) fn winning_turn(&self) -> Option<Scored<Turn>> {
        let wins = self.own_wins();
        let mv = Turn { first: *wins.quickest().first()?, second: wins.quickest().get(1).copied() };
        Some(Scored { mv, score: score::DECISIVE, gain: 1 })
    }

    pub(super) fn likeliest_turns(&mut self, widths: Widths, list: &mut Vec<Scored<Turn>>) -> Coverage {
        let threats = self.enemy_threats();
        if let Some(win) = self.winning_turn() {
            list.push(win);
        } else if self.windows.grid.stone_count() == 0 && self.stones_left == 1 {
            // The network cannot tell one empty point from another.
            list.push(Scored::quiet(Turn::lone(self.windows.grid.centre()), 0));
            return Coverage::Likeliest;
        } else if self.stones_left == 1 {
            let stones = self.likeliest_stones(&threats, widths.lone_stones);
            list.extend(stones.iter().map(|stone| Scored::quiet(Turn::lone(stone.mv), stone.score)));
            return if self.threat_number == 0 { Coverage::Likeliest } else { Coverage::Complete };
        } else if self.threat_number == 2 {
            let blocks = threats.double_blocks().into_iter().map(Turn::of);
            list.extend(blocks.map(|turn| Scored::quiet(turn, self.turn_heat(turn))));
        } else {
            self.add_pairs(&threats, widths, list);
            return if self.threat_number < 2 { Coverage::Sample } else { Coverage::Complete };
        }
        Coverage::Complete
    }

    fn add_pairs(&mut self, threats: &Threats, widths: Widths, list: &mut Vec<Scored<Turn>>) {
        let mut add = |turn: Turn, score: i32| {
            if list.iter().all(|entry| !entry.mv.has_stones_of(turn)) {
                list.push(Scored::quiet(turn, score));
            }
        };
        let firsts = self.likeliest_stones(threats, widths.first_stones);
        let width = if self.threat_number == 1 { widths.lone_stones } else { widths.second_stones };
        let is_likely = |first: &&Scored<Cell>| first.score > firsts[0].score - widths.long_odds;
        for first in firsts.iter().take_while(is_likely) {
            let remaining = threats.after_block(first.mv);
            for second in self.after_stone(first.mv, |state| state.likeliest_stones(&remaining, width)) {
                add(Turn::of([first.mv, second.mv]), first.score + second.score);
            }
        }
        if widths.double_threats > 0 {
            let forcing = self.double_threats(None, true).into_iter().take(widths.double_threats).map(|it| it.turn);
            forcing.chain(threats.double_blocks().into_iter().map(Turn::of)).for_each(|turn| add(turn, UNLIKELY));
        }
    }
}
