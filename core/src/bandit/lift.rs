//! How much more a bandit earns than its holdout, with an interval that may be looked at as often as one likes.
//!
//! One subject's rewards go together, so the subjects of each arm are hashed into cohorts, and the variance is that
//! between cohorts. The interval is an asymptotic confidence sequence (Waudby-Smith and others, 2024).

use alloc::{vec, vec::Vec};

use serde::Serialize;

use super::report::Sums;
use crate::util::math::logf;

/// A decision has one of this many.
const COHORTS: usize = 1 << u8::BITS;
/// The chance that an interval ever misses the true lift.
const ALPHA: f64 = 0.05;
/// The interval is at its tightest, for its size, when the smaller arm has had about eight times this many decisions.
const SCALE: f64 = 500.0;
/// There is no interval until each arm has so many cohorts, and so many have had a reward.
const MIN_COHORTS: usize = 20;

/// The mean reward of a decision outside the holdout, less that of one inside.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Lift {
    /// The difference so far.
    pub value: f64,
    /// The lower end of its 95% interval, which is infinite while too little is known. Above 0, the bandit is better.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// The decisions inside the holdout, or those outside.
#[derive(Debug, Clone)]
pub(super) struct Arm {
    pub cohorts: Vec<Sums>,
}

impl Default for Arm {
    fn default() -> Self {
        Self { cohorts: vec![Sums::default(); COHORTS] }
    }
}

impl Arm {
    pub fn total(&self) -> Sums {
        let add = |all: Sums, cohort: &Sums| Sums {
            count: all.count + cohort.count,
            reward: all.reward + cohort.reward,
        };
        self.cohorts.iter().fold(Sums::default(), add)
    }

    /// The variance of the mean reward, times the number of decisions. It needs enough cohorts.
    fn spread(&self) -> Option<f64> {
        let total = self.total();
        let cohorts = self.cohorts.iter().filter(|cohort| cohort.count > 0.0).count();
        let square = |cohort: &Sums| {
            let residual = cohort.reward - total.mean() * cohort.count;
            residual * residual
        };
        let squares: f64 = self.cohorts.iter().map(square).sum();
        (cohorts >= MIN_COHORTS).then(|| squares * cohorts as f64 / (cohorts - 1) as f64 / total.count)
    }
}

/// The lift, if both arms have had a decision.
pub(super) fn lift(policy: &Arm, holdout: &Arm) -> Option<Lift> {
    let [of_policy, of_holdout] = [policy.total(), holdout.total()];
    let value = of_policy.mean() - of_holdout.mean();
    let radius = radius(policy, holdout).unwrap_or(f64::INFINITY);
    (of_policy.count > 0.0 && of_holdout.count > 0.0).then_some(Lift {
        value,
        low: value - radius,
        high: value + radius,
    })
}

fn radius(policy: &Arm, holdout: &Arm) -> Option<f64> {
    let rewarded = policy.cohorts.iter().chain(&holdout.cohorts).filter(|cohort| cohort.reward != 0.0);
    if rewarded.count() < MIN_COHORTS {
        return None;
    }
    let counts = [policy.total().count, holdout.total().count];
    let spreads = [policy.spread()?, holdout.spread()?];
    // An arm that has yet to see a rare or a large reward would seem too sure, so none counts as steadier than both together.
    let pooled = (spreads[0] * counts[0] + spreads[1] * counts[1]) / (counts[0] + counts[1]);
    let variance = spreads[0].max(pooled) / counts[0] + spreads[1].max(pooled) / counts[1];
    let time = counts[0].min(counts[1]) / SCALE;
    let square = (1.0 + 1.0 / time) * f64::from(logf(((1.0 + time) / (ALPHA * ALPHA)) as f32));
    Some(libm::sqrt(variance * square))
}
