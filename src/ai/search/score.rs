//! The scale of search scores: evaluations in the middle, proofs at both ends.

use crate::ai::analysis::Score;

pub const INFINITE: i32 = 31_000;
const MATE: i32 = 30_000;
/// Any score this far from zero is a proof.
pub const PROVEN: i32 = 28_000;
/// A win against every defence that was listed, where some were left out.
pub const LIKELY: i32 = DECISIVE + 1;
/// Decisive, but not proven.
pub const DECISIVE: i32 = 25_000;
pub const MAX_EVALUATION: i32 = 20_000;

pub const fn win_in(plies: i32) -> i32 {
    MATE - plies
}

pub const fn loss_in(plies: i32) -> i32 {
    plies - MATE
}

pub fn is_proven(score: i32) -> bool {
    score.abs() >= PROVEN
}

/// The same score seen from `plies` earlier, when a proof is that much further off.
pub fn earlier(score: i32, plies: i32) -> i32 {
    if is_proven(score) { score - score.signum() * plies } else { score }
}

pub fn plies_to_end(score: i32) -> i32 {
    MATE - score.abs()
}

pub fn report(score: i32, scale: f64) -> Score {
    if is_proven(score) {
        let mate = Some(score.signum() * plies_to_end(score));
        Score { value: score.signum().into(), points: score, mate, exact: None }
    } else {
        Score::from_points(score, scale)
    }
}
