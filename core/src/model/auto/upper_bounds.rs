//! An upper confidence bound on each action's reward: its estimate plus a bonus.
//!
//! ```text
//! cross bonus      = scale * (CROSS_UCB_SCALE * sd(crosses) + MEAN_UCB_SCALE / sqrt(plays + 1))
//! regression bonus = range * (REGRESSION_UCB_SCALE + early) * sd(regression)
//! early            = EARLY_UCB_SCALE * EARLY_SUCCESSES / (EARLY_SUCCESSES + successes)
//! ```
//!
//! The two are blended as the estimates are. An action with no regression has only the first part of the cross bonus.

use alloc::vec::Vec;

use fearless_simd::dispatch;

use super::{Auto, Buffers};
use crate::kernel::dense_dot;
use crate::model::UpperBound;
use crate::util::math::sqrtf;

/// The standard deviations that are added to the cross model's estimate.
const CROSS_UCB_SCALE: f32 = 0.5;
/// The standard deviations that are added for an action's mean over all contexts.
const MEAN_UCB_SCALE: f32 = 0.8;
/// The standard deviations that are always added to a regression's estimate.
const REGRESSION_UCB_SCALE: f32 = 0.27;
/// More that are added while the action has had few successes. An action that has yet to succeed may be the best
/// somewhere, while one that has succeeded mostly does so near where it did.
const EARLY_UCB_SCALE: f32 = 0.9;
/// The successes after which those are halved.
const EARLY_SUCCESSES: f32 = 4.0;

impl Auto {
    /// See [`Model::upper_bounds`](crate::model::Model::upper_bounds).
    pub(super) fn fill_upper_bounds(&self, buffers: &mut Buffers, margin: f32, bounds: &mut Vec<UpperBound>) {
        let Buffers { decision, estimates, context_vector, sorter, .. } = buffers;
        let context = &context_vector.lanes;
        let rewards = &self.rewards;
        let regression_share = rewards.regression_share();
        bounds.clear();
        for (action, estimate) in (0..).zip(&*estimates) {
            bounds.push(UpperBound { action, reward: estimate.blend(regression_share), bonus: 0.0 });
        }
        sorter.sort(bounds, |bound| -bound.reward);

        // No regression's standard deviation is above its prior's.
        let prior_deviation = sqrtf(dispatch!(self.level, simd => dense_dot(simd, context, context)));
        let mut best = f32::MIN;
        let mut slack = 0.0;
        for bound in bounds {
            let estimate = &estimates[bound.action as usize];
            let mean = bound.reward;
            let mut bonus = CROSS_UCB_SCALE * rewards.scale() * sqrtf(estimate.crosses.variance);
            if let Some(position) = estimate.regression {
                let regression =
                    self.regressions.get(position, decision.actions[bound.action as usize].identity);
                let plays = regression.map_or(0.0, |regression| regression.plays);
                let total_reward = regression.map_or(0.0, |regression| regression.total_reward);
                bonus += MEAN_UCB_SCALE * rewards.scale() / sqrtf(plays + 1.0);
                bonus *= 1.0 - regression_share;
                let successes = rewards.successes(plays, total_reward);
                let early = EARLY_UCB_SCALE * EARLY_SUCCESSES / (EARLY_SUCCESSES + successes);
                let ucb_scale = regression_share * rewards.range() * (REGRESSION_UCB_SCALE + early);
                // A variance is most of the work, and is not needed if even the prior's would leave the action behind.
                if ucb_scale > 0.0
                    && mean + self.cap_bonus(mean, bonus + ucb_scale * prior_deviation) >= best - slack
                {
                    let deviation = match regression {
                        Some(regression) => sqrtf(regression.variance(self.level, context)),
                        None => prior_deviation,
                    };
                    bonus += ucb_scale * deviation;
                }
            }
            bound.bonus = self.cap_bonus(mean, bonus);
            bound.reward = mean + bound.bonus;
            if bound.reward > best {
                best = bound.reward;
                slack = margin * bound.bonus;
            }
        }
    }

    /// Keeps a bonus from promising more than any action has ever earned: `bonus / sqrt(1 + (bonus / headroom)^2)`.
    #[inline]
    fn cap_bonus(&self, mean: f32, bonus: f32) -> f32 {
        if self.rewards.deviation == 0.0 {
            return bonus;
        }
        let headroom = (self.rewards.highest - mean).max(1e-3 * self.rewards.scale());
        let ratio = bonus / headroom;
        bonus / sqrtf(1.0 + ratio * ratio)
    }
}
