//! Tables that are already numbers in memory.

mod column;
mod numeric;

use alloc::{borrow::Cow, vec::Vec};

pub use column::{ArrayInterface, Column, Element};
pub use numeric::{NumericColumns, NumericFeature};

use super::roles::{Layout, Role, Roles};
use super::{Events, Marks, Settings};
use crate::config::Config;
use crate::data::ParseStats;
use crate::data::{Batch, SourceInfo};
use crate::util::error::{Error, Fault};
use crate::util::limits::MAX_COLUMNS;
use column::Number;

/// Appends the events of the columns' rows.
pub(crate) fn read(
    columns: &[Column],
    roles: &Roles,
    missing: Option<f32>,
    config: &Config,
    batch: &mut Batch,
) -> Result<(SourceInfo, ParseStats), Error> {
    let Some(rows) = columns.first().map(|first| first.rows) else {
        return Err(Fault::Empty("there is no column").at(1));
    };
    if columns.iter().any(|column| column.rows != rows) {
        return Err(Fault::Structure("the columns differ in length").at(1));
    }
    let settings = Settings::new(config, false);
    let names: Vec<_> = columns.iter().map(|column| column.name.map(str::as_bytes)).collect();
    let layout = Layout::new(&names, roles, settings).map_err(|fault| fault.at(1))?;
    let mut events = Events::new(batch, layout.shape, &settings);
    let table = Table { columns, layout, missing };
    for row in 0..rows {
        let result = table.read_row(row, &mut events);
        events.account(result, row as u64 + 1)?;
    }
    Ok((settings.reading(table.layout.shape, table.layout.has_hashes), events.finish(rows as u64)))
}

struct Table<'a> {
    columns: &'a [Column<'a>],
    layout: Layout,
    missing: Option<f32>,
}

impl Table<'_> {
    fn read_row(&self, row: usize, events: &mut Events) -> Result<(), Fault> {
        let layout = &self.layout;
        for feature in &layout.features {
            let column = &self.columns[feature.column];
            let is_word = feature.is_categorical || column.dictionary.is_some();
            let is_missing =
                |number: &Number| column.dictionary.is_none() && Some(number.value()) == self.missing;
            match column.get(row).filter(|number| !number.value().is_nan() && !is_missing(number)) {
                None => {}
                Some(number) if is_word => match &*self.word(feature.column, number)? {
                    [] => {}
                    word => layout.push_category(feature, word, events.batch),
                },
                Some(number) => layout.push_number(feature, number.value(), events.batch)?,
            }
            layout.end_feature(feature, events.batch);
        }
        let (mut marks, mut key, mut tag) = (Marks::default(), Cow::default(), Cow::default());
        for &(role, at) in &layout.roles {
            let column = &self.columns[at];
            match (role, column.get(row).filter(|number| !number.value().is_nan())) {
                (Role::Group, None) => return Err(Fault::Structure("the row has no group")),
                (_, None) => {}
                (Role::Group, Some(number)) => key = self.word(at, number)?,
                (Role::Tag, Some(number)) => tag = self.word(at, number)?,
                (_, Some(number)) if layout.has_choices(role) || column.dictionary.is_some() => {
                    layout.mark_choice(role, at, &self.word(at, number)?, &mut marks)?;
                }
                (_, Some(number)) => layout.mark_number(role, number.value(), &mut marks),
            }
        }
        events.end_row(&marks, &key, &tag, row as u64 + 1)
    }

    /// The cell as a CSV file would have it.
    fn word(&self, column: usize, number: Number) -> Result<Cow<'_, [u8]>, Fault> {
        let (word, expected) = match self.columns[column].dictionary {
            Some(words) => {
                let word = number.whole().and_then(|at| words.get(usize::try_from(at).ok()?));
                (word.map(|word| word.trim().as_bytes().into()), "a position in the dictionary")
            }
            None => {
                let digits = |whole| itoa::Buffer::new().format::<i128>(whole).as_bytes().to_vec().into();
                (number.whole().map(digits), "a whole number, as a category, a group or a tag must be")
            }
        };
        word.ok_or_else(|| {
            self.layout.bad_cell(column, crate::util::number::exact(number.value()).as_bytes(), expected)
        })
    }
}

pub(super) fn check_width(columns: usize) -> Result<(), Fault> {
    if columns > MAX_COLUMNS {
        return Err(Fault::TooLarge { what: "the number of columns", limit: MAX_COLUMNS });
    }
    Ok(())
}
