//! FTRL-Proximal (McMahan and others, 2013).

use libm::sqrtf;

use super::{Optimizer, Step};
use crate::kernel::slot;
use crate::linear::weights::Weights;

pub(super) struct Ftrl {
    pub alpha: f32,
    pub beta: f32,
    pub l1: f32,
    pub l2: f32,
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
            let ([z, n], gradient) = (states[slot], slope * value);
            let new_n = n + gradient * gradient;
            let root = sqrtf(new_n);
            let new_z = z + (gradient - (root - sqrtf(n)) / self.alpha * table[slot]);
            let excess = new_z.abs() - self.l1;
            let weight = if excess > 0.0 {
                -excess.copysign(new_z) / (self.l2 + (self.beta + root) / self.alpha)
            } else {
                0.0
            };
            if (weight + new_z).is_finite() {
                (table[slot], states[slot]) = (weight, [new_z, new_n]);
            }
        }
    }
}
