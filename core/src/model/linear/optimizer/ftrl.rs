//! FTRL-Proximal (McMahan and others, 2013). For a weight `w` with the gradient `g`:
//!
//! ```text
//! z += g - (sqrt(n + g^2) - sqrt(n)) / alpha * w
//! n += g^2
//! w  = -sign(z) * max(|z| - l1, 0) / (l2 + (beta + sqrt(n)) / alpha)
//! ```

use super::{MergeWeight, Optimizer, Step};
use crate::kernel::{WeightsAndStates, slot};
use crate::model::linear::weights::Weights;
use crate::util::math::sqrtf;

/// The paper's four parameters.
pub(crate) struct Ftrl {
    /// The learning rate.
    pub alpha: f32,
    /// Keeps the first steps from being too large.
    pub beta: f32,
    pub l1: f32,
    pub l2: f32,
}

impl Ftrl {
    /// The weight and its state after a gradient. The state is the paper's `z` and `n`, in the order that is stored.
    #[inline(always)]
    pub fn step(&self, weight: f32, [z, n]: [f32; 2], gradient: f32) -> (f32, [f32; 2]) {
        let new_n = n + gradient * gradient;
        let root = sqrtf(new_n);
        let new_z = z + (gradient - (root - sqrtf(n)) / self.alpha * weight);
        let excess = new_z.abs() - self.l1;
        let weight = if excess > 0.0 {
            -excess.copysign(new_z) / (self.l2 + (self.beta + root) / self.alpha)
        } else {
            0.0
        };
        (weight, [new_z, new_n])
    }
}

impl Optimizer for Ftrl {
    fn state_width(&self) -> usize {
        2
    }

    fn merge_weight(&self) -> MergeWeight {
        MergeWeight::SecondState
    }

    fn update(&self, weights: &mut Weights, step: Step, _loss: f32) {
        let derivative = step.derivative() * step.importance;
        let WeightsAndStates { weights, states } = weights.with_states();
        for (hash, value) in step.terms.iter() {
            let slot = slot(hash, step.head, weights.len());
            let (weight, [z, n]) = self.step(weights[slot], states[slot], derivative * value);
            if (weight + z).is_finite() {
                weights[slot] = weight;
                states[slot] = [z, n];
            }
        }
    }
}
