//! Labelled positions as the network sees them, packed together.

use super::model::Position;
use crate::ai::nnue::Feature;
use crate::ai::training::HasFeatures;

#[derive(Default)]
pub struct Positions {
    features: Vec<Feature>,
    entries: Vec<Entry>,
}

struct Entry {
    features: std::ops::Range<u32>,
    head: u8,
    label: f32,
}

impl Positions {
    pub fn push<T: HasFeatures>(&mut self, state: &T, is_mirrored: bool, label: f32) {
        let start = self.features.len() as u32;
        self.features
            .extend(state.features().into_iter().map(|feature| if is_mirrored { T::mirror(feature) } else { feature }));
        self.entries.push(Entry { features: start..self.features.len() as u32, head: state.head() as u8, label });
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, index: usize) -> (Position<'_>, f32) {
        let Entry { features, head, label } = &self.entries[index];
        let features = &self.features[features.start as usize..features.end as usize];
        (Position { features, head: usize::from(*head) }, *label)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Position<'_>, f32)> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub fn shuffle(&mut self, rng: &mut crate::ai::Generator) {
        rand::seq::SliceRandom::shuffle(&mut self.entries[..], rng);
    }
}
