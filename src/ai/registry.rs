//! The one dispatch from a game to its engine, made from the rules' list of games.

use rand::SeedableRng;

use super::engine::Engine;
use super::monitor::Unwatched;
use super::search::{Context, TranspositionTable};
use super::weights::Weights;
use super::{Analysis, Generator, Monitor, Plan, Profile};
use crate::rules::{self, Situation, Spec, with_games};

struct Entry {
    spec: &'static Spec,
    profile: fn() -> Profile,
    weights: &'static [Weights],
    takes: fn(&Situation) -> bool,
    search: fn(&Situation, Context, &mut TranspositionTable) -> Analysis,
}

impl Entry {
    const fn new<E: Engine>(spec: &'static Spec) -> Self {
        Self {
            spec,
            profile: || E::PROFILE,
            weights: E::WEIGHTS,
            takes: |situation| situation.get::<E::Situation>().is_some(),
            search: |situation, context, table| E::search(situation.get().expect("it takes this one"), context, table),
        }
    }

    fn find(is_wanted: impl Fn(&Self) -> bool) -> &'static Self {
        ENGINES.iter().find(|entry| is_wanted(entry)).expect("the list of games is the list of engines")
    }
}

macro_rules! register {
    ($($folder:ident::$game:ident,)*) => {
        static ENGINES: &[Entry] = &[$(Entry::new::<rules::$folder::$game>(&rules::$folder::SPEC)),*];

        #[cfg(feature = "train")]
        pub fn train(spec: &Spec, trainer: &impl super::training::Trainer) -> anyhow::Result<()> {
            $(if spec.id == rules::$folder::SPEC.id {
                return rules::$folder::$game::train(trainer);
            })*
            unreachable!("the list of games is the list of engines")
        }
    };
}
with_games!(register);

/// Finds a file that does not fit its engine before a search does.
pub fn check_weights() -> anyhow::Result<()> {
    ENGINES.iter().flat_map(|entry| entry.weights).try_for_each(|file| file.load().map(drop))
}

impl Profile {
    pub fn of(spec: &Spec) -> Self {
        (Entry::find(|entry| entry.spec.id == spec.id).profile)()
    }
}

/// A position to think about. Its board must leave a move to play.
#[derive(Clone)]
pub struct Task {
    pub situation: Situation,
    pub plan: Plan,
}

impl Task {
    fn engine(&self) -> &'static Entry {
        Entry::find(|entry| (entry.takes)(&self.situation))
    }

    pub fn scores_for_observer(&self) -> bool {
        (self.engine().profile)().scores_for_observer
    }

    /// Runs on this thread to the end of its work, whatever the time.
    pub fn run_unwatched(&self) -> Analysis {
        self.run(self.plan.threads, &mut TranspositionTable::default(), &Unwatched)
    }

    pub fn run(&self, threads: usize, table: &mut TranspositionTable, monitor: &dyn Monitor) -> Analysis {
        let rng = Generator::seed_from_u64(self.plan.seed.unwrap_or_else(rand::random));
        (self.engine().search)(&self.situation, Context { plan: &self.plan, threads, monitor, rng }, table)
    }
}
