//! Opening, guarding, migrating and backing up the database file.

use std::fs::{File, Permissions, TryLockError};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

/// Never edit one that has been released: add another.
const MIGRATIONS: &[M] = &[
    M::up(include_str!("../../../migrations/sqlite/001_sessions.sql")),
    M::up(include_str!("../../../migrations/sqlite/002_due_hour.sql")),
    M::up(include_str!("../../../migrations/sqlite/003_community.sql")),
    M::up(include_str!("../../../migrations/sqlite/004_tournaments.sql")),
    M::up(include_str!("../../../migrations/sqlite/005_study.sql")),
];
/// "QIYU", which marks the file as ours.
const APPLICATION_ID: i32 = 0x5149_5955;
/// How long a write waits for another program's lock before it is refused.
const BUSY_TIMEOUT: Duration = Duration::from_secs(1);
/// More than there are, so that none is prepared twice.
const CACHED_STATEMENTS: usize = 160;

/// Keeps a second server off the file. The lock is on a file beside it, since SQLite's own locks are fragile.
pub fn claim(path: &Path) -> Result<File> {
    let mut name = path.canonicalize().unwrap_or_else(|_| path.into()).into_os_string();
    name.push("-lock");
    // Windows cannot lock a file that is open only for appending.
    let file = File::options().create(true).write(true).truncate(false).open(name)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => bail!("another qiyuan server is using it"),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

pub fn open_writer(path: &Path) -> Result<Connection> {
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    check_ownership(&connection)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "FULL")?;
    // On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
    connection.pragma_update(None, "fullfsync", true)?;
    connection.pragma_update(None, "secure_delete", true)?;
    // A database that is up to date is not written to, so that a server can start on a full disk.
    if pragma(&connection, "application_id")? != APPLICATION_ID {
        mark(&connection)?;
    }
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
    super::space::grow_in_chunks(&connection)?;
    Ok(connection)
}

pub fn open_in_memory() -> Result<Connection> {
    let mut connection = Connection::open_in_memory()?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
    Ok(connection)
}

pub fn is_current(connection: &Connection) -> rusqlite::Result<bool> {
    Ok(pragma(connection, "user_version")? == MIGRATIONS.len() as i32)
}

/// What is deleted is overwritten, but older copies of its pages stay in the log until that is emptied.
pub fn empty_log(connection: &Connection) -> rusqlite::Result<bool> {
    /// Moves wait meanwhile, so a long reader is not waited for.
    const PATIENCE: Duration = Duration::from_millis(20);
    connection.busy_timeout(PATIENCE)?;
    let is_busy = connection.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0));
    connection.busy_timeout(BUSY_TIMEOUT)?;
    Ok(!is_busy?)
}

pub fn mark(connection: &Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "application_id", APPLICATION_ID)
}

fn pragma(connection: &Connection, name: &str) -> rusqlite::Result<i32> {
    connection.pragma_query_value(None, name, |row| row.get(0))
}

pub fn open_reader(path: &Path) -> rusqlite::Result<Connection> {
    let connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    Ok(connection)
}

/// Only reads, so that a file which is not ours to change is left untouched.
pub fn check_ownership(connection: &Connection) -> Result<()> {
    let pragma = |name| pragma(connection, name);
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
    write_copy(&connection, source.metadata()?.permissions(), &std::path::absolute(target)?)
        .with_context(|| format!("cannot write {}", target.display()))
}

/// The file appears whole or not at all: a part of one could pass for an empty database.
fn write_copy(connection: &Connection, permissions: Permissions, target: &Path) -> Result<()> {
    let folder = target.parent().context("it is not a file's name")?;
    // A folder of its own also takes away the journal that a failed copy leaves.
    let drafts = tempfile::tempdir_in(folder)?;
    let draft = tempfile::NamedTempFile::new_in(&drafts)?;
    connection.execute("VACUUM INTO ?1", [draft.path().to_str().context("its path is not valid UTF-8")?])?;
    // Windows flushes only through a handle that may write, as this one may.
    draft.as_file().sync_all()?;
    draft.persist_noclobber(target)?.set_permissions(permissions)?;
    #[cfg(unix)]
    File::open(folder)?.sync_all()?;
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_writer_asks_for_every_flush_that_durability_needs() {
        let folder = tempfile::tempdir().unwrap();
        let connection = super::open_writer(&folder.path().join("test.db")).unwrap();
        assert_eq!(["synchronous", "fullfsync"].map(|name| super::pragma(&connection, name).unwrap()), [2, 1]);
    }
}
