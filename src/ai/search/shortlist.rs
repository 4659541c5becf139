//! How the low levels err. Like people, they think only about the few moves that catch their eye.

use std::cmp::Reverse;

use itertools::Itertools;
use rand::RngExt;

use super::root::{self, Moves, RootMove};
use super::{Context, Coverage, Scored, Searchable};

/// The level's shortlist, drawn from the policy. It has a win in one, and no move that loses in one.
///
/// `None` if the level has no shortlist, or there is no such move, or the caller wants several lines.
pub fn draw<S: Searchable>(state: &mut S, context: &mut Context) -> Option<Moves<S>> {
    let size = context.plan.handicap.shortlist.filter(|_| context.plan.candidates() == 1)?;
    let mut listed = Vec::new();
    let coverage = state.root_moves(&mut listed);
    state.apply_policy(&mut listed);
    let count = listed.len();
    let examined = in_drawn_order(state, listed, context).map(|Scored { mv, score, .. }| RootMove {
        mv,
        move_score: score,
        settled: root::settle(state, mv),
        bias: 0,
    });
    let mut moves = examined.filter(|entry| !entry.is_lost()).take(size).collect_vec();
    moves.sort_by_key(|entry| Reverse(entry.move_score));
    let coverage = if moves.len() == count { coverage } else { Coverage::Sample };
    (!moves.is_empty()).then_some((moves, coverage))
}

/// Now and then, a move made on impulse.
pub fn lapse<S: Searchable>(state: &mut S, context: &mut Context) -> Option<S::Move> {
    if !context.has_lapse() {
        return None;
    }
    let mut listed = Vec::new();
    state.impulses(&mut listed);
    in_drawn_order(state, listed, context).next().map(|entry| entry.mv)
}

/// A win comes first. Sorting by Gumbel noise is the same as drawing from the softmax without replacement.
fn in_drawn_order<S: Searchable>(
    state: &mut S,
    mut listed: Vec<Scored<S::Move>>,
    context: &mut Context,
) -> impl Iterator<Item = Scored<S::Move>> + use<S> {
    listed.retain(|entry| context.plan.allows(|| S::write(entry.mv)));
    let (unit, may_win) =
        (S::PARAMETERS.policy_temperature * context.plan.handicap.temperature, state.may_win_at_once());
    listed.sort_by_cached_key(|entry| {
        let gumbel = -(-context.rng.random::<f32>().ln()).ln();
        Reverse((may_win && root::win_by(state, entry.mv).is_some(), (entry.score as f32 + unit * gumbel) as i32))
    });
    listed.into_iter()
}
