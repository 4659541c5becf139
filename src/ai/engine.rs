//! What a game's folder gives the rest of the program.

use std::any::Any;

use super::search::{Context, TranspositionTable};
use super::weights::Weights;
use super::{Analysis, Profile};

/// Implemented for the game's type in the rules.
#[diagnostic::on_unimplemented(message = "`{Self}` has no engine: implement `Engine` in its folder under src/ai")]
pub trait Engine {
    /// What the rules' `Game::situation` holds.
    type Situation: Any;

    const PROFILE: Profile;

    const WEIGHTS: &[Weights];

    /// Its [opening book](super::book).
    const BOOK: &str = "";

    fn search(situation: &Self::Situation, context: Context, table: &mut TranspositionTable) -> Analysis;

    /// Tells `trainer` how this engine learns.
    #[cfg(feature = "train")]
    fn train(trainer: &impl super::training::Trainer) -> anyhow::Result<()>;
}
