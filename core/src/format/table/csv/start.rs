//! What the start of a CSV file says about the rest: its columns, and how its cells are written.

use alloc::{borrow::ToOwned, sync::Arc, vec::Vec};

use super::cell::Cell;
use super::cursor::RowCursor;
use super::header::CsvHeader;
use super::profile::{ColumnProfile, SAMPLED_ROWS};
use super::vw_labels::may_have_vw_labels;
use super::{Csv, CsvReader};
use crate::data::{Batch, Role, Roles, Shape, TableSchema};
use crate::format::label_builder::LabelBuilder;
use crate::format::table::TableOptions;
use crate::format::table::events::SPLIT_GROUPS;
use crate::format::table::layout::TableLayout;
use crate::util::error::{Error, Fault};
use crate::util::limits::{MAX_SAMPLE_BYTES, MAX_SAMPLE_NAME, MAX_TITLE_ROWS, SAMPLED_BYTES};

/// The most columns of a model that are looked for to tell its table's header from a title.
const EXPECTED_COLUMNS: usize = 16;
/// The fewest rows that can show that a table's groups are not together.
const MIN_ROWS_TO_JUDGE: usize = 20;

const LIKE_DATA: Fault = Fault::Structure(
    "this row looks like data, and a header must come first; if there is none, add --csv_no_file_header, and if this is one, name its columns in --csv_header or --label",
);

/// What a learner asks of a table.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::format) struct Wanted<'a> {
    pub needs_label: bool,
    /// That of the tables which it has learned.
    pub schema: Option<&'a TableSchema>,
    /// What reads its labels in Vowpal Wabbit's text.
    pub labels: Option<&'a LabelBuilder>,
}

impl CsvReader {
    /// Reads the header, and returns a reader for the rows and the byte at which they start. `None` asks for more text.
    pub fn begin(
        start: &[u8],
        is_whole: bool,
        csv: &Csv,
        mut options: TableOptions,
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
        let mut roles = csv.roles.clone();
        if let Some(names) = labels.and_then(|labels| labels.class_names.as_ref())
            && roles.choices.is_empty()
        {
            roles.choices = names.names().map(Into::into).collect();
        }
        if let Some(schema) = schema {
            schema.respell(&mut header.names);
            roles = schema.roles_for(&header.names, &roles, needs_label);
            options.trims_codes = schema.trims_codes;
        }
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
        reader.check_groups(header.rows_in(start), is_whole).map_err(|fault| fault.at(header.line + 1))?;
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

    /// Fails if nearly every one of the first `rows` starts a group, and those are to be ranked.
    fn check_groups(&self, mut rows: RowCursor, is_whole: bool) -> Result<(), Fault> {
        let is_ranked = self.layout.shape == Shape::Decisions || self.layout.options.names_actions;
        let Some(column) = self.layout.column_of(Role::Group).filter(|_| is_ranked) else { return Ok(()) };
        let mut last_key = Vec::new();
        let mut count = 0;
        let mut groups = 0;
        while count < SAMPLED_ROWS && rows.advance_to_complete_row(is_whole) {
            count += 1;
            groups += usize::from(rows.cell(column) != last_key);
            rows.cell(column).clone_into(&mut last_key);
        }
        if count >= MIN_ROWS_TO_JUDGE && 10 * groups > 9 * count { Err(SPLIT_GROUPS) } else { Ok(()) }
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
    let mut layout = TableLayout::new(&names, roles, options)?;
    // Contexts alone are ranked among the actions that the learner has found.
    let knows_actions = wanted.schema.is_some_and(|schema| schema.roles.column_of(Role::Action).is_some());
    if layout.shape == Shape::Examples && options.names_actions && knows_actions {
        layout.shape = Shape::Named;
    }
    let is_value = |name: &Vec<u8>| !matches!(Cell::read(name, None), Cell::Word | Cell::Missing);
    if !header.is_complete && header.names.iter().any(is_value) {
        return Err(LIKE_DATA);
    }
    if wanted.needs_label
        && layout.column_of(Role::Label).is_none()
        && layout.column_of(Role::Reward).is_none()
    {
        return Err(Fault::Structure(
            "no column is called `label`; name one with --label, or add -t to predict only",
        ));
    }
    Ok(layout)
}
