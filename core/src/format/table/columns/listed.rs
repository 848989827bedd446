//! A row whose actions are a list in one of its cells.

use super::rows::{RowReader, RowScratch, cell_of};
use super::{Cell, Cells};
use crate::data::{Batch, Role};
use crate::format::infer::whole_number;
use crate::format::object::ListItem;
use crate::format::table::events::{RowLabels, checked_tag};
use crate::format::table::layout::trim_code;
use crate::util::error::Fault;
use crate::util::limits::MAX_ACTIONS;

const NOT_LISTED: &str =
    "the id of one of the row's actions; if it is a position from 0, add --first_action 0";

/// What the names of a row's actions have shown so far.
#[derive(Default)]
struct Search {
    count: usize,
    /// The position of the first that has the name in the action column.
    found: Option<u32>,
    /// Whether any name is a whole number, so that such a number is no position.
    has_numbers: bool,
}

impl<C: Cells> RowReader<'_, C> {
    /// Ends the context's row, adds a row for each action in `column`, and ends the event.
    pub fn read_actions(
        &mut self,
        column: usize,
        row: usize,
        mut labels: RowLabels,
        line: u64,
        batch: &mut Batch,
    ) -> Result<(), Fault> {
        let layout = self.layout;
        if !matches!(cell_of(self.columns, layout, column, row, &mut self.scratch.cell)?, Cell::Nested) {
            return Err(Fault::NoActions);
        }
        batch.end_row(checked_tag(&self.scratch.tag)?);
        self.scratch.tape.bytes.clear();
        self.record(column, row)?;

        let RowScratch { cell, word, action, tape, .. } = &mut *self.scratch;
        let taken = trim_code(action);
        let mut search = Search::default();
        self.parser.parse_action_list(tape, self.id_key, cell, batch, |item, name, batch| {
            let name = checked_tag(trim_code(name))?;
            match item {
                ListItem::Object => batch.end_row(name),
                ListItem::Name => layout.end_action(name, word, batch),
            }
            search.add(name, taken)
        })?;
        if search.count == 0 {
            return Err(Fault::NoActions);
        }

        let action_column = layout.column_of(Role::Action).unwrap_or(0);
        let counts_from_zero = layout.schema.roles.actions_from_zero;
        let position = match whole_number(taken) {
            _ if taken.is_empty() => None,
            Some(number) if counts_from_zero || !search.has_numbers => {
                layout.set_number(Role::Action, number as f32, &mut labels);
                let position = labels.action_index()?.filter(|position| (*position as usize) < search.count);
                Some(position.ok_or_else(|| {
                    layout.bad_cell(action_column, taken, "the position of one of the row's actions")
                })?)
            }
            _ => Some(search.found.ok_or_else(|| layout.bad_cell(action_column, taken, NOT_LISTED))?),
        };
        batch.end_event(labels.decision_header(position, line)?);
        Ok(())
    }
}

impl Search {
    #[inline]
    fn add(&mut self, name: &[u8], taken: &[u8]) -> Result<(), Fault> {
        if self.count == MAX_ACTIONS {
            return Err(Fault::TOO_MANY_ACTIONS);
        }
        if self.found.is_none() && name == taken {
            self.found = Some(self.count as u32);
        }
        self.has_numbers = self.has_numbers || whole_number(name).is_some();
        self.count += 1;
        Ok(())
    }
}
