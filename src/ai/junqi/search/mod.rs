//! Information-set MCTS (ISMCTS) with root parallelisation, and the two players that do not search.

mod ismcts;
pub mod root_bandit;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use self::ismcts::Tree;
use self::root_bandit::{Arm, BATCH, RootBandit};
use super::conventions::Talk;
use super::determinization::information_set::InformationSet;
use super::determinization::sampler::Sampler;
use super::network::FITTED;
use super::pincer::Pincer;
use super::rescue::Rescue;
use super::state::Determinization;
use crate::ai::analysis::{Candidate, Score};
use crate::ai::search::Context;
use crate::ai::{Algorithm, Analysis, Generator, Purpose, Stop};
use crate::rules::junqi::{Action, Observation, Side};

/// The points in a score of 1.
const SCALE: f32 = 260.0;
/// The `heuristic` player's points for a lead of 1 in logit.
const LOGIT_POINTS: f32 = 5.0;
/// A pass looks this much worse than the best move, or as bad as the worst. It uses up one of five.
const PASS_DOUBT: f32 = 8.0;
/// Added to logits at random, so that games vary and a move does not give its piece away.
const WHIM: f32 = 0.5;
/// The logit of any attack, to a level that plays on impulse.
const IMPULSE: f32 = 50.0;
/// The score by which a level overrates a move, for each 1 by which it overrates its logit.
pub const SLIP_SCORE: f32 = 0.03;

pub fn run(observation: &Observation, mut context: Context) -> Analysis {
    let (is_playing, pincer) = (context.plan.purpose == Purpose::Play, Pincer::of(observation));
    if context.plan.plays_by_policy() {
        let guess = InformationSet::glance(observation, &mut context.rng);
        return unsearched(&guess, observation.side, &arms(&guess, &Talk::default(), &pincer, &mut context)[0]);
    }
    let talk = if context.plan.has_conventions { Talk::of(observation) } else { Talk::default() };
    let information = InformationSet::new(observation, &talk);
    let mut sampler = information.sampler();
    let guess = information.determinize(sampler.draw(&mut context.rng));
    let arms = arms(&guess, &talk, &pincer, &mut context);
    let beliefs = (!is_playing).then(|| information.beliefs(&mut sampler, &mut context.rng));
    let analysis = match context.plan.algorithm {
        algorithm @ (Algorithm::Heuristic | Algorithm::Random) => {
            let candidate = |arm: &Arm| {
                let points = if algorithm == Algorithm::Random { 0.0 } else { LOGIT_POINTS * arm.logit };
                Candidate::new(vec![arm.action.to_string()], Score::from_points(points as i32, SCALE.into()), None)
            };
            Analysis::new(
                algorithm,
                arms.iter().take(context.plan.candidates()).map(candidate).collect(),
                Stop::Complete,
            )
        }
        _ if is_playing && arms.len() == 1 => unsearched(&guess, observation.side, &arms[0]),
        _ => search(&information, observation.side, RootBandit::new(arms), sampler, context),
    };
    Analysis { beliefs, styles: (!is_playing).then(|| information.styles()), ..analysis }
}

fn unsearched(guess: &Determinization, observer: Side, arm: &Arm) -> Analysis {
    let score = Score::from_points((FITTED.evaluate(guess, observer) * SCALE) as i32, SCALE.into());
    Analysis::unsearched(Algorithm::Ismcts, vec![Candidate::new(vec![arm.action.to_string()], score, None)])
}

/// The observer's moves, which are the same in every guess. The most promising is first, and the pass is last.
fn arms(state: &Determinization, talk: &Talk, pincer: &Pincer, context: &mut Context) -> Vec<Arm> {
    let (noise, is_lapse) = (context.plan.handicap.noise as f32, context.has_lapse());
    let (rng, rescue, mut arms) = (&mut context.rng, Rescue::of(&state.world), Vec::new());
    for (action, logit) in FITTED.moves(state) {
        let is_attack = state.world.field.target(action).is_some();
        let leaning = pincer.leaning(action) + rescue.leaning(action);
        let logit = if is_lapse { IMPULSE * f32::from(is_attack) } else { logit + leaning };
        let logit = if is_attack { logit } else { logit - talk.cost(action) };
        // A long tail makes a level's slips mostly small, and now and then grave.
        let slip = -noise * (1.0 - rng.random::<f32>()).ln();
        arms.push(Arm::new(action, logit + slip + WHIM * rng.random::<f32>(), SLIP_SCORE * slip));
    }
    arms.sort_by(|one, other| other.logit.total_cmp(&one.logit));
    let [best, worst] = [arms.first(), arms.last()].map(|arm| arm.map_or(0.0, |arm| arm.logit));
    if context.plan.algorithm == Algorithm::Random {
        arms.shuffle(rng);
    }
    arms.push(Arm::new(Action::Pass, worst.min(best - PASS_DOUBT), 0.0));
    arms.retain(|arm| context.plan.allows(|| vec![arm.action.to_string()]));
    arms
}

/// Each thread grows a tree of its own from its own guesses, and the roots are added up.
fn search(
    information: &InformationSet,
    observer: Side,
    start: RootBandit,
    sampler: Sampler,
    mut context: Context,
) -> Analysis {
    let (plan, monitor, threads) = (context.plan, context.monitor, context.threads as u64);
    let grow = |thread: u64, mut sampler: Sampler, mut rng: Generator| {
        let (mut bandit, mut results) = (start.clone(), Vec::new());
        let mut tree = Tree::new(observer, plan.tree, bandit.arms.iter().map(|arm| arm.action));
        let mut left = plan.iterations.map_or(u64::MAX, |all| all / threads + u64::from(thread < all % threads));
        let mut stop = None;
        while left > 0 && stop.is_none() {
            let state = information.determinize(sampler.draw(&mut rng));
            let before = FITTED.evaluate(&state, observer);
            results.clear();
            for arm in bandit.next_batch(&plan.tree, left.min(BATCH as u64) as usize) {
                results.push((arm, tree.iterate(state.clone(), before, arm, &mut rng)));
                // A rollout of the caller's own length may be slow.
                stop = plan.tree.rollout_depth.and_then(|_| monitor.interruption());
                if stop.is_some() {
                    break;
                }
            }
            bandit.record(before, &results);
            left -= results.len() as u64;
            stop = stop.or_else(|| monitor.interruption());
        }
        (bandit, tree, stop.unwrap_or(Stop::Iterations))
    };
    let (bandit, tree, stop) = std::thread::scope(|scope| {
        let mut spawn = |thread: u64| {
            let (grow, rng) = (&grow, Generator::from_rng(&mut context.rng));
            scope.spawn(move || grow(thread, information.sampler(), rng).0)
        };
        let helpers: Vec<_> = (1..threads).map(&mut spawn).collect();
        let mut own = grow(0, sampler, context.rng.clone());
        helpers.into_iter().filter_map(|helper| helper.join().ok()).for_each(|bandit| own.0.merge(&bandit));
        own
    });
    let candidates = bandit.ranking().into_iter().take(plan.candidates()).map(|(index, score)| {
        let line = tree.line(index).iter().map(Action::to_string).collect();
        Candidate::new(line, Score::from_points((score * SCALE) as i32, SCALE.into()), Some(bandit.arms[index].visits))
    });
    Analysis { iterations: Some(bandit.iterations()), ..Analysis::new(Algorithm::Ismcts, candidates.collect(), stop) }
}
