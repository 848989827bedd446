//! Training sees inputs with a mean of 0 and a deviation of 1. The net that it yields takes them as they are.

use alloc::{vec, vec::Vec};

use crate::model::net::{Net, Samples};

/// An input x is seen as (x - shift) · factor.
#[derive(Debug, Clone)]
pub(crate) struct Scaling {
    shifts: Vec<f32>,
    factors: Vec<f32>,
}

impl Scaling {
    /// Inputs that are mostly 0 stay so, and are scaled by the size of their other values. Scaling a rare word's
    /// deviation to 1 would let it drown the common ones.
    pub fn of(samples: &Samples, rows: &[u32]) -> Self {
        let mut moments = vec![[0.0f64; 3]; samples.inputs()];
        let mut add = |input: usize, value: f32| {
            let ([count, sum, squares], value) = (moments[input], f64::from(value));
            moments[input] = [count + f64::from(value != 0.0), sum + value, squares + value * value];
        };
        for row in rows {
            match samples.row(*row) {
                ([], values) => values.iter().enumerate().for_each(|(input, value)| add(input, *value)),
                (inputs, values) => {
                    inputs.iter().zip(values).for_each(|(input, value)| add(*input as usize, *value))
                }
            }
        }
        let total = rows.len() as f64;
        let scale = |&[count, sum, squares]: &[f64; 3]| {
            let (mean, square) = (sum / total, squares / total);
            let (shift, variance) = match square - mean * mean {
                _ if samples.sparse.is_some() || count < total / 4.0 => (0.0, squares / count),
                // A constant has nothing to teach but its size.
                variance if variance < 1e-10 * square => (mean, square),
                variance => (mean, variance),
            };
            (shift as f32, if variance > 1e-30 { (1.0 / libm::sqrt(variance)) as f32 } else { 1.0 })
        };
        let (shifts, factors) = moments.iter().map(scale).unzip();
        Self { shifts, factors }
    }

    /// Each input's shift and factor.
    pub fn pairs(&self) -> Vec<[f32; 2]> {
        self.shifts.iter().zip(&self.factors).map(|(shift, factor)| [*shift, *factor]).collect()
    }

    /// Scales whole dense rows.
    pub fn apply(&self, rows: &mut [f32]) {
        for row in rows.chunks_exact_mut(self.shifts.len()) {
            for ((value, shift), factor) in row.iter_mut().zip(&self.shifts).zip(&self.factors) {
                *value = (*value - shift) * factor;
            }
        }
    }

    pub fn apply_sparse(&self, inputs: &[u32], values: &mut [f32]) {
        inputs.iter().zip(values).for_each(|(input, value)| *value *= self.factors[*input as usize]);
    }

    /// Makes a net for scaled inputs into one for raw inputs.
    pub fn fold_into(&self, net: &mut Net) {
        self.rewrite(net, |weight, shift, factor| (weight * factor, -weight * factor * shift));
    }

    /// The reverse.
    pub fn take_out_of(&self, net: &mut Net) {
        self.rewrite(net, |weight, shift, factor| (weight / factor, weight * shift));
    }

    /// `change` gives a weight's new value, and what it adds to its cell's bias.
    fn rewrite(&self, net: &mut Net, change: fn(f64, f64, f64) -> (f64, f64)) {
        let first = &net.layers[0];
        let (biases, edges) = net.weights[..first.edges().end].split_at_mut(first.stride);
        let mut sums: Vec<f64> = biases.iter().map(|bias| f64::from(*bias)).collect();
        for ((weights, shift), factor) in
            edges.chunks_exact_mut(first.stride).zip(&self.shifts).zip(&self.factors)
        {
            for (weight, sum) in weights.iter_mut().zip(&mut sums) {
                let (new, added) = change((*weight).into(), (*shift).into(), (*factor).into());
                (*weight, *sum) = (new as f32, *sum + added);
            }
        }
        biases.iter_mut().zip(sums).for_each(|(bias, sum)| *bias = sum as f32);
    }
}
