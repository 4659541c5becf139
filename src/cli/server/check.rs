//! `qiyuan check`: reads everything that a database holds.

use anyhow::{Context, Result, bail, ensure};
use uuid::Uuid;

use crate::session::{Event, Session};
use crate::store::{Location, Store, StoreError, StoreResult};

#[derive(clap::Args)]
pub struct Arguments {
    /// It is only read
    #[arg(long, env = "QIYUAN_DATABASE", default_value = super::serve::DEFAULT_DATABASE, hide_env_values = true)]
    database: Location,
}

/// Prints a line for each fault.
pub async fn run(arguments: Arguments) -> Result<()> {
    let store = arguments.database.open_to_read().await?;
    let faults = store.check().await.context("cannot check the database")?;
    faults.iter().for_each(|fault| println!("{fault}"));
    let (ids, mut damaged) = (store.all().await.context("cannot list the sessions")?, 0);
    for id in &ids {
        match read_session(&*store, *id).await {
            Ok(_) => {}
            Err(StoreError::Damaged(cause)) => {
                println!("session {id}: {cause}");
                damaged += 1;
            }
            Err(error) => bail!("cannot read session {id}: {error}"),
        }
    }
    ensure!(
        faults.is_empty() && damaged == 0,
        "the database is damaged, and {damaged} of its {} sessions cannot be read; `qiyuan copy` saves the rest",
        ids.len()
    );
    println!("no damage in {} sessions", ids.len());
    Ok(())
}

/// A session with its log, or `None` if it has been deleted.
pub async fn read_session(store: &dyn Store, id: Uuid) -> StoreResult<Option<(Session, Vec<Event>)>> {
    let Some(events) = store.events(id, 0).await? else { return Ok(None) };
    Ok(Some((Session::replay(id, &events).map_err(StoreError::damaged)?, events)))
}
