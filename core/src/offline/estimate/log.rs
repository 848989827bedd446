//! What a log shows of itself, whatever policy is evaluated on it.

use alloc::vec::Vec;

use super::estimators::Z_BEYOND_CHANCE;
use super::findings::Diagnostic;
use crate::data::Outcome;

/// A log in which every propensity is above this has no exploration.
const NEARLY_CERTAIN: f64 = 0.9999;

/// Counts and extremes of a log's propensities and rewards.
#[derive(Debug, Clone)]
pub(super) struct LogSummary {
    /// The number of events that have an outcome.
    pub events: u64,
    /// The number of those that offered more than one action.
    pub events_with_choice: u64,
    /// The lowest probability with which the logging policy took an action.
    pub min_propensity: f64,
    min_reward: f64,
    max_reward: f64,
    /// The number of events whose label is not the cost that they had.
    pub relabelled: u64,
    /// The number of events whose action had a propensity of at most 0.5.
    explored: f64,
    /// How many such events there should be at least: `Σ (1 - p) / p` over the propensities `p` above 0.5.
    expected_explored: f64,
}

/// The bounds that any reward is taken to lie between.
#[derive(Debug, Clone, Copy)]
pub(super) struct RewardRange {
    pub min: f64,
    pub max: f64,
}

impl Default for LogSummary {
    fn default() -> Self {
        Self {
            events: 0,
            events_with_choice: 0,
            min_propensity: 1.0,
            min_reward: f64::INFINITY,
            max_reward: f64::NEG_INFINITY,
            relabelled: 0,
            explored: 0.0,
            expected_explored: 0.0,
        }
    }
}

impl LogSummary {
    /// Counts an event that offered this many `actions`.
    pub fn add(&mut self, outcome: Outcome, actions: usize) {
        let reward = reward_of(outcome);
        let propensity = f64::from(outcome.probability);
        self.events += 1;
        self.events_with_choice += u64::from(actions > 1);
        self.min_propensity = self.min_propensity.min(propensity);
        self.min_reward = self.min_reward.min(reward);
        self.max_reward = self.max_reward.max(reward);
        if propensity > 0.5 {
            self.expected_explored += (1.0 - propensity) / propensity;
        } else {
            self.explored += 1.0;
        }
    }

    /// Counts an event of several slots, whose reward is the sum of theirs. `slots` counts each as an event of its own.
    pub fn add_page(&mut self, outcomes: &[Outcome], actions: usize, slots: &mut Self) {
        let count = outcomes.len() as f32;
        self.add(Outcome { cost: count * outcomes[0].cost, ..outcomes[0] }, actions);
        let mut probability = 1.0;
        for outcome in outcomes {
            probability = (probability * outcome.probability).max(f32::MIN_POSITIVE);
            slots.add(Outcome { probability, ..*outcome }, actions);
        }
        self.min_propensity = slots.min_propensity;
        self.min_reward = self.min_reward.min(f64::from(count) * slots.min_reward);
        self.max_reward = self.max_reward.max(f64::from(count) * slots.max_reward);
    }

    /// The range of the rewards so far. If they are all alike it reaches to 0, and if they are all 0 they are taken to
    /// be clicks.
    pub fn reward_range(&self) -> RewardRange {
        match self.min_reward {
            min if min < self.max_reward => RewardRange { min, max: self.max_reward },
            0.0 => RewardRange { min: 0.0, max: 1.0 },
            only => RewardRange { min: only.min(0.0), max: only.max(0.0) },
        }
    }

    /// The reasons why no policy can be judged on this log. If it `is_complete`, the caller vouches that no decision
    /// was left out for having no reward.
    pub fn diagnostics(&self, is_complete: bool) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        if self.min_propensity > NEARLY_CERTAIN {
            diagnostics.push(Diagnostic::NoExploration);
        }
        // Exploration must fall short both beyond chance and by half.
        let by_chance = Z_BEYOND_CHANCE * libm::sqrt(2.0 * self.expected_explored);
        if self.expected_explored - self.explored > by_chance.max(self.expected_explored / 2.0) {
            diagnostics.push(Diagnostic::NotSampled {
                explored: self.explored as u64,
                expected: self.expected_explored as u64,
            });
        }
        if self.relabelled > 0 {
            diagnostics.push(Diagnostic::Apprentice { events: self.relabelled });
        }
        if self.min_reward > 0.0 && !is_complete {
            diagnostics.push(Diagnostic::OnlyRewarded);
        } else if self.min_reward == self.max_reward {
            diagnostics.push(Diagnostic::ConstantReward);
        }
        diagnostics
    }
}

/// Minus the cost. Subtracting from 0 keeps a cost of 0 from becoming a reward of -0.
#[inline]
pub(super) fn reward_of(outcome: Outcome) -> f64 {
    0.0 - f64::from(outcome.cost)
}
