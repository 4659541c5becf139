//! Scores moves by the tables, under the draw rules of the game in hand.

use super::State;
use super::tablebase::Probe;
use crate::ai::Monitor;
use crate::ai::search::{End, Searchable, score};
use crate::rules::morris::Move;

/// In the units of a ladder. Past this, an answer does without traps and lines, which it does not need to be right.
const MOST_WORK: usize = 10_000;

pub struct Oracle<'a, const IS_VARIANT: bool> {
    pub state: State<IS_VARIANT>,
    probe: Probe<'a>,
    monitor: &'a dyn Monitor,
}

impl<'a, const IS_VARIANT: bool> Oracle<'a, IS_VARIANT> {
    pub fn new(mut state: State<IS_VARIANT>, mut probe: Probe<'a>, monitor: &'a dyn Monitor) -> Self {
        state.beware_of_repeats(|position| probe.value(position));
        Self { state, probe, monitor }
    }

    pub fn is_tired(&self) -> bool {
        let work = self.probe.work();
        work > MOST_WORK || (work > 0 && self.monitor.interruption().is_some())
    }

    fn score(&mut self) -> Option<i32> {
        let state = &self.state;
        let packed = || Some(state.score_of(self.probe.value(&state.position)?));
        state.end().map(End::score).or_else(|| state.look_up()).or_else(packed)
    }

    /// Looks at the position after `mv`.
    pub fn after<T>(&mut self, mv: Move, look: impl FnOnce(&mut Self) -> T) -> T {
        self.state.play(mv);
        let seen = look(self);
        self.state.undo(mv);
        seen
    }

    /// Each move with its score, if the tables know them all. A game that is over has none.
    pub fn outcomes(&mut self) -> Option<Vec<(Move, i32)>> {
        let mut moves = Vec::new();
        if self.state.end().is_none() {
            self.state.position.for_each_move(|mv| moves.push(mv));
        }
        moves.into_iter().map(|mv| Some((mv, -score::earlier(self.after(mv, Self::score)?, 1)))).collect()
    }

    /// Best play from `first` to the end, where `score` is a proof.
    pub fn line(&mut self, first: Move, score: i32) -> Vec<Move> {
        let rest = self.after(first, |oracle| {
            let replies = (score::is_proven(score) && !oracle.is_tired()).then(|| oracle.outcomes())??;
            let (reply, score) = replies.into_iter().max_by_key(|(_, score)| *score)?;
            Some(oracle.line(reply, score))
        });
        std::iter::once(first).chain(rest.into_iter().flatten()).collect()
    }
}
