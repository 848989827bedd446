//! Hinge loss, that of a support vector machine: `max(0, 1 - label * prediction)`.

use super::Loss;

pub(super) struct Hinge;

impl Loss for Hinge {
    fn value(&self, prediction: f32, label: f32) -> f32 {
        (1.0 - label * prediction).max(0.0)
    }

    fn derivative(&self, prediction: f32, label: f32) -> f32 {
        if label * prediction < 1.0 { -label } else { 0.0 }
    }

    fn invariant_step(&self, prediction: f32, label: f32, rate: f32, prediction_per_step: f32) -> f32 {
        // The step ends where the margin reaches 1.
        label * rate.min(self.value(prediction, label) / prediction_per_step)
    }
}
