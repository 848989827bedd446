//! Poisson deviance. The prediction is the logarithm of the expected count.

use super::Loss;
use crate::util::math::{expf, expm1f, log1pf, logf};

/// Its exponential can still be squared.
const LARGEST_EXPONENT: f32 = 44.0;

pub(super) struct Poisson;

fn bounded(prediction: f32) -> f32 {
    prediction.clamp(-LARGEST_EXPONENT, LARGEST_EXPONENT)
}

impl Loss for Poisson {
    fn value(&self, prediction: f32, label: f32) -> f32 {
        let prediction = bounded(prediction);
        2.0 * (label * (logf(label + 1e-6) - prediction) - (label - expf(prediction)))
    }

    fn slope(&self, prediction: f32, label: f32) -> f32 {
        expf(bounded(prediction)) - label
    }

    fn curvature(&self, slope: f32, label: f32) -> f32 {
        (slope + label).max(0.01)
    }

    /// What is reported is the deviance.
    fn share_minimized(&self) -> f32 {
        0.5
    }

    fn invariant_step(&self, prediction: f32, label: f32, rate: f32, movement: f32) -> f32 {
        // The expected count follows a logistic curve toward the label.
        let (prediction, time) = (bounded(prediction), rate * movement);
        if label * time > LARGEST_EXPONENT {
            return (logf(label) - prediction) / movement;
        }
        let growth = expf(prediction) * if label > 0.0 { expm1f(label * time) / label } else { time };
        label * rate - if growth.is_finite() { log1pf(growth) } else { prediction + logf(time) } / movement
    }
}
