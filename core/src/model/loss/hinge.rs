//! The support vector machine's loss.

use super::Loss;

pub(super) struct Hinge;

impl Loss for Hinge {
    fn value(&self, prediction: f32, label: f32) -> f32 {
        (1.0 - label * prediction).max(0.0)
    }

    fn slope(&self, prediction: f32, label: f32) -> f32 {
        if label * prediction < 1.0 { -label } else { 0.0 }
    }

    fn invariant_step(&self, prediction: f32, label: f32, rate: f32, movement: f32) -> f32 {
        label * rate.min(self.value(prediction, label) / movement)
    }
}
