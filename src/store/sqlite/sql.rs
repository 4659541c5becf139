//! Running the shared queries on SQLite.

use rusqlite::types::Value;
use rusqlite::{Connection, Result};

use crate::store::StoreResult;
use crate::store::tables::{Job, Params, Sql, Tables};

impl Sql for Connection {
    fn run(&self, sql: &str, params: Params) -> StoreResult<Vec<Vec<Value>>> {
        // SQLite would take `$2` for a name, and number it by where it first appears.
        let mut statement = self.prepare_cached(&sql.replace('$', "?"))?;
        let width = statement.column_count();
        let rows = statement.query_map(params, |row| (0..width).map(|column| row.get(column)).collect())?;
        Ok(rows.collect::<Result<_>>()?)
    }
}

/// Undoes a job that fails, and leaves the rest of the open transaction alone.
pub fn transact(connection: &Connection, job: &Job) -> Result<()> {
    connection.execute_batch("SAVEPOINT job")?;
    connection.execute_batch(if job(Tables(connection)) { "RELEASE job" } else { "ROLLBACK TO job; RELEASE job" })
}
