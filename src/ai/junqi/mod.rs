//! The Junqi AI. Its only input is an [`Observation`], which holds no hidden rank.

mod belief;
mod ismcts;
mod judgement;
mod priors;
mod sampler;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};

use self::belief::Belief;
use self::ismcts::Tree;
use self::judgement::{Judge, SCALE};
use self::sampler::Sampler;
use super::analysis::{Beliefs, Candidate, Score};
use super::search::Context;
use super::{Algorithm, Analysis, Generator, Purpose, Stop};
use crate::rules::junqi::{Action, Field, Kind, Layout, Observation, PieceId, Side, World};

/// Independent random walks behind a search's guesses.
const WALKS: usize = 6;
const BELIEF_SAMPLES: usize = 4_000;
/// A pass wastes a turn and uses up one of five.
const PASS_PROMISE: f32 = -60.0;
/// A level's noise, in points of promise.
const NOISE_SCALE: f32 = 40.0;

pub fn draw_layout(rng: &mut impl Rng) -> Layout {
    let side = Side::default();
    let guess = Sampler::new(&Belief::of_layouts(vec![side]), &Field::new(true, side), 1, rng).draw(rng);
    Layout(std::array::from_fn(|number| guess[PieceId::new(side, number).index()]))
}

pub fn run(observation: &Observation, mut context: Context) -> Analysis {
    let belief = Belief::private(observation);
    let judge = Judge::new(observation, &belief);
    let mut sampler = Sampler::new(&belief, &observation.field, WALKS, &mut context.rng);
    // Asked out of turn, as for a draw offer, the observer thinks as if it were to move.
    let mut field = observation.field.clone();
    field.turn = observation.side;
    let world = World { field, kinds: sampler.draw(&mut context.rng) };
    let mut moves: Vec<_> =
        world.moves().map(|(from, to)| (Action::Move { from, to }, judge.promise(&world, from, to))).collect();
    moves.iter_mut().for_each(|(_, promise)| {
        *promise += context.rng.random::<f32>() * (1.0 + context.plan.noise as f32 * NOISE_SCALE)
    });
    moves.sort_by(|one, other| other.1.total_cmp(&one.1));
    if context.plan.algorithm == Algorithm::Random {
        moves.shuffle(&mut context.rng);
    }
    moves.push((Action::Pass, moves.iter().map(|(_, promise)| *promise).fold(PASS_PROMISE, f32::min)));
    let beliefs =
        (context.plan.purpose != Purpose::Play).then(|| beliefs(observation, &belief, &mut sampler, &mut context.rng));
    let analysis = match context.plan.algorithm {
        algorithm @ (Algorithm::Heuristic | Algorithm::Random) => {
            let candidate = |(action, promise): &(Action, f32)| {
                let points = if algorithm == Algorithm::Random { 0 } else { promise.round() as i32 };
                Candidate::new(vec![action.to_string()], Score::from_points(points, SCALE.into()), None)
            };
            Analysis::new(
                algorithm,
                moves.iter().take(context.plan.candidates()).map(candidate).collect(),
                Stop::Complete,
            )
        }
        _ => search(&Search { belief: &belief, judge: &judge, field: &world.field, moves: &moves }, sampler, context),
    };
    Analysis { beliefs, ..analysis }
}

struct Search<'a> {
    belief: &'a Belief,
    judge: &'a Judge,
    field: &'a Field,
    moves: &'a [(Action, f32)],
}

/// Each thread grows a tree of its own from its own guesses, and the roots are added up.
fn search(search: &Search, sampler: Sampler, mut context: Context) -> Analysis {
    let (plan, monitor, threads) = (context.plan, context.monitor, context.threads as u64);
    let grow = |thread: u64, mut sampler: Sampler, mut rng: Generator| {
        let mut tree = Tree::new(search.judge, plan, search.moves);
        let share = plan.iterations.map_or(u64::MAX, |all| all / threads + u64::from(thread < all % threads));
        let stop = (0..share).find_map(|_| {
            tree.iterate(World { field: search.field.clone(), kinds: sampler.draw(&mut rng) }, &mut rng);
            monitor.interruption()
        });
        (tree, stop.unwrap_or(Stop::Iterations))
    };
    let trees: Vec<_> = std::thread::scope(|scope| {
        let mut spawn = |thread: u64| {
            let (grow, mut rng) = (&grow, Generator::from_rng(&mut context.rng));
            scope.spawn(move || grow(thread, Sampler::new(search.belief, search.field, WALKS, &mut rng), rng))
        };
        let helpers: Vec<_> = (1..threads).map(&mut spawn).collect();
        let own = grow(0, sampler, context.rng.clone());
        std::iter::once(own).chain(helpers.into_iter().filter_map(|helper| helper.join().ok())).collect()
    });
    let sum = |index: usize| {
        trees
            .iter()
            .map(|(tree, _)| &tree.root()[index])
            .fold((0, 0.0), |(visits, total), edge| (visits + edge.visits, total + edge.total))
    };
    let mut ranking: Vec<_> = (0..search.moves.len()).map(|index| (index, sum(index))).collect();
    ranking.sort_by_key(|(_, (visits, _))| Reverse(*visits));
    let candidates = ranking.iter().take(plan.candidates()).map(|&(index, (visits, total))| {
        let line = trees[0].0.line(index).iter().map(Action::to_string).collect();
        Candidate::new(line, Score::from_value((total / visits.max(1) as f32).into(), SCALE.into()), Some(visits))
    });
    let iterations = ranking.iter().map(|(_, (visits, _))| u64::from(*visits)).sum();
    Analysis { iterations: Some(iterations), ..Analysis::new(Algorithm::Ismcts, candidates.collect(), trees[0].1) }
}

/// For each hidden piece on the board. Every kind that it could be gets some probability.
fn beliefs(observation: &Observation, belief: &Belief, sampler: &mut Sampler, rng: &mut Generator) -> Beliefs {
    let field = &observation.field;
    let mut hidden: Vec<_> = field
        .sides()
        .flat_map(|side| field.pieces(side))
        .filter(|(piece, _)| observation.known[piece.index()].is_none())
        .collect();
    hidden.sort_by_key(|(_, station)| station.point());
    let mut counts = vec![[0u32; 12]; PieceId::COUNT];
    for _ in 0..BELIEF_SAMPLES {
        let guess = sampler.draw(rng);
        hidden.iter().for_each(|(piece, _)| counts[piece.index()][guess[piece.index()] as usize] += 1);
    }
    let odds = |piece: PieceId| {
        let total = (BELIEF_SAMPLES as u32 + belief.set(piece).count()) as f64;
        let share = |kind: Kind| {
            f64::from(counts[piece.index()][kind as usize] + u32::from(belief.set(piece).has(kind))) / total
        };
        Kind::ALL.into_iter().map(|kind| (kind.id().to_string(), (share(kind) * 1e8).round() / 1e8)).collect()
    };
    hidden.iter().map(|(piece, station)| (station.to_string(), odds(*piece))).collect()
}
