//! Reading a stored bandit's log as DSJSON.

use std::ops::Range;

use leveret_core::Change;

use super::database::Location;
use super::error::StoreError;
use super::tables::{LogRow, Tables, for_each_change};

/// The lines that a bandit's log had when this was opened. It has a connection of its own.
pub(crate) struct LogReader {
    tables: Tables,
    bandit: String,
    /// The positions of the entries that are left.
    entries: Range<u64>,
    /// When the lines that are wanted were stored, in milliseconds since 1970.
    times: Range<u64>,
    rows: std::vec::IntoIter<LogRow<Vec<u8>>>,
}

impl LogReader {
    pub fn open(location: &Location, bandit: &str, times: Range<u64>) -> Result<Self, StoreError> {
        let mut tables = Tables::open(location)?;
        let head =
            tables.heads()?.into_iter().find(|head| head.name == bandit).ok_or(StoreError::NoBandit)?;
        Ok(Self {
            tables,
            bandit: head.name,
            entries: 1..head.newest + 1,
            times,
            rows: Vec::new().into_iter(),
        })
    }

    /// The next lines, of `length` bytes or a little more. There are fewer only at the end.
    pub fn read(&mut self, length: usize) -> Result<Vec<u8>, StoreError> {
        let mut lines = Vec::new();
        while lines.len() < length && self.read_entry(&mut lines)? {}
        Ok(lines)
    }

    /// Appends the lines of the next entry, and returns whether there was one.
    fn read_entry(&mut self, lines: &mut Vec<u8>) -> Result<bool, StoreError> {
        if self.rows.as_slice().is_empty() {
            self.rows = self.tables.log(&self.bandit, self.entries.start - 1, self.times.start)?.into_iter();
        }
        let Some(row) = self.rows.next().filter(|row| self.entries.contains(&row.position)) else {
            return Ok(false);
        };
        self.entries.start = row.position + 1;
        if self.times.contains(&row.time) {
            for_each_change(&row.changes, |change| {
                Change::read_record(change)?.write_line(Some(row.default_reward), lines);
                lines.push(b'\n');
                Ok(())
            })?;
        }
        Ok(true)
    }
}
