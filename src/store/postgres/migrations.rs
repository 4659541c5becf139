//! Bringing the schema up to date, safely when nodes start together.

use anyhow::{Result, ensure};
use deadpool_postgres::Pool;

/// Never edit one that has been released: add another.
const MIGRATIONS: &[&str] = &[include_str!("../../../migrations/postgres/001_sessions.sql")];
/// "QIYU": the advisory lock that lets one node migrate at a time.
const LOCK: i64 = 0x5149_5955;

pub async fn run(pool: &Pool) -> Result<()> {
    let mut client = pool.get().await?;
    let transaction = client.transaction().await?;
    transaction.execute("SELECT pg_advisory_xact_lock($1)", &[&LOCK]).await?;
    transaction.batch_execute("CREATE TABLE IF NOT EXISTS qiyuan_migrations (version bigint PRIMARY KEY)").await?;
    let version: i64 =
        transaction.query_one("SELECT coalesce(max(version), 0) FROM qiyuan_migrations", &[]).await?.get(0);
    let known = MIGRATIONS.len() as i64;
    ensure!(version <= known, "it was written by a newer qiyuan (schema {version}; this one knows up to {known})");
    for (version, sql) in (1i64..).zip(MIGRATIONS).skip(version as usize) {
        transaction.batch_execute(sql).await?;
        transaction.execute("INSERT INTO qiyuan_migrations VALUES ($1)", &[&version]).await?;
    }
    Ok(transaction.commit().await?)
}
