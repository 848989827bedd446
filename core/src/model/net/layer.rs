//! One layer of a net: its activations, and where its weights are.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::Activation;
use super::kernel::LANES;

/// The shape of one layer.
///
/// Its numbers are a row-major matrix in the net's weights, with a column for each cell. The first row has the
/// biases, and each further row the weights of one input.
#[derive(Debug, Clone)]
pub(crate) struct Layer {
    pub inputs: usize,
    /// The length of a row of the matrix: the number of cells, padded to whole vectors.
    pub stride: usize,
    /// Where the matrix starts in the net's weights.
    pub start: usize,
    /// The activation of each cell.
    activations: Vec<Activation>,
    /// The distinct activations, in the order of [`Activation::ALL`].
    distinct: Vec<Activation>,
}

impl Layer {
    /// Makes a layer of linear cells whose matrix begins at `start`, unless the matrix would end after `limit`.
    pub(super) fn within(limit: usize, start: usize, inputs: usize, cells: usize) -> Option<Self> {
        let stride = cells.checked_next_multiple_of(LANES)?;
        let end = stride.checked_mul(inputs.checked_add(1)?)?.checked_add(start)?;
        (end <= limit).then(|| Self {
            inputs,
            stride,
            start,
            activations: vec![Activation::Linear; cells],
            distinct: vec![Activation::Linear],
        })
    }

    pub fn cells(&self) -> usize {
        self.activations.len()
    }

    /// Returns where the row of biases is in the net's weights.
    pub fn biases(&self) -> Range<usize> {
        self.start..self.start + self.stride
    }

    /// Returns where the inputs' rows are in the net's weights.
    pub fn edges(&self) -> Range<usize> {
        self.start + self.stride..self.start + self.stride * (self.inputs + 1)
    }

    /// Lists where a cell's bias is in the net's weights, and then where each of its weights is.
    pub fn slots_of(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        (self.start + cell..self.edges().end).step_by(self.stride)
    }

    pub fn activations(&self) -> &[Activation] {
        &self.activations
    }

    pub fn distinct_activations(&self) -> &[Activation] {
        &self.distinct
    }

    /// Gives the cells these activations in turn, repeating the list if it is shorter than the layer.
    pub fn set_activations(&mut self, activations: &[Activation]) {
        for (own, new) in self.activations.iter_mut().zip(activations.iter().cycle()) {
            *own = *new;
        }
        self.find_distinct();
    }

    pub(super) fn set_activation(&mut self, cell: usize, activation: Activation) {
        self.activations[cell] = activation;
        self.find_distinct();
    }

    fn find_distinct(&mut self) {
        self.distinct = Activation::ALL.into_iter().filter(|kind| self.activations.contains(kind)).collect();
    }
}
