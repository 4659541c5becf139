//! VCT: victory by continuous threats. A four is free and an open three is not, and either costs more if it is
//! unlikely or away from the last.

use super::State;
use super::policy::{PolicyContext, are_linked};
use super::prospect::Threat;
use crate::ai::search::threat_space::{self, Attacker, Memory};
use crate::ai::weights::POLICY_UNIT;
use crate::rules::grid::Cell;

const COST_OF_A_JUMP: i32 = 2;

impl Attacker for State {
    const MOST_CREDIT: u8 = 20;

    fn memory(&mut self) -> &mut Memory<Cell> {
        &mut self.memory
    }

    fn threats(&self, last: Option<Cell>, credit: u8, list: &mut Vec<threat_space::Threat<Cell>>) -> bool {
        let (own, threats) = (self.turn, &self.threats);
        if threats.count(!own, Threat::Five) > 0 {
            let blocks = self.blocks().into_iter().filter(|block| self.is_allowed(*block, own));
            list.extend(blocks.map(|mv| threat_space::Threat { mv, cost: 0, is_final: false }));
            return false;
        }
        let cells = threats.at_least(own, Threat::OpenThree).cells().filter(|cell| self.is_allowed(*cell, own));
        let ranked = self.ranked(cells);
        for (cell, score) in &ranked {
            let is_jump = last.is_some_and(|last| !are_linked(last, *cell));
            let is_three = threats.verdict(*cell, own).threat < Threat::Four;
            let doubt = (ranked[0].1 - score) / (2 * POLICY_UNIT as i32);
            let cost = i32::from(is_three) + COST_OF_A_JUMP * i32::from(is_jump) + doubt;
            list.extend((cost <= credit.into()).then_some(threat_space::Threat {
                mv: *cell,
                cost: cost as u8,
                is_final: false,
            }));
        }
        list.len() < ranked.len()
    }

    fn defences(&self) -> Vec<Cell> {
        let mut forced = Vec::new();
        self.forced_moves(|cell| forced.push(cell));
        self.ranked(forced.into_iter()).into_iter().map(|(cell, _)| cell).collect()
    }
}

impl State {
    /// With their move scores, the likeliest first.
    fn ranked(&self, cells: impl Iterator<Item = Cell>) -> Vec<(Cell, i32)> {
        let context = PolicyContext::new(self);
        let mut ranked: Vec<_> = cells.map(|cell| (cell, context.score(cell))).collect();
        ranked.sort_by_key(|(_, score)| -score);
        ranked
    }
}
