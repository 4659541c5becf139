//! A player's games.

use itertools::Itertools;

use super::{Row, StoreError, StoreResult, Tables};
use crate::community::GameRow;
use crate::session::{PlayerId, Status, Summary};

#[derive(Debug, Clone, Default)]
pub struct GameQuery {
    pub game: Option<&'static str>,
    pub status: Option<Status>,
    pub is_unfinished: bool,
    pub is_public: bool,
    /// Among games under way, whether the player is awaited.
    pub is_own_turn: Option<bool>,
    /// Only sessions numbered below this.
    pub before: Option<i64>,
    pub limit: u32,
}

impl GameQuery {
    /// Each combination has a statement of its own, so that it gets its own index.
    fn conditions(&self) -> String {
        let game = if self.game.is_some() { "seats.game = $2" } else { "CAST($2 AS TEXT) IS NULL" };
        let status = if self.status.is_some() { "status = $3" } else { "CAST($3 AS TEXT) IS NULL" };
        let turn = self.is_own_turn.map(|is_own| match is_own {
            true => "(awaited >> place) & 1 = 1",
            false => "(awaited >> place) & 1 = 0 AND awaited > 0",
        });
        let is_live = self.is_unfinished || turn.is_some() || self.status.is_some_and(|it| it != Status::Finished);
        // SQLite takes a partial index only for the very words of its condition, and prefers it for an equality.
        let live = is_live.then_some("NOT is_over AND is_over = FALSE");
        let public = self.is_public.then_some("is_public AND is_public = TRUE");
        [Some(game), Some(status), turn, live, public].into_iter().flatten().join(" AND ")
    }
}

fn game_row(row: &mut Row) -> StoreResult<(i64, GameRow)> {
    let (number, summary, place, awaited): (_, Summary, u8, u8) = (row.take()?, row.json()?, row.take()?, row.take()?);
    let seats = summary.seats.keys().copied().collect_vec();
    let you = *seats.get(usize::from(place)).ok_or_else(|| StoreError::damaged("a player's seat does not exist"))?;
    let to_move = (0..).zip(seats).filter(|(place, _)| awaited >> place & 1 == 1).map(|(_, seat)| seat).collect_vec();
    let game = GameRow {
        summary,
        you,
        your_turn: to_move.contains(&you),
        to_move,
        public: row.take()?,
        ply: row.take()?,
        updated_at: row.take()?,
        deadline: row.take()?,
        rating_change: row.take()?,
    };
    Ok((number, game))
}

impl Tables<'_> {
    /// Newest first, each with its number in order of creation, and with its players' names.
    pub fn games(self, player: PlayerId, query: &GameQuery) -> StoreResult<Vec<(i64, GameRow)>> {
        let sql = format!(
            "SELECT seats.number, summary, place, awaited, public, ply, updated_at, deadline, change
             FROM seats JOIN sessions ON id = seats.session
             LEFT JOIN rating_changes ON rating_changes.player = seats.player AND rating_changes.session = id
             WHERE seats.player = $1 AND {} AND seats.number < $4 ORDER BY seats.number DESC LIMIT $5",
            query.conditions()
        );
        let (status, before) = (query.status.map(<&str>::from), query.before.unwrap_or(i64::MAX));
        let mut page = self.all(&sql, &[&player, &query.game, &status, &before, &query.limit], game_row)?;
        let roster = self.roster(page.iter().flat_map(|(_, game)| game.summary.player_ids()))?;
        page.iter_mut().for_each(|(_, game)| roster.name(&mut game.summary.seats));
        Ok(page)
    }
}
