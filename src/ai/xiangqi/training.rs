//! What the trainer needs from the Xiangqi engine.

use super::inputs::{Inputs, layout};
use super::{State, evaluation, policy};
use crate::ai::nnue::Feature;
use crate::ai::training::{HasFeatures, HasPolicy, Trainable};
use crate::ai::weights::Weights;
use crate::rules::xiangqi::{Kind, Move, SPEC, Square, Xiangqi};
use crate::rules::{Game, Options, RuleError};

impl Trainable for State {
    const NETWORK: Weights = evaluation::WEIGHTS;
    const STARTS: usize = 1;
    const RANDOM_MOVES: std::ops::Range<usize> = 4..12;

    fn start(_kind: usize, position: Option<&str>) -> Result<Self, RuleError> {
        let game = Xiangqi::start(&SPEC.configure(None, &Options::new())?, position)?;
        Ok(Self::new(&game))
    }

    fn head(&self) -> usize {
        evaluation::head(self.status.forces)
    }

    fn mirror(feature: Feature) -> Feature {
        match usize::from(feature.0 / 2) {
            number @ 1..layout::FIRST => Feature::new(number + 8 - 2 * ((number - 1) % 9), (feature.0 % 2).into()),
            _ => feature,
        }
    }

    /// For a piece on a square: its kind, and the kind on its rank.
    fn families(number: usize) -> Vec<usize> {
        if number >= layout::FIRST {
            return layout::families(number).into_iter().map(|family| 11 * Kind::ALL.len() + family).collect();
        }
        number.checked_sub(1).map_or(Vec::new(), |index| vec![index / Square::COUNT, Kind::ALL.len() + index / 9])
    }
}

impl HasFeatures for State {
    fn features(&self) -> Vec<Feature> {
        let mover = self.position.turn() as usize;
        let inputs = Inputs::of(&self.position);
        let features = evaluation::features(&self.position).chain(inputs.features().iter().copied());
        features.map(|feature| Feature(feature.seen_by(mover) as u16)).collect()
    }
}

impl HasPolicy for State {
    const POLICY: Weights = policy::WEIGHTS;

    fn move_features(&self, moves: &[Move]) -> Vec<Vec<usize>> {
        let context = self.policy_context();
        moves.iter().map(|mv| context.features(*mv).0.to_vec()).collect()
    }

    fn policy_inputs(&self) -> Vec<Feature> {
        policy::inputs(&self.position).to_vec()
    }

    fn policy_outputs(&self, mv: Move) -> [Feature; 2] {
        policy::outputs(&self.position, mv)
    }
}
