//! The value head: who is ahead in a determinization, given every rank and what each team makes of the other's.
//!
//! Each piece that can move has a hidden layer, and these are pooled by army. Each home has another. A second layer
//! then sets the four seats against each other.

mod inputs;

use multiversion::multiversion;

pub use self::inputs::{FEATURES, Position};
use super::row::{LANES, Row};
use super::{Network, soft_limit};
use crate::ai::junqi::state::Determinization;
use crate::rules::junqi::{Field, NO_BATTLE_LIMIT, Side};

/// The score of a won game. An unfinished one stays below it, so that more is always better.
pub const VICTORY: f32 = 3.0;

/// The first layer's outputs: an army and a home for each seat, from the mover on.
pub const PARTS: usize = 8;
/// The features, and then a row for each lane of each part.
pub const ROWS: usize = FEATURES + PARTS * LANES;
/// These let the weights of every layer be of one size, and learn at one rate.
pub const POOL_GAIN: f32 = 0.25;
pub const MIXING_GAIN: f32 = 0.125;
pub const OUTPUT_GAIN: f32 = 0.1;

impl Network {
    /// For `side`'s team. Its tanh is about the expected result.
    pub fn evaluate(&self, state: &Determinization, side: Side) -> f32 {
        let field = &state.world.field;
        result(field, side).unwrap_or_else(|| {
            let sign = if field.are_allies(field.turn, side) { 1.0 } else { -1.0 };
            sign * score(lead(&self.value, &Position::of(state)))
        })
    }
}

/// The score of a finished game.
pub fn result(field: &Field, side: Side) -> Option<f32> {
    let won = field.winner().map(|winner| if field.are_allies(winner, side) { VICTORY } else { -VICTORY });
    won.or(field.is_drawn().then_some(0.0))
}

pub fn score(lead: f32) -> f32 {
    soft_limit(lead, VICTORY)
}

/// It stays near 0 until the draw for want of a battle is close, and is 1 at the draw.
pub fn staleness(field: &Field) -> f32 {
    (f32::from(field.quiet) / f32::from(NO_BATTLE_LIMIT)).powi(3)
}

/// For the mover's team.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn lead(rows: &[Row], position: &Position) -> f32 {
    let parts = parts(rows, position);
    let mut outputs = mix(rows, position, &parts);
    for (index, part) in parts.iter().enumerate() {
        outputs = outputs.plus(part, sign(index));
    }
    position.fade * (position.material + OUTPUT_GAIN * outputs.dot(&Row::SIGNS))
}

/// 1 for a part of the mover's team, and -1 for the others.
#[inline(always)]
pub fn sign(part: usize) -> f32 {
    if (part / 2).is_multiple_of(2) { 1.0 } else { -1.0 }
}

#[inline(always)]
pub fn parts(rows: &[Row], position: &Position) -> [Row; PARTS] {
    let mut parts = [Row::ZERO; PARTS];
    for (seat, army) in position.armies.iter().enumerate() {
        let mut pool = Row::ZERO;
        for piece in &army.pieces {
            pool = pool.plus(&Row::ZERO.embed(rows, &position.bags[*piece]).relu(), POOL_GAIN);
        }
        parts[2 * seat] = pool;
        parts[2 * seat + 1] = Row::ZERO.embed(rows, &position.bags[army.home]).relu();
    }
    parts
}

/// The second layer.
#[inline(always)]
pub fn mix(rows: &[Row], position: &Position, parts: &[Row; PARTS]) -> Row {
    let mut sums = Row::ZERO.embed(rows, &position.bags[position.table]);
    for (part, rows) in parts.iter().zip(rows[FEATURES..].as_chunks::<LANES>().0) {
        let mut sum = Row::ZERO;
        for (lane, row) in part.0.iter().zip(rows) {
            sum = sum.plus(row, *lane);
        }
        sums = sums.plus(&sum, MIXING_GAIN);
    }
    sums.relu()
}
