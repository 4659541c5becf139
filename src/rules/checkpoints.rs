//! Saved states along a replay, so that going back costs about the distance gone.

use std::sync::Arc;

/// They thin out with age, so there is about one for each doubling of the distance.
pub struct Checkpoints<T: ?Sized>(Vec<(usize, Arc<T>)>);

impl<T: ?Sized> Checkpoints<T> {
    /// `step` is a multiple of some power of two, and later than any before it.
    pub fn add(&mut self, step: usize, state: Arc<T>) {
        self.0.retain(|(kept, _)| *kept == 0 || step - kept <= 2 << kept.trailing_zeros());
        self.0.push((step, state));
    }

    /// The last one at or before `step`.
    pub fn latest(&self, step: usize) -> Option<(usize, &Arc<T>)> {
        self.0.iter().rfind(|(kept, _)| *kept <= step).map(|(kept, state)| (*kept, state))
    }

    pub fn forget_all_but_last(&mut self) {
        self.0.drain(..self.0.len().saturating_sub(1));
    }

    pub fn forget_after(&mut self, step: usize) {
        self.0.retain(|(kept, _)| *kept <= step);
    }
}

impl<T: ?Sized> Default for Checkpoints<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: ?Sized> Clone for Checkpoints<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_are_kept_and_one_is_always_near() {
        let mut checkpoints = Checkpoints::default();
        for last in (0..20_000).step_by(64) {
            checkpoints.add(last, Arc::new(()));
            assert!(checkpoints.0.len() <= 16);
            for wanted in (0..=last).step_by(37) {
                assert!(wanted - checkpoints.latest(wanted).unwrap().0 <= 64.max(2 * (last - wanted)));
            }
        }
    }
}
