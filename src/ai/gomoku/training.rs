//! What the trainer needs from the Gomoku engine.

use rand::RngExt;

use super::policy::{self, PolicyContext};
use super::prospect::{PATTERNS, patterns};
use super::shapes::Shape;
use super::{State, evaluation};
use crate::ai::Generator;
use crate::ai::nnue::Feature;
use crate::ai::search::Scored;
use crate::ai::training::{HasPolicy, Trainable};
use crate::ai::weights::Weights;
use crate::rules::gomoku::{Gomoku, SPEC};
use crate::rules::grid::Cell;
use crate::rules::{Game, Options, RuleError};

const VARIANTS: [&str; 2] = ["freestyle", "renju"];

impl Trainable for State {
    const NETWORK: Weights = evaluation::WEIGHTS;
    const STARTS: usize = VARIANTS.len();
    const RANDOM_MOVES: std::ops::Range<usize> = 3..8;

    fn start(kind: usize, position: Option<&str>) -> Result<Self, RuleError> {
        let game = Gomoku::start(&SPEC.configure(Some(VARIANTS[kind]), &Options::new())?, position)?;
        Ok(Self::new(&game))
    }

    /// The first stone goes anywhere, since games near the edge are the even ones, and the next few near it.
    fn scatter(&self, rng: &mut Generator) -> Option<Cell> {
        let size = self.threats.grid.size();
        let [column, row] = self.played.first().map_or([1..size - 1, 1..size - 1], |first| {
            [first.column(), first.row()].map(|line| line.saturating_sub(3)..(line + 4).min(size))
        });
        Some(Cell::new(rng.random_range(column), rng.random_range(row)))
            .filter(|cell| self.played.len() < 4 && self.is_legal(*cell))
    }

    fn features(&self) -> Vec<Feature> {
        let seen = |feature: Feature| Feature(feature.seen_by(self.turn as usize) as u16);
        evaluation::features(&self.threats, self.rule).map(seen).collect()
    }

    fn head(&self) -> usize {
        evaluation::head(self.rule, self.turn)
    }

    /// The pattern under any rule, and its two greatest shapes.
    fn families(number: usize) -> Vec<usize> {
        const SHAPES: usize = Shape::Five as usize + 1;
        let pair = |shapes: [Shape; 4]| PATTERNS + shapes[0] as usize * SHAPES + shapes[1] as usize;
        patterns().nth(number % PATTERNS).map_or(Vec::new(), |shapes| vec![number % PATTERNS, pair(shapes)])
    }
}

impl HasPolicy for State {
    const POLICY: Weights = policy::WEIGHTS;

    fn choices(&mut self, list: &mut Vec<Scored<Cell>>) {
        self.candidates(list);
    }

    fn move_features(&self, moves: &[Cell]) -> Vec<Vec<usize>> {
        let context = PolicyContext::new(self);
        moves.iter().map(|cell| context.features(*cell).to_vec()).collect()
    }
}
