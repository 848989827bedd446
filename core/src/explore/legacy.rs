//! Numbered actions as Vowpal Wabbit 8 learned them, and as its models hold them: a model for each action,
//! and under `dr` a reward model for each after those.

use alloc::vec::Vec;

use super::{Ranked, set_probabilities};
use crate::config::{CbType, Config, Exploration};
use crate::data::Outcome;
use crate::model::linear::{Engine, Target, Weights};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Legacy {
    actions: u32,
    estimator: CbType,
    epsilon: f32,
}

impl Legacy {
    pub fn new(config: &Config, actions: u32) -> Self {
        let epsilon =
            if config.exploration() == Exploration::None { 0.0 } else { config.epsilon.unwrap_or(0.05) };
        Self { actions, estimator: config.cost_estimator(), epsilon }
    }

    /// Lists the loaded example's actions in their own order, and returns the best.
    pub fn explore(&self, engine: &mut Engine, weights: &Weights, ranking: &mut Vec<Ranked>) -> usize {
        ranking.clear();
        for action in 0..self.actions {
            engine.attend(action);
            let estimate = engine.predict(weights, action, 0.0);
            let score = if self.estimator == CbType::Dm {
                engine.regressor.link(estimate.clamped)
            } else {
                estimate.raw
            };
            ranking.push(Ranked {
                action,
                score,
                probability: 0.0,
                weight: self.epsilon / self.actions as f32,
            });
        }
        let best = (1..ranking.len())
            .fold(0, |best, next| if ranking[next].score < ranking[best].score { next } else { best });
        ranking[best].weight += 1.0 - self.epsilon;
        set_probabilities(ranking);
        best
    }

    /// The reward model's estimate of an action's cost, or 0 if there is no such model.
    pub fn estimate(&self, engine: &mut Engine, weights: &Weights, action: u32) -> f32 {
        let estimate = self.reward_offset(action).map(|offset| engine.predict(weights, offset, 0.0).clamped);
        estimate.map_or(0.0, |estimate| engine.regressor.link(estimate))
    }

    pub fn learn(
        &self,
        engine: &mut Engine,
        weights: &mut Weights,
        outcome: Outcome,
        importance: f32,
        targets: &mut Vec<f32>,
    ) {
        targets.clear();
        for action in 0..self.actions {
            targets.push(match self.reward_offset(action) {
                Some(offset) if action == outcome.action => {
                    let target = Target::new(outcome.cost, importance / outcome.probability);
                    let estimate = engine.regressor.link(engine.fit(weights, offset, target).0.clamped);
                    estimate + (outcome.cost - estimate) / outcome.probability
                }
                Some(_) => self.estimate(engine, weights, action),
                None => outcome.estimate(action),
            });
        }
        if self.estimator != CbType::Dm {
            for (action, target) in (0..).zip(targets) {
                engine.fit(weights, action, Target::new(*target, 1.0));
            }
        }
    }

    fn reward_offset(&self, action: u32) -> Option<u32> {
        match self.estimator {
            CbType::Dr => Some(self.actions + action),
            CbType::Dm => Some(action),
            _ => None,
        }
    }
}
