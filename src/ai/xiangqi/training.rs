//! What the trainer needs from the Xiangqi engine.

use super::{State, evaluation, policy};
use crate::ai::nnue::Feature;
use crate::ai::training::{HasPolicy, Trainable};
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

    fn features(&self) -> Vec<Feature> {
        let mover = self.position.turn() as usize;
        evaluation::features(&self.position).map(|feature| Feature(feature.seen_by(mover) as u16)).collect()
    }

    fn head(&self) -> usize {
        evaluation::head(self.status.forces)
    }

    fn mirrored(number: usize) -> usize {
        number.checked_sub(1).map_or(0, |index| number + 8 - 2 * (index % 9))
    }

    /// The kind of piece, and the kind on its rank.
    fn families(number: usize) -> Vec<usize> {
        number.checked_sub(1).map_or(Vec::new(), |index| vec![index / Square::COUNT, Kind::ALL.len() + index / 9])
    }
}

impl HasPolicy for State {
    const POLICY: Weights = policy::WEIGHTS;

    fn move_features(&self, moves: &[Move]) -> Vec<Vec<usize>> {
        let context = self.policy_context();
        moves.iter().map(|mv| context.features(*mv).0.to_vec()).collect()
    }
}
