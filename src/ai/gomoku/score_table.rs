//! The one-ply score table: the `heuristic` player, and the heat map.

use super::State;
use super::prospect::{Prospect, Threat};
use super::shapes::Shape;
use crate::ai::search::Scored;
use crate::rules::grid::Cell;

/// Two open threes win, so together they must outrank a lone four.
const DOUBLE_THREE: i32 = 9_000;

fn shape_score(prospect: Prospect) -> i32 {
    let score = |shape| match shape {
        Shape::Five => 100_000,
        Shape::OpenFour => 10_000,
        Shape::Four => 5_000,
        Shape::OpenThree | Shape::WideThree => 1_000,
        Shape::Three => 500,
        _ if shape.is_open_two() => 100,
        _ => 0,
    };
    let sum = prospect.shapes().map(score).into_iter().sum::<i32>();
    if matches!(prospect.verdict().threat, Threat::DoubleThree | Threat::FourThree) {
        sum.max(DOUBLE_THREE)
    } else {
        sum
    }
}

/// Every legal point with its blended value, row by row from the top.
pub fn score_points(state: &State) -> Vec<Scored<Cell>> {
    let size = state.threats.grid.size();
    let cells = itertools::iproduct!((0..size).rev(), 0..size).map(|(row, column)| Cell::new(column, row));
    let mut points: Vec<_> = cells.filter(|cell| state.is_legal(*cell)).map(|cell| score_point(state, cell)).collect();
    // No sum or position factor may put a point above a more urgent one.
    let mut floor = 0;
    for urgency in 0..=MOST_URGENT {
        let mut highest = floor - 1;
        for (_, point) in points.iter_mut().filter(|(level, _)| *level == urgency) {
            point.score = point.score.max(floor);
            highest = highest.max(point.score);
        }
        floor = highest + 1;
    }
    points.into_iter().map(|(_, point)| point).collect()
}

const MOST_URGENT: u8 = 6;

fn score_point(state: &State, cell: Cell) -> (u8, Scored<Cell>) {
    let grid = &state.threats.grid;
    let own = state.threats.prospect(cell, state.turn);
    let enemy = if state.is_allowed(cell, !state.turn) {
        state.threats.prospect(cell, !state.turn)
    } else {
        Prospect::default()
    };
    let urgency = match (own.verdict().threat, enemy.verdict().threat) {
        (Threat::Five, _) => MOST_URGENT,
        (_, Threat::Five) => 5,
        (Threat::Winning, _) => 4,
        (Threat::FourThree, _) => 3,
        (_, Threat::Winning) => 2,
        _ => u8::from(grid.stone_count() == 0 && cell == grid.centre()),
    };
    // In half points, so that an even board has a true centre.
    let span = grid.size() as i32 - 1;
    let off_centre =
        [cell.column(), cell.row()].map(|line| (2 * line as i32 - span).abs()).into_iter().max().unwrap_or(0);
    let blended = shape_score(own) + shape_score(enemy) * 7 / 10;
    (urgency, Scored::quiet(cell, blended * (12 * span - 4 * off_centre) / (10 * span)))
}
