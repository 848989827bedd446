//! A whole [`Dataset`] from text, columns or `.lvd`, and back to `.lvd`.

use alloc::vec::Vec;

use fearless_simd::Level;

use super::{
    Column, ColumnReader, DatasetReader, DatasetWriter, Format, Origin, Roles, RowRange, TextReader,
};
use crate::config::Config;
use crate::data::{Batch, Dataset, ParseStats};
use crate::util::bytes::Sink;
use crate::util::error::{Error, Fault};

impl Dataset {
    /// Reads a whole text. Of `config`, only the flags for input and hashing matter.
    pub fn parse(text: &[u8], format: Format, config: &Config) -> Result<Self, Error> {
        let mut reader = TextReader::new(format, config, Level::baseline());
        let header = reader.begin(text, true)?.unwrap_or(0);
        let mut batch = Batch::default();
        let lines = super::count_table_lines(&text[..header]);
        let stats = reader.parse(&text[header..], &mut batch).map_err(|error| error.after_lines(lines))?;
        let mut dataset =
            Self { parse_stats: ParseStats { lines, ..ParseStats::default() }, ..Self::default() };
        dataset.push(&batch, reader.source_info(), stats)?;
        Ok(dataset)
    }

    /// Reads columns of one length. A column without a name has its position among the features for an index,
    /// as in libsvm; one with a name is hashed as in CSV, and may have one of the `roles`. Cells that are
    /// masked, NaN or equal to `missing` are left out. An error's line is the row, from 1.
    ///
    /// ```
    /// use leveret_core::format::{Column, Roles};
    /// use leveret_core::data::Dataset;
    /// use leveret_core::Config;
    ///
    /// let columns = [
    ///     Column::new(&[1u8, 0, 1]).named("label"),
    ///     Column::new(&[0.5, f64::NAN, -1.0]),
    ///     Column::new(&[7i32, 8, 9]).with_validity(&[0b110], 0)?,
    /// ];
    /// let dataset = Dataset::from_columns(&columns, &Roles::default(), Some(-1.0), &Config::default())?;
    /// assert_eq!(dataset.batch().indices(), [0, 1, 1]);
    /// assert_eq!(dataset.batch().values(), [0.5, 8.0, 9.0]);
    /// # Ok::<(), leveret_core::Error>(())
    /// ```
    pub fn from_columns(
        columns: &[Column],
        roles: &Roles,
        missing: Option<f32>,
        config: &Config,
    ) -> Result<Self, Error> {
        let rows = columns.first().map(Column::rows).ok_or(Fault::Empty("there is no column"))?;
        if columns.iter().any(|column| column.rows() != rows) {
            return Err(Fault::Structure("the columns differ in length").into());
        }
        let headings: Vec<_> = columns.iter().map(Column::heading).collect();
        let mut reader = ColumnReader::of_numbers(&headings, roles, missing, config)?;
        let mut batch = Batch::default();
        let parse_stats = reader.parse(&[RowRange { columns, rows: 0..rows }], &mut batch)?;
        Ok(Self { batch, source_info: reader.source_info(), parse_stats })
    }

    /// Loads the bytes of a `.lvd` file.
    pub fn load(file: &[u8]) -> Result<Self, Error> {
        let (start, mut rest) = file.split_at(file.len().min(DatasetReader::START_LENGTH));
        let mut reader = DatasetReader::new(start)?;
        let mut dataset = Self::default();
        loop {
            let mut length = section_length(rest);
            if DatasetReader::leads_into_next(rest) {
                length += section_length(&rest[length..]);
            }
            let (section, after) = rest.split_at(length);
            rest = after;
            if !dataset.push_section(&mut reader, section)? {
                break;
            }
        }
        if !rest.is_empty() {
            return Err(DatasetReader::TRAILING_BYTES.into());
        }
        Ok(dataset)
    }

    /// The dataset as the bytes of a `.lvd` file.
    pub fn save(&self) -> Vec<u8> {
        let mut file = Vec::new();
        self.save_to(&mut |piece| file.extend_from_slice(piece));
        file
    }

    /// Gives the bytes of [`Self::save`] to `sink`, a piece at a time.
    pub fn save_to(&self, sink: Sink) {
        self.write(|_| {}, sink);
    }

    /// As [`Self::save_to`], without the features' fields and the columns. The names of stored checkpoints are made from these
    /// bytes, so they are fixed.
    #[doc(hidden)]
    pub fn save_without_fields(&self, sink: Sink) {
        let drop_additions = |piece: &mut Batch| {
            piece.drop_fields();
            piece.notes.table = None;
        };
        self.write(drop_additions, sink);
    }

    /// Adds the next section of a `.lvd` file. Returns whether more are to come.
    #[doc(hidden)]
    pub fn push_section(&mut self, reader: &mut DatasetReader, section: &[u8]) -> Result<bool, Error> {
        self.join_source(reader.source_info())?;
        let Some(stats) = reader.read(section, self.parse_stats.lines, &mut self.batch)? else {
            return Ok(false);
        };
        self.parse_stats.append(stats);
        Ok(true)
    }

    /// Gives `sink` a `.lvd` file, after `edit` has changed each piece of the events.
    fn write(&self, edit: fn(&mut Batch), sink: Sink) {
        let mut writer = DatasetWriter::new(Origin::default(), self.source_info());
        let mut piece = Batch::default();
        for events in self.pieces() {
            self.copy_to(events, &mut piece);
            edit(&mut piece);
            sink(writer.add(&piece, &ParseStats::default()));
        }
        sink(writer.finish());
    }
}

/// The length of the section that `bytes` start with, or of all of them if it is cut short.
fn section_length(bytes: &[u8]) -> usize {
    let rest_length = bytes.first_chunk().map_or(0, DatasetReader::section_rest_length);
    (DatasetReader::SECTION_HEAD_LENGTH as u64 + rest_length).min(bytes.len() as u64) as usize
}
