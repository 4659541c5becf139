//! The feed, and the cursors into it.

use uuid::Uuid;

use super::{Params, Row, StoreResult, Tables, unless_damaged};
use crate::community::{Entry, Happening, SessionEvent};
use crate::session::{App, Timestamp};
use crate::store::codec;

const SELECT: &str = "SELECT number, app, at, body FROM feed";
const RATED: &str = "rated";

/// The columns that follow from what happened.
pub struct FeedRow {
    pub kind: String,
    pub subject: Uuid,
    pub is_rated: bool,
    pub body: String,
}

impl FeedRow {
    pub fn of(happening: &Happening) -> Self {
        let is_rated = matches!(happening, Happening::Session(SessionEvent { ending: Some(ending), .. }) if ending.rated.is_some());
        Self { kind: happening.kind(), subject: happening.subject(), is_rated, body: codec::encode(happening) }
    }
}

/// The entries that a reader wants, as far as number `reached`.
pub struct Stretch {
    pub entries: Vec<Entry>,
    pub reached: i64,
}

fn entry(number: i64, row: &mut Row) -> StoreResult<Entry> {
    Ok(Entry { number, app: row.take()?, at: row.take()?, happening: row.json()? })
}

impl Tables<'_> {
    pub fn publish(self, app: App, at: Timestamp, happening: &Happening) -> StoreResult<()> {
        let FeedRow { kind, subject, is_rated, body } = FeedRow::of(happening);
        let sql = "INSERT INTO feed (app, at, kind, subject, is_rated, body) VALUES ($1, $2, $3, $4, $5, $6)";
        self.execute(sql, &[&app, &at, &kind, &subject, &is_rated, &body])
    }

    /// The last entry's number. No entry up to it can still appear.
    pub fn feed_head(self) -> StoreResult<i64> {
        Ok(self.first("SELECT max(number) FROM feed", &[], Row::take::<Option<i64>>)?.flatten().unwrap_or(0))
    }

    pub fn entry(self, number: i64) -> StoreResult<Option<Entry>> {
        self.first(&format!("{SELECT} WHERE number = $1"), &[&number], |row| entry(row.take()?, row))
    }

    /// Of every app.
    pub fn entries(self, (after, head): (i64, i64), with_moves: bool, limit: u32) -> StoreResult<Stretch> {
        self.stretch(if with_moves { "TRUE" } else { "kind <> 'session.move'" }, &[], (after, head), limit)
    }

    pub fn entries_of(self, app: App, (after, head): (i64, i64), limit: u32) -> StoreResult<Stretch> {
        self.stretch("app = $4", &[&app], (after, head), limit)
    }

    pub fn has_games_to_rate(self) -> StoreResult<bool> {
        self.exists(
            "SELECT 1 FROM feed WHERE is_rated AND number > $1 ORDER BY number LIMIT 1",
            &[&self.cursor(RATED)?],
        )
    }

    /// The ends of the rated games that have not been rated yet.
    pub fn games_to_rate(self, limit: u32) -> StoreResult<Stretch> {
        self.stretch("is_rated", &[], (self.cursor(RATED)?, self.feed_head()?), limit)
    }

    pub fn mark_rated(self, reached: i64) -> StoreResult<()> {
        self.move_cursor(RATED, reached)
    }

    /// A damaged entry is passed over, so that it holds up no reader.
    fn stretch(self, condition: &str, params: Params, (after, head): (i64, i64), limit: u32) -> StoreResult<Stretch> {
        let sql = format!("{SELECT} WHERE {condition} AND number > $1 AND number <= $2 ORDER BY number LIMIT $3");
        let rows = self.all(&sql, &[&[&after as _, &head as _, &limit as _], params].concat(), |row| {
            let number = row.take()?;
            Ok((number, unless_damaged(entry(number, row))?))
        })?;
        let reached = rows.last().filter(|_| rows.len() == limit as usize).map_or(head, |(number, _)| *number);
        Ok(Stretch { entries: rows.into_iter().filter_map(|(_, entry)| entry).collect(), reached })
    }

    /// The number of the last of `app`'s entries that has been deleted.
    pub fn pruned_to(self, app: App) -> StoreResult<i64> {
        self.cursor(&format!("pruned {app}"))
    }

    /// Deletes some of the entries from before `time`, and returns whether it found any. The last entry stays, and so
    /// does every one from the first game that is still to be rated.
    pub fn prune_feed(self, time: Timestamp) -> StoreResult<bool> {
        let sql =
            "SELECT app, max(number) FROM (SELECT * FROM feed WHERE number < $2 ORDER BY number LIMIT 1000) AS oldest
                   WHERE at < $1 GROUP BY app";
        let ends = self
            .all(sql, &[&time, &self.games_to_rate(1)?.reached], |row| Ok((row.take::<App>()?, row.take::<i64>()?)))?;
        for (app, number) in &ends {
            self.execute("DELETE FROM feed WHERE app = $1 AND number <= $2", &[app, number])?;
            self.move_cursor(&format!("pruned {app}"), *number)?;
        }
        Ok(!ends.is_empty())
    }

    fn cursor(self, name: &str) -> StoreResult<i64> {
        Ok(self.first("SELECT reached FROM cursors WHERE name = $1", &[&name], Row::take)?.unwrap_or(0))
    }

    fn move_cursor(self, name: &str, reached: i64) -> StoreResult<()> {
        self.execute(
            "INSERT INTO cursors VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET reached = $2",
            &[&name, &reached],
        )
    }
}
