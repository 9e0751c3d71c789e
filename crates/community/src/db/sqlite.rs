//! SQLite, in a file.

use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OpenFlags};

use super::{Driver, EachRow, PREPARED_STATEMENTS, Row, Value};
use crate::{Error, Result};

/// How long to wait for another process that is writing.
const BUSY_TIME: Duration = Duration::from_secs(3);

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(error.to_string())
    }
}

pub fn connect(path: &Path) -> Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIME)?;
    connection.set_prepared_statement_cache_capacity(PREPARED_STATEMENTS);
    // Otherwise a statement with a range or a limit is planned again for each value.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    // A commit reaches the disk before it returns, and what is deleted is overwritten.
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")?;
    // A savepoint would otherwise open a temporary file.
    connection.execute_batch("PRAGMA temp_store = MEMORY")?;
    Ok(connection)
}

/// Whether a file is a community's database. It is neither made nor changed.
pub fn is_community(path: &Path) -> bool {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE);
    connection.is_ok_and(|connection| connection.prepare("SELECT version, last_id FROM community").is_ok())
}

impl Driver for Connection {
    fn run(&mut self, sql: &str, values: &[Value], each: EachRow) -> Result {
        let mut statement = self.prepare_cached(&sql.replace('$', "?"))?;
        let values = values.iter().map(|value| match value {
            Value::Null => ValueRef::Null,
            Value::Int(number) => ValueRef::Integer(*number),
            Value::Real(number) => ValueRef::Real(*number),
            Value::Text(text) => ValueRef::Text(text.as_bytes()),
            Value::Bytes(bytes) => ValueRef::Blob(bytes),
        });
        let columns = statement.column_count();
        let mut rows = statement.query(rusqlite::params_from_iter(values))?;
        while let Some(row) = rows.next()? {
            let read = |column| match row.get_ref_unwrap(column) {
                ValueRef::Null => Value::Null,
                ValueRef::Integer(number) => Value::Int(number),
                ValueRef::Real(number) => Value::Real(number),
                ValueRef::Text(text) => Value::Text(String::from_utf8_lossy(text).into()),
                ValueRef::Blob(bytes) => Value::Bytes(bytes.into()),
            };
            each(Row((0..columns).map(read).collect()))?;
        }
        Ok(())
    }

    fn script(&mut self, sql: &str) -> Result {
        Ok(self.execute_batch(sql)?)
    }

    fn begin(&mut self, writes: bool) -> Result {
        self.script(if writes { "BEGIN IMMEDIATE" } else { "BEGIN" })
    }
}
