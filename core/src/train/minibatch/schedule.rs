//! The constants of each step, and the counts that a learner keeps beside its weights.

use core::ops::Range;

use super::{Cell, Extent};
use crate::config::{Config, Exploration};
use crate::explore::Logged;
use crate::learner::Sketch;
use crate::learner::{InputProfile, Learner, Totals};
use crate::model::linear::Norm;
use crate::train::dense::{Method, Rule, Update};

/// What a backend is told of one minibatch.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The examples.
    pub extent: Extent,
    /// Predictions are clamped to this.
    pub range: [f32; 2],
    /// It is applied to the sum of their gradients, at the weights that they touch.
    pub update: Update,
    /// Whether the second float of a weight's state is its feature's largest size.
    pub tracks_scales: bool,
    /// Whether steps are divided by that, so that they do not depend on the feature's unit.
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
            // As if the feature had always been that large.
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
    config: Config,
    time: f64,
    norm: Norm,
    range: [f32; 2],
    rounds: u64,
    pub decay: f32,
    pub logged: Logged,
    pub totals: Totals,
    pub sketch: Sketch,
    pub seen: InputProfile,
}

impl Schedule {
    pub fn new(learner: &Learner) -> Self {
        let (model, weights) = (&learner.learned, &learner.table().weights);
        Self {
            config: learner.config.clone(),
            time: weights.time,
            norm: weights.norms[0],
            range: [weights.bounds.lowest, weights.bounds.highest],
            rounds: model.rounds,
            decay: 1.0,
            logged: model.logged[0],
            totals: learner.totals,
            sketch: learner.sketch.clone(),
            seen: learner.profile,
        }
    }

    pub fn next(&mut self, extent: &Extent) -> Step {
        let (config, [importance, terms], learned) = (&self.config, extent.importance, &extent.totals[0]);
        let crate::config::DescentRule { adaptive, normalized, .. } = config.descent_rule();
        self.range = config.widened(self.range, extent.labels);
        self.time += learned.labelled_weight;
        if config.task().is_bandit() {
            self.logged.events = self.logged.events.saturating_add(learned.events);
            self.logged.actions = self.logged.actions.saturating_add(extent.actions);
        }
        let rounds = self.rounds.saturating_add(learned.events);
        self.rounds = match config.exploration() {
            Exploration::SquareCb | Exploration::RegCb => rounds,
            Exploration::First(events) => rounds.min(events),
            _ => self.rounds,
        };
        let mut rate = config.step_size() * self.decay;
        if normalized {
            // Every term is taken to be at its feature's largest size, which needs no sum over the device's data.
            self.norm = Norm { squares: self.norm.squares + terms, weight: self.norm.weight + importance };
            rate *= libm::sqrt(self.norm.weight / self.norm.squares.max(1e-30)) as f32;
        }
        let [l1, l2] = [config.l1, config.l2].map(|penalty| penalty.unwrap_or(0.0));
        // Under descent, each example pays the penalties.
        let descent =
            |method, rate| Rule { method, rate, l1: l1 * importance as f32, l2: l2 * importance as f32 };
        let rule = if config.ftrl {
            let method = Method::Ftrl { beta: config.ftrl_beta.unwrap_or(1.0) };
            Rule { method, rate: config.ftrl_alpha.unwrap_or(0.5), l1, l2 }
        } else if adaptive {
            descent(Method::Adagrad { epsilon: 1e-18 }, rate)
        } else {
            // The mean gradient, with time counted in minibatches.
            let (start, size) = (f64::from(config.start_time()), learned.labelled_weight.max(1e-30));
            let steps = start + (self.time - start) / size;
            let decay = libm::pow(start / steps, config.power_t.unwrap_or(0.5).into());
            descent(Method::Sgd, (f64::from(rate) * decay / size) as f32)
        };
        let (extent, range, update) = (extent.clone(), self.range, rule.update(1));
        Step { extent, range, update, tracks_scales: adaptive, is_normalized: normalized }
    }

    pub fn store(&self, learner: &mut Learner) {
        let [lowest, highest] = self.range;
        let model = learner.table_mut();
        (model.weights.time, model.weights.norms[0]) = (self.time, self.norm);
        (model.weights.bounds.lowest, model.weights.bounds.highest) = (lowest, highest);
        (learner.learned.rounds, learner.learned.logged[0]) = (self.rounds, self.logged);
        (learner.totals, learner.profile) = (self.totals, self.seen);
        learner.sketch.clone_from(&self.sketch);
    }
}

impl Config {
    /// The range of predictions once these labels have been seen.
    pub fn widened(&self, range: [f32; 2], labels: [f32; 2]) -> [f32; 2] {
        let is_fixed = self.min_prediction.or(self.max_prediction).is_some();
        if is_fixed { range } else { [range[0].min(labels[0]), range[1].max(labels[1])] }
    }
}
