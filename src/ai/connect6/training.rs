//! What the trainer needs from the Connect6 engine.

use super::State;
use super::evaluation::{self, CROSSINGS, GRADES};
use crate::ai::nnue::Feature;
use crate::ai::training::{HasFeatures, Trainable};
use crate::ai::weights::Weights;
use crate::rules::connect6::{Connect6, SPEC};
use crate::rules::{Game, Options, RuleError};

impl Trainable for State {
    const NETWORK: Weights = evaluation::WEIGHTS;
    const STARTS: usize = 1;
    const RANDOM_MOVES: std::ops::Range<usize> = 2..6;

    fn start(_kind: usize, position: Option<&str>) -> Result<Self, RuleError> {
        let game = Connect6::start(&SPEC.configure(None, &Options::new())?, position)?;
        Ok(Self::new(&game))
    }

    fn head(&self) -> usize {
        self.faces_threat().into()
    }

    /// The grade of each line, and the two greatest together.
    fn families(number: usize) -> Vec<usize> {
        let grades = (0..4).map(|line| number / GRADES.pow(line) % GRADES).filter(|grade| *grade > 0);
        if number < CROSSINGS { grades.chain([GRADES + number / GRADES.pow(2)]).collect() } else { Vec::new() }
    }
}

impl HasFeatures for State {
    fn features(&self) -> Vec<Feature> {
        evaluation::features(&self.windows, self.turn, self.faces_threat())
    }
}
