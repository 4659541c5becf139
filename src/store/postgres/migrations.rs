//! Bringing the schema up to date, safely when nodes start together.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::connection::Connections;

/// Never edit one that has been released: add another.
const MIGRATIONS: &[&str] = &[
    include_str!("../../../migrations/postgres/001_sessions.sql"),
    include_str!("../../../migrations/postgres/002_presence.sql"),
    include_str!("../../../migrations/postgres/003_community.sql"),
    include_str!("../../../migrations/postgres/004_job_lanes.sql"),
    include_str!("../../../migrations/postgres/005_tournaments.sql"),
    include_str!("../../../migrations/postgres/006_study.sql"),
];
/// "QIYU": the advisory lock that lets one node migrate at a time.
const LOCK: i64 = 0x5149_5955;
const LONGEST_MIGRATION: Duration = Duration::from_secs(60);
const VERSION: &str = "SELECT coalesce(max(version), 0) FROM qiyuan_migrations";

/// Only reads, so that a role with no right to create tables can use a schema that is up to date.
pub async fn is_current(connections: &Connections) -> Result<bool> {
    let is_ours = connections.query("SELECT to_regclass('qiyuan_migrations') IS NOT NULL", &[]).await?[0].get(0);
    Ok(if is_ours { missing_after(connections.query(VERSION, &[]).await?[0].get(0))?.is_empty() } else { false })
}

fn missing_after(version: i64) -> Result<&'static [&'static str]> {
    let known = MIGRATIONS.len() as i64;
    ensure!(version <= known, "it was written by a newer qiyuan (schema {version}; this one knows up to {known})");
    Ok(&MIGRATIONS[version.max(0) as usize..])
}

pub async fn run(connections: &Connections) -> Result<()> {
    let mut pooled = connections.get().await?;
    let migrate = async {
        let transaction = pooled.client.transaction().await?;
        transaction.execute("SELECT pg_advisory_xact_lock($1)", &[&LOCK]).await?;
        transaction.batch_execute("CREATE TABLE IF NOT EXISTS qiyuan_migrations (version bigint PRIMARY KEY)").await?;
        let version: i64 = transaction.query_one(VERSION, &[]).await?.get(0);
        for (version, sql) in (version + 1..).zip(missing_after(version)?) {
            transaction.batch_execute(sql).await?;
            transaction.execute("INSERT INTO qiyuan_migrations VALUES ($1)", &[&version]).await?;
        }
        Ok(transaction.commit().await?)
    };
    let result = tokio::time::timeout(LONGEST_MIGRATION, migrate).await.ok();
    result.with_context(|| format!("its tables were not ready within {LONGEST_MIGRATION:?}"))?
}
