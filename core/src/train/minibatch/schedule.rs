//! The constants of each step, and the counts that a learner keeps beside its weights.

use core::ops::Range;

use super::examples::{Extent, union};
use super::reader::SeenEvents;
use super::table::Cell;
use crate::config::{Config, DescentRule, Exploration};
use crate::explore::Logged;
use crate::learner::{Learner, Totals};
use crate::model::Bounds;
use crate::model::linear::NormalizerSums;
use crate::train::dense::{Method, Update, UpdateRule};
use crate::util::error::Error;

/// What a backend is told of one minibatch.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The minibatch's examples.
    pub extent: Extent,
    /// The lowest and the highest prediction, to which scores are clamped.
    pub range: [f32; 2],
    /// The rule that is applied to the sum of the examples' gradients, at the weights that they touch.
    pub update: Update,
    /// Whether the second float of a weight's state is the largest size that its feature has had.
    pub tracks_scales: bool,
    /// Whether steps are divided by that size, so that they do not depend on the feature's unit.
    pub is_normalized: bool,
}

impl Step {
    /// Features of a size outside this are scored but not learned, since their squares would not be finite.
    pub(super) const SIZES: Range<f32> = 1e-19..1.9e19;

    /// A cell after the step, in which its feature's largest size was `peak`.
    #[inline(always)]
    pub(super) fn apply(&self, [mut weight, first, mut second]: Cell, gradient: f32, peak: f32) -> Cell {
        let mut update = self.update;
        if self.tracks_scales && peak > second {
            // The weight becomes what it would be if the feature had always been that large.
            weight *= if self.is_normalized && second > 0.0 { second / peak } else { 1.0 };
            second = peak;
        }
        if self.is_normalized {
            update.rate /= second;
        }
        let (weight, [first, second]) = update.apply(weight, [first, second], gradient);
        [weight, first, second]
    }
}

/// A learner's counts. They are kept apart until its weights are put back, so that a failure leaves it whole.
#[derive(Debug, Clone)]
pub(super) struct Schedule {
    /// What `--decay_learning_rate` has come to in this run.
    pub decay: f32,
    pub logged: Logged,
    pub totals: Totals,
    pub seen: SeenEvents,
    config: Config,
    time: f64,
    normalizer: NormalizerSums,
    range: [f32; 2],
    rounds: u64,
}

impl Schedule {
    pub fn new(learner: &Learner) -> Result<Self, Error> {
        let table = learner.weights()?;
        Ok(Self {
            decay: 1.0,
            logged: learner.learned.logged[0],
            totals: learner.totals,
            seen: SeenEvents::of(learner),
            config: learner.config.clone(),
            time: table.0.time,
            normalizer: table.0.normalizers[0],
            range: table.prediction_range(),
            rounds: learner.learned.rounds,
        })
    }

    /// Counts a minibatch, and works out its step.
    pub fn next(&mut self, extent: &Extent) -> Step {
        let DescentRule { adaptive, normalized, .. } = self.config.descent_rule();
        self.count(extent);
        let mut rate = self.config.step_size() * self.decay;
        if normalized {
            // Every term is taken to be at its feature's largest size, which needs no sum over the device's data.
            self.normalizer.squares += extent.weighted_terms;
            self.normalizer.weight += extent.importance;
            rate *= libm::sqrt(self.normalizer.weight / self.normalizer.squares.max(1e-30)) as f32;
        }
        Step {
            extent: extent.clone(),
            range: self.range,
            update: self.rule(extent, rate).update(1),
            tracks_scales: adaptive,
            is_normalized: normalized,
        }
    }

    /// Puts the counts back in the learner.
    pub fn store(&self, learner: &mut Learner) -> Result<(), Error> {
        let [lowest, highest] = self.range;
        let weights = &mut learner.weight_table_mut()?.weights;
        weights.time = self.time;
        weights.normalizers[0] = self.normalizer;
        weights.bounds = Bounds { lowest, highest };
        learner.learned.rounds = self.rounds;
        learner.learned.logged[0] = self.logged;
        self.seen.store(learner);
        learner.totals = self.totals;
        Ok(())
    }

    fn count(&mut self, extent: &Extent) {
        let learned = &extent.totals.learned;
        self.range = self.config.widened(self.range, extent.labels);
        self.time += learned.labelled_weight;
        if self.config.task().is_bandit() {
            self.logged.events = self.logged.events.saturating_add(learned.events);
            self.logged.actions = self.logged.actions.saturating_add(extent.actions);
        }
        let rounds = self.rounds.saturating_add(learned.events);
        self.rounds = match self.config.exploration() {
            Exploration::SquareCb | Exploration::RegCb => rounds,
            Exploration::First(events) => rounds.min(events),
            _ => self.rounds,
        };
    }

    /// The update rule for a minibatch that has been counted.
    fn rule(&self, extent: &Extent, rate: f32) -> UpdateRule {
        let config = &self.config;
        let l1 = config.l1.unwrap_or(0.0);
        let l2 = config.l2.unwrap_or(0.0);
        if config.ftrl {
            let method = Method::Ftrl { beta: config.ftrl_beta.unwrap_or(1.0) };
            return UpdateRule { method, rate: config.ftrl_alpha.unwrap_or(0.5), l1, l2 };
        }
        // Under descent, each example pays the penalties.
        let l1 = l1 * extent.importance as f32;
        let l2 = l2 * extent.importance as f32;
        if config.descent_rule().adaptive {
            return UpdateRule { method: Method::Adagrad { epsilon: 1e-18 }, rate, l1, l2 };
        }
        // The step is on the mean gradient, with time counted in minibatches:
        //     rate * (t0 / t)^power_t / size        where t = t0 + (weight learned so far) / size
        let start = f64::from(config.start_time());
        let size = extent.totals.learned.labelled_weight.max(1e-30);
        let steps = start + (self.time - start) / size;
        let decay = libm::pow(start / steps, config.power_t.unwrap_or(0.5).into());
        UpdateRule { method: Method::Sgd, rate: (f64::from(rate) * decay / size) as f32, l1, l2 }
    }
}

impl Config {
    /// The range of predictions once labels from the first to the second of `labels` have been seen.
    #[doc(hidden)]
    pub fn widened(&self, range: [f32; 2], labels: [f32; 2]) -> [f32; 2] {
        let is_fixed = self.min_prediction.or(self.max_prediction).is_some();
        if is_fixed { range } else { union(range, labels) }
    }
}
