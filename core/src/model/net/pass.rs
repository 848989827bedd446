//! The forward and backward passes, over a tile of rows at a time.

use alloc::vec::Vec;

use super::kernel::{self, Matrix, Store};
use super::{Layer, Net};

/// Rows in a tile. Gradients are summed tile by tile, so this is part of every result.
pub(crate) const TILE: usize = 64;

/// The memory that a net's passes work in. Keep one for each thread, and they allocate nothing.
#[derive(Debug, Clone, Default)]
pub struct Pass {
    /// For each layer, a row of its cells' values for each row of the tile.
    values: Vec<Vec<f32>>,
    /// Likewise their slopes, which the backward pass turns into the error's derivatives by their sums.
    deltas: Vec<Vec<f32>>,
    /// In a layer of several activations, the values and the slopes of one.
    mixed: [Vec<f32>; 2],
    /// The inputs of rows that do not lie side by side.
    pub(crate) gathered: Vec<f32>,
}

impl Pass {
    /// Begins a tile with the first layer's sums over dense `inputs`.
    pub(crate) fn begin_dense(&mut self, net: &Net, inputs: &[f32]) {
        let first = &net.layers[0];
        let sums = self.begin(net, inputs.len() / first.inputs);
        first.sum(net, Matrix { floats: inputs, stride: first.inputs }, sums);
    }

    /// Begins a tile of `rows`. `add` adds a row's inputs times their weights to its sums, which start at 0.
    pub(crate) fn begin_with(&mut self, net: &Net, rows: usize, add: &mut dyn FnMut(usize, &mut [f32])) {
        let first = &net.layers[0];
        for (row, sums) in self.begin(net, rows).chunks_exact_mut(first.stride).enumerate() {
            sums.fill(0.0);
            add(row, sums);
            kernel::add(net.level, &net.weights[first.biases()], 1.0, sums);
        }
    }

    /// Goes on through the layers. Only a pass that `learns` can be followed by [`Self::backward`].
    pub(crate) fn forward(&mut self, net: &Net, learns: bool) {
        for (at, layer) in net.layers.iter().enumerate() {
            if let [.., before, sums] = &mut self.values[..=at] {
                layer.sum(net, Matrix { floats: before, stride: net.layers[at - 1].stride }, sums);
            }
            let (values, slopes) = (&mut self.values[at], &mut self.deltas[at]);
            if learns {
                slopes.resize(values.len(), 0.0);
            }
            let slopes = if learns { &mut slopes[..] } else { &mut [] };
            match layer.kinds[..] {
                [activation] => activation.apply(net.level, values, slopes),
                _ => layer.apply_mixed(net, values, slopes, &mut self.mixed),
            }
        }
    }

    /// Each row's outputs.
    pub(crate) fn outputs(&self, net: &Net) -> impl Iterator<Item = &[f32]> {
        let (last, cells) = (net.layers.len() - 1, net.outputs());
        self.values[last].chunks_exact(net.layers[last].stride).map(move |row| &row[..cells])
    }

    /// Adds to `gradient`, which is laid out as the weights are, that of all but the first layer's edges.
    /// `derivative` gives the error's for a row and an output, from that output's value.
    pub(crate) fn backward(
        &mut self,
        net: &Net,
        transposed: &Transposed,
        gradient: &mut [f32],
        mut derivative: impl FnMut(usize, usize, f32) -> f32,
    ) {
        let (last, cells) = (net.layers.len() - 1, net.outputs());
        let stride = net.layers[last].stride;
        let rows = self.values[last].chunks_exact(stride).zip(self.deltas[last].chunks_exact_mut(stride));
        for (row, (values, deltas)) in rows.enumerate() {
            for (output, (value, delta)) in values.iter().zip(deltas).enumerate() {
                *delta = if output < cells { *delta * derivative(row, output, *value) } else { 0.0 };
            }
        }
        for (at, layer) in net.layers.iter().enumerate().rev() {
            let (earlier, deltas) = self.deltas.split_at_mut(at);
            let deltas = Matrix { floats: &deltas[0], stride: layer.stride };
            let ones = Matrix { floats: &[1.0; TILE], stride: TILE };
            kernel::multiply(net.level, ones, deltas, Store::Add, &mut gradient[layer.biases()]);
            if let Some(slopes) = earlier.last_mut() {
                let stride = net.layers[at - 1].stride;
                let inputs = Matrix { floats: &self.values[at - 1], stride };
                kernel::add_transposed(net.level, inputs, deltas, &mut gradient[layer.edges()]);
                let weights = Matrix { floats: &transposed.0[at - 1], stride };
                kernel::multiply(net.level, deltas, weights, Store::Scale, slopes);
            }
        }
    }

    /// After [`Self::backward`], the error's derivatives by the first layer's sums.
    pub(crate) fn first_deltas(&self, net: &Net) -> Matrix<'_> {
        Matrix { floats: &self.deltas[0], stride: net.layers[0].stride }
    }

    fn begin(&mut self, net: &Net, rows: usize) -> &mut [f32] {
        self.values.resize(net.layers.len(), Vec::new());
        self.deltas.resize(net.layers.len(), Vec::new());
        for (values, layer) in self.values.iter_mut().zip(&net.layers) {
            values.resize(rows * layer.stride, 0.0);
        }
        &mut self.values[0]
    }
}

impl Layer {
    fn sum(&self, net: &Net, inputs: Matrix, sums: &mut [f32]) {
        let weights = Matrix { floats: &net.weights[self.edges()], stride: self.stride };
        kernel::multiply(net.level, inputs, weights, Store::Plus(&net.weights[self.biases()]), sums);
    }

    /// Each activation is applied to a packed copy of its own cells' sums.
    fn apply_mixed(&self, net: &Net, values: &mut [f32], slopes: &mut [f32], mixed: &mut [Vec<f32>; 2]) {
        let [packed, packed_slopes] = mixed;
        let rows = values.len() / self.stride;
        for &kind in &self.kinds {
            let cells = || (0..self.cells()).filter(move |cell| self.activations[*cell] == kind);
            packed.clear();
            cells().for_each(|cell| packed.extend(values[cell..].iter().step_by(self.stride)));
            packed.resize(packed.len().next_multiple_of(kernel::LANES), 0.0);
            packed_slopes.resize(if slopes.is_empty() { 0 } else { packed.len() }, 0.0);
            kind.apply(net.level, packed, packed_slopes);
            for (packed, out) in [(&*packed, &mut *values), (&*packed_slopes, &mut *slopes)] {
                for (cell, column) in cells().zip(packed.chunks_exact(rows)) {
                    out[cell..]
                        .iter_mut()
                        .step_by(self.stride)
                        .zip(column)
                        .for_each(|(out, float)| *out = *float);
                }
            }
        }
    }
}

/// The weights of every layer but the first with a row for each cell, as the backward pass reads them.
#[derive(Debug, Clone, Default)]
pub(crate) struct Transposed(Vec<Vec<f32>>);

impl Transposed {
    pub fn refresh(&mut self, net: &Net) {
        self.0.resize(net.layers.len() - 1, Vec::new());
        for ((turned, before), layer) in self.0.iter_mut().zip(&net.layers).zip(&net.layers[1..]) {
            turned.resize(layer.cells() * before.stride, 0.0);
            for (input, weights) in net.weights[layer.edges()].chunks_exact(layer.stride).enumerate() {
                turned
                    .chunks_exact_mut(before.stride)
                    .zip(weights)
                    .for_each(|(row, weight)| row[input] = *weight);
            }
        }
    }
}
