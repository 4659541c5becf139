//! Ratings and leaderboards.

use super::{Row, StoreResult, Tables};
use crate::community::{Glicko, Rating, RatingChange};
use crate::session::{App, PlayerId};

const COLUMNS: &str = "rating, deviation, volatility, games, played_at";

#[derive(Debug, Clone, Copy)]
pub struct StandingQuery {
    pub game: &'static str,
    /// Only those whose rating was not provisional after their last game.
    pub is_established: bool,
    /// The rating and the player that the page before ended with.
    pub after: Option<(f64, PlayerId)>,
    pub limit: u32,
}

pub struct Standing {
    pub player: PlayerId,
    pub name: String,
    pub rating: Rating,
}

fn rating(row: &mut Row) -> StoreResult<Rating> {
    let glicko = Glicko { rating: row.take()?, deviation: row.take()?, volatility: row.take()? };
    Ok(Rating { glicko, games: row.take()?, played_at: row.take()? })
}

impl Tables<'_> {
    /// By game.
    pub fn ratings(self, player: PlayerId) -> StoreResult<Vec<(String, Rating)>> {
        let sql = format!("SELECT game, {COLUMNS} FROM ratings WHERE player = $1 ORDER BY game");
        self.all(&sql, &[&player], |row| Ok((row.take()?, rating(row)?)))
    }

    pub fn rating(self, player: PlayerId, game: &str) -> StoreResult<Rating> {
        let sql = format!("SELECT {COLUMNS} FROM ratings WHERE player = $1 AND game = $2");
        Ok(self.first(&sql, &[&player, &game], rating)?.unwrap_or(Rating::NEWCOMER))
    }

    pub fn put_rating(self, app: App, player: PlayerId, game: &str, rating: Rating) -> StoreResult<()> {
        let sql =
            "INSERT INTO ratings VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (player, game) DO UPDATE SET
                       is_established = $4, rating = $5, deviation = $6, volatility = $7, games = $8, played_at = $9";
        let Rating { glicko: Glicko { rating, deviation, volatility }, games, played_at } = &rating;
        let is_established = *deviation < Glicko::PROVISIONAL;
        self.execute(sql, &[&player, &game, &app, &is_established, rating, deviation, volatility, games, played_at])
    }

    pub fn add_rating_change(self, RatingChange { player, session, change, .. }: &RatingChange) -> StoreResult<()> {
        self.execute(
            "INSERT INTO rating_changes VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
            &[player, session, change],
        )
    }

    /// Best first, without those who are banned.
    pub fn standings(self, app: App, query: StandingQuery) -> StoreResult<Vec<Standing>> {
        let sql = format!(
            "SELECT player, name, {COLUMNS} FROM ratings JOIN players ON id = player
             WHERE ratings.app = $1 AND game = $2 AND (rating, player) < ($3, $4) AND NOT is_banned {}
             ORDER BY rating DESC, player DESC LIMIT $5",
            if query.is_established { "AND is_established" } else { "" }
        );
        let (below, player) = query.after.unwrap_or((f64::MAX, PlayerId(uuid::Uuid::max())));
        self.all(&sql, &[&app, &query.game, &below, &player, &query.limit], |row| {
            Ok(Standing { player: row.take()?, name: row.take()?, rating: rating(row)? })
        })
    }
}
