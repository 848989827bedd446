//! A table's cells as features, with their [types inferred](crate::format::infer).

use super::events::EventBuilder;
use super::feature_column::FeatureColumn;
use super::layout::TableLayout;
use crate::data::FeatureName;
use crate::format::infer::{Path, ValueWriter};
use crate::util::error::Fault;

impl TableLayout {
    /// Has `write` add the features of one cell of a named column. `text` is the cell, if it is text.
    #[inline]
    pub fn infer(
        &self,
        feature: &FeatureColumn,
        text: &[u8],
        events: &mut EventBuilder,
        write: impl FnOnce(&mut ValueWriter, Path) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let name = &self.names[feature.column];
        let mut values =
            ValueWriter { batch: events.batch, word: &mut events.word, date_order: self.options.date_order };
        write(&mut values, feature.path(name))?;
        if self.options.keeps_names {
            events.batch.name_rest(FeatureName::inferred(self.options.name_limit, name, text));
        }
        Ok(())
    }
}
