//! SQLite and PostgreSQL, behind as much of one interface as the store's statements need.

mod postgresql;
mod sqlite;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How long a statement waits for another process's lock.
const LOCK_TIMEOUT: Duration = Duration::from_secs(10);

/// Where a store is.
#[derive(Clone)]
pub(crate) enum Location {
    Folder(PathBuf),
    /// A URL, which may hold a password, and so is never shown.
    Postgres(String),
}

/// What a database has said of a failure.
#[derive(Debug)]
pub(crate) struct DatabaseError(pub String);

/// A connection. Dropping it undoes a transaction that is under way.
pub(super) trait Database: Send {
    /// Runs statements that take no parameters.
    fn run_script(&mut self, statements: &str) -> Result<(), DatabaseError>;

    /// Runs one statement, whose parameters are `$1`, `$2` and so on.
    fn run(&mut self, statement: &'static str, parameters: &[Parameter]) -> Result<Vec<Row>, DatabaseError>;

    fn dialect(&self) -> &'static Dialect;
}

/// The statements that differ from one database to the other.
pub(super) struct Dialect {
    pub begin: &'static str,
    /// Starts a transaction beside which no other makes tables.
    pub begin_setup: &'static str,
    /// Selects the row of the bandit `$1`, and keeps others from doing so until the transaction ends.
    pub lock_bandit: &'static str,
    /// Overwrites what is left of deleted rows, as far as a client can.
    pub scrub: &'static str,
}

#[derive(Clone, Copy)]
pub(super) enum Parameter<'a> {
    Integer(u64),
    Text(&'a str),
    Bytes(&'a [u8]),
}

/// The cells of a row, which are taken in turn.
pub(super) struct Row(std::vec::IntoIter<Cell>);

enum Cell {
    Integer(i64),
    /// Text too, and none for NULL.
    Bytes(Vec<u8>),
}

impl Location {
    /// A URL if `place` looks like PostgreSQL's, and otherwise a folder.
    pub fn new(place: &Path) -> Self {
        let is_url = |text: &&str| text.starts_with("postgres://") || text.starts_with("postgresql://");
        place
            .to_str()
            .filter(is_url)
            .map_or_else(|| Self::Folder(place.into()), |url| Self::Postgres(url.into()))
    }

    pub(super) fn connect(&self) -> Result<Box<dyn Database>, DatabaseError> {
        match self {
            Self::Folder(folder) => sqlite::open(folder),
            Self::Postgres(url) => postgresql::connect(url),
        }
    }
}

impl Row {
    pub fn integer(&mut self) -> u64 {
        if let Some(Cell::Integer(number)) = self.0.next() { number as u64 } else { 0 }
    }

    pub fn bytes(&mut self) -> Vec<u8> {
        if let Some(Cell::Bytes(bytes)) = self.0.next() { bytes } else { Vec::new() }
    }

    pub fn text(&mut self) -> String {
        String::from_utf8_lossy(&self.bytes()).into()
    }
}

impl<E: Error> From<E> for DatabaseError {
    /// PostgreSQL's client gives the cause only as the error's source.
    fn from(error: E) -> Self {
        Self(error.source().map_or_else(|| error.to_string(), |source| format!("{error}: {source}")))
    }
}
