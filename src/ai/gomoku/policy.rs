//! Quick move scores, as the sum of the fitted weights of a point's features. The network's policy adds to them.

use std::sync::LazyLock;

use strum::EnumCount;

use super::State;
use super::inputs::{RULED_PATTERNS, offsets};
use super::prospect::Threat;
use crate::ai::weights::{Weights, weights};
use crate::rules::grid::{CELLS, Cell, STRIDE};

/// Calm, an enemy combination to watch, or an open three to answer.
const SITUATIONS: usize = 3;
/// Five distances along a line, three off the lines, and far away.
const BEARINGS: usize = 9;
const OWN: usize = 0;
const ENEMY: usize = OWN + RULED_PATTERNS;
const BOTH: usize = ENEMY + RULED_PATTERNS;
const NEARNESS: usize = BOTH + Threat::COUNT * Threat::COUNT;
const FOR_A_SITUATION: usize = NEARNESS + BEARINGS * BEARINGS;
pub const FEATURES: usize = SITUATIONS * FOR_A_SITUATION;

pub const WEIGHTS: Weights = weights!("gomoku", "policy", [FEATURES]);

static POLICY: LazyLock<Vec<i16>> = LazyLock::new(|| WEIGHTS.read().take(FEATURES).collect());

/// By the difference of two cells' numbers, plus [`CELLS`].
static BEARING: [u8; 2 * CELLS] = {
    let (mut bearings, mut index) = ([BEARINGS as u8 - 1; 2 * CELLS], 0);
    while index < 11 * 11 {
        let (columns, rows) = (index % 11 - 5isize, index / 11 - 5);
        let distance = if columns.abs() > rows.abs() { columns.abs() } else { rows.abs() };
        let is_in_line = columns == 0 || rows == 0 || columns.abs() == rows.abs();
        if distance > 0 && (is_in_line || distance < 5) {
            let bearing = if is_in_line { distance - 1 } else { distance + 3 };
            bearings[CELLS.wrapping_add_signed(rows * STRIDE as isize + columns)] = bearing as u8;
        }
        index += 1;
    }
    bearings
};

/// Whether two points are within four steps along one line.
pub fn are_linked(one: Cell, other: Cell) -> bool {
    BEARING[CELLS + one.index() - other.index()] < 4
}

/// What all of a position's points are judged against.
pub struct PolicyContext<'a> {
    state: &'a State,
    policy: &'static [i16],
    start: usize,
    offsets: [u16; 2],
    last_moves: [Cell; 2],
}

impl<'a> PolicyContext<'a> {
    pub fn new(state: &'a State) -> Self {
        let enemy_has = |threat| state.threats.count(!state.turn, threat) > 0;
        let has_combination = enemy_has(Threat::FourThree) || enemy_has(Threat::DoubleThree);
        let situation = if enemy_has(Threat::Winning) { 2 } else { usize::from(has_combination) };
        let last_moves =
            [1, 2].map(|back| state.played.len().checked_sub(back).map_or(Cell(0), |index| state.played[index]));
        Self { state, policy: &POLICY, start: situation * FOR_A_SITUATION, offsets: offsets(state.rule), last_moves }
    }

    #[inline(always)]
    pub fn features(&self, cell: Cell) -> [usize; 4] {
        let turn = self.state.turn;
        let (own, enemy) = (self.state.threats.verdict(cell, turn), self.state.threats.verdict(cell, !turn));
        let bearing = |back: usize| usize::from(BEARING[CELLS + cell.index() - self.last_moves[back].index()]);
        [
            self.start + OWN + usize::from(own.pattern + self.offsets[turn as usize]),
            self.start + ENEMY + usize::from(enemy.pattern + self.offsets[!turn as usize]),
            self.start + BOTH + own.threat as usize * Threat::COUNT + enemy.threat as usize,
            self.start + NEARNESS + bearing(0) * BEARINGS + bearing(1),
        ]
    }

    #[inline(always)]
    pub fn score(&self, cell: Cell) -> i32 {
        self.features(cell).iter().map(|number| i32::from(self.policy[*number])).sum()
    }
}
