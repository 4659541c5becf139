//! Victory by continuous threats: open threes and fours, tried against every defence and counter-four.

use arrayvec::ArrayVec;

use super::State;
use super::priors::{Survey, are_linked};
use super::prospect::Threat;
use crate::ai::search::{Searchable, score};
use crate::rules::grid::Cell;

const MOST_THREATS: u32 = 6;
/// How many threats a step of the attack tries.
const WIDTH: usize = 3;
const NODES_FOR_FOURS: u64 = 8;

impl State {
    /// The first of a series of threats that wins, and the plies to five. Tries no new one once `nodes` reach `limit`.
    pub(super) fn win_by_threats(&mut self, limit: u64, nodes: &mut u64) -> Option<(Cell, i32)> {
        self.attack(None, MOST_THREATS, limit, nodes)
    }

    fn attack(&mut self, last: Option<Cell>, threats: u32, limit: u64, nodes: &mut u64) -> Option<(Cell, i32)> {
        for cell in self.promising_threats(last) {
            if threats == 0 || *nodes >= limit {
                break;
            } else if let Some(plies) =
                self.after(cell, nodes, |state, nodes| state.defend(cell, threats - 1, limit, nodes))
            {
                return Some((cell, plies));
            }
        }
        None
    }

    /// The likeliest first. After `last`, only those that it could have helped.
    fn promising_threats(&self, last: Option<Cell>) -> ArrayVec<Cell, WIDTH> {
        // An enemy open three outruns any but a four.
        let least = if self.threats.count(!self.turn, Threat::Winning) > 0 { Threat::Four } else { Threat::OpenThree };
        let is_related = |cell: &Cell| last.is_none_or(|last| are_linked(last, *cell));
        let cells = self.threats.at_least(self.turn, least).cells().filter(is_related);
        let mut cells: Vec<_> = cells.filter(|cell| self.is_allowed(*cell, self.turn)).collect();
        self.sort_by_prior(&mut cells);
        cells.into_iter().take(WIDTH).collect()
    }

    fn sort_by_prior(&self, cells: &mut [Cell]) {
        let survey = Survey::new(self);
        cells.sort_by_key(|cell| -survey.score(*cell));
    }

    /// The plies in which the mover, who faces the threat made on `last`, loses whatever it does.
    fn defend(&mut self, last: Cell, threats: u32, limit: u64, nodes: &mut u64) -> Option<i32> {
        /// Any move, the winning four, a block, and the five.
        const UNANSWERED: i32 = 4;
        if let Some(score) = self.certainty() {
            return (score < 0).then(|| score::plies_to_end(score));
        }
        let mut replies = Vec::new();
        if !self.forced_moves(|cell| replies.push(cell)) || *nodes >= 2 * limit {
            return None;
        }
        self.sort_by_prior(&mut replies);
        replies.into_iter().try_fold(UNANSWERED, |longest, reply| {
            Some(longest.max(self.after(reply, nodes, |state, nodes| state.go_on(last, threats, limit, nodes))?))
        })
    }

    /// The plies in which the attacker, whose threat was just answered, still wins.
    fn go_on(&mut self, last: Cell, threats: u32, limit: u64, nodes: &mut u64) -> Option<i32> {
        if let Some(end) = self.end() {
            return (end.score() > 0).then_some(0);
        } else if let Some(score) = self.certainty() {
            return (score > 0).then(|| score::plies_to_end(score));
        } else if let Some(block) = self.threats.points(!self.turn, Threat::Five).next() {
            return self.after(block, nodes, |state, nodes| state.defend(last, threats, limit, nodes));
        }
        let by_fours = self.win_by_fours(None, *nodes + NODES_FOR_FOURS, nodes);
        by_fours.or_else(|| self.attack(Some(last), threats, limit, nodes)).map(|(_, plies)| plies)
    }

    /// Counts `cell` among the plies that `look` finds after it.
    fn after(
        &mut self,
        cell: Cell,
        nodes: &mut u64,
        look: impl FnOnce(&mut Self, &mut u64) -> Option<i32>,
    ) -> Option<i32> {
        *nodes += 1;
        self.play(cell);
        let plies = look(self, nodes);
        self.undo(cell);
        plies.map(|plies| plies + 1)
    }
}
