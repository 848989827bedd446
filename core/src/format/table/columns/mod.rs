//! Tables that are already numbers in memory.

mod column;
mod numeric;

use alloc::{borrow::Cow, vec::Vec};

pub use column::{ArrayInterface, Column, Element};
pub use numeric::{NumericColumns, NumericFeature};

use super::TableOptions;
use super::events::{EventBuilder, RowLabels};
use super::feature_column::FeatureColumn;
use super::layout::TableLayout;
use crate::config::Config;
use crate::data::roles::{Role, Roles};
use crate::data::{Batch, ParseStats, Shape, SourceInfo};
use crate::format::infer::{Path, ValueWriter};
use crate::util::error::{Error, Fault};
use crate::util::number::round_trip_text;
use column::Number;

/// Appends the events of the columns' rows. A feature's cell that equals `missing` is left out.
pub(crate) fn read(
    columns: &[Column],
    roles: &Roles,
    missing: Option<f32>,
    config: &Config,
    batch: &mut Batch,
) -> Result<(SourceInfo, ParseStats), Error> {
    let Some(rows) = columns.first().map(|first| first.rows) else {
        return Err(Fault::Empty("there is no column").into());
    };
    if columns.iter().any(|column| column.rows != rows) {
        return Err(Fault::Structure("the columns differ in length").into());
    }
    let options = TableOptions::new(config);
    let names: Vec<_> = columns.iter().map(|column| column.name.map(str::as_bytes)).collect();
    let layout = TableLayout::new(&names, roles, options)?;
    layout.note(batch);
    let mut events = EventBuilder::new(batch, layout.shape, &options);
    let reader = ColumnReader { columns, layout, missing };
    for row in 0..rows {
        let result = reader.read_row(row, &mut events);
        events.skip_or_fail(result, row as u64 + 1)?;
    }
    Ok((reader.layout.source_info(), events.finish(rows as u64)?))
}

/// Reads columns a row at a time.
struct ColumnReader<'a> {
    columns: &'a [Column<'a>],
    layout: TableLayout,
    missing: Option<f32>,
}

impl ColumnReader<'_> {
    fn read_row(&self, row: usize, events: &mut EventBuilder) -> Result<(), Fault> {
        let layout = &self.layout;
        for feature in &layout.features {
            self.read_feature(feature, row, events)?;
            layout.end_feature(feature, events.batch);
        }
        let mut labels = RowLabels::default();
        let mut group_key = Cow::default();
        let mut tag = Cow::default();
        let mut action = Cow::default();
        for &(role, column) in &layout.roles {
            let Some(number) = self.columns[column].get(row).filter(|number| !number.value().is_nan()) else {
                if role == Role::Group {
                    return Err(Fault::Structure("the row has no group"));
                }
                continue;
            };
            match role {
                Role::Group => group_key = self.word(column, number)?,
                Role::Tag => tag = self.word(column, number)?,
                Role::Action if layout.shape == Shape::Named => action = self.word(column, number)?,
                _ if layout.has_choices(role) || self.columns[column].dictionary.is_some() => {
                    labels.set(role, layout.choice(column, &self.word(column, number)?)?);
                }
                _ => layout.set_number(role, number.value(), &mut labels),
            }
        }
        if layout.shape == Shape::Named {
            let name = layout.action_name(layout.column_of(Role::Action).unwrap_or(0), &action)?;
            return events.end_named_row(layout, &labels, name, &tag, row as u64 + 1);
        }
        events.end_row(&labels, &group_key, &tag, row as u64 + 1)
    }

    #[inline]
    fn read_feature(
        &self,
        feature: &FeatureColumn,
        row: usize,
        events: &mut EventBuilder,
    ) -> Result<(), Fault> {
        let column = &self.columns[feature.column];
        let Some(number) = column.get(row) else { return Ok(()) };
        let value = number.value();
        let has_dictionary = column.dictionary.is_some();
        if value.is_nan() || (!has_dictionary && Some(value) == self.missing) {
            return Ok(());
        }
        if self.layout.options.infers_types && column.name.is_some() {
            return self
                .layout
                .infer(feature, b"", events, |values, path| self.infer_cell(feature, number, values, path));
        }
        let batch = &mut *events.batch;
        if !feature.is_categorical && !has_dictionary {
            if column.has_flags() && value == 1.0 {
                self.layout.push_flag(feature, batch);
                return Ok(());
            }
            return self.layout.push_number(feature, value, batch);
        }
        let word = self.word(feature.column, number)?;
        if !word.is_empty() {
            self.layout.push_category(feature, &word, batch);
        }
        Ok(())
    }

    fn infer_cell(
        &self,
        feature: &FeatureColumn,
        number: Number,
        values: &mut ValueWriter,
        path: Path,
    ) -> Result<(), Fault> {
        let column = &self.columns[feature.column];
        match number {
            _ if feature.is_categorical => values.category(path, &self.word(feature.column, number)?),
            _ if column.has_flags() => values.boolean(path, number.value() != 0.0),
            Number::Float(float) if column.dictionary.is_none() => values.number(path, float, &[])?,
            _ => values.text(path, &self.word(feature.column, number)?)?,
        }
        Ok(())
    }

    /// A cell as a CSV file would have it: its word in the column's dictionary, or else its digits.
    fn word(&self, column: usize, number: Number) -> Result<Cow<'_, [u8]>, Fault> {
        let bad_cell =
            |expected| self.layout.bad_cell(column, round_trip_text(number.value()).as_bytes(), expected);
        if let Some(words) = self.columns[column].dictionary {
            let position = number.whole().and_then(|whole| usize::try_from(whole).ok());
            let word = position.and_then(|position| words.get(position));
            let word = word.ok_or_else(|| bad_cell("a position in the dictionary"))?;
            return Ok(word.trim().as_bytes().into());
        }
        let whole = number
            .whole()
            .ok_or_else(|| bad_cell("a whole number, as a category, a group or a tag must be"))?;
        Ok(itoa::Buffer::new().format(whole).as_bytes().to_vec().into())
    }
}
