//! `qiyuan copy`: moves an installation to another database.

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use uuid::Uuid;

use crate::session::Session;
use crate::store::{Commit, Location, Store};

#[derive(clap::Args)]
pub struct Arguments {
    /// The database to read; stop its server first
    #[arg(long, env = "QIYUAN_FROM", hide_env_values = true)]
    from: Location,
    /// The database to add its sessions to. An interrupted copy can be run again
    #[arg(long, env = "QIYUAN_TO", hide_env_values = true)]
    to: Location,
}

pub async fn run(arguments: Arguments) -> Result<()> {
    match (&arguments.from, &arguments.to) {
        (Location::Memory, _) | (_, Location::Memory) => bail!("memory cannot be copied from or to"),
        (Location::Sqlite(path), _) => ensure!(path.exists(), "{} does not exist", path.display()),
        _ => {}
    }
    let (source, target) = (arguments.from.open().await?, arguments.to.open().await?);
    // This dates the outage, so that running clocks are not charged for the move.
    if let Some(last_alive) = source.last_beat().await? {
        target.beat(last_alive).await?;
    }
    let ids = source.all().await?;
    let progress = ProgressBar::new(ids.len() as u64)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} sessions, {eta} left")?);
    let mut events = 0;
    // One at a time, which keeps the order of listings.
    for (done, id) in (1..).zip(&ids) {
        events += copy_session(&*source, &*target, *id).await.with_context(|| format!("cannot copy session {id}"))?;
        progress.inc(1);
        if progress.is_hidden() && done % 1_000 == 0 {
            eprintln!("{done}/{} sessions", ids.len());
        }
    }
    progress.finish_and_clear();
    source.close().await;
    target.close().await;
    println!("copied {} sessions with {events} new events", ids.len());
    Ok(())
}

/// Adds the events that `target` lacks, and returns how many.
async fn copy_session(source: &dyn Store, target: &dyn Store, id: Uuid) -> Result<usize> {
    let Some(events) = source.events(id, 0).await? else { return Ok(0) };
    let present = target.events(id, 0).await?.unwrap_or_default();
    ensure!(
        events.iter().zip(&present).all(|(one, other)| one == other),
        "it has gone on differently in the two databases"
    );
    let missing = events.get(present.len()..).unwrap_or_default();
    if !missing.is_empty() {
        target.append(Commit::of(&Session::replay(id, &events)?, missing.to_vec(), true)).await?;
    }
    Ok(missing.len())
}
