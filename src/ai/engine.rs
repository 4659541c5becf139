//! What a game's folder gives the rest of the program.

use std::any::Any;

use super::search::{Context, TranspositionTable};
use super::weights::Weights;
use super::{Analysis, Profile};
use crate::rules::Names;

/// What a puzzle is about.
#[derive(Debug, Clone, Copy, serde::Serialize, utoipa::ToSchema)]
pub struct Theme {
    pub id: &'static str,
    pub names: Names,
}

impl Theme {
    pub const fn new(id: &'static str, en: &'static str, zh: &'static str) -> Self {
        Self { id, names: Names { en, zh } }
    }

    /// Those that hold.
    pub fn among(themes: impl IntoIterator<Item = (Self, bool)>) -> Vec<Self> {
        themes.into_iter().filter_map(|(theme, holds)| holds.then_some(theme)).collect()
    }
}

/// Implemented for the game's type in the rules.
#[diagnostic::on_unimplemented(message = "`{Self}` has no engine: implement `Engine` in its folder under src/ai")]
pub trait Engine {
    /// What the rules' `Game::situation` holds.
    type Situation: Any;

    const PROFILE: Profile;

    const WEIGHTS: &[Weights];

    /// Its [opening book](super::book).
    const BOOK: &str = "";

    /// Builds any tables that would otherwise make the first search late.
    fn warm_up() {}

    fn search(situation: &Self::Situation, context: Context, table: &mut TranspositionTable) -> Analysis;

    /// The game's own, beside those that every game has.
    const THEMES: &[Theme] = &[];

    /// Those of a winning line, given as the position before each turn and after the last. The winner moves first.
    fn themes(_line: &[&Self::Situation]) -> Vec<Theme> {
        Vec::new()
    }

    /// Tells `trainer` how this engine learns.
    #[cfg(feature = "train")]
    fn train(trainer: &impl super::training::Trainer) -> anyhow::Result<()>;
}
