//! The policy of `--auto`: take the action with the highest upper confidence bound on its reward.
//!
//! Rewards may be slow to come, so the actions that are close to the leader share its probability. One whose bound is
//! `gap` below the leader's has the weight `(1 - gap / the leader's margin)^2`, or 0 if it is further off.
//! `epsilon` is spread over all actions, so that the log can evaluate other policies.
//!
//! Only a share of the rest, the model's optimism, goes by the bounds. The others go to the action whose estimate is
//! best less twice its margin. With an `epsilon` of 0, the policy does not explore at all, and takes the best estimate.

use alloc::vec::Vec;

use super::Ranked;
use crate::model::UpperBound;

/// The margins that are taken off an estimate for safety. Among many actions that have hardly been seen, one is always lucky.
const CAUTION: f32 = 2.0;

pub(in crate::explore) struct Optimistic {
    pub epsilon: f32,
}

impl Optimistic {
    /// Lists the actions in the order of `bounds`, with their `costs` and probabilities.
    pub fn weigh(&self, bounds: &[UpperBound], costs: &[f32], optimism: f32, ranking: &mut Vec<Ranked>) {
        let explores = self.epsilon > 0.0;
        let optimism = if explores { optimism } else { 0.0 };
        let mut best = f32::MIN;
        let mut margin = 0.0;
        for bound in bounds {
            if bound.reward > best {
                best = bound.reward;
                margin = bound.margin;
            }
        }

        let mut total = 0.0;
        ranking.clear();
        for &UpperBound { action, reward, .. } in bounds {
            let closeness = if reward < best { (1.0 - (best - reward) / margin).max(0.0) } else { 1.0 };
            let weight = closeness * closeness;
            ranking.push(Ranked { action, score: costs[action as usize], probability: 0.0, weight });
            total += weight;
        }

        let caution = if explores { CAUTION } else { 0.0 };
        let safe_reward = |bound: &UpperBound| -costs[bound.action as usize] - caution * bound.margin;
        let mut safest = f32::MAX;
        let mut safe_share = 0.0;
        if optimism < 1.0 {
            safest = bounds.iter().map(safe_reward).fold(f32::MIN, f32::max);
            let ties = bounds.iter().filter(|bound| safe_reward(bound) == safest).count();
            safe_share = (1.0 - optimism) / ties as f32;
        }

        // Rounded up, so that it is never below the promised share.
        let floor = if explores { (self.epsilon.next_up() / ranking.len() as f32).next_up() } else { 0.0 };
        for (ranked, bound) in ranking.iter_mut().zip(bounds) {
            let share = optimism * ranked.weight / total
                + if safe_reward(bound) == safest { safe_share } else { 0.0 };
            ranked.weight = (floor + (1.0 - self.epsilon) * share).min(1.0);
            ranked.probability = ranked.weight;
        }
    }
}
