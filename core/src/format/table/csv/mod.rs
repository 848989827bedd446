//! CSV and TSV under a header.

mod actions;
mod cell;
mod cursor;
mod guess;
mod header;
mod inferred;
mod profile;
mod rewards;
mod start;
mod vw_labels;

use alloc::{borrow::ToOwned, string::String, sync::Arc, vec::Vec};
use core::fmt;

pub(super) use cell::Cell as WrittenCell;
pub use cell::DecimalMark;
pub(crate) use cell::implied_decimal_mark;
pub(crate) use guess::TableGuess;
pub(crate) use rewards::RewardTable;

use super::events::{EventBuilder, RowLabels, checked_tag};
use super::feature_column::FeatureColumn;
use super::layout::TableLayout;
use crate::data::roles::{Role, Roles, is_called};
use crate::data::{Batch, ParseStats, Shape, SourceInfo};
use crate::format::label_builder::LabelBuilder;
use crate::util::error::{Error, Fault};
use cell::Cell;
use cursor::RowCursor;
pub use cursor::count_table_lines;
use profile::ColumnProfile;

/// What an error says that a [`Cell::Ambiguous`] is not.
const AMBIGUOUS: &str = "clear: it may have decimals or thousands; add --decimal point or --decimal comma";

/// How to read a CSV file.
#[derive(Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Csv {
    /// The columns that are not plain features.
    pub roles: Roles,
    /// The byte between cells. By default the header shows it.
    pub separator: Option<u8>,
    /// The decimal mark. By default the first rows show it, and a number that they leave in doubt is an error.
    pub decimal_mark: Option<DecimalMark>,
    /// The columns' names, in place of the header's.
    pub names: Vec<String>,
    /// Whether the first row is data. Without `names`, the columns are then called 1, 2 and so on.
    pub is_headerless: bool,
}

/// Stored checkpoints are found by a fingerprint of this text, so it has the last two fields only if they are set.
impl fmt::Debug for Csv {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { roles, separator, decimal_mark, names, is_headerless } = self;
        let mut fields = out.debug_struct("Csv");
        fields.field("roles", roles).field("separator", separator).field("decimal_mark", decimal_mark);
        if *is_headerless || !names.is_empty() {
            fields.field("names", names).field("is_headerless", is_headerless);
        }
        fields.finish()
    }
}

impl From<Roles> for Csv {
    fn from(roles: Roles) -> Self {
        Self { roles, ..Self::default() }
    }
}

/// Reads the rows under one header.
#[derive(Debug, Clone)]
pub(in crate::format) struct CsvReader {
    layout: TableLayout,
    /// What reads the cells of `_label` as Vowpal Wabbit's labels, if they may be those.
    vw_labels: Option<LabelBuilder>,
    /// The header's cells, or none if there is no header.
    written_names: Vec<Vec<u8>>,
    separator: u8,
    decimal_mark: Option<DecimalMark>,
    profile: ColumnProfile,
    /// The number of columns up to the last that has a name.
    width: usize,
    /// See [`Notes::sample`](crate::data::Notes::sample).
    sample: Option<Arc<Batch>>,
}

impl CsvReader {
    /// What the events are.
    pub fn source_info(&self) -> SourceInfo {
        self.layout.source_info()
    }

    /// The length of the whole rows, less the last group, which may go on after `text`.
    pub fn whole_groups(&self, text: &[u8]) -> usize {
        if self.has_multiline_labels() {
            return self.whole_multiline_events(text);
        }
        let Some(group_column) = self.layout.column_of(Role::Group) else {
            return whole_rows(text, self.separator);
        };
        let mut row = RowCursor::new(text, self.separator);
        let mut last_key = Vec::new();
        let mut last_start = 0;
        while row.advance() && row.is_terminated {
            let key = row.cell(group_column);
            if !key.is_empty() && key != last_key {
                if !last_key.is_empty() {
                    last_start = row.start;
                }
                key.clone_into(&mut last_key);
            }
        }
        last_start
    }

    /// Appends the events of `text` to the batch.
    pub fn parse(&self, text: &[u8], batch: &mut Batch) -> Result<ParseStats, Error> {
        self.layout.note(batch);
        batch.notes.sample.clone_from(&self.sample);
        let mut events = EventBuilder::new(batch, self.layout.shape, &self.layout.options);
        if let Some(labels) = &self.vw_labels {
            return self.parse_with_vw_labels(text, labels.clone(), events);
        }
        let lines = self.for_each_row(text, |row| {
            let result = self.read_row(row, &mut events);
            events.skip_or_fail(result, row.line)
        })?;
        events.finish(lines)
    }

    /// Calls `each` with every row of `text` that is not the header again, and returns how many lines there are.
    #[inline]
    fn for_each_row(
        &self,
        text: &[u8],
        mut each: impl FnMut(&RowCursor) -> Result<(), Error>,
    ) -> Result<u64, Error> {
        let mut row = RowCursor::new(text, self.separator);
        while row.advance() {
            // What an open quote has swallowed cannot be skipped as one row.
            row.check().map_err(|fault| fault.at(row.line))?;
            if !row.repeats_header(&self.written_names) {
                each(&row)?;
            }
        }
        Ok(row.line - 1)
    }

    fn read_row(&self, row: &RowCursor, events: &mut EventBuilder) -> Result<(), Fault> {
        let layout = &self.layout;
        self.check_row(row)?;
        let labels = self.read_labels(row)?;
        self.read_features(row, events)?;
        let cell_of = |role| layout.column_of(role).map_or(&[][..], |column| row.cell(column));
        let group_key = cell_of(Role::Group);
        let tag = self.tag_of(row)?;
        if group_key.is_empty() && matches!(layout.shape, Shape::Groups | Shape::Decisions) {
            return Err(Fault::Structure("the row has no group"));
        }
        if layout.shape == Shape::Named {
            let name =
                layout.action_name(layout.column_of(Role::Action).unwrap_or(0), cell_of(Role::Action))?;
            return events.end_named_row(layout, &labels, name, tag, row.line);
        }
        events.end_row(&labels, group_key, tag, row.line)
    }

    #[inline]
    fn tag_of<'a>(&self, row: &'a RowCursor) -> Result<&'a [u8], Fault> {
        checked_tag(self.layout.column_of(Role::Tag).map_or(&[][..], |column| row.cell(column)))
    }

    #[inline]
    fn read_features(&self, row: &RowCursor, events: &mut EventBuilder) -> Result<(), Fault> {
        let layout = &self.layout;
        for feature in &layout.features {
            match row.cell(feature.column) {
                [] => {}
                text if layout.options.infers_types => {
                    layout.infer(feature, text, events, |values, path| {
                        self.infer_cell(feature, text, values, path)
                    })?;
                }
                text => self.read_feature(feature, text, events.batch)?,
            }
            layout.end_feature(feature, events.batch);
        }
        Ok(())
    }

    fn check_row(&self, row: &RowCursor) -> Result<(), Fault> {
        check_row_width(row, self.width, self.layout.names.len())?;
        let is_category = |feature: &FeatureColumn| feature.column == 0 && feature.is_categorical;
        if is_total(row) && !self.layout.features.iter().any(is_category) {
            let expected = "data, but a row of totals; remove it, or if it is data, name the first column in --categorical";
            return Err(Fault::malformed(row.raw(), expected));
        }
        Ok(())
    }

    #[inline]
    fn read_feature(&self, feature: &FeatureColumn, text: &[u8], batch: &mut Batch) -> Result<(), Fault> {
        let layout = &self.layout;
        let column = feature.column;
        let is_category = match text {
            _ if feature.is_categorical => true,
            _ => match Cell::read(text, self.decimal_mark) {
                Cell::Missing => return Ok(()),
                Cell::Number(_) if text.eq_ignore_ascii_case(b"true") => {
                    layout.push_flag(feature, batch);
                    return Ok(());
                }
                Cell::Number(value) => return layout.push_number(feature, value as f32, batch),
                Cell::Ambiguous => return Err(layout.bad_cell(column, text, AMBIGUOUS)),
                Cell::Word => !self.profile.is_mostly_numbers(column),
                Cell::NumberLike => self.profile.is_mostly_words(column),
            },
        };
        if !is_category {
            return Err(layout.bad_cell(
                column,
                text,
                "a number; see --categorical, --ignore_columns and --decimal",
            ));
        }
        layout.push_category(feature, text, batch);
        Ok(())
    }

    fn read_labels(&self, row: &RowCursor) -> Result<RowLabels, Fault> {
        let layout = &self.layout;
        let mut labels = RowLabels::default();
        for (role, column) in layout.label_columns() {
            let text = row.cell(column);
            if layout.has_choices(role) && !text.is_empty() {
                labels.set(role, layout.choice(column, text)?);
                continue;
            }
            let bad_cell = |expected| Err(layout.bad_cell(column, text, expected));
            match Cell::read(text, self.decimal_mark) {
                Cell::Missing => {}
                Cell::Number(value) => layout.set_number(role, value as f32, &mut labels),
                Cell::Ambiguous => return bad_cell(AMBIGUOUS),
                Cell::Word if matches!(role, Role::Label | Role::Action) => {
                    return bad_cell("a number; list the words in --choices");
                }
                Cell::Word | Cell::NumberLike => return bad_cell("a number"),
            }
        }
        Ok(labels)
    }
}

/// The length of the rows of `text` that a line break ends.
fn whole_rows(text: &[u8], separator: u8) -> usize {
    // A last CR may be half of a CRLF, which would count as two lines if it were cut.
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    // Without quotes, no cell has a line break in it.
    if memchr::memchr(b'"', text).is_none() {
        return memchr::memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1);
    }
    let mut row = RowCursor::new(text, separator);
    let mut length = 0;
    while row.advance() && row.is_terminated {
        length = row.end;
    }
    length
}

/// Fails unless a row has a cell for each of the header's `named` columns, and only empty ones past `all` of them.
#[inline]
fn check_row_width(row: &RowCursor, named: usize, all: usize) -> Result<(), Fault> {
    let expected = if row.width() < named {
        "a whole row: it has fewer cells than the header"
    } else if (all..row.width()).any(|column| !row.cell(column).is_empty()) {
        "a row of this table: it has more cells than the header; is a quote missing?"
    } else {
        return Ok(());
    };
    Err(Fault::malformed(row.raw(), expected))
}

/// Whether this is a spreadsheet's row of totals.
#[inline]
fn is_total(row: &RowCursor) -> bool {
    ["total", "totals", "grand total", "subtotal"].iter().any(|word| is_called(row.cell(0), word))
}
