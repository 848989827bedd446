//! A run's predictions as Arrow's columns, and as Parquet.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arrow_array::builder::{Float32Builder, Int64Builder, LargeListBuilder, LargeStringBuilder};
use arrow_array::{ArrayRef, Int64Array, RecordBatch};
use leveret_core::{Choice, Error, PredictionColumns, PredictionRow};
use parquet::arrow::ArrowWriter;
use parquet::basic::Compression;
use parquet::file::properties::WriterProperties;

use crate::io::Output;

/// The rows of each row group that is written.
const ROW_GROUP: usize = 1 << 17;

/// Gathers [`PredictionRow`]s.
pub struct PredictionTable {
    columns: PredictionColumns,
    lines: Vec<i64>,
    tags: LargeStringBuilder,
    slots: Int64Builder,
    choices: LargeStringBuilder,
    /// Whether an action or a class has had a name, and not only a number.
    has_names: bool,
    has_tags: bool,
    probabilities: Float32Builder,
    scores: Float32Builder,
    class_scores: LargeListBuilder<Float32Builder>,
}

/// A Parquet file of predictions that is being written.
pub struct ParquetPredictions {
    path: PathBuf,
    table: PredictionTable,
    /// It is made with the first row group, which shows whether the actions have names.
    writer: Option<ArrowWriter<Vec<u8>>>,
    has_names: bool,
    output: Output,
}

impl PredictionTable {
    /// An empty table.
    pub fn new(columns: PredictionColumns) -> Self {
        Self {
            columns,
            lines: Vec::new(),
            tags: LargeStringBuilder::new(),
            slots: Int64Builder::new(),
            choices: LargeStringBuilder::new(),
            has_names: false,
            has_tags: false,
            probabilities: Float32Builder::new(),
            scores: Float32Builder::new(),
            class_scores: LargeListBuilder::new(Float32Builder::new()),
        }
    }

    /// Adds rows as a run has written them.
    pub fn add(&mut self, mut rows: &[u8]) {
        while let Ok((row, rest)) = postcard::take_from_bytes::<PredictionRow>(rows) {
            rows = rest;
            self.lines.push(row.line as i64);
            self.tags.append_option((!row.tag.is_empty()).then(|| String::from_utf8_lossy(row.tag)));
            self.has_tags |= !row.tag.is_empty();
            self.slots.append_value(row.slot.into());
            match row.choice {
                Choice::Name(name) => self.choices.append_value(String::from_utf8_lossy(name)),
                Choice::Number(number) => self.choices.append_value(itoa::Buffer::new().format(number)),
            }
            self.has_names |= matches!(row.choice, Choice::Name(_));
            self.probabilities.append_value(row.probability);
            self.scores.append_value(row.score);
            if self.columns == PredictionColumns::Class {
                self.class_scores.values().append_slice(&row.class_scores);
                self.class_scores.append(true);
            }
        }
    }

    /// The rows as a data frame would have them. `row` counts from 0, names are numbers if all spell one, and there are tags
    /// only if some row has one.
    pub fn into_frame(mut self) -> Result<RecordBatch, Error> {
        self.lines.iter_mut().for_each(|line| *line -= 1);
        self.take("row", self.has_tags, true)
    }

    fn take(&mut self, line_name: &str, has_tags: bool, may_be_numbers: bool) -> Result<RecordBatch, Error> {
        let names = self.choices.finish();
        let as_number = |name: Option<&str>| {
            name?.parse().ok().filter(|number| Some(itoa::Buffer::new().format(*number)) == name)
        };
        let numbers: Option<Vec<i64>> =
            may_be_numbers.then(|| names.iter().map(as_number).collect()).flatten();
        let choices: ArrayRef =
            numbers.map_or(Arc::new(names), |numbers| Arc::new(Int64Array::from(numbers)));
        let tags: ArrayRef = Arc::new(self.tags.finish());
        let slots: ArrayRef = Arc::new(self.slots.finish());
        let probabilities: ArrayRef = Arc::new(self.probabilities.finish());
        let scores: ArrayRef = Arc::new(self.scores.finish());

        let mut columns: Vec<(&str, ArrayRef)> =
            vec![(line_name, Arc::new(Int64Array::from(std::mem::take(&mut self.lines))))];
        columns.extend(has_tags.then_some(("tag", tags)));
        columns.extend((self.columns == PredictionColumns::Slot).then_some(("slot", slots)));
        match self.columns {
            PredictionColumns::Value => columns.push(("prediction", scores)),
            PredictionColumns::Class => {
                columns.extend([("class", choices), ("scores", Arc::new(self.class_scores.finish()) as _)])
            }
            PredictionColumns::Action | PredictionColumns::Slot => {
                columns.extend([("action", choices), ("probability", probabilities), ("score", scores)]);
            }
        }
        let columns = columns.into_iter().map(|(name, array)| (name, array, name == "tag"));
        Ok(RecordBatch::try_from_iter_with_nullable(columns).map_err(io::Error::other)?)
    }
}

impl ParquetPredictions {
    /// Starts a file, which [`Self::finish`] gives for the caller to commit.
    pub fn create(path: &Path, columns: PredictionColumns) -> Result<Self, Error> {
        Ok(Self {
            path: path.into(),
            table: PredictionTable::new(columns),
            writer: None,
            has_names: false,
            output: Output::create(path)?,
        })
    }

    /// See [`PredictionTable::add`].
    pub fn add(&mut self, rows: &[u8]) -> Result<(), Error> {
        self.table.add(rows);
        if self.table.lines.len() >= ROW_GROUP { self.write_row_group(false) } else { Ok(()) }
    }

    /// Writes the last rows and the footer.
    pub fn finish(mut self) -> Result<Output, Error> {
        self.write_row_group(true)?;
        Ok(self.output)
    }

    fn write_row_group(&mut self, is_last: bool) -> Result<(), Error> {
        if self.writer.is_none() {
            self.has_names = self.table.has_names;
        }
        let batch = self.table.take("line", true, !self.has_names)?;
        let mut encode = || {
            let writer = match &mut self.writer {
                Some(writer) => writer,
                none => {
                    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
                    none.insert(ArrowWriter::try_new(Vec::new(), batch.schema(), Some(properties))?)
                }
            };
            writer.write(&batch)?;
            if is_last {
                writer.finish().map(drop)?
            } else {
                writer.flush()?
            }
            Ok::<_, parquet::errors::ParquetError>(std::mem::take(writer.inner_mut()))
        };
        let bytes = encode().map_err(io::Error::other).map_err(Error::io(&self.path))?;
        self.output.write(&bytes)
    }
}
