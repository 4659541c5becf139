//! Retrograde analysis: settle removals from the smaller tables, then walk backwards one ply at a time.
//!
//! What is still open when no ending is left to walk back from is a draw.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use multiversion::multiversion;

use super::post::{Outbox, Post};
use super::row::{Row, push_if};
use crate::ai::morris::lines::{self, Lines, SLIDE_ENDS};
use crate::ai::morris::tablebase::index::{Index, Table};
use crate::ai::morris::tablebase::subspace::{FEWEST_MEN, Subspace};
use crate::ai::morris::tablebase::value::{Merit, Value};
use crate::rules::bits;
use crate::rules::morris::board::{self, ALL, Points};

/// What is known of a position's moves.
#[derive(Clone, Copy)]
pub struct Tally {
    best: Merit,
    open: u8,
}

impl Tally {
    /// A win may yet be shortened.
    #[inline(always)]
    fn is_decided(self) -> bool {
        (self.best > Merit::DRAW) | ((self.open == 0) & (self.best < Merit::DRAW))
    }
}

/// How one side moves.
struct Mover {
    index: Index,
    /// Of the table that its quiet moves lead to. The tallies are in this order too.
    next: Index,
    /// Its men in each slot of a row of `next`.
    men: Vec<Points>,
    flies: bool,
    /// The longest ending so far, as a [`Value`].
    longest: AtomicU8,
}

pub fn solve<'a>(group: impl Iterator<Item = (Subspace, Option<Table<'a>>)>, threads: usize) -> Vec<Vec<u8>> {
    let (mut post, mut sides, mut values) = (Post::new(threads), Vec::new(), Vec::new());
    for (subspace, after_removal) in group {
        let (index, next) = (subspace.index(), subspace.after_quiet_move().index());
        let mover = Mover { index, next, men: next.row(), flies: subspace.men[0] == FEWEST_MEN, longest: 0.into() };
        let (mut tallies, mut own) = (vec![Tally { best: Merit::NONE, open: 0 }; next.slots()], vec![0; index.slots()]);
        let rows = next.leaders().iter().zip(tallies.chunks_mut(next.row_length));
        post.run(rows, &mut own, |(waiting, tallies), _, outbox| {
            start(&mover, *waiting, after_removal, tallies, outbox)
        });
        sides.push((mover, tallies));
        values.push(own);
    }
    let mut ending = Value::ending_in(0);
    while sides.iter().any(|(mover, _)| mover.longest.load(Relaxed) >= ending.0) {
        for (mover, tallies) in &mut sides {
            let length = mover.next.row_length;
            let rows = mover.next.leaders().iter().zip(tallies.chunks_mut(length)).enumerate();
            // With equal sides, quiet moves lead back into the one table.
            let (own, other) = values.split_first_mut().expect("a group is not empty");
            post.run(rows, own, |(class, (waiting, tallies)), own, outbox| {
                let replies = &other.first().map_or(own, Vec::as_slice)[class * length..][..length];
                step_back(mover, *waiting, replies, ending, tallies, outbox);
            });
            values.reverse();
        }
        ending = Value(ending.0.checked_add(1).expect("no ending takes 255 plies"));
    }
    values
}

/// Counts each position's moves, and settles those that close a mill.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn start(mover: &Mover, waiting: Points, after_removal: Option<Table>, tallies: &mut [Tally], outbox: &mut Outbox) {
    let (row, mut news) = (Row::new(waiting), Vec::new());
    for (tally, men) in tallies.iter_mut().zip(&mover.men) {
        let men = row.gaps.spread(*men);
        let empty = ALL ^ men ^ waiting;
        let slides = Lines::of(men).slides(Lines::of(empty));
        tally.open = if mover.flies { men.count_ones() * empty.count_ones() } else { slides.count_ones() } as u8;
    }
    for closed in row.mills(&mover.men, after_removal) {
        mover.take_back(
            &row,
            closed.men,
            closed.in_mills,
            #[inline(always)]
            |slot| {
                let Tally { best, open } = tallies[slot];
                tallies[slot] = Tally { best: best.max(closed.merit), open: open - 1 };
            },
        );
    }
    for (slot, tally) in tallies.iter().enumerate() {
        push_if(&mut news, slot as u32, tally.is_decided());
    }
    mover.send(&row, &news, tallies, outbox);
}

/// Settles the quiet moves that lead to `ending`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn step_back(
    mover: &Mover,
    waiting: Points,
    replies: &[u8],
    ending: Value,
    tallies: &mut [Tally],
    outbox: &mut Outbox,
) {
    let mut found = memchr::memchr_iter(ending.0, replies).peekable();
    if found.peek().is_none() {
        return;
    }
    let (row, merit, mut slots) = (Row::new(waiting), Merit::of(ending), Vec::with_capacity(replies.len() / 4));
    for arrival in found {
        let men = row.gaps.spread(mover.men[arrival]);
        // A man that arrived in a mill would have removed one.
        mover.take_back(
            &row,
            men,
            men & !lines::in_mills(men),
            #[inline(always)]
            |slot| slots.push(slot as u32),
        );
    }
    // In a loop of their own, the tallies' cache misses overlap.
    let mut news = 0;
    for at in 0..slots.len() {
        let Tally { best, open } = tallies[slots[at] as usize];
        let tally = Tally { best: best.max(merit), open: open - 1 };
        let was_won_sooner = (best > Merit::DRAW) & (best >= merit);
        (tallies[slots[at] as usize], slots[news]) = (tally, slots[at]);
        news += usize::from(tally.is_decided() & !was_won_sooner);
    }
    mover.send(&row, &slots[..news], tallies, outbox);
}

impl Mover {
    /// Visits the slot of each position from which one of `arrivals` came to make `men`.
    #[inline(always)]
    fn take_back(&self, row: &Row, men: Points, arrivals: Points, mut visit: impl FnMut(usize)) {
        let empty = ALL ^ men ^ row.waiting;
        let slot = |ends: Points| self.next.others.of(row.gaps.squeeze(men ^ ends));
        if self.flies {
            for to in board::each(arrivals) {
                board::each(empty).for_each(|from| visit(slot(1 << from | 1 << to)));
            }
        } else {
            for slide in bits::places(Lines::of(arrivals).slides(Lines::of(empty))) {
                visit(slot(SLIDE_ENDS[slide]));
            }
        }
    }

    #[inline(always)]
    fn send(&self, row: &Row, slots: &[u32], tallies: &[Tally], outbox: &mut Outbox) {
        let mut longest = 0;
        for slot in slots {
            let value = tallies[*slot as usize].best.value();
            row.send(&self.index, row.gaps.spread(self.men[*slot as usize]), value, outbox);
            longest = longest.max(value.0);
        }
        if longest > self.longest.load(Relaxed) {
            self.longest.fetch_max(longest, Relaxed);
        }
    }
}
