//! The best plausible reward of each action.

use alloc::vec::Vec;

use fearless_simd::dispatch;

use super::{Auto, Buffers};
use crate::kernel::inner;
use crate::model::UpperBound;

/// The standard deviations that are added to the crosses' estimate.
const WIDE_OPTIMISM: f32 = 0.5;
/// The same for an action's mean over all contexts.
const MEAN_OPTIMISM: f32 = 0.8;
/// The same for a curve: a part that lasts, and a part that is halved after `PATIENCE` wins. An action that has
/// yet to win may be the best somewhere, while one that has won mostly does so near where it did.
const DEEP_OPTIMISM: f32 = 0.27;
const EARLY_OPTIMISM: f32 = 0.9;
const PATIENCE: f32 = 4.0;

impl Auto {
    /// See [`Model::upper_bounds`](crate::model::Model::upper_bounds).
    pub(super) fn fill_upper_bounds(&self, work: &mut Buffers, margin: f32, bounds: &mut Vec<UpperBound>) {
        let Buffers { offer, estimates, point, sorter, .. } = work;
        let (rewards, trust) = (&self.rewards, self.rewards.trust());
        bounds.clear();
        for (action, estimate) in (0..).zip(&*estimates) {
            bounds.push(UpperBound { action, reward: self.mean(estimate, trust), bonus: 0.0 });
        }
        sorter.sort(bounds, |bound| -bound.reward);

        let widest = libm::sqrtf(dispatch!(self.level, simd => inner(simd, &point.vector, &point.vector)));
        let (mut best, mut near) = (f32::MIN, 0.0);
        for bound in bounds {
            let (estimate, mean) = (&estimates[bound.action as usize], bound.reward);
            let mut bonus = WIDE_OPTIMISM * rewards.scale() * libm::sqrtf(estimate.sum.variance);
            if let Some(place) = estimate.place {
                let curve = self.curves.get(place, offer.actions[bound.action as usize].identity);
                let (plays, earned) = curve.map_or((0.0, 0.0), |curve| (curve.plays, curve.earned));
                bonus += MEAN_OPTIMISM * rewards.scale() / libm::sqrtf(plays + 1.0);
                bonus *= 1.0 - trust;
                let early = EARLY_OPTIMISM * PATIENCE / (PATIENCE + rewards.wins(plays, earned));
                let optimism = trust * rewards.range() * (DEEP_OPTIMISM + early);
                // A variance is most of the work, and is not needed if the prior's would not bring the action near.
                if optimism > 0.0 && mean + self.temper(mean, bonus + optimism * widest) >= best - near {
                    let deviation = curve.map(|curve| libm::sqrtf(curve.variance(self.level, &point.vector)));
                    bonus += optimism * deviation.unwrap_or(widest);
                }
            }
            let bonus = self.temper(mean, bonus);
            bound.reward = mean + bonus;
            bound.bonus = bonus;
            if bound.reward > best {
                (best, near) = (bound.reward, margin * bonus);
            }
        }
    }

    /// Keeps a bonus from promising more than any action has ever earned.
    #[inline]
    fn temper(&self, mean: f32, bonus: f32) -> f32 {
        if self.rewards.spread == 0.0 {
            return bonus;
        }
        let ratio = bonus / (self.rewards.highest - mean).max(1e-3 * self.rewards.scale());
        bonus / libm::sqrtf(1.0 + ratio * ratio)
    }
}
