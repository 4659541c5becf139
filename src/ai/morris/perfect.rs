//! Perfect play from the endgame tablebases, with no search.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::State;
use crate::ai::analysis::Candidate;
use crate::ai::search::{Context, End, Searchable, root, score};
use crate::ai::{Algorithm, Analysis, Stop};
use crate::rules::morris::Move;

/// `None` unless the tables settle the position under this game's draw rules.
pub fn answer<const IS_VARIANT: bool>(state: &mut State<IS_VARIANT>, context: &mut Context) -> Option<Analysis> {
    state.settled()?;
    let mut moves = state.outcomes();
    let nodes = moves.len() as u64;
    moves.retain(|(mv, _)| context.plan.allows(|| State::<IS_VARIANT>::write(*mv)));
    moves.shuffle(&mut context.rng);
    moves.sort_by_cached_key(|(mv, score)| (Reverse(*score), if *score == 0 { state.safe_share(*mv) } else { 0 }));
    let candidate = |(mv, score): &(Move, i32)| {
        Candidate::new(
            state.clone().line(*mv, *score),
            score::report(*score, State::<IS_VARIANT>::PARAMETERS.scale),
            None,
        )
    };
    let candidates = moves.iter().take(context.plan.candidates()).map(candidate).collect();
    Some(Analysis {
        depth: Some(1),
        nodes: Some(nodes),
        ..Analysis::new(Algorithm::AlphaBeta, candidates, Stop::Complete)
    })
}

impl<const IS_VARIANT: bool> State<IS_VARIANT> {
    /// Each move with its score.
    fn outcomes(&mut self) -> Vec<(Move, i32)> {
        let (position, mut outcomes) = (self.position, Vec::new());
        position.for_each_move(|mv| {
            let score = root::after(self, mv, |state| state.end().map(End::score).or_else(|| state.look_up()));
            outcomes.push((mv, score.unwrap_or(0)));
        });
        outcomes
    }

    /// How many in a thousand of the replies to `mv` do not lose.
    fn safe_share(&mut self, mv: Move) -> usize {
        self.play(mv);
        let replies = if self.end().is_some() { Vec::new() } else { self.outcomes() };
        self.undo(mv);
        (1000 * replies.iter().filter(|(_, score)| *score >= 0).count())
            .checked_div(replies.len())
            .unwrap_or(usize::MAX)
    }

    /// Best play to the end, unless `first` draws.
    fn line(mut self, first: Move, score: i32) -> Vec<String> {
        let next = |mv: &Move| {
            self.play(*mv);
            let replies = (score::is_proven(score) && self.end().is_none()).then(|| self.outcomes())?;
            replies.into_iter().max_by_key(|(_, score)| *score).map(|(reply, _)| reply)
        };
        std::iter::successors(Some(first), next).map(|mv| mv.to_string()).collect()
    }
}
