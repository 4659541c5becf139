//! Static tactics: the short wins and forced replies that are certain without a search.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::State;
use super::policy::are_linked;
use super::prospect::Threat;
use super::shapes::Shape;
use crate::ai::search::score;
use crate::rules::gomoku::renju;
use crate::rules::grid::{Cell, DIRECTIONS, Stone};

impl State {
    pub(super) fn is_allowed(&self, cell: Cell, stone: Stone) -> bool {
        !self.rule.restricts(stone)
            || !self.threats.verdict(cell, stone).is_suspect
            || renju::foul(&self.threats.grid, cell).is_none()
    }

    pub(super) fn is_legal(&self, cell: Cell) -> bool {
        self.threats.grid.is_empty(cell) && self.is_allowed(cell, self.turn)
    }

    /// The points where `stone` may play and would make `threat`.
    pub(super) fn playable(&self, stone: Stone, threat: Threat) -> impl Iterator<Item = Cell> + '_ {
        self.threats.points(stone, threat).filter(move |cell| self.is_allowed(*cell, stone))
    }

    /// The points, allowed or not, that stop every five that the enemy threatens.
    #[inline(always)]
    pub(super) fn blocks(&self) -> ArrayVec<Cell, 2> {
        let mut fives = self.threats.points(!self.turn, Threat::Five);
        let mut blocks = fives.next().map(|five| self.parries(five)).unwrap_or_default();
        fives.for_each(|five| blocks.retain(|block| self.parries(five).contains(block)));
        blocks
    }

    /// The point itself. In Caro, also the far end of a five that is shut at the other.
    fn parries(&self, five: Cell) -> ArrayVec<Cell, 2> {
        let (grid, enemy) = (&self.threats.grid, !self.turn);
        let far_end = || {
            let lines = DIRECTIONS.into_iter().zip(self.threats.prospect(five, enemy).shapes());
            let (direction, _) = lines.filter(|(_, shape)| *shape == Shape::Five).exactly_one().ok()?;
            let ends = [direction, -direction].map(|way| grid.reach(five, way, enemy).0);
            let is_shut = grid.run(five, direction, enemy) == 5 && ends.iter().any(|end| grid.stone(*end).is_some());
            ends.into_iter().find(|end| is_shut && grid.is_empty(*end))
        };
        std::iter::once(five).chain(self.rule.is_caro().then(far_end).flatten()).collect()
    }

    /// The score of a win or a loss that the threats alone prove.
    pub(super) fn certainty(&self) -> Option<i32> {
        let (own, enemy, threats) = (self.turn, !self.turn, &self.threats);
        if threats.count(own, Threat::Five) > 0 {
            return Some(score::win_in(1));
        }
        let has = |threat| threats.count(own, threat) > 0;
        match threats.count(enemy, Threat::Five) {
            0 if has(Threat::Winning) && self.playable(own, Threat::Winning).next().is_some() => Some(score::win_in(3)),
            // With no four to interpose, the enemy cannot stop two lines. Black's fouls could, so those are searched.
            0 if (has(Threat::FourThree) || has(Threat::DoubleThree)) && !self.rule.restricts(own) => {
                (!threats.has_at_least(enemy, Threat::Four)).then_some(score::win_in(5))
            }
            0 => None,
            _ if self.blocks().into_iter().any(|cell| self.is_allowed(cell, own)) => None,
            _ => Some(score::loss_in(2)),
        }
    }

    /// Visits the only points that do not lose by force, and says whether the position is that sharp.
    pub(super) fn forced_moves(&self, mut visit: impl FnMut(Cell)) -> bool {
        let (own, enemy) = (self.turn, !self.turn);
        for (stone, threat) in [(own, Threat::Five), (enemy, Threat::Five), (own, Threat::Winning)] {
            if self.threats.count(stone, threat) > 0 {
                let blocks = if stone == enemy { self.blocks() } else { ArrayVec::new() };
                let points = self.threats.points(stone, threat).filter(|_| blocks.is_empty());
                let legal = points.chain(blocks.clone()).filter(|cell| self.is_legal(*cell));
                if legal.map(&mut visit).count() > 0 || threat == Threat::Five {
                    return true;
                }
            }
        }
        // A white stone elsewhere could turn two false threes true, and so forbid such a point.
        let is_fragile = |cell: &Cell| {
            let shapes = self.threats.prospect(*cell, enemy).shapes();
            self.rule.restricts(enemy) && shapes.iter().filter(|shape| shape.is_open_three()).count() > 1
        };
        let dangers: ArrayVec<Cell, 8> =
            self.playable(enemy, Threat::Winning).filter(|cell| !is_fragile(cell)).take(8).collect();
        let Some(first) = dangers.first() else { return false };
        let blocks = self.spoilers(*first).filter(|cell| {
            self.threats.verdict(*cell, own).threat < Threat::Four
                && (self.rule.is_caro() || dangers[1..].iter().all(|it| are_linked(*cell, *it) || cell == it))
        });
        blocks
            .chain(self.threats.at_least(own, Threat::Four).cells())
            .filter(|cell| self.is_legal(*cell))
            .for_each(visit);
        true
    }

    /// Where a stone could stop the enemy from making a winning four on `point`.
    fn spoilers(&self, point: Cell) -> impl Iterator<Item = Cell> + '_ {
        let lines = DIRECTIONS.into_iter().zip(self.threats.prospect(point, !self.turn).shapes());
        let ways = lines.filter(|(_, shape)| *shape >= Shape::Four).flat_map(|(direction, _)| [direction, -direction]);
        std::iter::once(point).chain(ways.flat_map(move |way| self.open_stretch(point, way, self.turn)))
    }

    /// The points along `way` that bear on a five through `point`, as far as a wall or a `blocker`.
    pub(super) fn open_stretch(&self, point: Cell, way: isize, blocker: Stone) -> impl Iterator<Item = Cell> + '_ {
        let grid = &self.threats.grid;
        (1..=4 + isize::from(self.rule.is_caro()))
            .map(move |steps| point.step(way * steps))
            .take_while(move |cell| grid.is_on_board(*cell) && grid.stone(*cell) != Some(blocker))
    }
}
