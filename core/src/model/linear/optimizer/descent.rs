//! Gradient descent: adaptive, normalized and importance-invariant, or any subset of those (Ross, Mineiro
//! and Langford, 2013).

use fearless_simd::dispatch;

use super::{Optimizer, Say, Step};
use crate::config::{Config, DescentRule};
use crate::kernel::{RateRule, RateSums, TableMut};
use crate::model::linear::weights::{Norm, Weights};
use crate::util::math;

pub(super) struct Descent {
    rule: RateRule,
    invariant: bool,
    step_size: f32,
    l1: f64,
    l2: f64,
    /// With `-t`, Vowpal Wabbit leaves the histories unread.
    is_frozen: bool,
}

impl Descent {
    pub fn new(config: &Config) -> Self {
        let DescentRule { adaptive, normalized, invariant } = config.descent_rule();
        let power_t = config.power_t.unwrap_or(0.5);
        let mut step_size = config.step_size();
        if !adaptive && !normalized {
            // So that the first step is the learning rate, wherever the schedule starts.
            step_size *= math::powf(config.start_time(), power_t);
        }
        let [l1, l2] = [config.l1, config.l2].map(|penalty| f64::from(penalty.unwrap_or(0.0)));
        Self {
            rule: RateRule { adaptive, normalized, power_t },
            invariant,
            step_size,
            l1,
            l2,
            is_frozen: config.testonly,
        }
    }

    fn has_histories(&self) -> bool {
        self.rule.adaptive || self.rule.normalized
    }

    /// The rate that all weights share.
    fn rate(&self, weights: &Weights, importance: f32, adaptive: bool) -> f32 {
        let rate = self.step_size * weights.decay * importance;
        if adaptive {
            rate
        } else {
            rate * math::powf((weights.time + f64::from(importance)) as f32, -self.rule.power_t)
        }
    }

    /// Adds the example to `norm`, and returns the factor that makes up for the examples' average size.
    fn normalizer(&self, norm: &mut Norm, sums: RateSums, importance: f32) -> f32 {
        if !self.rule.normalized {
            return 1.0;
        }
        norm.squares += f64::from(importance) * f64::from(sums.norm);
        norm.weight += f64::from(importance);
        let inverse_size = norm.weight as f32 / norm.squares as f32;
        match (self.rule.power_t == 0.5, self.rule.adaptive) {
            (true, true) => libm::sqrtf(inverse_size),
            (true, false) => inverse_size,
            (false, _) => math::powf(inverse_size, 1.0 - self.rule.power_t),
        }
    }

    /// How far to move along the gradient, when a unit step moves the prediction by `movement`.
    fn step_length(&self, weights: &mut Weights, step: &Step, movement: f32, slope: f32) -> f32 {
        let rate = self.rate(weights, step.importance, self.rule.adaptive);
        let mut length = match self.invariant {
            true => step.loss.invariant_step(step.prediction, step.label, rate, movement),
            false => -slope * rate,
        };
        // The penalties grow by the plain rate that would have made this step.
        if (self.l1 > 0.0 || self.l2 > 0.0) && length.abs() > 1e-8 && length.is_finite() {
            let plain_rate = if slope.abs() > 1e-8 { f64::from(-length) / f64::from(slope) } else { 0.0 };
            weights.contraction *= 1.0 - self.l2 * plain_rate;
            weights.gravity += self.l1 * plain_rate;
            length /= weights.contraction as f32;
        }
        if length.is_nan() { 0.0 } else { length }
    }

    fn update_plain(&self, weights: &mut Weights, step: &Step, slope: f32) {
        let movement = if self.invariant { squared_size(step) } else { 1.0 };
        let length = self.step_length(weights, step, movement, slope);
        let mut table = TableMut::new(&mut weights.table);
        for (hash, value) in step.terms.iter() {
            let weight = table.at(hash, step.offset);
            if (*weight + length * value).is_finite() {
                *weight += length * value;
            }
        }
    }

    fn update_by_history(&self, weights: &mut Weights, step: Step, slope: f32) {
        let (rule, squared_slope) = (self.rule, step.importance * (slope * slope));
        let Step { offset, terms, .. } = step;
        if squared_slope == 0.0 {
            return;
        }
        let sums = dispatch!(step.level, simd => step.rates.record(simd, rule, weights.with_states(), offset, terms, squared_slope));
        let normalizer = self.normalizer(&mut weights.norms[offset as usize], sums, step.importance);
        let length = self.step_length(weights, &step, sums.movement * normalizer, slope);
        dispatch!(step.level, simd => step.rates.apply(simd, weights.with_states(), terms, length * normalizer));
    }
}

fn squared_size(step: &Step) -> f32 {
    step.terms.iter().map(|(_, value)| value * value).sum()
}

impl Optimizer for Descent {
    fn state_width(&self) -> usize {
        if self.has_histories() { 2 } else { 0 }
    }

    fn stored_state(&self) -> core::ops::Range<usize> {
        match (self.rule.adaptive, self.rule.normalized) {
            (false, false) => 0..0,
            (adaptive, normalized) => usize::from(!adaptive)..1 + usize::from(normalized),
        }
    }

    fn say(&self) -> Say {
        if self.rule.adaptive { Say::FirstFloat } else { Say::Share }
    }

    fn update(&self, weights: &mut Weights, step: Step, loss: f32) {
        if loss > 0.0 && step.terms.len > 0 {
            let slope = step.loss.slope(step.prediction, step.label);
            if self.has_histories() {
                self.update_by_history(weights, step, slope);
            } else {
                self.update_plain(weights, &step, slope);
            }
        }
        // Past these, the stored weights would lose their precision.
        if weights.contraction < 1e-9 || weights.gravity > 1e3 {
            weights.settle();
        }
    }

    fn keeps_models_apart(&self) -> bool {
        self.l1 == 0.0 && self.l2 == 0.0
    }

    fn sensitivity(&self, weights: &Weights, step: Step) -> f32 {
        if self.is_frozen || !self.has_histories() {
            return self.rate(weights, 1.0, false) * squared_size(&step);
        }
        let slope = step.loss.slope(step.prediction, step.label);
        let (histories, squared_slope) = (weights.state.as_chunks().0, step.importance * (slope * slope));
        let sums = dispatch!(step.level, simd => step.rates.suppose(simd, self.rule, histories, step.offset, step.terms, squared_slope));
        let normalizer =
            self.normalizer(&mut weights.norms[step.offset as usize].clone(), sums, step.importance);
        self.rate(weights, 1.0, self.rule.adaptive) * (sums.movement * normalizer)
    }
}
