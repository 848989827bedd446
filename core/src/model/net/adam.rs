//! Adam (Kingma and Ba, 2015), with a running average of the weights.
//!
//! Step t, counted from 1, does this to each weight w, whose mean gradient over the batch is g:
//!
//! ```text
//! m ← β₁ m + (1 - β₁) g                                  β₁ = 0.9
//! v ← β₂ v + (1 - β₂) g²                                 β₂ = 0.999
//! w ← w - rate · √(1 - β₂ᵗ) / (1 - β₁ᵗ) · m / (√v + ε)    ε = 1e-8
//! a ← a + (w - a) · max(10 / (t + 9), 0.001)
//! ```
//!
//! The average a is mostly of the last tenth of the steps. It lacks their noise, so it scores well long before the
//! steps are small. A weight of 0 is an absent edge, and stays 0.

use alloc::{vec, vec::Vec};

use fearless_simd::{dispatch, f32x8, prelude::*};

use super::kernel::LANES;
use super::{Net, TINY};
use crate::util::math::sqrtf;

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// A term that is added to each gradient, so that the moments of an idle weight do not sink to subnormal numbers,
/// which are slow.
const GRADIENT_FLOOR: f32 = 1e-16;

/// Adam's state. Each list is laid out as the net's weights are.
#[derive(Debug, Clone, Default)]
pub(crate) struct Adam {
    /// The running mean of each gradient, m.
    pub means: Vec<f32>,
    /// The running mean of each gradient's square, v.
    pub squares: Vec<f32>,
    /// The running average of each weight, a.
    pub average: Vec<f32>,
}

/// The constants of one of Adam's steps, laid out as `net.wgsl` reads them.
#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct AdamStep {
    /// One over the batch's rows, which turns a summed gradient into a mean.
    gradient_scale: f32,
    /// The step size, with the correction for the moments' start at 0.
    rate: f32,
    /// The share that the new weights get in the running average.
    average_rate: f32,
}

impl AdamStep {
    /// Works out the step with this `number`, from 1, for a batch of `rows`.
    pub(crate) fn new(rows: usize, rate: f32, number: u64) -> Self {
        let number = number as f32;
        let mean_correction = 1.0 - libm::powf(BETA_1, number);
        let square_correction = 1.0 - libm::powf(BETA_2, number);
        Self {
            gradient_scale: 1.0 / rows as f32,
            rate: rate * sqrtf(square_correction) / mean_correction,
            average_rate: (10.0 / (number + 9.0)).max(0.001),
        }
    }
}

impl Adam {
    pub fn new(net: &Net) -> Self {
        let zeros = vec![0.0; net.weights.len()];
        Self { means: zeros.clone(), squares: zeros, average: net.weights.clone() }
    }

    /// Takes one step. `gradient` is summed over the batch's rows.
    pub fn apply(&mut self, net: &mut Net, gradient: &[f32], step: AdamStep) {
        dispatch!(net.level, simd => self.update(simd, &mut net.weights, gradient, step));
    }

    #[inline(always)]
    fn update<S: Simd>(&mut self, simd: S, weights: &mut [f32], gradient: &[f32], step: AdamStep) {
        let zero = f32x8::splat(simd, 0.0);
        let tiny = f32x8::splat(simd, TINY);
        let vectors = (weights.as_chunks_mut::<LANES>().0.iter_mut())
            .zip(self.means.as_chunks_mut::<LANES>().0)
            .zip(self.squares.as_chunks_mut::<LANES>().0)
            .zip(self.average.as_chunks_mut::<LANES>().0)
            .zip(gradient.as_chunks::<LANES>().0);
        for ((((weights, means), squares), averages), gradient) in vectors {
            let weight = f32x8::from_slice(simd, weights);
            let gradient = f32x8::from_slice(simd, gradient) * step.gradient_scale + GRADIENT_FLOOR;
            let mean = f32x8::from_slice(simd, means) * BETA_1 + gradient * (1.0 - BETA_1);
            let square = f32x8::from_slice(simd, squares) * BETA_2 + gradient * gradient * (1.0 - BETA_2);
            let moved = weight - mean * step.rate / (square.sqrt() + EPSILON);
            // An absent edge stays absent, and no other edge becomes so.
            let moved = weight.simd_eq(zero).select(zero, moved.simd_eq(zero).select(tiny, moved));
            let average = f32x8::from_slice(simd, averages);
            mean.store_slice(means);
            square.store_slice(squares);
            moved.store_slice(weights);
            (average + (moved - average) * step.average_rate).store_slice(averages);
        }
    }
}
