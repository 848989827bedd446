//! Online cover (Agarwal and others, 2014): members vote, and each is rewarded for choosing what those before it
//! did not.
//!
//! The first member learns as any policy does. A later one learns, for each action, the doubly robust cost less
//! `psi * floor / q`, where `q` is the action's probability under the votes of the members before it.

use alloc::vec::Vec;

use super::{Algorithm, Purpose};
use crate::config::{CbType, Config};
use crate::data::Outcome;
use crate::explore::cost_estimator::CostEstimator;
use crate::explore::distribution::{Support, Ties, raise_floor, set_probabilities, vote};
use crate::explore::{Learned, Ranked, Round};
use crate::model::{Heads, Model};
use crate::util::math::sqrtf;
use crate::util::random::Random;

/// The first member has head 0, and the reward model this one. The other members follow.
const REWARD_HEAD: u32 = 1;

pub(super) struct Cover {
    members: u32,
    estimator: CostEstimator,
    psi: f32,
    /// Without one, the floor decays with the events.
    epsilon: Option<f32>,
    support: Support,
    ties: Ties,
}

impl Cover {
    pub fn new(config: &Config, members: u32) -> Self {
        Self {
            members,
            estimator: CostEstimator::new(config),
            psi: config.psi.unwrap_or(1.0),
            epsilon: config.epsilon,
            support: if config.nounif { Support::Weighted } else { Support::AllActions },
            ties: Ties::new(config.first_only),
        }
    }

    fn later_members(&self) -> Heads {
        Heads { first: REWARD_HEAD + 1, step: 1, count: self.members as usize - 1 }
    }

    /// The least probability of an action: `epsilon / K`, or else `min(1 / K, 1 / sqrt(rounds * K))`.
    fn floor(&self, actions: usize, rounds: u64) -> f32 {
        let actions = actions as f32;
        match self.epsilon {
            Some(epsilon) => epsilon / actions,
            None => (1.0 / actions).min(1.0 / sqrtf(rounds as f32 * actions)),
        }
    }

    /// Lists the actions in their own order, with the first member's costs and vote.
    fn start_votes(&self, round: &mut Round, model: &dyn Model, votes: &mut Vec<Ranked>) {
        round.list(model, 0, votes);
        self.add_vote(round.buffers.costs.iter().copied(), votes, 0.0);
    }

    /// Adds one member's vote. Returns by how much the total grows, if every action counts as having at least `floor`.
    fn add_vote(&self, costs: impl Iterator<Item = f32> + Clone, votes: &mut [Ranked], floor: f32) -> f32 {
        let mut growth = 0.0;
        vote(costs, self.ties, 1.0 / self.members as f32, |action, share| {
            growth += (share - (floor - votes[action].weight).max(0.0)).max(0.0);
            votes[action].weight += share;
        });
        growth
    }

    /// Leaves each action's doubly robust cost in the round's targets.
    fn estimate_costs(&self, round: &mut Round, model: &mut dyn Model, outcome: Outcome) {
        let actions = round.actions();
        round.buffers.reward_estimates.clear();
        match self.estimator.method {
            Some(CbType::Mtr) => round.learn_reward_model(model, REWARD_HEAD, outcome),
            // The first member's own update will teach the reward model.
            Some(CbType::Dr) => round.add_reward_estimates(model, REWARD_HEAD, 0..actions),
            _ => round.buffers.reward_estimates.resize(actions, 0.0),
        }
        round.set_doubly_robust_targets(outcome);
    }
}

impl Algorithm for Cover {
    fn rank(
        &self,
        round: &mut Round,
        learned: &Learned,
        purpose: Purpose,
        ranking: &mut Vec<Ranked>,
    ) -> usize {
        let model = &*learned.model;
        let later = self.later_members();
        self.start_votes(round, model, ranking);
        let terms = round.estimate(model, later);
        if purpose.is_audited(self) {
            for head in core::iter::once(0).chain(later.iter()) {
                round.audit(model, head);
            }
        }
        for member in 0..later.count {
            let costs = round.buffers.costs.chunks_exact(later.count).map(|costs| costs[member]);
            self.add_vote(costs, ranking, 0.0);
        }
        let epsilon = self.floor(ranking.len(), learned.rounds) * ranking.len() as f32;
        raise_floor(ranking, epsilon, self.support);
        round.buffers.sorter.sort(ranking, |ranked| -ranked.weight);
        set_probabilities(ranking);
        terms
    }

    fn learn(&self, round: &mut Round, learned: &mut Learned, _: &mut Random, outcome: Outcome) {
        self.estimate_costs(round, &mut *learned.model, outcome);
        let mut votes = core::mem::take(&mut round.buffers.ranking);
        self.start_votes(round, &*learned.model, &mut votes);
        // From here on, an action's score among the votes is its doubly robust cost.
        for (ranked, cost) in votes.iter_mut().zip(&round.buffers.targets) {
            ranked.score = *cost;
        }
        self.estimator.learn(round, learned, 0, outcome);

        let model = &mut *learned.model;
        let floor = self.floor(votes.len(), learned.rounds);
        let mut total = floor * votes.len() as f32 + (1.0 / self.members as f32 - floor);
        for head in self.later_members().iter() {
            round.estimate(model, Heads::one(head));
            for (target, ranked) in round.buffers.targets.iter_mut().zip(&votes) {
                let bonus =
                    if floor > 0.0 { self.psi * floor / (ranked.weight.max(floor) / total) } else { 0.0 };
                *target = ranked.score - bonus;
            }
            round.learn_targets(model, head);
            total += self.add_vote(round.buffers.costs.iter().copied(), &mut votes, floor);
        }
        model.finish_updates(&mut round.query);
        round.buffers.ranking = votes;
        learned.rounds = learned.rounds.saturating_add(round.replaces.is_none().into());
    }

    fn audits_before_learning(&self) -> bool {
        self.estimator.audits_before_learning
    }
}
