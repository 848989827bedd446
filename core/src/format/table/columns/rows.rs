//! One row of typed cells as an event, or as a row of one.

use alloc::vec::Vec;

use super::cells::nearest_f32;
use super::{Cell, Cells, Unreadable};
use crate::data::{Batch, Role, Shape};
use crate::format::infer::{MAX_EXACT_WHOLE, Path, ValueWriter};
use crate::format::table::csv::{DecimalMark, WrittenCell};
use crate::format::table::events::{EventBuilder, RowLabels, checked_tag};
use crate::format::table::feature_column::{FeatureColumn, split_name};
use crate::format::table::layout::{TableLayout, trim_code};
use crate::format::{Parser, Tape, check_event_size, push_json_number};
use crate::util::error::Fault;
use crate::util::number::{push_str, round_trip_text};

/// The memory that reading rows reuses.
#[derive(Debug, Clone, Default)]
pub(super) struct RowScratch {
    /// What a column writes a cell's text in.
    pub cell: Vec<u8>,
    /// A cell as a CSV file would have it.
    pub word: Vec<u8>,
    pub group_key: Vec<u8>,
    pub tag: Vec<u8>,
    pub action: Vec<u8>,
    pub tape: Tape,
}

/// Reads the rows of some columns.
pub(super) struct RowReader<'r, C> {
    pub columns: &'r [C],
    pub layout: &'r TableLayout,
    /// A number that stands for no value.
    pub missing: Option<f32>,
    /// See [`id_key`](super::headings::id_key).
    pub id_key: Option<&'r str>,
    /// What reads nested cells.
    pub parser: &'r mut Parser,
    pub scratch: &'r mut RowScratch,
}

impl<C: Cells> RowReader<'_, C> {
    pub fn read_row(&mut self, row: usize, line: u64, events: &mut EventBuilder) -> Result<(), Fault> {
        let layout = self.layout;
        let labels = self.read_labels(row)?;
        self.read_features(row, events)?;
        self.read_words(row)?;
        if let Some(column) = layout.column_of(Role::Actions) {
            let result = self.read_actions(column, row, labels, line, events.batch);
            return result.inspect_err(|_| events.batch.truncate(events.batch.len()));
        }
        let RowScratch { group_key, tag, action, .. } = &*self.scratch;
        if layout.shape == Shape::Named {
            let name = layout.action_name(layout.column_of(Role::Action).unwrap_or(0), action)?;
            return events.end_named_row(layout, &labels, name, checked_tag(tag)?, line);
        }
        if group_key.is_empty() && matches!(layout.shape, Shape::Groups | Shape::Decisions) {
            return Err(Fault::Structure("the row has no group"));
        }
        events.end_row(&labels, group_key, checked_tag(tag)?, line)
    }

    #[inline]
    pub fn read_features(&mut self, row: usize, events: &mut EventBuilder) -> Result<(), Fault> {
        let layout = self.layout;
        for feature in &layout.features {
            let RowScratch { cell, word, .. } = &mut *self.scratch;
            match cell_of(self.columns, layout, feature.column, row, cell)? {
                Cell::Missing => {}
                Cell::Nested => self.read_nested(feature, row, events.batch)?,
                cell if self.missing.is_some_and(|missing| is_number(cell, missing)) => {}
                cell if layout.options.infers_types && !layout.names[feature.column].is_empty() => {
                    let text = if layout.options.keeps_names { source_of(cell, word) } else { &[] };
                    layout.infer(feature, text, events, |values, path| {
                        infer(layout, feature, cell, values, path)
                    })?;
                }
                cell => push_cell(layout, feature, cell, word, events.batch)?,
            }
            layout.end_feature(feature, events.batch);
        }
        Ok(())
    }

    /// Leaves the row's group, tag and action in the scratch space.
    #[inline]
    pub fn read_words(&mut self, row: usize) -> Result<(), Fault> {
        let RowScratch { cell, group_key, tag, action, .. } = &mut *self.scratch;
        for &(role, column) in &self.layout.roles {
            let word = match role {
                Role::Group => &mut *group_key,
                Role::Tag => &mut *tag,
                Role::Action => &mut *action,
                _ => continue,
            };
            spell(self.layout, column, cell_of(self.columns, self.layout, column, row, cell)?, word)?;
        }
        Ok(())
    }

    /// Appends a nested cell to the tape.
    pub fn record(&mut self, column: usize, row: usize) -> Result<(), Fault> {
        let tape = &mut self.scratch.tape;
        self.columns[column]
            .record(row, tape)
            .map_err(|unreadable| fault_of(self.layout, column, unreadable))?;
        Ok(check_event_size(tape.bytes.len())?)
    }

    /// Reads a list or an object as the field of an object that has the column's name.
    #[inline(never)]
    fn read_nested(&mut self, feature: &FeatureColumn, row: usize, batch: &mut Batch) -> Result<(), Fault> {
        let name = self.layout.spelling(feature.column);
        let tape = &mut self.scratch.tape;
        tape.bytes.clear();
        tape.bytes.push(Tape::OBJECT);
        tape.push_text(if self.layout.options.infers_types { name } else { split_name(name).1 });
        self.record(feature.column, row)?;
        self.scratch.tape.bytes.push(Tape::END);
        batch.end_span(feature.namespace);
        Ok(self.parser.parse_fields(&self.scratch.tape, batch)?)
    }

    #[inline]
    fn read_labels(&mut self, row: usize) -> Result<RowLabels, Fault> {
        let layout = self.layout;
        let RowScratch { cell, word, .. } = &mut *self.scratch;
        let mut labels = RowLabels::default();
        for (role, column) in layout.label_columns() {
            let number = match cell_of(self.columns, layout, column, row, cell)? {
                Cell::Missing => continue,
                Cell::Text(text) if text.trim_ascii().is_empty() => continue,
                cell if layout.has_choices(role) => {
                    labels.set(role, layout.choice(column, spell(layout, column, cell, word)?)?);
                    continue;
                }
                Cell::Boolean(is_true) => is_true.into(),
                Cell::Integer(integer) => nearest_f32(integer),
                Cell::Float(float) => float as f32,
                cell => match WrittenCell::read(spell(layout, column, cell, word)?, Some(DecimalMark::Point))
                {
                    WrittenCell::Missing => continue,
                    WrittenCell::Number(number) => number as f32,
                    _ if matches!(role, Role::Label | Role::Action) => {
                        return Err(layout.bad_cell(column, word, "a number; list the words in --choices"));
                    }
                    _ => return Err(layout.bad_cell(column, word, "a number")),
                },
            };
            layout.set_number(role, number, &mut labels);
        }
        Ok(labels)
    }
}

#[inline(always)]
pub(super) fn cell_of<'a, C: Cells>(
    columns: &'a [C],
    layout: &TableLayout,
    column: usize,
    row: usize,
    buffer: &'a mut Vec<u8>,
) -> Result<Cell<'a>, Fault> {
    columns[column].cell(row, buffer).map_err(|unreadable| fault_of(layout, column, unreadable))
}

/// Writes a cell over `word` as a CSV file would have it.
pub(super) fn spell<'w>(
    layout: &TableLayout,
    column: usize,
    cell: Cell,
    word: &'w mut Vec<u8>,
) -> Result<&'w [u8], Fault> {
    match cell {
        Cell::Nested => {
            Err(Fault::field(&layout.names[column], "a string or a number, and not a list or an object"))
        }
        Cell::Float(number) if number.is_infinite() => {
            Err(fault_of(layout, column, Unreadable { number, expected: "finite" }))
        }
        Cell::Boolean(is_true) => Ok(source_of(Cell::Integer(is_true.into()), word)),
        _ => Ok(source_of(cell, word)),
    }
}

#[inline(always)]
fn is_number(cell: Cell, number: f32) -> bool {
    match cell {
        Cell::Integer(integer) => nearest_f32(integer) == number,
        Cell::Float(float) => float as f32 == number,
        Cell::Boolean(is_true) => f32::from(is_true) == number,
        _ => false,
    }
}

/// [`spell`] for a cell that is known to have a spelling.
fn source_of<'w>(cell: Cell, word: &'w mut Vec<u8>) -> &'w [u8] {
    word.clear();
    match cell {
        Cell::Missing | Cell::Nested => {}
        Cell::Boolean(is_true) => push_str(word, if is_true { "true" } else { "false" }),
        Cell::Integer(integer) => push_str(word, itoa::Buffer::new().format(integer)),
        Cell::Float(float) => push_json_number(word, float),
        Cell::Text(text) => word.extend_from_slice(text.trim_ascii()),
    }
    word
}

/// Adds a cell's feature as Vowpal Wabbit's learners take it.
#[inline(always)]
fn push_cell(
    layout: &TableLayout,
    feature: &FeatureColumn,
    cell: Cell,
    word: &mut Vec<u8>,
    batch: &mut Batch,
) -> Result<(), Fault> {
    if let Cell::Text(text) = cell
        && let Some(word) = text.simple_word()
    {
        layout.push_simple_category(feature, word, batch);
        return Ok(());
    }
    match cell {
        Cell::Boolean(true) if !feature.is_categorical => layout.push_flag(feature, batch),
        Cell::Boolean(false) if !feature.is_categorical => layout.push_number(feature, 0.0, batch)?,
        Cell::Integer(integer) if !feature.is_categorical => {
            layout.push_number(feature, nearest_f32(integer), batch)?
        }
        Cell::Float(float) if !feature.is_categorical => layout.push_number(feature, float as f32, batch)?,
        _ => match spell(layout, feature.column, cell, word)? {
            [] => {}
            word => layout.push_category(feature, word, batch),
        },
    }
    Ok(())
}

/// Adds a cell's features as the default policy takes them.
#[inline(always)]
fn infer(
    layout: &TableLayout,
    feature: &FeatureColumn,
    cell: Cell,
    values: &mut ValueWriter,
    path: Path,
) -> Result<(), Fault> {
    const MAX_EXACT: i128 = MAX_EXACT_WHOLE as i128 - 1;
    match cell {
        Cell::Text(text) if feature.is_categorical => values.category(path, trim_code(text.trim_ascii())),
        Cell::Integer(integer) if feature.is_categorical => {
            values.category(path, itoa::Buffer::new().format(integer).as_bytes())
        }
        _ if feature.is_categorical => {
            values.category(path, spell(layout, feature.column, cell, &mut Vec::new())?)
        }
        Cell::Boolean(is_true) => values.boolean(path, is_true),
        Cell::Integer(integer) if (-MAX_EXACT..=MAX_EXACT).contains(&integer) => {
            values.number(path, integer as i64 as f64, &[])?
        }
        Cell::Integer(integer) => values.text(path, itoa::Buffer::new().format(integer).as_bytes())?,
        Cell::Float(float) => values.number(path, float, &[])?,
        Cell::Text(text) => match text.simple_word() {
            Some(word) => values.simple_text(path, word),
            None => values.text(path, &text)?,
        },
        Cell::Missing | Cell::Nested => {}
    }
    Ok(())
}

#[cold]
fn fault_of(layout: &TableLayout, column: usize, Unreadable { number, expected }: Unreadable) -> Fault {
    layout.bad_cell(column, round_trip_text(number as f32).as_bytes(), expected)
}
