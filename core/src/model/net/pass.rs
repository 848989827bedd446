//! The forward pass and backpropagation, over a tile of rows at a time.
//!
//! Let A[l] be the values of layer l, with a row for each row of the tile, and A[0] the inputs. The layer has the
//! weights W[l], the biases b[l] and the activation f. E is the error, ⊙ multiplies entry by entry, and the deltas
//! D[l] are the derivatives of E by the sums Z[l].
//!
//! ```text
//! forward     Z[l] = A[l-1] W[l] + b[l]        A[l] = f(Z[l])
//! backward    D[last] = f′(Z[last]) ⊙ ∂E/∂A[last]
//!             D[l-1]  = f′(Z[l-1]) ⊙ (D[l] W[l]ᵀ)
//! gradient    ∂E/∂W[l] = A[l-1]ᵀ D[l]          ∂E/∂b[l] = the sum of the rows of D[l]
//! ```
//!
//! The inputs may be dense, sparse or hashed, so the first layer's sums and the gradient of its edges have calls of
//! their own. A tile goes through one of the `begin` calls, then a `forward` call, then perhaps [`Pass::backward`].

use alloc::vec::Vec;

use super::kernel::{self, Matrix, SparseRow, Store};
use super::scaling::Scaling;
use super::{Layer, Net, Samples};

/// The most rows in a tile. Gradients are summed tile by tile, so this is part of every result.
pub(crate) const TILE: usize = 64;

/// The memory that a net's passes work in. Keep one for each thread, and they allocate nothing.
#[derive(Debug, Clone, Default)]
pub struct Pass {
    /// Each layer's sums Z, which the forward pass turns into its values A.
    values: Vec<Vec<f32>>,
    /// Each layer's slopes f′(Z), which the backward pass turns into its deltas D.
    deltas: Vec<Vec<f32>>,
    packed: Packed,
    /// The scaled inputs of the tile's samples, side by side.
    gathered: Vec<f32>,
}

/// In a layer of several activations, the values and the slopes of the cells that have one of them.
#[derive(Debug, Clone, Default)]
struct Packed {
    values: Vec<f32>,
    slopes: Vec<f32>,
}

/// Wᵀ for every layer but the first, as the backward pass reads it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Transposed(Vec<Vec<f32>>);

impl Pass {
    /// Begins a tile with the first layer's sums over dense `inputs`.
    pub(super) fn begin_dense(&mut self, net: &Net, inputs: &[f32]) {
        let first = &net.layers[0];
        let sums = self.resize(net, inputs.len() / first.inputs);
        sum_inputs(net, first, Matrix { floats: inputs, stride: first.inputs }, sums);
    }

    /// Begins a tile of `rows`. `add` adds a row's inputs times their weights to its sums, which start at 0.
    pub(super) fn begin_with(&mut self, net: &Net, rows: usize, add: &mut dyn FnMut(usize, &mut [f32])) {
        let first = &net.layers[0];
        for (row, sums) in self.resize(net, rows).chunks_exact_mut(first.stride).enumerate() {
            sums.fill(0.0);
            add(row, sums);
            kernel::add(net.level, &net.weights[first.biases()], 1.0, sums);
        }
    }

    /// Begins a tile with these `rows` of the samples.
    pub(crate) fn begin_samples(
        &mut self,
        net: &Net,
        samples: &Samples,
        rows: &[u32],
        scaling: Option<&Scaling>,
    ) {
        let mut gathered = core::mem::take(&mut self.gathered);
        gathered.clear();
        for &row in rows {
            gathered.extend_from_slice(samples.values(row));
        }
        if samples.is_sparse() {
            let edges = &net.weights[net.layers[0].edges()];
            let mut rest = &mut gathered[..];
            self.begin_with(net, rows.len(), &mut |row, sums| {
                let indices = samples.sparse_inputs(rows[row]);
                let values = rest.split_off_mut(..indices.len()).unwrap_or_default();
                if let Some(scaling) = scaling {
                    scaling.apply_sparse(indices, values);
                }
                kernel::add_sparse_product(net.level, SparseRow { indices, values }, edges, sums);
            });
        } else {
            if let Some(scaling) = scaling {
                scaling.apply(&mut gathered);
            }
            self.begin_dense(net, &gathered);
        }
        self.gathered = gathered;
    }

    /// Works out the values of all layers.
    pub(super) fn forward_to_predict(&mut self, net: &Net) {
        for index in 0..net.layers.len() {
            self.sum_layer(net, index);
            self.packed.activate(net, &net.layers[index], &mut self.values[index], &mut []);
        }
    }

    /// Works out the values of all layers, and the slopes that [`Self::backward`] needs.
    pub(crate) fn forward_to_learn(&mut self, net: &Net) {
        for index in 0..net.layers.len() {
            self.sum_layer(net, index);
            let values = &mut self.values[index];
            let slopes = &mut self.deltas[index];
            slopes.resize(values.len(), 0.0);
            self.packed.activate(net, &net.layers[index], values, slopes);
        }
    }

    /// Lists each row's outputs.
    pub(super) fn outputs(&self, net: &Net) -> impl Iterator<Item = &[f32]> {
        let last = net.layers.len() - 1;
        let outputs = net.outputs();
        self.values[last].chunks_exact(net.layers[last].stride).map(move |row| &row[..outputs])
    }

    /// Adds the tile's gradient to `gradient`, which is laid out as the weights are, except for the first layer's
    /// edges. `derivative(row, output, score)` gives the derivative of the error by that score.
    pub(crate) fn backward(
        &mut self,
        net: &Net,
        transposed: &Transposed,
        gradient: &mut [f32],
        mut derivative: impl FnMut(usize, usize, f32) -> f32,
    ) {
        let last = net.layers.len() - 1;
        let outputs = net.outputs();
        let stride = net.layers[last].stride;
        let rows = self.values[last].chunks_exact(stride).zip(self.deltas[last].chunks_exact_mut(stride));
        for (row, (scores, deltas)) in rows.enumerate() {
            for (output, (score, delta)) in scores.iter().zip(deltas).enumerate() {
                *delta = if output < outputs { *delta * derivative(row, output, *score) } else { 0.0 };
            }
        }
        for (index, layer) in net.layers.iter().enumerate().rev() {
            let (earlier, later) = self.deltas.split_at_mut(index);
            let deltas = Matrix { floats: &later[0], stride: layer.stride };
            let ones = Matrix { floats: &[1.0; TILE], stride: TILE };
            kernel::multiply(net.level, ones, deltas, Store::Add, &mut gradient[layer.biases()]);
            if let Some(slopes_before) = earlier.last_mut() {
                let stride = net.layers[index - 1].stride;
                let inputs = Matrix { floats: &self.values[index - 1], stride };
                kernel::add_transposed(net.level, inputs, deltas, &mut gradient[layer.edges()]);
                let weights = Matrix { floats: &transposed.0[index - 1], stride };
                kernel::multiply(net.level, deltas, weights, Store::Scale, slopes_before);
            }
        }
    }

    /// Returns the first layer's deltas, once [`Self::backward`] has run.
    pub(super) fn first_deltas(&self, net: &Net) -> Matrix<'_> {
        Matrix { floats: &self.deltas[0], stride: net.layers[0].stride }
    }

    /// Adds the gradient of the first layer's edges, after [`Self::begin_samples`] and [`Self::backward`].
    pub(crate) fn add_first_gradient(
        &self,
        net: &Net,
        samples: &Samples,
        rows: &[u32],
        gradient: &mut [f32],
    ) {
        let deltas = self.first_deltas(net);
        let gradient = &mut gradient[net.layers[0].edges()];
        if samples.is_sparse() {
            let mut rest = &self.gathered[..];
            for (&row, deltas) in rows.iter().zip(deltas.floats.chunks_exact(deltas.stride)) {
                let indices = samples.sparse_inputs(row);
                let values = rest.split_off(..indices.len()).unwrap_or_default();
                kernel::add_sparse_outer_product(net.level, SparseRow { indices, values }, deltas, gradient);
            }
        } else {
            let inputs = Matrix { floats: &self.gathered, stride: samples.inputs() };
            kernel::add_transposed(net.level, inputs, deltas, gradient);
        }
    }

    /// Makes room for a tile of `rows`, and returns the first layer's sums.
    fn resize(&mut self, net: &Net, rows: usize) -> &mut [f32] {
        self.values.resize(net.layers.len(), Vec::new());
        self.deltas.resize(net.layers.len(), Vec::new());
        for (values, layer) in self.values.iter_mut().zip(&net.layers) {
            values.resize(rows * layer.stride, 0.0);
        }
        &mut self.values[0]
    }

    /// Works out a layer's sums from the values before it. The first layer has its sums already.
    #[inline]
    fn sum_layer(&mut self, net: &Net, index: usize) {
        if let [.., before, sums] = &mut self.values[..=index] {
            let inputs = Matrix { floats: before, stride: net.layers[index - 1].stride };
            sum_inputs(net, &net.layers[index], inputs, sums);
        }
    }
}

/// Writes `inputs · W + b` to `sums`.
fn sum_inputs(net: &Net, layer: &Layer, inputs: Matrix, sums: &mut [f32]) {
    let weights = Matrix { floats: &net.weights[layer.edges()], stride: layer.stride };
    kernel::multiply(net.level, inputs, weights, Store::Plus(&net.weights[layer.biases()]), sums);
}

impl Packed {
    /// Turns a layer's sums into its values. Unless `slopes` is empty, it gets the derivatives.
    #[inline]
    fn activate(&mut self, net: &Net, layer: &Layer, values: &mut [f32], slopes: &mut [f32]) {
        match layer.distinct_activations() {
            [activation] => activation.apply(net.level, values, slopes),
            _ => self.activate_mixed(net, layer, values, slopes),
        }
    }

    /// Applies each activation to a packed copy of its own cells' sums, column after column.
    fn activate_mixed(&mut self, net: &Net, layer: &Layer, values: &mut [f32], slopes: &mut [f32]) {
        let rows = values.len() / layer.stride;
        for &activation in layer.distinct_activations() {
            let cells = || (0..layer.cells()).filter(move |cell| layer.activations()[*cell] == activation);
            self.values.clear();
            for cell in cells() {
                self.values.extend(values[cell..].iter().step_by(layer.stride));
            }
            self.values.resize(self.values.len().next_multiple_of(kernel::LANES), 0.0);
            self.slopes.resize(if slopes.is_empty() { 0 } else { self.values.len() }, 0.0);
            activation.apply(net.level, &mut self.values, &mut self.slopes);

            let unpack = |packed: &[f32], matrix: &mut [f32]| {
                for (cell, column) in cells().zip(packed.chunks_exact(rows)) {
                    for (entry, float) in matrix[cell..].iter_mut().step_by(layer.stride).zip(column) {
                        *entry = *float;
                    }
                }
            };
            unpack(&self.values, values);
            unpack(&self.slopes, slopes);
        }
    }
}

impl Transposed {
    /// Copies the net's present weights.
    pub fn refresh(&mut self, net: &Net) {
        self.0.resize(net.layers.len() - 1, Vec::new());
        for ((transposed, before), layer) in self.0.iter_mut().zip(&net.layers).zip(&net.layers[1..]) {
            transposed.resize(layer.cells() * before.stride, 0.0);
            for (input, weights) in net.weights[layer.edges()].chunks_exact(layer.stride).enumerate() {
                for (row, weight) in transposed.chunks_exact_mut(before.stride).zip(weights) {
                    row[input] = *weight;
                }
            }
        }
    }
}
