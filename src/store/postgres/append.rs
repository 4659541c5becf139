//! Adding events to a log, in one statement: the session's row settles a race, and only its winner inserts.

use itertools::Itertools;
use tokio_postgres::types::ToSql;

use super::Cluster;
use crate::session::Status;
use crate::store::tables::FeedRow;
use crate::store::{Commit, Following, Head, StoreResult, codec};

const CREATE: &str = "
    INSERT INTO sessions (id, seq, updated_at, due_at, status, ended_at, summary, public, ply, awaited, deadline, app, game)
    VALUES ($1, $2::bigint + cardinality($3::text[]), $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14) ON CONFLICT DO NOTHING";
const EXTEND: &str = "
    UPDATE sessions SET seq = $2::bigint + cardinality($3::text[]), updated_at = $4, due_at = $5,
        status = coalesce($6, status), ended_at = coalesce($7, ended_at), summary = coalesce($8, summary),
        public = coalesce($9, public), ply = $10, awaited = $11, deadline = $12
    WHERE id = $1 AND seq = $2 AND app = $13 AND updated_at = $14";
/// For a session that its app's feed follows.
const FOLLOW: &str = ",
    seated AS (
        INSERT INTO seats SELECT id, place - 1, player, number, game, status = 'finished', public
        FROM head, unnest($15::uuid[]) WITH ORDINALITY AS seat (player, place)
        ON CONFLICT (session, place) DO UPDATE SET
            player = excluded.player, is_over = excluded.is_over, is_public = excluded.is_public),
    told AS (
        INSERT INTO feed (app, at, kind, subject, is_rated, body) SELECT $13, $4, kind, id, is_rated, body
        FROM head, unnest($16::text[], $17::boolean[], $18::text[]) WITH ORDINALITY AS news (kind, is_rated, body, place)
        ORDER BY place)";

impl Cluster {
    /// Returns whether it won.
    pub(super) async fn append(&self, commit: &Commit) -> StoreResult<bool> {
        let (after, updated_at, due_at) =
            (i64::from(commit.after.seq), commit.head().at.0, commit.due_at.map(|time| time.0));
        let bodies = commit.events.iter().map(codec::encode).collect_vec();
        let (summary, public) = commit.listing.as_ref().map(|listing| (&listing.summary, listing.public)).unzip();
        let (status, encoded) = (summary.map(|summary| <&str>::from(summary.status)), summary.map(codec::encode));
        let ended_at = summary.filter(|summary| summary.status == Status::Finished).map(|_| updated_at);
        let ([ply, awaited, deadline], app) = (Following::progress(&commit.following), commit.app.as_str());
        let (head, last): (_, &(dyn ToSql + Sync)) = match summary.filter(|_| commit.after == Head::EMPTY) {
            Some(summary) => (CREATE, &summary.game),
            None => (EXTEND, &commit.after.at.0),
        };
        let mut params: Vec<&(dyn ToSql + Sync)> = vec![&commit.id, &after, &bodies, &updated_at, &due_at, &status];
        params.extend([&ended_at as &(dyn ToSql + Sync), &encoded, &public, &ply, &awaited, &deadline, &app, last]);
        let following = commit.following.as_ref().map(|following| {
            let seats = summary.iter().flat_map(|summary| summary.seats.values());
            let news = following.news.iter().map(FeedRow::of).map(|row| (row.kind, row.is_rated, row.body));
            (seats.map(|seat| seat.player.map(|id| id.0)).collect_vec(), news.collect::<(Vec<_>, Vec<_>, Vec<_>)>())
        });
        if let Some((players, (kinds, rated, news))) = &following {
            params.extend([players as &(dyn ToSql + Sync), kinds, rated, news]);
        }
        let sql = format!(
            "WITH head AS ({head} RETURNING id, number, game, status, public),
             logged AS (INSERT INTO events SELECT id, $2 + place, body FROM head, unnest($3) WITH ORDINALITY AS new (body, place))
             {} SELECT id FROM head",
            if following.is_some() { FOLLOW } else { "" }
        );
        Ok(!self.connections.query(&sql, &params).await?.is_empty())
    }
}
