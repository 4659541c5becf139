//! The moves at the root, checked two moves deep so that no budget is too small to see a win or a loss in one.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Context, Coverage, End, MultiStoneTurns, Scored, Searchable, score};

#[derive(Debug, Clone)]
pub struct RootMove<M> {
    pub mv: M,
    pub move_score: i32,
    /// Its score, if it ends the game or lets the opponent win at once.
    pub settled: Option<i32>,
    /// The level's misjudgement of it, in points.
    pub bias: i32,
}

impl<M> RootMove<M> {
    pub fn is_lost(&self) -> bool {
        self.settled.is_some_and(|score| score < 0)
    }
}

pub type Moves<S> = (Vec<RootMove<<S as Searchable>::Move>>, Coverage);

/// The likeliest first. Holds as many different first moves as the plan asks for, where there are that many.
pub fn moves<S: Searchable>(state: &mut S, context: &mut Context) -> Moves<S> {
    let mut listed = Vec::new();
    let coverage = state.root_moves(&mut listed);
    let mut moves = examine(state, listed, context);
    let starts = (0..moves.len())
        .filter(|index| {
            !moves[..*index].iter().any(|other| S::MultiStoneTurns::start_alike(other.mv, moves[*index].mv))
        })
        .count();
    if starts < context.plan.candidates() || (coverage == Coverage::Likeliest && moves.iter().all(RootMove::is_lost)) {
        let rest = the_rest(state, &moves, context);
        moves.extend(rest);
        return (moves, if coverage == Coverage::Likeliest { Coverage::Complete } else { coverage });
    }
    (moves, coverage)
}

/// The legal first moves that `known` lacks.
pub fn the_rest<S: Searchable>(
    state: &mut S,
    known: &[RootMove<S::Move>],
    context: &mut Context,
) -> Vec<RootMove<S::Move>> {
    let mut rest = Vec::new();
    state.all_moves(&mut rest);
    rest.retain(|entry| !known.iter().any(|known| S::MultiStoneTurns::start_alike(known.mv, entry.mv)));
    examine(state, rest, context)
}

/// The move that leaves nothing to think about: it wins at once, or every other loses at once.
pub fn only_move<M: Copy>(moves: &[RootMove<M>]) -> Option<M> {
    let win = moves.iter().filter(|entry| entry.settled > Some(0)).max_by_key(|entry| entry.settled);
    let lone = || moves.iter().filter(|entry| moves.len() == 1 || !entry.is_lost()).exactly_one().ok();
    win.or_else(lone).map(|entry| entry.mv)
}

fn examine<S: Searchable>(
    state: &mut S,
    mut listed: Vec<Scored<S::Move>>,
    context: &mut Context,
) -> Vec<RootMove<S::Move>> {
    listed.retain(|entry| context.plan.allows(|| S::write(entry.mv)));
    state.apply_policy(&mut listed);
    listed.shuffle(&mut context.rng);
    listed.sort_by_key(|entry| -entry.score);
    let noise = (context.plan.handicap.noise * S::PARAMETERS.scale) as f32;
    let likeliest = listed.first().map_or(0, |entry| entry.score);
    // Only natural-looking moves are overrated.
    let appeal = |score: i32| ((score - likeliest) as f32 / (3.0 * S::PARAMETERS.policy_temperature)).exp();
    let examined = |Scored { mv, score, .. }| RootMove {
        mv,
        move_score: score,
        settled: settle(state, mv),
        bias: (context.rng.random::<f32>() * noise * appeal(score)) as i32,
    };
    let mut moves: Vec<_> = listed.into_iter().map(examined).collect();
    // The first of equal losses is played, and being mated is more decent than forfeiting by repetition.
    moves.sort_by_cached_key(|entry| {
        entry.is_lost() && after(state, entry.mv, |state| state.static_verdict()) == Some(-score::DECISIVE)
    });
    moves
}

/// The score of `mv` if it ends the game or lets the opponent win at once.
pub fn settle<S: Searchable>(state: &mut S, mv: S::Move) -> Option<i32> {
    after(state, mv, |state| state.end().map(End::score).or_else(|| win_at_once(state)))
}

fn win_at_once<S: Searchable>(state: &mut S) -> Option<i32> {
    let mut moves = Vec::new();
    if state.may_win_at_once() {
        state.moves(&mut moves);
    }
    moves.into_iter().find_map(|entry| win_by(state, entry.mv))
}

/// The score of `mv` if it wins on the spot.
pub fn win_by<S: Searchable>(state: &mut S, mv: S::Move) -> Option<i32> {
    after(state, mv, |state| state.end().map(End::score)).filter(|score| *score > 0)
}

/// Looks at the position after `mv`, and turns the score round.
pub fn after<S: Searchable>(state: &mut S, mv: S::Move, look: impl FnOnce(&mut S) -> Option<i32>) -> Option<i32> {
    let start = state.ply();
    state.play(mv);
    let score = look(state).map(|score| -score::earlier(score, state.ply() - start));
    state.undo(mv);
    score
}

/// Keeps the first `count` entries that begin with different moves.
pub fn distinct<S: Searchable, T>(
    ranked: impl IntoIterator<Item = T>,
    count: usize,
    move_of: impl Fn(&T) -> S::Move,
) -> Vec<T> {
    let mut kept: Vec<T> = Vec::new();
    for entry in ranked {
        if kept.len() == count {
            break;
        } else if !kept.iter().any(|other| S::MultiStoneTurns::start_alike(move_of(other), move_of(&entry))) {
            kept.push(entry);
        }
    }
    kept
}
