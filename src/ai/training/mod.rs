//! What an engine gives the lab's trainer.

pub mod adam;

use anyhow::Result;

use super::Generator;
use super::nnue::Feature;
use super::nnue::spatial::Inputs;
use super::search::{Scored, Searchable};
use super::weights::Weights;
use crate::rules::RuleError;
use crate::rules::grid::{Cell, Grid, Stone};

/// The ways to learn, of which each engine calls its own.
pub trait Trainer {
    /// For an engine whose variants have different weights.
    fn variant(&self) -> &str;

    fn network<T: HasFeatures, const WIDTH: usize>(&self) -> Result<()>;

    fn network_and_policy<T: HasFeatures + HasPolicy, const WIDTH: usize>(&self) -> Result<()>;

    fn spatial_network<T: Spatial>(&self) -> Result<()>;

    fn spatial_network_and_policy<T: Spatial + HasPolicy>(&self) -> Result<()>;

    fn by_reinforcement(&self, file: Weights, learn: fn(&Practice) -> Result<()>) -> Result<()>;
}

/// A run of learning by play.
pub struct Practice<'a> {
    pub games: u32,
    /// The share of the usual learning rate.
    pub rate: f32,
    pub jobs: u32,
    /// Takes the weights now and then, with the games played so far.
    pub save: &'a dyn Fn(&[i16], u32) -> Result<()>,
}

/// An engine with a network.
pub trait Trainable: Searchable {
    const NETWORK: Weights;
    /// How many kinds of game [`Trainable::start`] offers.
    const STARTS: usize;
    /// How many moves of a game are drawn at random before the search takes over.
    const RANDOM_MOVES: std::ops::Range<usize>;

    fn start(kind: usize, position: Option<&str>) -> Result<Self, RuleError>;

    /// A move of an opening, where the policy alone would give too little variety.
    fn scatter(&self, _rng: &mut Generator) -> Option<Self::Move> {
        None
    }

    /// What tables say of the position, in points. It is learnt in place of the search's score.
    fn exact_score(&self) -> Option<i32> {
        None
    }

    fn head(&self) -> usize;

    /// The same feature in the mirror image of a position.
    fn mirror(feature: Feature) -> Feature {
        feature
    }

    /// The numbers of the broader features that this one shares weights with, so that rare ones learn too.
    fn families(number: usize) -> Vec<usize>;
}

/// An engine whose network reads a list of features.
pub trait HasFeatures: Trainable {
    const FEATURES: usize = Self::NETWORK.shape[0];
    const HEADS: usize = Self::NETWORK.shape[2];

    /// As the mover sees them.
    fn features(&self) -> Vec<Feature>;
}

/// An engine whose network reads each point of a square board, and gives a policy for single stones.
pub trait Spatial: Trainable {
    const ROWS: usize = Self::NETWORK.shape[0];

    /// The board, the mover, and each point's inputs with Black's view first.
    fn view(&self) -> (&Grid, Stone, impl Fn(Cell) -> Inputs);

    /// Shows each stone of `mv` in the position before it, with the points that the policy chooses among. The network
    /// adds to their scores.
    fn show_stones(&mut self, mv: Self::Move, show: impl FnMut(&Self, Cell, Vec<Scored<Cell>>));
}

/// An engine whose move scores are fitted too.
pub trait HasPolicy: Trainable {
    /// Its shape is the number of move features and, with a policy network, of its inputs and its lanes.
    const POLICY: Weights;

    /// Adds the moves that the policy chooses among.
    fn choices(&mut self, list: &mut Vec<Scored<Self::Move>>) {
        self.moves(list);
    }

    /// The numbers of each move's features.
    fn move_features(&self, moves: &[Self::Move]) -> Vec<Vec<usize>>;

    fn policy_inputs(&self) -> Vec<Feature> {
        Vec::new()
    }

    fn policy_outputs(&self, _mv: Self::Move) -> [Feature; 2] {
        [Feature::NONE; 2]
    }
}

pub fn softmax(mut logits: Vec<f32>) -> Vec<f32> {
    let best = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - best).exp());
    let total: f32 = logits.iter().sum();
    logits.into_iter().map(|odds| odds / total).collect()
}
