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
use record::stored_length;
use runs::Run;

/// Runs that are merged into one, which bounds the open files and their buffers.
const FAN_IN: usize = 32;

/// When and where records go to disk.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spill {
    /// The bytes of memory to stay under. The default is 2 GiB.
    pub memory: usize,
    /// For the temporary files. The default is the system's.
    pub folder: PathBuf,
}

impl Default for Spill {
    fn default() -> Self {
        Self { memory: 2 << 30, folder: std::env::temp_dir() }
    }
}

impl Spill {
    /// How many of these reading threads there is room for, and what they leave.
    pub(crate) fn share_with(self, threads: usize) -> (usize, Self) {
        /// A thread's chunk and records, and the window of zstd at level 19.
        const THREAD_MEMORY: usize = 10 << 20;
        let threads = threads.min(self.memory / 4 / THREAD_MEMORY).max(1);
        (threads, Self { memory: self.memory.saturating_sub(threads * THREAD_MEMORY), ..self })
    }
}

/// A store of records that gives them back grouped by id.
///
/// ```
/// use leveret::data::{ById, Place, Record, Records, Spill};
///
/// let (mut store, mut records) = (ById::new(1, Spill::default()), Records::default());
/// for (id, line) in [b"a", b"b", b"a"].into_iter().zip(1..) {
///     records.push(Record { id, place: Place { file: 0, line }, bytes: b"anything" });
/// }
/// store.add(&records)?;
///
/// let mut lines = Vec::new();
/// store.for_each(|record| Ok(lines.push(record.place.line)))?;
/// assert!(lines == [1, 3, 2] || lines == [2, 1, 3]);
/// # Ok::<(), leveret::files::Error>(())
/// ```
pub struct ById {
    seed: u64,
    spill: Spill,
    held: Held,
    runs: Vec<Run>,
}

#[derive(Default)]
struct Held {
    stored: Vec<u8>,
    /// Each record's rank, and where it is stored.
    index: Vec<(u64, usize)>,
}

impl ById {
    /// An empty store. `seed` picks the order of the groups.
    pub fn new(seed: u64, spill: Spill) -> Self {
        Self { seed, spill, held: Held::default(), runs: Vec::new() }
    }

    /// Adds copies of the records.
    pub fn add(&mut self, records: &Records) -> Result<(), Error> {
        let entries = self.held.index.len() + records.count;
        if self.held.stored.len() + records.stored.len() + entries * size_of::<(u64, usize)>()
            > self.spill.memory
        {
            self.spill()?;
        }
        let Held { stored, index } = &mut self.held;
        if stored.capacity() == 0 {
            // Untouched pages cost nothing, while growing may hold the old array and the new at once.
            let _ = stored.try_reserve_exact(self.spill.memory);
            let _ = index.try_reserve_exact(self.spill.memory / (record::HEAD + size_of::<(u64, usize)>()));
            huge_pages::advise_array(stored.as_ptr()..stored.as_ptr().wrapping_add(stored.capacity()));
        }
        let mut at = 0;
        while at < records.stored.len() {
            index.push((rank(Record::at(&records.stored[at..]).id, self.seed), stored.len() + at));
            at += stored_length(&records.stored[at..]);
        }
        stored.extend_from_slice(&records.stored);
        Ok(())
    }

    /// Calls `each` with every record: those of one id together, and in the order of their places.
    pub fn for_each(&mut self, mut each: impl FnMut(Record) -> Result<(), Error>) -> Result<(), Error> {
        if self.runs.is_empty() {
            return self.held.for_each(|stored| each(Record::at(stored)));
        }
        self.spill()?;
        runs::merge(&self.runs, self.seed, &self.spill.folder, |stored| each(Record::at(stored)))
    }

    fn spill(&mut self) -> Result<(), Error> {
        let folder = &self.spill.folder;
        if !self.held.index.is_empty() {
            self.runs.push(Run::write(folder, 0, |write| self.held.for_each(write))?);
            self.held = Held::default();
        }
        while let Some(start) = self.runs.len().checked_sub(FAN_IN)
            && let [first, .., last] = &self.runs[start..]
            && first.level == last.level
        {
            let merge = |write: &mut dyn FnMut(&[u8]) -> _| {
                runs::merge(&self.runs[start..], self.seed, folder, write)
            };
            let merged = Run::write(folder, first.level + 1, merge)?;
            self.runs.splice(start.., [merged]);
        }
        Ok(())
    }
}

impl Held {
    fn for_each(&mut self, mut each: impl FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error> {
        /// Far enough ahead for memory to answer.
        const LOOKAHEAD: usize = 16;
        let Self { stored, index } = self;
        // Records are compared only once they are wanted anyway, since each is a cache miss.
        index.sort_unstable_by_key(|(rank, _)| *rank);
        let (mut start, mut fetched) = (0, 0);
        while let Some(&(rank, _)) = index.get(start) {
            if fetched <= start {
                fetched = index.len().min(start + LOOKAHEAD);
                let lines =
                    index[start..fetched].iter().flat_map(|(_, at)| [0, 64, 128].map(|line| at + line));
                std::hint::black_box(lines.filter_map(|at| stored.get(at)).fold(0, |all, byte| all | byte));
            }
            let end = start + index[start..].iter().take_while(|(other, _)| *other == rank).count();
            index[start..end].sort_unstable_by_key(|(_, at)| Record::at(&stored[*at..]));
            for &(_, at) in &index[start..end] {
                each(&stored[at..at + stored_length(&stored[at..])])?;
            }
            start = end;
        }
        Ok(())
    }
}

#[inline]
fn rank(id: &[u8], seed: u64) -> u64 {
    xxh3_64_with_seed(id, seed)
}
