//! From a dataset's features and labels to a net's inputs and targets.

use alloc::collections::BTreeMap;
use alloc::{vec, vec::Vec};

use super::samples::{Sparse, check_weight};
use super::{Net, NetError, Samples};
use crate::data::Dataset;
use crate::data::{Label, Shape};
use crate::util::error::{Error, Fault};
use crate::util::limits::{MAX_COLUMNS, MAX_NET_CLASSES};

/// What a net's inputs and outputs stand for. The default is bare positions.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Columns {
    /// The feature of each input, unless that is its position.
    pub features: Vec<u32>,
    /// As the dataset's reading has it, if the features are hashes.
    pub hashing: Option<(u32, bool)>,
    /// The features that are numeric columns of a table with a header, and not categories.
    pub numeric: Vec<u32>,
    /// The labels in rising order, unless they are the targets: a negative's and a positive's, or each output's.
    pub classes: Vec<f32>,
}

impl Columns {
    /// Bare positions go with anything.
    pub fn check_same(&self, other: &Self) -> Result<(), NetError> {
        if self.features.is_empty() || other.features.is_empty() || self.features == other.features {
            return Ok(());
        }
        Err(NetError::Data(
            "the samples' inputs are other features than the net's; read the dataset for this net",
        ))
    }

    /// Numbered columns keep their order, and names the order in which they first appear.
    fn find_features(&mut self, dataset: &Dataset) -> Result<(), NetError> {
        let (batch, reading) = (dataset.batch(), dataset.reading());
        let (indices, last) = (batch.indices(), batch.indices().iter().max());
        let last = *last.ok_or(NetError::Data("the rows have no features"))?;
        if reading.hashing.is_none() && (last as usize) < indices.len().min(MAX_COLUMNS) + 1000 {
            // Many libsvm files count their columns from 1.
            self.features = if indices.contains(&0) { Vec::new() } else { (1..=last).collect() };
            return Ok(());
        }
        // For each feature, whether it looks like a category.
        let mut seen = BTreeMap::new();
        for (&index, &value) in indices.iter().zip(batch.values()) {
            let is_category = seen.entry(index).or_insert_with(|| {
                self.features.push(index);
                true
            });
            *is_category &= value == 1.0;
            if self.features.len() > MAX_COLUMNS {
                return Err(NetError::Data(
                    "the data has over 1048576 distinct features, too many for a dense net",
                ));
            }
        }
        self.hashing = reading.hashing;
        if reading.is_table && reading.hashing.is_some() {
            self.numeric =
                seen.into_iter().filter(|(_, is_category)| !is_category).map(|(index, _)| index).collect();
        }
        Ok(())
    }

    /// Returns the number of outputs.
    fn find_classes(&mut self, labels: &[f32], outputs: Option<usize>) -> Result<usize, NetError> {
        if outputs.unwrap_or(1) == 1 && labels.iter().all(|label| (0.0..=1.0).contains(label)) {
            return Ok(1);
        }
        for label in labels {
            if let Err(at) = self.classes.binary_search_by(|class| class.total_cmp(label)) {
                self.classes.insert(at, *label);
            }
            if self.classes.len() > MAX_NET_CLASSES || libm::floorf(*label) != *label {
                return Err(NetError::Data(
                    "labels must be from 0 to 1, or up to 1024 classes that are whole numbers",
                ));
            }
        }
        match (self.classes.len(), outputs) {
            (1, _) => Err(NetError::SingleClass("the same")),
            (2, None | Some(1)) => Ok(1),
            (classes, _) => {
                NetError::check_width("classes", classes, outputs.unwrap_or(classes)).map(|()| classes)
            }
        }
    }

    fn push_targets(&self, label: f32, outputs: usize, targets: &mut Vec<f32>) -> Result<(), Fault> {
        let class = self.classes.binary_search_by(|class| class.total_cmp(&label)).ok();
        match (class, outputs) {
            (None, 1) if self.classes.is_empty() && (0.0..=1.0).contains(&label) => targets.push(label),
            (None, 1) if self.classes.is_empty() && label == -1.0 => targets.push(0.0),
            (Some(class), 1) => targets.push(class as f32),
            (Some(class), _) => targets.extend((0..outputs).map(|output| f32::from(output == class))),
            (None, _) => return Err(Fault::Label("the label is none of the classes that the net has")),
        }
        Ok(())
    }
}

impl Samples {
    /// Rows to train a new net on, with an input for each feature. A feature that a row lacks is 0.
    ///
    /// Labels from 0 to 1 are the targets. Of two other labels the higher is positive, and more than two are classes
    /// with an output each. `outputs` is the number that the net is to have, if that is settled.
    pub fn from_dataset(dataset: &Dataset, outputs: Option<usize>) -> Result<Self, Error> {
        let (labels, mut columns) = (labels_of(dataset)?, Columns::default());
        columns.find_features(dataset)?;
        let outputs = columns.find_classes(&labels, outputs)?;
        let positions = || dataset.batch().indices().iter().max().map_or(0, |last| *last as usize + 1);
        let inputs = if columns.features.is_empty() { positions() } else { columns.features.len() };
        Self::fill(dataset, &labels, columns, inputs, outputs)
    }

    /// Rows with the inputs and outputs of `net`. Features that it has never seen are left out.
    pub fn from_dataset_for(dataset: &Dataset, net: &Net) -> Result<Self, Error> {
        Self::fill(dataset, &labels_of(dataset)?, net.columns.clone(), net.inputs(), net.outputs())
    }

    /// Rows with the inputs and targets of `other`, such as those to validate on.
    pub fn from_dataset_like(dataset: &Dataset, other: &Self) -> Result<Self, Error> {
        Self::fill(dataset, &labels_of(dataset)?, other.columns.clone(), other.inputs, other.outputs)
    }

    fn fill(
        dataset: &Dataset,
        labels: &[f32],
        columns: Columns,
        inputs: usize,
        outputs: usize,
    ) -> Result<Self, Error> {
        let (batch, hashing) = (dataset.batch(), dataset.reading().hashing);
        if columns.hashing.is_some() && hashing != columns.hashing {
            let why =
                "the net was trained on named features, and this data has other names or another --hash_seed";
            return Err(NetError::Data(why).into());
        }
        let places: BTreeMap<u32, u32> = columns.features.iter().copied().zip(0..).collect();
        let rows = batch.rows().len();
        let is_sparse = inputs > 256 && batch.indices().len() / rows < inputs / 8;
        let mut samples =
            Self { inputs, outputs: if labels.is_empty() { 0 } else { outputs }, ..Self::default() };
        let (mut sparse, mut found) = (Sparse { inputs: Vec::new(), offsets: vec![0] }, vec![0; inputs]);
        for (number, (row, line)) in batch.rows().iter().zip(lines_of(dataset)).enumerate() {
            if !is_sparse {
                samples.values.resize((number + 1) * inputs, 0.0);
            }
            for (at, (index, &value)) in row.indices.iter().zip(row.values).enumerate() {
                // A table's rows mostly have their features in the order of the inputs.
                let input = match &columns.features[..] {
                    [] if (*index as usize) < inputs => *index,
                    [] => return Err(Fault::Structure(NO_SUCH_INPUT).at(line)),
                    features if features.get(at) == Some(index) => at as u32,
                    _ => match places.get(index) {
                        Some(input) => *input,
                        None => continue,
                    },
                };
                found[input as usize] += 1;
                if is_sparse {
                    sparse.inputs.push(input);
                    samples.values.push(value);
                } else {
                    samples.values[number * inputs + input as usize] += value;
                }
            }
            sparse.offsets.extend(is_sparse.then_some(samples.values.len()));
            if let Some(label) = labels.get(number) {
                columns
                    .push_targets(*label, outputs, &mut samples.targets)
                    .map_err(|fault| fault.at(line))?;
            }
        }
        if found.iter().all(|rows| *rows == 0) && !batch.indices().is_empty() {
            return Err(
                NetError::Data("the data has none of the features that the net was trained on").into()
            );
        }
        // Only a table tells a missing number from 0.
        for input in columns
            .numeric
            .iter()
            .filter_map(|index| places.get(index))
            .filter(|_| dataset.reading().is_table)
        {
            if found[*input as usize] == 0 {
                return Err(NetError::MissingColumn(*input + 1).into());
            }
            samples.missing_cells += (rows as u64).saturating_sub(found[*input as usize]);
        }
        if batch.labels().any(|(_, weight)| weight != 1.0) {
            for ((_, weight), line) in batch.labels().zip(lines_of(dataset)) {
                check_weight(weight).map_err(|fault| fault.at(line))?;
                samples.weights.push(weight);
            }
        }
        Ok(Self { sparse: is_sparse.then_some(sparse), columns, ..samples })
    }
}

const NO_SUCH_INPUT: &str = "a column is not among the net's inputs, which have no names and count from 0";

/// Each row's line.
fn lines_of(dataset: &Dataset) -> impl Iterator<Item = u64> {
    dataset.batch().events().flat_map(|event| {
        let grades = event.actions.grades();
        grades.iter().map(|grade| grade.line).chain(grades.is_empty().then_some(event.line))
    })
}

/// Each row's label, or none if no row has one.
fn labels_of(dataset: &Dataset) -> Result<Vec<f32>, Error> {
    if dataset.is_empty() {
        return Err(NetError::Data("there is no row of data").into());
    }
    if !matches!(dataset.reading().shape, Shape::Examples | Shape::Groups) {
        return Err(
            NetError::Data("this is a bandit's log; a bandit learns it with a net under --net").into()
        );
    }
    let labels = || dataset.batch().labels().map(|(label, _)| label);
    if labels().all(|label| label == Label::None) {
        return Ok(Vec::new());
    }
    let read = |(label, line)| match label {
        // Adding 0 makes the two zeros one class.
        Label::Value { target, .. } => Ok(target + 0.0),
        Label::Class(class) => Ok(class as f32),
        _ => Err(Fault::Label("the label is missing or NaN, and other rows have one").at(line)),
    };
    labels().zip(lines_of(dataset)).map(read).collect()
}
