//! A table with a row for each action, which gives the features of the actions that a log names.

use alloc::{string::String, vec::Vec};
use core::fmt::Debug;

use super::csv::Csv;
use super::events::EventBuilder;
use super::layout::TableLayout;
use crate::config::Config;
use crate::data::roles::is_called;
use crate::data::{Batch, EventHeader, Role, Roles};
use crate::util::error::{Error, Fault};

/// Such a table. Bytes are one in CSV.
pub trait ActionTable: Debug + Send + Sync {
    /// Reads each action as an event of one row, whose tag is its name. The names are in the column that is called `key`, or
    /// else `id`, or else in the only one.
    #[doc(hidden)]
    fn read(&self, key: Option<&str>, config: &Config) -> Result<Batch, Error>;
}

impl ActionTable for [u8] {
    fn read(&self, key: Option<&str>, config: &Config) -> Result<Batch, Error> {
        Csv::read_actions(self, key, config)
    }
}

impl ActionTable for Vec<u8> {
    fn read(&self, key: Option<&str>, config: &Config) -> Result<Batch, Error> {
        self.as_slice().read(key, config)
    }
}

/// The roles for a table of actions whose columns have these `names`. The tag is the column of the actions' names.
pub(super) fn roles_for(names: &[Vec<u8>], key: Option<&str>) -> Result<Roles, Fault> {
    let find = |key: &str| names.iter().find(|name| is_called(name, key));
    let mut named = names.iter().filter(|name| !name.is_empty());
    let only = named.next().filter(|_| named.next().is_none());
    // To guess would put the values of some other column on offer.
    let column = key.and_then(find).or(find("id")).or(only).ok_or_else(|| {
        Fault::field(key.unwrap_or("id").as_bytes(), "the name of the column that has the actions' names")
    })?;
    Ok(Roles::default().with(Role::Tag, String::from_utf8_lossy(column)))
}

/// Ends the action whose other features are in the batch. `cell` is the one that has its name.
pub(super) fn end_action(
    layout: &TableLayout,
    cell: &[u8],
    line: u64,
    events: &mut EventBuilder,
) -> Result<(), Fault> {
    let key = layout.column_of(Role::Tag).unwrap_or(0);
    let name = layout.action_name(key, cell)?;
    if name.is_empty() {
        return Err(Fault::field(&layout.names[key], "given"));
    }
    layout.end_action(name, &mut events.word, events.batch);
    events.batch.end_event(EventHeader::on_line(line));
    Ok(())
}
