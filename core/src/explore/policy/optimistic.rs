//! The policy of `--auto`: take the action with the highest upper confidence bound on its reward.
//!
//! Rewards may be slow to come, so the actions that are close to the leader share its probability. One whose bound is
//! `gap` below the leader's has the weight `(1 - gap / the leader's margin)^2`, or 0 if it is further off.
//! `epsilon` is spread over all actions, so that the log can evaluate other policies.

use alloc::vec::Vec;

use super::Ranked;
use crate::model::UpperBound;

pub(in crate::explore) struct Optimistic {
    pub epsilon: f32,
}

impl Optimistic {
    /// Lists the actions in the order of `bounds`, with their `costs` and probabilities.
    pub fn weigh(&self, bounds: &[UpperBound], costs: &[f32], ranking: &mut Vec<Ranked>) {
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

        // Rounded up, so that it is never below the promised share.
        let floor = (self.epsilon.next_up() / ranking.len() as f32).next_up();
        for ranked in ranking {
            ranked.weight = (floor + (1.0 - self.epsilon) * ranked.weight / total).min(1.0);
            ranked.probability = ranked.weight;
        }
    }
}
