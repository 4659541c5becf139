//! Rows of weights that share with their families while they learn, so that rare ones learn too.

use indexmap::IndexSet;
use multiversion::multiversion;
use rand::RngExt;

use super::vectors::{Aligned, add};
use crate::ai::Generator;
use crate::ai::training::adam::Learner;

pub struct Factorised<const WIDTH: usize> {
    /// Each row's own part, and then each family's.
    pub learner: Learner,
    /// Each row's own part plus its families', and the gradient of that sum.
    pub merged: Vec<Aligned<WIDTH>>,
    pub gradients: Vec<Aligned<WIDTH>>,
    /// For each row: where its families' parts are.
    families: Vec<Vec<usize>>,
    /// This many rows at the start stand for no input, and stay zero.
    blanks: usize,
}

impl<const WIDTH: usize> Factorised<WIDTH> {
    /// `families` gives the numbers of each row's. Every part starts within `noise` of zero.
    pub fn new(
        families: impl ExactSizeIterator<Item = Vec<usize>>,
        blanks: usize,
        noise: f32,
        rng: &mut Generator,
    ) -> Self {
        // An engine's numbers may leave gaps, which need no rows.
        let (rows, mut places) = (families.len(), IndexSet::new());
        let families = families
            .map(|numbers| numbers.into_iter().map(|family| rows + places.insert_full(family).0).collect())
            .collect();
        let learner = Learner::new((0..(rows + places.len()) * WIDTH).map(|_| rng.random_range(-noise..noise)));
        let zeros = vec![Aligned([0.0; WIDTH]); rows];
        let mut factorised = Self { learner, merged: zeros.clone(), gradients: zeros, families, blanks };
        factorised.merge();
        factorised
    }

    pub fn weights(&self) -> Vec<f32> {
        self.merged.iter().flat_map(|row| row.0).collect()
    }

    pub fn merge(&mut self) {
        merge(self);
    }

    /// Moves the gradients to the parts. Each family answers for all its rows.
    pub fn share_gradients(&mut self) {
        share_gradients(self);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn merge<const WIDTH: usize>(rows: &mut Factorised<WIDTH>) {
    let parts = rows.learner.weights.as_chunks::<WIDTH>().0;
    for (merged, own, families) in itertools::izip!(&mut rows.merged, parts, &rows.families).skip(rows.blanks) {
        let mut sums = *own;
        for family in families {
            add(&mut sums, &parts[*family]);
        }
        merged.0 = sums;
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn share_gradients<const WIDTH: usize>(rows: &mut Factorised<WIDTH>) {
    let parts = rows.learner.gradients.as_chunks_mut::<WIDTH>().0;
    for (row, (gradient, families)) in rows.gradients.iter_mut().zip(&rows.families).enumerate().skip(rows.blanks) {
        let gradient = std::mem::replace(&mut gradient.0, [0.0; WIDTH]);
        add(&mut parts[row], &gradient);
        for family in families {
            add(&mut parts[*family], &gradient);
        }
    }
    rows.gradients[..rows.blanks].fill(Aligned([0.0; WIDTH]));
}
