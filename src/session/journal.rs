//! A list that is as cheap to copy when long as when short. Every commit copies its session.

use std::sync::Arc;

const PAGE: usize = 64;

/// Copies share its full pages.
#[derive(Clone)]
pub struct Journal<T> {
    pages: Arc<[Arc<[T]>]>,
    last_page: Vec<T>,
}

impl<T> Default for Journal<T> {
    fn default() -> Self {
        Self { pages: Arc::default(), last_page: Vec::new() }
    }
}

impl<T: Clone> Journal<T> {
    pub fn len(&self) -> usize {
        self.pages.len() * PAGE + self.last_page.len()
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        match self.pages.get(index / PAGE) {
            Some(page) => page.get(index % PAGE),
            None => self.last_page.get(index - self.pages.len() * PAGE),
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.pages.iter().flat_map(|page| page.iter()).chain(&self.last_page)
    }

    pub fn push(&mut self, entry: T) {
        if self.last_page.len() == PAGE {
            self.pages = self.pages.iter().cloned().chain([std::mem::take(&mut self.last_page).into()]).collect();
        }
        self.last_page.push(entry);
    }

    pub fn truncate(&mut self, len: usize) {
        if let Some(page) = self.pages.get(len / PAGE) {
            self.last_page = page.to_vec();
            self.pages = self.pages[..len / PAGE].into();
        }
        self.last_page.truncate(len - self.pages.len() * PAGE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn it_behaves_as_a_vector(steps in proptest::collection::vec((0..150usize, 0..400usize), 1..12)) {
            let (mut journal, mut vector) = (Journal::default(), Vec::new());
            for (pushes, len) in steps {
                (0..pushes).for_each(|entry| journal.push(entry));
                vector.extend(0..pushes);
                journal.truncate(len);
                vector.truncate(len);
                assert!(journal.len() == vector.len() && journal.iter().eq(&vector));
                assert!((0..400).all(|index| journal.get(index) == vector.get(index)));
            }
        }
    }
}
