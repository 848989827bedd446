//! One file's events, a batch at a time, in memory that does not grow with its length.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use leveret_core::data::SourceInfo;
use leveret_core::format::TextReader;
use leveret_core::{Batch, ParseStats};

use crate::Error;
use crate::io::cache::StoredDataset;
use crate::io::pipeline::{NewHook, Pipeline};
use crate::io::source::TextInput;
use crate::io::threads_or_all;

/// The batches of a text or of a `.lvd` file, in order.
pub(crate) struct DataStream {
    name: PathBuf,
    source_info: SourceInfo,
    input: Input,
}

#[allow(clippy::large_enum_variant, reason = "there is one for a whole file")]
enum Input {
    Text(Pipeline),
    Stored(StoredDataset),
}

impl DataStream {
    /// Opens a file, or standard input. Text is parsed by `reader`, on `threads` or on one for each core.
    pub fn open(
        path: Option<&Path>,
        mut reader: TextReader,
        threads: Option<NonZeroUsize>,
        new_hook: NewHook,
    ) -> Result<Self, Error> {
        if let Some(path) = path
            && StoredDataset::is_at(path)
        {
            let file = StoredDataset::open(path)?.keeping_fields_as(&reader);
            return Ok(Self { name: path.into(), source_info: file.reading(), input: Input::Stored(file) });
        }
        let source = TextInput::open(path, &mut reader)?;
        Ok(Self {
            name: source.name.clone(),
            source_info: reader.source_info(),
            input: Input::Text(Pipeline::start(source, &reader, threads_or_all(threads), new_hook)),
        })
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
        mut each: impl FnMut(&mut Batch, &ParseStats) -> Result<(), Error>,
    ) -> Result<ParseStats, Error> {
        let mut batch = Batch::default();
        let mut total = ParseStats::default();
        loop {
            let next = match &mut self.input {
                Input::Text(pipeline) => pipeline.next(&mut batch),
                Input::Stored(file) => file.next_batch(&mut batch),
            };
            let place_in_file = |error: Error| error.after_lines(total.lines).in_file(&self.name);
            let Some(parsed) = next.map_err(place_in_file)? else { return Ok(total) };
            each(&mut batch, &parsed).map_err(place_in_file)?;
            total.append(parsed);
        }
    }
}
