//! Vowpal Wabbit's CSV: each cell of `_label` has what a line of its text has before the `|`.

use super::CsvReader;
use super::cursor::RowCursor;
use crate::data::{ParseStats, Role, Shape};
use crate::format::label_builder::{LabelBuilder, RowKind};
use crate::format::table::events::EventBuilder;
use crate::format::table::layout::TableLayout;
use crate::format::text::label;
use crate::util::error::{Error, Fault};

/// An event of several rows, while they are read.
struct OpenEvent {
    line: u64,
    last_row: Option<RowKind>,
    /// Whether one of its rows was malformed, so that the others are passed over.
    is_skipped: bool,
}

/// Whether a table is laid out as Vowpal Wabbit's are: no column has a role but `_label` and the tag.
pub(super) fn may_have_vw_labels(layout: &TableLayout) -> bool {
    let is_label = |column: usize| layout.names[column].eq_ignore_ascii_case(b"_label");
    layout.column_of(Role::Label).is_some_and(is_label)
        && layout.roles.iter().all(|(role, _)| matches!(role, Role::Label | Role::Tag))
}

impl CsvReader {
    /// Whether an event has a row for each action, and ends at an empty row.
    pub(super) fn has_multiline_labels(&self) -> bool {
        self.vw_labels.as_ref().is_some_and(|labels| labels.rules.task.is_multiline())
    }

    /// The length of such events in `text`, less the last, which may go on after it.
    pub(super) fn whole_multiline_events(&self, text: &[u8]) -> usize {
        let mut row = RowCursor::new(text, self.separator);
        let mut length = 0;
        let mut is_first = true;
        while row.advance_to_complete_row(false) {
            if self.starts_event(&row) && !is_first {
                length = row.start;
            }
            is_first = false;
        }
        length
    }

    pub(super) fn parse_with_vw_labels(
        &self,
        text: &[u8],
        mut labels: LabelBuilder,
        mut events: EventBuilder,
    ) -> Result<ParseStats, Error> {
        let is_multiline = self.has_multiline_labels();
        let mut open = None;
        let lines = self.for_each_row(text, |row| {
            if !is_multiline || self.starts_event(row) {
                finish(open.take(), &mut labels, &mut events)?;
            }
            // A bare number or word is read as in any table.
            if self.layout.shape == Shape::Examples && !self.label_of(row).contains(&b' ') {
                let result = self.read_row(row, &mut events);
                return events.skip_or_fail(result, row.line);
            }
            let event = open.get_or_insert_with(|| {
                labels.start();
                OpenEvent { line: row.line, last_row: None, is_skipped: false }
            });
            if event.is_skipped {
                return Ok(());
            }
            let result = self.add_row(row, event, &mut labels, &mut events);
            event.is_skipped = result.is_err();
            drop_if_bad(result, row.line, &mut events)
        })?;
        finish(open, &mut labels, &mut events)?;
        events.finish(lines)
    }

    fn add_row(
        &self,
        row: &RowCursor,
        event: &mut OpenEvent,
        labels: &mut LabelBuilder,
        events: &mut EventBuilder,
    ) -> Result<(), Fault> {
        self.check_row(row)?;
        event.last_row = Some(label::start_row(self.label_of(row), event.last_row, labels, events.batch)?);
        self.read_features(row, events)?;
        let tag = self.tag_of(row)?;
        events.batch.end_row(tag.strip_prefix(b"'").unwrap_or(tag));
        Ok(())
    }

    /// A spreadsheet may have dropped the empty row before a shared one.
    fn starts_event(&self, row: &RowCursor) -> bool {
        row.follows_empty_row || self.label_of(row).split(|byte| *byte == b' ').any(|word| word == b"shared")
    }

    fn label_of<'a>(&self, row: &'a RowCursor) -> &'a [u8] {
        self.layout.column_of(Role::Label).map_or(&[], |column| row.cell(column))
    }
}

fn finish(
    event: Option<OpenEvent>,
    labels: &mut LabelBuilder,
    events: &mut EventBuilder,
) -> Result<(), Error> {
    let Some(OpenEvent { line, is_skipped: false, .. }) = event else { return Ok(()) };
    let result = labels.finish(line, events.batch).map_err(Fault::from);
    drop_if_bad(result, line, events)
}

/// [`EventBuilder::skip_or_fail`], where a fault takes all the rows of the open event with it.
fn drop_if_bad(result: Result<(), Fault>, line: u64, events: &mut EventBuilder) -> Result<(), Error> {
    if result.is_err() {
        events.batch.truncate(events.batch.len());
    }
    events.skip_or_fail(result, line)
}
