//! CSV and TSV under a header.

mod cell;
mod guess;
mod habits;
mod header;
mod records;
mod rewards;

use alloc::vec::Vec;
use core::ops::Range;

pub use cell::DecimalMark;
pub(crate) use guess::Guess;
pub(crate) use rewards::RewardTable;

use super::roles::{Feature, Layout, Role, Roles, is_called};
use super::{Events, Marks, Settings};
use crate::data::ParseStats;
use crate::data::{Batch, Shape, SourceInfo};
use crate::util::error::{Error, Fault};
use crate::util::limits::MAX_TITLE_ROWS;
use cell::Cell;
use habits::Habits;
use records::Records;

const AMBIGUOUS: &str = "clear: it may have decimals or thousands; add --decimal point or --decimal comma";

/// How to read a CSV file.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Csv {
    /// The columns that are not plain features.
    pub roles: Roles,
    /// What parts the cells. By default the header shows it.
    pub separator: Option<u8>,
    /// By default the first rows show it, and a number that they leave in doubt is an error.
    pub decimal_mark: Option<DecimalMark>,
}

impl From<Roles> for Csv {
    fn from(roles: Roles) -> Self {
        Self { roles, ..Self::default() }
    }
}

#[derive(Debug, Clone)]
pub(in crate::format) struct CsvReader {
    layout: Layout,
    settings: Settings,
    separator: u8,
    decimal_mark: Option<DecimalMark>,
    habits: Habits,
    /// The columns up to the last that has a name.
    width: usize,
}

impl CsvReader {
    /// Reads the header, and returns where it ends. `None` asks for more text.
    pub fn begin(
        start: &[u8],
        is_whole: bool,
        csv: &Csv,
        settings: Settings,
        needs_label: bool,
    ) -> Result<Option<(Self, usize)>, Error> {
        let has_all_titles =
            is_whole || memchr::memchr2_iter(b'\n', b'\r', start).nth(4 * MAX_TITLE_ROWS).is_some();
        let header = match header::find(start, is_whole, csv) {
            Some(header) if header.is_complete || has_all_titles => header,
            // There is nothing to look for, and a pipe's writer may be waiting for an answer.
            Some(header) if !needs_label && header.width > 1 && csv.roles.required().next().is_none() => {
                header
            }
            None if is_whole => return Err(Fault::Empty("there is no header").at(1)),
            _ => return Ok(None),
        };
        let separator = header.separator;
        let mut rows = Records::new(&start[header.end..], separator);
        let has_row = rows.advance() && rows.is_terminated;
        if !is_whole && !has_row {
            return Ok(None);
        }
        let names: Vec<_> = header.names.iter().map(|name| Some(&name[..])).collect();
        let layout = check_text(&header.names)
            .and_then(|()| Layout::new(&names, &csv.roles, settings))
            .map_err(|fault| fault.at(header.line))?;
        let is_labelled = layout.column_of(Role::Label).or(layout.column_of(Role::Reward)).is_some();
        let is_value = |name: &Vec<u8>| !matches!(Cell::read(name, None), Cell::Word | Cell::Missing);
        if !header.is_complete && header.names.iter().any(is_value) {
            let advice = "this row looks like data, and a header must come first; if it is one, name a column of it in a flag such as --label";
            return Err(Fault::Structure(advice).at(header.line));
        }
        if needs_label && !is_labelled {
            let advice = "no column is called `label`; name one with --label, or add -t to predict only";
            return Err(Fault::Structure(advice).at(header.line));
        }
        let habits =
            Habits::of(Records::new(&start[header.end..], separator), is_whole, &layout.numeric_columns());
        let decimal_mark = habits.settle(csv.decimal_mark, separator);
        Ok(Some((
            Self { layout, settings, separator, decimal_mark, habits, width: header.width },
            header.end,
        )))
    }

    pub fn reading(&self) -> SourceInfo {
        self.settings.reading(self.layout.shape, self.layout.has_hashes)
    }

    /// The length of the whole records, less the last group, which may go on after `text`.
    pub fn whole_groups(&self, text: &[u8]) -> usize {
        whole_records(text, self.separator, self.layout.column_of(Role::Group))
    }

    pub fn parse(&self, text: &[u8], batch: &mut Batch) -> Result<ParseStats, Error> {
        let mut events = Events::new(batch, self.layout.shape, &self.settings);
        let mut records = Records::new(text, self.separator);
        while records.advance() {
            // What an open quote has swallowed cannot be skipped as one row.
            records.check().map_err(|fault| fault.at(records.line))?;
            // Files that were joined end to end repeat their header.
            if !records.cells().eq(self.layout.names.iter().map(Vec::as_slice)) {
                let result = self.read_row(&records, &mut events);
                events.account(result, records.line)?;
            }
        }
        Ok(events.finish(records.line - 1))
    }

    fn read_row(&self, row: &Records, events: &mut Events) -> Result<(), Fault> {
        let layout = &self.layout;
        self.check_row(row)?;
        let marks = self.read_marks(row)?;
        for feature in &layout.features {
            self.read_feature(feature, row.cell(feature.column), events.batch)?;
            layout.end_feature(feature, events.batch);
        }
        let cell_of = |role| layout.column_of(role).map_or(&[][..], |column| row.cell(column));
        let (key, tag) = (cell_of(Role::Group), cell_of(Role::Tag));
        if key.is_empty() && matches!(layout.shape, Shape::Groups | Shape::Decisions) {
            return Err(Fault::Structure("the row has no group"));
        }
        if tag.contains(&b'\n') {
            return Err(Fault::malformed(tag, "a tag, which is one line"));
        }
        events.end_row(&marks, key, tag, row.line)
    }

    fn check_row(&self, row: &Records) -> Result<(), Fault> {
        check_width_of(row, self.width..self.layout.names.len())?;
        let is_category = |feature: &Feature| feature.column == 0 && feature.is_categorical;
        if is_total(row) && !self.layout.features.iter().any(is_category) {
            let expected = "data, but a row of totals; remove it, or if it is data, name the first column in --categorical";
            return Err(Fault::malformed(row.raw(), expected));
        }
        Ok(())
    }

    #[inline]
    fn read_feature(&self, feature: &Feature, text: &[u8], batch: &mut Batch) -> Result<(), Fault> {
        let (layout, column) = (&self.layout, feature.column);
        let is_category = match text {
            [] => return Ok(()),
            _ if feature.is_categorical => true,
            _ => match Cell::read(text, self.decimal_mark) {
                Cell::Missing => return Ok(()),
                Cell::Number(value) => return layout.push_number(feature, value, batch),
                Cell::Ambiguous => return Err(layout.bad_cell(column, text, AMBIGUOUS)),
                Cell::Word => !self.habits.has_numbers(column),
                Cell::Doubtful => self.habits.has_words(column),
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

    fn read_marks(&self, row: &Records) -> Result<Marks, Fault> {
        let (layout, mut marks) = (&self.layout, Marks::default());
        for (role, column) in layout.marks() {
            let text = row.cell(column);
            let expected = match Cell::read(text, self.decimal_mark) {
                _ if layout.has_choices(role) && !text.is_empty() => {
                    layout.mark_choice(role, column, text, &mut marks)?;
                    continue;
                }
                Cell::Missing => continue,
                Cell::Number(value) => {
                    layout.mark_number(role, value, &mut marks);
                    continue;
                }
                Cell::Ambiguous => AMBIGUOUS,
                Cell::Word if matches!(role, Role::Label | Role::Action) => {
                    "a number; list the words in --choices"
                }
                Cell::Word | Cell::Doubtful => "a number",
            };
            return Err(layout.bad_cell(column, text, expected));
        }
        Ok(marks)
    }
}

/// The length of the whole records, less those that agree with the last in the `group` column.
fn whole_records(text: &[u8], separator: u8, group: Option<usize>) -> usize {
    if group.is_none() && memchr::memchr(b'"', text).is_none() {
        return memchr::memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1);
    }
    let (mut records, mut whole, mut key) = (Records::new(text, separator), 0, None::<Vec<u8>>);
    while records.advance() && records.is_terminated {
        match group.map(|column| records.cell(column)) {
            None => whole = records.end,
            Some(cell) if cell.is_empty() || key.as_deref() == Some(cell) => {}
            Some(cell) => whole = key.replace(cell.into()).map_or(0, |_| records.start),
        }
    }
    whole
}

/// A row has the header's named columns, and nothing past its `unnamed` ones.
#[inline]
fn check_width_of(row: &Records, unnamed: Range<usize>) -> Result<(), Fault> {
    let expected = if row.width() < unnamed.start {
        "a whole row: it has fewer cells than the header"
    } else if (unnamed.end..row.width()).any(|column| !row.cell(column).is_empty()) {
        "a row of this table: it has more cells than the header; is a quote missing?"
    } else {
        return Ok(());
    };
    Err(Fault::malformed(row.raw(), expected))
}

#[inline]
fn is_total(row: &Records) -> bool {
    ["total", "totals", "grand total", "subtotal"].iter().any(|word| is_called(row.cell(0), word))
}

fn check_text(names: &[Vec<u8>]) -> Result<(), Fault> {
    names.iter().flatten().find(|byte| **byte < b'\t').map_or(Ok(()), |byte| Err(Fault::ControlByte(*byte)))
}
