//! Brings records with the same id together, in bounded memory.
//!
//! Records are sorted by a seeded hash of their id. That one sort both groups them and shuffles the groups, and
//! its result cannot depend on the order in which they were added, or on how many were spilled to disk.

mod record;
mod runs;

use std::path::PathBuf;

use xxhash_rust::xxh3::xxh3_64_with_seed;

pub use record::{Place, Record, Records};

use crate::Error;
use crate::util::huge_pages;
use record::{HEAD_LENGTH, stored_length};
use runs::SortedRun;

/// This many runs are merged into one, which bounds the open files and their buffers.
const FAN_IN: usize = 32;
/// The memory of a reading thread: its chunk and records, and the window of zstd at level 19.
const THREAD_MEMORY: usize = 10 << 20;

/// When and where records go to disk.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spill {
    /// The bytes of memory to stay under. The default is 2 GiB, or half of a container's limit.
    pub memory: usize,
    /// The folder for temporary files. The default is the system's.
    pub folder: PathBuf,
}

impl Default for Spill {
    fn default() -> Self {
        Self { memory: crate::util::memory::memory_budget(2 << 30), folder: std::env::temp_dir() }
    }
}

impl Spill {
    /// How many of the `wanted` reading threads a quarter of the memory has room for. It is at least one.
    pub(crate) fn affordable_threads(&self, wanted: usize) -> usize {
        wanted.min(self.memory / 4 / THREAD_MEMORY).max(1)
    }

    /// The same, less the memory that so many reading `threads` take.
    pub(crate) fn without_threads(&self, threads: usize) -> Self {
        Self { memory: self.memory.saturating_sub(threads * THREAD_MEMORY), folder: self.folder.clone() }
    }
}

/// A store of records that gives them back grouped by id.
///
/// ```
/// use leveret::data::{ById, Place, Record, Records, Spill};
///
/// let mut store = ById::new(1, Spill::default());
/// let mut records = Records::default();
/// for (id, line) in [b"a", b"b", b"a"].into_iter().zip(1..) {
///     records.push(Record { id, place: Place { file: 0, line }, bytes: b"anything" });
/// }
/// store.add(&records)?;
///
/// let mut lines = Vec::new();
/// store.for_each(|record| Ok(lines.push(record.place.line)))?;
/// assert!(lines == [1, 3, 2] || lines == [2, 1, 3]);
/// # Ok::<(), leveret::Error>(())
/// ```
pub struct ById {
    order: Order,
    spill: Spill,
    in_memory: InMemory,
    runs: Vec<SortedRun>,
}

/// The order of the groups.
#[derive(Clone, Copy)]
enum Order {
    Shuffled { seed: u64 },
    Ascending,
}

/// The records that have not been spilled.
#[derive(Default)]
struct InMemory {
    stored: Vec<u8>,
    index: Vec<IndexEntry>,
}

#[derive(Clone, Copy)]
struct IndexEntry {
    /// The record's [`sort_key`].
    key: u64,
    /// Where the record starts in [`InMemory::stored`].
    offset: usize,
}

impl ById {
    /// An empty store. `seed` picks the order of the groups.
    pub fn new(seed: u64, spill: Spill) -> Self {
        Self { order: Order::Shuffled { seed }, ..Self::ascending(spill) }
    }

    /// An empty store whose groups come in the order of their ids' bytes.
    pub(crate) fn ascending(spill: Spill) -> Self {
        Self { order: Order::Ascending, spill, in_memory: InMemory::default(), runs: Vec::new() }
    }

    /// Adds copies of the records.
    pub fn add(&mut self, records: &Records) -> Result<(), Error> {
        let stored_bytes = self.in_memory.stored.len() + records.stored.len();
        let index_bytes = (self.in_memory.index.len() + records.count) * size_of::<IndexEntry>();
        if stored_bytes + index_bytes > self.spill.memory {
            self.spill()?;
        }
        if self.in_memory.stored.capacity() == 0 {
            self.in_memory.reserve(self.spill.memory);
        }
        self.in_memory.add(records, self.order);
        Ok(())
    }

    /// Calls `each` with every record: those of one id together, and in the order of their places.
    pub fn for_each(&mut self, mut each: impl FnMut(Record) -> Result<(), Error>) -> Result<(), Error> {
        if self.runs.is_empty() {
            return self.in_memory.for_each(|stored| each(Record::read(stored)));
        }
        self.spill()?;
        runs::merge(&self.runs, self.order, &self.spill.folder, |stored| each(Record::read(stored)))
    }

    /// Writes the records that are in memory as a run.
    fn spill(&mut self) -> Result<(), Error> {
        let folder = &self.spill.folder;
        if !self.in_memory.index.is_empty() {
            self.runs.push(SortedRun::write(folder, 0, |write| self.in_memory.for_each(write))?);
            self.in_memory = InMemory::default();
        }
        // Levels never rise along the list, so the last runs are of one level if the first and last of them are.
        while let Some(start) = self.runs.len().checked_sub(FAN_IN)
            && let [first, .., last] = &self.runs[start..]
            && first.level == last.level
        {
            let merge = |write: &mut dyn FnMut(&[u8]) -> _| {
                runs::merge(&self.runs[start..], self.order, folder, write)
            };
            let merged = SortedRun::write(folder, first.level + 1, merge)?;
            self.runs.splice(start.., [merged]);
        }
        Ok(())
    }
}

impl InMemory {
    /// Reserves all the `memory` at once if it can. Untouched pages cost nothing, while growing may hold the old array
    /// and the new together.
    fn reserve(&mut self, memory: usize) {
        let _ = self.stored.try_reserve_exact(memory);
        let _ = self.index.try_reserve_exact(memory / (HEAD_LENGTH + size_of::<IndexEntry>()));
        let start = self.stored.as_ptr();
        huge_pages::advise_array(start..start.wrapping_add(self.stored.capacity()));
    }

    fn add(&mut self, records: &Records, order: Order) {
        let mut at = 0;
        while at < records.stored.len() {
            let record = &records.stored[at..];
            let key = sort_key(Record::read(record).id, order);
            self.index.push(IndexEntry { key, offset: self.stored.len() + at });
            at += stored_length(record);
        }
        self.stored.extend_from_slice(&records.stored);
    }

    /// Sorts the records, and calls `each` with the stored bytes of each.
    fn for_each(&mut self, mut each: impl FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error> {
        /// This many records are fetched from memory at a time.
        const PREFETCHED: usize = 16;
        let Self { stored, index } = self;
        // Reading a record is a cache miss, so those with equal keys are compared only when their turn comes.
        index.sort_unstable_by_key(|entry| entry.key);
        let mut start = 0;
        let mut fetched = 0;
        while let Some(&IndexEntry { key, .. }) = index.get(start) {
            if fetched <= start {
                fetched = index.len().min(start + PREFETCHED);
                prefetch(stored, &index[start..fetched]);
            }
            let end = start + index[start..].iter().take_while(|entry| entry.key == key).count();
            index[start..end].sort_unstable_by_key(|entry| Record::read(&stored[entry.offset..]));
            for &IndexEntry { offset, .. } in &index[start..end] {
                each(&stored[offset..offset + stored_length(&stored[offset..])])?;
            }
            start = end;
        }
        Ok(())
    }
}

/// Reads a byte from each of the records' first three cache lines, so that the cache misses overlap.
#[inline]
fn prefetch(stored: &[u8], entries: &[IndexEntry]) {
    let offsets = entries.iter().flat_map(|entry| [0, 64, 128].map(|line| entry.offset + line));
    std::hint::black_box(offsets.filter_map(|at| stored.get(at)).fold(0, |all, byte| all | byte));
}

/// What records are sorted by first: a hash of their id, or its first bytes.
#[inline]
fn sort_key(id: &[u8], order: Order) -> u64 {
    match order {
        Order::Shuffled { seed } => xxh3_64_with_seed(id, seed),
        Order::Ascending => u64::from_be_bytes(std::array::from_fn(|at| id.get(at).copied().unwrap_or(0))),
    }
}
