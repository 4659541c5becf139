//! What the trainer needs from the Gomoku engine.

use std::sync::LazyLock;

use rand::RngExt;

use super::arms::Arm;
use super::inputs::{self, ARM, ENEMY_PATTERNS, OWN_PATTERNS, ROWS, Reader};
use super::policy::{self, PolicyContext};
use super::prospect::{PATTERNS, patterns};
use super::shapes::{Shape, Shapes};
use super::{State, evaluation};
use crate::ai::Generator;
use crate::ai::features::Features;
use crate::ai::nnue::spatial::Inputs;
use crate::ai::search::{Scored, Searchable};
use crate::ai::training::{HasPolicy, Spatial, Trainable};
use crate::ai::weights::Weights;
use crate::rules::gomoku::{Gomoku, Rule, SPEC};
use crate::rules::grid::{Cell, Grid, Stone};
use crate::rules::{Game, Options, RuleError};

/// Each variant and size of board, the commonest twice. Files of games number them in this order.
const KINDS: [(&str, u16); 6] =
    [("freestyle", 15), ("renju", 15), ("standard", 15), ("freestyle", 20), ("freestyle", 15), ("renju", 15)];

impl Trainable for State {
    const NETWORK: Weights = evaluation::WEIGHTS;
    const STARTS: usize = KINDS.len();
    const RANDOM_MOVES: std::ops::Range<usize> = 3..8;

    fn start(kind: usize, position: Option<&str>) -> Result<Self, RuleError> {
        let (variant, size) = KINDS[kind];
        let options = Options::from_iter([("size".into(), size.into())]);
        Ok(Self::new(&Gomoku::start(&SPEC.configure(Some(variant), &options)?, position)?))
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

    fn head(&self) -> usize {
        self.head()
    }

    fn families(row: usize) -> Vec<usize> {
        static FAMILIES: LazyLock<Vec<Vec<usize>>> = LazyLock::new(families);
        FAMILIES[row].clone()
    }
}

/// A point's pattern shares with itself under any rule, and with those of the same two greatest shapes. A line shares
/// with those that give each colour the same shape, and with those that have either of its arms.
fn families() -> Vec<Vec<usize>> {
    const SHAPES: usize = Shape::Five as usize + 1;
    const PATTERN: Features<2> = Features::first([2, PATTERNS]);
    const GREATEST_SHAPES: Features<3> = PATTERN.then([2, SHAPES, SHAPES]);
    const LINE_SHAPES: Features<2> = GREATEST_SHAPES.then([SHAPES, SHAPES]);
    const ARMS: Features<1> = LINE_SHAPES.then([inputs::ARMS]);
    let mut families = vec![Vec::new(); ROWS];
    for (side, first) in [OWN_PATTERNS, ENEMY_PATTERNS].into_iter().enumerate() {
        for (number, shapes) in patterns().chain(patterns()).enumerate() {
            let greatest = GREATEST_SHAPES.at([side, shapes[0] as usize, shapes[1] as usize]);
            families[first + number] = vec![PATTERN.at([side, number % PATTERNS]), greatest];
        }
    }
    let (arms, shapes) = (Arm::<ARM>::all(), Shapes::new(Rule::Freestyle, Stone::Black));
    for (down, up) in itertools::iproduct!(0..arms.len(), 0..arms.len()) {
        let both = Stone::BOTH.map(|stone| shapes.get(arms[down].joined(arms[up], stone)) as usize);
        families[inputs::line_row(down, up)] = vec![LINE_SHAPES.at(both), ARMS.at([down]), ARMS.at([up])];
    }
    families
}

impl Spatial for State {
    fn view(&self) -> (&Grid, Stone, impl Fn(Cell) -> Inputs) {
        let reader = Reader::new(&self.threats, self.rule);
        (&self.threats.grid, self.turn, move |cell| reader.inputs(cell))
    }

    fn show_stones(&mut self, cell: Cell, mut show: impl FnMut(&Self, Cell, Vec<Scored<Cell>>)) {
        let mut choices = Vec::new();
        self.moves(&mut choices);
        show(self, cell, choices);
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
