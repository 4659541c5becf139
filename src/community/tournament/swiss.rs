//! Swiss pairing, as a maximum-weight matching. Nobody meets twice, and nobody has two byes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use mwmatching::{Matching, SENTINEL};

use super::{Game, Number};

/// Each cost outweighs the next: meeting across score groups, both being due the same seat, and straying from the Dutch
/// order, in which a group's top half meets its bottom half.
const GROUP_COST: usize = 100_000;
const SEAT_COST: usize = 1_000;
/// It keeps the weights, which the solver doubles, well within an `i32`.
const WIDEST_GAP: usize = 40;
const CEILING: usize = (WIDEST_GAP * WIDEST_GAP + 1) * GROUP_COST;

#[derive(Default)]
struct Record {
    half_points: u32,
    /// Games in the first seat, less those in the second.
    balance: i32,
    was_first_last: Option<bool>,
    /// With `None` for a bye.
    met: HashSet<Option<Number>>,
}

impl Record {
    /// The lower, the more it is due the first seat.
    fn lead_in_seats(&self) -> (i32, i32) {
        (self.balance, self.was_first_last.map_or(0, |was_first| if was_first { 1 } else { -1 }))
    }
}

fn records(active: &[Number], games: &[Game]) -> BTreeMap<Number, Record> {
    let mut records: BTreeMap<_, _> = active.iter().map(|number| (*number, Record::default())).collect();
    for game in games {
        let (sides, points) = ([Some(game.first), game.second], game.verdict().map(|it| it.half_points()));
        for side in 0..2 {
            let Some(record) = sides[side].and_then(|number| records.get_mut(&number)) else { continue };
            record.half_points += points.map_or(0, |points| points[side]);
            record.met.insert(sides[1 - side]);
            if game.second.is_some() {
                record.balance += if side == 0 { 1 } else { -1 };
                record.was_first_last = Some(side == 0);
            }
        }
    }
    records
}

/// The best placed come first, and a bye last. Empty if not everyone can be paired.
pub fn pair(active: &[Number], games: &[Game]) -> Vec<(Number, Option<Number>)> {
    let ranked = records(active, games).into_iter().sorted_by_key(|(_, it)| Reverse(it.half_points)).collect_vec();
    let size = ranked.len();
    // Each one's score group, with that group's size.
    let groups = ranked.chunk_by(|(_, one), (_, other)| one.half_points == other.half_points).enumerate();
    let groups = groups.flat_map(|(group, members)| members.iter().map(move |_| (group, members.len()))).collect_vec();
    let cost = |upper: usize, lower: usize| {
        let (group, members) = groups[upper];
        let gap_to = |other: usize| (other - group).min(WIDEST_GAP).pow(2) * GROUP_COST;
        let Some((_, other)) = ranked.get(lower) else { return gap_to(groups[size - 1].0) + lower - upper };
        let (own, theirs) = (ranked[upper].1.balance, other.balance);
        let clash = if own * theirs > 0 { own.abs().min(theirs.abs()).min(8).pow(2) as usize * SEAT_COST } else { 0 };
        let ideal = if groups[lower].0 == group { members / 2 } else { 1 };
        gap_to(groups[lower].0) + clash + (lower - upper).abs_diff(ideal)
    };
    // In an odd field, one more vertex stands for the bye.
    let number_at = |place: usize| ranked.get(place).map(|(number, _)| *number);
    let places = size.next_multiple_of(2);
    let pairs = (0..places).flat_map(|upper| (upper + 1..places).map(move |lower| (upper, lower)));
    let allowed = pairs.filter(|(upper, lower)| !ranked[*upper].1.met.contains(&number_at(*lower)));
    let edges = allowed.map(|(upper, lower)| (upper, lower, (CEILING - cost(upper, lower)) as i32)).collect_vec();
    if size < 2 || edges.is_empty() {
        return Vec::new();
    }
    let mates = Matching::new(edges).max_cardinality().solve();
    if mates.len() < places || mates.contains(&SENTINEL) {
        return Vec::new();
    }
    let boards = mates.into_iter().enumerate().filter(|(upper, lower)| upper < lower);
    let seat = |(board, (upper, lower)): (usize, (usize, usize))| {
        let (one, own) = &ranked[upper];
        match ranked.get(lower) {
            // Between equals, the boards take turns.
            Some((other, theirs)) if (own.lead_in_seats(), board % 2) > (theirs.lead_in_seats(), 0) => {
                (*other, Some(*one))
            }
            _ => (*one, number_at(lower)),
        }
    };
    boards.sorted_by_key(|(_, lower)| *lower == size).enumerate().map(seat).collect()
}
