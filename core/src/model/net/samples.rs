//! Rows of inputs with their targets and weights, as a net reads them.

use alloc::{format, string::String, vec::Vec};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::columns::Columns;
use super::kernel::{self, Matrix};
use super::scaling::Scaling;
use super::{MIDDLE, Net, NetError, Pass};
use crate::format::is_usable;
use crate::util::error::{Error, Fault};

/// What every number in a row must be.
pub(crate) const USABLE: &str = "a finite number of at most 1.8e19";

/// A table in memory. A target is positive from 0.5 up.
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
    pub(crate) inputs: usize,
    pub(crate) values: Vec<f32>,
    /// Without it, every row has a value for every input.
    pub(crate) sparse: Option<Sparse>,
    /// 0 if the rows have no targets.
    pub(crate) outputs: usize,
    pub(crate) targets: Vec<f32>,
    /// Empty if all are 1.
    pub(crate) weights: Vec<f32>,
    pub(crate) columns: Columns,
    pub(crate) missing_cells: u64,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Sparse {
    /// The input of each value.
    pub inputs: Vec<u32>,
    /// Where each row's values start, and where the last row's end.
    pub offsets: Vec<usize>,
}

impl Samples {
    /// Rows of `inputs` values each, one after another. Here and below, an error's line is the row, from 1.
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
        (1..)
            .zip(&weights)
            .try_for_each(|(line, weight)| check_weight(*weight).map_err(|fault| fault.at(line)))?;
        Ok(Self { weights, ..self })
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        match &self.sparse {
            Some(sparse) => sparse.offsets.len() - 1,
            None => self.values.len().checked_div(self.inputs).unwrap_or(0),
        }
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The inputs of a row.
    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// The targets of a row, or 0 if there are none.
    pub fn outputs(&self) -> usize {
        self.outputs
    }

    /// The cells of a table's numeric columns that were empty or NaN, and count as 0.
    pub fn missing_cells(&self) -> u64 {
        self.missing_cells
    }

    /// Checks that these rows can validate a net that is trained on `other`.
    pub fn check_like(&self, other: &Self) -> Result<(), Error> {
        NetError::check_width("inputs", self.inputs, other.inputs)?;
        self.check_classes()?;
        Ok(NetError::check_width("targets", self.outputs, other.outputs)?)
    }

    /// Appends a dense row's inputs, its targets and its weight.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline]
    pub fn write_record(&self, row: usize, out: &mut Vec<f32>) {
        out.extend_from_slice(self.row(row as u32).1);
        out.extend_from_slice(self.targets(row));
        out.push(self.weight(row));
    }

    #[inline]
    pub(crate) fn targets(&self, row: usize) -> &[f32] {
        &self.targets[row * self.outputs..][..self.outputs]
    }

    #[inline]
    pub(crate) fn weight(&self, row: usize) -> f32 {
        self.weights.get(row).copied().unwrap_or(1.0)
    }

    /// 1 for a positive and 0 for a negative. Rows with several targets are all of one class.
    pub(crate) fn class(&self, row: u32) -> usize {
        usize::from(self.outputs == 1 && self.targets[row as usize] >= MIDDLE)
    }

    pub(crate) fn check_classes(&self) -> Result<(), NetError> {
        match self.targets.iter().filter(|target| **target >= MIDDLE).count() {
            _ if self.is_empty() => Err(NetError::Data("there is no row of data")),
            _ if self.outputs == 0 => Err(NetError::Data(
                "the rows have no targets or labels; if they should, the number of columns is wrong",
            )),
            _ if u32::try_from(2 * self.len() as u64).is_err() => {
                Err(NetError::Data("there are over 2^31 rows"))
            }
            0 => Err(NetError::SingleClass("negative (below 0.5)")),
            positives if positives == self.targets.len() => {
                Err(NetError::SingleClass("positive (0.5 or more)"))
            }
            _ => Ok(()),
        }
    }

    /// Tells these rows from any others.
    pub(crate) fn fingerprint(&self, seed: u64) -> u64 {
        let inputs = self.sparse.as_ref().map_or(&[][..], |sparse| bytemuck::cast_slice(&sparse.inputs));
        let floats = [&self.values, &self.targets, &self.weights].map(|floats| bytemuck::cast_slice(floats));
        floats.into_iter().chain([inputs]).fold(seed, |hash, bytes| xxh3_64_with_seed(bytes, hash))
    }

    /// A row's values, and for a sparse one the inputs that they belong to.
    #[inline]
    pub(crate) fn row(&self, row: u32) -> (&[u32], &[f32]) {
        let Some(Sparse { inputs, offsets }) = &self.sparse else {
            return (&[], &self.values[row as usize * self.inputs..][..self.inputs]);
        };
        let range = offsets[row as usize]..offsets[row as usize + 1];
        (&inputs[range.clone()], &self.values[range])
    }

    /// The forward pass for a tile of `rows`.
    pub(crate) fn forward(
        &self,
        net: &Net,
        rows: &[u32],
        scaling: Option<&Scaling>,
        learns: bool,
        pass: &mut Pass,
    ) {
        let mut values = core::mem::take(&mut pass.gathered);
        values.clear();
        rows.iter().for_each(|row| values.extend_from_slice(self.row(*row).1));
        if self.sparse.is_some() {
            let (edges, mut rest) = (&net.weights[net.layers[0].edges()], &mut values[..]);
            pass.begin_with(net, rows.len(), &mut |at, sums| {
                let inputs = self.row(rows[at]).0;
                let values = rest.split_off_mut(..inputs.len()).unwrap_or_default();
                scaling.inspect(|scaling| scaling.apply_sparse(inputs, values));
                kernel::add_rows(net.level, (inputs, values), edges, sums);
            });
        } else {
            scaling.inspect(|scaling| scaling.apply(&mut values));
            pass.begin_dense(net, &values);
        }
        pass.gathered = values;
        pass.forward(net, learns);
    }

    /// After [`Pass::backward`], adds the gradient of the first layer's edges.
    pub(crate) fn add_first_gradient(&self, net: &Net, rows: &[u32], pass: &Pass, gradient: &mut [f32]) {
        let (deltas, gradient) = (pass.first_deltas(net), &mut gradient[net.layers[0].edges()]);
        let mut rest = &pass.gathered[..];
        if self.sparse.is_none() {
            return kernel::add_transposed(
                net.level,
                Matrix { floats: rest, stride: self.inputs },
                deltas,
                gradient,
            );
        }
        for (row, deltas) in rows.iter().zip(deltas.floats.chunks_exact(deltas.stride)) {
            let inputs = self.row(*row).0;
            let values = rest.split_off(..inputs.len()).unwrap_or_default();
            kernel::add_to_rows(net.level, (inputs, values), deltas, gradient);
        }
    }
}

/// Checks that `values` are whole rows of `width` usable numbers.
pub(crate) fn check_rows(values: &[f32], width: usize, what: &str) -> Result<(), Error> {
    if values.len().checked_rem(width) != Some(0) {
        let (rows, found) =
            values.len().checked_div(width).map_or((0, values.len()), |rows| (rows, values.len() % width));
        return Err(Fault::Columns { found, expected: width }.at(rows as u64 + 1));
    }
    // Without an early exit, this is vectorized.
    if values.iter().fold(true, |all, value| all & is_usable(*value)) {
        return Ok(());
    }
    let at = values.iter().position(|value| !is_usable(*value)).unwrap_or(0);
    let text = if values[at].is_nan() { String::from("NaN") } else { crate::util::number::exact(values[at]) };
    let column = format!("{what} {}", at % width + 1);
    Err(Fault::Cell { column, text, expected: USABLE }.at((at / width) as u64 + 1))
}

pub(crate) fn check_weight(weight: f32) -> Result<(), Fault> {
    let is_good = weight >= 0.0 && is_usable(weight);
    if is_good { Ok(()) } else { Err(Fault::Label("the weight must be finite and not negative")) }
}
