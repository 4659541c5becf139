//! Renju's pass. The search tries only stones, since a pass helps only where it draws or no point is left.

use super::search_stones;
use crate::ai::Analysis;
use crate::ai::analysis::{Candidate, Score};
use crate::ai::search::{Context, TranspositionTable};
use crate::rules::gomoku::{Gomoku, Move};

/// It answers a pass with a pass when its value is below this.
const UNEASY: f64 = -0.2;

pub fn search(game: &Gomoku, context: Context, table: &mut TranspositionTable) -> Analysis {
    let plan = context.plan;
    let pass = |score: Score| Candidate::new(vec![Move::Pass.to_string()], score, None);
    let (level, is_allowed) = (Score::from_points(0, 1.0), |mv: &Move| plan.allows(|| vec![mv.to_string()]));
    let has_point = |cell| game.foul(cell).is_none() && is_allowed(&Move::Stone(cell));
    if !game.grid.empty_cells().any(has_point) {
        return Analysis::unsearched(plan.algorithm, vec![pass(level)]);
    }
    let mut analysis = search_stones(game, context, table);
    let mut candidates = std::mem::take(&mut analysis.candidates);
    let (draws, worst) = (game.passes > 0, candidates[candidates.len() - 1].score);
    if is_allowed(&Move::Pass) {
        let place = candidates.iter().position(|candidate| draws && candidate.score.value < UNEASY);
        let score = if draws { level } else { Score { mate: None, ..worst } };
        candidates.insert(place.unwrap_or(candidates.len()), pass(score));
    }
    candidates.truncate(plan.candidates());
    let Candidate { first_move: best_move, score, pv, .. } = candidates[0].clone();
    Analysis { best_move, score, pv, candidates, ..analysis }
}
