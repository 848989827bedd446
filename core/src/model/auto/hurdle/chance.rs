//! The chance that a reward is not 0: the sigmoid of a score.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};

use super::super::Estimate;
use super::super::glm::{Score, Step};
use super::{INTERVAL_SCALE, UCB_SCALE};
use crate::kernel::{Lanes, exp, sum_lanes};
use crate::model::RewardEstimate;
use crate::util::math::{expf, sqrtf};

/// Gauss and Hermite's rule of eight points, for a standard normal variable.
const NODES: Lanes =
    [-4.144_547, -2.802_486, -1.636_519, -0.539_08, 0.539_08, 1.636_519, 2.802_486, 4.144_547];
const NODE_WEIGHTS: Lanes =
    [1.126_145e-4, 9.635_22e-3, 0.117_24, 0.373_012, 0.373_012, 0.117_24, 9.635_22e-3, 1.126_145e-4];
/// The most that one event moves the log odds, whatever its importance weight.
const MAX_MOVE: f32 = 4.0;
/// The least curvature of an event, so that it is told from a correction.
const MIN_CURVATURE: f32 = 1e-9;
/// The most of a score's variance that one event of weight 1 resolves.
const MAX_RESOLVED: f32 = 0.9;

/// The chance. Its bonus has the sign of `direction`: a lower chance of a loss is the better one.
#[inline]
pub(super) fn estimate(level: Level, score: Score, direction: f32) -> Estimate {
    // Uncertainty draws the mean from the median toward a half, by about this much in log odds.
    let drawn = -0.5 * rough_tanh(0.5 * score.mean) * score.variance / (1.0 + 0.25 * score.variance);
    let reach = (UCB_SCALE * sqrtf(score.exploration)).copysign(direction);
    let [median, mean, best, ..] = dispatch!(level, simd => {
        let log_odds = f32x8::from_slice(simd, &[0.0, drawn, reach, 0.0, 0.0, 0.0, 0.0, 0.0]) + score.mean;
        (f32x8::splat(simd, 1.0) / (exp(-log_odds) + 1.0)).to_array()
    });
    Estimate { mean, median, bonus: best - median }
}

/// The interval of the chance, whose estimate is `mean`, and whose score has this standard `error`.
pub(super) fn interval(score: Score, error: f32, mean: f32) -> RewardEstimate {
    let reach = INTERVAL_SCALE * error;
    let reward = if mean.is_nan() { sigmoid(score.mean) } else { mean };
    let low = sigmoid(score.mean - reach).min(reward);
    let high = sigmoid(score.mean + reach).max(reward);
    // An action that seems bad is seldom tried, so its estimate stays nearer the others' than it may truly be.
    RewardEstimate { reward, low: low.min(2.0 * reward - high).max(0.0), high }
}

/// The step that matches the mean and the variance of the score's posterior, which are found by quadrature.
pub(super) fn step(level: Level, score: Score, has_happened: bool, weight: f32) -> Step {
    let sign = if has_happened { 1.0 } else { -1.0 };
    let [gradient, curvature] = dispatch!(level, simd => {
        let log_odds = (f32x8::from_slice(simd, &NODES) * sqrtf(score.variance) + score.mean) * sign;
        let odds_against = exp(-log_odds);
        let chance = f32x8::splat(simd, 1.0) / (odds_against + 1.0);
        let miss = odds_against * chance;
        let posterior = chance * f32x8::from_slice(simd, &NODE_WEIGHTS);
        let total = sum_lanes(posterior.to_array());
        let gradient = sum_lanes((posterior * miss).to_array()) / total;
        [sign * gradient, sum_lanes((posterior * miss * (chance - miss)).to_array()) / total + gradient * gradient]
    });
    // The Gaussian likelihood that gives this posterior is raised to the power of the weight.
    let resolved = (score.variance * curvature).clamp(0.0, MAX_RESOLVED);
    let factor = weight / (1.0 + (weight - 1.0) * resolved);
    let limit = MAX_MOVE / score.variance;
    Step {
        gradient: (factor * gradient).max(-limit).min(limit),
        curvature: (factor * resolved / score.variance).max(MIN_CURVATURE),
        skew: 1.0 - 2.0 * sigmoid(score.mean),
        unit: 1.0,
    }
}

/// The step that turns a learned outcome into its opposite, which is `has_happened`. The likelihood gains the factor
/// `exp(score)` or its inverse, so it has no curvature.
pub(super) fn correction(score: Score, has_happened: bool, weight: f32) -> Step {
    let sign = if has_happened { 1.0 } else { -1.0 };
    // The likelihood curves more where the score is going than where it was learned.
    let damping = 1.0 + score.variance * weight * sigmoid(sign * score.mean);
    Step {
        gradient: sign * (weight / damping).min(MAX_MOVE / score.variance),
        curvature: 0.0,
        skew: 0.0,
        unit: 1.0,
    }
}

#[inline]
fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + expf(-log_odds))
}

/// A Padé approximant of the hyperbolic tangent, which is right to within 0.03.
#[inline]
fn rough_tanh(x: f32) -> f32 {
    let x = x.clamp(-3.0, 3.0);
    x * (27.0 + x * x) / (27.0 + 9.0 * x * x)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The plain twin is the posterior on a fine grid, in `f64`.
    #[test]
    fn a_step_gives_the_moments_of_the_posterior() {
        for (mean, variance) in [(0.0, 0.1), (-6.0, 1.0), (2.0, 2.0), (-3.0, 0.01)] {
            for sign in [-1.0, 1.0] {
                let mut sums = [0.0; 3];
                for point in -4000..=4000 {
                    let deviations = f64::from(point) / 500.0;
                    let distance = deviations * f64::sqrt(variance);
                    let density =
                        (-deviations * deviations / 2.0).exp() / (1.0 + (-sign * (mean + distance)).exp());
                    for (power, sum) in (0..).zip(&mut sums) {
                        *sum += density * distance.powi(power);
                    }
                }
                let moved = sums[1] / sums[0];
                let remaining = sums[2] / sums[0] - moved * moved;

                let score = Score { mean: mean as f32, variance: variance as f32, exploration: 0.0 };
                let Step { gradient, curvature, .. } = step(Level::new(), score, sign > 0.0, 1.0);
                assert!((f64::from(gradient) * variance / moved - 1.0).abs() < 0.01, "{score:?}");
                let resolved = f64::from(curvature) * variance * variance;
                assert!((resolved / (variance - remaining) - 1.0).abs() < 0.03, "{score:?}");
            }
        }
    }
}
