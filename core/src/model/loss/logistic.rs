//! Log loss: `ln(1 + exp(-sign * prediction))`, where the sign is 1 for the positive label and -1 for the negative.
//! A label between the two is a mixture of them.

use super::{Loss, TINY_STEP};
use crate::util::math::{self, expf, logf};

pub(super) struct Logistic {
    /// The label of a sure negative.
    pub negative: f32,
    /// The label of a sure positive.
    pub positive: f32,
}

impl Logistic {
    /// The mean of `for_sign(1)` and `for_sign(-1)`, weighted by how near `label` is to each end.
    #[inline(always)]
    fn mix(&self, label: f32, for_sign: impl Fn(f32) -> f32) -> f32 {
        let share = (label - self.negative) / (self.positive - self.negative);
        // The two labels come at random, so one test serves both.
        if share * (1.0 - share) == 0.0 {
            return for_sign(2.0 * share - 1.0);
        }
        share * for_sign(1.0) + (1.0 - share) * for_sign(-1.0)
    }
}

impl Loss for Logistic {
    fn value(&self, prediction: f32, label: f32) -> f32 {
        self.mix(label, |sign| logf(1.0 + expf(-sign * prediction)))
    }

    fn derivative(&self, prediction: f32, label: f32) -> f32 {
        self.mix(label, |sign| -sign / (1.0 + expf(sign * prediction)))
    }

    /// It is `|d| * (1 - |d|)`, with a floor: far from the boundary it is nearly 0, which would call for huge steps.
    fn second_derivative(&self, derivative: f32, _label: f32) -> f32 {
        (derivative.abs() * (1.0 - derivative.abs())).max(0.01)
    }

    fn invariant_step(&self, prediction: f32, label: f32, rate: f32, prediction_per_step: f32) -> f32 {
        if rate * prediction_per_step < TINY_STEP {
            return -self.derivative(prediction, label) * rate;
        }
        // The margin m moves so that m + exp(m) grows at a constant speed.
        self.mix(label, |sign| {
            let margin = sign * prediction;
            let new_margin = solve_margin(rate * prediction_per_step + margin + expf(margin));
            (sign * new_margin - prediction) / prediction_per_step
        })
    }
}

/// The m for which m + exp(m) = x, to within 1e-4: x - W(exp(x)), where W is Lambert's function.
///
/// W comes from a guess and one round of the iteration of Fritsch, Shafer and Crowley (1973). The guess is
/// Vowpal Wabbit's, since any other would end on another error, and so on other weights.
fn solve_margin(x: f32) -> f32 {
    let x = f64::from(x);
    let (guess, log_guess) = if x >= 1.0 {
        let guess = 0.86 * x + 0.01;
        (guess, math::ln(guess))
    } else {
        let log_guess = 0.8 * x - 0.65;
        (math::exp(log_guess), log_guess)
    };
    let residual = x - log_guess - guess;
    let q = 2.0 * (1.0 + guess) * (1.0 + guess + 2.0 * residual / 3.0);
    let correction = residual / (1.0 + guess) * (q - residual) / (q - 2.0 * residual);
    (x - guess * (1.0 + correction)) as f32
}
