//! Solves a subspace from those that it leads to.
//!
//! A move changes only the mover's men, unless it removes one. So all the quiet moves of the positions with one set of
//! waiting men lead into one row of the next table, and that row fits in the cache. The solvers work a row at a time,
//! and only a result has to travel far: to the position's own slot, by [`post`].

mod moving;
mod placing;
mod post;
mod row;

use std::panic::resume_unwind;

use itertools::Itertools;

use super::index::Table;
use super::subspace::{FEWEST_MEN, Subspace};

/// Up to `men` a side, in an order in which each needs only earlier ones. The subspaces of a group lead to one another,
/// so they are solved together. A placing subspace is a group by itself.
pub fn moving_groups(men: usize) -> impl Iterator<Item = Vec<Subspace>> {
    let both_ways = |more, fewer| [[more, fewer], [fewer, more]].into_iter().dedup().map(Subspace::moving).collect();
    (FEWEST_MEN..=men).flat_map(move |more| (FEWEST_MEN..=more).map(move |fewer| both_ways(more, fewer)))
}

/// The bytes that solving `group` takes, beside the tables that it reads.
pub fn memory(group: &[Subspace]) -> u64 {
    let bytes_a_slot = if group[0].is_moving() { 1 + size_of::<moving::Tally>() } else { 1 };
    let slots: usize = group.iter().map(|subspace| subspace.index().slots()).sum();
    (bytes_a_slot * slots + post::memory(slots)) as u64
}

/// The tables that solving `subspace` reads, beside those of its own group.
pub fn needs(subspace: Subspace) -> impl Iterator<Item = Subspace> {
    subspace.after_removal().into_iter().chain((!subspace.is_moving()).then(|| subspace.after_quiet_move()))
}

/// The values of each subspace of `group`. `solved` must give each table that it [`needs`].
pub fn solve<'a>(group: &[Subspace], threads: usize, solved: impl Fn(Subspace) -> Table<'a>) -> Vec<Vec<u8>> {
    let after_removal = |subspace: &Subspace| subspace.after_removal().map(&solved);
    match group {
        [placing] if !placing.is_moving() => {
            vec![placing::solve(*placing, solved(placing.after_quiet_move()), after_removal(placing), threads)]
        }
        _ => moving::solve(group.iter().map(|subspace| (*subspace, after_removal(subspace))), threads),
    }
}

/// Works on each item at once, the first on this thread.
pub fn on_threads<T: Send, R: Send>(mut items: impl Iterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    std::thread::scope(|scope| {
        let first = items.next();
        let others: Vec<_> = items.map(|item| scope.spawn(|| work(item))).collect();
        let others = others.into_iter().map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
        first.map(&work).into_iter().chain(others).collect()
    })
}
