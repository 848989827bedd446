//! One file of a table, or one stream, as record batches.

use std::fmt::Display;
use std::fs::File;
use std::io::Seek;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use arrow_array::{RecordBatch, RecordBatchIterator, RecordBatchReader};
use arrow_ipc::reader::{FileReader, StreamReader};
use arrow_schema::SchemaRef;
use leveret_core::{Error, Fault, FileError};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder,
};
use percent_encoding::percent_decode_str;

use crate::io::kind::TableKind;
use crate::util::sync::lock;

/// About how many values of Parquet are decoded at once, and the fewest and the most rows.
const DECODED_VALUES: usize = 1 << 17;
const DECODED_ROWS: (usize, usize) = (16, 8192);
/// What Hive and Spark call the partition of the rows that have no value.
const NULL_PARTITION: &str = "__HIVE_DEFAULT_PARTITION__";

type Stream = Box<dyn RecordBatchReader + Send>;

pub(super) struct Part {
    content: Content,
    /// The columns that its folders' names give, such as `day=2024-01-31`.
    pub partitions: Vec<Partition>,
}

pub(super) struct Partition {
    pub name: String,
    pub value: Option<String>,
}

pub(super) enum Content {
    File(PathBuf),
    /// A temporary file with what a pipe had.
    Copy(TableKind, File),
    Batches(SchemaRef, Vec<RecordBatch>),
    /// It is taken when it is read.
    Stream(Mutex<Option<Stream>>),
    /// The same, of which a read may wait for ever.
    Pipe(Mutex<Option<Stream>>),
}

/// A part that is being read.
pub(super) struct OpenPart {
    pub schema: SchemaRef,
    decoder: Decoder,
}

enum Decoder {
    Parquet(File, ArrowReaderMetadata),
    /// It is one row group.
    Stream(Option<Stream>),
}

/// Some columns of a row group.
pub(super) struct RowGroup {
    batches: Stream,
    /// The columns to keep of each batch, unless it has only those.
    projection: Option<Vec<usize>>,
}

impl From<Content> for Part {
    fn from(content: Content) -> Self {
        Self { content, partitions: Vec::new() }
    }
}

impl Part {
    /// A file of the `table` at that path.
    pub fn of_file(file: PathBuf, table: &Path) -> Self {
        let folders = file.strip_prefix(table).ok().and_then(Path::parent).unwrap_or(Path::new(""));
        let partitions = folders.iter().filter_map(|folder| {
            let (name, value) = folder.to_str()?.split_once('=')?;
            let [name, value] =
                [name, value].map(|text| percent_decode_str(text).decode_utf8_lossy().into_owned());
            Some(Partition { name, value: (value != NULL_PARTITION).then_some(value) })
        });
        Self { partitions: partitions.collect(), content: Content::File(file) }
    }

    /// About how many bytes it has, if that is known.
    pub fn length(&self) -> Option<u64> {
        match &self.content {
            Content::File(path) => Some(path.metadata().ok()?.len()),
            Content::Copy(_, file) => Some(file.metadata().ok()?.len()),
            Content::Batches(..) | Content::Stream(_) | Content::Pipe(_) => None,
        }
    }

    pub fn is_pipe(&self) -> bool {
        matches!(self.content, Content::Pipe(_))
    }

    /// All its batches in memory, if it is a stream.
    pub fn collected(&self) -> Result<Option<Content>, Error> {
        let Content::Stream(stream) = &self.content else { return Ok(None) };
        let stream = take(stream)?;
        Ok(Some(Content::Batches(stream.schema(), decoding(|| stream.collect::<Result<_, _>>())?)))
    }

    /// Reads its schema.
    pub fn open(&self) -> Result<OpenPart, Error> {
        match &self.content {
            Content::File(path) => {
                let file = File::open(path).map_err(Error::io(path))?;
                let kind = TableKind::at(path).ok_or(FileError::OtherKind("a Parquet or Arrow file"));
                kind.map_err(Error::from)
                    .and_then(|kind| OpenPart::of_file(kind, file))
                    .map_err(|error| self.locate(error))
            }
            Content::Copy(kind, file) => OpenPart::of_file(*kind, file.try_clone()?),
            Content::Batches(schema, batches) => Ok(OpenPart::of_stream(Box::new(RecordBatchIterator::new(
                batches.clone().into_iter().map(Ok),
                schema.clone(),
            )))),
            Content::Stream(stream) | Content::Pipe(stream) => take(stream).map(OpenPart::of_stream),
        }
    }

    /// Names its file as the place of an error.
    pub fn locate(&self, error: Error) -> Error {
        if let Content::File(path) = &self.content { error.in_file(path) } else { error }
    }
}

impl OpenPart {
    fn of_file(kind: TableKind, mut file: File) -> Result<Self, Error> {
        file.rewind()?;
        Ok(match kind {
            TableKind::Parquet => {
                let metadata = decoding(|| ArrowReaderMetadata::load(&file, ArrowReaderOptions::new()))?;
                Self { schema: metadata.schema().clone(), decoder: Decoder::Parquet(file, metadata) }
            }
            TableKind::ArrowFile => {
                Self::of_stream(Box::new(decoding(|| FileReader::try_new_buffered(file, None))?))
            }
            TableKind::ArrowStream => {
                Self::of_stream(Box::new(decoding(|| StreamReader::try_new_buffered(file, None))?))
            }
        })
    }

    fn of_stream(stream: Stream) -> Self {
        Self { schema: stream.schema(), decoder: Decoder::Stream(Some(stream)) }
    }

    pub fn row_groups(&self) -> usize {
        match &self.decoder {
            Decoder::Parquet(_, metadata) => metadata.metadata().num_row_groups(),
            Decoder::Stream(_) => 1,
        }
    }

    /// The number of rows in a row group, if that is known before they are read.
    pub fn rows_in(&self, row_group: usize) -> Option<u64> {
        let Decoder::Parquet(_, metadata) = &self.decoder else { return None };
        u32::try_from(metadata.metadata().row_group(row_group).num_rows()).ok().map(u64::from)
    }

    /// Starts on the columns at these positions, which rise.
    pub fn read(&mut self, row_group: usize, columns: &[usize]) -> Result<RowGroup, Error> {
        let (file, metadata) = match &mut self.decoder {
            Decoder::Parquet(file, metadata) => (file.try_clone()?, metadata.clone()),
            Decoder::Stream(stream) => {
                return Ok(RowGroup {
                    batches: stream.take().ok_or(USED_UP)?,
                    projection: Some(columns.into()),
                });
            }
        };
        let group = metadata.metadata().row_group(row_group);
        let values = group
            .columns()
            .iter()
            .fold(0, |sum: usize, column| sum.saturating_add(column.num_values() as usize));
        let values_per_row = values / (group.num_rows() as usize).max(1);
        let rows = (DECODED_VALUES / values_per_row.max(1)).clamp(DECODED_ROWS.0, DECODED_ROWS.1);
        let batches = decoding(|| {
            let mask = ProjectionMask::roots(metadata.parquet_schema(), columns.iter().copied());
            let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(file, metadata);
            builder.with_row_groups(vec![row_group]).with_projection(mask).with_batch_size(rows).build()
        })?;
        Ok(RowGroup { batches: Box::new(batches), projection: None })
    }
}

impl RowGroup {
    pub fn next(&mut self) -> Result<Option<RecordBatch>, Error> {
        decoding(|| match (self.batches.next().transpose()?, &self.projection) {
            (Some(batch), Some(columns)) => batch.project(columns).map(Some),
            (batch, _) => Ok(batch),
        })
    }
}

const USED_UP: Fault = Fault::Structure("the stream has been read already");

fn take(stream: &Mutex<Option<Stream>>) -> Result<Stream, Error> {
    lock(stream).take().ok_or(USED_UP.into())
}

/// Runs one of Arrow's or Parquet's decoders. Some kinds of damage make those panic, which is an error like any other here.
pub(super) fn decoding<T, E: Display>(decode: impl FnOnce() -> Result<T, E>) -> Result<T, Error> {
    let cause = match catch_unwind(AssertUnwindSafe(decode)) {
        Ok(Ok(decoded)) => return Ok(decoded),
        Ok(Err(error)) => error.to_string(),
        Err(_) => "its parts contradict each other".into(),
    };
    Err(FileError::Table(
        cause.chars().take(500).map(|letter| if letter.is_control() { ' ' } else { letter }).collect(),
    )
    .into())
}
