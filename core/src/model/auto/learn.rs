//! Learning one reward, and letting the past fade.
//!
//! Variances of noise are in units of the rewards' own variance.

use super::cross_update::Residual;
use super::regression::Observation;
use super::{Auto, Buffers, decay};

/// The cross model takes a reward of weight `w` to have noise of the variance
/// `(CROSS_NOISE + CROSS_NOISE_PER_ERROR * relative_error) / w + CROSS_NOISE_PER_VARIANCE * variance`. The last is the
/// variance of its own estimate: to each cross, the others' errors are noise.
const CROSS_NOISE: f32 = 0.1;
const CROSS_NOISE_PER_ERROR: f32 = 0.6;
const CROSS_NOISE_PER_VARIANCE: f32 = 0.65;

/// For a regression that variance is `(REGRESSION_NOISE + REGRESSION_NOISE_PER_ERROR * relative_error) / w`.
const REGRESSION_NOISE: f32 = 0.11;
const REGRESSION_NOISE_PER_ERROR: f32 = 0.08;
/// The total weight of rewards at which the relative error counts for half in that.
const ERROR_WARM_UP: f32 = 100.0;

/// The range to which an event's importance weight is clamped.
const MIN_WEIGHT: f32 = 1e-4;
const MAX_WEIGHT: f32 = 1e4;

/// The features' counts are halved past this many contexts or actions, so that new features can catch up.
const MAX_CONTEXTS: f32 = 131_072.0;
const MAX_ACTIONS: f32 = 4_194_304.0;

/// Decay touches the whole model, so it comes in only this many steps to a half-life.
const DECAYS_PER_HALF_LIFE: u32 = 4;
/// The factor of each step: the fourth root of a half.
const DECAY_FACTOR: f32 = 0.840_896_4;

impl Auto {
    /// Learns the cost of one action of the decision that was just estimated in `buffers`.
    pub(super) fn learn(&mut self, buffers: &mut Buffers, action: usize, cost: f32, weight: f32) {
        if weight <= 0.0 {
            return;
        }
        let weight = weight.clamp(MIN_WEIGHT, MAX_WEIGHT);
        if self.rewards.weight == 0.0 {
            self.rewards.origin = -cost;
        }
        let reward = -cost - self.rewards.origin;
        let error = self.rewards.add(reward, weight, &buffers.estimates[action]);
        self.learn_crosses(buffers, action, error, weight);
        self.learn_regression(buffers, action, reward, weight);
        self.count_decision(buffers);
        if let Some(half_life) = self.half_life {
            self.regressions.forget(
                self.level,
                half_life,
                &mut buffers.context_vector.lanes,
                &mut buffers.gain,
            );
        }
        self.decay_if_due();
    }

    fn learn_crosses(&mut self, buffers: &mut Buffers, action: usize, error: f32, weight: f32) {
        let Buffers { decision, cross_context, context_evidence, estimates, common_variance, .. } = buffers;
        let noise = CROSS_NOISE + CROSS_NOISE_PER_ERROR * self.rewards.relative_error;
        let variance = estimates[action].crosses.variance + *common_variance;
        let residual = Residual {
            error,
            precision: 1.0 / (noise / weight + CROSS_NOISE_PER_VARIANCE * variance),
            inverse_scale: 1.0 / self.rewards.scale(),
        };
        self.crosses.learn(&mut self.stats, decision, cross_context, action, residual, context_evidence);
    }

    fn learn_regression(&mut self, buffers: &mut Buffers, action: usize, reward: f32, weight: f32) {
        let Buffers { decision, context_vector, estimates, gain, .. } = buffers;
        let estimate = &estimates[action];
        let Some(position) = estimate.regression else { return };
        let warm_up = self.rewards.weight / (self.rewards.weight + ERROR_WARM_UP);
        let noise =
            REGRESSION_NOISE + REGRESSION_NOISE_PER_ERROR * self.rewards.relative_error.min(1.0) * warm_up;
        let observation = Observation {
            reward: reward - estimate.crosses.mean_from_numbers,
            constant: 1.0,
            noise_variance: noise / weight,
        };
        let regression = self.regressions.get_or_start(position, decision.actions[action].identity);
        regression.update_posterior(self.level, &context_vector.lanes, observation, gain);
        regression.plays += weight;
        regression.total_reward += weight * reward;
    }

    /// Counts the decision's features and the actions that were on offer.
    fn count_decision(&mut self, buffers: &Buffers) {
        let Buffers { decision, context_vector, estimates, .. } = buffers;
        decision.count_into(&mut self.stats);
        self.basis.admit(&mut self.stats, decision, context_vector);
        for (action, estimate) in decision.actions.iter().zip(estimates) {
            self.regressions.note_offer(estimate.regression, action.identity);
        }
        self.regressions.end_event();
    }

    /// Lets the past fade, if a step of the half-life is due or the counts have grown too large.
    fn decay_if_due(&mut self) {
        let clock = self.regressions.clock;
        if self.half_life.is_some_and(|half_life| clock.is_multiple_of(half_life / DECAYS_PER_HALF_LIFE)) {
            decay(&mut self.crosses.table, DECAY_FACTOR);
            for regression in &mut self.regressions.members {
                regression.plays *= DECAY_FACTOR;
                regression.total_reward *= DECAY_FACTOR;
            }
            self.stats.decay(DECAY_FACTOR);
            self.rewards.decay(DECAY_FACTOR);
        } else if self.stats.rows.contexts > MAX_CONTEXTS || self.stats.rows.actions > MAX_ACTIONS {
            self.stats.decay(0.5);
            self.rewards.decay(0.5);
        }
    }
}
