//! Tables whose cells are typed values in memory: arrays of numbers, and whatever else offers [`Cells`].

mod cells;
mod column;
mod headings;
mod listed;
mod numeric;
mod objects;
mod rows;

use alloc::{string::String, sync::Arc, vec::Vec};

pub use cells::{Cell, Cells, Heading, RowRange, Unreadable};
pub use column::{ArrayInterface, Column, Element};
use fearless_simd::Level;
pub use numeric::{NumericColumns, NumericFeature};

use super::events::{EventBuilder, check_first_groups};
use super::layout::TableLayout;
use super::{TableOptions, Wanted, actions};
use crate::config::Config;
use crate::data::{Batch, ParseStats, Role, Roles, SourceInfo};
use crate::format::{LabelAdapter, Parser};
use crate::util::error::{Error, Fault};
use crate::util::limits::{MAX_SAMPLE_NAME, SAMPLED_BYTES};
use rows::{RowReader, RowScratch, cell_of, spell};

/// The most rows of a table's [sample](crate::data::Notes::sample). One with many columns has fewer.
const SAMPLED_ROWS: usize = 32;

/// Turns the rows of such a table into events. [`TextReader::for_columns`](crate::format::TextReader::for_columns) makes
/// one. No call's events depend on the calls before, so its clones can work on pieces of the table.
#[derive(Debug, Clone)]
pub struct ColumnReader {
    /// It is `None` if each row is one of Vowpal Wabbit's objects.
    layout: Option<TableLayout>,
    /// Whether each row is an action of an [`ActionTable`](crate::format::ActionTable).
    has_action_rows: bool,
    id_key: Option<String>,
    /// A number that stands for no value in a feature's column.
    missing: Option<f32>,
    parser: Parser,
    /// What turns the table's labels into the learner's, if the events are for one.
    pub(in crate::format) adapter: Option<LabelAdapter>,
    /// The readers of [`Notes::other_readings`](crate::data::Notes::other_readings).
    pub(in crate::format) others: Vec<Self>,
    sample: Option<Arc<Batch>>,
    scratch: RowScratch,
}

impl ColumnReader {
    /// A reader for an [`ActionTable`](crate::format::ActionTable).
    pub fn for_actions(headings: &[Heading], key: Option<&str>, config: &Config) -> Result<Self, Error> {
        let parser =
            Parser { skip_malformed: false, ..Parser::new(config, Level::baseline()).keeping_fields(true) };
        let roles = actions::roles_for(&headings::names_of(headings), key)?;
        let options = TableOptions { names_actions: false, ..TableOptions::like(&parser) };
        let layout = headings::layout_of(headings, &roles, options, Wanted::default())?;
        Ok(Self { has_action_rows: true, ..Self::with_layout(Some(layout.for_actions()), parser) })
    }

    /// A reader of [`Column`]s for a dataset.
    pub(in crate::format) fn of_numbers(
        headings: &[Heading],
        roles: &Roles,
        missing: Option<f32>,
        config: &Config,
    ) -> Result<Self, Fault> {
        let layout = headings::layout_of(headings, roles, TableOptions::new(config), Wanted::default())?;
        Ok(Self { missing, ..Self::with_layout(Some(layout), Parser::new(config, Level::baseline())) })
    }

    pub(in crate::format) fn new(
        headings: &[Heading],
        roles: &Roles,
        wanted: Wanted,
        config: &Config,
        parser: &Parser,
    ) -> Result<Self, Fault> {
        if let Some(parser) = objects::parser_for(headings, roles, wanted, config, parser) {
            return Ok(Self::with_layout(None, parser));
        }
        let layout = headings::layout_of(headings, roles, TableOptions::like(parser), wanted)?;
        Ok(Self {
            id_key: headings::id_key(headings, &layout),
            ..Self::with_layout(Some(layout), parser.clone())
        })
    }

    fn with_layout(layout: Option<TableLayout>, parser: Parser) -> Self {
        Self {
            layout,
            has_action_rows: false,
            id_key: None,
            missing: None,
            parser,
            adapter: None,
            others: Vec::new(),
            sample: None,
            scratch: RowScratch::default(),
        }
    }

    /// Whether it takes one column that has each row as an object, in place of a column for each heading.
    pub fn reads_objects(&self) -> bool {
        self.layout.is_none()
    }

    /// For each heading, whether it reads the column's cells.
    pub fn used_columns(&self, headings: usize) -> Vec<bool> {
        let mut are_used = alloc::vec![self.reads_objects(); headings];
        for layout in [self].into_iter().chain(&self.others).filter_map(|reader| reader.layout.as_ref()) {
            let features = layout.features.iter().map(|feature| feature.column);
            features
                .chain(layout.roles.iter().map(|(_, column)| *column))
                .for_each(|column| are_used[column] = true);
        }
        are_used
    }

    /// What the events are.
    pub fn source_info(&self) -> SourceInfo {
        match (&self.adapter, &self.layout) {
            (Some(adapter), _) => adapter.source_info(),
            (None, Some(layout)) => layout.source_info(),
            (None, None) => objects::source_info(&self.parser),
        }
    }

    /// What a row has in the group column, if there is one. The rows of a group must come in one call of [`Self::parse`].
    pub fn group_key<C: Cells>(&self, columns: &[C], row: usize) -> Option<Vec<u8>> {
        let layout = self.layout.as_ref()?;
        let column = layout.column_of(Role::Group)?;
        let mut key = Vec::new();
        // Parsing finds any fault.
        _ = cell_of(columns, layout, column, row, &mut Vec::new())
            .and_then(|cell| spell(layout, column, cell, &mut key));
        Some(key)
    }

    /// Fails if the `first` rows of the table show that those of each group are apart.
    pub fn check_start<C: Cells>(&self, first: &RowRange<C>) -> Result<(), Error> {
        let Some(layout) = &self.layout else { return Ok(()) };
        let mut rows = first.rows.clone();
        check_first_groups(layout, |_| self.group_key(first.columns, rows.next()?))
            .map_err(|fault| fault.at(1))
    }

    /// Replaces the content of `batch` with the events of some rows. A line is a row, counted from 1 over all the `ranges`.
    pub fn parse<C: Cells>(
        &mut self,
        ranges: &[RowRange<C>],
        batch: &mut Batch,
    ) -> Result<ParseStats, Error> {
        batch.clear();
        for other in &mut self.others {
            let mut reading = Batch::default();
            other.parse(ranges, &mut reading)?;
            batch.notes.other_readings.push(reading);
        }
        if let Some(first) = ranges.first().filter(|_| self.sample.is_none() && !self.reads_objects()) {
            self.sample = Some(Arc::new(self.sample_of(first)));
        }
        batch.notes.sample.clone_from(&self.sample);
        let mut stats = self.parse_rows(ranges, batch)?;
        if let Some(adapter) = &mut self.adapter {
            adapter.apply(batch, &mut stats)?;
        }
        if self.has_action_rows {
            batch.drop_zeros();
        }
        Ok(stats)
    }

    fn parse_rows<C: Cells>(
        &mut self,
        ranges: &[RowRange<C>],
        batch: &mut Batch,
    ) -> Result<ParseStats, Error> {
        let Self { parser, scratch, missing, .. } = self;
        let Some(layout) = &self.layout else {
            return objects::parse(parser, ranges, &mut scratch.tape, batch);
        };
        layout.note(batch);
        let mut events = EventBuilder::new(batch, layout.shape, &layout.options);
        let mut line = 0;
        for RowRange { columns, rows } in ranges {
            let id_key = self.id_key.as_deref();
            let mut reader = RowReader { columns, layout, missing: *missing, id_key, parser, scratch };
            for row in rows.clone() {
                line += 1;
                let result = match self.has_action_rows {
                    true => read_action(&mut reader, row, line, &mut events),
                    false => reader.read_row(row, line, &mut events),
                };
                events.skip_or_fail(result, line)?;
            }
        }
        events.finish(line)
    }

    /// The events of the first rows, with their names.
    #[cold]
    fn sample_of<C: Cells>(&self, first: &RowRange<C>) -> Batch {
        let mut reader = self.clone();
        reader.parser = reader.parser.keeping_short_names(0);
        if let Some(layout) = &mut reader.layout {
            layout.options.keeps_names = true;
            layout.options.name_limit = MAX_SAMPLE_NAME;
        }
        let count = (SAMPLED_BYTES / first.columns.len().max(1)).clamp(1, SAMPLED_ROWS);
        let rows = first.rows.start..first.rows.end.min(first.rows.start + count);
        let mut sample = Batch::default();
        // The job itself finds any fault.
        _ = reader.parse_rows(&[RowRange { columns: first.columns, rows }], &mut sample);
        sample.truncate(sample.len());
        sample.drop_zeros();
        sample
    }
}

#[cold]
fn read_action<C: Cells>(
    reader: &mut RowReader<C>,
    row: usize,
    line: u64,
    events: &mut EventBuilder,
) -> Result<(), Fault> {
    reader.read_features(row, events)?;
    reader.read_words(row)?;
    actions::end_action(reader.layout, &reader.scratch.tag, line, events)
}
