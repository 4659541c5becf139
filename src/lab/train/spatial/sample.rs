//! A labelled position as a spatial network sees it.

use crate::ai::nnue::spatial::{Bitboard, Inputs, MARGIN, Point, points, whole_board};
use crate::ai::training::Spatial;
use crate::ai::weights::POLICY_UNIT;
use crate::lab::train::dataset::Lesson;

/// In a position more lost than this, the choice says little.
const LEAST_VALUE: f64 = -0.95;

pub struct Sample {
    pub size: usize,
    pub head: usize,
    /// The points that have any input, and those inputs, with the mover's view first.
    pub active: Bitboard,
    pub inputs: Vec<Inputs>,
    /// The mover's expected score, from 0 to 1.
    pub target: Option<f32>,
    /// Each with the logit of its quick score. The first was chosen. Empty if there was no choice to learn.
    pub moves: Vec<(Point, f32)>,
}

impl Sample {
    /// Adds one for each stone of the chosen move, unless it teaches neither the value nor the policy.
    pub fn add_all<T: Spatial>(mut lesson: Lesson<T>, result_share: f32, samples: &mut Vec<Self>) {
        let target = lesson.target(result_share);
        let Lesson { state, best, score, .. } = lesson;
        let has_hope = (f64::from(score) / T::PARAMETERS.scale).tanh() > LEAST_VALUE;
        state.show_stones(best, |state, chosen, mut listed| {
            match listed.iter().position(|entry| entry.mv == chosen).filter(|_| has_hope && listed.len() > 1) {
                Some(index) => listed.swap(0, index),
                None => listed.clear(),
            }
            if target.is_some() || !listed.is_empty() {
                let moves = listed.iter().map(|entry| (entry.mv.into(), entry.score as f32 / POLICY_UNIT));
                samples.push(Self { target, moves: moves.collect(), ..Self::unlabelled(state) });
            }
        });
    }

    /// Holds every point whose kernel covers an active one.
    pub fn mixed(&self) -> Bitboard {
        let wide = |bits: u32| (0..=MARGIN).fold(0, |wide, steps| wide | bits << steps | bits >> steps);
        let mut board = whole_board(self.size);
        for (row, bits) in board.iter_mut().enumerate() {
            let near = self.active.iter().take(row + MARGIN + 1).skip(row.saturating_sub(MARGIN));
            *bits &= wide(near.fold(0, |all, bits| all | bits));
        }
        board
    }

    fn unlabelled<T: Spatial>(state: &T) -> Self {
        let (grid, mover, read) = state.view();
        let (size, mut active, mut inputs) = (grid.size(), Bitboard::default(), Vec::with_capacity(grid.size().pow(2)));
        for point in points(whole_board(size)) {
            let views = read(point.into());
            let own = [views[mover as usize], views[!mover as usize]];
            if own.as_flattened().iter().fold(0, |any, row| any | row) != 0 {
                active[usize::from(point.row)] |= 1 << point.column;
                inputs.push(own);
            }
        }
        Self { size, head: state.head(), active, inputs, target: None, moves: Vec::new() }
    }
}
