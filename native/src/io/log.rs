//! A log's events, a piece at a time and pass after pass, from its text or its cache.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use leveret_core::format::{Format, LabelAdapter, Origin, Reader};
use leveret_core::{Batch, Config, FileError, Learner, ParseStats};

use super::cache::{self, CacheWriter, StoredDataset};
use super::pipeline::{Chunks, Pipeline};
use super::source::{CHUNK, Source};
use super::{Error, threads_or_all};
use crate::util::huge_pages;

/// One learner cannot use the batches of more parsers than this.
const MOST_THREADS: usize = 8;

/// Where the events come from.
#[derive(Debug, Clone, Default)]
pub struct InputSpec {
    /// A log, which may be gzipped or in zstd, or a `.lvd` dataset. Without one, the cache if that exists, or else
    /// standard input.
    pub path: Option<PathBuf>,
    /// What the log is written in.
    pub format: Format,
    /// Where the parsed events are kept. It is rebuilt if the log or the way to read it has changed.
    pub cache: Option<PathBuf>,
    /// Rebuilds the cache in any case.
    pub rebuild_cache: bool,
    /// How many threads to parse and learn on, which never changes a result. The default is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Once another thread or a signal's handler sets this, the data ends where it is, even while a pipe is silent.
    /// [`train`](super::train) then makes no further pass.
    pub stop: Option<Arc<AtomicBool>>,
}

impl InputSpec {
    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(Relaxed))
    }
}

/// Some of a log's events, and where in it they are.
pub(crate) struct Piece {
    pub batch: Batch,
    pub parsed: ParseStats,
    /// What faults are blamed on.
    pub name: Arc<Path>,
    pub lines_before: u64,
    pub bytes_read: u64,
    /// `None` for a pipe.
    pub length: Option<u64>,
}

impl Default for Piece {
    fn default() -> Self {
        let (batch, parsed, lines_before, bytes_read, length) = Default::default();
        Self { batch, parsed, name: Path::new("").into(), lines_before, bytes_read, length }
    }
}

impl Piece {
    /// For the first piece that a learner gets.
    pub fn advise_huge_pages(&self, learner: &Learner, threads: usize) {
        let pieces = self.length.map_or(u64::MAX, |length| length / CHUNK as u64);
        huge_pages::advise_if_dense(learner, &self.batch, pieces, threads);
    }
}

pub(crate) struct Log {
    pub threads: usize,
    learners: usize,
    data: InputSpec,
    config: Config,
    parser: Reader,
    /// A cache has no names.
    prefers_text: bool,
    is_dataset: bool,
    is_cached: bool,
    origin: Origin,
    name: Arc<Path>,
    pass: Option<Pass>,
    /// What the last pass had, if it had no event.
    empty_pass: Option<ParseStats>,
}

struct Pass {
    reading: LogState,
    length: Option<u64>,
    bytes_read: Arc<AtomicU64>,
    input: ParseStats,
    events: usize,
}

#[allow(clippy::large_enum_variant, reason = "there is one for a whole pass")]
enum LogState {
    Text {
        pipeline: Pipeline,
        cache: Option<CacheWriter>,
    },
    /// A dataset that was not made for this learner needs a fit.
    Stored {
        pipeline: Pipeline<StoredDataset>,
        fit: Option<LabelAdapter>,
    },
}

impl Log {
    /// For this many learners like `learner`.
    pub fn open(
        data: &InputSpec,
        learner: &Learner,
        learners: usize,
        needs_names: bool,
    ) -> Result<Self, Error> {
        let parser = Reader::for_learner(data.format.clone(), learner.config(), crate::best_level());
        let parser = if needs_names { parser.keeping_names() } else { parser };
        let is_dataset = data.path.as_deref().is_some_and(StoredDataset::is_at);
        let (is_cached, origin) = if is_dataset { Default::default() } else { find_cache(data, &parser)? };
        let (config, can_reread) =
            (learner.config().clone(), data.path.as_deref().is_some_and(Path::is_file));
        let file = data.path.as_deref().or(data.cache.as_deref().filter(|_| is_cached));
        let name: Arc<Path> = super::name_of(file).into();
        if config.passes.unwrap_or(1) > 1 && !can_reread && data.cache.is_none() {
            let error =
                io::Error::other("a stream cannot be read again for --passes; add -c to keep a cache of it");
            return Err(Error::io(&name)(error));
        }
        let (threads, prefers_text) =
            (threads_or_all(data.threads).min(MOST_THREADS * learners), needs_names && can_reread);
        let data = data.clone();
        Ok(Self {
            threads,
            learners,
            data,
            config,
            parser,
            prefers_text,
            is_dataset,
            is_cached,
            origin,
            name,
            pass: None,
            empty_pass: None,
        })
    }

    /// Writes over `piece`. After the last of a pass it returns `false` once, and then starts anew.
    pub fn next(&mut self, piece: &mut Piece) -> Result<bool, Error> {
        let pass = match self.pass.take() {
            _ if self.data.is_stopped() => return Ok(false),
            Some(pass) => pass,
            None => self.begin()?,
        };
        let pass = self.pass.insert(pass);
        (piece.name, piece.lines_before) = (Arc::clone(&self.name), pass.input.lines);
        let read = pass.reading.next(&mut piece.batch);
        // What stopped this run may have stopped the writer of its pipe too, in the middle of an event.
        if self.data.is_stopped() {
            return Ok(false);
        }
        if let Some(parsed) = read.map_err(|error| error.after_lines(pass.input.lines).in_file(&self.name))? {
            pass.input.append(parsed.clone());
            (piece.parsed, piece.bytes_read, piece.length) =
                (parsed, pass.bytes_read.load(Relaxed), pass.length);
            pass.events += piece.batch.len();
            return Ok(true);
        }
        let Some(Pass { reading, input, events, .. }) = self.pass.take() else { return Ok(false) };
        self.empty_pass = (events == 0).then_some(input);
        if let LogState::Text { cache: Some(cache), .. } = reading {
            cache.commit()?;
        }
        Ok(false)
    }

    /// [`Self::next`] as a minibatch's feed calls it.
    pub fn source(&mut self) -> impl leveret_core::minibatch::Source<Error> + use<'_> {
        let mut piece = Piece::default();
        move |batch: &mut Batch| {
            if !self.next(&mut piece)? {
                return self.check_last_pass().map(|()| None);
            }
            std::mem::swap(batch, &mut piece.batch);
            Ok(Some(std::mem::take(&mut piece.parsed)))
        }
    }

    /// Fails if the last pass had no event.
    pub fn check_last_pass(&self) -> Result<(), Error> {
        self.empty_pass.as_ref().map_or(Ok(()), |input| Err(self.no_events(input)))
    }

    /// The error for a pass that had nothing to learn.
    pub fn no_events(&self, input: &ParseStats) -> Error {
        Error::content(self.name(), self.parser.no_event_fault(input).at(1))
    }

    /// What faults are blamed on. A cache counts the lines of its log.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Tells the log's events from those of any other. A pipe has no such mark.
    pub fn mark(&self) -> Result<Option<String>, Error> {
        let file = self.data.path.as_deref().or(self.data.cache.as_deref().filter(|_| self.is_cached));
        let origin = file
            .filter(|file| file.is_file())
            .map(|file| cache::origin_of(file, &self.parser))
            .transpose()?;
        Ok(origin.map(|origin| format!("{origin:?}")))
    }

    fn begin(&mut self) -> Result<Pass, Error> {
        let InputSpec { path, cache, .. } = &self.data;
        let stored = if self.is_dataset {
            path.as_deref()
        } else {
            cache.as_deref().filter(|_| self.is_cached && !self.prefers_text)
        };
        let (length, bytes_read, reading) = match stored {
            Some(file) => {
                let dataset = StoredDataset::open(file)?;
                let fit =
                    self.is_dataset.then(|| LabelAdapter::new(dataset.reading(), &self.config)).transpose();
                let fit = fit.map_err(|fault| Error::from(fault.at(1)).in_file(&self.name))?;
                // Decoding is several times quicker than learning.
                let (parser, threads) =
                    (dataset.parser(), self.learners.div_ceil(4) + usize::from(self.threads > self.learners));
                let (length, bytes_read) = (dataset.length(), Arc::clone(&dataset.bytes_read));
                (
                    length,
                    bytes_read,
                    LogState::Stored {
                        pipeline: Pipeline::start(dataset, &parser, threads.min(self.threads)),
                        fit,
                    },
                )
            }
            None => {
                let mut parser = self.parser.clone();
                let source = Source::open_until(path.as_deref(), &mut parser, self.data.stop.as_ref())?;
                let cache = cache.as_deref().filter(|_| !std::mem::replace(&mut self.is_cached, true));
                let cache =
                    cache.map(|path| CacheWriter::create(path, self.origin, parser.reading())).transpose()?;
                let (length, bytes_read) = (source.length, Arc::clone(&source.bytes_read));
                (
                    length,
                    bytes_read,
                    LogState::Text { pipeline: Pipeline::start(source, &parser, self.threads), cache },
                )
            }
        };
        Ok(Pass { reading, length, bytes_read, input: ParseStats::default(), events: 0 })
    }
}

impl LogState {
    /// Errors count lines from the start of the batch.
    fn next(&mut self, batch: &mut Batch) -> Result<Option<ParseStats>, Error> {
        let mut parsed = match self {
            Self::Text { pipeline, .. } => pipeline.next(batch)?,
            Self::Stored { pipeline, .. } => pipeline.next(batch)?,
        };
        match (self, &mut parsed) {
            (Self::Text { cache: Some(cache), .. }, Some(parsed)) => cache.add(batch, parsed)?,
            (Self::Stored { fit: Some(fit), .. }, Some(parsed)) => fit.apply(batch, parsed)?,
            _ => {}
        }
        Ok(parsed)
    }
}

/// Whether there is a cache to use, and what a new one would be made from.
fn find_cache(data: &InputSpec, parser: &Reader) -> Result<(bool, Origin), Error> {
    let stream = Origin { parser: parser.fingerprint(), ..Origin::default() };
    match (&data.cache, &data.path) {
        (Some(cache), Some(path)) if path.is_file() => {
            let origin = cache::origin_of(path, parser)?;
            Ok((!data.rebuild_cache && cache::is_current(cache, origin), origin))
        }
        (Some(cache), None) if cache.exists() && !data.rebuild_cache => {
            if StoredDataset::open(cache)?.origin().parser != stream.parser {
                let error = FileError::OtherKind("a cache for these flags; give -d too, and it is rebuilt");
                return Err(Error::content(&cache, error));
            }
            Ok((true, stream))
        }
        _ => Ok((false, stream)),
    }
}
