//! What the columns of a table mean, for a reader that has the numbers somewhere else.

use alloc::vec::Vec;

use crate::config::Config;
use crate::data::Shape;
use crate::format::LARGEST_VALUE;
use crate::format::table::roles::{Layout, Role, Roles};
use crate::format::table::{Settings, check_marks};
use crate::util::error::{Error, Fault};

/// The plan by which [`Dataset::from_columns`](crate::data::Dataset::from_columns) reads plain numeric examples.
#[derive(Debug)]
pub struct NumericColumns {
    /// In the order that a row has them.
    pub features: Vec<NumericFeature>,
    /// Likewise.
    pub namespaces: Vec<u8>,
    /// The column that has each row's label.
    pub label: Option<usize>,
    /// The column that has its weight.
    pub weight: Option<usize>,
    layout: Layout,
}

/// A column that is a feature.
#[derive(Debug, Clone, Copy)]
pub struct NumericFeature {
    /// Its position among the columns.
    pub column: usize,
    /// Its hash.
    pub index: u32,
    /// Its place in [`NumericColumns::namespaces`].
    pub namespace: u32,
}

impl NumericColumns {
    /// The largest size of a feature's value.
    pub const LARGEST: f32 = LARGEST_VALUE;

    /// For columns of these names. It refuses categories, and every role but a label and a weight.
    pub fn new(names: &[Option<&str>], roles: &Roles, config: &Config) -> Result<Self, Error> {
        let names: Vec<_> = names.iter().map(|name| name.map(str::as_bytes)).collect();
        let layout = Layout::new(&names, roles, Settings::new(config, false)).map_err(|fault| fault.at(1))?;
        let has_words = !(roles.categorical.is_empty() && roles.choices.is_empty());
        if has_words || layout.shape != Shape::Examples || layout.column_of(Role::Tag).is_some() {
            return Err(Fault::Structure("a device reads only numeric features, a label and a weight").at(1));
        }
        let (mut features, mut namespaces) = (Vec::new(), Vec::new());
        for feature in &layout.features {
            let namespace = namespaces.len() as u32;
            features.push(NumericFeature { column: feature.column, index: feature.index, namespace });
            namespaces.extend(feature.ends);
        }
        let [label, weight] = [Role::Label, Role::Weight].map(|role| layout.column_of(role));
        Ok(Self { features, namespaces, label, weight, layout })
    }

    /// The fault of a row, if any. `too_large` is its first feature that is over [`Self::LARGEST`].
    pub fn check_row(&self, too_large: Option<usize>, label: Option<f32>, weight: f32) -> Result<(), Fault> {
        match too_large.and_then(|at| self.features.get(at)) {
            Some(feature) => Err(Fault::ValueOutOfRange(self.layout.name_of(feature.column))),
            None => check_marks(label, weight),
        }
    }
}
