//! Online cover (Agarwal and others, 2014): models vote, and each is rewarded for choosing what those before
//! it did not.

use alloc::vec::Vec;

use super::{Model, Outcome, Policy, Random, Ranked, Round};
use crate::config::{CbType, Config};
use crate::explore::distribution::{raise_floor, vote};
use crate::model::linear::{Models, Weights};

/// The first model is at offset 0 and the reward model at 1. The other voters follow.
const REWARDS: u32 = 1;

pub(super) struct Cover {
    models: u32,
    psi: f32,
    /// Without one, the floor decays with the events.
    epsilon: Option<f32>,
    revives: bool,
    first_only: bool,
}

impl Cover {
    pub fn new(config: &Config, models: u32) -> Self {
        Self {
            models,
            psi: config.psi.unwrap_or(1.0),
            epsilon: config.epsilon,
            revives: !config.nounif,
            first_only: config.first_only,
        }
    }

    fn floor(&self, actions: usize, rounds: u64) -> f32 {
        let actions = actions as f32;
        self.epsilon.map_or_else(
            || (1.0 / actions).min(1.0 / libm::sqrtf(rounds as f32 * actions)),
            |epsilon| epsilon / actions,
        )
    }

    fn first_vote(&self, round: &mut Round, weights: &Weights, tally: &mut Vec<Ranked>) {
        round.list(weights, 0, tally);
        self.add_vote(round.buffers.scores.iter().copied(), tally, 0.0);
    }

    /// Returns by how much the tally's total grows, if every action counts as having at least `floor`.
    fn add_vote(&self, scores: impl Iterator<Item = f32> + Clone, tally: &mut [Ranked], floor: f32) -> f32 {
        let mut growth = 0.0;
        vote(scores, self.first_only, 1.0 / self.models as f32, |action, share| {
            growth += (share - (floor - tally[action].weight).max(0.0)).max(0.0);
            tally[action].weight += share;
        });
        growth
    }
}

impl Policy for Cover {
    fn explore(&self, round: &mut Round, model: &Model, ranking: &mut Vec<Ranked>) {
        self.first_vote(round, &model.weights, ranking);
        let count = self.models as usize - 1;
        round.score(&model.weights, Models { first: REWARDS + 1, step: 1, count });
        for member in 0..count {
            self.add_vote(
                round.buffers.scores.chunks_exact(count).map(|scores| scores[member]),
                ranking,
                0.0,
            );
        }
        let epsilon = self.floor(ranking.len(), model.rounds) * ranking.len() as f32;
        raise_floor(ranking, epsilon, self.revives);
        round.buffers.sorter.sort(ranking, |ranked| -ranked.weight);
    }

    fn learn(&self, round: &mut Round, model: &mut Model, _: &mut Random, outcome: Outcome) {
        let actions = round.actions();
        match round.rules.estimator {
            CbType::Mtr => round.fit_rewards(&mut model.weights, REWARDS, outcome),
            CbType::Dr => {
                round.buffers.estimates.clear();
                round.add_estimates(&model.weights, REWARDS, 0..actions);
            }
            _ => {
                round.buffers.estimates.clear();
                round.buffers.estimates.resize(actions, 0.0);
            }
        }
        round.doubly_robust_targets(outcome);
        let mut tally = core::mem::take(&mut round.buffers.ranking);
        self.first_vote(round, &model.weights, &mut tally);
        // From here on, an action's score in the tally is its estimated cost.
        tally.iter_mut().zip(&round.buffers.targets).for_each(|(ranked, cost)| ranked.score = *cost);
        round.fit(model, 0, outcome);

        let (weights, floor) = (&mut model.weights, self.floor(actions, model.rounds));
        let mut total = floor * actions as f32 + (1.0 / self.models as f32 - floor);
        for offset in (REWARDS + 1..).take(self.models as usize - 1) {
            round.score(weights, Models::one(offset));
            round.audit(weights, offset);
            for (target, ranked) in round.buffers.targets.iter_mut().zip(&tally) {
                *target = ranked.score
                    - if floor > 0.0 { self.psi * floor / (ranked.weight.max(floor) / total) } else { 0.0 };
            }
            round.fit_targets(weights, offset);
            total += self.add_vote(round.buffers.scores.iter().copied(), &mut tally, floor);
        }
        round.buffers.ranking = tally;
        model.rounds = model.rounds.saturating_add(1);
    }
}
