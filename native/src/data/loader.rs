//! Loading a list of files into memory, in the background if the caller likes.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{fs, io};

use leveret_core::data::{Dataset, SourceInfo};
use leveret_core::format::{Format, Schema, TextReader};
use leveret_core::{Batch, Config, Level, ParseStats};

use super::readers::{Chunk, ChunkPosition, for_each_chunk};
use super::{DataStream, Preload};
use crate::Error;
use crate::io::cache::StoredDataset;
use crate::io::{all_matching, is_typed_table, source, threads_or_all};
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
    /// A loader for files that may be plain, gzipped or in zstd, or whatever the `format`, `.lvd`, Parquet or Arrow. A name
    /// that is not a file's is a glob pattern, whose matches are taken in alphabetical order; it is an error if there is none.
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

    /// The files, in the order in which their events are loaded.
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

    pub(super) fn reader(&self) -> TextReader {
        TextReader::new(self.format.clone(), &self.config, Level::new())
    }

    fn load_unless(&self, is_cancelled: &AtomicBool) -> Result<Dataset, Error> {
        let sizes = self.files.iter().filter_map(|path| fs::metadata(path).ok()).map(|file| file.len());
        let mut builder = DatasetBuilder::new(sizes.sum());
        // Each run of text files is read together, and any other file alone.
        let is_text = |path: &PathBuf| !StoredDataset::is_at(path) && !is_typed_table(path);
        for paths in self.files.chunk_by(|one, next| is_text(one) && is_text(next)) {
            if StoredDataset::is_at(&paths[0]) {
                builder.add_stored(&paths[0], is_cancelled)?;
            } else if is_typed_table(&paths[0]) {
                self.load_table(&paths[0], &mut builder.dataset, is_cancelled)?;
            } else {
                self.load_texts(paths, &mut builder, is_cancelled)?;
            }
        }
        Ok(builder.dataset)
    }

    fn load_table(&self, path: &Path, dataset: &mut Dataset, is_cancelled: &AtomicBool) -> Result<(), Error> {
        let mut stream =
            DataStream::open(&Some(path).into(), self.reader(), NonZeroUsize::new(self.threads), None)?;
        let source = stream.source_info();
        stream
            .for_each_until(is_cancelled, |batch, parsed| dataset.push(batch, source, parsed.clone()))
            .map(drop)
    }

    fn load_texts(
        &self,
        paths: &[PathBuf],
        builder: &mut DatasetBuilder,
        is_cancelled: &AtomicBool,
    ) -> Result<(), Error> {
        let queue = ReorderQueue { builder, paths, next: ChunkPosition::default(), early: BTreeMap::new() };
        let queue = &Mutex::new(queue);
        for_each_chunk(paths, &self.reader(), self.threads, is_cancelled, || {
            let mut batch = Batch::default();
            move |Chunk { position, text, reader, .. }| {
                let parsed = reader.parse(text, &mut batch)?;
                let info = ChunkInfo { source: reader.source_info(), parsed, bytes: text.len() };
                lock(queue).add(position, &batch, info)
            }
        })
    }
}

/// Reads a MultiSlot schema from JSON.
pub fn load_schema(path: &Path) -> Result<Schema, Error> {
    let file = fs::File::open(path).map_err(Error::io(path))?;
    let text = io::BufReader::new(source::decoded(file));
    serde_json::from_reader(text).map_err(|error| Error::io(path)(error.into()))
}

/// A dataset that reserves the memory which the files' size promises, so that it is not moved as it grows.
struct DatasetBuilder {
    dataset: Dataset,
    /// The size of all the files.
    file_bytes: u64,
    /// The bytes of input that the dataset has come from.
    added_bytes: u64,
    /// The bytes of input that it has room for.
    reserved_bytes: u64,
}

impl DatasetBuilder {
    fn new(file_bytes: u64) -> Self {
        Self { dataset: Dataset::default(), file_bytes, added_bytes: 0, reserved_bytes: 0 }
    }

    fn add_stored(&mut self, path: &Path, is_cancelled: &AtomicBool) -> Result<(), Error> {
        let mut file = StoredDataset::open(path)?;
        while let Some(bytes) = file.next_into(&mut self.dataset)?
            && !is_cancelled.load(Relaxed)
        {
            self.count_input(bytes);
        }
        Ok(())
    }

    /// Notes that the events of so many more `bytes` of input have been added, and reserves room if it has run out.
    fn count_input(&mut self, bytes: usize) {
        /// Less input than this says too little of how much memory the rest will take.
        const MIN_SAMPLE: u64 = 64 << 10;
        self.added_bytes += bytes as u64;
        if self.added_bytes <= self.reserved_bytes.max(MIN_SAMPLE) {
            return;
        }
        // Compressed files promise too little, and past their size the room is doubled.
        self.reserved_bytes =
            if self.added_bytes < self.file_bytes { self.file_bytes } else { 2 * self.added_bytes };
        let growth = 1.1 * self.reserved_bytes as f64 / self.added_bytes as f64;
        for array in self.dataset.reserve_for_growth(growth) {
            huge_pages::advise_array(array);
        }
    }
}

/// Adds the chunks' batches to the dataset in the order of the input, whatever order they are parsed in.
struct ReorderQueue<'a> {
    builder: &'a mut DatasetBuilder,
    paths: &'a [PathBuf],
    /// The chunk that the dataset is waiting for.
    next: ChunkPosition,
    /// The chunks that were parsed before their turn.
    early: BTreeMap<ChunkPosition, (Batch, ChunkInfo)>,
}

/// What is known of a parsed chunk besides its events.
struct ChunkInfo {
    source: SourceInfo,
    parsed: ParseStats,
    /// The length of its text, which is 0 for the last chunk of a file.
    bytes: usize,
}

impl ReorderQueue<'_> {
    fn add(&mut self, position: ChunkPosition, batch: &Batch, info: ChunkInfo) -> Result<(), Error> {
        if position != self.next {
            self.early.insert(position, (batch.clone(), info));
            return Ok(());
        }
        self.append_next(batch, info)?;
        while let Some((batch, info)) = self.early.remove(&self.next) {
            self.append_next(&batch, info)?;
        }
        Ok(())
    }

    fn append_next(&mut self, batch: &Batch, info: ChunkInfo) -> Result<(), Error> {
        let path = &self.paths[self.next.file];
        self.builder.dataset.push(batch, info.source, info.parsed).map_err(|error| error.in_file(path))?;
        self.builder.count_input(info.bytes);
        if info.bytes == 0 {
            self.next = ChunkPosition { file: self.next.file + 1, chunk: 0 };
        } else {
            self.next.chunk += 1;
        }
        Ok(())
    }
}
