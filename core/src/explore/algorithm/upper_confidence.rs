//! One head's upper confidence bounds under the [`Optimistic`] policy.

use alloc::vec::Vec;

use super::{Algorithm, Purpose};
use crate::config::{Config, MIN_AUTO_EPSILON};
use crate::data::Outcome;
use crate::explore::policy::Optimistic;
use crate::explore::round::SlotBuffers;
use crate::explore::{Learned, Ranked, Round, RoundBuffers};
use crate::model::{Heads, Target};
use crate::util::random::Random;

pub(crate) struct UpperConfidence {
    policy: Optimistic,
}

impl UpperConfidence {
    pub fn new(config: &Config) -> Self {
        Self { policy: Optimistic { epsilon: config.epsilon.unwrap_or(MIN_AUTO_EPSILON) } }
    }

    /// [`Algorithm::learn`] for an action that was shown in a slot, counted from 0.
    pub fn learn_in_place(&self, round: &mut Round, learned: &mut Learned, outcome: Outcome, place: u32) {
        let probability = (!round.is_on_policy).then_some(outcome.probability);
        let target = Target { probability, place, ..round.target(outcome.cost, round.importance) };
        learned.model.update(&mut round.query, outcome.action as usize, 0, target);
    }

    /// Ranks only the `offered` actions for a slot, by the bounds that [`Algorithm::rank`] has left in `buffers`.
    ///
    /// The bounds pick the actions for the `open_slots`, which start with this one. Of those, the best estimate goes
    /// first, so that an action is tried out where that costs least.
    pub fn rank_slot(
        &self,
        learned: &Learned,
        buffers: &mut RoundBuffers,
        offered: &[u32],
        open_slots: usize,
        ranking: &mut Vec<Ranked>,
    ) {
        let RoundBuffers { costs, upper_bounds, sorter, slot, .. } = buffers;
        let SlotBuffers { is_offered, bounds, highest, sorter: bound_sorter } = slot;
        is_offered.clear();
        is_offered.resize(costs.len(), false);
        for &action in offered {
            is_offered[action as usize] = true;
        }
        bounds.clear();
        bounds.extend(upper_bounds.iter().filter(|bound| is_offered[bound.action as usize]));
        if open_slots > 1 {
            highest.clone_from(bounds);
            bound_sorter.sort(highest, |bound| -bound.reward);
            let cutoff = highest[open_slots.min(highest.len()) - 1].reward;
            for bound in &mut *bounds {
                bound.reward = if bound.reward < cutoff { f32::MIN } else { -costs[bound.action as usize] };
            }
        }
        self.policy.weigh(bounds, costs, learned.model.optimism(), ranking);
        sorter.sort(ranking, |ranked| -ranked.probability);
    }
}

impl Algorithm for UpperConfidence {
    fn rank(&self, round: &mut Round, learned: &Learned, _: Purpose, ranking: &mut Vec<Ranked>) -> usize {
        let model = &*learned.model;
        let terms = round.estimate(model, Heads::one(0));
        let RoundBuffers { costs, upper_bounds, sorter, .. } = round.buffers;
        model.upper_bounds(&mut round.query, costs, upper_bounds);
        self.policy.weigh(upper_bounds, costs, model.optimism(), ranking);
        sorter.sort(ranking, |ranked| -ranked.probability);
        round.audit(model, 0);
        terms
    }

    fn learn(&self, round: &mut Round, learned: &mut Learned, _: &mut Random, outcome: Outcome) {
        self.learn_in_place(round, learned, outcome, 0);
    }
}
