//! Sorted runs of records in temporary files, and their merge.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use super::record::{HEAD_LENGTH, Record, stored_length};
use super::{Order, sort_key};
use crate::Error;

const BUFFER_BYTES: usize = 64 << 10;

/// Stored records in order, in a file without a name, which is gone when the process is, however that ends.
pub(super) struct SortedRun {
    file: File,
    /// How many merges its records have been through.
    pub level: u32,
}

impl SortedRun {
    /// Writes a run. `fill` is given a function to call with each stored record, in order.
    pub fn write(
        folder: &Path,
        level: u32,
        fill: impl FnOnce(&mut dyn FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let file = tempfile::tempfile_in(folder).map_err(Error::io(folder))?;
        let mut writer = BufWriter::with_capacity(4 * BUFFER_BYTES, &file);
        fill(&mut |stored| writer.write_all(stored).map_err(Error::io(folder)))?;
        writer.flush().map_err(Error::io(folder))?;
        drop(writer);
        Ok(Self { file, level })
    }
}

/// Calls `each` with the stored records of all the runs, in order.
pub(super) fn merge(
    runs: &[SortedRun],
    order: Order,
    folder: &Path,
    mut each: impl FnMut(&[u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut heap = BinaryHeap::new();
    for run in runs {
        let mut cursor =
            RunCursor { file: BufReader::with_capacity(BUFFER_BYTES, &run.file), stored: Vec::new(), key: 0 };
        cursor.file.rewind().map_err(Error::io(folder))?;
        if cursor.advance(order).map_err(Error::io(folder))? {
            heap.push(cursor);
        }
    }
    while let Some(mut first) = heap.peek_mut() {
        each(&first.stored)?;
        if !first.advance(order).map_err(Error::io(folder))? {
            PeekMut::pop(first);
        }
    }
    Ok(())
}

/// A run that is being read, with its current record and the sort key of that.
struct RunCursor<'a> {
    file: BufReader<&'a File>,
    stored: Vec<u8>,
    key: u64,
}

impl RunCursor<'_> {
    /// Reads the next record, and returns whether there is one.
    fn advance(&mut self, order: Order) -> io::Result<bool> {
        if self.file.fill_buf()?.is_empty() {
            return Ok(false);
        }
        self.stored.resize(HEAD_LENGTH, 0);
        self.file.read_exact(&mut self.stored)?;
        self.stored.resize(stored_length(&self.stored), 0);
        self.file.read_exact(&mut self.stored[HEAD_LENGTH..])?;
        self.key = sort_key(Record::read(&self.stored).id, order);
        Ok(true)
    }
}

/// The order is reversed, since the heap gives its greatest first.
impl Ord for RunCursor<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.cmp(&self.key).then_with(|| Record::read(&other.stored).cmp(&Record::read(&self.stored)))
    }
}

impl PartialOrd for RunCursor<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for RunCursor<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for RunCursor<'_> {}
