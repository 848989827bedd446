//! From a dataset's features and labels to a net's inputs and targets.

use alloc::collections::BTreeMap;
use alloc::{vec, vec::Vec};

use super::columns::Columns;
use super::samples::{SparseIndex, check_weight};
use super::tsv::Widths;
use super::{Net, NetError, NetOptions, Samples, Sizes, TsvReader};
use crate::config::Config;
use crate::data::{Dataset, Label, Row, Shape};
use crate::util::error::{Error, Fault};

/// What rows are read for, which settles their inputs and targets.
#[derive(Debug, Clone, Copy)]
pub enum ReadFor<'a> {
    /// They are to train a new net under these options. The rows decide whatever `--dims` does not.
    NewNet(&'a NetOptions),
    /// They are for this net to score or to be trained on.
    Net(&'a Net),
    /// They are to validate a net that is trained on these other rows.
    Validation(&'a Samples),
}

impl ReadFor<'_> {
    /// Makes samples of a dataset.
    pub fn samples_of(self, dataset: &Dataset) -> Result<Samples, Error> {
        match self {
            Self::NewNet(_) => Samples::from_dataset(dataset, self.widths().map(|widths| widths.outputs)),
            Self::Net(net) => Samples::from_dataset_for(dataset, net),
            Self::Validation(training) => Samples::from_dataset_like(dataset, training),
        }
    }

    /// Makes a reader of BBTools' TSV. Of `config`, only `--skip_malformed` matters.
    pub fn tsv_reader(self, config: &Config) -> TsvReader {
        TsvReader::expecting(self.widths(), config)
    }

    fn widths(self) -> Option<Widths> {
        match self {
            Self::NewNet(options) => {
                let Sizes(dims) = options.dims.as_ref()?;
                let [inputs, .., outputs] = dims[..] else { return None };
                Some(Widths { inputs, outputs })
            }
            Self::Net(net) => Some(Widths { inputs: net.inputs(), outputs: net.outputs() }),
            Self::Validation(training) => Some(Widths { inputs: training.inputs, outputs: training.outputs }),
        }
    }
}

impl Samples {
    /// Makes rows to train a new net on, with an input for each feature. A feature that a row lacks is 0.
    ///
    /// Labels from 0 to 1 are the targets. Of two other labels the higher is positive, and more than two are classes
    /// with an output each. `outputs` is the number that the net is to have, if that is settled.
    pub fn from_dataset(dataset: &Dataset, outputs: Option<usize>) -> Result<Self, Error> {
        let labels = labels_of(dataset)?;
        let mut columns = Columns::default();
        let inputs = columns.find_features(dataset)?;
        let outputs = columns.find_classes(&labels, outputs)?;
        convert(dataset, &labels, columns, Widths { inputs, outputs })
    }

    /// Makes rows with the inputs and outputs of `net`. Features that it has never seen are left out.
    pub fn from_dataset_for(dataset: &Dataset, net: &Net) -> Result<Self, Error> {
        let widths = Widths { inputs: net.inputs(), outputs: net.outputs() };
        convert(dataset, &labels_of(dataset)?, net.columns.clone(), widths)
    }

    /// Makes rows with the inputs and targets of `other`, such as rows to validate on.
    pub fn from_dataset_like(dataset: &Dataset, other: &Self) -> Result<Self, Error> {
        let widths = Widths { inputs: other.inputs, outputs: other.outputs };
        convert(dataset, &labels_of(dataset)?, other.columns.clone(), widths)
    }
}

/// Makes samples of a dataset that has at least one row. `labels` has one for each row, or none at all.
fn convert(dataset: &Dataset, labels: &[f32], columns: Columns, widths: Widths) -> Result<Samples, Error> {
    if columns.hashing.is_some() && dataset.source_info().hasher() != columns.hashing {
        let why =
            "the net was trained on named features, and this data has other names or another --hash_seed";
        return Err(NetError::Data(why).into());
    }
    let Widths { inputs, outputs } = widths;
    let batch = dataset.batch();
    let is_sparse = inputs > 256 && batch.indices().len() / batch.rows().len() < inputs / 8;
    let mut builder = SamplesBuilder {
        input_of: columns.features.iter().copied().zip(0..).collect(),
        occurrences: vec![0; inputs],
        samples: Samples {
            inputs,
            outputs: if labels.is_empty() { 0 } else { outputs },
            sparse: is_sparse.then(|| SparseIndex { inputs: Vec::new(), offsets: vec![0] }),
            columns,
            ..Samples::default()
        },
    };
    for (number, (row, line)) in batch.rows().iter().zip(lines_of(dataset)).enumerate() {
        builder.push_row(&row, labels.get(number).copied()).map_err(|fault| fault.at(line))?;
    }
    if builder.occurrences.iter().all(|count| *count == 0) && !batch.indices().is_empty() {
        return Err(NetError::Data("the data has none of the features that the net was trained on").into());
    }
    // Only a table tells a missing number from 0.
    let missing_cells =
        if dataset.source_info().is_table { builder.missing_cells(batch.rows().len())? } else { 0 };
    Ok(Samples { missing_cells, weights: weights_of(dataset)?, ..builder.samples })
}

/// Samples that are being filled from a dataset.
struct SamplesBuilder {
    samples: Samples,
    /// The input of each feature that the columns list.
    input_of: BTreeMap<u32, u32>,
    /// How many values each input has had.
    occurrences: Vec<u64>,
}

impl SamplesBuilder {
    fn push_row(&mut self, row: &Row, label: Option<f32>) -> Result<(), Fault> {
        let start = self.samples.values.len();
        if !self.samples.is_sparse() {
            self.samples.values.resize(start + self.samples.inputs, 0.0);
        }
        for (position, (&index, &value)) in row.indices.iter().zip(row.values).enumerate() {
            let Some(input) = self.find_input(position, index)? else { continue };
            self.occurrences[input as usize] += 1;
            if let Some(sparse) = &mut self.samples.sparse {
                sparse.inputs.push(input);
                self.samples.values.push(value);
            } else {
                self.samples.values[start + input as usize] += value;
            }
        }
        if let Some(sparse) = &mut self.samples.sparse {
            sparse.offsets.push(self.samples.values.len());
        }
        if let Some(label) = label {
            self.samples.columns.push_targets(label, self.samples.outputs, &mut self.samples.targets)?;
        }
        Ok(())
    }

    /// Returns the input of the feature `index`, which has this `position` in its row, or `None` if it is left out.
    #[inline]
    fn find_input(&self, position: usize, index: u32) -> Result<Option<u32>, Fault> {
        let features = &self.samples.columns.features;
        if features.is_empty() {
            if index as usize >= self.samples.inputs {
                let why = "a column is not among the net's inputs, which have no names and count from 0";
                return Err(Fault::Structure(why));
            }
            return Ok(Some(index));
        }
        // A table's rows mostly have their features in the order of the inputs.
        if features.get(position) == Some(&index) {
            return Ok(Some(position as u32));
        }
        Ok(self.input_of.get(&index).copied())
    }

    /// Counts the cells that the numeric columns lack in a table of `rows`. A column that lacks all is an error.
    fn missing_cells(&self, rows: usize) -> Result<u64, NetError> {
        let mut missing = 0;
        for &input in self.samples.columns.numeric.iter().filter_map(|index| self.input_of.get(index)) {
            match self.occurrences[input as usize] {
                0 => return Err(NetError::MissingColumn(input + 1)),
                count => missing += (rows as u64).saturating_sub(count),
            }
        }
        Ok(missing)
    }
}

/// Returns each row's label, or none at all if no row has one.
fn labels_of(dataset: &Dataset) -> Result<Vec<f32>, Error> {
    if dataset.is_empty() {
        return Err(NetError::Data("there is no row of data").into());
    }
    if !matches!(dataset.source_info().shape, Shape::Examples | Shape::Groups) {
        return Err(
            NetError::Data("this is a bandit's log; a bandit learns it with a net under --net").into()
        );
    }
    let labels = || dataset.batch().labels().map(|(label, _)| label);
    if labels().all(|label| label == Label::None) {
        return Ok(Vec::new());
    }
    let number_of = |(label, line)| match label {
        // Adding 0 makes the two zeros one class.
        Label::Value { target, .. } => Ok(target + 0.0),
        Label::Class(class) => Ok(class as f32),
        _ => Err(Fault::Label("the label is missing or NaN, and other rows have one").at(line)),
    };
    labels().zip(lines_of(dataset)).map(number_of).collect()
}

/// Returns each row's weight, or none at all if every weight is 1.
fn weights_of(dataset: &Dataset) -> Result<Vec<f32>, Error> {
    let weights = || dataset.batch().labels().map(|(_, weight)| weight);
    if weights().all(|weight| weight == 1.0) {
        return Ok(Vec::new());
    }
    for (weight, line) in weights().zip(lines_of(dataset)) {
        check_weight(weight).map_err(|fault| fault.at(line))?;
    }
    Ok(weights().collect())
}

/// Lists the line of each row: of each member of a group, or of an example.
fn lines_of(dataset: &Dataset) -> impl Iterator<Item = u64> {
    dataset.batch().events().flat_map(|event| {
        let members = event.actions.row_headers();
        members.iter().map(|member| member.line).chain(members.is_empty().then_some(event.line))
    })
}
