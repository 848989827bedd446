//! The rewards' own scale, and the blend of the two models' estimates.

use bytemuck::{Pod, Zeroable};

use super::ActionEstimate;
use super::feature_stats::update_moments;

/// The regressions' share in an estimate before any evidence.
const BLEND_PRIOR: f32 = 0.95;
/// The evidence that it takes to move that share halfway from the prior.
const BLEND_PRIOR_STRENGTH: f32 = 3.0;
/// The factor by which that evidence decays at each event.
const BLEND_DECAY: f32 = 0.998;
/// Where an untried action's reward is expected, as a fraction of the way from the lowest reward to the highest.
const PRIOR_MEAN_FRACTION: f32 = 0.17;
/// The least share of a new reward in the intercept and in the relative error.
const MIN_RATE: f32 = 0.002;

/// Running statistics of the rewards, in the order that a file has them.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct RewardStats {
    /// The first reward. All others are counted from it, so that their offset costs no precision.
    pub origin: f32,
    /// The sum of the rewards' importance weights.
    pub weight: f32,
    pub mean: f32,
    /// The standard deviation.
    pub deviation: f32,
    pub lowest: f32,
    pub highest: f32,
    /// The constant that the crosses add to.
    pub intercept: f32,
    /// The cross model's mean squared error, over the rewards' variance.
    pub relative_error: f32,
    /// `sum(x * y)`, where `x` is how far the regression's estimate lay above the cross model's, and `y` how far the
    /// reward did. Both are in standard deviations.
    pub blend_products: f32,
    /// `sum(x * x)`.
    pub blend_squares: f32,
}

impl RewardStats {
    /// The standard deviation. Until two rewards differ, any positive number will do.
    #[inline]
    pub fn scale(&self) -> f32 {
        if self.deviation > 0.0 { self.deviation.max(1e-30) } else { 1.0 }
    }

    /// The distance from the lowest reward to the highest, kept between one and eight standard deviations so that an
    /// outlier does not set it.
    #[inline]
    pub fn range(&self) -> f32 {
        (self.highest - self.lowest).min(8.0 * self.scale()).max(self.scale())
    }

    /// What is expected of an action in a context unlike any that it was tried in. It is within two standard deviations
    /// of the mean.
    pub fn prior_mean(&self) -> f32 {
        let prior = self.lowest + PRIOR_MEAN_FRACTION * (self.highest - self.lowest);
        let limit = 2.0 * self.scale();
        prior.max(self.mean - limit).min(self.mean + limit)
    }

    /// The regressions' share in an estimate: the slope of `y` on `x` (see [`Self::blend_products`]), shrunk toward
    /// [`BLEND_PRIOR`].
    pub fn regression_share(&self) -> f32 {
        let slope = (self.blend_products + BLEND_PRIOR_STRENGTH * BLEND_PRIOR)
            / (self.blend_squares + BLEND_PRIOR_STRENGTH);
        slope.clamp(0.0, 1.0)
    }

    /// The number of successes that would give this total, if each play earned either the lowest or the highest reward.
    #[inline]
    pub fn successes(&self, plays: f32, total_reward: f32) -> f32 {
        ((total_reward - plays * self.lowest) / self.range()).max(0.0)
    }

    /// Counts a reward that had this `estimate`. Returns the reward less the cross model's estimate.
    pub fn add(&mut self, reward: f32, weight: f32, estimate: &ActionEstimate) -> f32 {
        self.weight += weight;
        let difference = reward - self.mean;
        update_moments(&mut self.mean, &mut self.deviation, difference, weight / self.weight);
        self.lowest = self.lowest.min(reward);
        self.highest = self.highest.max(reward);

        let scale = self.scale();
        let error = reward - estimate.cross_mean.max(self.lowest).min(self.highest);
        let rate = (2.0 * weight / (self.weight + weight)).max(MIN_RATE);
        self.intercept += rate * error;
        self.relative_error += rate * ((error / scale * (error / scale)).min(1e6) - self.relative_error);

        if let Some(regression_mean) = estimate.regression_mean {
            let above_crosses = |value: f32| ((value - estimate.cross_mean) / scale).clamp(-1e3, 1e3);
            let x = above_crosses(regression_mean);
            let y = above_crosses(reward);
            self.blend_products = self.blend_products * BLEND_DECAY + x * y;
            self.blend_squares = self.blend_squares * BLEND_DECAY + x * x;
        }
        error
    }

    /// Makes the past count for `factor` of what it did.
    pub fn decay(&mut self, factor: f32) {
        self.weight *= factor;
        self.lowest = self.mean + factor * (self.lowest - self.mean);
        self.highest = self.mean + factor * (self.highest - self.mean);
    }
}
