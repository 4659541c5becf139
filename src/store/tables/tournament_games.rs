//! The games of tournaments, and what has become of their sessions.

use uuid::Uuid;

use super::values::Json;
use super::{Row, StoreResult, Tables, unless_damaged};
use crate::community::tournament::{Game, Report};
use crate::rules::{Outcome, Reason};
use crate::session::Summary;

/// The live games whose sessions have finished or been deleted. One that is yet to be created still has its pairing.
pub(super) const ENDED: &str = "FROM tournament_games LEFT JOIN sessions ON sessions.id = live
    WHERE live IS NOT NULL AND (sessions.status = 'finished'
        OR (sessions.id IS NULL AND NOT EXISTS (SELECT 1 FROM pairings WHERE session = live)))";

fn report(row: &mut Row) -> StoreResult<Report> {
    let (session, ply) = (row.take()?, row.take::<Option<u32>>()?);
    let summary = unless_damaged(row.take::<Option<Json<Summary>>>())?.flatten();
    let outcome =
        summary.and_then(|Json(summary)| summary.result_by_origin()).unwrap_or(Outcome::draw(Reason::Aborted));
    Ok(Report { session, outcome, ply: ply.unwrap_or(0) as usize })
}

impl Tables<'_> {
    pub fn put_tournament_game(self, tournament: Uuid, game: &Game) -> StoreResult<()> {
        let sql = "INSERT INTO tournament_games VALUES ($1, $2, $3, $4, $5)
                   ON CONFLICT (tournament, number) DO UPDATE SET live = $4, body = $5";
        let live = game.session.filter(|_| game.is_live);
        self.execute(sql, &[&tournament, &(game.number as i64), &(game.round as i64), &live, &Json(game)])
    }

    pub fn tournament_game(self, tournament: Uuid, number: usize) -> StoreResult<Option<Game>> {
        let sql = "SELECT body FROM tournament_games WHERE tournament = $1 AND number = $2";
        self.first(sql, &[&tournament, &(number as i64)], Row::json)
    }

    pub fn round(self, tournament: Uuid, round: usize) -> StoreResult<Vec<Game>> {
        let sql = "SELECT body FROM tournament_games WHERE tournament = $1 AND round = $2 ORDER BY number";
        self.all(sql, &[&tournament, &(round as i64)], Row::json)
    }

    /// Up to `limit` after number `after`. A session is left out until it exists, so that nobody is sent to it too soon.
    pub fn tournament_games(self, tournament: Uuid, after: usize, limit: u32) -> StoreResult<Vec<Game>> {
        let sql = "SELECT body, live IS NOT NULL AND NOT EXISTS (SELECT 1 FROM sessions WHERE id = live)
                   FROM tournament_games WHERE tournament = $1 AND number > $2 ORDER BY number LIMIT $3";
        self.all(sql, &[&tournament, &(after as i64), &limit], |row| {
            let (game, is_missing): (Game, bool) = (row.json()?, row.take()?);
            Ok(Game { session: game.session.filter(|_| !is_missing), ..game })
        })
    }

    pub fn reports(self, tournament: Uuid) -> StoreResult<Vec<Report>> {
        self.all(&format!("SELECT live, ply, summary {ENDED} AND tournament = $1"), &[&tournament], report)
    }
}
