//! Starting to parse an input, whether it is text or a table of typed columns.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};

use leveret_core::Error;
use leveret_core::data::SourceInfo;
use leveret_core::format::TextReader;

use super::kind::is_typed_table;
use super::name_of;
use super::pipeline::{Batches, NewHook, Pipeline};
use super::source::TextInput;
#[cfg(feature = "parquet")]
use super::table::Table;

/// Where events are that must be parsed.
#[derive(Debug, Clone)]
pub(crate) enum Source {
    /// A file or a folder, or else standard input.
    Path(Option<PathBuf>),
    #[cfg(feature = "parquet")]
    Table(Table),
}

/// One node's share of a table: of its row groups, those whose number is `index` modulo `count`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shard {
    pub index: usize,
    pub count: usize,
}

/// How to parse.
#[derive(Clone, Copy)]
pub(crate) struct ParseOptions<'a> {
    pub threads: usize,
    pub new_hook: NewHook<'a>,
    #[cfg_attr(not(feature = "parquet"), allow(dead_code, reason = "only a table has shards"))]
    pub shard: Option<Shard>,
}

/// One pass over a [`Source`].
pub(crate) struct Parsing {
    pub batches: Box<dyn Batches>,
    pub source_info: SourceInfo,
    /// The input's length in bytes, if that is known.
    pub length: Option<u64>,
    pub bytes_read: Arc<AtomicU64>,
    /// Whether a read has come to the end of a pipe.
    pub has_ended: Arc<AtomicBool>,
}

impl Source {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => path.as_deref(),
            #[cfg(feature = "parquet")]
            Self::Table(_) => None,
        }
    }

    /// What errors call it.
    pub fn name(&self) -> &Path {
        match self {
            Self::Path(path) => name_of(path.as_deref()),
            #[cfg(feature = "parquet")]
            Self::Table(table) => table.name(),
        }
    }

    /// Whether it is known to be a table of typed columns. A pipe is not, until it is read.
    pub fn is_typed_table(&self) -> bool {
        !matches!(self, Self::Path(path) if !path.as_deref().is_some_and(is_typed_table))
    }

    /// Starts to read it as `reader` would.
    pub fn parse(&self, mut reader: TextReader, options: ParseOptions) -> Result<Parsing, Error> {
        if self.is_typed_table() {
            return self.parse_table(&reader, options);
        }
        let text = match TextInput::open_unread(self.path())?.into_table() {
            #[cfg(feature = "parquet")]
            Ok((kind, bytes)) => return Table::of_pipe(self.name(), kind, bytes)?.parse(&reader, options),
            #[cfg(not(feature = "parquet"))]
            Ok(_) => return self.parse_table(&reader, options),
            Err(text) => text.begin(&mut reader)?,
        };
        Ok(Parsing {
            source_info: reader.source_info(),
            length: text.length,
            bytes_read: Arc::clone(&text.bytes_read),
            has_ended: Arc::clone(&text.has_ended),
            batches: Box::new(Pipeline::start(text, &reader, options.threads, options.new_hook)),
        })
    }

    #[cfg(feature = "parquet")]
    fn parse_table(&self, reader: &TextReader, options: ParseOptions) -> Result<Parsing, Error> {
        match self {
            Self::Path(_) => Table::open(self.name())?.parse(reader, options),
            Self::Table(table) => table.parse(reader, options),
        }
    }

    #[cfg(not(feature = "parquet"))]
    fn parse_table(&self, _: &TextReader, _: ParseOptions) -> Result<Parsing, Error> {
        let why = "this build reads no Parquet, Arrow or folder; build Leveret with `--features parquet`";
        Err(Error::content(self.name(), leveret_core::Fault::Structure(why)))
    }
}

impl From<Option<&Path>> for Source {
    fn from(path: Option<&Path>) -> Self {
        Self::Path(path.map(Into::into))
    }
}
