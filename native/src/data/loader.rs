//! A list of files into memory, in the background if the caller likes.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::{fs, io, thread};

use leveret_core::data::{Dataset, SourceInfo};
use leveret_core::format::{Format, Reader, Schema};
use leveret_core::{Batch, Config, ParseStats};

use super::readers::{Chunk, read_all};
use crate::Error;
use crate::io::cache::StoredDataset;
use crate::io::{all_matching, source, threads_or_all};
use crate::util::huge_pages;
use crate::util::sync::lock;

/// Reads files on several threads. The events are in the order of the files and their lines, however many.
///
/// ```
/// use leveret::data::{Format, Loader};
///
/// let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("part-0.svm"), "1 3:0.5 7:1\n")?;
/// std::fs::write(folder.path().join("part-1.svm"), "0 2:0.25\n")?;
///
/// let loading = Loader::new([folder.path().join("part-*.svm")], Format::Libsvm)?.preload();
/// let mut learner = leveret::Learner::new("--loss_function logistic")?;
/// let dataset = loading.wait()?;
///
/// assert_eq!(dataset.batch().indices(), [3, 7, 2]);
/// assert_eq!(learner.learn_dataset(&dataset.shuffled(1))?.totals.events, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Loader {
    pub(super) files: Vec<PathBuf>,
    pub(super) format: Format,
    pub(super) config: Config,
    pub(super) threads: usize,
}

impl Loader {
    /// The files may be plain, gzipped, in zstd, or `.lvd` whatever the `format`. A name that is not a file's is a
    /// glob pattern, whose matches are taken in alphabetical order; it is an error if there is none.
    pub fn new(files: impl IntoIterator<Item = impl AsRef<Path>>, format: Format) -> Result<Self, Error> {
        Ok(Self {
            files: all_matching(files)?,
            format,
            config: Config::default(),
            threads: threads_or_all(None),
        })
    }

    /// Reads under these flags for input and hashing, such as `--dsjson`, `--hash_seed` and `--skip_malformed`.
    #[must_use]
    pub fn with_config(self, config: Config) -> Self {
        Self { config, ..self }
    }

    /// Reads on this many threads, and not on one for each core.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: threads.get(), ..self }
    }

    /// The files, in the order in which they count.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Reads the files. The events' lines count on from one file to the next.
    pub fn load(&self) -> Result<Dataset, Error> {
        self.load_unless(&AtomicBool::new(false))
    }

    /// Starts [`Self::load`] in the background.
    pub fn preload(self) -> Preload<Dataset> {
        Preload::start(move |is_cancelled| self.load_unless(is_cancelled))
    }

    pub(super) fn reader(&self) -> Reader {
        Reader::new(self.format.clone(), &self.config, crate::best_level())
    }

    fn load_unless(&self, is_cancelled: &AtomicBool) -> Result<Dataset, Error> {
        let length =
            self.files.iter().filter_map(|path| fs::metadata(path).ok()).map(|file| file.len()).sum();
        let mut growing = Growing { dataset: Dataset::default(), length, added: 0, room: 0 };
        for paths in
            self.files.chunk_by(|one, next| !StoredDataset::is_at(one) && !StoredDataset::is_at(next))
        {
            if StoredDataset::is_at(&paths[0]) {
                growing.add_stored(&paths[0], is_cancelled)?;
                continue;
            }
            let queue =
                Mutex::new(Queue { growing: &mut growing, paths, next: (0, 0), early: BTreeMap::new() });
            read_all(paths, &self.reader(), self.threads, is_cancelled, || {
                let (queue, mut batch) = (&queue, Batch::default());
                move |Chunk { position, text, reader, .. }| {
                    let parsed = reader.parse(text, &mut batch)?;
                    lock(queue).add(
                        position,
                        &batch,
                        Piece { reading: reader.reading(), parsed, bytes: text.len() },
                    )
                }
            })?;
        }
        Ok(growing.dataset)
    }
}

/// Work that goes on in the background. Dropping it calls the work off.
#[derive(Debug)]
pub struct Preload<T> {
    thread: io::Result<thread::JoinHandle<Result<T, Error>>>,
    _cancel: CancelOnDrop,
}

#[derive(Debug)]
struct CancelOnDrop(Arc<AtomicBool>);

impl<T: Send + 'static> Preload<T> {
    pub(super) fn start(work: impl FnOnce(&AtomicBool) -> Result<T, Error> + Send + 'static) -> Self {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let _cancel = CancelOnDrop(Arc::clone(&is_cancelled));
        Self {
            thread: thread::Builder::new().name("reader".into()).spawn(move || work(&is_cancelled)),
            _cancel,
        }
    }

    /// Whether [`Self::wait`] would return at once.
    pub fn is_done(&self) -> bool {
        self.thread.as_ref().map_or(true, thread::JoinHandle::is_finished)
    }

    /// Waits for the result.
    pub fn wait(self) -> Result<T, Error> {
        let thread = self.thread.map_err(Error::io(Path::new("a reader's thread")))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Reads a MultiSlot schema from JSON.
pub fn load_schema(path: &Path) -> Result<Schema, Error> {
    let read = |file| Ok(serde_json::from_reader(io::BufReader::new(source::decoded(file)))?);
    fs::File::open(path).and_then(read).map_err(Error::io(path))
}

/// A dataset that makes room for what the files' length promises, so that it is not moved as it grows.
struct Growing {
    dataset: Dataset,
    /// These three are bytes of the source.
    length: u64,
    added: u64,
    room: u64,
}

impl Growing {
    fn add_stored(&mut self, path: &Path, is_cancelled: &AtomicBool) -> Result<(), Error> {
        let mut file = StoredDataset::open(path)?;
        while let Some(bytes) = file.next_into(&mut self.dataset)?.filter(|_| !is_cancelled.load(Relaxed)) {
            self.grown_by(bytes);
        }
        Ok(())
    }

    fn grown_by(&mut self, bytes: usize) {
        self.added += bytes as u64;
        if self.added > self.room.max(64 << 10) {
            // Compressed files promise too little.
            self.room = if self.added < self.length { self.length } else { 2 * self.added };
            self.dataset
                .reserve_times(1.1 * self.room as f64 / self.added as f64)
                .for_each(huge_pages::advise_array);
        }
    }
}

/// Puts the chunks' batches in order.
struct Queue<'a> {
    growing: &'a mut Growing,
    paths: &'a [PathBuf],
    next: (usize, u64),
    early: BTreeMap<(usize, u64), (Batch, Piece)>,
}

struct Piece {
    reading: SourceInfo,
    parsed: ParseStats,
    bytes: usize,
}

impl Queue<'_> {
    fn add(&mut self, position: (usize, u64), batch: &Batch, piece: Piece) -> Result<(), Error> {
        if position != self.next {
            self.early.insert(position, (batch.clone(), piece));
            return Ok(());
        }
        self.push(batch, piece)?;
        while let Some((batch, piece)) = self.early.remove(&self.next) {
            self.push(&batch, piece)?;
        }
        Ok(())
    }

    fn push(&mut self, batch: &Batch, Piece { reading, parsed, bytes }: Piece) -> Result<(), Error> {
        let (file, chunk) = self.next;
        let pushed = self.growing.dataset.push(batch, reading, parsed);
        pushed.map_err(|error| Error::from(error).in_file(&self.paths[file]))?;
        self.growing.grown_by(bytes);
        self.next = if bytes == 0 { (file + 1, 0) } else { (file, chunk + 1) };
        Ok(())
    }
}
