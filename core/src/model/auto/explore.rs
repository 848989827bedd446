//! From estimates to probabilities: each action is taken at its best plausible reward.

use alloc::vec::Vec;

use fearless_simd::dispatch;

use super::{Auto, Work};
use crate::explore::Ranked;
use crate::kernel::inner;

/// The standard deviations that are added to the crosses' estimate.
const WIDE_OPTIMISM: f32 = 0.5;
/// The same for an action's mean over all contexts.
const MEAN_OPTIMISM: f32 = 0.8;
/// The same for a curve: a part that lasts, and a part that is halved after `PATIENCE` wins. An action that has
/// yet to win may be the best somewhere, while one that has won mostly does so near where it did.
const DEEP_OPTIMISM: f32 = 0.27;
const EARLY_OPTIMISM: f32 = 0.9;
const PATIENCE: f32 = 4.0;
/// Actions within this share of the leader's bonus share its probability, since rewards may be slow to come.
const NEAR: f32 = 0.06;

impl Auto {
    /// Fills `ranking` from the estimates in `work`: the likeliest action first, and then by estimate.
    pub(super) fn explore(&self, work: &mut Work, ranking: &mut Vec<Ranked>) {
        let Work { offer, estimates, point, sorter, .. } = work;
        let (rewards, trust) = (&self.rewards, self.rewards.trust());
        ranking.clear();
        for (action, estimate) in (0..).zip(&*estimates) {
            let mean = estimate.wide + estimate.deep.map_or(0.0, |deep| trust * (deep - estimate.wide));
            ranking.push(Ranked { action, score: mean, ..Ranked::default() });
        }
        sorter.sort(ranking, |ranked| -ranked.score);

        let widest = libm::sqrtf(dispatch!(self.level, simd => inner(simd, &point.vector, &point.vector)));
        let (mut best, mut near) = (f32::MIN, 0.0);
        for ranked in &mut *ranking {
            let (estimate, mean) = (&estimates[ranked.action as usize], ranked.score);
            let mut bonus = WIDE_OPTIMISM * rewards.scale() * libm::sqrtf(estimate.sum.variance);
            if let Some(place) = estimate.place {
                let curve = self.curves.get(place, offer.actions[ranked.action as usize].identity);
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
            ranked.weight = mean + bonus;
            if ranked.weight > best {
                (best, near) = (ranked.weight, NEAR * bonus);
            }
        }

        let mut total = 0.0;
        for ranked in &mut *ranking {
            let closeness =
                if ranked.weight < best { (1.0 - (best - ranked.weight) / near).max(0.0) } else { 1.0 };
            ranked.weight = closeness * closeness;
            total += ranked.weight;
        }
        // Rounded up, so that it is never below the promised share.
        let floor = (self.epsilon.next_up() / ranking.len() as f32).next_up();
        for ranked in &mut *ranking {
            ranked.weight = (floor + (1.0 - self.epsilon) * ranked.weight / total).min(1.0);
            (ranked.probability, ranked.score) = (ranked.weight, 0.0 - (ranked.score + rewards.origin));
        }
        sorter.sort(ranking, |ranked| -ranked.probability);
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
