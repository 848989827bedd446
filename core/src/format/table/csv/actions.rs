//! A table with a row for each action, which gives the features of the actions that a log names.

use alloc::{string::String, vec::Vec};

use super::header::CsvHeader;
use super::{Csv, CsvReader, Wanted};
use crate::config::Config;
use crate::data::roles::{Role, is_called};
use crate::data::{Batch, EventHeader, Shape};
use crate::format::table::TableOptions;
use crate::format::table::events::EventBuilder;
use crate::util::error::{Error, Fault};

impl Csv {
    /// Reads the actions of a whole `text`, each as an event of one row whose tag is its name. The names are in the
    /// column that is called `key`, or else `id`, or else in the first.
    pub(crate) fn read_actions(text: &[u8], key: Option<&str>, config: &Config) -> Result<Batch, Error> {
        let keys: Vec<&str> = key.into_iter().chain(["id"]).collect();
        let header = CsvHeader::find_like(text, true, &Self::default(), &keys);
        let header = header.ok_or(Fault::Empty("the table of actions has no header"))?;
        let find = |key: &&str| header.names.iter().find(|name| is_called(name, key));
        let key = keys.iter().find_map(find).or(header.names.iter().find(|name| !name.is_empty()));
        let key = String::from_utf8_lossy(key.map_or(&[], Vec::as_slice));

        let mut csv = Self::default();
        csv.roles.columns.push((Role::Tag, key.into_owned()));
        let options = TableOptions { skip_malformed: false, ..TableOptions::new(config) };
        let begun = CsvReader::begin(text, true, &csv, options, Wanted::default())?;
        let (mut reader, start) = begun.ok_or(Fault::Empty("the table of actions has no header"))?;
        reader.layout = reader.layout.for_actions();

        let mut actions = Batch::default();
        let lines = memchr::memchr_iter(b'\n', &text[..start]).count() as u64;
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
            let name = layout.action_name(key, row.cell(key)).map_err(|fault| fault.at(row.line))?;
            if name.is_empty() {
                return Err(Fault::field(&layout.names[key], "given").at(row.line));
            }
            self.check_row(row)
                .and_then(|()| self.read_features(row, &mut events))
                .map_err(|fault| fault.at(row.line))?;
            layout.end_action(name, &mut events.word, events.batch);
            let line = lines_before + row.line;
            events.batch.end_event(EventHeader::on_line(line));
            Ok(())
        })
        .map(drop)
    }
}
