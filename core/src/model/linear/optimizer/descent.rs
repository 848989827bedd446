//! Gradient descent: adaptive, normalized and importance-invariant, or any subset of those (Ross, Mineiro
//! and Langford, 2013). For a term with the value `x`:
//!
//! ```text
//! weight += length * normalizer * rate * x
//! ```
//!
//! - `length` is `-derivative * shared_rate`, or under the invariant rule [`Loss::invariant_step`].
//! - `normalizer` makes up for the examples' mean squared norm, under the normalized rule.
//! - `rate` is the weight's own, under the adaptive or the normalized rule. See [`RateRule`].

use core::ops::Range;

use fearless_simd::dispatch;

use super::{BlockStep, MergeWeight, Optimizer, Step};
use crate::config::{Config, DescentRule};
use crate::kernel::{BlockInput, FAVOURS_SPEED, History, LANES, RateInput, RateRule, RateSums, TableMut};
use crate::model::HeadTarget;
use crate::model::linear::weights::{NormalizerSums, Weights};
use crate::model::loss::Loss;
use crate::util::math;
use crate::util::math::sqrtf;

/// Past these pending penalties, the stored weights would lose their precision.
const MAX_L1_PENALTY: f64 = 1e3;
const MIN_L2_SCALE: f64 = 1e-9;

pub(super) struct Descent {
    rule: RateRule,
    invariant: bool,
    step_size: f32,
    l1: f64,
    l2: f64,
    /// Whether `-t` is given, with which Vowpal Wabbit leaves the histories unread.
    is_test_only: bool,
}

impl Optimizer for Descent {
    fn state_width(&self) -> usize {
        if self.has_histories() { size_of::<History>() / size_of::<f32>() } else { 0 }
    }

    fn stored_state(&self) -> Range<usize> {
        match (self.rule.adaptive, self.rule.normalized) {
            (false, false) => 0..0,
            (true, false) => 0..1,
            (false, true) => 1..2,
            (true, true) => 0..2,
        }
    }

    fn merge_weight(&self) -> MergeWeight {
        if self.rule.adaptive { MergeWeight::FirstState } else { MergeWeight::ModelShare }
    }

    fn moves_weights(&self, loss: f32) -> bool {
        loss > 0.0
    }

    fn update(&self, weights: &mut Weights, step: Step, loss: f32) {
        if self.moves_weights(loss) && step.terms.len > 0 {
            let derivative = step.derivative();
            if self.has_histories() {
                self.update_with_histories(weights, step, derivative);
            } else {
                self.update_without_histories(weights, &step, derivative);
            }
        }
        if weights.l2_scale < MIN_L2_SCALE || weights.l1_penalty > MAX_L1_PENALTY {
            weights.apply_penalties();
        }
    }

    fn updates_blocks(&self) -> bool {
        self.rule.is_default() && self.keeps_heads_apart()
    }

    fn update_block(&self, weights: &mut Weights, step: BlockStep) {
        let BlockStep { level, loss, terms, targets, buffers } = step;
        let Some(first) = targets.first().filter(|_| FAVOURS_SPEED) else { return };
        let lane_of = |target: &HeadTarget| target.head as usize % LANES;
        let first_head = first.head - lane_of(first) as u32;
        let mut input = BlockInput { terms, first_head, squared_derivatives: [0.0; LANES] };
        let mut derivatives = [0.0; LANES];
        for target in targets {
            if self.moves_weights(loss.value(target.prediction, target.label)) {
                let derivative = loss.derivative(target.prediction, target.label);
                derivatives[lane_of(target)] = derivative;
                input.squared_derivatives[lane_of(target)] = target.importance * (derivative * derivative);
            }
        }
        if input.squared_derivatives == [0.0; LANES] {
            return;
        }
        let sums = dispatch!(level, simd => buffers.begin_update(simd, weights.with_states(), &input));
        let mut steps = [0.0; LANES];
        for target in targets.iter().filter(|target| input.squared_derivatives[lane_of(target)] != 0.0) {
            let lane = lane_of(target);
            steps[lane] = self.normalized_step(weights, loss, *target, sums[lane], derivatives[lane]);
        }
        dispatch!(level, simd => buffers.finish_update(simd, weights.with_states(), &input, steps));
    }

    fn keeps_heads_apart(&self) -> bool {
        self.l1 == 0.0 && self.l2 == 0.0
    }

    fn sensitivity(&self, weights: &Weights, step: Step) -> f32 {
        if self.is_test_only || !self.has_histories() {
            return self.scheduled_rate(weights, 1.0) * squared_norm(&step);
        }
        let input = rate_input(&step, step.derivative());
        let histories = bytemuck::cast_slice(&weights.state);
        let sums = dispatch!(step.level, simd => step.rates.preview(simd, self.rule, histories, input));
        let mut normalizer_sums = weights.normalizers[step.head as usize];
        let normalizer = self.update_normalizer(&mut normalizer_sums, sums, step.importance);
        self.shared_rate(weights, 1.0) * (sums.prediction_per_step * normalizer)
    }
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
        Self {
            rule: RateRule { adaptive, normalized, power_t },
            invariant,
            step_size,
            l1: config.l1.unwrap_or(0.0).into(),
            l2: config.l2.unwrap_or(0.0).into(),
            is_test_only: config.testonly,
        }
    }

    /// Whether each weight has a rate of its own.
    fn has_histories(&self) -> bool {
        self.rule.adaptive || self.rule.normalized
    }

    fn update_without_histories(&self, weights: &mut Weights, step: &Step, derivative: f32) {
        let prediction_per_step = if self.invariant { squared_norm(step) } else { 1.0 };
        let length = self.step_length(weights, step.loss, step.target(), prediction_per_step, derivative);
        let mut table = TableMut::new(&mut weights.table);
        for (hash, value) in step.terms.iter() {
            let weight = table.at(hash, step.head);
            if (*weight + length * value).is_finite() {
                *weight += length * value;
            }
        }
    }

    fn update_with_histories(&self, weights: &mut Weights, step: Step, derivative: f32) {
        let rule = self.rule;
        let input = rate_input(&step, derivative);
        if input.squared_derivative == 0.0 {
            return;
        }
        let sums =
            dispatch!(step.level, simd => step.rates.begin_update(simd, rule, weights.with_states(), input));
        let length = self.normalized_step(weights, step.loss, step.target(), sums, derivative);
        dispatch!(step.level, simd => step.rates.finish_update(simd, weights.with_states(), input.terms, length));
    }

    /// Adds an example to its head's normalizer, and returns `length * normalizer`.
    #[inline]
    fn normalized_step(
        &self,
        weights: &mut Weights,
        loss: &dyn Loss,
        target: HeadTarget,
        sums: RateSums,
        derivative: f32,
    ) -> f32 {
        let totals = &mut weights.normalizers[target.head as usize];
        let normalizer = self.update_normalizer(totals, sums, target.importance);
        self.step_length(weights, loss, target, sums.prediction_per_step * normalizer, derivative)
            * normalizer
    }

    /// How far to move along the example, when a step of 1 moves the prediction by `prediction_per_step`. It also
    /// adds this step's penalties to those that are pending.
    fn step_length(
        &self,
        weights: &mut Weights,
        loss: &dyn Loss,
        target: HeadTarget,
        prediction_per_step: f32,
        derivative: f32,
    ) -> f32 {
        let rate = self.shared_rate(weights, target.importance);
        let mut length = if self.invariant {
            loss.invariant_step(target.prediction, target.label, rate, prediction_per_step)
        } else {
            -derivative * rate
        };
        if (self.l1 > 0.0 || self.l2 > 0.0) && length.abs() > 1e-8 && length.is_finite() {
            // The penalties grow by the rate at which plain descent would have made this step.
            let plain_rate =
                if derivative.abs() > 1e-8 { f64::from(-length) / f64::from(derivative) } else { 0.0 };
            weights.l2_scale *= 1.0 - self.l2 * plain_rate;
            weights.l1_penalty += self.l1 * plain_rate;
            length /= weights.l2_scale as f32;
        }
        if length.is_nan() { 0.0 } else { length }
    }

    /// The rate that all weights share. Under the adaptive rule their own rates shrink, so this one does not.
    fn shared_rate(&self, weights: &Weights, importance: f32) -> f32 {
        if self.rule.adaptive {
            self.step_size * weights.decay * importance
        } else {
            self.scheduled_rate(weights, importance)
        }
    }

    /// A rate that shrinks with `time^(-power_t)`.
    fn scheduled_rate(&self, weights: &Weights, importance: f32) -> f32 {
        let time = (weights.time + f64::from(importance)) as f32;
        self.step_size * weights.decay * importance * math::powf(time, -self.rule.power_t)
    }

    /// Adds an example to `totals`, and returns the normalizer: `mean_squared_norm^(power_t - 1)`. At a `power_t` of
    /// 0.5, a rule that is not adaptive has `1 / mean_squared_norm`.
    fn update_normalizer(&self, totals: &mut NormalizerSums, example: RateSums, importance: f32) -> f32 {
        if !self.rule.normalized {
            return 1.0;
        }
        totals.add(example.squared_norm, importance);
        let inverse_mean = totals.weight as f32 / totals.squares as f32;
        if self.rule.power_t != 0.5 {
            math::powf(inverse_mean, 1.0 - self.rule.power_t)
        } else if self.rule.adaptive {
            sqrtf(inverse_mean)
        } else {
            inverse_mean
        }
    }
}

#[inline(always)]
fn rate_input<'a>(step: &Step<'a>, derivative: f32) -> RateInput<'a> {
    RateInput {
        terms: step.terms,
        head: step.head,
        squared_derivative: step.importance * (derivative * derivative),
    }
}

/// The sum of the terms' squared values.
fn squared_norm(step: &Step) -> f32 {
    step.terms.iter().map(|(_, value)| value * value).sum()
}
