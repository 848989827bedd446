//! FTRL-Proximal (McMahan and others, 2013).

use libm::sqrtf;

use super::{Optimizer, Step};
use crate::kernel::slot;
use crate::model::linear::weights::Weights;

pub(crate) struct Ftrl {
    pub alpha: f32,
    pub beta: f32,
    pub l1: f32,
    pub l2: f32,
}

impl Ftrl {
    /// The weight and its state after a gradient.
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
    /// The paper's z and n.
    fn state_width(&self) -> usize {
        2
    }

    fn update(&self, weights: &mut Weights, step: Step, _loss: f32) {
        let slope = step.loss.slope(step.prediction, step.label) * step.importance;
        let (table, states) = weights.with_states();
        for (hash, value) in step.terms.iter() {
            let slot = slot(hash, step.offset, table.len());
            let (weight, [new_z, new_n]) = self.step(table[slot], states[slot], slope * value);
            if (weight + new_z).is_finite() {
                (table[slot], states[slot]) = (weight, [new_z, new_n]);
            }
        }
    }
}
