//! What a regression minimizes.

mod hinge;
mod logistic;
mod poisson;
mod quantile;
mod squared;

use alloc::boxed::Box;

use crate::config::{Config, LossFunction};

/// Below this product of rate and movement, an invariant step is its first-order expansion, which does not
/// suffer from cancellation.
const TINY_STEP: f32 = 1e-6;

pub(crate) trait Loss: Send + Sync {
    fn value(&self, prediction: f32, label: f32) -> f32;

    /// The derivative by the prediction.
    fn slope(&self, prediction: f32, label: f32) -> f32;

    /// The second derivative where the first is `slope`, or for a loss of straight lines any constant.
    fn curvature(&self, _slope: f32, _label: f32) -> f32 {
        2.0
    }

    /// The part of the value whose derivative the slope is.
    fn share_minimized(&self) -> f32 {
        1.0
    }

    /// The limit of many tiny gradient steps whose rates add up to `rate`, when a unit step moves the
    /// prediction by `movement`. Unlike one large step, it never passes the label (Karampatziakis and
    /// Langford, 2011).
    fn invariant_step(&self, prediction: f32, label: f32, rate: f32, movement: f32) -> f32;
}

pub(crate) fn new(config: &Config) -> Box<dyn Loss> {
    match config.loss_function.unwrap_or(LossFunction::Squared) {
        LossFunction::Squared => Box::new(squared::Squared { above: 1.0, below: 1.0, invariant: true }),
        LossFunction::Classic => Box::new(squared::Squared { above: 1.0, below: 1.0, invariant: false }),
        LossFunction::Expectile => {
            let above = config.expectile_q.unwrap_or(0.5);
            Box::new(squared::Squared { above, below: 1.0 - above, invariant: true })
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
            for (prediction, label) in
                [-1.7, -0.4, 0.3, 1.6].into_iter().flat_map(|p| labels.map(|label| (p, label)))
            {
                check(name, &*loss, prediction, label);
            }
        }
    }

    #[test]
    fn slopes_are_derivatives() {
        for_each_case(|name, loss, prediction, label| {
            let change = (loss.value(prediction + 0.01, label) - loss.value(prediction - 0.01, label)) / 0.02;
            let expected = change * loss.share_minimized();
            assert!(
                (loss.slope(prediction, label) - expected).abs() < 1e-3,
                "{name} at {prediction}, {label}"
            );
        });
    }

    #[test]
    fn an_invariant_step_is_many_small_ones() {
        for_each_case(|name, loss, prediction, label| {
            let (rate, movement, steps) = (0.8, 1.5, 4000);
            let walked = (0..steps)
                .fold(prediction, |at, _| at - loss.slope(at, label) * movement * rate / steps as f32);
            let stepped = prediction + movement * loss.invariant_step(prediction, label, rate, movement);
            assert!(
                (walked - stepped).abs() < 2e-3,
                "{name} at {prediction}, {label}: {walked} and {stepped}"
            );
        });
    }
}

pub(crate) fn sigmoid(score: f32) -> f32 {
    1.0 / (1.0 + crate::util::math::expf(-score))
}
