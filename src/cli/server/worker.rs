//! `qiyuan worker`: a node that only thinks.

use std::io::Write;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use tokio_util::sync::CancellationToken;

use super::{logging, system};
use crate::cli::tables;
use crate::service::pool::Pool;
use crate::service::work_for_cluster;
use crate::store::Location;

#[derive(clap::Args)]
pub struct Arguments {
    /// The API nodes' database: postgres://…
    #[arg(long, env = "QIYUAN_DATABASE", hide_env_values = true)]
    database: Location,
    /// Searches that may run at once [default: the cores available]
    #[arg(long, env = "QIYUAN_AI_WORKERS", value_parser = clap::value_parser!(u16).range(1..=1024))]
    ai_workers: Option<u16>,
    #[command(flatten)]
    tables: tables::Folder,
    #[command(flatten)]
    logging: logging::Arguments,
}

pub async fn run(arguments: Arguments) -> Result<()> {
    const NEEDS_POSTGRES: &str = "a worker needs a PostgreSQL database";
    ensure!(matches!(arguments.database, Location::Postgres(_)), NEEDS_POSTGRES);
    logging::start(&arguments.logging);
    arguments.tables.map()?;
    let (mut stop_signal, stopping) = (std::pin::pin!(system::stop_signal()?), CancellationToken::new());
    let cluster = tokio::select! {
        store = arguments.database.open() => store?.cluster().context(NEEDS_POSTGRES)?,
        () = &mut stop_signal => return Ok(()),
    };
    let pool = Arc::new(Pool::start(system::workers(arguments.ai_workers))?);
    _ = writeln!(std::io::stdout(), "working on up to {} searches at once", pool.workers());
    let stop = async {
        stop_signal.await;
        stopping.cancel();
    };
    tokio::join!(stop, work_for_cluster(cluster, pool, stopping.clone()));
    Ok(())
}
