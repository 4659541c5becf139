//! The ways to move without a search.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Context, End, MultiStoneTurns, OnePly, Scored, Searchable, root, score, shortlist};
use crate::ai::analysis::{Candidate, Score};
use crate::ai::{Algorithm, Analysis, Plan, Stop};

pub fn heuristic<S: Searchable>(mut state: S, mut context: Context, one_ply: OnePly<S>) -> Analysis {
    let noise = (context.plan.handicap.noise * S::PARAMETERS.scale) as i32;
    let mut moves: Vec<_> =
        one_ply(&mut state).into_iter().map(|entry| (entry, root::settle(&mut state, entry.mv))).collect();
    moves.retain(|(entry, _)| context.plan.allows(|| S::write(entry.mv)));
    let listed = shortlist::draw(&mut state, &mut context).map(|(moves, _)| moves).unwrap_or_default();
    let is_listed = |mv| listed.iter().any(|entry| S::MultiStoneTurns::start_alike(entry.mv, mv));
    moves.sort_by_cached_key(|(entry, settled)| {
        let worth = if *settled == Some(0) { 0 } else { entry.score };
        Reverse((settled.unwrap_or(0), is_listed(entry.mv), worth + context.rng.random_range(0..=noise)))
    });
    // A loss is proven for its own move, but for the position only if the list left no move out.
    let is_complete = state.moves(&mut Vec::new()) != super::Coverage::Sample;
    let candidates = root::distinct::<S, _>(moves, context.plan.candidates(), |(entry, _)| entry.mv).into_iter().map(
        |(entry, settled)| {
            let proof = settled
                .filter(|score| *score >= 0 || is_complete)
                .map(|score| score::report(score, S::PARAMETERS.scale));
            let score = proof.map_or(Score::from_points(entry.score, S::PARAMETERS.scale), |proof| Score {
                points: entry.score,
                ..proof
            });
            Candidate::new(S::write(entry.mv), score, None)
        },
    );
    Analysis { depth: Some(1), ..Analysis::new(Algorithm::Heuristic, candidates.collect(), Stop::Complete) }
}

/// Plays `mv`, with the score that a glance at the position gives.
pub fn unsearched<S: Searchable>(mut state: S, mv: S::Move, plan: &Plan) -> Analysis {
    let win = root::win_by(&mut state, mv);
    let score = win.unwrap_or_else(|| state.evaluate().clamp(-score::MAX_EVALUATION, score::MAX_EVALUATION));
    let candidate = Candidate::new(S::write(mv), score::report(score, S::PARAMETERS.scale), None);
    Analysis::unsearched(plan.algorithm, vec![candidate])
}

/// Scores each move by the evaluation after it, less the best capture that it allows.
pub fn by_evaluation<S: Searchable>(state: &mut S) -> Vec<Scored<S::Move>> {
    let (mut moves, mut replies) = (Vec::new(), Vec::new());
    state.all_moves(&mut moves);
    for entry in &mut moves {
        state.play(entry.mv);
        replies.clear();
        state.captures(&mut replies);
        let exposure = replies.iter().map(|reply| reply.gain).max().unwrap_or(0);
        entry.score = -state
            .static_verdict()
            .unwrap_or_else(|| state.evaluate() + exposure)
            .clamp(-score::DECISIVE, score::DECISIVE);
        state.undo(entry.mv);
    }
    moves
}

/// Any move but one that loses on the spot, such as an overline.
pub fn random<S: Searchable>(mut state: S, mut context: Context) -> Analysis {
    let mut moves = Vec::new();
    state.all_moves(&mut moves);
    moves.retain(|entry| context.plan.allows(|| S::write(entry.mv)));
    moves.shuffle(&mut context.rng);
    moves.sort_by_cached_key(|entry| {
        root::after(&mut state, entry.mv, |state| state.end().map(End::score)).is_some_and(|score| score < 0)
    });
    let candidates = moves.iter().take(context.plan.candidates()).map(|entry| {
        Candidate::new(
            S::write(S::MultiStoneTurns::finish_at_random(&state, entry.mv, &mut context.rng)),
            Score::from_points(0, S::PARAMETERS.scale),
            None,
        )
    });
    Analysis::new(Algorithm::Random, candidates.collect(), Stop::Complete)
}
