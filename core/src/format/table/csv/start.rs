//! What the start of a CSV file says about the rest: its columns, and how its cells are written.

use alloc::{sync::Arc, vec::Vec};

use super::cell::Cell;
use super::cursor::RowCursor;
use super::header::CsvHeader;
use super::profile::ColumnProfile;
use super::vw_labels::may_have_vw_labels;
use super::{Csv, CsvReader};
use crate::data::{Batch, Role, Roles, TableSchema};
use crate::format::table::events::check_first_groups;
use crate::format::table::layout::TableLayout;
use crate::format::table::{TableOptions, Wanted};
use crate::util::error::{Error, Fault};
use crate::util::limits::{MAX_SAMPLE_BYTES, MAX_SAMPLE_NAME, MAX_TITLE_ROWS, SAMPLED_BYTES};

/// The most columns of a model that are looked for to tell its table's header from a title.
const EXPECTED_COLUMNS: usize = 16;

const LIKE_DATA: Fault = Fault::Structure(
    "this row looks like data, and a header must come first; if there is none, add --csv_no_file_header, and if this is one, name its columns in --csv_header or --label",
);

impl CsvReader {
    /// Reads the header, and returns a reader for the rows and the byte at which they start. `None` asks for more text.
    pub fn begin(
        start: &[u8],
        is_whole: bool,
        csv: &Csv,
        options: TableOptions,
        wanted: Wanted,
    ) -> Result<Option<(Self, usize)>, Error> {
        let Wanted { needs_label, schema, labels } = wanted;
        let expected: Vec<&str> =
            schema.into_iter().flat_map(TableSchema::columns).take(EXPECTED_COLUMNS).collect();
        let Some(mut header) = CsvHeader::find_like(start, is_whole, csv, &expected) else {
            return if is_whole { Err(Fault::Empty("there is no header").into()) } else { Ok(None) };
        };
        if !is_whole && !is_start_enough(start, &header, csv, needs_label) {
            return Ok(None);
        }
        let written_names = if csv.is_headerless { Vec::new() } else { header.names.clone() };
        header.rename(csv).map_err(|fault| fault.at(header.line))?;
        if !csv.is_headerless && header.is_like_its_rows(start, is_whole, csv) {
            return Err(LIKE_DATA.at(header.line));
        }
        let roles = wanted.roles_for(&mut header.names, &csv.roles);
        let mut layout =
            layout_of(&header, &roles, options, wanted).map_err(|fault| fault.at(header.line))?;
        let vw_labels = labels.filter(|_| may_have_vw_labels(&layout)).cloned();
        if let Some(labels) = &vw_labels {
            layout.shape = labels.rules.shape();
        }
        let profile = ColumnProfile::of(header.rows_in(start), is_whole, &layout.numeric_columns());
        layout.options.date_order = options.date_order.or(profile.implied_order);
        let CsvHeader { separator, width, end, .. } = header;
        let decimal_mark = profile.decimal_mark(csv.decimal_mark, separator);
        let mut reader =
            Self { layout, vw_labels, written_names, separator, decimal_mark, profile, width, sample: None };
        let mut rows = header.rows_in(start);
        let next_key = |column| rows.advance_to_complete_row(is_whole).then(|| rows.cell(column).to_vec());
        check_first_groups(&reader.layout, next_key).map_err(|fault| fault.at(header.line + 1))?;
        reader.sample = Some(Arc::new(reader.sample_of(&start[end..], is_whole)));
        Ok(Some((reader, end)))
    }

    /// The events of the first `rows`, with their names.
    fn sample_of(&self, rows: &[u8], is_whole: bool) -> Batch {
        let mut row = RowCursor::new(rows, self.separator);
        let mut length = 0;
        while length < SAMPLED_BYTES && row.advance_to_complete_row(is_whole) && row.end <= MAX_SAMPLE_BYTES {
            length = row.end;
        }
        let mut reader = self.clone();
        reader.layout.options.keeps_names = true;
        reader.layout.options.name_limit = MAX_SAMPLE_NAME;
        let mut sample = Batch::default();
        // The job itself finds any fault.
        let _ = reader.parse(&rows[..length], &mut sample);
        sample.truncate(sample.len());
        sample.drop_zeros();
        sample
    }
}

/// Whether the `start` of a longer text is enough to begin on: no better header is likely to come, and there is a whole
/// row after this one.
fn is_start_enough(start: &[u8], header: &CsvHeader, csv: &Csv, needs_label: bool) -> bool {
    let is_past_titles = memchr::memchr2_iter(b'\n', b'\r', start).nth(4 * MAX_TITLE_ROWS).is_some();
    // With no column to look for, any header will do. A pipe's writer may be waiting for an answer.
    let will_any_do = !needs_label && header.width > 1 && csv.roles.required().next().is_none();
    (header.is_complete || is_past_titles || will_any_do || csv.is_headerless)
        && header.rows_in(start).advance_to_complete_row(false)
}

/// Checks the header, and lays out its columns.
fn layout_of(
    header: &CsvHeader,
    roles: &Roles,
    options: TableOptions,
    wanted: Wanted,
) -> Result<TableLayout, Fault> {
    if let Some(&byte) = header.names.iter().flatten().find(|byte| **byte < b'\t') {
        return Err(Fault::ControlByte(byte));
    }
    let names: Vec<_> = header.names.iter().map(|name| Some(&name[..])).collect();
    if roles.column_of(Role::Actions).is_some() {
        return Err(Fault::Structure(
            "a list of actions in each row needs Parquet, Arrow or a data frame, not CSV",
        ));
    }
    let layout = wanted.layout(&names, roles, options)?;
    let is_value = |name: &Vec<u8>| !matches!(Cell::read(name, None), Cell::Word | Cell::Missing);
    if !header.is_complete && header.names.iter().any(is_value) {
        return Err(LIKE_DATA);
    }
    wanted.check_label(&layout)?;
    Ok(layout)
}
