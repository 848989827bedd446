//! What a net's inputs and outputs stand for in a dataset.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::NetError;
use crate::data::{Dataset, FeatureHasher};
use crate::util::error::Fault;
use crate::util::limits::{MAX_COLUMNS, MAX_NET_CLASSES};

/// The features that a net's inputs stand for, and the labels that its outputs do. By default, both are bare
/// positions.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Columns {
    /// The feature of each input. It is empty if each input is the feature with its position for an index.
    pub features: Vec<u32>,
    /// How names became features, if the features are hashes.
    pub hashing: Option<FeatureHasher>,
    /// The features that are numeric columns of a table with a header, and not categories.
    pub numeric: Vec<u32>,
    /// The labels in rising order: a negative's and a positive's, or each output's. It is empty if the labels are
    /// the targets themselves.
    pub classes: Vec<f32>,
}

impl Columns {
    /// Refuses inputs that stand for other features. Bare positions go with anything.
    pub(super) fn check_same(&self, other: &Self) -> Result<(), NetError> {
        if self.features.is_empty() || other.features.is_empty() || self.features == other.features {
            return Ok(());
        }
        Err(NetError::Data(
            "the samples' inputs are other features than the net's; read the dataset for this net",
        ))
    }

    /// Makes an input of each of the dataset's features, and returns the number of inputs. Numbered columns keep
    /// their order, and names take the order in which they first appear.
    pub(super) fn find_features(&mut self, dataset: &Dataset) -> Result<usize, NetError> {
        let batch = dataset.batch();
        let indices = batch.indices();
        let last = *indices.iter().max().ok_or(NetError::Data("the rows have no features"))?;
        let hashing = dataset.source_info().hasher();
        let are_column_numbers = hashing.is_none() && (last as usize) < indices.len().min(MAX_COLUMNS) + 1000;
        if are_column_numbers {
            if indices.contains(&0) {
                return Ok(last as usize + 1);
            }
            // Many libsvm files count their columns from 1.
            self.features = (1..=last).collect();
            return Ok(self.features.len());
        }

        // A feature whose value is always 1 is taken for a category.
        let mut is_category = BTreeMap::new();
        for (&index, &value) in indices.iter().zip(batch.values()) {
            let is_always_one = is_category.entry(index).or_insert_with(|| {
                self.features.push(index);
                true
            });
            *is_always_one &= value == 1.0;
            if self.features.len() > MAX_COLUMNS {
                return Err(NetError::Data(
                    "the data has over 1048576 distinct features, too many for a dense net",
                ));
            }
        }
        self.hashing = hashing;
        if dataset.source_info().is_table && hashing.is_some() {
            let numeric = is_category.into_iter().filter(|(_, is_category)| !is_category);
            self.numeric = numeric.map(|(index, _)| index).collect();
        }
        Ok(self.features.len())
    }

    /// Finds the classes among the labels, and returns the number of outputs. That must be `outputs`, if given.
    pub(super) fn find_classes(&mut self, labels: &[f32], outputs: Option<usize>) -> Result<usize, NetError> {
        let may_have_one_output = matches!(outputs, None | Some(1));
        if may_have_one_output && labels.iter().all(is_target) {
            return Ok(1);
        }
        for &label in labels {
            if let Err(position) = self.find_class(label) {
                self.classes.insert(position, label);
            }
            if self.classes.len() > MAX_NET_CLASSES || libm::floorf(label) != label {
                return Err(NetError::Data(
                    "labels must be from 0 to 1, or up to 1024 classes that are whole numbers",
                ));
            }
        }
        match self.classes.len() {
            1 => Err(NetError::SingleClass("the same")),
            2 if may_have_one_output => Ok(1),
            classes => {
                NetError::check_width("classes", classes, outputs.unwrap_or(classes))?;
                Ok(classes)
            }
        }
    }

    /// Appends the targets of a row with this label: one target, or a one-hot vector.
    pub(super) fn push_targets(
        &self,
        label: f32,
        outputs: usize,
        targets: &mut Vec<f32>,
    ) -> Result<(), Fault> {
        let labels_are_targets = outputs == 1 && self.classes.is_empty();
        match self.find_class(label) {
            Ok(class) if outputs == 1 => targets.push(class as f32),
            Ok(class) => targets.extend((0..outputs).map(|output| f32::from(output == class))),
            Err(_) if labels_are_targets && is_target(&label) => targets.push(label),
            Err(_) if labels_are_targets && label == -1.0 => targets.push(0.0),
            Err(_) => return Err(Fault::Label("the label is none of the classes that the net has")),
        }
        Ok(())
    }

    /// Returns the label's class, or else where it would go among the classes.
    fn find_class(&self, label: f32) -> Result<usize, usize> {
        self.classes.binary_search_by(|class| class.total_cmp(&label))
    }
}

/// Returns whether a label can be a target as it is.
fn is_target(label: &f32) -> bool {
    (0.0..=1.0).contains(label)
}
