//! Tables of typed columns: Parquet, Arrow's files, and Arrow's record batches in memory.

mod chunks;
mod column;
mod fields;
mod part;
mod predictions;
mod record;
mod time;

use std::fmt;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, Mutex};

use arrow_array::RecordBatchReader;
use arrow_ipc::reader::StreamReader;
use leveret_core::format::{ActionTable, ColumnReader, Format, Roles, TextReader};
use leveret_core::{Batch, Config, Error};

use super::folder;
use super::kind::TableKind;
use super::parsing::{ParseOptions, Parsing};
use super::pipeline::{Chunks, Pipeline};
use chunks::TableChunks;
use part::{Content, Part, decoding};
pub use predictions::{ParquetPredictions, PredictionTable};

/// A table of Arrow's, with the roles of its columns. `docs/data.md` says what its cells mean. A file needs no `Table`,
/// since every call that takes a path knows Parquet and Arrow by their content.
///
/// ```
/// use std::sync::Arc;
///
/// use arrow_array::{ArrayRef, Float64Array, RecordBatch, RecordBatchIterator, StringArray};
/// use leveret::data::{Role, Roles, Table};
/// use leveret::{FitOptions, Learner};
///
/// let districts: ArrayRef = Arc::new(StringArray::from(["north", "south"].repeat(50)));
/// let prices: ArrayRef = Arc::new(Float64Array::from([3.0, 1.0].repeat(50)));
/// let sales = RecordBatch::try_from_iter([("district", districts), ("price", prices)])?;
/// let table = Table::new(RecordBatchIterator::new([Ok(sales.clone())], sales.schema()));
///
/// let mut learner = Learner::new("")?;
/// learner.fit(table.with_roles(Roles::default().with(Role::Label, "price")), &FitOptions::default(), &mut ())?;
/// assert!((learner.predict("| district:south")?.value().unwrap() - 1.0).abs() < 0.05);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Table {
    name: Arc<Path>,
    parts: Arc<[Part]>,
    roles: Roles,
}

impl Table {
    /// The table of a stream of record batches, which are read where they lie. It can be used once, and is kept in memory
    /// only for a learner that makes several passes.
    pub fn new(batches: impl RecordBatchReader + Send + 'static) -> Self {
        Self::of_content(Path::new("the table"), Content::Stream(Mutex::new(Some(Box::new(batches)))))
    }

    /// The table in a Parquet or Arrow file, or in a folder of them. It reads no row yet.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let parts = folder::parts_of(path)?.into_iter().map(|file| Part::of_file(file, path));
        Ok(Self { name: path.into(), parts: parts.collect(), roles: Roles::default() })
    }

    /// Gives its columns these roles, besides those that a model remembers.
    #[must_use]
    pub fn with_roles(self, roles: Roles) -> Self {
        Self { roles, ..self }
    }

    /// The table that comes through a pipe. Only Arrow's stream can be read from the front, so the others are first copied
    /// to a temporary file.
    pub(crate) fn of_pipe(
        name: &Path,
        kind: TableKind,
        mut bytes: Box<dyn Read + Send>,
    ) -> Result<Self, Error> {
        if kind == TableKind::ArrowStream {
            let batches = decoding(|| StreamReader::try_new_buffered(bytes, None))
                .map_err(|error| error.in_file(name))?;
            return Ok(Self::of_content(name, Content::Pipe(Mutex::new(Some(Box::new(batches))))));
        }
        let mut copy = tempfile::tempfile().map_err(Error::io(&std::env::temp_dir()))?;
        io::copy(&mut bytes, &mut copy).map_err(Error::io(name))?;
        Ok(Self::of_content(name, Content::Copy(kind, copy)))
    }

    fn of_content(name: &Path, content: Content) -> Self {
        Self { name: name.into(), parts: [Part::from(content)].into(), roles: Roles::default() }
    }

    /// What errors call it.
    pub(crate) fn name(&self) -> &Path {
        &self.name
    }

    /// The format that has its roles.
    pub(crate) fn format(&self) -> Format {
        Format::Csv(Box::new(self.roles.clone().into()))
    }

    /// The same table, with a stream's batches in memory, so that it can be read any number of times.
    pub fn repeatable(&self) -> Result<Self, Error> {
        match self.parts[0].collected().map_err(|error| error.in_file(&self.name))? {
            Some(content) => Ok(Self::of_content(&self.name, content).with_roles(self.roles.clone())),
            None => Ok(self.clone()),
        }
    }

    /// The number of pieces that nodes can share.
    pub(crate) fn row_groups(&self) -> Result<usize, Error> {
        self.parts.iter().map(|part| Ok(part.open()?.row_groups())).sum()
    }

    /// Starts a pass that reads it as `reader` would a text of the same values.
    pub(crate) fn parse(&self, reader: &TextReader, options: ParseOptions) -> Result<Parsing, Error> {
        let reader = reader.clone();
        self.parse_with(Box::new(move |headings| reader.for_columns(headings)), options)
    }

    fn parse_with(&self, new_reader: chunks::NewReader, options: ParseOptions) -> Result<Parsing, Error> {
        let chunks = TableChunks::open(Arc::clone(&self.parts), new_reader, options.shard)
            .map_err(|error| error.in_file(&self.name))?;
        let parser = chunks.parser();
        Ok(Parsing {
            source_info: parser.reader.source_info(),
            length: chunks.length(),
            bytes_read: Arc::clone(&chunks.bytes_read),
            has_ended: Arc::default(),
            batches: Box::new(Pipeline::start(chunks, &parser, options.threads, options.new_hook)),
        })
    }
}

impl ActionTable for Table {
    fn read(&self, key: Option<&str>, config: &Config) -> Result<Batch, Error> {
        let key = key.map(String::from);
        let config = config.clone();
        let new_reader =
            Box::new(move |headings: &[_]| ColumnReader::for_actions(headings, key.as_deref(), &config));
        let mut parsing =
            self.parse_with(new_reader, ParseOptions { threads: 1, new_hook: None, shard: None })?;
        let mut actions = leveret_core::data::Dataset::default();
        let mut batch = Batch::default();
        let mut lines = 0;
        while let Some(parsed) = parsing.batches.next(&mut batch).map_err(|error| error.after_lines(lines))? {
            lines += parsed.lines;
            actions.push(&batch, parsing.source_info, parsed)?;
        }
        Ok(actions.batch().clone())
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Table({})", self.name.display())
    }
}
