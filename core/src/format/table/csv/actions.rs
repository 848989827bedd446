//! A CSV [table of actions](crate::format::ActionTable).

use alloc::vec::Vec;

use super::header::CsvHeader;
use super::{Csv, CsvReader};
use crate::config::Config;
use crate::data::{Batch, Role, Shape};
use crate::format::table::events::EventBuilder;
use crate::format::table::{TableOptions, Wanted, actions};
use crate::util::error::{Error, Fault};

impl Csv {
    pub(in crate::format::table) fn read_actions(
        text: &[u8],
        key: Option<&str>,
        config: &Config,
    ) -> Result<Batch, Error> {
        let keys: Vec<&str> = key.into_iter().chain(["id"]).collect();
        let header = CsvHeader::find_like(text, true, &Self::default(), &keys);
        let header = header.ok_or(Fault::Empty("the table of actions has no header"))?;
        let csv = Self::from(actions::roles_for(&header.names, key).map_err(|fault| fault.at(header.line))?);
        let options = TableOptions { skip_malformed: false, ..TableOptions::new(config) };
        let begun = CsvReader::begin(text, true, &csv, options, Wanted::default())?;
        let (mut reader, start) = begun.ok_or(Fault::Empty("the table of actions has no header"))?;
        reader.layout = reader.layout.for_actions();

        let mut actions = Batch::default();
        let lines = super::count_table_lines(&text[..start]);
        reader.read_actions(&text[start..], lines, &mut actions).map_err(|error| error.after_lines(lines))?;
        actions.drop_zeros();
        Ok(actions)
    }
}

impl CsvReader {
    fn read_actions(&self, text: &[u8], lines_before: u64, actions: &mut Batch) -> Result<(), Error> {
        let layout = &self.layout;
        let key = layout.column_of(Role::Tag).unwrap_or(0);
        layout.note(actions);
        let mut events = EventBuilder::new(actions, Shape::Examples, &layout.options);
        self.for_each_row(text, |row| {
            self.check_row(row)
                .and_then(|()| self.read_features(row, &mut events))
                .and_then(|()| {
                    actions::end_action(layout, row.cell(key), lines_before + row.line, &mut events)
                })
                .map_err(|fault| fault.at(row.line))
        })
        .map(drop)
    }
}
