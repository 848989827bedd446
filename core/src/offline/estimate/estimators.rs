//! The three estimators of a policy's mean reward, and their confidence intervals.
//!
//! Here `r` is an event's reward, `w` its importance weight, and `g` the reward model's prediction.
//!
//! A normal interval fails when the events that matter most, a rare reward under a large weight, have not happened
//! yet: the variance is then too small on just the side where the truth is. So each end is set as in Wilson's score
//! interval. Its distance `d` from the estimate solves `d² = z² (e² + d j)`, where `e` is the standard error, and the
//! jump `j` is the most that one more event could move the estimate that way. With many rewarded events `j` fades,
//! and the interval is the normal one. With none, it leaves room for `z²`, or nearly four, of them.

use super::findings::Estimate;
use super::log::{LogSummary, RewardRange};
use super::moments::{Moments, Term};

/// 95% of a normal distribution is within this many standard deviations of its mean.
pub(super) const Z_95: f64 = 1.959_964;
/// Chance exceeds this many standard deviations once in 30,000 times.
pub(super) const Z_BEYOND_CHANCE: f64 = 4.0;

/// One policy's moments, with what they imply about the events that the log lacks.
pub(super) struct Estimators<'a> {
    moments: &'a Moments,
    rewards: RewardRange,
    /// The largest importance weight that one more event could have, divided by the log's total weight.
    max_weight_share: f64,
    /// `1 - mean(w)` if that is above 0 beyond chance, and otherwise 0. It is the share of the policy's choices that
    /// the log never makes, whose rewards could be any.
    pub unsupported_share: f64,
    /// `mean(w) - 1` if that is above 0 beyond chance, and otherwise 0.
    pub excess_weight: f64,
}

/// One of the two estimators that divide by the mean importance weight.
#[derive(Clone, Copy, PartialEq)]
enum Method {
    Snips,
    DoublyRobust,
}

/// What is to be estimated.
#[derive(Clone, Copy, PartialEq)]
enum Quantity {
    /// The policy's mean reward.
    Reward,
    /// The policy's mean reward less the logging policy's, paired by event.
    Gain,
}

impl<'a> Estimators<'a> {
    pub fn new(moments: &'a Moments, log: &LogSummary) -> Self {
        let total = moments.total_weight();
        // Importance weights have the expected value 1.
        let deficit = 1.0 - moments.mean(Term::Weight);
        let error = moments.standard_error(&[(Term::Weight, 1.0)]);
        let largest_seen = moments.max_weight / total;
        let unsupported_share =
            if deficit > margin(Z_BEYOND_CHANCE, error, largest_seen) { deficit } else { 0.0 };
        let excess_weight =
            if -deficit > margin(Z_BEYOND_CHANCE, error, 1.0 / total) { -deficit } else { 0.0 };

        // A deficit that chance can explain means that a large weight may be due, up to what the propensities allow.
        let largest_possible = moments.max_probability / log.min_propensity / total;
        let largest_due = ((deficit - error) / 2.0).min(largest_possible);
        let max_weight_share =
            if unsupported_share > 0.0 { largest_seen } else { largest_seen.max(largest_due) };
        Self { moments, rewards: log.reward_range(), max_weight_share, unsupported_share, excess_weight }
    }

    /// Inverse propensity scoring: `mean(w r)`.
    pub fn ips(&self) -> Estimate {
        let RewardRange { min, max } = self.rewards;
        let value = self.moments.mean(Term::WeightedReward);
        let error = self.moments.standard_error(&[(Term::WeightedReward, 1.0)]);
        // One more event of `n` moves the mean by `(w r - value) / n`. Since `w` can be 0, so can `w r`.
        let dilution = value / self.moments.total_weight();
        let jump_down = dilution - self.max_weight_share * min.min(0.0);
        let jump_up = self.max_weight_share * max.max(0.0) - dilution;
        self.clamp_to_rewards(Estimate {
            value,
            low: value - margin(Z_95, error, jump_down) + self.unsupported_share * min,
            high: value + margin(Z_95, error, jump_up) + self.unsupported_share * max,
        })
    }

    /// Self-normalised inverse propensity scoring: `mean(w r) / mean(w)`.
    pub fn snips(&self) -> Estimate {
        self.clamp_to_rewards(self.self_normalised(Method::Snips, Quantity::Reward, Z_95))
    }

    /// The doubly robust estimator: `mean(g(policy)) + mean(w (r - g(action))) / mean(w)`.
    pub fn doubly_robust(&self) -> Estimate {
        self.clamp_to_rewards(self.self_normalised(Method::DoublyRobust, Quantity::Reward, Z_95))
    }

    /// [`Self::snips`] or [`Self::doubly_robust`] less `mean(r)`, whichever has the narrower interval. The reward
    /// model helps most policies, but only adds noise for one that nearly is the logging policy.
    /// Its interval reaches `z` standard errors to each side.
    pub fn gain(&self, z: f64) -> Estimate {
        let snips = self.self_normalised(Method::Snips, Quantity::Gain, z);
        let doubly_robust = self.self_normalised(Method::DoublyRobust, Quantity::Gain, z);
        let narrower = if snips.width() < doubly_robust.width() { snips } else { doubly_robust };
        let most = self.rewards.max - self.rewards.min;
        clamp(narrower, -most, most)
    }

    /// `m mean(g(policy)) + mean(w (r - m g(action))) / mean(w) - b mean(r)`, where `m` is 1 for the doubly robust
    /// estimator, `b` is 1 for a gain, and each is otherwise 0.
    fn self_normalised(&self, method: Method, quantity: Quantity, z: f64) -> Estimate {
        let model_factor = if method == Method::DoublyRobust { 1.0 } else { 0.0 };
        let baseline_factor = if quantity == Quantity::Gain { 1.0 } else { 0.0 };
        let RewardRange { min, max } = self.rewards;
        let mean = |term: Term| self.moments.mean(term);
        let logged_reward = mean(Term::Reward);
        let baseline = baseline_factor * logged_reward;
        let predicted = model_factor * mean(Term::PolicyPrediction);
        if mean(Term::Weight) == 0.0 {
            // The log has none of the policy's choices, so its reward could be any.
            let value = logged_reward + predicted - baseline;
            return Estimate { value, low: (min - baseline).min(value), high: (max - baseline).max(value) };
        }

        let scale = 1.0 / mean(Term::Weight);
        let residual = scale * (mean(Term::WeightedReward) - model_factor * mean(Term::WeightedPrediction));
        let policy_reward = predicted + residual;
        // The delta method: each coefficient is the estimate's derivative by the mean of its term.
        let error = self.moments.standard_error(&[
            (Term::PolicyPrediction, model_factor),
            (Term::WeightedReward, scale),
            (Term::WeightedPrediction, -model_factor * scale),
            (Term::Weight, -residual * scale),
            (Term::Reward, -baseline_factor),
        ]);

        // `room` is how far a reward can be from the policy's mean in one direction, and `baseline_room` how far it
        // can be from the logging policy's mean in the other.
        let baseline_share = baseline_factor / self.moments.total_weight();
        let distance_to_end = |room: f64, baseline_room: f64| {
            let room = room.max(0.0);
            let jump = self.max_weight_share * scale * room + baseline_share * baseline_room;
            margin(z, error, jump) + self.unsupported_share * room
        };
        let value = policy_reward - baseline;
        Estimate {
            value,
            low: value - distance_to_end(policy_reward - min, max - logged_reward),
            high: value + distance_to_end(max - policy_reward, logged_reward - min),
        }
    }

    fn clamp_to_rewards(&self, estimate: Estimate) -> Estimate {
        clamp(estimate, self.rewards.min, self.rewards.max)
    }
}

/// Cuts an interval to a range, but never so far that it loses its own estimate.
fn clamp(Estimate { value, low, high }: Estimate, min: f64, max: f64) -> Estimate {
    Estimate { value, low: low.max(min).min(value), high: high.min(max).max(value) }
}

/// The standard errors to each side at which so many intervals all hold their values 95 times in 100 (Bonferroni).
pub(super) fn z_for(intervals: usize) -> f64 {
    if intervals <= 1 {
        return Z_95;
    }
    let mut range = Z_95..10.0;
    for _ in 0..40 {
        let z = range.start.midpoint(range.end);
        let is_too_narrow = libm::erfc(z / core::f64::consts::SQRT_2) * intervals as f64 > 0.05;
        range = if is_too_narrow { z..range.end } else { range.start..z };
    }
    range.end
}

/// The positive root `d` of `d² = z² (error² + d jump)`, which is `h + sqrt(z² error² + h²)` for `h = z² jump / 2`.
pub(super) fn margin(z: f64, error: f64, jump: f64) -> f64 {
    let half = z * z * jump.max(0.0) / 2.0;
    half + libm::sqrt(z * z * error * error + half * half)
}
