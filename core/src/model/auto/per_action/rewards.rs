//! The rewards' own scale.

use bytemuck::{Pod, Zeroable};

use super::super::inputs::Moments;

/// Where an untried action's reward is expected, as a fraction of the way from the lowest reward to the highest.
const PRIOR_MEAN_FRACTION: f32 = 0.17;
/// The least share of a new reward in the relative error.
const MIN_RATE: f32 = 0.002;

/// Running statistics of the rewards, in the order that a file has them.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct RewardStats {
    /// The first reward. All others are counted from it, so that their offset costs no precision.
    pub origin: f32,
    /// The sum of the rewards' importance weights.
    pub weight: f32,
    pub moments: Moments,
    pub lowest: f32,
    pub highest: f32,
    /// The hurdle model's mean squared error, over the rewards' variance.
    pub relative_error: f32,
}

impl RewardStats {
    /// The standard deviation. Until two rewards differ, any positive number will do.
    #[inline]
    pub fn scale(&self) -> f32 {
        if self.moments.deviation > 0.0 { self.moments.deviation.max(1e-30) } else { 1.0 }
    }

    /// The distance from the lowest reward to the highest, kept between one and eight standard deviations so that a
    /// long tail does not set it.
    #[inline]
    pub fn range(&self) -> f32 {
        (self.highest - self.lowest).min(8.0 * self.scale()).max(self.scale())
    }

    /// What is expected of an action in a context unlike any that it was tried in: no more than the mean, and within two
    /// standard deviations of it.
    pub fn prior_mean(&self) -> f32 {
        let prior = self.lowest + PRIOR_MEAN_FRACTION * (self.highest - self.lowest);
        prior.max(self.moments.mean - 2.0 * self.scale()).min(self.moments.mean)
    }

    /// The number of successes that would give this total, if each play earned either the lowest or the highest reward.
    #[inline]
    pub fn successes(&self, plays: f32, total_reward: f32) -> f32 {
        ((total_reward - plays * self.lowest) / self.range()).max(0.0)
    }

    pub fn add(&mut self, reward: f32, weight: f32) {
        if self.weight == 0.0 {
            self.origin = reward;
        }
        let reward = reward - self.origin;
        self.weight += weight;
        self.moments.add(reward, weight / self.weight);
        self.lowest = self.lowest.min(reward);
        self.highest = self.highest.max(reward);
    }

    /// Counts by how much the reward that was just added lay above the hurdle model's estimate.
    pub fn add_error(&mut self, error: f32, weight: f32) {
        let error = (error / self.scale()).clamp(-1e3, 1e3);
        let rate = (2.0 * weight / (self.weight + weight)).max(MIN_RATE);
        self.relative_error += rate * (error * error - self.relative_error);
    }

    /// Makes the past count for `factor` of what it did.
    pub fn fade(&mut self, factor: f32) {
        let mean = self.moments.mean;
        self.weight *= factor;
        self.lowest = mean + factor * (self.lowest - mean);
        self.highest = mean + factor * (self.highest - mean);
    }
}
