//! Checking and copying every table, row by row.

use anyhow::{Context, ensure};
use itertools::Itertools;
use rusqlite::ToSql;
use rusqlite::types::Value;
use serde::de::DeserializeOwned;

use super::{Row, Store, StoreError, StoreResult, Tables, unless_damaged};
use crate::community::tournament::{Game, Tournament};
use crate::community::{Challenge, Happening, Key, Pairing, Seek, Sponsor};
use crate::study::review::Review;

const PAGE: u32 = 1_000;

struct Table {
    name: &'static str,
    key: &'static str,
    others: &'static str,
    /// Reads the JSON in its last columns, from the end.
    check: fn(&mut Row) -> StoreResult<()>,
}

const fn table(name: &'static str, key: &'static str, others: &'static str) -> Table {
    Table { name, key, others, check: |_| Ok(()) }
}

fn body<T: DeserializeOwned + Clone>(row: &mut Row) -> StoreResult<()> {
    row.json::<T>().map(drop)
}

fn sponsored<T: DeserializeOwned + Clone>(row: &mut Row) -> StoreResult<()> {
    body::<T>(row).and_then(|()| body::<Sponsor>(row))
}

/// `seats` is left out, since copying a session rebuilds its rows. The feed is first, since it tells whether a copy may
/// go on.
const TABLES: &[Table] = &[
    Table { check: body::<Happening>, ..table("feed", "number", "app, at, kind, subject, is_rated, body") },
    table("cursors", "name", "reached"),
    Table { check: body::<Key>, ..table("keys", "id", "hash, created_at, revoked_at, day, ai_ms, body") },
    table("players", "id", "app, name, external_id, username, password_hash, is_banned, created_at"),
    table("tokens", "hash", "id, player, issuer, created_at"),
    table("ratings", "player, game", "app, is_established, rating, deviation, volatility, games, played_at"),
    table("rating_changes", "player, session", "change"),
    Table { check: sponsored::<Seek>, ..table("seeks", "id", "player, pool, is_open, expires_at, sponsor, body") },
    Table {
        check: sponsored::<Challenge>,
        ..table("challenges", "id", "challenger, challenged, is_open, expires_at, sponsor, body")
    },
    Table { check: body::<Pairing>, ..table("pairings", "session", "body") },
    Table {
        check: sponsored::<Tournament>,
        ..table("tournaments", "id", "number, app, is_public, status, updated_at, due_at, sponsor, body")
    },
    Table { check: body::<Game>, ..table("tournament_games", "tournament, number", "round, live, body") },
    table("absentees", "tournament, player", "since"),
    table("webhooks", "id", "app, secret, reached, url, types, created_at, is_disabled, last_error"),
    table("deliveries", "webhook, subject, entry", "failures, due_at"),
    table("requests", "id", "digest, salt, at"),
    Table { check: body::<Review>, ..table("reviews", "session", "body") },
    table("puzzle_results", "player, game, puzzle", "is_solved, at"),
];

fn params(values: &[Value]) -> Vec<&dyn ToSql> {
    values.iter().map(|value| value as _).collect()
}

fn placeholders(count: usize) -> String {
    (1..=count).map(|number| format!("${number}")).join(", ")
}

impl Table {
    /// The rows that follow `last` in the order of the key.
    fn page(&self, tables: Tables, last: Option<&Vec<Value>>) -> StoreResult<Vec<Vec<Value>>> {
        let (Self { name, key, others, .. }, width) = (self, self.key.split(',').count());
        let (condition, after) = match last {
            Some(last) => (format!("({key}) > ({})", placeholders(width)), &last[..width]),
            None => ("TRUE".into(), &[][..]),
        };
        tables.0.run(
            &format!("SELECT {key}, {others} FROM {name} WHERE {condition} ORDER BY {key} LIMIT {PAGE}"),
            &params(after),
        )
    }

    fn fault_in(&self, row: &[Value]) -> Option<String> {
        let backwards = row.iter().rev().cloned().collect_vec();
        (self.check)(&mut Row(backwards.into_iter())).err().map(|error| self.fault(&error))
    }

    fn fault(&self, error: &StoreError) -> String {
        format!("table {}: {error}", self.name)
    }

    fn put(&self, tables: Tables, row: &[Value]) -> StoreResult<()> {
        let Self { name, key, others, .. } = self;
        let changes = others.split(", ").map(|column| format!("{column} = excluded.{column}")).join(", ");
        let values = placeholders(row.len());
        let sql = format!(
            "INSERT INTO {name} ({key}, {others}) VALUES ({values}) ON CONFLICT ({key}) DO UPDATE SET {changes}"
        );
        tables.execute(&sql, &params(row))
    }

    fn faults(&self, tables: Tables) -> StoreResult<Vec<String>> {
        let (mut faults, mut page) = (Vec::new(), self.page(tables, None)?);
        while !page.is_empty() {
            faults.extend(page.iter().filter_map(|row| self.fault_in(row)));
            page = self.page(tables, page.last())?;
        }
        Ok(faults)
    }

    /// Returns how many rows it copied, and adds to `faults` what it left out.
    async fn copy(
        &'static self,
        source: &(dyn Store + 'static),
        target: &(dyn Store + 'static),
        faults: &mut Vec<String>,
    ) -> StoreResult<usize> {
        let (mut copied, mut last) = (0, None);
        loop {
            let mut page = match source.read(move |tables| self.page(tables, last.as_ref())).await {
                Err(error @ StoreError::Damaged(_)) => {
                    faults.push(self.fault(&error));
                    return Ok(copied);
                }
                page => page?,
            };
            let Some(end) = page.last().cloned() else { return Ok(copied) };
            page.retain(|row| self.fault_in(row).map(|fault| faults.push(fault)).is_none());
            (copied, last) = (copied + page.len(), Some(end));
            target.write(move |tables| page.iter().try_for_each(|row| self.put(tables, row))).await?;
        }
    }
}

impl Tables<'_> {
    /// Describes each row that cannot be read, or whose player is gone.
    pub fn faults(self) -> StoreResult<Vec<String>> {
        let mut faults = Vec::new();
        for table in TABLES {
            match table.faults(self) {
                Err(error @ StoreError::Damaged(_)) => faults.push(table.fault(&error)),
                found => faults.extend(found?),
            }
        }
        for name in ["tokens", "ratings", "seeks"] {
            let sql = format!(
                "SELECT DISTINCT player FROM {name} WHERE NOT EXISTS (SELECT 1 FROM players WHERE players.id = player)"
            );
            let lost = unless_damaged(self.all(&sql, &[], Row::take::<uuid::Uuid>))?.unwrap_or_default();
            faults.extend(lost.iter().map(|player| format!("table {name}: the player {player} is missing")));
        }
        Ok(faults)
    }
}

/// Returns how many rows it copied, and a line for each thing that it had to leave out.
pub async fn copy_tables(
    source: &(dyn Store + 'static),
    target: &(dyn Store + 'static),
) -> anyhow::Result<(usize, Vec<String>)> {
    source.number_feed().await?;
    target.number_feed().await?;
    // Two feeds cannot be merged: their cursors would count some games twice, and skip others.
    if let Some(last) = target.read(|tables| tables.entry(tables.feed_head()?)).await? {
        let is_ours = move |tables: Tables| {
            Ok::<_, StoreError>(tables.feed_head()? == 0 || tables.entry(last.number)?.as_ref() == Some(&last))
        };
        ensure!(source.read(is_ours).await?, "the target has players or events of its own, which cannot be merged");
    }
    let (mut copied, mut faults) = (0, Vec::new());
    for table in TABLES {
        copied +=
            table.copy(source, target, &mut faults).await.with_context(|| format!("cannot copy {}", table.name))?;
    }
    Ok((copied, faults))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_column_of_every_table_is_copied() {
        let connection = crate::store::sqlite::open_in_memory().unwrap();
        let sql = "SELECT t.name || ': ' || group_concat(c.name, ', ' ORDER BY c.cid)
                   FROM sqlite_schema AS t, pragma_table_info(t.name) AS c WHERE t.type = 'table'
                   AND t.name NOT IN ('sessions', 'events', 'seats', 'heartbeat', 'sqlite_sequence') GROUP BY t.name";
        let stored: Vec<String> = Tables(&connection).all(sql, &[], Row::take).unwrap();
        let copied = TABLES.iter().map(|table| format!("{}: {}, {}", table.name, table.key, table.others));
        assert_eq!(stored, copied.sorted().collect_vec());
    }
}
