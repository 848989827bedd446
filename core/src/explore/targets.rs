//! `--cb_type`: the regression targets that one logged outcome gives.

use core::ops::Range;

use super::distribution::softmax;
use super::{Model, Round};
use crate::config::CbType;
use crate::data::Outcome;
use crate::features::Decision;
use crate::model::linear::{Models, Target, Weights};

impl Round<'_> {
    /// Teaches the outcome to one policy's model.
    pub(super) fn fit(&mut self, model: &mut Model, policy: u32, outcome: Outcome) {
        if self.fit_net(model, outcome) {
            return;
        }
        let offset = policy * self.rules.stride();
        let clipped = Outcome { probability: outcome.probability.max(self.rules.clip), ..outcome };
        match self.rules.estimator {
            CbType::Mtr => return self.fit_chosen(model, offset, clipped),
            CbType::Sm => return self.fit_softmax(&mut model.weights, offset, outcome),
            CbType::Ips => self.inverse_propensity_targets(clipped),
            CbType::Dm => self.inverse_propensity_targets(Outcome { probability: 1.0, ..outcome }),
            CbType::Dr => {
                self.fit_rewards(&mut model.weights, offset + 1, outcome);
                self.doubly_robust_targets(clipped);
            }
        }
        self.audit(&model.weights, offset);
        self.fit_targets(&mut model.weights, offset);
    }

    #[inline]
    fn fit_chosen(&mut self, model: &mut Model, offset: u32, outcome: Outcome) {
        if self.rules.audits_while_learning {
            self.audit(&model.weights, offset);
        }
        let logged = &mut model.logged[offset as usize];
        logged.events = logged.events.saturating_add(1);
        logged.actions = logged.actions.saturating_add(self.actions() as u64);
        let importance =
            self.importance * (1.0 / outcome.probability * (logged.events as f32 / logged.actions as f32));
        self.fit_action(
            &mut model.weights,
            offset,
            outcome.action as usize,
            Target::new(outcome.cost, importance),
        );
    }

    /// Pushes the chosen action's score one way and the others' the other, each by its share of the gradient.
    fn fit_softmax(&mut self, weights: &mut Weights, offset: u32, outcome: Outcome) {
        let mut ranking = core::mem::take(&mut self.buffers.ranking);
        self.rank(weights, offset, &mut ranking);
        self.audit(weights, offset);
        softmax(&mut ranking, 1.0);
        let shares = &mut self.buffers.targets;
        shares.clear();
        shares.resize(ranking.len(), 0.0);
        ranking.iter().for_each(|ranked| shares[ranked.action as usize] = ranked.weight);
        let chosen = &mut shares[outcome.action as usize];
        let size = self.importance * (outcome.cost / outcome.probability).abs() * *chosen;
        *chosen = 1.0 - *chosen;
        let push = if outcome.cost < 0.0 { -1.0 } else { 1.0 };
        // Vowpal Wabbit gives the nth action the target of the nth best, and its models depend on that.
        for (action, ranked) in ranking.iter().enumerate() {
            let label = (ranked.score + if ranked.action == outcome.action { push } else { -push })
                .clamp(-100.0, 100.0);
            let importance =
                Some(size * self.buffers.targets[action]).filter(|importance| *importance > 1e-15);
            self.fit_action(weights, offset, action, Target::new(label, importance.unwrap_or(0.0)));
        }
        self.buffers.ranking = ranking;
    }

    pub(super) fn inverse_propensity_targets(&mut self, outcome: Outcome) {
        self.buffers.targets.clear();
        self.buffers
            .targets
            .extend((0..self.decision.actions.len() as u32).map(|action| outcome.estimate(action)));
    }

    /// The reward model's estimates, with the chosen action's error added back at its importance weight.
    pub(super) fn doubly_robust_targets(&mut self, outcome: Outcome) {
        self.buffers.targets.clone_from(&self.buffers.estimates);
        let chosen = &mut self.buffers.targets[outcome.action as usize];
        *chosen += (outcome.cost - *chosen) / outcome.probability;
    }

    /// Estimates each action's cost in turn, and learns the chosen one's on the way.
    pub(super) fn fit_rewards(&mut self, weights: &mut Weights, offset: u32, outcome: Outcome) {
        let chosen = outcome.action as usize;
        self.buffers.estimates.clear();
        self.add_estimates(weights, offset, 0..chosen);
        self.load(self.plain, chosen);
        let (estimate, _) = self.engine.fit(
            weights,
            offset,
            Target::new(outcome.cost, self.importance / outcome.probability),
        );
        self.buffers.estimates.push(self.engine.regressor.link(estimate.clamped));
        self.add_estimates(weights, offset, chosen + 1..self.actions());
    }

    pub(super) fn add_estimates(&mut self, weights: &Weights, offset: u32, actions: Range<usize>) {
        let (estimates, first) = (&mut self.buffers.estimates, actions.start);
        if !actions.is_empty() {
            let some = Decision { actions: self.plain.actions.slice(actions.clone()), ..self.plain };
            self.engine.score(weights, &some, Models::one(offset), estimates);
            estimates[first..]
                .iter_mut()
                .for_each(|score| *score = self.engine.regressor.link(weights.clamp(*score)));
        }
        if self.engine.is_auditing() {
            self.audit_actions(weights, offset, self.plain, actions);
        }
    }
}
