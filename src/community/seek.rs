//! Seeks, and seating those of one pool.

use std::collections::HashMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Entrant, Terms, Ticket, form_tables, level_for};
use crate::session::{PlayerId, Timestamp};

/// A player's wish for a game. Seeks of one app with equal terms are a pool.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Seek {
    pub id: Uuid,
    pub status: SeekStatus,
    pub player: PlayerId,
    /// The seek waits until this player has one that names it back.
    #[schema(required)]
    pub partner: Option<PlayerId>,
    #[serde(flatten)]
    pub terms: Terms,
    /// The player's, when the seek was made.
    pub rating: i32,
    pub created_at: Timestamp,
    /// When AIs take the other seats, if nobody has been found.
    #[schema(required)]
    pub ai_at: Option<Timestamp>,
    pub expires_at: Timestamp,
    /// The game, once it is `matched`.
    #[schema(required)]
    pub session: Option<Uuid>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum SeekStatus {
    Open,
    Matched,
    Cancelled,
    Expired,
}

#[derive(Debug, PartialEq)]
pub struct Match {
    /// Indices in the pool, the one that waited longest first.
    pub seeks: Vec<usize>,
    /// In turn order, but for who moves first.
    pub table: Vec<Entrant>,
}

/// The games that the open seeks of one pool can begin `now`. A player has at most one seek in it.
pub fn match_seeks(pool: &[&Seek], seats: usize, now: Timestamp) -> Vec<Match> {
    let parties = parties(pool, now);
    let ticket = |party: &Vec<usize>| Ticket {
        rating: party.iter().map(|index| pool[*index].rating).sum::<i32>() / party.len() as i32,
        waited_ms: party.iter().map(|index| now.since(pool[*index].created_at)).min().unwrap_or(0),
        is_pair: party.len() == 2,
    };
    let tickets = parties.iter().map(ticket).collect_vec();
    let mut tables = form_tables(&tickets, seats);
    let mut is_seated = vec![false; parties.len()];
    tables.iter().flatten().for_each(|party| is_seated[*party] = true);
    let takes_ai = |party: usize| parties[party].iter().all(|index| pool[*index].ai_at.is_some_and(|at| at <= now));
    tables.extend((0..parties.len()).filter(|party| !is_seated[*party] && takes_ai(*party)).map(|party| vec![party]));
    let seat = |table: Vec<usize>| {
        let seeks = table.iter().flat_map(|party| &parties[*party]).copied().collect_vec();
        let ai = Entrant::Level(level_for(&pool[seeks[0]].terms.game, tickets[table[0]].rating));
        let (pairs, lone): (Vec<_>, Vec<_>) = table.iter().partition(|party| tickets[**party].is_pair);
        let mut lone = lone.into_iter().sorted_by_key(|party: &usize| tickets[*party].rating).collect_vec();
        // Of four, the strongest partners the weakest.
        lone.rotate_right(usize::from(seats == 4 && pairs.is_empty()));
        let players = pairs.into_iter().chain(lone).flat_map(|party| &parties[party]);
        let mut table =
            players.map(|index| Entrant::Player(pool[*index].player)).pad_using(seats, |_| ai).collect_vec();
        // So far partners are side by side, but they sit two apart.
        if seats == 4 {
            table.swap(1, 2);
        }
        Match { seeks, table }
    };
    tables.into_iter().map(seat).collect()
}

/// Those who are ready to play: lone players, and partners who have named each other.
fn parties(pool: &[&Seek], now: Timestamp) -> Vec<Vec<usize>> {
    let live = || pool.iter().enumerate().filter(|(_, seek)| now < seek.expires_at);
    let naming: HashMap<_, _> =
        live().filter_map(|(index, seek)| Some(((seek.player, seek.partner?), index))).collect();
    let party = |(index, seek): (usize, &&Seek)| match seek.partner {
        None => Some(vec![index]),
        Some(partner) => {
            naming.get(&(partner, seek.player)).filter(|other| index < **other).map(|other| vec![index, *other])
        }
    };
    live().filter_map(party).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::game;

    fn id(rating: i32) -> PlayerId {
        PlayerId(Uuid::from_u128(rating as u128))
    }

    /// A player's id is its rating.
    fn seek(rating: i32, partner: Option<i32>) -> Seek {
        Seek {
            id: Uuid::new_v4(),
            status: SeekStatus::Open,
            player: id(rating),
            partner: partner.map(id),
            terms: Terms::new(&game("junqi", "", ""), None, true, false),
            rating,
            created_at: Timestamp(0),
            ai_at: Some(Timestamp(500)),
            expires_at: Timestamp(900),
            session: None,
        }
    }

    /// Each seat's rating, or its level.
    fn tables(pool: &[Seek], now: i64) -> Vec<Vec<u128>> {
        let number = |entrant: &Entrant| match entrant {
            Entrant::Player(id) => id.0.as_u128(),
            Entrant::Level(level) => (*level).into(),
        };
        let matches = match_seeks(&pool.iter().collect_vec(), 4, Timestamp(now));
        matches.iter().map(|found| found.table.iter().map(number).collect()).collect()
    }

    #[test]
    fn four_strangers_make_even_teams() {
        let pool = [1520, 1500, 1590, 1560].map(|rating| seek(rating, None));
        assert_eq!(tables(&pool, 0), [[1590, 1520, 1500, 1560]]);
    }

    #[test]
    fn partners_sit_opposite_but_only_if_both_ask() {
        let mut pool = [seek(1500, None), seek(1900, Some(1100)), seek(1510, None), seek(1100, Some(1900))];
        assert_eq!(tables(&pool, 0), [[1900, 1500, 1100, 1510]]);
        pool[3].partner = Some(id(1500));
        assert!(tables(&pool, 0).is_empty());
    }

    #[test]
    fn ais_of_the_nearest_level_fill_in_between_the_wait_and_the_expiry() {
        // The partners alone would be nearest to levels 1 and 3.
        let pool = [seek(1200, Some(1440)), seek(1440, Some(1200)), seek(2400, None)];
        assert!(tables(&pool, 499).is_empty() && tables(&pool, 900).is_empty());
        assert_eq!(tables(&pool, 500), [[1200, 2, 1440, 2], [2400, 8, 8, 8]]);
    }
}
