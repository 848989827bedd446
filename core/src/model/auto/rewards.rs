//! The rewards' own scale, and how far each of the two models has earned trust.

use super::census::blend_in;

/// The trust in the curves before any evidence, and the evidence that it takes to move it halfway.
const FIRST_TRUST: f32 = 0.95;
const STUBBORNNESS: f32 = 3.0;
/// The share of that evidence that outlasts an event.
const TRUST_KEPT: f32 = 0.998;
/// Where in the rewards' range an untried action is expected.
const HOPE: f32 = 0.17;

/// All rewards here are counted from the first, so that their offset costs no precision.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Rewards {
    pub origin: f32,
    pub weight: f32,
    pub mean: f32,
    pub spread: f32,
    pub lowest: f32,
    pub highest: f32,
    /// What the crosses add to.
    pub base: f32,
    /// The crosses' mean squared error, as a share of the rewards' variance.
    pub noise: f32,
    /// The sums of a regression of the crosses' error on how far the curves differed from them.
    pub agreement: f32,
    pub difference: f32,
}

impl Rewards {
    /// The standard deviation. Until two rewards differ, any positive number will do.
    #[inline]
    pub fn scale(&self) -> f32 {
        if self.spread > 0.0 { self.spread.max(1e-30) } else { 1.0 }
    }

    /// From the lowest reward to the highest, leaving out freaks.
    #[inline]
    pub fn range(&self) -> f32 {
        (self.highest - self.lowest).min(8.0 * self.scale()).max(self.scale())
    }

    /// What is expected of an action in a context unlike any that it was tried in.
    pub fn prior(&self) -> f32 {
        let (hope, reach) = (self.lowest + HOPE * (self.highest - self.lowest), 2.0 * self.scale());
        hope.max(self.mean - reach).min(self.mean + reach)
    }

    /// The curves' share in an estimate.
    pub fn trust(&self) -> f32 {
        ((self.agreement + STUBBORNNESS * FIRST_TRUST) / (self.difference + STUBBORNNESS)).clamp(0.0, 1.0)
    }

    /// How many of the highest reward it would take to earn as much above the lowest.
    #[inline]
    pub fn wins(&self, plays: f32, earned: f32) -> f32 {
        ((earned - plays * self.lowest) / self.range()).max(0.0)
    }

    /// Counts a reward for which the crosses and the curves had these estimates. Returns the crosses' error.
    pub fn add(&mut self, reward: f32, weight: f32, wide: f32, deep: Option<f32>) -> f32 {
        self.weight += weight;
        let (gap, share) = (reward - self.mean, weight / self.weight);
        blend_in(&mut self.mean, &mut self.spread, gap, share);
        (self.lowest, self.highest) = (self.lowest.min(reward), self.highest.max(reward));
        let (error, scale) = (reward - wide.max(self.lowest).min(self.highest), self.scale());
        let rate = (2.0 * weight / (self.weight + weight)).max(0.002);
        self.base += rate * error;
        self.noise += rate * ((error / scale * (error / scale)).min(1e6) - self.noise);
        if let Some(deep) = deep {
            let [difference, miss] = [deep, reward].map(|other| ((other - wide) / scale).clamp(-1e3, 1e3));
            self.agreement = self.agreement * TRUST_KEPT + difference * miss;
            self.difference = self.difference * TRUST_KEPT + difference * difference;
        }
        error
    }

    /// Makes the past count for `kept` of what it did.
    pub fn fade(&mut self, kept: f32) {
        self.weight *= kept;
        self.lowest = self.mean + kept * (self.lowest - self.mean);
        self.highest = self.mean + kept * (self.highest - self.mean);
    }
}
