//! Poisson deviance: `2 * (label * (ln(label) - prediction) - (label - exp(prediction)))`. The prediction is the
//! logarithm of the expected count.

use super::Loss;
use crate::util::math::{expf, expm1f, log1pf, logf};

/// The largest prediction whose exponential can be squared in an `f32`.
const MAX_EXPONENT: f32 = 44.0;

pub(super) struct Poisson;

impl Loss for Poisson {
    fn value(&self, prediction: f32, label: f32) -> f32 {
        let prediction = bounded(prediction);
        2.0 * (label * (logf(label + 1e-6) - prediction) - (label - expf(prediction)))
    }

    fn derivative(&self, prediction: f32, label: f32) -> f32 {
        expf(bounded(prediction)) - label
    }

    fn second_derivative(&self, derivative: f32, label: f32) -> f32 {
        (derivative + label).max(0.01)
    }

    /// The objective is the negative log likelihood, which is half the deviance plus a constant.
    fn objective_scale(&self) -> f32 {
        0.5
    }

    fn invariant_step(&self, prediction: f32, label: f32, rate: f32, prediction_per_step: f32) -> f32 {
        // The expected count follows a logistic curve toward the label, so the prediction moves by
        // label * time - ln(1 + growth), where growth = exp(prediction) * (exp(label * time) - 1) / label.
        let prediction = bounded(prediction);
        let time = rate * prediction_per_step;
        if label * time > MAX_EXPONENT {
            return (logf(label) - prediction) / prediction_per_step;
        }
        let growth = expf(prediction) * if label > 0.0 { expm1f(label * time) / label } else { time };
        let log_growth = if growth.is_finite() { log1pf(growth) } else { prediction + logf(time) };
        label * rate - log_growth / prediction_per_step
    }
}

fn bounded(prediction: f32) -> f32 {
    prediction.clamp(-MAX_EXPONENT, MAX_EXPONENT)
}
