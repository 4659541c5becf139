//! The root's bandit, with common random numbers. It does the job of sequential halving, but picks each batch by PUCT, so
//! that it can be stopped at any time.
//!
//! A guess's luck sways a score far more than the first move does. So a batch of moves plays out the same guess, and each
//! is credited only with how it did beside the others.

use arrayvec::ArrayVec;
use itertools::Itertools;

use crate::ai::plan::TreeParams;
use crate::ai::search::softmax;
use crate::rules::junqi::Action;

pub const BATCH: usize = 8;
/// Flattens the priors, so that more moves get a hearing.
const PRIOR_TEMPERATURE: f32 = 1.5;
/// Scores differ little from move to move, so they are stretched to weigh against the priors.
const STRETCH: f32 = 5.0;
/// A move's results count in half after this many visits.
const CAUTION: f32 = 24.0;
/// The score that a lead of 1 in logit is worth, since the priors know of things beyond a rollout's end.
const TRUST: f32 = 0.004;
/// When the moves tried lose this much of the score, the way out may be one that the priors dislike.
const ALARMING_LOSS: f32 = 0.4;
const BATCHES_BEFORE_AN_ALARM: u32 = 4;

#[derive(Clone)]
pub struct Arm {
    pub action: Action,
    pub logit: f32,
    prior: f32,
    /// How much a weakened level overrates it.
    bias: f32,
    pub visits: u32,
    /// Of its scores, each less its guess's luck.
    total: f32,
}

#[derive(Clone)]
pub struct RootBandit {
    /// The most promising first.
    pub arms: Vec<Arm>,
    batches: u32,
    /// Summed over the batches: their luck, and their scores before any move.
    luck: f32,
    hope: f32,
}

impl RootBandit {
    pub fn new(mut arms: Vec<Arm>) -> Self {
        let priors = softmax(arms.iter().map(|arm| arm.logit), PRIOR_TEMPERATURE).collect_vec();
        arms.iter_mut().zip(priors).for_each(|(arm, prior)| arm.prior = prior);
        Self { arms, batches: 0, luck: 0.0, hope: 0.0 }
    }

    pub fn iterations(&self) -> u64 {
        self.arms.iter().map(|arm| u64::from(arm.visits)).sum()
    }

    /// The mean of all results.
    fn usual(&self) -> f32 {
        self.arms.iter().map(|arm| arm.total).sum::<f32>() / self.iterations().max(1) as f32
    }

    /// The mean score, luck included.
    fn level(&self) -> f32 {
        self.usual() + self.luck / self.batches.max(1) as f32
    }

    /// The `size` arms that most deserve another visit.
    pub fn next_batch(&self, params: &TreeParams, size: usize) -> ArrayVec<usize, BATCH> {
        let (usual, visits) = (self.usual(), self.iterations() as u32);
        let is_alarmed =
            self.batches > BATCHES_BEFORE_AN_ALARM && self.level() < self.hope / self.batches as f32 - ALARMING_LOSS;
        let (width, curiosity) = (if is_alarmed { usize::MAX } else { params.width(visits) }, params.curiosity(visits));
        let urgency = |arm: &Arm| {
            let lead = if is_alarmed && arm.visits == 0 { ALARMING_LOSS } else { arm.lead(usual) };
            params.urgency(STRETCH * lead, arm.prior, arm.visits, curiosity)
        };
        let urgencies = self.arms.iter().take(width.max(size)).map(urgency).enumerate();
        // Of equals, the more promising goes first.
        let order = |one: &(usize, f32), other: &(usize, f32)| one.1.total_cmp(&other.1).then(other.0.cmp(&one.0));
        urgencies.k_largest_by(size, order).map(|(index, _)| index).collect()
    }

    /// Takes each arm's score in one guess, whose score was `before` until they moved.
    pub fn record(&mut self, before: f32, results: &[(usize, f32)]) {
        let (mut surprise, mut weight) = (0.0, 0.0);
        for (index, score) in results {
            let arm = &self.arms[*index];
            let confidence = 1.0 / (arm.visits as f32 + CAUTION);
            surprise += (score * arm.visits as f32 - arm.total) * confidence;
            weight += arm.visits as f32 * confidence;
        }
        let luck = if weight > 0.0 { surprise / weight } else { 0.0 };
        for (index, score) in results {
            self.arms[*index].visits += 1;
            self.arms[*index].total += score - luck;
        }
        (self.batches, self.luck, self.hope) = (self.batches + 1, self.luck + luck, self.hope + before);
    }

    /// Adds another thread's results.
    pub fn merge(&mut self, other: &Self) {
        let offset = self.usual() - other.usual();
        self.hope += other.hope;
        for (arm, twin) in self.arms.iter_mut().zip(&other.arms) {
            arm.visits += twin.visits;
            arm.total += twin.total + offset * twin.visits as f32;
        }
        (self.batches, self.luck) =
            (self.batches + other.batches, self.luck + other.luck - offset * other.batches as f32);
    }

    /// Each arm's place in the list with its expected score, best first.
    pub fn ranking(&self) -> Vec<(usize, f32)> {
        let (usual, best_logit) = (self.usual(), self.arms[0].logit);
        let level = self.level();
        let score = |arm: &Arm| level + arm.lead(usual) + TRUST * (arm.logit - best_logit);
        let mut ranking = self.arms.iter().map(score).enumerate().collect_vec();
        let is_untried = |index: usize| self.arms[index].visits == 0;
        ranking.sort_by(|one, other| is_untried(one.0).cmp(&is_untried(other.0)).then(other.1.total_cmp(&one.1)));
        // An untried move is not to be rated above one that was tried.
        (1..ranking.len()).for_each(|place| ranking[place].1 = ranking[place].1.min(ranking[place - 1].1));
        ranking
    }
}

impl Arm {
    pub fn new(action: Action, logit: f32, bias: f32) -> Self {
        Self { action, logit, prior: 0.0, bias, visits: 0, total: 0.0 }
    }

    /// How much better than `usual` it seems to have done, doubted while its visits are few.
    fn lead(&self, usual: f32) -> f32 {
        (self.total + (self.bias - usual) * self.visits as f32) / (self.visits as f32 + CAUTION)
    }
}
