//! All that one seat knows of a game: the only thing that the AI is ever given.

use std::any::Any;
use std::sync::Arc;

/// Each game has a type of its own for this, which only that game's folders need to know.
#[derive(Clone)]
pub struct Situation(Arc<dyn Any + Send + Sync>);

impl Situation {
    pub(super) fn new(knowledge: impl Any + Send + Sync) -> Self {
        Self(Arc::new(knowledge))
    }

    /// `None` if it is of another game.
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.downcast_ref()
    }
}
