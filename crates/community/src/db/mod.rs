//! One interface to SQLite and PostgreSQL. Statements are the same for both, with `$1`, `$2` for their values.

mod postgres;
mod schema;
mod sqlite;
mod value;
mod writer;

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

pub(crate) use schema::TABLES;
pub(crate) use sqlite::is_community;
pub use value::{Row, Value};

use crate::{Error, Result};

/// The values of a statement.
macro_rules! values {
    ($($value:expr),* $(,)?) => { &[$($crate::db::Value::from($value)),*] };
}
pub(crate) use values;

/// Where a database is: `sqlite:PATH` or `postgres://USER:PASSWORD@HOST:PORT/NAME`. It displays without the password.
#[derive(Clone)]
pub struct DatabaseUrl(Place);

#[derive(Clone)]
enum Place {
    Sqlite(PathBuf),
    Postgres(postgres::Address),
}

impl DatabaseUrl {
    /// A SQLite file.
    pub fn sqlite(path: impl Into<PathBuf>) -> Self {
        Self(Place::Sqlite(path.into()))
    }

    /// The file, if it is SQLite's.
    pub fn file(&self) -> Option<&PathBuf> {
        if let Place::Sqlite(path) = &self.0 { Some(path) } else { None }
    }
}

impl FromStr for DatabaseUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        match text.split_once(':').map(|(scheme, rest)| (scheme, rest.strip_prefix("//").unwrap_or(rest))) {
            Some(("sqlite", "" | ":memory:")) => Err("SQLite needs a file, as in sqlite:community.sqlite"),
            Some(("sqlite", path)) => Ok(Self::sqlite(path)),
            Some(("postgres" | "postgresql", rest)) => rest.parse().map(|address| Self(Place::Postgres(address))),
            _ => Err("a database is sqlite:PATH or postgres://USER:PASSWORD@HOST:PORT/NAME"),
        }
    }
}

impl fmt::Display for DatabaseUrl {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Place::Sqlite(path) => write!(out, "sqlite:{}", path.display()),
            Place::Postgres(address) => address.fmt(out),
        }
    }
}

/// How many statements a connection keeps prepared. The server has fewer than this.
const PREPARED_STATEMENTS: usize = 256;

type EachRow<'a> = &'a mut dyn FnMut(Row) -> Result;

trait Driver: Send {
    fn run(&mut self, sql: &str, values: &[Value], each: EachRow) -> Result;

    /// Runs a statement whose rows are not wanted. It may be sent with the next call, which then returns its error.
    fn send(&mut self, sql: &str, values: &[Value]) -> Result {
        self.run(sql, values, &mut |_| Ok(()))
    }

    /// Runs statements that have no values.
    fn script(&mut self, sql: &str) -> Result;

    /// Begins a transaction. A reader sees one moment, and writers take turns, also between processes.
    fn begin(&mut self, writes: bool) -> Result;
}

/// A connection inside a transaction.
pub struct Transaction(Box<dyn Driver>);

impl Transaction {
    /// The rows of a statement.
    pub fn all(&mut self, sql: &str, values: &[Value]) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        self.each(sql, values, &mut |row| {
            rows.push(row);
            Ok(())
        })?;
        Ok(rows)
    }

    /// Its first row.
    pub fn first(&mut self, sql: &str, values: &[Value]) -> Result<Option<Row>> {
        Ok(self.all(sql, values)?.into_iter().next())
    }

    /// Whether it has a row.
    pub fn any(&mut self, sql: &str, values: &[Value]) -> Result<bool> {
        Ok(self.first(sql, values)?.is_some())
    }

    /// The integer that its first row begins with; 0 if there is none, or it is null.
    pub fn number(&mut self, sql: &str, values: &[Value]) -> Result<i64> {
        Ok(self.first(sql, values)?.map_or(0, |row| row.int(0)))
    }

    /// Runs it for its effect. If it fails, the error may come from a later statement or from the commit.
    pub fn run(&mut self, sql: &str, values: &[Value]) -> Result {
        self.0.send(sql, values)
    }

    /// Passes on its rows as they come.
    pub fn each(&mut self, sql: &str, values: &[Value], each: EachRow) -> Result {
        self.0.run(sql, values, each)
    }

    /// A number that no entry or game has had.
    pub fn new_id(&mut self) -> Result<i64> {
        self.number("UPDATE community SET last_id = last_id + 1 RETURNING last_id", &[])
    }
}

/// A pool of connections. One that fails is dropped, so the pool recovers when the database does.
pub struct Database {
    url: DatabaseUrl,
    idle: Mutex<Vec<Transaction>>,
    writer: writer::Writer,
}

impl Database {
    /// Connects, and brings the schema up to date.
    pub fn open(url: DatabaseUrl) -> Result<Self> {
        let database = Self::unchecked(url);
        database.write(schema::migrate)?;
        Ok(database)
    }

    /// Runs statements outside any transaction and schema, such as `CREATE DATABASE`.
    pub fn administer(url: DatabaseUrl, sql: &str) -> Result {
        Self::unchecked(url).connect()?.0.script(sql)
    }

    /// Runs `work` on one moment of the database.
    pub fn read<T>(&self, work: impl FnOnce(&mut Transaction) -> Result<T>) -> Result<T> {
        let mut transaction = self.begin(false)?;
        let outcome = work(&mut transaction);
        self.end(transaction, outcome.as_ref().err()).and(outcome)
    }

    fn unchecked(url: DatabaseUrl) -> Self {
        Self { url, idle: Mutex::default(), writer: Default::default() }
    }

    fn connect(&self) -> Result<Transaction> {
        Ok(Transaction(match &self.url.0 {
            Place::Sqlite(path) => Box::new(sqlite::connect(path)?),
            Place::Postgres(address) => Box::new(postgres::Connection::open(address)?),
        }))
    }

    fn begin(&self, writes: bool) -> Result<Transaction> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        if let Some(mut transaction) = idle {
            if transaction.0.begin(writes).is_ok() {
                return Ok(transaction);
            }
            // They may all be from before the database restarted.
            self.idle.lock().unwrap_or_else(PoisonError::into_inner).clear();
        }
        let mut transaction = self.connect()?;
        transaction.0.begin(writes).map(|()| transaction)
    }

    fn end(&self, mut transaction: Transaction, failure: Option<&Error>) -> Result {
        if failure.is_none_or(|error| matches!(error, Error::Refused(..))) {
            transaction.0.script(if failure.is_none() { "COMMIT" } else { "ROLLBACK" })?;
            self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(transaction);
        }
        Ok(())
    }
}
