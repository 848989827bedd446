//! A log's events, a batch at a time and pass after pass, from its text or its cache.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use leveret_core::format::{Format, LabelAdapter, Origin, TextReader};
use leveret_core::{Batch, Config, Error, Fault, Fetched, FileError, Learner, ParseStats, Position};

use super::cache::{self, CacheWriter, StoredDataset};
use super::parsing::{ParseOptions, Parsing, Shard, Source};
use super::pipeline::{Batches, Chunks, Pipeline};
#[cfg(feature = "parquet")]
use super::table::Table;
use super::{folder, threads_or_all};

/// One learner cannot use the batches of more parsers than this.
const MOST_THREADS_PER_LEARNER: usize = 8;

/// How long a silent pipe is waited for, before the run has a chance to stop.
const PIPE_TIMEOUT: Duration = Duration::from_millis(100);

pub(crate) const NO_ROW: Fault = Fault::Empty("the table has no row");

/// A log on disk or on standard input, and how to read it.
#[derive(Debug, Clone, Default)]
pub struct InputSpec {
    /// The log: text, which may be gzipped or in zstd, a `.lvd` dataset, Parquet or Arrow, or a folder of those two. Without
    /// one, the cache is read if it exists, and otherwise standard input.
    pub path: Option<PathBuf>,
    /// What the log is written in.
    pub format: Format,
    /// Where the parsed events are kept. It is rebuilt if the log or the way to read it has changed.
    pub cache: Option<PathBuf>,
    /// Whether to rebuild the cache in any case.
    pub rebuild_cache: bool,
    /// How many threads to parse and learn on, which never changes a result. The default is one for each core.
    pub threads: Option<NonZeroUsize>,
}

impl InputSpec {
    /// Describes a file in the format that the learner's flags name, or a `.lvd` dataset, with no cache.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..Self::default() }
    }

    fn is_on_disk(&self) -> bool {
        self.path.as_deref().is_some_and(is_on_disk)
    }
}

/// Whether what is at `path` can be read again.
fn is_on_disk(path: &Path) -> bool {
    path.is_file() || path.is_dir()
}

/// The format in which a learner reads the file at `path`: the one that is `given`, or by default CSV, if it has learned
/// from tables and the name ends as theirs do.
pub(crate) fn log_format(learner: &Learner, given: &Format, path: Option<&Path>) -> Format {
    let name = path.and_then(Path::file_name).unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.trim_end_matches(".gz").trim_end_matches(".zst");
    let is_default = *given == Format::Vw && !learner.config().json && !learner.config().dsjson;
    if is_default && learner.knows_columns() && (name.ends_with(".csv") || name.ends_with(".tsv")) {
        return Format::Csv(Box::default());
    }
    given.clone()
}

/// The likely reason why a source held no event.
pub(crate) fn no_event_fault(source: &Source, reader: &TextReader, parsed: &ParseStats) -> Fault {
    if source.is_typed_table() && parsed.lines == 0 { NO_ROW } else { reader.no_event_fault(parsed) }
}

/// What a run needs of the reader of a log.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LogNeeds {
    /// The number of online learners that the reader must keep busy.
    pub learners: usize,
    /// Whether the features must keep their names.
    pub names: bool,
    /// The share of a table's row groups to read, if not all.
    pub shard: Option<Shard>,
}

/// Reads one log, any number of times.
pub(crate) struct LogReader {
    input: InputSpec,
    source: Source,
    config: Config,
    needs: LogNeeds,
    threads: usize,
    parser: TextReader,
    /// Whether the log is itself a `.lvd` dataset.
    is_dataset: bool,
    cache: CacheState,
    name: Arc<Path>,
    pass: Option<Pass>,
    position: Position,
}

#[derive(Default)]
struct CacheState {
    /// Whether the cache has the log's events, or will once the pass under way has ended.
    is_current: bool,
    /// What a new cache is made from.
    origin: Origin,
}

struct Pass {
    batches: PassInput,
    length: Option<u64>,
    bytes_read: Arc<AtomicU64>,
    /// The lines of the batches that have been taken.
    lines: u64,
}

#[allow(clippy::large_enum_variant, reason = "there is one for a whole pass")]
enum PassInput {
    Parsed {
        pipeline: Box<dyn Batches>,
        cache: Option<CacheWriter>,
        has_ended: Arc<AtomicBool>,
    },
    Stored {
        pipeline: Pipeline<StoredDataset>,
        /// It converts the labels of a dataset that was not made for this learner.
        labels: Option<LabelAdapter>,
    },
}

impl LogReader {
    /// Checks the cache, and that the log can be read as often as the learner's flags ask. It reads no event yet.
    pub fn open(input: &InputSpec, learner: &Learner, needs: LogNeeds) -> Result<Self, Error> {
        let mut input = input.clone();
        if let (Some(cache), Some(Shard { index, count })) = (&mut input.cache, needs.shard) {
            cache.as_mut_os_string().push(format!(".{index}-of-{count}"));
        }
        Self::of_source(&input, input.path.as_deref().into(), learner, needs)
    }

    /// [`Self::open`] for a table. One that can be read only once is kept in memory for more passes.
    #[cfg(feature = "parquet")]
    pub fn of_table(table: &Table, learner: &Learner, needs: LogNeeds) -> Result<Self, Error> {
        let input = InputSpec { format: table.format(), ..InputSpec::default() };
        let table =
            if learner.config().passes.unwrap_or(1) > 1 { table.repeatable()? } else { table.clone() };
        Self::of_source(&input, Source::Table(table), learner, needs)
    }

    fn of_source(
        input: &InputSpec,
        source: Source,
        learner: &Learner,
        needs: LogNeeds,
    ) -> Result<Self, Error> {
        let config = learner.config();
        let mut parser = learner.reader(log_format(learner, &input.format, input.path.as_deref()));
        if needs.names {
            parser = parser.keeping_names();
        }
        let is_dataset = input.path.as_deref().is_some_and(StoredDataset::is_at);
        let cache = if is_dataset {
            CacheState::default()
        } else {
            CacheState::find(input, &parser, config.testonly)?
        };
        let name: Arc<Path> = cache.first_file(input).unwrap_or(source.name()).into();
        if config.passes.unwrap_or(1) > 1
            && !input.is_on_disk()
            && !source.is_typed_table()
            && input.cache.is_none()
        {
            let cause = "a stream cannot be read again for --passes; add -c to keep a cache of it";
            return Err(Error::io(&name)(io::Error::other(cause)));
        }
        Ok(Self {
            input: input.clone(),
            source,
            config: config.clone(),
            needs,
            threads: threads_or_all(input.threads).min(MOST_THREADS_PER_LEARNER * needs.learners),
            parser,
            is_dataset,
            cache,
            name,
            pass: None,
            position: Position::default(),
        })
    }

    /// Swaps `batch` for the log's next. After the last of a pass it returns [`Fetched::End`] once, and then starts
    /// anew.
    pub fn read(&mut self, batch: &mut Batch) -> Result<Fetched, Error> {
        let pass = match self.pass.take() {
            Some(pass) => pass,
            None => self.begin_pass()?,
        };
        let pass = self.pass.insert(pass);
        if let PassInput::Parsed { pipeline, .. } = &pass.batches
            && !pipeline.wait(PIPE_TIMEOUT)
        {
            return Ok(Fetched::Pending);
        }
        let parsed =
            pass.batches.next(batch).map_err(|error| error.after_lines(pass.lines).in_file(&self.name))?;
        let Some(parsed) = parsed else {
            if let Some(Pass { batches: PassInput::Parsed { cache: Some(cache), .. }, .. }) = self.pass.take()
            {
                cache.commit()?;
            }
            return Ok(Fetched::End);
        };
        self.position = Position {
            lines_before: pass.lines,
            bytes_read: pass.bytes_read.load(Relaxed),
            length: pass.length,
            is_pipe: pass.length.is_none(),
        };
        pass.lines += parsed.lines;
        Ok(Fetched::Batch(parsed))
    }

    /// Where the last batch is in the log.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Whether the log is a pipe whose writer has gone, perhaps in the middle of an event.
    pub fn is_closed_pipe(&self) -> bool {
        match &self.pass {
            Some(Pass { batches: PassInput::Parsed { has_ended, .. }, length: None, .. }) => {
                has_ended.load(Relaxed)
            }
            _ => false,
        }
    }

    /// What errors call the log. A cache goes by the name of its log, whose lines it counts.
    pub fn name(&self) -> &Arc<Path> {
        &self.name
    }

    /// The number of threads that parse and learn.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The log's length in bytes, or 0 if that is not known.
    pub fn size(&self) -> u64 {
        let metadata = self.input.path.as_ref().and_then(|path| path.metadata().ok());
        metadata.map_or(0, |metadata| metadata.len())
    }

    /// The error for a pass that had nothing to learn.
    pub fn no_event_error(&self, parsed: &ParseStats) -> Error {
        Error::content(&self.name, no_event_fault(&self.source, &self.parser, parsed))
    }

    /// A text that tells the log's events from those of any other, or `None` for a pipe. The names of stored
    /// checkpoints are made from it, so its form is fixed.
    pub fn fingerprint(&self) -> Result<Option<String>, Error> {
        let Some(file) = self.cache.first_file(&self.input).filter(|file| is_on_disk(file)) else {
            return Ok(None);
        };
        let Origin { parser, length, checksum } = cache::origin_of(file, &self.parser)?;
        Ok(Some(format!("Origin {{ parser: {parser}, length: {length}, checksum: {checksum} }}")))
    }

    fn begin_pass(&mut self) -> Result<Pass, Error> {
        // A cache has no names.
        let prefers_text = self.needs.names && self.input.is_on_disk();
        match (&self.input.path, &self.input.cache) {
            (Some(path), _) if self.is_dataset => self.begin_stored(path),
            (_, Some(cache)) if self.cache.is_current && !prefers_text => self.begin_stored(cache),
            _ => self.begin_parsing(),
        }
    }

    fn begin_stored(&self, path: &Path) -> Result<Pass, Error> {
        let dataset = StoredDataset::open(path)?.keeping_fields_as(&self.parser);
        let mut labels = None;
        if self.is_dataset {
            let adapter = LabelAdapter::new(dataset.reading(), &self.config);
            labels = Some(adapter.map_err(|fault| Error::content(&self.name, fault))?);
        }
        // Decoding is several times quicker than learning.
        let learners = self.needs.learners;
        let threads = (learners.div_ceil(4) + usize::from(self.threads > learners)).min(self.threads);
        let length = dataset.length();
        let bytes_read = Arc::clone(&dataset.bytes_read);
        let decoder = dataset.decoder();
        let pipeline = Pipeline::start(dataset, &decoder, threads, None);
        Ok(Pass { batches: PassInput::Stored { pipeline, labels }, length, bytes_read, lines: 0 })
    }

    fn begin_parsing(&mut self) -> Result<Pass, Error> {
        let options = ParseOptions { threads: self.threads, new_hook: None, shard: self.needs.shard };
        let Parsing { batches: pipeline, source_info, length, bytes_read, has_ended } =
            self.source.parse(self.parser.clone(), options)?;
        let mut cache = None;
        if let Some(path) = &self.input.cache
            && !self.cache.is_current
        {
            let writer = cache.insert(CacheWriter::create(path, self.cache.origin, source_info)?);
            for part in folder::parts_of(self.input.path.as_deref().unwrap_or(Path::new("/dev/stdin")))? {
                writer.restrict_to(&part)?;
            }
            self.cache.is_current = true;
        }
        Ok(Pass { batches: PassInput::Parsed { pipeline, cache, has_ended }, length, bytes_read, lines: 0 })
    }
}

impl PassInput {
    /// Swaps `batch` for the next one. Errors count lines from the start of that batch.
    fn next(&mut self, batch: &mut Batch) -> Result<Option<ParseStats>, Error> {
        match self {
            Self::Parsed { pipeline, cache, .. } => {
                let Some(parsed) = pipeline.next(batch)? else { return Ok(None) };
                if let Some(cache) = cache {
                    cache.add(batch, &parsed)?;
                }
                Ok(Some(parsed))
            }
            Self::Stored { pipeline, labels } => {
                let Some(mut parsed) = pipeline.next(batch)? else { return Ok(None) };
                if let Some(labels) = labels {
                    labels.apply(batch, &mut parsed)?;
                }
                Ok(Some(parsed))
            }
        }
    }
}

impl CacheState {
    fn find(input: &InputSpec, parser: &TextReader, is_test: bool) -> Result<Self, Error> {
        let of_stream = Origin { parser: parser.fingerprint(), ..Origin::default() };
        match (&input.cache, &input.path) {
            (Some(cache), Some(path)) if is_on_disk(path) => {
                let origin = cache::origin_of(path, parser)?;
                let is_current = !input.rebuild_cache && cache::is_current(cache, origin, is_test);
                Ok(Self { is_current, origin })
            }
            (Some(cache), None) if cache.exists() && !input.rebuild_cache => {
                let stored = StoredDataset::open(cache)?;
                if stored.origin().parser != of_stream.parser {
                    let error =
                        FileError::OtherKind("a cache for these flags; give -d too, and it is rebuilt");
                    return Err(Error::content(cache, error));
                }
                if stored.has_other_placeholders(is_test) {
                    let error = FileError::OtherKind(
                        "a cache for this run: its data has placeholders for labels, which only -t takes; \
                         give -d too, and it is rebuilt",
                    );
                    return Err(Error::content(cache, error));
                }
                Ok(Self { is_current: true, origin: of_stream })
            }
            _ => Ok(Self { is_current: false, origin: of_stream }),
        }
    }

    /// The file that the events first came from, unless that is standard input.
    fn first_file<'a>(&self, input: &'a InputSpec) -> Option<&'a Path> {
        input.path.as_deref().or(input.cache.as_deref().filter(|_| self.is_current))
    }
}
