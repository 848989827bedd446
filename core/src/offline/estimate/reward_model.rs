//! The reward model of the doubly robust estimator. It predicts each event before it learns it.
//!
//! It predicts a reward's deviation from the mean of the latest ones, and not the reward itself. A log's order often
//! depends on its rewards, since a click is written at once and silence only later. A model that followed that mean
//! would read the answer from an event's place in the log, and bias the estimate.

use alloc::{vec, vec::Vec};

use fearless_simd::Level;

use crate::config::{Config, Namespaces};
use crate::data::{Batch, Event, Outcome, Row};
use crate::learner::{Learner, Scratch};
use crate::util::error::Error;

/// The namespace of the context, which is crossed with [`ACTION`].
const CONTEXT: u8 = b'c';
/// The namespace of each action's features.
const ACTION: u8 = b'a';
/// The namespace of a context that would make more than [`MAX_CROSSES`] crosses over all of a decision's actions.
const UNCROSSED_CONTEXT: u8 = b'u';
const MAX_CROSSES: usize = 1 << 18;
/// The number of events that the moving average of the rewards spans.
const AVERAGE_WINDOW: f64 = 32.0;
/// The learner's rate, in standard deviations of the reward.
const LEARNING_RATE: f32 = 0.1;
/// The learner's scores are cut off at this many standard deviations.
const MAX_SCORE: f64 = 5.0;
/// Calibration multiplies the scores by at most this.
const MAX_SLOPE: f64 = 1.5;

/// A linear model of each action's reward in its context.
pub(super) struct RewardModel {
    learner: Learner,
    scratch: Scratch,
    /// The latest event as the learner takes it: the context, then each action.
    rows: Batch,
    /// The prediction for each action of the latest event.
    predictions: Vec<f64>,
    events: f64,
    /// The exponential moving average of the rewards.
    recent_mean: f64,
    /// `Σ d²`, where `d` is a reward's deviation from `recent_mean`.
    deviation_squares: f64,
    /// `Σ s d`, where `s` is the learner's score for the logged action.
    score_deviation_products: f64,
    /// `Σ s²`
    score_squares: f64,
}

impl RewardModel {
    pub fn new(level: Level) -> Result<Self, Error> {
        let config = Config {
            cb_adf: true,
            rank_all: true,
            quadratic: vec![Namespaces(vec![CONTEXT, ACTION])],
            learning_rate: Some(LEARNING_RATE),
            ..Config::default()
        };
        Ok(Self {
            learner: Learner::new(config, level)?,
            scratch: Scratch::default(),
            rows: Batch::default(),
            predictions: Vec::new(),
            events: 0.0,
            recent_mean: 0.0,
            deviation_squares: 0.0,
            score_deviation_products: 0.0,
            score_squares: 0.0,
        })
    }

    /// Returns a prediction for each action, which does not depend on `outcome`, and learns the outcome.
    /// `numbered_actions` is the number of actions, if they have no features.
    pub fn predict_then_learn(
        &mut self,
        event: &Event,
        numbered_actions: Option<u32>,
        outcome: Outcome,
    ) -> Result<&[f64], Error> {
        // These two scale the predictions, so they are taken before the outcome is seen.
        let slope = self.calibration_slope();
        let standard_deviation = self.standard_deviation();

        let deviation = self.add_reward(-f64::from(outcome.cost));
        let target = if deviation == 0.0 { 0.0 } else { deviation / self.standard_deviation() };

        self.fill_rows(event, numbered_actions);
        // These are bare values, which a linear model has no use for.
        self.rows.drop_zeros();
        let rows = self.rows.rows();
        let actions = rows.len() - 1;
        let decision = Event::decision(rows.get(0), rows.slice(1..rows.len()));
        // Every event counts alike. The learner divides a weight by the number of actions.
        let decision = Event { weight: actions as f32, line: event.line, ..decision };
        let label = Outcome { cost: target as f32, probability: 1.0, ..outcome };
        self.learner.learn(&decision.with_outcome(label), &mut self.scratch)?;

        self.predictions.resize(actions, 0.0);
        for ranked in self.scratch.prediction().ranking() {
            let score = f64::from(ranked.score).clamp(-MAX_SCORE, MAX_SCORE) * standard_deviation;
            self.predictions[ranked.action as usize] = slope * score;
            if ranked.action == outcome.action {
                self.score_deviation_products += score * deviation;
                self.score_squares += score * score;
            }
        }
        Ok(&self.predictions)
    }

    /// The least-squares slope of the deviations on the scores, `Σ s d / Σ s²`. Scores count only as far as they have
    /// been right, so a poor model adds no noise.
    fn calibration_slope(&self) -> f64 {
        if self.score_deviation_products > 0.0 {
            (self.score_deviation_products / self.score_squares).min(MAX_SLOPE)
        } else {
            0.0
        }
    }

    fn standard_deviation(&self) -> f64 {
        libm::sqrt(self.deviation_squares / self.events.max(1.0))
    }

    /// Updates the moving average, and returns the reward's deviation from what that was before.
    fn add_reward(&mut self, reward: f64) -> f64 {
        let deviation = if self.events > 0.0 { reward - self.recent_mean } else { 0.0 };
        self.events += 1.0;
        self.recent_mean += (reward - self.recent_mean) / self.events.min(AVERAGE_WINDOW);
        self.deviation_squares += deviation * deviation;
        deviation
    }

    /// Puts the context in one namespace and each action in another, so that one cross serves any log.
    fn fill_rows(&mut self, event: &Event, numbered_actions: Option<u32>) {
        self.rows.clear();
        if let Some(actions) = numbered_actions {
            self.add_context(event.actions.get(0), actions as usize);
            for number in 1..=actions {
                // An action's only feature is a hash of its number.
                self.rows.push(number.wrapping_mul(0x9e37_79b1), 1.0);
                self.end_row(ACTION);
            }
        } else {
            self.add_context(event.shared, event.actions.indices().len());
            for action in event.actions.iter() {
                self.rows.extend(&action, 0..action.len());
                self.end_row(ACTION);
            }
        }
    }

    fn add_context(&mut self, context: Row, action_features: usize) {
        let is_crossed = context.len().saturating_mul(action_features) <= MAX_CROSSES;
        self.rows.extend(&context, 0..context.len());
        self.end_row(if is_crossed { CONTEXT } else { UNCROSSED_CONTEXT });
    }

    fn end_row(&mut self, namespace: u8) {
        self.rows.end_span(namespace);
        self.rows.end_row(&[]);
    }
}
