//! The Junqi AI. Its only input is an [`Observation`], which holds no hidden rank.

mod belief;
mod conduct;
mod evaluation;
mod ismcts;
mod knowledge;
mod layouts;
mod odds;
mod priors;
mod race;
mod reputation;
mod sampler;
mod scenario;
mod solution;
mod standing;
mod survey;
mod terrain;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
pub mod training;
mod traits;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};

use self::belief::Belief;
use self::conduct::Conduct;
use self::evaluation::evaluate;
use self::ismcts::Tree;
use self::knowledge::Knowledge;
use self::odds::Leanings;
use self::race::{HEAT, Race, Runner};
use self::sampler::Sampler;
use self::scenario::Scenario;
use super::analysis::{Candidate, Score};
use super::search::Context;
use super::{Algorithm, Analysis, Generator, Purpose, Stop};
use crate::rules::junqi::{Action, Field, Layout, Observation, PieceId, Side};

/// The points in a score of 1.
const SCALE: f32 = 260.0;
/// The `heuristic` player's points for a lead of 1 in promise.
const PROMISE_POINTS: f32 = 5.0;
/// A pass looks this much worse than the best move, or as bad as the worst. It uses up one of five.
const PASS_DOUBT: f32 = 8.0;
/// Added to promises at random, so that games vary and a move does not give its piece away.
const WHIM: f32 = 0.5;
/// The score by which a level overrates a move, for each 1 by which it overrates its promise.
const SLIP_SCORE: f32 = 0.03;

pub fn draw_layout(rng: &mut impl Rng) -> Layout {
    let side = Side::default();
    let (belief, field) = (Belief::of_layouts(vec![side]), Field::new(true, side));
    let guess = Sampler::new(&belief, &Leanings::new(&belief, &Conduct::new()), &field).draw(rng);
    Layout(std::array::from_fn(|number| guess[PieceId::new(side, number).index()]))
}

pub fn run(observation: &Observation, mut context: Context) -> Analysis {
    let knowledge = Knowledge::new(observation);
    let mut sampler = knowledge.sampler();
    let runners = runners(&knowledge.imagine(sampler.draw(&mut context.rng)), &mut context);
    let beliefs = (context.plan.purpose != Purpose::Play).then(|| knowledge.beliefs(&mut sampler, &mut context.rng));
    let analysis = match context.plan.algorithm {
        algorithm @ (Algorithm::Heuristic | Algorithm::Random) => {
            let candidate = |runner: &Runner| {
                let points = if algorithm == Algorithm::Random { 0.0 } else { PROMISE_POINTS * runner.promise };
                Candidate::new(vec![runner.action.to_string()], Score::from_points(points as i32, SCALE.into()), None)
            };
            Analysis::new(
                algorithm,
                runners.iter().take(context.plan.candidates()).map(candidate).collect(),
                Stop::Complete,
            )
        }
        _ => search(&knowledge, observation.side, Race::new(runners), sampler, context),
    };
    Analysis { beliefs, ..analysis }
}

/// The observer's moves, which are the same in every guess. The most promising is first, and the pass is last.
fn runners(scenario: &Scenario, context: &mut Context) -> Vec<Runner> {
    let (noise, rng, mut runners) = (context.plan.noise as f32, &mut context.rng, Vec::new());
    priors::for_each_move(scenario, |action, promise| {
        // A long tail makes a level's slips mostly small, and now and then grave.
        let slip = -noise * (1.0 - rng.random::<f32>()).ln();
        runners.push(Runner::new(action, promise + slip + WHIM * rng.random::<f32>(), SLIP_SCORE * slip));
    });
    runners.sort_by(|one, other| other.promise.total_cmp(&one.promise));
    let [best, worst] = [runners.first(), runners.last()].map(|runner| runner.map_or(0.0, |runner| runner.promise));
    if context.plan.algorithm == Algorithm::Random {
        runners.shuffle(rng);
    }
    runners.push(Runner::new(Action::Pass, worst.min(best - PASS_DOUBT), 0.0));
    runners
}

/// Each thread grows a tree of its own from its own guesses, and the roots are added up.
fn search(knowledge: &Knowledge, observer: Side, start: Race, sampler: Sampler, mut context: Context) -> Analysis {
    let (plan, monitor, threads) = (context.plan, context.monitor, context.threads as u64);
    let grow = |thread: u64, mut sampler: Sampler, mut rng: Generator| {
        let (mut race, mut results) = (start.clone(), Vec::new());
        let mut tree = Tree::new(observer, plan.tree, race.runners.iter().map(|runner| runner.action));
        let mut left = plan.iterations.map_or(u64::MAX, |all| all / threads + u64::from(thread < all % threads));
        let mut stop = None;
        while left > 0 && stop.is_none() {
            let scenario = knowledge.imagine(sampler.draw(&mut rng));
            let before = evaluate(&scenario, observer);
            results.clear();
            for runner in race.next_heat(&plan.tree, left.min(HEAT as u64) as usize) {
                results.push((runner, tree.iterate(scenario.clone(), before, runner, &mut rng)));
                // A rollout of the caller's own length may be slow.
                stop = plan.tree.rollout_depth.and_then(|_| monitor.interruption());
                if stop.is_some() {
                    break;
                }
            }
            race.record(before, &results);
            left -= results.len() as u64;
            stop = stop.or_else(|| monitor.interruption());
        }
        (race, tree, stop.unwrap_or(Stop::Iterations))
    };
    let (race, tree, stop) = std::thread::scope(|scope| {
        let mut spawn = |thread: u64| {
            let (grow, rng) = (&grow, Generator::from_rng(&mut context.rng));
            scope.spawn(move || grow(thread, knowledge.sampler(), rng).0)
        };
        let helpers: Vec<_> = (1..threads).map(&mut spawn).collect();
        let mut own = grow(0, sampler, context.rng.clone());
        helpers.into_iter().filter_map(|helper| helper.join().ok()).for_each(|race| own.0.merge(&race));
        own
    });
    let candidates = race.ranking().into_iter().take(plan.candidates()).map(|(index, score)| {
        let line = tree.line(index).iter().map(Action::to_string).collect();
        Candidate::new(line, Score::from_points((score * SCALE) as i32, SCALE.into()), Some(race.runners[index].visits))
    });
    Analysis { iterations: Some(race.iterations()), ..Analysis::new(Algorithm::Ismcts, candidates.collect(), stop) }
}
