//! The three estimates, and their intervals.
//!
//! A normal interval fails when the events that matter most, a rare reward under a large weight, have not happened
//! yet: the variance is then too small on just the side where the truth is. So each end is set as in Wilson's score
//! interval. It is the mean `m + d` at which `d² = z² (e² + d j)`, where `e` is the standard error, and `j` the
//! most that one more event could move the mean that way. With many rewarded events `j` fades, and the interval is
//! the normal one. With none, it leaves room for `z²`, or nearly four, of them.

use super::findings::Estimate;
use super::log::LogSummary;
use super::sums::Term::{Expected, Reward, Weight, WeightedGuess, WeightedReward};
use super::sums::{Sums, Term};

/// 95% of a normal distribution is within this many standard deviations.
pub(super) const Z: f64 = 1.959_964;
/// What chance exceeds once in 30,000 times.
pub(super) const BEYOND_CHANCE: f64 = 4.0;

/// One policy's sums, with what they say of the events that the log lacks.
pub(super) struct Estimator<'a> {
    sums: &'a Sums,
    lowest: f64,
    highest: f64,
    /// The largest weight that one more event could have, as a share of the log.
    jump: f64,
    /// The share of the policy's choices that the log never makes. Their rewards could be any.
    pub missing: f64,
    /// How far the mean weight is above 1, if chance cannot explain it.
    pub excess: f64,
}

impl<'a> Estimator<'a> {
    pub fn new(sums: &'a Sums, log: &LogSummary) -> Self {
        let (deficit, error) = (1.0 - sums.mean(Weight), sums.error(&[(Weight, 1.0)]));
        let seen = sums.top_weight / sums.total();
        // Weights average 1. If they fall short, a large one may be due, up to what the logged probabilities allow.
        let possible = sums.top_share / log.least_probability / sums.total();
        let due = ((deficit - error) / 2.0).min(possible);
        let missing = if deficit > reach(BEYOND_CHANCE, error, seen) { deficit } else { 0.0 };
        let excess = if -deficit > reach(BEYOND_CHANCE, error, 1.0 / sums.total()) { -deficit } else { 0.0 };
        let [lowest, highest] = log.reward_range();
        Self {
            sums,
            lowest,
            highest,
            jump: if missing > 0.0 { seen } else { seen.max(due) },
            missing,
            excess,
        }
    }

    pub fn ips(&self) -> Estimate {
        let (value, error) = (self.sums.mean(WeightedReward), self.sums.error(&[(WeightedReward, 1.0)]));
        // An event of no weight adds 0, whatever its reward.
        let (one, least, most) = (value / self.sums.total(), self.lowest.min(0.0), self.highest.max(0.0));
        self.within_range(Estimate {
            value,
            low: value - reach(Z, error, one - self.jump * least) + self.missing * self.lowest,
            high: value + reach(Z, error, self.jump * most - one) + self.missing * self.highest,
        })
    }

    pub fn snips(&self) -> Estimate {
        self.within_range(self.normalised(0.0, 0.0))
    }

    pub fn dr(&self) -> Estimate {
        self.within_range(self.normalised(1.0, 0.0))
    }

    /// The policy's reward less the logging policy's, on the same events. The reward model helps most policies,
    /// but only adds noise for one that nearly is the logging policy, so the narrower estimate is taken.
    pub fn gain(&self) -> Estimate {
        let [plain, modelled] = [0.0, 1.0].map(|model| self.normalised(model, 1.0));
        if plain.high - plain.low < modelled.high - modelled.low { plain } else { modelled }
    }

    /// The self-normalised estimate, with the reward `model` (1) or without (0), less the logged reward if
    /// `paired` (1).
    fn normalised(&self, model: f64, paired: f64) -> Estimate {
        let mean = |term: Term| self.sums.mean(term);
        let (logged, expected) = (mean(Reward), model * mean(Expected));
        if mean(Weight) == 0.0 {
            let [value, low, high] =
                [logged + expected, self.lowest, self.highest].map(|it| it - paired * logged);
            return Estimate { value, low: low.min(value), high: high.max(value) };
        }
        let scale = 1.0 / mean(Weight);
        let residual = scale * (mean(WeightedReward) - model * mean(WeightedGuess));
        let error = self.sums.error(&[
            (Expected, model),
            (WeightedReward, scale),
            (WeightedGuess, -model * scale),
            (Weight, -residual * scale),
            (Reward, -paired),
        ]);
        let (own, one) = (expected + residual, paired / self.sums.total());
        // How far the policy's rewards can be from its mean one way, and the logging policy's the other way.
        let reach = |room: f64, other_room: f64| {
            let room = room.max(0.0);
            reach(Z, error, self.jump * scale * room + one * other_room) + self.missing * room
        };
        let value = own - paired * logged;
        Estimate {
            value,
            low: value - reach(own - self.lowest, self.highest - logged),
            high: value + reach(self.highest - own, logged - self.lowest),
        }
    }

    fn within_range(&self, Estimate { value, low, high }: Estimate) -> Estimate {
        Estimate { value, low: low.max(self.lowest).min(value), high: high.min(self.highest).max(value) }
    }
}

/// The `d` of the module's formula.
fn reach(z: f64, error: f64, jump: f64) -> f64 {
    let half = z * z * jump.max(0.0) / 2.0;
    half + libm::sqrt(z * z * error * error + half * half)
}
