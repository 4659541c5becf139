//! Opening, guarding, migrating and backing up the database file.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

/// Never edit one that has been released: add another.
const MIGRATIONS: &[M] = &[M::up(include_str!("../../../migrations/sqlite/001_sessions.sql"))];
/// "QIYU", which marks the file as ours.
const APPLICATION_ID: i32 = 0x5149_5955;
/// How long a write waits for another program's lock before it is refused.
const BUSY_TIMEOUT: Duration = Duration::from_secs(1);

/// Keeps a second server off the file. The lock is on a file beside it, since SQLite's own locks are fragile.
pub fn claim(path: &Path) -> Result<File> {
    let mut name = path.canonicalize().unwrap_or_else(|_| path.into()).into_os_string();
    name.push("-lock");
    let file = File::options().create(true).append(true).open(name)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => bail!("another qiyuan server is using it"),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

pub fn open_writer(path: &Path) -> Result<Connection> {
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    check_ownership(&connection)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "FULL")?;
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
    Ok(connection)
}

pub fn open_reader(path: &Path) -> rusqlite::Result<Connection> {
    let connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    Ok(connection)
}

/// Only reads, so that a file which is not ours to change is left untouched.
fn check_ownership(connection: &Connection) -> Result<()> {
    let pragma = |name: &str| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    let is_empty = connection.query_one("SELECT count(*) = 0 FROM sqlite_schema", [], |row| row.get::<_, bool>(0))?;
    ensure!(is_empty || pragma("application_id")? == APPLICATION_ID, "it belongs to another program");
    let (version, known) = (pragma("user_version")?, MIGRATIONS.len() as i32);
    ensure!(version <= known, "it was written by a newer qiyuan (schema {version}; this one knows up to {known})");
    Ok(())
}

/// Copies one consistent moment of `source`, which may be in use, to the new file `target`.
pub fn backup(source: &Path, target: &Path) -> Result<()> {
    let connection = open_reader(source).with_context(|| format!("cannot open {}", source.display()))?;
    check_ownership(&connection).with_context(|| format!("cannot back up {}", source.display()))?;
    ensure!(!target.exists(), "{} already exists", target.display());
    let name = target.to_str().context("the target's path is not valid UTF-8")?;
    connection.execute("VACUUM INTO ?1", [name]).with_context(|| format!("cannot write {}", target.display()))?;
    Ok(File::open(target)?.sync_all()?)
}
