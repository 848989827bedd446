//! An upper confidence bound on each action's reward: its estimate plus a bonus. The models' bonuses are blended as their
//! estimates are.

use alloc::vec::Vec;

use super::{ActionEstimate, Auto, Buffers};
use crate::model::UpperBound;

/// The share of the hurdle model's bonus that is an action's margin. Close actions must take turns, or their difference
/// could not be told from a base rate that moves.
const HURDLE_MARGIN: f32 = 0.3;
/// The same for a regression's bonus.
const REGRESSION_MARGIN: f32 = 0.06;

impl Auto {
    /// See [`Model::upper_bounds`](crate::model::Model::upper_bounds).
    pub(super) fn fill_upper_bounds(&self, buffers: &mut Buffers, bounds: &mut Vec<UpperBound>) {
        let Buffers { estimates, per_action, sorter, .. } = buffers;
        bounds.clear();
        for (action, estimate) in (0..).zip(&*estimates) {
            bounds.push(UpperBound { action, reward: estimate.mean, margin: 0.0 });
        }
        sorter.sort(bounds, |bound| -bound.reward);

        let own_share = 1.0 - self.predecessor_share();
        let regression_share = own_share * self.per_action.share();
        let mut best = UpperBound { action: 0, reward: f32::MIN, margin: 0.0 };
        for bound in bounds {
            let ActionEstimate { hurdle, regressed, .. } = estimates[bound.action as usize];
            let hurdle_share = if regressed.is_some() { own_share - regression_share } else { own_share };
            bound.reward += hurdle_share * (hurdle.median - hurdle.mean + hurdle.bonus);
            bound.margin = HURDLE_MARGIN * hurdle_share * hurdle.bonus;
            if let Some(regressed) = regressed {
                let limit = self.per_action.bonus_limit(per_action, regressed);
                if bound.reward + regression_share * limit.bonus >= best.reward - best.margin {
                    let bonus =
                        regression_share * self.per_action.bonus(self.level, per_action, regressed, limit);
                    bound.reward += bonus;
                    bound.margin += REGRESSION_MARGIN * bonus;
                }
            }
            if bound.reward > best.reward {
                best = *bound;
            }
        }
    }
}
