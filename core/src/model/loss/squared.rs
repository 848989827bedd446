//! Squared error, and the expectile loss, which weights its two sides differently.

use super::{Loss, TINY_STEP};
use crate::util::math;

pub(super) struct Squared {
    /// The weight of a prediction above the label.
    pub above: f32,
    pub below: f32,
    pub invariant: bool,
}

impl Squared {
    fn side(&self, prediction: f32, label: f32) -> f32 {
        if prediction > label { self.above } else { self.below }
    }
}

impl Loss for Squared {
    fn value(&self, prediction: f32, label: f32) -> f32 {
        (prediction - label) * (prediction - label) * self.side(prediction, label)
    }

    fn slope(&self, prediction: f32, label: f32) -> f32 {
        2.0 * (prediction - label) * self.side(prediction, label)
    }

    fn invariant_step(&self, prediction: f32, label: f32, rate: f32, movement: f32) -> f32 {
        let rate = rate * self.side(prediction, label);
        if !self.invariant || rate * movement < TINY_STEP {
            return 2.0 * (label - prediction) * rate;
        }
        // The error decays exponentially.
        (label - prediction) * (1.0 - math::expf(-2.0 * rate * movement)) / movement
    }
}
