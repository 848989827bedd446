//! A store in a folder.

use std::fs::{DirBuilder, File};
use std::path::Path;

use rusqlite::types::{Assign, ValueRef};
use rusqlite::{Connection, ToSql, params_from_iter};

use super::{Cell, Database, DatabaseError, Dialect, LOCK_TIMEOUT, Parameter, Row};

const FILE: &str = "leveret.sqlite";

/// A commit reaches the disk before it returns, and what is deleted is overwritten. Calls wait while the write-ahead log is
/// copied to the database, so that is done a megabyte at a time.
const PRAGMAS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
    PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 256; PRAGMA journal_size_limit = 33554432";

/// There is one writer at a time, so beginning takes every lock.
const DIALECT: Dialect = Dialect {
    begin: "BEGIN IMMEDIATE",
    begin_setup: "BEGIN IMMEDIATE",
    lock_bandit: "SELECT * FROM leveret_bandits WHERE name = $1",
    scrub: "PRAGMA wal_checkpoint(TRUNCATE)",
};

pub(super) fn open(folder: &Path) -> Result<Box<dyn Database>, DatabaseError> {
    if folder.to_string_lossy().contains("://") {
        return Err(DatabaseError("a store is a folder, or a URL that starts with postgres://".into()));
    }
    let in_folder = |error: DatabaseError| DatabaseError(format!("{}: {}", folder.display(), error.0));
    Ok(Box::new(connect(folder).map_err(in_folder)?))
}

fn connect(folder: &Path) -> Result<Connection, DatabaseError> {
    let mut builder = DirBuilder::new();
    let mut file = File::options();
    // It holds users' contexts. SQLite gives its other files the permissions of this one.
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    }
    builder.recursive(true).create(folder)?;
    // Two processes that turn one new file to WAL at once would not wait for each other.
    let setup = File::create(folder.join("setup.lock"))?;
    setup.lock()?;
    let path = folder.join(FILE);
    if !path.exists() {
        file.write(true).create_new(true).open(&path)?;
    }
    let connection = Connection::open(path).map_err(plain)?;
    connection.busy_timeout(LOCK_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(32);
    connection.execute_batch(PRAGMAS).map_err(plain)?;
    Ok(connection)
}

impl Database for Connection {
    fn run_script(&mut self, statements: &str) -> Result<(), DatabaseError> {
        self.execute_batch(statements).map_err(plain)
    }

    fn run(&mut self, statement: &'static str, parameters: &[Parameter]) -> Result<Vec<Row>, DatabaseError> {
        let mut statement = self.prepare_cached(&statement.replace('$', "?")).map_err(plain)?;
        let columns = statement.column_count();
        let row_of = |row: &rusqlite::Row| {
            let cells: rusqlite::Result<Vec<Cell>> =
                (0..columns).map(|at| row.get_ref(at).map(cell_of)).collect();
            Ok(Row(cells?.into_iter()))
        };
        statement.query_map(params_from_iter(parameters), row_of).and_then(Iterator::collect).map_err(plain)
    }

    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }
}

impl ToSql for Parameter<'_> {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        match *self {
            Self::Integer(number) => (number as i64).to_sql(target),
            Self::Text(text) => text.to_sql(target),
            Self::Bytes(bytes) => bytes.to_sql(target),
        }
    }
}

fn cell_of(value: ValueRef) -> Cell {
    match value {
        ValueRef::Integer(number) => Cell::Integer(number),
        other => Cell::Bytes(other.as_bytes().unwrap_or_default().into()),
    }
}

/// The source of SQLite's errors only repeats them.
fn plain(error: rusqlite::Error) -> DatabaseError {
    DatabaseError(error.to_string())
}
