//! The themes of Gomoku's puzzles.

use super::State;
use super::prospect::Threat;
use crate::ai::engine::Theme;
use crate::ai::search::{Searchable, ThreatSearch};
use crate::rules::Game;
use crate::rules::gomoku::Gomoku;

const VCF: Theme = Theme::new("vcf", "Victory by fours", "连续冲四胜");
const VCT: Theme = Theme::new("vct", "Victory by threats", "连续进攻胜");
const DOUBLE_THREAT: Theme = Theme::new("double_threat", "Double threat", "一子双杀");
const FORBIDDEN_POINT: Theme = Theme::new("forbidden_point", "Forbidden point", "抓禁手");
pub const ALL: &[Theme] = &[VCF, VCT, DOUBLE_THREAT, FORBIDDEN_POINT];

pub fn of(line: &[&Gomoku]) -> Vec<Theme> {
    let is_won = line[line.len() - 1].board_outcome().is_some();
    let defences = line.iter().skip(1).step_by(2).filter(|game| game.board_outcome().is_none());
    let defences: Vec<_> = defences.map(|game| State::new(game)).collect();
    let is_by_fours = is_won && defences.iter().all(State::is_threatened);
    let is_by_threats = is_won && defences.iter().all(|state| state.is_threatened() || State::is_pressed(state));
    let has_foul = |state: &State| state.blocks().into_iter().any(|block| !state.is_allowed(block, state.turn));
    let first = line[1].grid.stones().find(|(cell, _)| line[0].grid.is_empty(*cell));
    let threat = first.map(|(cell, stone)| State::new(line[0]).threats.verdict(cell, stone).threat);
    Theme::among([
        (VCF, is_by_fours),
        (VCT, is_by_threats && !is_by_fours),
        (DOUBLE_THREAT, matches!(threat, Some(Threat::DoubleThree | Threat::FourThree))),
        (FORBIDDEN_POINT, defences.iter().any(has_foul)),
    ])
}
