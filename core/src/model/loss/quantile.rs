//! Pinball loss, whose minimum is a quantile of the labels.

use super::Loss;

pub(super) struct Quantile {
    pub tau: f32,
}

impl Loss for Quantile {
    fn value(&self, prediction: f32, label: f32) -> f32 {
        self.slope(prediction, label) * (prediction - label)
    }

    fn slope(&self, prediction: f32, label: f32) -> f32 {
        match prediction - label {
            0.0 => 0.0,
            ..0.0 => -self.tau,
            _ => 1.0 - self.tau,
        }
    }

    fn invariant_step(&self, prediction: f32, label: f32, rate: f32, movement: f32) -> f32 {
        let (step, error) = (-self.slope(prediction, label) * rate, label - prediction);
        if (step * movement).abs() <= error.abs() { step } else { error / movement }
    }
}
