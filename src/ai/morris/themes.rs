//! The themes of Morris's puzzles.

use crate::ai::engine::Theme;
use crate::rules::Reason;
use crate::rules::morris::{Morris, Phase};

const PLACING: Theme = Theme::new("placing", "Placing", "摆子阶段");
const SLIDING: Theme = Theme::new("sliding", "Sliding", "走子阶段");
const FLYING: Theme = Theme::new("flying", "Flying", "飞子阶段");
const BLOCKADE: Theme = Theme::new("blockade", "Blockade", "困子");
const SACRIFICE: Theme = Theme::new("sacrifice", "Sacrifice", "弃子");
pub const ALL: &[Theme] = &[PLACING, SLIDING, FLYING, BLOCKADE, SACRIFICE];

pub fn of(line: &[&Morris]) -> Vec<Theme> {
    let start = line[0].position;
    let has = |phase| [0, 1].map(|side| start.phase(side)).contains(&phase);
    let lead = |game: &Morris| game.position.total(start.turn) as i32 - game.position.total(1 - start.turn) as i32;
    Theme::among([
        (PLACING, has(Phase::Placing)),
        (SLIDING, !has(Phase::Placing) && !has(Phase::Flying)),
        (FLYING, has(Phase::Flying)),
        (BLOCKADE, line[line.len() - 1].position.dead_end() == Some(Reason::Blocked)),
        (SACRIFICE, line.iter().take(5).any(|game| lead(game) < lead(line[0]))),
    ])
}
