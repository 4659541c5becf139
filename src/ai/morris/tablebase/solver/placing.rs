//! The placing phase has no cycles, so one pass back from the next ply solves a subspace.

use multiversion::multiversion;

use super::post::{Outbox, Post};
use super::row::Row;
use crate::ai::morris::tablebase::index::{Index, Table};
use crate::ai::morris::tablebase::subspace::Subspace;
use crate::ai::morris::tablebase::value::{Merit, Value};
use crate::rules::morris::board::{self, Points};

struct Ply<'a> {
    index: Index,
    /// The same positions by the waiting side's men, as the next ply's table has them.
    by_waiting: Index,
    /// The mover's men in each slot of a row, before it places one and after.
    before: Vec<Points>,
    after: Vec<Points>,
    after_removal: Option<Table<'a>>,
}

pub fn solve(subspace: Subspace, next: Table, after_removal: Option<Table>, threads: usize) -> Vec<u8> {
    let (index, by_waiting) = (subspace.index(), Index::new([subspace.men[1], subspace.men[0]]));
    let ply = Ply { index, by_waiting, before: by_waiting.row(), after: next.index.row(), after_removal };
    let mut values = vec![Value::DRAW.0; index.slots()];
    let rows = next.index.leaders().iter().zip(next.values.chunks(next.index.row_length));
    Post::new(threads)
        .run(rows, &mut values, |(waiting, replies), _, outbox| solve_row(&ply, *waiting, replies, outbox));
    values
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn solve_row(ply: &Ply, waiting: Points, replies: &[u8], outbox: &mut Outbox) {
    let (row, ranks, mut best) = (Row::new(waiting), ply.by_waiting.others, vec![Merit::NONE; ply.before.len()]);
    // By slot: the men that would have closed a mill, and its merit.
    let mut mills = vec![(0, Merit::NONE); ply.after.len()];
    for closed in row.mills(&ply.after, ply.after_removal) {
        mills[closed.slot as usize] = (row.gaps.squeeze(closed.in_mills), closed.merit);
    }
    for ((men, reply), (in_mills, by_removal)) in ply.after.iter().zip(replies).zip(mills) {
        let merits = [Merit::of(Value(*reply)), by_removal];
        for placed in board::each(*men) {
            let best = &mut best[ranks.of(men ^ 1 << placed)];
            *best = (*best).max(merits[(in_mills >> placed & 1) as usize]);
        }
    }
    for (men, best) in ply.before.iter().zip(best) {
        row.send(&ply.index, row.gaps.spread(*men), best.value(), outbox);
    }
}
