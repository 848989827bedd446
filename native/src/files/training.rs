//! A learner's passes over a log.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use leveret_core::data::{Fit, Format, Origin, Reader};
use leveret_core::{Batch, Event, FileError, Learner, Observer, Parsed, Report, Scratch, Training};

use super::cache::{self, CacheWriter, StoredDataset};
use super::pipeline::Pipeline;
use super::source::{CHUNK, Source};
use super::{Error, threads_or_all};
use crate::huge_pages;

/// Where the events come from.
#[derive(Debug, Clone, Default)]
pub struct Data {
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
}

/// Follows a run over files.
pub trait Listener: Observer<Error = Error> {
    /// A piece of the input has been learned, and the next may be long in coming.
    fn piece_done(&mut self, _bytes_read: u64, _length: Option<u64>) -> Result<(), Error> {
        Ok(())
    }

    /// A pass has ended.
    fn pass_done(&mut self, _training: &Training, _learner: &Learner) -> Result<(), Error> {
        Ok(())
    }
}

/// The listener that does nothing.
#[derive(Debug, Clone, Copy)]
pub struct Silent;

impl Observer for Silent {
    type Error = Error;

    fn observe(
        &mut self,
        _: &Training,
        _: &Learner,
        _: &Event,
        _: &Report,
        _: &mut Scratch,
    ) -> Result<(), Error> {
        Ok(())
    }
}

impl Listener for Silent {}

/// Learns the data, in as many passes as the learner's flags ask for. Memory does not grow with its length.
pub fn train(
    learner: &mut Learner,
    data: &Data,
    scratch: &mut Scratch,
    listener: &mut impl Listener,
) -> Result<Training, Error> {
    let needs_names = scratch.audit().is_some();
    let parser = Reader::for_learner(data.format.clone(), learner);
    let parser = if needs_names { parser.keeping_names() } else { parser };
    let stored = data.path.as_deref().filter(|path| StoredDataset::is_at(path));
    let (mut is_cached, origin) =
        if stored.is_some() { Default::default() } else { find_cache(data, &parser)? };
    let can_reread = data.path.as_deref().is_some_and(Path::is_file);
    if learner.config().passes.unwrap_or(1) > 1 && !can_reread && data.cache.is_none() {
        let error =
            io::Error::other("a stream cannot be read again for --passes; add -c to keep a cache of it");
        return Err(Error::Io { path: data.path.clone().unwrap_or_else(|| "standard input".into()), error });
    }
    let mut pass = Pass {
        training: Training::new(learner),
        learner,
        scratch,
        listener,
        batch: Batch::default(),
        threads: threads_or_all(data.threads),
    };
    loop {
        // A cache has no names.
        let name = match stored
            .or(data.cache.as_deref().filter(|_| is_cached && !(needs_names && can_reread)))
        {
            Some(cache) => pass.read_cache(cache, data.path.as_deref().unwrap_or(cache), stored.is_some())?,
            None => {
                let cache = data.cache.as_deref().filter(|_| !is_cached);
                is_cached = true;
                pass.read_text(data, parser.clone(), cache, origin)?
            }
        };
        if pass.training.pass_events() == 0 {
            return Err(Error::Content {
                path: name,
                error: parser.no_event_fault(&pass.training.input).at(1),
            });
        }
        let goes_on = pass.training.end_pass(pass.learner)?;
        pass.listener.pass_done(&pass.training, pass.learner)?;
        if !goes_on {
            return Ok(pass.training);
        }
    }
}

/// Whether there is a cache to use, and what a new one would be made from.
fn find_cache(data: &Data, parser: &Reader) -> Result<(bool, Origin), Error> {
    let stream = Origin { parser: parser.fingerprint(), ..Origin::default() };
    match (&data.cache, &data.path) {
        (Some(cache), Some(path)) if path.is_file() => {
            let origin = cache::origin_of(path, parser)?;
            Ok((!data.rebuild_cache && cache::is_current(cache, origin), origin))
        }
        (Some(cache), None) if cache.exists() && !data.rebuild_cache => {
            if StoredDataset::open(cache)?.origin().parser != stream.parser {
                let error = FileError::OtherKind("a cache for these flags; give -d too, and it is rebuilt");
                return Err(Error::Content { path: cache.clone(), error: error.into() });
            }
            Ok((true, stream))
        }
        _ => Ok((false, stream)),
    }
}

struct Pass<'a, L> {
    training: Training,
    learner: &'a mut Learner,
    scratch: &'a mut Scratch,
    listener: &'a mut L,
    batch: Batch,
    threads: usize,
}

impl<L: Listener> Pass<'_, L> {
    /// Returns the input's name.
    fn read_text(
        &mut self,
        data: &Data,
        mut parser: Reader,
        cache: Option<&Path>,
        origin: Origin,
    ) -> Result<PathBuf, Error> {
        let source = Source::open(data.path.as_deref(), &mut parser)?;
        let mut cache = cache.map(|path| CacheWriter::create(path, origin, parser.reading())).transpose()?;
        let (name, length, bytes_read) = (source.name.clone(), source.length, Arc::clone(&source.bytes_read));
        let mut pipeline = Pipeline::start(source, &parser, self.threads);
        let mut lines = 0;
        loop {
            let parsed =
                pipeline.next(&mut self.batch).map_err(|error| error.after_lines(lines).in_file(&name));
            let Some(parsed) = parsed? else { break };
            lines += parsed.lines;
            cache.as_mut().map_or(Ok(()), |cache| cache.add(&self.batch, &parsed))?;
            self.learn_piece(parsed, (bytes_read.load(Relaxed), length), &name)?;
        }
        cache.map_or(Ok(()), CacheWriter::commit)?;
        Ok(name)
    }

    /// Faults are blamed on `source`, whose lines the cache counts. A dataset that was not made for this learner
    /// `needs_fit`.
    fn read_cache(&mut self, path: &Path, source: &Path, needs_fit: bool) -> Result<PathBuf, Error> {
        let mut dataset = StoredDataset::open(path)?;
        let fit = needs_fit.then(|| Fit::new(dataset.reading(), self.learner.config())).transpose();
        let (mut fit, mut lines) = (fit.map_err(|fault| Error::from(fault.at(1)).in_file(source))?, 0);
        while let Some(mut parsed) = dataset.next_batch(&mut self.batch)? {
            let fitted = fit.as_mut().map_or(Ok(()), |fit| fit.apply(&mut self.batch, &mut parsed));
            fitted.map_err(|error| Error::from(error.after_lines(lines)).in_file(source))?;
            lines += parsed.lines;
            self.learn_piece(parsed, dataset.progress(), source)?;
        }
        Ok(source.into())
    }

    fn learn_piece(
        &mut self,
        parsed: Parsed,
        (bytes_read, length): (u64, Option<u64>),
        name: &Path,
    ) -> Result<(), Error> {
        if self.training.passes == 0 && self.training.pass_events() == 0 {
            huge_pages::advise_if_dense(
                self.learner,
                &self.batch,
                length.map_or(u64::MAX, |length| length / CHUNK as u64),
                self.threads,
            );
        }
        let learned = self.training.feed(self.learner, (&self.batch, parsed), self.scratch, self.listener);
        learned.map_err(|error| error.in_file(name))?;
        self.listener.piece_done(bytes_read, length)
    }
}
