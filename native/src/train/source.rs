//! Where a run's events come from.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use leveret_core::{
    Batch, BatchSource, DatasetSource, Error, Fault, Fetched, Learner, ParseStats, Position, TextSource,
};
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use crate::data::Dataset;
#[cfg(feature = "parquet")]
use crate::data::Table;
use crate::io::parsing::Shard;
use crate::io::source::CHUNK;
use crate::io::{InputSpec, LogNeeds, LogReader};
use crate::util::huge_pages;

/// The events that [`Learner::fit`](crate::Learner::fit) learns. A path, an [`InputSpec`], a list of those, and a
/// reference to a [`Dataset`] each convert into one.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum DataSource<'a> {
    /// Logs on disk or on standard input, one after another. Some of them may be empty.
    Files(Vec<InputSpec>),
    /// Events that have been parsed.
    Dataset(&'a Dataset),
    /// A log in memory: Vowpal Wabbit's text, or JSON under `--json` or `--dsjson`.
    Text(&'a [u8]),
    /// A table of Arrow's.
    #[cfg(feature = "parquet")]
    Table(Table),
}

impl<'a> DataSource<'a> {
    /// Makes a source of a log in memory. A string does not convert by itself, since it could be a path too.
    pub fn text(log: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self::Text(log.as_ref())
    }
}

impl From<Vec<InputSpec>> for DataSource<'_> {
    fn from(inputs: Vec<InputSpec>) -> Self {
        Self::Files(inputs)
    }
}

impl From<InputSpec> for DataSource<'_> {
    fn from(input: InputSpec) -> Self {
        Self::Files(vec![input])
    }
}

impl From<&Path> for DataSource<'_> {
    fn from(path: &Path) -> Self {
        InputSpec::file(path).into()
    }
}

impl From<&PathBuf> for DataSource<'_> {
    fn from(path: &PathBuf) -> Self {
        InputSpec::file(path).into()
    }
}

impl From<PathBuf> for DataSource<'_> {
    fn from(path: PathBuf) -> Self {
        InputSpec::file(path).into()
    }
}

impl<'a> From<&'a Dataset> for DataSource<'a> {
    fn from(dataset: &'a Dataset) -> Self {
        Self::Dataset(dataset)
    }
}

#[cfg(feature = "parquet")]
impl From<Table> for DataSource<'_> {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

/// A [`DataSource`] that is ready to be read for one learner.
#[allow(clippy::large_enum_variant, reason = "there is one for a whole run")]
pub(super) enum OpenSource<'a> {
    Files(LogFiles),
    Dataset(DatasetSource<'a>),
    Text(TextSource<'a>),
}

/// Logs that are read one after another, of which there is at least one.
pub(super) struct LogFiles {
    logs: Vec<LogReader>,
    /// The log that was read last.
    current: usize,
    /// Whether that log has ended, so that the next read is of the one after it, or of the first.
    has_ended: bool,
    batch: Batch,
}

impl<'a> OpenSource<'a> {
    pub fn open(source: &DataSource<'a>, learner: &Learner, needs: LogNeeds) -> Result<Self, Error> {
        Self::open_with_heartbeat(source, learner, needs, &mut || Ok(()))
    }

    /// [`Self::open`], with a call of `heartbeat` after each file, since checking a cache takes long.
    pub fn open_with_heartbeat(
        source: &DataSource<'a>,
        learner: &Learner,
        needs: LogNeeds,
        heartbeat: &mut dyn FnMut() -> Result<(), Error>,
    ) -> Result<Self, Error> {
        match source {
            DataSource::Dataset(dataset) => Ok(Self::Dataset(DatasetSource::new(dataset, learner.config())?)),
            DataSource::Text(text) => Ok(Self::Text(TextSource::new(text, learner))),
            DataSource::Files(inputs) if inputs.is_empty() => Err(Fault::Empty("no file was given").into()),
            DataSource::Files(inputs) => {
                let mut logs = Vec::new();
                for (position, input) in inputs.iter().enumerate() {
                    // Each file's first row group goes to another node.
                    let shard = needs
                        .shard
                        .map(|shard| Shard { index: (shard.index + position) % shard.count, ..shard });
                    logs.push(LogReader::open(input, learner, LogNeeds { shard, ..needs })?);
                    heartbeat()?;
                }
                Ok(Self::Files(LogFiles::new(logs)))
            }
            #[cfg(feature = "parquet")]
            DataSource::Table(table) => {
                Ok(Self::Files(LogFiles::new(vec![LogReader::of_table(table, learner, needs)?])))
            }
        }
    }

    /// About how many bytes the data has, or 0 if that is not known.
    pub fn size(&self) -> u64 {
        match self {
            Self::Files(files) => files.logs.iter().map(LogReader::size).sum(),
            Self::Dataset(source) => 8 * source.dataset().batch().indices().len() as u64,
            Self::Text(source) => source.text().len() as u64,
        }
    }

    /// The log that the last batch came from, if the source is files.
    pub fn current_log(&self) -> Option<&LogReader> {
        match self {
            Self::Files(files) => Some(files.current()),
            Self::Dataset(_) | Self::Text(_) => None,
        }
    }

    /// What errors call the input that the last batch came from, if it has a name.
    pub fn current_name(&self) -> Option<Arc<Path>> {
        self.current_log().map(|log| Arc::clone(log.name()))
    }

    /// Hashes the data as it is now, with a call of `heartbeat` after each file. A pipe is refused.
    pub fn fingerprint(
        &self,
        seed: u64,
        heartbeat: &mut dyn FnMut() -> Result<(), Error>,
    ) -> Result<u64, Error> {
        match self {
            Self::Text(source) => Ok(xxh3_64_with_seed(source.text(), seed)),
            Self::Dataset(source) => {
                let mut hasher = Xxh3::with_seed(seed);
                source.dataset().save_without_fields(&mut |bytes| hasher.update(bytes));
                Ok(hasher.digest())
            }
            Self::Files(files) => {
                let mut hash = seed;
                for log in &files.logs {
                    let Some(fingerprint) = log.fingerprint()? else {
                        let cause = "a stream cannot be read again, so --checkpoint needs a file";
                        return Err(Error::io(log.name())(io::Error::other(cause)));
                    };
                    hash = xxh3_64_with_seed(fingerprint.as_bytes(), hash);
                    heartbeat()?;
                }
                Ok(hash)
            }
        }
    }

    fn inner(&self) -> &dyn BatchSource {
        match self {
            Self::Files(source) => source,
            Self::Dataset(source) => source,
            Self::Text(source) => source,
        }
    }

    fn inner_mut(&mut self) -> &mut dyn BatchSource {
        match self {
            Self::Files(source) => source,
            Self::Dataset(source) => source,
            Self::Text(source) => source,
        }
    }
}

impl BatchSource for OpenSource<'_> {
    fn advance(&mut self) -> Result<Fetched, Error> {
        self.inner_mut().advance()
    }

    fn batch(&self) -> &Batch {
        self.inner().batch()
    }

    fn take_batch(&mut self, batch: &mut Batch) {
        self.inner_mut().take_batch(batch);
    }

    fn position(&self) -> Position {
        self.inner().position()
    }

    fn locate(&self, error: Error) -> Error {
        self.inner().locate(error)
    }

    fn check_empty_pass(&self, parsed: &ParseStats) -> Result<(), Error> {
        self.inner().check_empty_pass(parsed)
    }

    fn advise_memory(&self, learner: &Learner) {
        if let Some(log) = self.current_log() {
            advise_huge_pages(learner, self.batch(), log.position(), log.threads());
        }
    }
}

impl LogFiles {
    fn new(logs: Vec<LogReader>) -> Self {
        Self { logs, current: 0, has_ended: false, batch: Batch::default() }
    }

    fn current(&self) -> &LogReader {
        &self.logs[self.current]
    }
}

impl BatchSource for LogFiles {
    fn advance(&mut self) -> Result<Fetched, Error> {
        if std::mem::take(&mut self.has_ended) {
            self.current = (self.current + 1) % self.logs.len();
        }
        let fetched = self.logs[self.current].read(&mut self.batch)?;
        self.has_ended = matches!(fetched, Fetched::End);
        let is_between_files = self.has_ended && self.current + 1 < self.logs.len();
        Ok(if is_between_files { Fetched::Pending } else { fetched })
    }

    fn batch(&self) -> &Batch {
        &self.batch
    }

    fn take_batch(&mut self, batch: &mut Batch) {
        std::mem::swap(batch, &mut self.batch);
    }

    fn position(&self) -> Position {
        self.current().position()
    }

    fn locate(&self, error: Error) -> Error {
        error.in_file(self.current().name())
    }

    fn check_empty_pass(&self, parsed: &ParseStats) -> Result<(), Error> {
        Err(self.current().no_event_error(parsed))
    }
}

/// Asks for huge pages behind the learner's tables, if a log that starts with the batch `first` will fill them.
pub(super) fn advise_huge_pages(learner: &Learner, first: &Batch, position: Position, threads: usize) {
    let batches = position.length.map_or(u64::MAX, |length| length / CHUNK as u64);
    huge_pages::advise_if_dense(learner, first, batches, threads);
}
