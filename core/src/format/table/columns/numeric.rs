//! What the columns of a table mean, for a reader that has the numbers somewhere else, such as on a GPU.

use alloc::vec::Vec;

use crate::config::Config;
use crate::data::Shape;
use crate::data::roles::{Role, Roles};
use crate::format::LARGEST_VALUE;
use crate::format::table::TableOptions;
use crate::format::table::events::check_label_and_weight;
use crate::format::table::layout::TableLayout;
use crate::util::error::{Error, Fault};

/// The layout by which [`Dataset::from_columns`](crate::data::Dataset::from_columns) reads plain numeric examples.
#[doc(hidden)]
#[derive(Debug)]
pub struct NumericColumns {
    /// The features, in the order that a row has them.
    pub features: Vec<NumericFeature>,
    /// The letters of the namespaces, in the order that a row has them.
    pub namespaces: Vec<u8>,
    /// The column that has each row's label.
    pub label: Option<usize>,
    /// The column that has each row's weight.
    pub weight: Option<usize>,
    layout: TableLayout,
}

/// A column that is a feature.
#[doc(hidden)]
#[derive(Debug, Clone, Copy)]
pub struct NumericFeature {
    /// The column's position among the columns.
    pub column: usize,
    /// The feature's index.
    pub index: u32,
    /// The position of the feature's namespace in [`NumericColumns::namespaces`].
    pub namespace: u32,
}

impl NumericColumns {
    /// The largest magnitude of a feature's value.
    pub const LARGEST: f32 = LARGEST_VALUE;

    /// Lays out columns of these names. It refuses categories, and every role but a label and a weight.
    pub fn new(names: &[Option<&str>], roles: &Roles, config: &Config) -> Result<Self, Error> {
        let names: Vec<_> = names.iter().map(|name| name.map(str::as_bytes)).collect();
        let layout = TableLayout::new(
            &names,
            roles,
            TableOptions { infers_types: false, ..TableOptions::new(config) },
        )?;
        let has_words = !(roles.categorical.is_empty() && roles.choices.is_empty());
        if has_words || layout.shape != Shape::Examples || layout.column_of(Role::Tag).is_some() {
            return Err(Fault::Structure("a device reads only numeric features, a label and a weight").into());
        }
        let mut features = Vec::new();
        let mut namespaces = Vec::new();
        for feature in &layout.features {
            let namespace = namespaces.len() as u32;
            features.push(NumericFeature { column: feature.column, index: feature.index, namespace });
            if feature.ends_namespace {
                namespaces.push(feature.namespace);
            }
        }
        let label = layout.column_of(Role::Label);
        let weight = layout.column_of(Role::Weight);
        Ok(Self { features, namespaces, label, weight, layout })
    }

    /// Checks a row. `too_large` is the position of its first feature that is over [`Self::LARGEST`].
    pub fn check_row(&self, too_large: Option<usize>, label: Option<f32>, weight: f32) -> Result<(), Fault> {
        match too_large.and_then(|at| self.features.get(at)) {
            Some(feature) => Err(Fault::ValueOutOfRange(self.layout.name_of(feature.column))),
            None => check_label_and_weight(label, weight),
        }
    }
}
