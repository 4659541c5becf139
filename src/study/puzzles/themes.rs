//! The themes that puzzles of every game have.

use crate::ai::Theme;
use crate::rules::Spec;

/// By the winner's turns, from 2.
const MATES: [Theme; 5] = [
    Theme::new("mate_in_2", "Win in 2", "两步胜"),
    Theme::new("mate_in_3", "Win in 3", "三步胜"),
    Theme::new("mate_in_4", "Win in 4", "四步胜"),
    Theme::new("mate_in_5", "Win in 5", "五步胜"),
    Theme::new("long_mate", "Win in 6 or more", "多步胜"),
];
const MATE: Theme = Theme::new("mate", "Forced win", "必胜");
const ADVANTAGE: Theme = Theme::new("advantage", "Winning advantage", "取得胜势");

pub fn themes_of(spec: &Spec) -> Vec<Theme> {
    [&[MATE][..], &MATES, &[ADVANTAGE], Theme::all_of(spec)].concat()
}

/// `turns` is the length of a proven win.
pub fn by_result(turns: Option<usize>) -> Vec<Theme> {
    turns.map_or(vec![ADVANTAGE], |turns| vec![MATE, MATES[turns.saturating_sub(2).min(MATES.len() - 1)]])
}
