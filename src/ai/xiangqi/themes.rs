//! The themes of Xiangqi's puzzles.

use super::see::value;
use crate::ai::engine::Theme;
use crate::rules::Game;
use crate::rules::xiangqi::{Kind, Position, Xiangqi};

const CHECKS: Theme = Theme::new("continuous_checks", "Mate by checks", "连将杀");
const SACRIFICE: Theme = Theme::new("sacrifice", "Sacrifice", "弃子");
const QUIET_MOVE: Theme = Theme::new("quiet_move", "Quiet move", "缓着");
const WINS_MATERIAL: Theme = Theme::new("wins_material", "Winning material", "得子");
const DOUBLE_CHECK: Theme = Theme::new("double_check", "Double check", "双将");
const ENDGAME: Theme = Theme::new("endgame", "Endgame", "残局");
pub const ALL: &[Theme] = &[CHECKS, SACRIFICE, QUIET_MOVE, WINS_MATERIAL, DOUBLE_CHECK, ENDGAME];

/// Rooks, horses and cannons, of both sides together.
const MOST_IN_AN_ENDGAME: usize = 4;

pub fn of(line: &[&Xiangqi]) -> Vec<Theme> {
    let (start, is_mate) = (line[0].position(), line[line.len() - 1].board_outcome().is_some());
    let balance = |position: &Position| -> i32 {
        position.pieces().map(|(_, it)| if it.color == start.turn() { value(it.kind) } else { -value(it.kind) }).sum()
    };
    let gains = || line.iter().step_by(2).map(|game| balance(game.position()) - balance(start));
    let defences = || line.iter().skip(1).step_by(2).map(|game| game.position());
    let fighters = start.pieces().filter(|(_, it)| matches!(it.kind, Kind::Rook | Kind::Horse | Kind::Cannon));
    let (first, piece) = (line[1].position(), value(Kind::Horse) - value(Kind::Advisor));
    Theme::among([
        (CHECKS, is_mate && defences().all(Position::is_check)),
        (SACRIFICE, gains().any(|gain| gain <= -piece)),
        (QUIET_MOVE, !first.is_check() && balance(first) == balance(start)),
        (WINS_MATERIAL, !is_mate && gains().next_back() >= Some(piece)),
        (DOUBLE_CHECK, defences().any(|position| position.checkers(position.turn()).count_ones() > 1)),
        (ENDGAME, fighters.count() <= MOST_IN_AN_ENDGAME),
    ])
}
