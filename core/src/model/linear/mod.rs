//! Hashed linear regression, on which every learner is built.

mod audit;
mod distinct;
mod floats;
pub(crate) mod loss;
pub(crate) mod optimizer;
mod scoring;
mod weights;

use alloc::boxed::Box;

use fearless_simd::{Level, dispatch};

pub use audit::{Audit, Contribution};
pub(crate) use scoring::Models;
pub(crate) use weights::{Layout, Norm, Weights, clamp};

use crate::config::{Config, Link, LossFunction};
use crate::features::{Crosses, Example, FeatureConfig, Terms};
use crate::kernel::{self, Padded, Rates};
use crate::util::math;
use loss::Loss;
use optimizer::{Optimizer, Step};
use scoring::Scoring;

/// The part of a regression that learning does not change.
pub(crate) struct Regressor {
    pub level: Level,
    pub recipe: FeatureConfig,
    pub loss: Box<dyn Loss>,
    pub optimizer: Box<dyn Optimizer>,
    link: Link,
    /// Whether the range of predictions grows with the labels.
    tracks_labels: bool,
    /// Whether an audit shows each weight's sum of squared gradients.
    audits_history: bool,
}

impl Regressor {
    pub fn new(config: &Config, recipe: FeatureConfig, level: Level) -> Self {
        Self {
            level,
            recipe,
            loss: loss::new(config),
            optimizer: optimizer::new(config),
            // `--probabilities` applies its own sigmoid.
            link: config.link.filter(|_| !config.probabilities).unwrap_or(Link::Identity),
            tracks_labels: config.min_prediction.or(config.max_prediction).is_none(),
            audits_history: config.descent_rule()[0] && !config.testonly,
        }
    }

    pub fn layout(&self, config: &Config, models: u32) -> Layout {
        Layout {
            // `--auto` has tables of its own.
            bits: if config.auto { 1 } else { config.bits() },
            models,
            state_width: self.optimizer.state_width(),
            initial_weight: config.initial_weight.unwrap_or(0.0),
            initial_state: if config.descent_rule()[0] { config.start_time() } else { 0.0 },
        }
    }

    /// Sets up weights whose optimizer has learned nothing.
    pub fn start(&self, config: &Config, weights: &mut Weights) {
        weights.time = config.start_time().into();
        if config.is_descent() {
            let prior = config.initial_t.unwrap_or(0.0).into();
            weights.norms[0] = Norm { squares: prior, weight: prior };
        }
        // These losses predict logarithms, which the labels do not bound.
        let is_logarithmic =
            matches!(config.loss_function, Some(LossFunction::Logistic | LossFunction::Poisson));
        if is_logarithmic && self.tracks_labels && !config.testonly {
            (weights.lowest, weights.highest) = (-50.0, 50.0);
        }
    }

    /// Widens the range of predictions to take in a label.
    #[inline]
    pub fn track(&self, weights: &mut Weights, label: f32) {
        if self.tracks_labels {
            if label < weights.lowest {
                weights.lowest = label;
            } else if label > weights.highest {
                weights.highest = label;
            }
        }
    }

    pub fn link(&self, prediction: f32) -> f32 {
        match self.link {
            Link::Identity => prediction,
            Link::Logistic => sigmoid(prediction),
            Link::Glf1 => 2.0 * sigmoid(prediction) - 1.0,
            Link::Poisson => math::expf(prediction),
        }
    }
}

pub(crate) fn sigmoid(score: f32) -> f32 {
    1.0 / (1.0 + math::expf(-score))
}

/// A regression's reusable memory.
#[derive(Debug, Clone, Default)]
pub(crate) struct Work {
    pub crosses: Crosses,
    pub audit: Option<Box<Audit>>,
    terms: Terms,
    scoring: Scoring,
    rates: Rates,
}

/// What to learn from the loaded example.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Target {
    pub label: f32,
    pub importance: f32,
    /// A base that is added to the score.
    pub initial: f32,
}

impl Target {
    pub fn new(label: f32, importance: f32) -> Self {
        Self { label, importance, initial: 0.0 }
    }
}

/// A model's answer, before the link.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Estimate {
    pub raw: f32,
    pub clamped: f32,
}

/// A regression at work: load an example, then predict or fit it with any of the interleaved models.
pub(crate) struct Engine<'a> {
    pub regressor: &'a Regressor,
    pub work: &'a mut Work,
}

impl Engine<'_> {
    /// Returns the number of terms.
    pub fn load(&mut self, example: &Example) -> usize {
        let Work { terms, crosses, audit, rates, .. } = self.work;
        rates.are_distinct = false;
        dispatch!(self.regressor.level, simd => {
            terms.expand(simd, example, &self.regressor.recipe, crosses);
            terms.seal();
        });
        if let Some(audit) = audit {
            audit.name_terms(example, terms, crosses, &self.regressor.recipe);
        }
        terms.len()
    }

    /// Starts loading the optimizer's state for the loaded example, which scoring does not touch.
    #[inline]
    pub fn prefetch_state(&self, weights: &Weights) {
        /// More would push the first out again.
        const MOST: usize = 512;
        if kernel::CAN_PREFETCH {
            let Padded { hashes, len, .. } = self.terms();
            weights.prefetch_states(&hashes.as_flattened()[..len.min(MOST)]);
        }
    }

    /// As [`Self::load`], with other crosses than the event's and no audit.
    pub fn load_with(&mut self, example: &Example, crosses: &mut Crosses) {
        let audit = self.work.audit.take();
        core::mem::swap(&mut self.work.crosses, crosses);
        self.load(example);
        core::mem::swap(&mut self.work.crosses, crosses);
        self.work.audit = audit;
    }

    pub fn predict(&mut self, weights: &Weights, offset: u32, initial: f32) -> Estimate {
        let terms = self.work.terms.padded();
        let sum = dispatch!(self.regressor.level, simd => kernel::dot(simd, weights.lookup(offset), terms));
        self.estimate(weights, offset, sum + initial)
    }

    /// Learns from the loaded example. Returns the estimate from before the update, and its loss.
    pub fn fit(&mut self, weights: &mut Weights, offset: u32, target: Target) -> (Estimate, f32) {
        self.regressor.track(weights, target.label);
        if target.importance <= 0.0 {
            return (self.predict(weights, offset, target.initial), 0.0);
        }
        let terms = self.work.terms.padded();

        let estimate =
            match self.regressor.optimizer.learning_score(weights, terms, offset, target.importance) {
                Some(score) => self.estimate(weights, offset, score + target.initial),
                None => self.predict(weights, offset, target.initial),
            };
        (estimate, self.update(weights, offset, estimate.clamped, target))
    }

    /// Learns from the loaded example, whose prediction is known. Returns its loss.
    pub fn update(&mut self, weights: &mut Weights, offset: u32, prediction: f32, target: Target) -> f32 {
        self.regressor.track(weights, target.label);
        let Regressor { loss, optimizer, .. } = self.regressor;
        let value = loss.value(prediction, target.label);
        optimizer.update(weights, self.step(offset, prediction, target), value);
        value
    }

    /// The loaded example's.
    pub fn terms(&self) -> Padded<'_> {
        self.work.terms.padded()
    }

    /// Whether the last update showed that no two of the loaded terms share a weight.
    pub fn terms_are_distinct(&mut self) -> &mut bool {
        &mut self.work.rates.are_distinct
    }

    /// How far learning the loaded example would move its prediction, for each unit of importance.
    pub fn sensitivity(&mut self, weights: &Weights, prediction: f32, target: Target) -> f32 {
        let regressor = self.regressor;
        regressor.optimizer.sensitivity(weights, self.step(0, prediction, target))
    }

    #[inline]
    pub fn is_auditing(&self) -> bool {
        self.work.audit.is_some()
    }

    /// Tells an audit which action or class comes next. Returns whether there is one that wants it.
    #[inline]
    pub fn attend(&mut self, choice: u32) -> bool {
        self.work.audit.as_mut().is_some_and(|audit| audit.attend(choice))
    }

    #[inline]
    fn estimate(&mut self, weights: &Weights, offset: u32, sum: f32) -> Estimate {
        let raw = weights.finish(sum);
        let estimate = Estimate { raw, clamped: weights.clamp(raw) };
        if let Some(audit) = &mut self.work.audit {
            audit.record(weights, offset, self.work.terms.padded(), estimate.clamped, self.regressor);
        }
        estimate
    }

    #[inline]
    fn step(&mut self, offset: u32, prediction: f32, target: Target) -> Step<'_> {
        let Target { label, importance, .. } = target;
        let (loss, terms, rates) = (&*self.regressor.loss, self.work.terms.padded(), &mut self.work.rates);
        Step { level: self.regressor.level, loss, terms, offset, prediction, label, importance, rates }
    }
}
