//! Rows of inputs with their targets and weights, as a net reads them.

use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

use bytemuck::cast_slice;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::columns::Columns;
use super::{MIDDLE, NetError};
use crate::format::is_usable;
use crate::util::error::{Error, Fault};

/// What every number in a row must be, in the words of an error.
pub(super) const USABLE: &str = "a finite number of at most 1.8e19";

/// A table in memory of rows to train on or to score. A target is positive from 0.5 up.
///
/// ```
/// use leveret_core::net::Samples;
///
/// let inputs = vec![0.0, 1.0, 1.0, 0.0, 1.0, 1.0];
/// let samples = Samples::new(inputs, 2)?.with_targets(vec![1.0, 1.0, 0.0])?;
/// assert_eq!(samples, Samples::from_tsv(b"0\t1\t1\n1\t0\t1\n1\t1\t0\n", None)?);
/// # Ok::<(), leveret_core::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Samples {
    pub(super) inputs: usize,
    /// The values of the inputs, row after row.
    pub(super) values: Vec<f32>,
    /// Where the values belong. Without it, every row has a value for every input.
    pub(super) sparse: Option<SparseIndex>,
    /// The number of targets in a row, which may be 0.
    pub(super) outputs: usize,
    pub(super) targets: Vec<f32>,
    /// Each row's weight. It is empty if all are 1.
    pub(super) weights: Vec<f32>,
    pub(super) columns: Columns,
    pub(super) missing_cells: u64,
}

/// The index of rows in compressed sparse row form.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct SparseIndex {
    /// The input that each value belongs to.
    pub inputs: Vec<u32>,
    /// Where each row's values start, and where the last row's end.
    pub offsets: Vec<usize>,
}

impl Samples {
    /// Makes rows of `inputs` values each, from values that come row after row. Here and in the other constructors,
    /// an error's line is the row, from 1.
    pub fn new(values: Vec<f32>, inputs: usize) -> Result<Self, Error> {
        check_rows(&values, inputs, "input")?;
        Ok(Self { inputs, values, ..Self::default() })
    }

    /// Gives each row the same number of targets.
    pub fn with_targets(self, targets: Vec<f32>) -> Result<Self, Error> {
        let outputs = targets.len().checked_div(self.len()).unwrap_or(0);
        if outputs == 0 || outputs * self.len() != targets.len() {
            return Err(NetError::Data("each row needs the same number of targets, at least one").into());
        }
        check_rows(&targets, outputs, "target")?;
        Ok(Self { outputs, targets, ..self })
    }

    /// Gives each row a weight, by which its error is multiplied.
    pub fn with_weights(self, weights: Vec<f32>) -> Result<Self, Error> {
        if weights.len() != self.len() {
            return Err(NetError::Data("each row needs one weight").into());
        }
        for (weight, line) in weights.iter().zip(1..) {
            check_weight(*weight).map_err(|fault| fault.at(line))?;
        }
        Ok(Self { weights, ..self })
    }

    /// Returns the number of rows.
    pub fn len(&self) -> usize {
        match &self.sparse {
            Some(sparse) => sparse.offsets.len() - 1,
            None => self.values.len().checked_div(self.inputs).unwrap_or(0),
        }
    }

    /// Returns whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns the number of inputs in a row.
    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// Returns the number of targets in a row, which is 0 if the rows have none.
    pub fn outputs(&self) -> usize {
        self.outputs
    }

    /// Counts the cells of a table's numeric columns that were empty or NaN, and were read as 0.
    pub fn missing_cells(&self) -> u64 {
        self.missing_cells
    }

    /// Checks that these rows can validate a net that is trained on `training`.
    pub fn check_like(&self, training: &Self) -> Result<(), Error> {
        NetError::check_width("inputs", self.inputs, training.inputs)?;
        self.check_classes()?;
        Ok(NetError::check_width("targets", self.outputs, training.outputs)?)
    }

    /// Appends a dense row's inputs, its targets and its weight, as a GPU reads them.
    ///
    /// # Panics
    /// If there is no such row.
    #[doc(hidden)]
    #[inline]
    pub fn write_record(&self, row: u32, out: &mut Vec<f32>) {
        out.extend_from_slice(self.values(row));
        out.extend_from_slice(self.targets(row));
        out.push(self.weight(row));
    }

    pub(crate) fn all_rows(&self) -> Vec<u32> {
        (0..self.len() as u32).collect()
    }

    pub(crate) fn columns(&self) -> &Columns {
        &self.columns
    }

    #[inline]
    pub(crate) fn is_sparse(&self) -> bool {
        self.sparse.is_some()
    }

    /// Returns the mean number of values that a row stores, rounded down. There must be a row.
    pub(crate) fn values_per_row(&self) -> usize {
        self.values.len() / self.len()
    }

    /// Returns the values that a row stores: those of all inputs, or those of its [`Self::sparse_inputs`].
    #[inline]
    pub(crate) fn values(&self, row: u32) -> &[f32] {
        match &self.sparse {
            Some(sparse) => &self.values[sparse.range_of(row)],
            None => &self.values[row as usize * self.inputs..][..self.inputs],
        }
    }

    /// Returns the inputs that a sparse row has values for. A dense row lists none.
    #[inline]
    pub(super) fn sparse_inputs(&self, row: u32) -> &[u32] {
        match &self.sparse {
            Some(sparse) => &sparse.inputs[sparse.range_of(row)],
            None => &[],
        }
    }

    #[inline]
    pub(crate) fn targets(&self, row: u32) -> &[f32] {
        &self.targets[row as usize * self.outputs..][..self.outputs]
    }

    #[inline]
    pub(crate) fn weight(&self, row: u32) -> f32 {
        self.weights.get(row as usize).copied().unwrap_or(1.0)
    }

    /// Returns whether the row is of the positive class. Rows with several targets all count as negative.
    pub(crate) fn is_positive(&self, row: u32) -> bool {
        self.outputs == 1 && self.targets[row as usize] >= MIDDLE
    }

    /// Refuses rows that nothing can be learned from or measured on.
    pub(crate) fn check_classes(&self) -> Result<(), NetError> {
        if self.is_empty() {
            return Err(NetError::Data("there is no row of data"));
        }
        if self.outputs == 0 {
            let why = "the rows have no targets or labels; if they should, the number of columns is wrong";
            return Err(NetError::Data(why));
        }
        // Balancing may nearly double the rows, and they are numbered in a `u32`.
        if u32::try_from(2 * self.len() as u64).is_err() {
            return Err(NetError::Data("there are over 2^31 rows"));
        }
        let positives = self.targets.iter().filter(|target| **target >= MIDDLE).count();
        if positives == 0 {
            return Err(NetError::SingleClass("negative (below 0.5)"));
        }
        if positives == self.targets.len() {
            return Err(NetError::SingleClass("positive (0.5 or more)"));
        }
        Ok(())
    }

    /// Returns a hash that tells these rows from any others. Paused runs store it.
    pub(crate) fn fingerprint(&self, seed: u64) -> u64 {
        let mut hash = seed;
        for floats in [&self.values, &self.targets, &self.weights] {
            hash = xxh3_64_with_seed(cast_slice(floats), hash);
        }
        let inputs: &[u32] = self.sparse.as_ref().map_or(&[], |sparse| &sparse.inputs);
        xxh3_64_with_seed(cast_slice(inputs), hash)
    }

    /// Returns the same dense rows in sparse form.
    #[cfg(test)]
    pub(crate) fn to_sparse(&self) -> Self {
        let sparse = SparseIndex {
            inputs: (0..self.len()).flat_map(|_| 0..self.inputs as u32).collect(),
            offsets: (0..=self.len()).map(|row| row * self.inputs).collect(),
        };
        Self { sparse: Some(sparse), ..self.clone() }
    }
}

impl SparseIndex {
    #[inline]
    fn range_of(&self, row: u32) -> Range<usize> {
        self.offsets[row as usize]..self.offsets[row as usize + 1]
    }
}

/// Checks that `values` are whole rows of `width` usable numbers. An error calls a column `what`.
pub(super) fn check_rows(values: &[f32], width: usize, what: &str) -> Result<(), Error> {
    if width == 0 {
        return Err(Fault::Columns { found: values.len(), expected: 0 }.into());
    }
    let left_over = values.len() % width;
    if left_over != 0 {
        let line = (values.len() / width) as u64 + 1;
        return Err(Fault::Columns { found: left_over, expected: width }.at(line));
    }
    // Without an early exit, this is vectorized.
    if values.iter().fold(true, |all, value| all & is_usable(*value)) {
        return Ok(());
    }
    let position = values.iter().position(|value| !is_usable(*value)).unwrap_or(0);
    let value = values[position];
    let text = if value.is_nan() { String::from("NaN") } else { crate::util::number::round_trip_text(value) };
    let column = format!("{what} {}", position % width + 1);
    Err(Fault::Cell { column, text, expected: USABLE }.at((position / width) as u64 + 1))
}

pub(super) fn check_weight(weight: f32) -> Result<(), Fault> {
    if weight >= 0.0 && is_usable(weight) {
        Ok(())
    } else {
        Err(Fault::Label("the weight must be finite and not negative"))
    }
}
