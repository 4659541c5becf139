//! `qiyuan copy`: moves an installation to another database.

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::check::read_session;
use crate::session::{Event, Session};
use crate::store::tables::copy_tables;
use crate::store::{Commit, Head, Location, Store, StoreError, unless_damaged};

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
    let (rows, faults) = copy_tables(&*source, &*target).await?;
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    // This dates the outage, so that running clocks are not charged for the move.
    if let Some(last_alive) = unless_damaged(source.last_beat().await)?.flatten() {
        target.beat(last_alive).await?;
    }
    let ids = source.all().await?;
    let progress = ProgressBar::new(ids.len() as u64)
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} sessions, {eta} left")?);
    let (mut events, mut damaged) = (0, 0);
    // One at a time, which keeps the order of listings.
    for (done, id) in (1..).zip(&ids) {
        match read_session(&*source, *id).await {
            Ok(None) => {}
            Ok(Some((session, log))) => {
                events +=
                    add_session(&*target, &session, &log).await.with_context(|| format!("cannot copy session {id}"))?;
            }
            // Copying the rest is how a damaged database is saved.
            Err(StoreError::Damaged(cause)) => {
                progress.suspend(|| eprintln!("session {id}: {cause}"));
                damaged += 1;
            }
            Err(error) => bail!("cannot read session {id}: {error}"),
        }
        progress.inc(1);
        if progress.is_hidden() && done % 1_000 == 0 {
            eprintln!("{done}/{} sessions", ids.len());
        }
    }
    progress.finish_and_clear();
    source.close().await;
    target.close().await;
    println!(
        "copied {} sessions with {events} new events, and {rows} rows of keys, players and feeds",
        ids.len() - damaged
    );
    ensure!(damaged == 0, "{damaged} damaged sessions were left out");
    ensure!(faults.is_empty(), "damaged rows of keys, players or feeds were left out");
    Ok(())
}

/// Adds the events that `target` lacks, and returns how many.
async fn add_session(target: &dyn Store, session: &Session, events: &[Event]) -> Result<usize> {
    let present = target.events(session.id(), 0).await?.unwrap_or_default();
    ensure!(
        events.iter().zip(&present).all(|(one, other)| one == other),
        "it has gone on differently in the two databases"
    );
    let missing = events.get(present.len()..).unwrap_or_default();
    if !missing.is_empty() {
        target.append(Commit::of(session, Head::EMPTY.followed_by(&present), missing.to_vec(), true)).await?;
    }
    Ok(missing.len())
}
