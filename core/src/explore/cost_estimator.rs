//! `--cb_type`: the regression targets that one logged outcome gives.
//!
//! Below, the logged action `a` had the cost `c` and the probability `p`.

use core::ops::Range;

use super::distribution::softmax;
use super::round::audit_actions;
use super::{Learned, Round};
use crate::config::{CbType, Config, Exploration, Task};
use crate::data::Outcome;
use crate::features::Decision;
use crate::model::{Heads, Model, Target};

/// Teaches a model logged outcomes.
#[derive(Debug, Clone, Copy)]
pub(super) struct CostEstimator {
    /// `None` for a plain regression of the logged action's cost, with no weight for its probability.
    pub method: Option<CbType>,
    /// The least probability that an outcome is weighted by.
    clip: f32,
    /// Vowpal Wabbit scores an event up to three times while it learns, and audits each time. These two say when, so
    /// that our audit has the same lines.
    pub audits_before_learning: bool,
    audits_while_learning: bool,
}

impl CostEstimator {
    pub fn new(config: &Config) -> Self {
        let exploration = config.exploration();
        let method = config.cost_estimator();
        let skips_scoring = method == CbType::Mtr
            && (matches!(exploration, Exploration::Bag(_))
                || exploration == Exploration::Greedy && !config.cb_adf);
        let learning_predicts =
            matches!(exploration, Exploration::None | Exploration::Greedy | Exploration::Cover(_));
        let is_simulated = matches!(config.task(), Task::Simulated { .. });
        Self {
            method: config.weights_by_propensity().then_some(method),
            clip: config.clip_p.unwrap_or(0.0),
            audits_before_learning: skips_scoring || !learning_predicts || is_simulated,
            audits_while_learning: !skips_scoring && method != CbType::Sm,
        }
    }

    /// The heads that one policy takes: under `dr`, its own and then its reward model's.
    pub fn heads(&self) -> u32 {
        if self.method == Some(CbType::Dr) { 2 } else { 1 }
    }

    /// Teaches the outcome to the policy whose first head is `head`.
    #[inline]
    pub fn learn(&self, round: &mut Round, learned: &mut Learned, head: u32, outcome: Outcome) {
        let clipped = Outcome { probability: outcome.probability.max(self.clip), ..outcome };
        let model = &mut *learned.model;
        match self.method {
            None => {
                let target = round.target(outcome.cost, round.importance);
                model.update(&mut round.query, outcome.action as usize, head, target);
            }
            Some(CbType::Mtr) => self.learn_logged_action(round, learned, head, clipped),
            Some(CbType::Sm) => round.learn_softmax(model, head, outcome),
            Some(CbType::Ips) => {
                round.set_inverse_propensity_targets(clipped);
                round.learn_targets(model, head);
            }
            Some(CbType::Dm) => {
                round.set_inverse_propensity_targets(Outcome { probability: 1.0, ..outcome });
                round.learn_targets(model, head);
            }
            Some(CbType::Dr) => {
                round.learn_reward_model(model, head + 1, outcome);
                round.set_doubly_robust_targets(clipped);
                round.learn_targets(model, head);
            }
        }
    }

    /// `mtr`: only `a` learns `c`, with the importance `1 / (p * average number of actions)`.
    #[inline]
    fn learn_logged_action(&self, round: &mut Round, learned: &mut Learned, head: u32, outcome: Outcome) {
        if self.audits_while_learning {
            round.audit(&*learned.model, head);
        }
        let logged = &mut learned.logged[head as usize];
        logged.events = logged.events.saturating_add(1);
        logged.actions = logged.actions.saturating_add(round.actions() as u64);
        let scale = 1.0 / outcome.probability * (logged.events as f32 / logged.actions as f32);
        let target = round.target(outcome.cost, round.importance * scale);
        learned.model.update(&mut round.query, outcome.action as usize, head, target);
    }
}

impl Round<'_> {
    /// Teaches one head the target of every action.
    pub(super) fn learn_targets(&mut self, model: &mut dyn Model, head: u32) {
        self.audit(model, head);
        model.update_all(&mut self.query, head, &self.buffers.targets, self.importance);
    }

    /// `ips`: the target is `c / p` for `a`, and 0 for the other actions.
    fn set_inverse_propensity_targets(&mut self, outcome: Outcome) {
        let actions = 0..self.actions() as u32;
        self.buffers.targets.clear();
        self.buffers.targets.extend(actions.map(|action| outcome.estimate(action)));
    }

    /// `dr`: the target is the reward model's estimate `e`, and for `a` it is `e + (c - e) / p`.
    pub(super) fn set_doubly_robust_targets(&mut self, outcome: Outcome) {
        self.buffers.targets.clone_from(&self.buffers.reward_estimates);
        let logged = &mut self.buffers.targets[outcome.action as usize];
        *logged += (outcome.cost - *logged) / outcome.probability;
    }

    /// Has the reward model at `head` estimate each action in turn, and learn `c` when it comes to `a`.
    pub(super) fn learn_reward_model(&mut self, model: &mut dyn Model, head: u32, outcome: Outcome) {
        let logged = outcome.action as usize;
        self.buffers.reward_estimates.clear();
        self.add_reward_estimates(model, head, 0..logged);
        let target = self.target(outcome.cost, self.importance / outcome.probability);
        let fit = model.predict_and_update(&mut self.query.about(self.plain), logged, head, target);
        self.buffers.reward_estimates.push(fit.estimate.linked);
        self.add_reward_estimates(model, head, logged + 1..self.actions());
    }

    /// Appends the estimates of the reward model at `head`, which has those of all earlier actions.
    pub(super) fn add_reward_estimates(&mut self, model: &dyn Model, head: u32, actions: Range<usize>) {
        if actions.is_empty() {
            return;
        }
        let estimates = &mut self.buffers.reward_estimates;
        let some = Decision { actions: self.plain.actions.slice(actions.clone()), ..self.plain };
        model.estimate(&mut self.query.about(some), Heads::one(head), estimates);
        model.link(&mut estimates[actions.start..]);
        if self.query.is_audited() {
            audit_actions(model, &mut self.query.about(self.plain), self.positions, head, actions);
        }
    }

    /// `sm`: pushes the score of `a` one way and the others' the other, each by its share of the gradient of a softmax
    /// policy's expected cost.
    fn learn_softmax(&mut self, model: &mut dyn Model, head: u32, outcome: Outcome) {
        /// An action of less importance than this is only predicted.
        const MIN_IMPORTANCE: f32 = 1e-15;
        let mut ranking = core::mem::take(&mut self.buffers.ranking);
        self.list_best_first(model, head, &mut ranking);
        self.audit(model, head);
        softmax(&mut ranking, 1.0);

        let shares = &mut self.buffers.targets;
        shares.clear();
        shares.resize(ranking.len(), 0.0);
        for ranked in &ranking {
            shares[ranked.action as usize] = ranked.weight;
        }
        let logged_share = &mut shares[outcome.action as usize];
        let size = self.importance * (outcome.cost / outcome.probability).abs() * *logged_share;
        *logged_share = 1.0 - *logged_share;

        let direction = if outcome.cost < 0.0 { -1.0 } else { 1.0 };
        // Vowpal Wabbit gives the nth action the target of the nth best, and its models depend on that.
        for (action, ranked) in ranking.iter().enumerate() {
            let push = if ranked.action == outcome.action { direction } else { -direction };
            let label = (ranked.score + push).clamp(-100.0, 100.0);
            let importance = size * shares[action];
            let importance = if importance > MIN_IMPORTANCE { importance } else { 0.0 };
            model.update(&mut self.query, action, head, Target::new(label, importance));
        }
        self.buffers.ranking = ranking;
    }
}
