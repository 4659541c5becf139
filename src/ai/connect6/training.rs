//! What the trainer needs from the Connect6 engine.

use rand::RngExt;

use super::inputs::{self, CROSSINGS, LINES, Reader};
use super::shapes::{GRADES, SHAPES};
use super::{State, Turn, evaluation};
use crate::ai::Generator;
use crate::ai::features::Features;
use crate::ai::nnue::spatial::Inputs;
use crate::ai::search::{Scored, Searchable};
use crate::ai::training::{Spatial, Trainable};
use crate::ai::weights::Weights;
use crate::rules::connect6::{Connect6, SPEC};
use crate::rules::grid::{Cell, Grid, Stone};
use crate::rules::{Game, Options, RuleError};

impl Trainable for State {
    const NETWORK: Weights = evaluation::WEIGHTS;
    /// Only the last is `mini`, whose games are long.
    const STARTS: usize = 32;
    const RANDOM_MOVES: std::ops::Range<usize> = 2..6;

    fn start(kind: usize, position: Option<&str>) -> Result<Self, RuleError> {
        let variant = (kind == Self::STARTS - 1).then_some("mini");
        Ok(Self::new(&Connect6::start(&SPEC.configure(variant, &Options::new())?, position)?))
    }

    /// Half of the first three turns fall anywhere near the middle.
    fn scatter(&self, rng: &mut Generator) -> Option<Turn> {
        let middle = self.windows.grid.size() / 2;
        let [first, second] = [2, 3].map(|reach| {
            let mut line = || rng.random_range(middle - reach..=middle + reach);
            Cell::new(line(), line())
        });
        let turn = self.decode(Self::code(Turn::of([first, second])))?.mv;
        (self.played.len() < 5 && rng.random()).then_some(turn)
    }

    fn head(&self) -> usize {
        self.head()
    }

    /// A line shares with those that give either colour the same shape. A crossing shares with itself under the other
    /// rule, and with those of the same two greatest grades.
    fn families(row: usize) -> Vec<usize> {
        const SHAPE: Features<2> = Features::first([2, SHAPES]);
        const GREATEST: Features<4> = SHAPE.then([2, 2, GRADES, GRADES]);
        const CROSSING: Features<5> = GREATEST.then([2, GRADES, GRADES, GRADES, GRADES]);
        if let Some(&[own, enemy]) = LINES.facts(row).as_deref() {
            vec![SHAPE.at([0, own]), SHAPE.at([1, enemy])]
        } else if let Some(&[rule, side, number]) = CROSSINGS.facts(row).as_deref() {
            let [a, b, c, d] = inputs::crossings().nth(number).unwrap_or_default();
            vec![GREATEST.at([rule, side, c, d]), CROSSING.at([side, a, b, c, d])]
        } else {
            Vec::new()
        }
    }
}

impl Spatial for State {
    fn view(&self) -> (&Grid, Stone, impl Fn(Cell) -> Inputs) {
        let reader = Reader::new(&self.windows, self.rule);
        (&self.windows.grid, self.turn, move |cell| reader.inputs(cell))
    }

    /// A block comes first. Otherwise the order is by chance, so that the policy learns both.
    fn show_stones(&mut self, turn: Turn, mut show: impl FnMut(&Self, Cell, Vec<Scored<Cell>>)) {
        let threats = self.enemy_threats();
        let choices = self.choices(&threats);
        let Some(second) = turn.second else { return show(self, turn.first, choices) };
        let mut stones = if self.key >> 63 == 0 { [turn.first, second] } else { [second, turn.first] };
        stones.sort_by_key(|stone| choices.iter().all(|choice| choice.mv != *stone));
        if !self.is_threatened() {
            show(self, stones[0], choices);
            self.after_stone(stones[0], |state| show(state, stones[1], state.choices(&threats.after_block(stones[0]))));
        }
    }
}
