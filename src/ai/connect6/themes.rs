//! The themes of Connect6's puzzles.

use super::State;
use super::threats::Threats;
use crate::ai::engine::Theme;
use crate::rules::Game;
use crate::rules::connect6::Connect6;

const DOUBLE_THREAT: Theme = Theme::new("double_threat", "Unbroken double threats", "连续双迫着");
const SINGLE_THREAT: Theme = Theme::new("single_threat", "Single threat", "单迫着");
const COUNTERATTACK: Theme = Theme::new("counterattack", "Counterattack", "连消带打");
pub const ALL: &[Theme] = &[DOUBLE_THREAT, SINGLE_THREAT, COUNTERATTACK];

/// How many stones the mover must spend on defence.
fn threats_against(game: &Connect6) -> u8 {
    Threats::of(&State::new(game).windows, game.rule, !game.turn, game.rule.stones_a_turn()).number()
}

pub fn of(line: &[&Connect6]) -> Vec<Theme> {
    let defences = line.iter().skip(1).step_by(2).filter(|game| game.board_outcome().is_none());
    let fewest = defences.map(|game| threats_against(game)).min();
    Theme::among([
        (DOUBLE_THREAT, fewest >= Some(2)),
        (SINGLE_THREAT, fewest == Some(1)),
        (COUNTERATTACK, threats_against(line[0]) > 0),
    ])
}
