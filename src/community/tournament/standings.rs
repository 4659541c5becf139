//! Points, tie-breaks and ranks.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use super::{Format, Game, Number, Tournament};

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[schema(as = TournamentStanding)]
pub struct Standing {
    /// Shared by those whom no tie-break parts.
    pub rank: usize,
    pub entrant: usize,
    pub name: String,
    /// One for a win or each game of a bye, and a half for a draw.
    pub points: f64,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub tie_breaks: TieBreaks,
}

/// They apply in this order, and then the number of wins. A bye counts as meeting an entrant with one's own points.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct TieBreaks {
    /// In a Swiss: the sum of the opponents' points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub buchholz: Option<f64>,
    /// The sum of each opponent's points times the points scored against it.
    pub sonneborn_berger: f64,
    /// The points scored against those who are still level, if they have all met.
    pub head_to_head: f64,
}

/// In half points, which add up exactly.
#[derive(Default)]
struct Tally {
    /// By opponent, with `None` for a bye.
    against: BTreeMap<Option<Number>, u32>,
    /// Losses, draws and wins.
    counts: [u32; 3],
    total: u32,
}

pub struct Scores {
    format: Format,
    tallies: BTreeMap<Number, Tally>,
}

pub fn points(half_points: u32) -> f64 {
    f64::from(half_points) / 2.0
}

impl Scores {
    pub fn new(tournament: &Tournament, games: &[Game]) -> Self {
        let mut tallies: BTreeMap<_, _> = tournament.field().into_iter().map(|it| (it, Tally::default())).collect();
        for (game, verdict) in games.iter().filter_map(|game| Some((game, game.verdict()?))) {
            let sides = [Some(game.first), game.second];
            for (side, scored) in verdict.half_points().into_iter().enumerate() {
                let Some(tally) = sides[side].and_then(|number| tallies.get_mut(&number)) else { continue };
                *tally.against.entry(sides[1 - side]).or_default() += scored;
                tally.counts[scored as usize] += u32::from(game.second.is_some());
                tally.total += scored;
            }
        }
        Self { format: tournament.regulations.format, tallies }
    }

    /// What each entrant has scored against each that it has met.
    pub fn cross_table(&self) -> BTreeMap<Number, BTreeMap<Number, f64>> {
        let row =
            |tally: &Tally| tally.against.iter().filter_map(|(other, it)| Some(((*other)?, points(*it)))).collect();
        self.tallies.iter().map(|(number, tally)| (*number, row(tally))).collect()
    }

    /// Its total and Buchholz in halves, and its Sonneborn-Berger in quarters.
    fn merit(&self, tally: &Tally) -> [u32; 3] {
        let total_of = |other: &Option<Number>| other.and_then(|it| self.tallies.get(&it)).unwrap_or(tally).total;
        let buchholz = if self.format == Format::Swiss { tally.against.keys().map(total_of).sum() } else { 0 };
        [tally.total, buchholz, tally.against.iter().map(|(other, scored)| total_of(other) * scored).sum()]
    }

    /// Best first.
    pub fn standings(&self, name_of: impl Fn(Number) -> String) -> Vec<Standing> {
        let by_merit = self.tallies.iter().into_group_map_by(|(_, tally)| self.merit(tally));
        let mut rows = Vec::new();
        for (merit, level) in &by_merit {
            let among = |(own, tally): &(&Number, &Tally)| {
                let others = level.iter().filter(|(other, _)| other != own);
                others.map(|(other, _)| tally.against.get(&Some(**other))).sum::<Option<u32>>()
            };
            let head_to_head = level.iter().map(among).collect::<Option<Vec<_>>>().unwrap_or(vec![0; level.len()]);
            let key = |tally: &Tally, direct: u32| (*merit, direct, tally.counts[2]);
            rows.extend(level.iter().zip(head_to_head).map(|((number, it), direct)| (key(it, direct), **number, *it)));
        }
        rows.sort_by_key(|(key, number, _)| (Reverse(*key), *number));
        let standings = rows.iter().map(|(key @ ([total, buchholz, quarters], direct, _), number, tally)| Standing {
            rank: 1 + rows.partition_point(|(other, ..)| other > key),
            entrant: *number,
            name: name_of(*number),
            points: points(*total),
            wins: tally.counts[2],
            draws: tally.counts[1],
            losses: tally.counts[0],
            tie_breaks: TieBreaks {
                buchholz: (self.format == Format::Swiss).then(|| points(*buchholz)),
                sonneborn_berger: f64::from(*quarters) / 4.0,
                head_to_head: points(*direct),
            },
        });
        standings.collect()
    }
}
