//! Playing to win a drawn position: the move after which a fallible opponent is likeliest to lose.

use std::cmp::Reverse;

use super::oracle::Oracle;
use crate::ai::Candidate;
use crate::ai::search::Searchable;
use crate::rules::morris::Move;

/// Lasting pressure wins more games than any one trap, so a search's value counts for more than the losing replies.
const PRESSURE: f64 = 3.0;

/// Puts the most promising of some searched drawing moves first.
pub fn sort<const IS_VARIANT: bool>(oracle: &mut Oracle<IS_VARIANT>, draws: &mut [Candidate]) {
    draws.sort_by_cached_key(|draw| {
        let mv = Move::parse(&draw.first_move).expect("the search wrote it");
        oracle.after(mv, |oracle| {
            let promise = PRESSURE * draw.score.value + losing_share(oracle) - oracle.state.repeats() as f64;
            // While the game goes on, the opponent can still err.
            (oracle.state.end().is_some(), Reverse((1e6 * promise) as i64))
        })
    });
}

/// Of the mover's moves.
fn losing_share<const IS_VARIANT: bool>(oracle: &mut Oracle<IS_VARIANT>) -> f64 {
    let replies = (!oracle.is_tired()).then(|| oracle.outcomes()).flatten().unwrap_or_default();
    replies.iter().filter(|(_, score)| *score < 0).count() as f64 / replies.len().max(1) as f64
}
