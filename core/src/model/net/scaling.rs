//! Standardization. Training sees inputs with a mean of 0 and a deviation of 1, and the net that it yields takes
//! them as they are.

use alloc::{vec, vec::Vec};

use super::{Net, Samples};

/// How each input is standardized: x is seen as (x - shift) · factor.
#[derive(Debug, Clone)]
pub(crate) struct Scaling {
    pub shifts: Vec<f32>,
    pub factors: Vec<f32>,
}

/// The sums over the rows from which one input's mean and variance follow.
#[derive(Clone, Copy, Default)]
struct InputMoments {
    nonzero: f64,
    sum: f64,
    squares: f64,
}

/// What becomes of one weight of the first layer when the inputs change their units.
struct Rescaled {
    weight: f64,
    added_to_bias: f64,
}

impl Scaling {
    /// Finds the scaling of these `rows` of the samples.
    ///
    /// An input that is mostly 0 is not shifted, and is scaled by the size of its other values. Scaling a rare word's
    /// deviation to 1 would let it drown the common ones.
    pub fn of(samples: &Samples, rows: &[u32]) -> Self {
        let total = rows.len() as f64;
        let mut scaling = Self { shifts: Vec::new(), factors: Vec::new() };
        for InputMoments { nonzero, sum, squares } in InputMoments::of(samples, rows) {
            let is_mostly_zero = samples.is_sparse() || nonzero < total / 4.0;
            let mean = sum / total;
            let mean_square = squares / total;
            let variance = mean_square - mean * mean;
            let squared_scale = if is_mostly_zero {
                squares / nonzero
            } else if variance < 1e-10 * mean_square {
                // A constant has no deviation, so its size is the scale.
                mean_square
            } else {
                variance
            };
            scaling.shifts.push(if is_mostly_zero { 0.0 } else { mean as f32 });
            scaling.factors.push(if squared_scale > 1e-30 {
                (1.0 / libm::sqrt(squared_scale)) as f32
            } else {
                1.0
            });
        }
        scaling
    }

    /// Makes the scaling that changes nothing.
    pub fn identity(inputs: usize) -> Self {
        Self { shifts: vec![0.0; inputs], factors: vec![1.0; inputs] }
    }

    /// Scales whole dense rows.
    pub(super) fn apply(&self, rows: &mut [f32]) {
        for row in rows.chunks_exact_mut(self.shifts.len()) {
            for ((value, shift), factor) in row.iter_mut().zip(&self.shifts).zip(&self.factors) {
                *value = (*value - shift) * factor;
            }
        }
    }

    /// Scales the `values` of one sparse row, whose shifts are all 0.
    pub(super) fn apply_sparse(&self, inputs: &[u32], values: &mut [f32]) {
        for (input, value) in inputs.iter().zip(values) {
            *value *= self.factors[*input as usize];
        }
    }

    /// Turns a net for scaled inputs into one for raw inputs, by
    /// w · (x - shift) · factor = (w · factor) · x - w · factor · shift.
    pub fn fold_into(&self, net: &mut Net) {
        self.rescale(net, |weight, shift, factor| Rescaled {
            weight: weight * factor,
            added_to_bias: -weight * factor * shift,
        });
    }

    /// Turns a net for raw inputs into one for scaled inputs, which undoes [`Self::fold_into`].
    pub fn take_out_of(&self, net: &mut Net) {
        self.rescale(net, |weight, shift, factor| Rescaled {
            weight: weight / factor,
            added_to_bias: weight * shift,
        });
    }

    /// Rewrites the first layer. `change` is given each weight, with its input's shift and factor.
    fn rescale(&self, net: &mut Net, change: fn(f64, f64, f64) -> Rescaled) {
        let first = &net.layers[0];
        let (biases, edges) = net.weights[..first.edges().end].split_at_mut(first.stride);
        let mut new_biases: Vec<f64> = biases.iter().map(|bias| f64::from(*bias)).collect();
        for (input, weights) in edges.chunks_exact_mut(first.stride).enumerate() {
            let shift = f64::from(self.shifts[input]);
            let factor = f64::from(self.factors[input]);
            for (weight, new_bias) in weights.iter_mut().zip(&mut new_biases) {
                let rescaled = change(f64::from(*weight), shift, factor);
                *weight = rescaled.weight as f32;
                *new_bias += rescaled.added_to_bias;
            }
        }
        for (bias, new_bias) in biases.iter_mut().zip(new_biases) {
            *bias = new_bias as f32;
        }
    }
}

impl InputMoments {
    /// Sums the moments of each input.
    fn of(samples: &Samples, rows: &[u32]) -> Vec<Self> {
        let mut moments = vec![Self::default(); samples.inputs()];
        for &row in rows {
            let values = samples.values(row);
            if samples.is_sparse() {
                for (input, value) in samples.sparse_inputs(row).iter().zip(values) {
                    moments[*input as usize].add(*value);
                }
            } else {
                for (moments, value) in moments.iter_mut().zip(values) {
                    moments.add(*value);
                }
            }
        }
        moments
    }

    #[inline]
    fn add(&mut self, value: f32) {
        let value = f64::from(value);
        self.nonzero += f64::from(value != 0.0);
        self.sum += value;
        self.squares += value * value;
    }
}
