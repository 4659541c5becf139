//! Keeping the database usable on a full disk.
//!
//! SQLite commits to its write-ahead log, and grows the file only at a checkpoint. If the disk has no room by then, the
//! log can never be emptied, and not even a deletion can be written. So the file grows first, and the commit is what fails.

use rusqlite::{Connection, ErrorCode, FileControl, MAIN_DB, Result};

/// The file grows by this much at a time.
const CHUNK_BYTES: i32 = 64 << 10;
/// What the log keeps of a full disk, for deletions.
const LOG_RESERVE_BYTES: i64 = 512 << 10;

/// SQLite acts on a size hint only if it has a chunk size.
pub fn grow_in_chunks(connection: &Connection) -> Result<()> {
    connection.file_control(Some(MAIN_DB), FileControl::ChunkSize(&mut { CHUNK_BYTES }))
}

/// Grows the file to hold every page of the open transaction.
pub fn allocate(connection: &Connection, page_size: i64) -> Result<()> {
    let pages: i64 = connection.prepare_cached("PRAGMA page_count")?.query_one([], |row| row.get(0))?;
    connection.file_control(Some(MAIN_DB), FileControl::SizeHint(&mut (pages * page_size)))
}

/// Quotas, size limits and a failed allocation are all reported as I/O errors.
pub fn may_be_short(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure))
}

/// Empties the log, and gives the disk back all of it but the reserve.
pub fn reclaim(connection: &Connection) -> Result<()> {
    connection.pragma_update(None, "journal_size_limit", LOG_RESERVE_BYTES)?;
    // The log is cut to the limit by the first commit after a checkpoint, so one is made that changes nothing.
    let result =
        connection.pragma_update(None, "wal_checkpoint", "RESTART").and_then(|()| super::file::mark(connection));
    connection.pragma_update(None, "journal_size_limit", -1).and(result)
}
