//! Webhooks, and what is still to be delivered to each.

use uuid::Uuid;

use super::{Row, StoreResult, Tables};
use crate::community::{Secret, Webhook};
use crate::session::{App, Timestamp};

const SELECT: &str = "SELECT app, secret, reached, id, url, types, created_at, is_disabled, last_error FROM webhooks";
/// Entries queued by one transaction.
const MOST_QUEUED: u32 = 200;

#[derive(Clone)]
pub struct Endpoint {
    pub app: App,
    pub secret: Secret,
    /// Its cursor in the feed.
    pub reached: i64,
    pub webhook: Webhook,
}

#[derive(Debug, Clone, Copy)]
pub struct Delivery {
    pub webhook: Uuid,
    subject: Uuid,
    pub entry: i64,
    pub failures: u32,
}

impl Delivery {
    pub fn after_failure(self) -> Self {
        Self { failures: self.failures + 1, ..self }
    }
}

fn endpoint(row: &mut Row) -> StoreResult<Endpoint> {
    let (app, secret, reached, id, url) = (row.take()?, row.take()?, row.take()?, row.take()?, row.take()?);
    let types = row.take::<String>()?.split_whitespace().map(String::from).collect();
    let webhook = Webhook { id, url, types, created_at: row.take()?, disabled: row.take()?, last_error: row.take()? };
    Ok(Endpoint { app, secret, reached, webhook })
}

impl Tables<'_> {
    pub fn add_webhook(self, Endpoint { app, secret, reached, webhook }: &Endpoint) -> StoreResult<()> {
        let sql = "INSERT INTO webhooks VALUES ($1, $2, $3, $4, $5, $6, $7, FALSE, NULL)";
        self.execute(
            sql,
            &[&webhook.id, app, secret, reached, &webhook.url, &webhook.types.join(" "), &webhook.created_at],
        )
    }

    pub fn webhooks(self, app: App) -> StoreResult<Vec<Webhook>> {
        self.all(&format!("{SELECT} WHERE app = $1 ORDER BY created_at"), &[&app], |row| Ok(endpoint(row)?.webhook))
    }

    /// Returns whether `app` had it.
    pub fn delete_webhook(self, app: App, id: Uuid) -> StoreResult<bool> {
        let was_there = self.exists("DELETE FROM webhooks WHERE id = $2 AND app = $1 RETURNING id", &[&app, &id])?;
        if was_there {
            self.drop_deliveries(id)?;
        }
        Ok(was_there)
    }

    pub fn disable_webhook(self, id: Uuid) -> StoreResult<()> {
        self.execute("UPDATE webhooks SET is_disabled = TRUE WHERE id = $1", &[&id])?;
        self.drop_deliveries(id)
    }

    fn drop_deliveries(self, webhook: Uuid) -> StoreResult<()> {
        self.execute("DELETE FROM deliveries WHERE webhook = $1", &[&webhook])
    }

    pub fn set_last_error(self, id: Uuid, error: Option<&str>) -> StoreResult<()> {
        self.execute(
            "UPDATE webhooks SET last_error = $2 WHERE id = $1 AND last_error IS DISTINCT FROM $2",
            &[&id, &error],
        )
    }

    /// Those that are behind the feed, or have a delivery due.
    pub fn busy_webhooks(self, now: Timestamp) -> StoreResult<Vec<Endpoint>> {
        let sql = format!(
            "{SELECT} WHERE NOT is_disabled AND (
                 reached < (SELECT max(number) FROM feed WHERE feed.app = webhooks.app)
                 OR $1 >= (SELECT min(due_at) FROM deliveries WHERE webhook = webhooks.id AND due_at IS NOT NULL))"
        );
        self.all(&sql, &[&now], endpoint)
    }

    /// Queues the next entries that a webhook wants, and moves its cursor past them. Returns whether more may wait.
    pub fn queue_deliveries(
        self,
        Endpoint { app, reached, webhook, .. }: &Endpoint,
        now: Timestamp,
    ) -> StoreResult<bool> {
        let sql = "SELECT number, kind, subject FROM feed WHERE app = $1 AND number > $2 ORDER BY number LIMIT $3";
        let entries: Vec<(i64, String, Uuid)> =
            self.all(sql, &[app, reached, &MOST_QUEUED], |row| Ok((row.take()?, row.take()?, row.take()?)))?;
        for (number, _, subject) in entries.iter().filter(|(_, kind, _)| webhook.wants(kind)) {
            let sql = "INSERT INTO deliveries VALUES ($1, $2, $3, 0, CASE
                           WHEN NOT EXISTS (SELECT 1 FROM deliveries WHERE webhook = $1 AND subject = $2)
                           THEN CAST($4 AS BIGINT) END) ON CONFLICT DO NOTHING";
            self.execute(sql, &[&webhook.id, subject, number, &now])?;
        }
        let Some((last, ..)) = entries.last() else { return Ok(false) };
        self.execute("UPDATE webhooks SET reached = $2 WHERE id = $1", &[&webhook.id, last])?;
        Ok(entries.len() == MOST_QUEUED as usize)
    }

    /// Takes up to `limit` that are due. Unless they are settled, they are due again at `until`.
    pub fn claim_deliveries(
        self,
        webhook: Uuid,
        now: Timestamp,
        until: Timestamp,
        limit: u32,
    ) -> StoreResult<Vec<Delivery>> {
        let sql = "SELECT subject, entry, failures FROM deliveries WHERE webhook = $1 AND due_at <= $2
                   ORDER BY due_at LIMIT $3";
        let due = self.all(sql, &[&webhook, &now, &limit], |row| {
            Ok(Delivery { webhook, subject: row.take()?, entry: row.take()?, failures: row.take()? })
        })?;
        due.iter().try_for_each(|delivery| self.postpone_delivery(*delivery, until)).map(|()| due)
    }

    pub fn postpone_delivery(self, delivery: Delivery, until: Timestamp) -> StoreResult<()> {
        let Delivery { webhook, subject, entry, failures } = &delivery;
        let sql = "UPDATE deliveries SET failures = $4, due_at = $5 WHERE webhook = $1 AND subject = $2 AND entry = $3";
        self.execute(sql, &[webhook, subject, entry, failures, &until])
    }

    /// The next of its subject is then due.
    pub fn finish_delivery(
        self,
        Delivery { webhook, subject, entry, .. }: Delivery,
        now: Timestamp,
    ) -> StoreResult<()> {
        let sql = "DELETE FROM deliveries WHERE webhook = $1 AND subject = $2 AND entry = $3";
        self.execute(sql, &[&webhook, &subject, &entry])?;
        let sql = "UPDATE deliveries SET due_at = coalesce(due_at, $3) WHERE webhook = $1 AND subject = $2
                   AND entry = (SELECT min(entry) FROM deliveries WHERE webhook = $1 AND subject = $2)";
        self.execute(sql, &[&webhook, &subject, &now])
    }
}
