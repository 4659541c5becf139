//! Forming tables from a pool, by rating. Whoever has waited longest chooses first, within a window that widens.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::Itertools;

/// How far from its own rating a ticket looks at first, and how much further each second.
const FIRST_WINDOW: u64 = 100;
const WIDENING_A_SECOND: u64 = 50;

/// One player, or two partners at their mean rating.
#[derive(Debug, Clone, Copy)]
pub struct Ticket {
    pub rating: i32,
    pub waited_ms: u64,
    pub is_pair: bool,
}

impl Ticket {
    fn window(self) -> u64 {
        FIRST_WINDOW + WIDENING_A_SECOND * self.waited_ms / 1_000
    }
}

/// The tickets still waiting, as ratings with indices: lone players, and pairs.
type Waiting = [BTreeSet<(i32, usize)>; 2];

/// Each table is the indices of tickets that fill `seats`, the one that waited longest first.
pub fn form_tables(tickets: &[Ticket], seats: usize) -> Vec<Vec<usize>> {
    let place = |index: usize| (usize::from(tickets[index].is_pair), (tickets[index].rating, index));
    let mut waiting = Waiting::default();
    (0..tickets.len()).map(place).for_each(|(kind, entry)| _ = waiting[kind].insert(entry));
    let mut tables = Vec::new();
    for first in (0..tickets.len()).sorted_by_key(|index| Reverse(tickets[*index].waited_ms)) {
        let (kind, entry) = place(first);
        if !waiting[kind].remove(&entry) {
            continue;
        }
        match closest_company(&waiting, tickets[first], seats - 1 - kind) {
            Some(company) => {
                company.iter().copied().map(place).for_each(|(kind, entry)| _ = waiting[kind].remove(&entry));
                tables.push([vec![first], company].concat());
            }
            // It may yet fill a table whose ratings lie round a later ticket's.
            None => _ = waiting[kind].insert(entry),
        }
    }
    tables
}

/// Of the ways to fill `seats` within `ticket`'s window, the one whose furthest rating is nearest.
fn closest_company([lone, pairs]: &Waiting, ticket: Ticket, seats: usize) -> Option<Vec<usize>> {
    let with_pairs = |count: usize| Some([nearest(pairs, ticket, count)?, nearest(lone, ticket, seats - 2 * count)?]);
    let ways = (0..=seats / 2).filter_map(with_pairs).map(|way| way.concat());
    let best = ways.min_by_key(|way| way.iter().map(|(gap, _)| *gap).max())?;
    Some(best.into_iter().map(|(_, index)| index).collect())
}

/// Gaps in rating with indices, if as many as `count` are within `ticket`'s window.
fn nearest(waiting: &BTreeSet<(i32, usize)>, ticket: Ticket, count: usize) -> Option<Vec<(u64, usize)>> {
    let gap = |(rating, index): &(i32, usize)| (u64::from(rating.abs_diff(ticket.rating)), *index);
    let (below, above) = (waiting.range(..(ticket.rating, 0)).rev(), waiting.range((ticket.rating, 0)..));
    let within = below.map(gap).merge(above.map(gap)).take_while(|(gap, _)| *gap <= ticket.window());
    Some(within.take(count).collect_vec()).filter(|found| found.len() == count)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lone(rating: i32, waited_ms: u64) -> Ticket {
        Ticket { rating, waited_ms, is_pair: false }
    }

    #[test]
    fn the_nearest_rating_is_taken_once_the_longer_wait_has_widened_its_window() {
        let pool = |waited_ms| [lone(1500, waited_ms), lone(2100, 0), lone(1900, 0)];
        assert_eq!(form_tables(&pool(5_900), 2), [[0; 2]; 0]);
        assert_eq!(form_tables(&pool(6_000), 2), [[0, 2]]);
    }

    #[test]
    fn a_pair_is_never_split_to_fill_a_table() {
        let pair = Ticket { is_pair: true, ..lone(1540, 0) };
        assert_eq!(form_tables(&[lone(1500, 9), lone(1501, 0), lone(1502, 0), pair], 4), [[0, 3, 1]]);
        assert_eq!(form_tables(&[lone(1500, 9), pair, pair], 4), [[1, 2]]);
    }

    proptest::proptest! {
        #[test]
        fn every_table_is_full_and_close_and_nobody_sits_twice(
            pool in proptest::collection::vec((1000..2000, 0..9_000u64, proptest::bool::ANY), 0..60),
            has_teams in proptest::bool::ANY,
        ) {
            let ticket = |(rating, waited_ms, is_pair)| Ticket { rating, waited_ms, is_pair: is_pair && has_teams };
            let (tickets, seats) = (pool.into_iter().map(ticket).collect_vec(), if has_teams { 4 } else { 2 });
            let tables = form_tables(&tickets, seats);
            let fits = |one: Ticket, other: Ticket| u64::from(one.rating.abs_diff(other.rating)) <= one.window();
            assert!(tables.iter().flatten().all_unique());
            for table in &tables {
                assert_eq!(table.iter().map(|index| 1 + usize::from(tickets[*index].is_pair)).sum::<usize>(), seats);
                assert!(table.iter().all(|index| fits(tickets[table[0]], tickets[*index])));
            }
            let left = (0..tickets.len()).filter(|index| !tables.iter().flatten().contains(index));
            assert!(has_teams || left.permutations(2).all(|two| !fits(tickets[two[0]], tickets[two[1]])));
        }
    }
}
