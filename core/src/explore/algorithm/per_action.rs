//! Numbered actions as Vowpal Wabbit 8 learned them, and as its models hold them: the decision is one example, with a
//! head for each action, and under `dr` a reward model for each after those.

use alloc::vec::Vec;

use super::{Algorithm, Purpose};
use crate::config::{CbType, Config, Exploration};
use crate::data::Outcome;
use crate::explore::distribution::set_probabilities;
use crate::explore::{Learned, Ranked, Round};
use crate::model::{Model, Query, Target};
use crate::util::random::Random;

pub(super) struct PerAction {
    actions: u32,
    estimator: CbType,
    /// `None` if it does not explore.
    epsilon: Option<f32>,
    /// Whether the policy is given, as under `--eval`, so that only the reward model learns.
    evaluates: bool,
}

impl PerAction {
    pub fn new(config: &Config, actions: u32) -> Self {
        let explores = config.exploration() != Exploration::None;
        Self {
            actions,
            estimator: config.cost_estimator(),
            epsilon: explores.then(|| config.greedy_epsilon()),
            evaluates: config.eval,
        }
    }

    /// The head that estimates an action's cost, if there is a reward model.
    fn reward_head(&self, action: u32) -> Option<u32> {
        match self.estimator {
            CbType::Dr => Some(self.actions + action),
            CbType::Dm => Some(action),
            _ => None,
        }
    }

    /// The reward model's estimate of an action's cost, or 0 if there is no such model.
    fn reward_estimate(&self, query: &mut Query, model: &dyn Model, action: u32) -> f32 {
        self.reward_head(action).map_or(0.0, |head| model.predict(query, 0, head, 0.0).linked)
    }
}

impl Algorithm for PerAction {
    /// The actions keep their own order, but that the best changes places with the first unless one is to be drawn.
    /// Those that are not on offer have no probability.
    fn rank(
        &self,
        round: &mut Round,
        learned: &Learned,
        purpose: Purpose,
        ranking: &mut Vec<Ranked>,
    ) -> usize {
        let model = &*learned.model;
        let epsilon = self.epsilon.unwrap_or(0.0);
        let mut terms = 0;
        let mut best = round.positions.first().map_or(0, |first| *first as usize);
        let offered = if round.positions.is_empty() { self.actions as usize } else { round.positions.len() };
        ranking.clear();
        for action in 0..self.actions {
            round.query.announce(action);
            let estimate = model.predict(&mut round.query, 0, action, 0.0);
            let score = if self.estimator == CbType::Dm { estimate.linked } else { estimate.raw };
            let is_offered = is_offered(round.positions, action);
            let weight = if is_offered { epsilon / offered as f32 } else { 0.0 };
            ranking.push(Ranked { action, score, probability: 0.0, weight });
            terms = estimate.terms;
            if is_offered && score < ranking[best].score {
                best = action as usize;
            }
        }
        ranking[best].weight += 1.0 - epsilon;
        set_probabilities(ranking);

        // The loss of a policy that does not explore is doubly robust.
        if self.epsilon.is_none() && matches!(purpose, Purpose::Evaluate | Purpose::Learn(_)) {
            let estimate = self.reward_estimate(&mut round.query, model, best as u32);
            round.buffers.reward_estimates.resize(ranking.len(), 0.0);
            round.buffers.reward_estimates[best] = estimate;
        }
        if !matches!(purpose, Purpose::Simulate) {
            ranking.swap(0, best);
        }
        terms
    }

    fn learn(&self, round: &mut Round, learned: &mut Learned, _: &mut Random, outcome: Outcome) {
        let model = &mut *learned.model;
        round.buffers.targets.clear();
        for action in 0..self.actions {
            let estimate = match self.reward_head(action) {
                Some(head) if action == outcome.action => {
                    let target = round.target(outcome.cost, round.importance / outcome.probability);
                    model.predict_and_update(&mut round.query, 0, head, target).estimate.linked
                }
                _ => self.reward_estimate(&mut round.query, model, action),
            };
            // As in Vowpal Wabbit, the loss takes the estimates that are clamped to the newest range of costs.
            if self.evaluates
                && let Some(of_loss) = round.buffers.reward_estimates.get_mut(action as usize)
            {
                *of_loss = estimate;
            }
            let label = estimate + Outcome { cost: outcome.cost - estimate, ..outcome }.estimate(action);
            round.buffers.targets.push(label);
        }
        if self.estimator != CbType::Dm && !self.evaluates {
            for (head, &label) in (0..).zip(&round.buffers.targets) {
                if is_offered(round.positions, head) {
                    model.update(&mut round.query, 0, head, Target::new(label, 1.0));
                }
            }
        }
    }
}

/// Whether an action is among those that are `listed`. If none is, all are on offer.
fn is_offered(listed: &[u32], action: u32) -> bool {
    listed.is_empty() || listed.binary_search(&action).is_ok()
}
