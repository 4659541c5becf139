//! What a commit adds for a session that its app's feed follows: its seats' rows, and its news.

use rusqlite::{Connection, Result, params};
use uuid::Uuid;

use crate::community::Happening;
use crate::session::{Status, Timestamp};
use crate::store::tables::FeedRow;
use crate::store::{Commit, Following};

pub fn record(connection: &Connection, number: i64, commit: &Commit, following: &Following) -> Result<()> {
    if let Some(listing) = &commit.listing {
        let mut seat = connection.prepare_cached("REPLACE INTO seats VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)")?;
        let summary = &listing.summary;
        for (place, held) in (0..).zip(summary.seats.values()) {
            let is_over = summary.status == Status::Finished;
            seat.execute(params![commit.id, place, held.player, number, summary.game, is_over, listing.public])?;
        }
    }
    let mut publish = connection.prepare_cached("INSERT INTO feed VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6)")?;
    for FeedRow { kind, subject, is_rated, body } in following.news.iter().map(FeedRow::of) {
        publish.execute(params![commit.app, commit.head().at, kind, subject, is_rated, body])?;
    }
    Ok(())
}

/// Deletes a session's row with its seats and its review, and tells the feed if it was following.
pub fn delete_row(connection: &Connection, id: Uuid, at: Timestamp) -> Result<()> {
    let FeedRow { kind, body, .. } = FeedRow::of(&Happening::SessionDeleted { session: id });
    let sql =
        "INSERT INTO feed SELECT NULL, app, ?2, ?3, id, FALSE, ?4 FROM sessions WHERE id = ?1 AND ply IS NOT NULL";
    connection.prepare_cached(sql)?.execute(params![id, at, kind, body])?;
    connection.prepare_cached("DELETE FROM seats WHERE session = ?1")?.execute([id])?;
    connection.prepare_cached("DELETE FROM reviews WHERE session = ?1")?.execute([id])?;
    connection.prepare_cached("DELETE FROM sessions WHERE id = ?1")?.execute([id]).map(drop)
}
