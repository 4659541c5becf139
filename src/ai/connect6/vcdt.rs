//! VCDT: victory by continuous double threats. Most wins build each threat on the last, so only one elsewhere has a cost.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::{State, Turn};
use crate::ai::search::ThreatSearch;
use crate::ai::search::threat_space::{self, Attacker, Memory, Threat};

impl ThreatSearch for State {
    fn forced_win(state: &mut Self, depth: i32, nodes: &mut u64) -> Option<(Turn, i32)> {
        let limit = (4 + 10 * depth.clamp(0, 6).pow(2)) as u64;
        threat_space::search(state, limit, nodes).break_value()?
    }

    fn resume(state: &mut Self, limit: u64, nodes: &mut u64) -> ControlFlow<Option<(Turn, i32)>> {
        threat_space::search(state, limit, nodes)
    }
}

impl Attacker for State {
    const MOST_CREDIT: u8 = 3;

    fn memory(&mut self) -> &mut Memory<Turn> {
        &mut self.memory
    }

    fn threats(&self, last: Option<Turn>, credit: u8, list: &mut Vec<Threat<Turn>>) -> bool {
        let found = self.double_threats(last, credit > 0);
        list.extend(found.iter().map(|threat| Threat {
            mv: threat.turn,
            cost: (!threat.follows_on).into(),
            is_final: threat.is_triple,
        }));
        last.is_some() && credit == 0
    }

    fn defences(&self) -> Vec<Turn> {
        let blocks = self.enemy_threats().double_blocks();
        let mut blocks: ArrayVec<_, 4> =
            blocks.into_iter().map(|pair| (-self.turn_heat(Turn::of(pair)), pair)).collect();
        blocks.sort_unstable();
        blocks.into_iter().map(|(_, pair)| Turn::of(pair)).collect()
    }
}
