//! The one place that ties each game to its engine.

use rand::SeedableRng;

use super::levels::{CONNECT6_LADDER, JUNQI_LADDER, Ladder, STEEP_LADDER, XIANGQI_LADDER};
use super::search::{self, Context, Monitor, Table, Unwatched};
use super::{Algorithm, Analysis, Generator, Plan, connect6, gomoku, junqi, morris, xiangqi};
use crate::rules::{Situation, Spec};

/// What a game's engine offers, and what its work costs in the units of a [`Ladder`].
pub struct Profile {
    pub strongest: Algorithm,
    pub tree_search: Algorithm,
    pub node_cost: f64,
    pub iteration_cost: f64,
    pub ladder: &'static Ladder,
}

impl Profile {
    pub fn of(spec: &Spec) -> Self {
        let open = |node_cost, iteration_cost, ladder| Self {
            strongest: Algorithm::AlphaBeta,
            tree_search: Algorithm::Mcts,
            node_cost,
            iteration_cost,
            ladder,
        };
        match spec.id {
            "xiangqi" => open(1.0, 5.0, &XIANGQI_LADDER),
            "gomoku" => open(1.4, 12.0, &STEEP_LADDER),
            "connect6" => open(5.0, 10.0, &CONNECT6_LADDER),
            "morris" => open(0.5, 3.0, &STEEP_LADDER),
            _ => Self {
                strongest: Algorithm::Ismcts,
                tree_search: Algorithm::Ismcts,
                node_cost: 1.0,
                iteration_cost: 50.0,
                ladder: &JUNQI_LADDER,
            },
        }
    }

    pub fn algorithms(&self) -> Vec<Algorithm> {
        let mut algorithms =
            vec![Algorithm::Auto, self.strongest, self.tree_search, Algorithm::Heuristic, Algorithm::Random];
        algorithms.dedup();
        algorithms
    }
}

/// A position to think about. Its board must leave a move to play.
#[derive(Clone)]
pub struct Task {
    pub situation: Situation,
    pub plan: Plan,
}

impl Task {
    /// Whether the score will be for the seat whose situation this is, even when another is to move.
    pub fn scores_for_observer(&self) -> bool {
        self.situation.get::<crate::rules::junqi::Observation>().is_some()
    }

    /// Runs on this thread to the end of its work, whatever the time.
    pub fn run_unwatched(&self) -> Analysis {
        self.run(self.plan.threads, &mut Table::default(), &Unwatched)
    }

    pub fn run(&self, threads: usize, table: &mut Table, monitor: &dyn Monitor) -> Analysis {
        let rng = Generator::seed_from_u64(self.plan.seed.unwrap_or_else(rand::random));
        let context = Context { plan: &self.plan, threads, monitor, rng };
        if let Some(game) = self.situation.get() {
            search::run(xiangqi::State::new(game), context, table)
        } else if let Some(game) = self.situation.get() {
            search::run(gomoku::State::new(game), context, table)
        } else if let Some(game) = self.situation.get() {
            search::run(connect6::State::new(game), context, table)
        } else if let Some(game) = self.situation.get() {
            morris::run(game, context, table)
        } else {
            junqi::run(self.situation.get().expect("every game has an engine"), context)
        }
    }
}

/// A good secret layout. It takes the system's randomness, since a seed would give it away.
pub fn deal_layout() -> String {
    junqi::draw_layout(&mut rand::rng()).to_string()
}
