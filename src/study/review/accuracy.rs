//! Accuracy, by Lichess's formulas.

use itertools::Itertools;

use super::ReviewedMove;
use crate::rules::Seat;

/// `loss` is in value, of which 0.02 is one point of winning chances.
pub fn of_move(loss: f64) -> f64 {
    (103.1668 * (-0.043544 * 50.0 * loss).exp() - 3.1669 + 1.0).clamp(0.0, 100.0)
}

/// The mean of two means: a harmonic one, and one that weighs each turn by how much the game was swinging then.
pub fn of_game(turns: &[&ReviewedMove], seat: Seat) -> Option<f64> {
    let width = (turns.len() / 10).clamp(2, 8);
    let weight = |index: usize| {
        let end = (index + 1).max(width).min(turns.len());
        deviation(turns[end.saturating_sub(width)..end].iter().map(|turn| turn.chances)).clamp(0.5, 12.0)
    };
    let own = turns.iter().positions(|turn| turn.seat == seat);
    let own = own.map(|index| (of_move(turns[index].loss), weight(index))).collect_vec();
    let sum = |term: fn(f64, f64) -> f64| own.iter().map(|(accuracy, weight)| term(*accuracy, *weight)).sum::<f64>();
    let weighted = sum(|accuracy, weight| accuracy * weight) / sum(|_, weight| weight);
    let harmonic = own.len() as f64 / sum(|accuracy, _| accuracy.max(1.0).recip());
    (!own.is_empty()).then(|| weighted.midpoint(harmonic))
}

fn deviation(values: impl ExactSizeIterator<Item = f64> + Clone) -> f64 {
    let count = values.len() as f64;
    let mean = values.clone().sum::<f64>() / count;
    (values.map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt()
}
