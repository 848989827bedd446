//! What a regression minimizes.

mod hinge;
mod logistic;
mod poisson;
mod quantile;
mod squared;

use alloc::boxed::Box;

use crate::config::{Config, LossFunction};
use crate::util::math::expf;

/// Below this `rate * prediction_per_step`, an invariant step is its first-order expansion, which does not suffer from
/// cancellation.
const TINY_STEP: f32 = 1e-6;

/// A loss function of a prediction and a label.
pub(crate) trait Loss: Send + Sync {
    /// The loss, as it is reported.
    fn value(&self, prediction: f32, label: f32) -> f32;

    /// The factor that turns [`Self::value`] into the objective that is minimized.
    fn objective_scale(&self) -> f32 {
        1.0
    }

    /// The objective's derivative by the prediction.
    fn derivative(&self, prediction: f32, label: f32) -> f32;

    /// The label that teaches what `label` would have taught, less what `earlier` has. By default it is `label`.
    fn correcting_label(&self, _prediction: f32, label: f32, _earlier: f32) -> f32 {
        label
    }

    /// The second derivative at the point that has this `derivative`. For a piecewise linear loss any constant will do.
    fn second_derivative(&self, _derivative: f32, _label: f32) -> f32 {
        2.0
    }

    /// The length of an importance-invariant step (Karampatziakis and Langford, 2011): the limit of many tiny gradient
    /// steps whose rates add up to `rate`. Unlike one large step, it never passes the label.
    ///
    /// A step of 1 moves the prediction by `prediction_per_step`. So the result is `s(rate)`, where `s(0) = 0` and
    /// `s'(t) = -derivative(prediction + s(t) * prediction_per_step, label)`.
    fn invariant_step(&self, prediction: f32, label: f32, rate: f32, prediction_per_step: f32) -> f32;
}

/// The loss that `config` asks for.
pub(crate) fn new(config: &Config) -> Box<dyn Loss> {
    let squared = squared::Squared { weight_above: 1.0, weight_below: 1.0, is_invariant: true };
    match config.loss_function.unwrap_or(LossFunction::Squared) {
        LossFunction::Squared => Box::new(squared),
        LossFunction::Classic => Box::new(squared::Squared { is_invariant: false, ..squared }),
        LossFunction::Expectile => {
            let q = config.expectile_q.unwrap_or(0.5);
            Box::new(squared::Squared { weight_above: q, weight_below: 1.0 - q, ..squared })
        }
        LossFunction::Logistic => Box::new(logistic::Logistic {
            negative: config.logistic_min.unwrap_or(-1.0),
            positive: config.logistic_max.unwrap_or(1.0),
        }),
        LossFunction::Hinge => Box::new(hinge::Hinge),
        LossFunction::Quantile => Box::new(quantile::Quantile { tau: config.quantile_tau.unwrap_or(0.5) }),
        LossFunction::Poisson => Box::new(poisson::Poisson),
    }
}

/// The logistic function, which turns log odds into a probability.
pub(crate) fn sigmoid(score: f32) -> f32 {
    1.0 / (1.0 + expf(-score))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn for_each_case(mut check: impl FnMut(&str, &dyn Loss, f32, f32)) {
        let losses = [
            "squared",
            "expectile --expectile_q 0.2",
            "logistic",
            "hinge",
            "quantile --quantile_tau 0.3",
            "poisson",
        ];
        for name in losses {
            let loss = new(&format!("--loss_function {name}").parse().unwrap());
            let labels = if name == "poisson" { [0.0, 3.0] } else { [-1.0, 1.0] };
            for prediction in [-1.7, -0.4, 0.3, 1.6] {
                for label in labels {
                    check(name, &*loss, prediction, label);
                }
            }
        }
    }

    #[test]
    fn derivatives_match_finite_differences() {
        for_each_case(|name, loss, prediction, label| {
            let change = (loss.value(prediction + 0.01, label) - loss.value(prediction - 0.01, label)) / 0.02;
            let error = loss.derivative(prediction, label) - change * loss.objective_scale();
            assert!(error.abs() < 1e-3, "{name} at {prediction}, {label}");
        });
    }

    #[test]
    fn an_invariant_step_is_many_small_ones() {
        const RATE: f32 = 0.8;
        const PREDICTION_PER_STEP: f32 = 1.5;
        const STEPS: u32 = 4000;
        for_each_case(|name, loss, prediction, label| {
            let mut walked = prediction;
            for _ in 0..STEPS {
                walked -= loss.derivative(walked, label) * PREDICTION_PER_STEP * RATE / STEPS as f32;
            }
            let step = loss.invariant_step(prediction, label, RATE, PREDICTION_PER_STEP);
            let stepped = prediction + PREDICTION_PER_STEP * step;
            assert!(
                (walked - stepped).abs() < 2e-3,
                "{name} at {prediction}, {label}: {walked} and {stepped}"
            );
        });
    }
}
