//! A checked, complete description of one search.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::levels::{ANALYSIS_WORK, Handicap, Level, SEAT_WORK, TOP_LEVEL, book_plies, level};
use super::{AiSettings, Algorithm, Budget, Params, Profile, Tunables};
use crate::rules::{InvalidOption, RuleError, find_named};

const LONGEST_ROLLOUT: i64 = 1000;
/// A high guess at the nodes of a depth: this many, times `BRANCHING` for each ply.
const LEAF_NODES: u64 = 100;
const BRANCHING: u64 = 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    /// Choosing a seat's move.
    Play,
    Analysis {
        candidates: usize,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Plan {
    /// Never `Auto`.
    pub algorithm: Algorithm,
    pub purpose: Purpose,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub iterations: Option<u64>,
    pub time: Duration,
    /// A level or a default says how much to search, and `time` is only a safeguard.
    #[serde(default)]
    pub is_set_by_work: bool,
    /// The work that its limits other than `time` allow, where that can be told.
    #[serde(default)]
    pub expected_work: Option<u64>,
    #[serde(flatten)]
    pub handicap: Handicap,
    /// It plays from the opening book before this ply.
    #[serde(default)]
    pub book_plies: usize,
    /// In Junqi, it signals to its partner, and takes it that its partner does so too.
    #[serde(default)]
    pub has_conventions: bool,
    /// Its scores are set beside those of later positions, so it does without exact values that end with the opening.
    #[serde(default)]
    pub is_estimate: bool,
    pub seed: Option<u64>,
    pub threads: usize,
    pub tree: TreeParams,
    /// First moves not to play. At least one legal move must be left.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub excluded: Vec<String>,
    /// In place of the game's own, in a build with the `train` feature.
    #[serde(skip)]
    pub tunables: Option<Tunables>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct TreeParams {
    pub selection: Selection,
    pub exploration: f32,
    pub widening: f32,
    pub has_random_rollouts: bool,
    /// `None` leaves it to the game.
    pub rollout_depth: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Selection {
    Puct,
    Ucb1,
}

impl Plan {
    pub fn new(
        profile: &Profile,
        settings: &AiSettings,
        purpose: Purpose,
        max_think: Duration,
    ) -> Result<Self, RuleError> {
        let budget = settings.budget.clone().unwrap_or_default();
        let algorithm = choose_algorithm(profile, settings, &budget)?;
        let number = if purpose == Purpose::Play { settings.seat_level() } else { settings.level };
        let number = within("level", number, 0..=TOP_LEVEL as i64)?.map(|number| number as usize);
        let usual_work = if purpose == Purpose::Play { SEAT_WORK } else { ANALYSIS_WORK };
        let level =
            number.map_or(Level { work: usual_work, handicap: Handicap::NONE }, |number| profile.ladder[number]);
        let count = |name, limit| Ok::<_, RuleError>(within(name, limit, 1..=i64::MAX)?.map(|limit| limit as u64));
        let has_usual_params = settings.params.as_ref().is_none_or(|params| *params == Params::default());
        let max = max_think.as_millis() as i64;
        let time_ms = within("budget.time_ms", budget.time_ms, 1..=max).map_err(|_| {
            RuleError::option(InvalidSettings::ThinkingTime { max, value: budget.time_ms.unwrap_or_default() })
        })?;
        let whole_seed =
            |seed: &serde_json::Number| seed.as_u64().ok_or_else(|| RuleError::option(InvalidSettings::BadSeed));
        let plan = Self {
            algorithm,
            purpose,
            depth: within("budget.depth", budget.depth, 1..=100)?.map(|depth| depth as u32),
            nodes: count("budget.nodes", budget.nodes)?,
            iterations: count("budget.iterations", budget.iterations)?,
            time: time_ms.map_or(max_think, |ms| Duration::from_millis(ms as u64)),
            is_set_by_work: budget == Budget::default() && has_usual_params,
            expected_work: None,
            handicap: level.handicap,
            book_plies: if settings.book == Some(true) { book_plies(number.unwrap_or(TOP_LEVEL)) } else { 0 },
            has_conventions: false,
            is_estimate: false,
            seed: settings.seed.as_ref().map(whole_seed).transpose()?,
            threads: within("threads", settings.threads, 1..=64)?.unwrap_or(1) as usize,
            tree: TreeParams::new(&settings.params.clone().unwrap_or_default())?,
            excluded: Vec::new(),
            tunables: None,
        };
        let plan = if budget == Budget::default() { plan.at(level, profile) } else { plan };
        // Only a search makes enough of a signal to pay for it.
        let may_signal = purpose == Purpose::Play && algorithm == Algorithm::Ismcts && !plan.plays_by_policy();
        Ok(Self {
            expected_work: plan.estimate(profile).filter(|_| has_usual_params),
            has_conventions: may_signal && settings.conventions != Some(false),
            ..plan
        })
    }

    pub fn at(self, Level { work, handicap }: Level, profile: &Profile) -> Self {
        let count = |cost: f64| Some((work as f64 / cost).ceil().max(1.0) as u64);
        Self { nodes: count(profile.node_cost), iterations: count(profile.iteration_cost), handicap, ..self }
    }

    fn estimate(&self, profile: &Profile) -> Option<u64> {
        let work = |count: Option<u64>, cost: f64| count.map(|count| (count as f64 * cost) as u64);
        match self.algorithm {
            Algorithm::Heuristic | Algorithm::Random => Some(0),
            Algorithm::AlphaBeta | Algorithm::Auto => {
                let by_depth = self.depth.map(|depth| BRANCHING.saturating_pow(depth).saturating_mul(LEAF_NODES));
                work(by_depth.into_iter().chain(self.nodes).min(), profile.node_cost)
            }
            Algorithm::Mcts | Algorithm::Ismcts => work(self.iterations, profile.iteration_cost),
        }
    }

    /// One iteration of ISMCTS could only confirm the policy's choice, so a seat skips it.
    pub fn plays_by_policy(&self) -> bool {
        self.purpose == Purpose::Play && self.algorithm == Algorithm::Ismcts && self.iterations == Some(1)
    }

    /// About how long it will think.
    pub fn expected_time(&self) -> Duration {
        self.expected_work.map_or(Duration::MAX, Duration::from_micros).min(self.time)
    }

    /// For judging a position rather than playing it: an analysis of about `work`, with nothing weakened.
    pub fn sober(profile: &Profile, work: u64) -> Self {
        let purpose = Purpose::Analysis { candidates: 1 };
        let plan = Self::new(profile, &AiSettings::default(), purpose, Duration::from_secs(2));
        let plan = plan.expect("every game takes the defaults").at(level(work).slipping(0.0), profile);
        Self { expected_work: Some(work), is_estimate: true, ..plan }
    }

    /// One ply, which costs next to nothing.
    pub fn glance(&self) -> Self {
        Self { algorithm: Algorithm::Heuristic, threads: 1, ..self.clone() }
    }

    /// Roughly how far alpha-beta will get, for sizing its table.
    pub fn expected_nodes(&self) -> u64 {
        const NODES_A_MILLISECOND: u64 = 2_000;
        self.nodes.unwrap_or(self.time.as_millis() as u64 * NODES_A_MILLISECOND * self.threads as u64)
    }

    pub fn allows(&self, turn: impl FnOnce() -> Vec<String>) -> bool {
        self.excluded.is_empty() || !self.excluded.contains(&turn()[0])
    }

    pub fn candidates(&self) -> usize {
        match self.purpose {
            Purpose::Play => 1,
            Purpose::Analysis { candidates } => candidates,
        }
    }
}

fn choose_algorithm(profile: &Profile, settings: &AiSettings, budget: &Budget) -> Result<Algorithm, RuleError> {
    let named = |name: &String| find_named("algorithm", name, profile.algorithms(), |algorithm| algorithm.into());
    let algorithm = match settings.algorithm.as_ref().map_or(Ok(Algorithm::Auto), named)? {
        Algorithm::Auto if budget.iterations.is_some() => profile.tree_search,
        Algorithm::Auto => profile.strongest,
        algorithm => algorithm,
    };
    let (is_alphabeta, is_tree) = (algorithm == Algorithm::AlphaBeta, algorithm == profile.tree_search);
    let uses = [
        ("budget.depth", budget.depth.is_some(), is_alphabeta),
        ("budget.nodes", budget.nodes.is_some(), is_alphabeta),
        ("budget.iterations", budget.iterations.is_some(), is_tree),
        ("budget.time_ms", budget.time_ms.is_some(), is_alphabeta || is_tree),
        ("params", settings.params.as_ref().is_some_and(|params| *params != Params::default()), is_tree),
        ("conventions", settings.conventions.is_some(), profile.tree_search == Algorithm::Ismcts),
    ];
    match uses.into_iter().find(|(_, is_given, is_used)| *is_given && !is_used) {
        Some((field, ..)) => Err(RuleError::option(InvalidSettings::UnusedSetting { algorithm, field })),
        None => Ok(algorithm),
    }
}

impl TreeParams {
    fn new(params: &Params) -> Result<Self, RuleError> {
        let choices = [("puct", Selection::Puct, 1.5), ("ucb1", Selection::Ucb1, 0.7)];
        let (_, selection, exploration) =
            find_named("selection", params.selection.as_deref().unwrap_or("puct"), choices, |choice| choice.0)?;
        let rollout = params.rollout.as_deref().unwrap_or("greedy");
        let has_random_rollouts = find_named("rollout", rollout, ["greedy", "random"], |name| name)? == "random";
        let rollout_depth = within("params.rollout_depth", params.rollout_depth, 0..=LONGEST_ROLLOUT)?;
        Ok(Self {
            selection,
            exploration: within("params.exploration", params.exploration, 0.0..=100.0)?.unwrap_or(exploration) as f32,
            widening: within("params.widening", params.widening, 0.0..=100.0)?.unwrap_or(2.0) as f32,
            has_random_rollouts,
            rollout_depth: rollout_depth.or(has_random_rollouts.then_some(LONGEST_ROLLOUT)).map(|depth| depth as u32),
        })
    }

    /// How many of a node's moves may be tried after `visits` visits.
    pub fn width(&self, visits: u32) -> usize {
        if self.widening == 0.0 { usize::MAX } else { (self.widening * (visits as f32 + 1.0).sqrt()).ceil() as usize }
    }

    /// The weight of exploration among moves that have been on offer `chances` times.
    pub fn curiosity(&self, chances: u32) -> f32 {
        let chances = chances.max(1) as f32;
        self.exploration * if self.selection == Selection::Puct { chances } else { chances.ln() }.sqrt()
    }

    /// How much a move deserves the next visit. `mean` is its value so far, from -1 to 1.
    pub fn urgency(&self, mean: f32, prior: f32, visits: u32, curiosity: f32) -> f32 {
        match self.selection {
            Selection::Puct => mean + curiosity * prior / (1.0 + visits as f32),
            Selection::Ucb1 if visits == 0 => 1_000.0 + prior,
            // UCB1's constant is meant for rewards from 0 to 1.
            Selection::Ucb1 => (mean + 1.0) / 2.0 + curiosity / (visits as f32).sqrt(),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum InvalidSettings {
    #[error("budget.time_ms (see --max-think-ms) must be from 1 to {max}, not {value}")]
    ThinkingTime { max: i64, value: i64 },
    #[error("seed must be a whole number from 0 to {}", u64::MAX)]
    BadSeed,
    #[error("the {algorithm} algorithm has no use for {field}")]
    UnusedSetting { algorithm: Algorithm, field: &'static str },
}

fn within<T: PartialOrd + Into<serde_json::Value>>(
    field: &'static str,
    value: Option<T>,
    range: RangeInclusive<T>,
) -> Result<Option<T>, RuleError> {
    match value {
        Some(value) if !range.contains(&value) => {
            Err(RuleError::option(InvalidOption::out_of_range(field, range, value)))
        }
        _ => Ok(value),
    }
}
