//! The reward model of the doubly robust estimator. It predicts each event before it learns it.
//!
//! It predicts a reward's deviation from the mean of the latest ones, and not the reward itself. A log's order often
//! depends on its rewards, since a click is written at once and silence only later. A model that followed that mean
//! would read the answer from an event's place in the log, and bias the estimate.

use alloc::{boxed::Box, vec::Vec};

use fearless_simd::Level;

use super::factorization::{Factorization, Features};
use crate::data::{Event, Outcome};
use crate::format::check_choice;
use crate::util::error::Fault;

/// The number of events that the moving average of the rewards spans.
const AVERAGE_WINDOW: f64 = 32.0;
/// Scores are cut off at this many standard deviations.
const MAX_SCORE: f64 = 5.0;
/// Calibration multiplies the scores by at most this.
const MAX_SLOPE: f64 = 1.5;

/// A model of each action's reward in its context.
pub(super) struct RewardModel {
    factorization: Factorization,
    /// The numbers of the actions, if they have no features. Each is its action's only one.
    numbers: Vec<u32>,
    /// The prediction for each action of the latest event.
    predictions: Vec<f64>,
    events: f64,
    /// The exponential moving average of the rewards.
    recent_mean: f64,
    /// `Σ d²`, where `d` is a reward's deviation from `recent_mean`.
    deviation_squares: f64,
    /// `Σ s d`, where `s` is the score for the logged action.
    score_deviation_products: f64,
    /// `Σ s²`
    score_squares: f64,
}

impl RewardModel {
    pub fn new(level: Level) -> Self {
        Self {
            factorization: Factorization::new(level),
            numbers: Vec::new(),
            predictions: Vec::new(),
            events: 0.0,
            recent_mean: 0.0,
            deviation_squares: 0.0,
            score_deviation_products: 0.0,
            score_squares: 0.0,
        }
    }

    /// Returns a prediction for each action, which does not depend on `outcome`, and learns the outcome.
    /// `numbered_actions` is the number of actions, if they have no features.
    pub fn predict_then_learn(
        &mut self,
        event: &Event,
        numbered_actions: Option<u32>,
        outcome: Outcome,
    ) -> Result<&[f64], Box<Fault>> {
        let actions = numbered_actions.map_or(event.actions.len(), |actions| actions as usize);
        check_choice(
            "the labelled action",
            outcome.action,
            0,
            actions.checked_sub(1).ok_or(Fault::NoActions)? as u32,
        )?;
        // These two scale the predictions, so they are taken before the outcome is seen.
        let slope = self.calibration_slope();
        let standard_deviation = self.standard_deviation();

        let deviation = self.add_reward(-f64::from(outcome.cost));
        let target = if deviation == 0.0 { 0.0 } else { deviation / self.standard_deviation() };

        self.numbers.extend(self.numbers.len() as u32..numbered_actions.unwrap_or(0));
        let context = match numbered_actions {
            Some(_) => event.actions.features(0),
            None => (event.shared.indices, event.shared.values),
        };
        let features_of = |action: usize| -> Features {
            match numbered_actions {
                Some(_) => (&self.numbers[action..=action], &[1.0]),
                None => event.actions.features(action),
            }
        };
        self.predictions.clear();
        self.factorization.score(context, (0..actions).map(features_of), |score| {
            self.predictions.push(if score.is_nan() {
                0.0
            } else {
                f64::from(score).clamp(-MAX_SCORE, MAX_SCORE)
            });
        });
        let logged = outcome.action as usize;
        self.factorization.learn(context, features_of(logged), (target - self.predictions[logged]) as f32);

        let score = self.predictions[logged] * standard_deviation;
        self.score_deviation_products += score * deviation;
        self.score_squares += score * score;
        self.predictions.iter_mut().for_each(|score| *score *= slope * standard_deviation);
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
}
