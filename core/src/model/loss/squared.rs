//! Squared error, `(prediction - label)^2`, and the expectile loss, which weights its two sides differently.

use super::{Loss, TINY_STEP};
use crate::util::math;

pub(super) struct Squared {
    /// The weight of a prediction above the label.
    pub weight_above: f32,
    /// The weight of any other prediction.
    pub weight_below: f32,
    /// Whether an invariant step is one. Under `--loss_function classic` it is a plain gradient step.
    pub is_invariant: bool,
}

impl Squared {
    fn side_weight(&self, prediction: f32, label: f32) -> f32 {
        if prediction > label { self.weight_above } else { self.weight_below }
    }
}

impl Loss for Squared {
    fn value(&self, prediction: f32, label: f32) -> f32 {
        (prediction - label) * (prediction - label) * self.side_weight(prediction, label)
    }

    fn derivative(&self, prediction: f32, label: f32) -> f32 {
        2.0 * (prediction - label) * self.side_weight(prediction, label)
    }

    /// Its derivative is the difference of the two labels' derivatives, where both sides weigh the same.
    fn correcting_label(&self, prediction: f32, label: f32, earlier: f32) -> f32 {
        prediction + (label - earlier)
    }

    fn invariant_step(&self, prediction: f32, label: f32, rate: f32, prediction_per_step: f32) -> f32 {
        let rate = rate * self.side_weight(prediction, label);
        if !self.is_invariant || rate * prediction_per_step < TINY_STEP {
            return 2.0 * (label - prediction) * rate;
        }
        // The error decays exponentially, by the factor exp(-2 * rate * prediction_per_step).
        (label - prediction) * (1.0 - math::expf(-2.0 * rate * prediction_per_step)) / prediction_per_step
    }
}
