//! One file's events, a batch at a time, in memory that does not grow with its length.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use leveret_core::data::SourceInfo;
use leveret_core::format::TextReader;
use leveret_core::{Batch, ParseStats};

use crate::Error;
use crate::io::cache::StoredDataset;
use crate::io::parsing::{ParseOptions, Source};
use crate::io::pipeline::{Batches, NewHook};
use crate::io::threads_or_all;

/// The batches of a text, of a table or of a `.lvd` file, in order.
pub(crate) struct DataStream {
    name: PathBuf,
    source_info: SourceInfo,
    input: Input,
}

#[allow(clippy::large_enum_variant, reason = "there is one for a whole file")]
enum Input {
    Parsed(Box<dyn Batches>),
    Stored(StoredDataset),
}

impl DataStream {
    /// Opens a source. It is parsed as `reader` would, on `threads` or on one for each core.
    pub fn open(
        source: &Source,
        reader: TextReader,
        threads: Option<NonZeroUsize>,
        new_hook: NewHook,
    ) -> Result<Self, Error> {
        let name = source.name().into();
        if let Some(path) = source.path().filter(|path| StoredDataset::is_at(path)) {
            let file = StoredDataset::open(path)?.keeping_fields_as(&reader);
            return Ok(Self { name, source_info: file.reading(), input: Input::Stored(file) });
        }
        let parsing =
            source.parse(reader, ParseOptions { threads: threads_or_all(threads), new_hook, shard: None })?;
        Ok(Self { name, source_info: parsing.source_info, input: Input::Parsed(parsing.batches) })
    }

    /// What errors call the file.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// What the events are.
    pub fn source_info(&self) -> SourceInfo {
        self.source_info
    }

    /// Calls `each` with every batch and what its text held besides. The lines of its events, and of an error in
    /// them that `each` returns, count from the batch's start. Returns what the whole input held besides events.
    pub fn for_each(
        &mut self,
        each: impl FnMut(&mut Batch, &ParseStats) -> Result<(), Error>,
    ) -> Result<ParseStats, Error> {
        self.for_each_until(&AtomicBool::new(false), each)
    }

    /// [`Self::for_each`], which ends early once another thread has set `is_stopped`.
    pub fn for_each_until(
        &mut self,
        is_stopped: &AtomicBool,
        mut each: impl FnMut(&mut Batch, &ParseStats) -> Result<(), Error>,
    ) -> Result<ParseStats, Error> {
        let mut batch = Batch::default();
        let mut total = ParseStats::default();
        while !is_stopped.load(Relaxed) {
            let next = match &mut self.input {
                Input::Parsed(batches) => batches.next(&mut batch),
                Input::Stored(file) => file.next_batch(&mut batch),
            };
            let place_in_file = |error: Error| error.after_lines(total.lines).in_file(&self.name);
            let Some(parsed) = next.map_err(place_in_file)? else { break };
            each(&mut batch, &parsed).map_err(place_in_file)?;
            total.append(parsed);
        }
        Ok(total)
    }
}
