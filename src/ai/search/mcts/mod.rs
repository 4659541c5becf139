//! MCTS, Monte Carlo tree search, with PUCT or UCB1. Threads share one tree and keep apart by virtual loss.

mod tree;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use self::tree::{Node, Tree};
use super::{
    Context, Monitor, MultiStoneTurns, QuickRollouts, Scored, Searchable, ThreatSearch, quiet_line, root, score,
};
use crate::ai::analysis::{Candidate, Score};
use crate::ai::{Algorithm, Analysis, Generator, Plan, Stop};

const MOST_FORCED_TURNS: u32 = 2;

struct Shared<'a, S: Searchable> {
    plan: &'a Plan,
    monitor: &'a dyn Monitor,
    tree: Mutex<Tree<S::Move>>,
    started: AtomicU64,
}

pub fn run<S: Searchable>(state: S, (moves, coverage): root::Moves<S>, mut context: Context) -> Analysis {
    let tree = Tree::new(&moves, coverage, &S::PARAMETERS);
    let shared = Shared::<S> {
        plan: context.plan,
        monitor: context.monitor,
        tree: Mutex::new(tree),
        started: AtomicU64::new(0),
    };
    let mut worker = || Worker {
        state: state.clone(),
        shared: &shared,
        rng: Generator::from_rng(&mut context.rng),
        moves: Vec::new(),
        played: Vec::new(),
    };
    let stop = std::thread::scope(|scope| {
        for helper in std::iter::repeat_with(&mut worker).take(context.threads - 1) {
            scope.spawn(|| helper.run());
        }
        worker().run()
    });
    let tree = shared.tree.into_inner();
    let candidate = |node: &Node<S::Move>| {
        let proof = node.proof.filter(|proof| *proof >= 0 || tree.proof().is_some() || !tree.is_hopeless());
        let score = proof.map_or_else(
            || Score::from_value(node.mean().unwrap_or(0.0).into(), S::PARAMETERS.scale),
            |proof| score::report(proof, S::PARAMETERS.scale),
        );
        Candidate::new(tree.line(node).flat_map(S::write).collect(), score, Some(node.visits))
    };
    let candidates = root::distinct::<S, _>(tree.ranking(), context.plan.candidates(), |node| node.mv)
        .into_iter()
        .map(candidate)
        .collect();
    Analysis { iterations: Some(tree.iterations()), ..Analysis::new(Algorithm::Mcts, candidates, stop) }
}

struct Worker<'a, S: Searchable> {
    state: S,
    shared: &'a Shared<'a, S>,
    rng: Generator,
    moves: Vec<Scored<S::Move>>,
    played: Vec<S::Move>,
}

impl<S: Searchable> Worker<'_, S> {
    fn run(mut self) -> Stop {
        // A rollout of the caller's own length may be slow.
        let interval =
            if self.shared.plan.threads > 1 || self.shared.plan.tree.rollout_depth.is_some() { 1 } else { 8 };
        let mut path = Vec::new();
        loop {
            let iteration = self.shared.started.fetch_add(1, Relaxed);
            if self.shared.plan.iterations.is_some_and(|limit| iteration >= limit) {
                return Stop::Iterations;
            }
            if !self.iterate(&mut path) {
                return Stop::Complete;
            }
            if let Some(stop) = iteration.is_multiple_of(interval).then(|| self.shared.monitor.interruption()).flatten()
            {
                return stop;
            }
        }
    }

    /// Returns false once the root is proven.
    fn iterate(&mut self, path: &mut Vec<usize>) -> bool {
        let Some(leaf) = self.shared.tree.lock().descend(&self.shared.plan.tree, path, &mut self.played) else {
            return false;
        };
        let mut plies = 0;
        for mv in &self.played {
            plies = self.state.ply();
            self.state.play(*mv);
        }
        plies = self.state.ply() - plies;
        let known = leaf.proof.is_none().then(|| self.known_score(leaf.visits)).flatten();
        let proof = leaf.proof.or(known.map(|score| -score::earlier(score, plies)));
        let mut coverage = None;
        let value = match proof {
            Some(proof) => proof.signum() as f32,
            // A leaf gets children on its second visit, which most never have.
            None if leaf.visits > 1 => {
                let value = -self.roll_out();
                self.moves.clear();
                coverage = Some(self.state.moves(&mut self.moves));
                self.state.apply_policy(&mut self.moves);
                self.moves.sort_by_key(|entry| -entry.score);
                value
            }
            None => -self.roll_out(),
        };
        while let Some(mv) = self.played.pop() {
            self.state.undo(mv);
        }
        let mut tree = self.shared.tree.lock();
        if let (Some(coverage), Some(leaf)) = (coverage, path.last()) {
            tree.expand(*leaf, &self.moves, coverage, &S::PARAMETERS);
        }
        tree.back_up(path, value, proof, plies);
        true
    }

    /// A new leaf gets a quick threat search, since the networks leave those wins to it.
    fn known_score(&mut self, visits: u32) -> Option<i32> {
        let plan = self.shared.plan;
        self.state.known_score().or_else(|| {
            let looks = visits == 1 && !plan.tree.has_random_rollouts && !self.state.is_threatened();
            let (_, plies) = looks.then(|| S::ThreatSearch::forced_win(&mut self.state, 0, &mut 0))??;
            (plies <= plan.handicap.sight).then_some(score::win_in(plies))
        })
    }

    /// Plays a few moves, and returns the value for the side that was to move.
    fn roll_out(&mut self) -> f32 {
        let params = &self.shared.plan.tree;
        let turns = params.rollout_depth.unwrap_or(S::PARAMETERS.rollout_depth);
        let quick =
            params.has_random_rollouts.then(|| S::QuickRollouts::play_out(&self.state, turns, &mut self.rng)).flatten();
        (f64::from(quick.unwrap_or_else(|| self.play_on(turns))) / S::PARAMETERS.scale).tanh() as f32
    }

    fn play_on(&mut self, turns: u32) -> i32 {
        let (start, is_random) = (self.played.len(), self.shared.plan.tree.has_random_rollouts);
        let (mut known, quiescence) = (None, if is_random { 0 } else { S::PARAMETERS.leaf_quiescence });
        for turn in 0..turns + MOST_FORCED_TURNS {
            // The evaluation cannot be trusted under a threat.
            if turn >= turns && (is_random || quiescence > 0 || !self.state.is_threatened()) {
                break;
            }
            let Some(mv) = (if is_random { self.random_move() } else { self.greedy_move() }) else { break };
            self.state.play(mv);
            self.played.push(mv);
            known = self.state.known_score();
            if known.is_some() {
                break;
            }
        }
        let window = (-score::INFINITE, score::INFINITE);
        let score = known.unwrap_or_else(|| quiet_line(&mut self.state, window, quiescence, &mut Vec::new()));
        let turns = self.played.len() - start;
        self.played.drain(start..).rev().for_each(|mv| self.state.undo(mv));
        if turns.is_multiple_of(2) { score } else { -score }
    }

    fn random_move(&mut self) -> Option<S::Move> {
        self.moves.clear();
        self.state.all_moves(&mut self.moves);
        let mv = self.moves.choose(&mut self.rng)?.mv;
        Some(S::MultiStoneTurns::finish_at_random(&self.state, mv, &mut self.rng))
    }

    /// Captures first.
    fn greedy_move(&mut self) -> Option<S::Move> {
        self.moves.clear();
        if !self.state.is_threatened() {
            self.state.captures(&mut self.moves);
        }
        if let Some(best) = self.moves.iter().max_by_key(|entry| entry.score).filter(|_| self.rng.random_ratio(9, 10)) {
            return Some(best.mv);
        }
        self.moves.clear();
        self.state.moves(&mut self.moves);
        // The best of three draws leans towards sense at no cost.
        (0..3).filter_map(|_| self.moves.choose(&mut self.rng)).max_by_key(|entry| entry.score).map(|entry| entry.mv)
    }
}
