//! The root of the search. A guess's luck sways a score far more than the first move does, so moves run in heats:
//! several play out the same guess, and each is credited only with how it did beside the others.

use arrayvec::ArrayVec;
use itertools::Itertools;

use crate::ai::plan::TreeParams;
use crate::ai::search::softmax;
use crate::rules::junqi::Action;

pub const HEAT: usize = 8;
/// Flattens the priors, so that more moves get a hearing.
const PRIOR_TEMPERATURE: f32 = 1.5;
/// Scores differ little from move to move, so they are stretched to weigh against the priors.
const STRETCH: f32 = 5.0;
/// A move's results count in half after this many visits.
const CAUTION: f32 = 16.0;
/// The score that a lead of 1 in promise is worth, since the priors know of things beyond a rollout's end.
const TRUST: f32 = 0.012;
/// When the moves tried lose this much of the score, the way out may be one that the priors dislike.
const ALARMING_LOSS: f32 = 0.4;
const HEATS_BEFORE_AN_ALARM: u32 = 4;

#[derive(Clone)]
pub struct Runner {
    pub action: Action,
    pub promise: f32,
    prior: f32,
    /// How much a weakened level overrates it.
    bias: f32,
    pub visits: u32,
    /// Of its scores, each less its guess's luck.
    total: f32,
}

#[derive(Clone)]
pub struct Race {
    /// The most promising first.
    pub runners: Vec<Runner>,
    heats: u32,
    /// Summed over the heats: their luck, and their scores before any move.
    luck: f32,
    hope: f32,
}

impl Race {
    pub fn new(mut runners: Vec<Runner>) -> Self {
        let priors = softmax(runners.iter().map(|runner| runner.promise), PRIOR_TEMPERATURE).collect_vec();
        runners.iter_mut().zip(priors).for_each(|(runner, prior)| runner.prior = prior);
        Self { runners, heats: 0, luck: 0.0, hope: 0.0 }
    }

    pub fn iterations(&self) -> u64 {
        self.runners.iter().map(|runner| u64::from(runner.visits)).sum()
    }

    /// The mean of all results.
    fn usual(&self) -> f32 {
        self.runners.iter().map(|runner| runner.total).sum::<f32>() / self.iterations().max(1) as f32
    }

    /// The mean score, luck included.
    fn level(&self) -> f32 {
        self.usual() + self.luck / self.heats.max(1) as f32
    }

    /// The `size` runners that most deserve another visit.
    pub fn next_heat(&self, params: &TreeParams, size: usize) -> ArrayVec<usize, HEAT> {
        let (usual, visits) = (self.usual(), self.iterations() as u32);
        let is_alarmed =
            self.heats > HEATS_BEFORE_AN_ALARM && self.level() < self.hope / self.heats as f32 - ALARMING_LOSS;
        let (width, curiosity) = (if is_alarmed { usize::MAX } else { params.width(visits) }, params.curiosity(visits));
        let urgency = |runner: &Runner| {
            let lead = if is_alarmed && runner.visits == 0 { ALARMING_LOSS } else { runner.lead(usual) };
            params.urgency(STRETCH * lead, runner.prior, runner.visits, curiosity)
        };
        let urgencies = self.runners.iter().take(width.max(size)).map(urgency).enumerate();
        // Of equals, the more promising goes first.
        let order = |one: &(usize, f32), other: &(usize, f32)| one.1.total_cmp(&other.1).then(other.0.cmp(&one.0));
        urgencies.k_largest_by(size, order).map(|(index, _)| index).collect()
    }

    /// Takes each runner's score in one guess, whose score was `before` until they moved.
    pub fn record(&mut self, before: f32, results: &[(usize, f32)]) {
        let (mut surprise, mut weight) = (0.0, 0.0);
        for (index, score) in results {
            let runner = &self.runners[*index];
            let confidence = 1.0 / (runner.visits as f32 + CAUTION);
            surprise += (score * runner.visits as f32 - runner.total) * confidence;
            weight += runner.visits as f32 * confidence;
        }
        let luck = if weight > 0.0 { surprise / weight } else { 0.0 };
        for (index, score) in results {
            self.runners[*index].visits += 1;
            self.runners[*index].total += score - luck;
        }
        (self.heats, self.luck, self.hope) = (self.heats + 1, self.luck + luck, self.hope + before);
    }

    /// Adds another thread's results.
    pub fn merge(&mut self, other: &Self) {
        let offset = self.usual() - other.usual();
        self.hope += other.hope;
        for (runner, twin) in self.runners.iter_mut().zip(&other.runners) {
            runner.visits += twin.visits;
            runner.total += twin.total + offset * twin.visits as f32;
        }
        (self.heats, self.luck) = (self.heats + other.heats, self.luck + other.luck - offset * other.heats as f32);
    }

    /// Each runner's place in the list with its expected score, best first.
    pub fn ranking(&self) -> Vec<(usize, f32)> {
        let (usual, best_promise) = (self.usual(), self.runners[0].promise);
        let level = self.level();
        let score = |runner: &Runner| level + runner.lead(usual) + TRUST * (runner.promise - best_promise);
        let mut ranking = self.runners.iter().map(score).enumerate().collect_vec();
        let is_untried = |index: usize| self.runners[index].visits == 0;
        ranking.sort_by(|one, other| is_untried(one.0).cmp(&is_untried(other.0)).then(other.1.total_cmp(&one.1)));
        // An untried move is not to be rated above one that was tried.
        (1..ranking.len()).for_each(|place| ranking[place].1 = ranking[place].1.min(ranking[place - 1].1));
        ranking
    }
}

impl Runner {
    pub fn new(action: Action, promise: f32, bias: f32) -> Self {
        Self { action, promise, prior: 0.0, bias, visits: 0, total: 0.0 }
    }

    /// How much better than `usual` it seems to have done, doubted while its visits are few.
    fn lead(&self, usual: f32) -> f32 {
        (self.total + (self.bias - usual) * self.visits as f32) / (self.visits as f32 + CAUTION)
    }
}
