//! Online bagging (Oza and Russell, 2001): each member learns each event a Poisson number of times, and they vote.

use alloc::vec::Vec;

use super::{Algorithm, Purpose};
use crate::config::Config;
use crate::data::Outcome;
use crate::explore::cost_estimator::CostEstimator;
use crate::explore::distribution::{Support, Ties, raise_floor, set_probabilities, vote};
use crate::explore::{Learned, Ranked, Round};
use crate::model::Heads;
use crate::util::random::Random;

pub(super) struct Bag {
    /// The first head of each member.
    members: Heads,
    estimator: CostEstimator,
    epsilon: f32,
    /// Whether the first member learns each event exactly once.
    greedify: bool,
    ties: Ties,
}

impl Bag {
    pub fn new(config: &Config, members: u32) -> Self {
        let estimator = CostEstimator::new(config);
        Self {
            members: Heads { first: 0, step: estimator.heads(), count: members as usize },
            estimator,
            epsilon: config.epsilon.unwrap_or(0.0),
            greedify: config.greedify,
            ties: Ties::new(config.first_only),
        }
    }

    /// Lists the actions in their own order, each with the mean of its `costs` and its share of the votes.
    fn count_votes(&self, costs: &[f32], ranking: &mut Vec<Ranked>) {
        let count = self.members.count;
        let by_action = costs.chunks_exact(count);
        ranking.clear();
        ranking.extend((0..).zip(by_action.clone()).map(|(action, costs)| Ranked {
            action,
            score: costs.iter().sum::<f32>() / count as f32,
            ..Ranked::default()
        }));
        for member in 0..count {
            let costs = by_action.clone().map(|costs| costs[member]);
            vote(costs, self.ties, 1.0, |action, share| ranking[action].weight += share);
        }
        for ranked in &mut *ranking {
            ranked.weight *= 1.0 / count as f32;
        }
        raise_floor(ranking, self.epsilon, Support::AllActions);
    }
}

impl Algorithm for Bag {
    fn rank(
        &self,
        round: &mut Round,
        learned: &Learned,
        purpose: Purpose,
        ranking: &mut Vec<Ranked>,
    ) -> usize {
        let terms = round.estimate(&*learned.model, self.members);
        if purpose.is_audited(self) {
            for head in self.members.iter() {
                round.audit(&*learned.model, head);
            }
        }
        self.count_votes(&round.buffers.costs, ranking);
        round.buffers.sorter.sort(ranking, |ranked| ranked.score);
        round.buffers.sorter.sort(ranking, |ranked| -ranked.weight);
        set_probabilities(ranking);
        terms
    }

    fn learn(&self, round: &mut Round, learned: &mut Learned, random: &mut Random, outcome: Outcome) {
        for head in self.members.iter() {
            let times = if self.greedify && head == 0 { 1 } else { random.poisson() };
            for _ in 0..times {
                self.estimator.learn(round, learned, head, outcome);
            }
        }
        learned.model.finish_updates(&mut round.query);
    }

    fn audits_before_learning(&self) -> bool {
        self.estimator.audits_before_learning
    }
}
