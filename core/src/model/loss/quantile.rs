//! Pinball loss, whose minimum is a quantile of the labels: `tau * (label - prediction)` below the label, and
//! `(1 - tau) * (prediction - label)` above it.

use super::Loss;

pub(super) struct Quantile {
    /// The quantile, from 0 to 1.
    pub tau: f32,
}

impl Loss for Quantile {
    fn value(&self, prediction: f32, label: f32) -> f32 {
        self.derivative(prediction, label) * (prediction - label)
    }

    fn derivative(&self, prediction: f32, label: f32) -> f32 {
        match prediction - label {
            0.0 => 0.0,
            ..0.0 => -self.tau,
            _ => 1.0 - self.tau,
        }
    }

    fn invariant_step(&self, prediction: f32, label: f32, rate: f32, prediction_per_step: f32) -> f32 {
        // The prediction moves at a constant speed, and stops at the label.
        let step = -self.derivative(prediction, label) * rate;
        let error = label - prediction;
        if (step * prediction_per_step).abs() <= error.abs() { step } else { error / prediction_per_step }
    }
}
