//! Sorted runs of records in temporary files, and their merge.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;

use super::rank;
use super::record::{HEAD, Record, stored_length};
use crate::Error;

const BUFFER: usize = 64 << 10;

/// A file without a name, so that it is gone when the process is, however that ends.
pub(super) struct Run {
    file: File,
    /// How many merges its records have been through.
    pub level: u32,
}

impl Run {
    /// `fill` passes it the stored records, in order.
    pub fn write(
        folder: &Path,
        level: u32,
        fill: impl FnOnce(&mut dyn FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let file = tempfile::tempfile_in(folder).map_err(Error::io(folder))?;
        let mut writer = BufWriter::with_capacity(4 * BUFFER, &file);
        fill(&mut |stored| writer.write_all(stored).map_err(Error::io(folder)))?;
        writer.flush().map_err(Error::io(folder))?;
        drop(writer);
        Ok(Self { file, level })
    }
}

/// Calls `each` with the stored records of all the runs, in order.
pub(super) fn merge(
    runs: &[Run],
    seed: u64,
    folder: &Path,
    mut each: impl FnMut(&[u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut heap = BinaryHeap::new();
    for run in runs {
        let mut cursor =
            Cursor { file: BufReader::with_capacity(BUFFER, &run.file), stored: Vec::new(), rank: 0 };
        if cursor.file.rewind().and_then(|()| cursor.advance(seed)).map_err(Error::io(folder))? {
            heap.push(cursor);
        }
    }
    while let Some(mut first) = heap.peek_mut() {
        each(&first.stored)?;
        if !first.advance(seed).map_err(Error::io(folder))? {
            PeekMut::pop(first);
        }
    }
    Ok(())
}

struct Cursor<'a> {
    file: BufReader<&'a File>,
    stored: Vec<u8>,
    rank: u64,
}

impl Cursor<'_> {
    /// Reads the next record, if there is one.
    fn advance(&mut self, seed: u64) -> io::Result<bool> {
        if self.file.fill_buf()?.is_empty() {
            return Ok(false);
        }
        self.stored.resize(HEAD, 0);
        self.file.read_exact(&mut self.stored)?;
        self.stored.resize(stored_length(&self.stored), 0);
        self.file.read_exact(&mut self.stored[HEAD..])?;
        self.rank = rank(Record::at(&self.stored).id, seed);
        Ok(true)
    }
}

/// Reversed, since the heap gives its greatest first.
impl Ord for Cursor<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.rank.cmp(&self.rank).then_with(|| Record::at(&other.stored).cmp(&Record::at(&self.stored)))
    }
}

impl PartialOrd for Cursor<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Cursor<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Cursor<'_> {}
