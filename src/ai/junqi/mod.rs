//! The Junqi engine. Its only input is an [`Observation`], which holds no hidden rank.
//!
//! The folders are its pipeline: [`belief`] → [`network`] → [`determinization`] → [`search`].

mod belief;
mod conventions;
mod determinization;
mod network;
mod pincer;
mod reach;
mod rescue;
mod search;
mod set_up;
mod state;
mod terrain;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
mod training;

pub use self::set_up::{deal_layout, draw_layout};
use super::engine::Engine;
use super::levels::{Ladder, level};
use super::profile::{Bench, Profile};
use super::search::{Context, TranspositionTable};
use super::weights::Weights;
use super::{Algorithm, Analysis};
use crate::rules::junqi::{Junqi, Observation};

/// Luck hides small differences in Junqi, so its steps are larger. Noise is the mean slip in a move's logit.
/// Up to level 6 it plays from its policy alone.
///
/// Level 8 works less than in other games, since three seats may think before a person moves again.
const LADDER: Ladder = [
    level(1).slipping(6.5).lapsing(0.9),
    level(1).slipping(6.5),
    level(1).slipping(4.3),
    level(1).slipping(3.35),
    level(1).slipping(2.6),
    level(1).slipping(2.05),
    level(1).slipping(1.55),
    level(1_100).slipping(1.15),
    level(200_000),
];

const BENCH_LAYOUTS: &str = "71528/3.B.4/92.63/B.5.1/6M741/MFM23 71528/3.B.4/92.63/B.5.1/6M741/MFM23 \
                             71528/3.B.4/92.63/B.5.1/6M741/MFM23 71528/3.B.4/92.63/B.5.1/6M741/MFM23";

impl Engine for Junqi {
    type Situation = Observation;

    const PROFILE: Profile = Profile {
        strongest: Algorithm::Ismcts,
        tree_search: Algorithm::Ismcts,
        node_cost: 1.0,
        iteration_cost: 70.0,
        ladder: &LADDER,
        scores_for_observer: true,
        calibration: 0.8,
        tunables: None,
        bench: Bench::new(0, &[(Some(BENCH_LAYOUTS), "")]),
    };

    const WEIGHTS: &[Weights] = &[network::WEIGHTS];

    fn search(observation: &Observation, context: Context, _table: &mut TranspositionTable) -> Analysis {
        search::run(observation, context)
    }

    #[cfg(feature = "train")]
    fn train(trainer: &impl super::training::Trainer) -> anyhow::Result<()> {
        trainer.by_reinforcement(network::WEIGHTS, training::train)
    }
}
