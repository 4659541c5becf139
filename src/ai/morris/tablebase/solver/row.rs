//! The positions that have one set of waiting men, before and after the mover's move.

use super::post::Outbox;
use crate::ai::morris::lines;
use crate::ai::morris::tablebase::index::{Index, Table};
use crate::ai::morris::tablebase::subsets::Gaps;
use crate::ai::morris::tablebase::symmetry::{SYMMETRIES, Symmetry};
use crate::ai::morris::tablebase::value::{Merit, Value};
use crate::rules::morris::board::{self, Layout::Plain, Points};

pub struct Row {
    pub waiting: Points,
    pub gaps: Gaps,
    images: [Points; SYMMETRIES],
}

/// The mover's men when one of them has just closed a mill.
pub struct Closed {
    /// In the row.
    pub slot: u32,
    pub men: Points,
    pub in_mills: Points,
    /// With the best removal.
    pub merit: Merit,
}

impl Row {
    #[inline(always)]
    pub fn new(waiting: Points) -> Self {
        Self { waiting, gaps: Gaps::among(waiting), images: Symmetry::images(waiting) }
    }

    /// Those of `arrivals` that hold a mill, in order. With no table to go on to, a removal ends the game.
    #[inline(always)]
    pub fn mills(&self, arrivals: &[Points], after_removal: Option<Table>) -> Vec<Closed> {
        let merit = if after_removal.is_some() { Merit::NONE } else { Merit::of(Value::ending_in(0)) };
        let mut mills = Vec::with_capacity(arrivals.len());
        for (arrival, slot) in arrivals.iter().zip(0..) {
            let men = self.gaps.spread(*arrival);
            let in_mills = lines::in_mills(men);
            push_if(&mut mills, Closed { slot, men, in_mills, merit }, in_mills != 0);
        }
        let Some(Table { index, values }) = after_removal else { return mills };
        for victim in board::each(Plain.removable(self.waiting)) {
            let slot = index.slots_against(self.waiting ^ 1 << victim);
            for closed in &mut mills {
                closed.merit = closed.merit.max(Merit::of(Value(values[slot(closed.men)])));
            }
        }
        mills
    }

    /// Sends the value of the position in which `men` are to move.
    #[inline(always)]
    pub fn send(&self, index: &Index, men: Points, value: Value, outbox: &mut Outbox) {
        for slot in index.every_slot(men, &self.images) {
            outbox.send(slot, value);
        }
    }
}

/// With no branch, which would often be mispredicted.
#[inline(always)]
pub fn push_if<T>(list: &mut Vec<T>, item: T, is_wanted: bool) {
    let length = list.len();
    list.push(item);
    list.truncate(length + usize::from(is_wanted));
}
