//! VCF: victory by continuous fours, each of which leaves one reply, or two in Caro. It is Gomoku's quiescence search.

use arrayvec::ArrayVec;

use super::State;
use super::policy::are_linked;
use super::prospect::Threat;
use super::shapes::Shape;
use crate::ai::search::{Searchable, score};
use crate::rules::grid::{Cell, DIRECTIONS};

impl State {
    /// Whether a four on `point` would set up another four that is more than bare.
    fn has_sequel(&self, point: Cell) -> bool {
        let prospect = self.threats.prospect(point, self.turn);
        (0..4).filter(|direction| (Shape::OpenTwo..=Shape::Three).contains(&prospect.shape(*direction))).any(
            |direction| {
                let wanted = if prospect.shape(direction) == Shape::Three { Shape::OpenTwo } else { Shape::Four };
                let follows = |cell: Cell| {
                    let next = self.threats.prospect(cell, self.turn);
                    next.shape(direction) >= Shape::OpenTwo
                        && (0..4).any(|other| other != direction && next.shape(other) >= wanted)
                };
                [DIRECTIONS[direction], -DIRECTIONS[direction]]
                    .into_iter()
                    .any(|way| self.open_stretch(point, way, !self.turn).any(follows))
            },
        )
    }

    /// The first of a series of fours that wins, and the plies to five. Tries no new four once `nodes` reach `limit`.
    pub(super) fn vcf(&mut self, last: Option<Cell>, limit: u64, nodes: &mut u64) -> Option<(Cell, i32)> {
        for cell in self.promising_fours(last) {
            if *nodes >= limit {
                break;
            }
            *nodes += 1;
            self.play(cell);
            let plies = self.after_block(cell, limit, nodes);
            self.undo(cell);
            if let Some(plies) = plies {
                return Some((cell, plies + 1));
            }
        }
        None
    }

    /// The strongest first. After `last`, only those that it could have helped.
    fn promising_fours(&self, last: Option<Cell>) -> ArrayVec<Cell, 16> {
        let (own, threats) = (self.turn, &self.threats);
        if self.is_threatened() {
            return self
                .blocks()
                .into_iter()
                .filter(|block| threats.verdict(*block, own).threat >= Threat::Four)
                .collect();
        }
        // A bare four leads nowhere, unless its block is forbidden.
        let may_foul = self.rule.restricts(!own)
            && threats.count(!own, Threat::DoubleThree) + threats.count(!own, Threat::Winning) > 0;
        let classes = &[Threat::FourThree, Threat::FourAndMore, Threat::Four][..if may_foul { 3 } else { 2 }];
        let mut fours = ArrayVec::new();
        for threat in classes.iter().filter(|threat| threats.count(own, **threat) > 0) {
            let is_related = |cell: &Cell| {
                *threat == Threat::FourThree
                    || (last.is_none_or(|last| are_linked(last, *cell)) && (may_foul || self.has_sequel(*cell)))
            };
            let related = threats.points(own, *threat).filter(is_related).filter(|cell| self.is_allowed(*cell, own));
            fours.extend(related.take(fours.remaining_capacity()));
        }
        fours
    }

    /// The plies in which the mover, who faces the four made on `four`, loses to more fours.
    fn after_block(&mut self, four: Cell, limit: u64, nodes: &mut u64) -> Option<i32> {
        if let Some(score) = self.certainty() {
            return (score < 0).then(|| score::plies_to_end(score));
        }
        let mut longest = None;
        for block in self.blocks() {
            self.play(block);
            let plies = match self.certainty() {
                Some(score) => (score > 0).then(|| score::plies_to_end(score)),
                None => self.vcf(Some(four), limit, nodes).map(|(_, plies)| plies),
            };
            self.undo(block);
            longest = longest.max(Some(plies? + 1));
        }
        longest
    }
}
