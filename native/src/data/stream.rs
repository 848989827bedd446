//! One file's events, a batch at a time, in memory that does not grow with its length.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use leveret_core::data::SourceInfo;
use leveret_core::format::Reader;
use leveret_core::{Batch, ParseStats};

use crate::Error;
use crate::io::cache::StoredDataset;
use crate::io::pipeline::Pipeline;
use crate::io::source::Source;
use crate::io::threads_or_all;

/// The batches of a text or of a `.lvd` file, in order.
pub struct DataStream {
    name: PathBuf,
    reading: SourceInfo,
    input: ParseStats,
    batches: Batches,
}

#[allow(clippy::large_enum_variant, reason = "there is one for a whole file")]
enum Batches {
    Text(Pipeline),
    Stored(StoredDataset),
}

impl DataStream {
    /// Opens a file, or standard input. Text is parsed by `reader`, on `threads` or on one for each core.
    pub fn open(
        path: Option<&Path>,
        mut reader: Reader,
        threads: Option<NonZeroUsize>,
    ) -> Result<Self, Error> {
        let (name, reading, batches) = match path.filter(|path| StoredDataset::is_at(path)) {
            Some(path) => {
                let file = StoredDataset::open(path)?;
                (path.into(), file.reading(), Batches::Stored(file))
            }
            None => {
                let source = Source::open(path, &mut reader)?;
                let name = source.name.clone();
                (
                    name,
                    reader.reading(),
                    Batches::Text(Pipeline::start(source, &reader, threads_or_all(threads))),
                )
            }
        };
        Ok(Self { name, reading, input: ParseStats::default(), batches })
    }

    /// What the events are.
    pub fn reading(&self) -> SourceInfo {
        self.reading
    }

    /// Calls `each` with every batch and what its text held besides. The lines of its events, and of an error in
    /// them that `each` returns, count from the batch's start. Returns what the whole input held besides events.
    pub fn for_each(
        self,
        mut each: impl FnMut(&Batch, &ParseStats) -> Result<(), Error>,
    ) -> Result<ParseStats, Error> {
        self.for_each_mut(|batch, parsed| each(batch, parsed))
    }

    pub(crate) fn name(&self) -> &Path {
        &self.name
    }

    pub(crate) fn for_each_mut(
        mut self,
        mut each: impl FnMut(&mut Batch, &ParseStats) -> Result<(), Error>,
    ) -> Result<ParseStats, Error> {
        let mut batch = Batch::default();
        loop {
            let next = match &mut self.batches {
                Batches::Text(pipeline) => pipeline.next(&mut batch),
                Batches::Stored(file) => file.next_batch(&mut batch),
            };
            let done = next.and_then(|parsed| {
                parsed.map(|parsed| each(&mut batch, &parsed).map(|()| parsed)).transpose()
            });
            match done.map_err(|error| error.after_lines(self.input.lines).in_file(&self.name))? {
                Some(parsed) => self.input.append(parsed),
                None => return Ok(self.input),
            }
        }
    }
}
