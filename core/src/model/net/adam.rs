//! Adam (Kingma and Ba, 2015), with a running average of the weights.

use alloc::{vec, vec::Vec};

use fearless_simd::{dispatch, f32x8, prelude::*};

use super::kernel::LANES;
use super::{Net, TINY};

const DECAYS: [f32; 2] = [0.9, 0.999];

/// The lists are laid out as the weights are.
#[derive(Debug, Clone, Default)]
pub(crate) struct Adam {
    pub means: Vec<f32>,
    pub squares: Vec<f32>,
    /// Mostly of the last tenth of the steps. It lacks their noise, so it is good long before the steps are small.
    pub average: Vec<f32>,
}

/// One step's constants, laid out as a kernel reads them.
#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct AdamStep {
    /// Turns a summed gradient into a mean.
    share: f32,
    rate: f32,
    blend: f32,
}

impl AdamStep {
    pub(crate) fn new(share: f32, rate: f32, number: u64) -> Self {
        let [means_filled, squares_filled] = DECAYS.map(|decay| 1.0 - libm::powf(decay, number as f32));
        let rate = rate * libm::sqrtf(squares_filled) / means_filled;
        Self { share, rate, blend: (10.0 / (number as f32 + 9.0)).max(0.001) }
    }
}

impl Adam {
    pub fn new(net: &Net) -> Self {
        let zeros = vec![0.0; net.weights.len()];
        Self { means: zeros.clone(), squares: zeros, average: net.weights.clone() }
    }

    /// The step with this `number`, from 1. `share` times `gradient` is the batch's mean.
    pub fn step(&mut self, net: &mut Net, gradient: &[f32], share: f32, rate: f32, number: u64) {
        let step = AdamStep::new(share, rate, number);
        dispatch!(net.level, simd => self.update(simd, &mut net.weights, gradient, step));
    }

    #[inline(always)]
    fn update<S: Simd>(&mut self, simd: S, weights: &mut [f32], gradient: &[f32], step: AdamStep) {
        let [weights, means, squares, average] =
            [weights, &mut self.means, &mut self.squares, &mut self.average]
                .map(|floats| floats.as_chunks_mut::<LANES>().0);
        let (zero, tiny) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, TINY));
        let lists =
            weights.iter_mut().zip(means).zip(squares).zip(average).zip(gradient.as_chunks::<LANES>().0);
        for ((((weights, means), squares), average), gradient) in lists {
            // The small terms keep the moments of an idle weight from sinking to slow subnormal numbers.
            let (weight, slope) =
                (f32x8::from_slice(simd, weights), f32x8::from_slice(simd, gradient) * step.share + 1e-16);
            let mean = f32x8::from_slice(simd, means) * DECAYS[0] + slope * (1.0 - DECAYS[0]);
            let square = f32x8::from_slice(simd, squares) * DECAYS[1] + slope * slope * (1.0 - DECAYS[1]);
            let moved = weight - mean * step.rate / (square.sqrt() + 1e-8);
            let moved = weight.simd_eq(zero).select(zero, moved.simd_eq(zero).select(tiny, moved));
            let before = f32x8::from_slice(simd, average);
            mean.store_slice(means);
            square.store_slice(squares);
            moved.store_slice(weights);
            (before + (moved - before) * step.blend).store_slice(average);
        }
    }
}
