//! Per-weight step sizes: AdaGrad, normalized by each feature's largest value.
//!
//! For a term with the value `x`, in an example whose loss has the derivative `g`:
//!
//! ```text
//! squared_gradients += importance * (g * x)^2
//! scale              = max(scale, |x|)
//! rate               = squared_gradients^(-power_t) * scale^(2 * (power_t - 1))
//! weight            += step * rate * x
//! ```
//!
//! The rate has its first factor only if the rule is adaptive, and its second only if it is normalized. A rule that is
//! not adaptive has `1 / scale^2` at the usual `power_t` of 0.5.
//!
//! An update copies its weights' histories out of the table, works on whole vectors, and copies them back. Two
//! terms of one example may share a weight, and the later must then start from what the earlier left. To find them,
//! a history that is out is replaced in the table by a [`Marker`] of the term that has it.

use alloc::vec::Vec;

use bytemuck::{Pod, Zeroable, cast_slice_mut};
use fearless_simd::{f32x8, prelude::*};

use super::{LANES, Lanes, PaddedTerms, Slots, Table, WeightsAndStates, sum_lanes};
use crate::util::math;

/// Smaller values count as this, whose square is the smallest normal float.
pub(super) const MIN_MAGNITUDE: f32 = 1.084_202e-19;

/// More terms than this are summed one after another, as Vowpal Wabbit sums them. The rounding of so long a
/// sum of positive terms depends on their order enough to change the step in its fourth digit.
pub(crate) const MAX_TERMS_IN_LANES: usize = 4096;

/// The state from which one weight's rate follows.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct History {
    pub squared_gradients: f32,
    /// The largest magnitude that the weight's feature has had.
    pub scale: f32,
}

/// How a weight's rate follows from its [`History`].
#[derive(Debug, Clone, Copy)]
pub(crate) struct RateRule {
    pub adaptive: bool,
    pub normalized: bool,
    pub power_t: f32,
}

/// What an example adds to its weights' histories.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RateInput<'a> {
    pub terms: PaddedTerms<'a>,
    pub head: u32,
    /// The square of the loss's derivative, times the example's importance.
    pub squared_derivative: f32,
}

/// Sums over an example's terms.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct RateSums {
    /// `sum((x / scale)^2)`: the squared norm of the normalized example.
    pub squared_norm: f32,
    /// `sum(rate * x^2)`: how far a step of 1 moves the prediction.
    pub prediction_per_step: f32,
}

/// The working memory of one update.
#[derive(Debug, Clone, Default)]
pub(crate) struct RateBuffers {
    /// Each term's history as it found it, and after [`Self::compute_rates`] as it leaves it.
    histories: Vec<[History; LANES]>,
    rates: Vec<Lanes>,
    /// Those among `slots`.
    collisions: Vec<Collision>,
    slots: Slots,
}

/// The positions of a term and of the next one that has the same weight.
#[derive(Debug, Clone, Copy)]
struct Collision {
    earlier: usize,
    later: usize,
}

/// What stands in the table for a [`History`] that has been copied out.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Marker {
    _unused: u32,
    /// The position of a term that has this weight.
    term: u32,
}

impl RateBuffers {
    /// Takes the histories out of the table, adds an example to them, and works out its rates. The table is not whole
    /// until [`Self::finish_update`] has put them back.
    #[inline(always)]
    pub fn begin_update<S: Simd>(
        &mut self,
        simd: S,
        rule: RateRule,
        table: WeightsAndStates<History>,
        input: RateInput,
    ) -> RateSums {
        let WeightsAndStates { weights, states: histories } = table;
        self.prepare(input.terms);
        let has_new_slots = self.slots.fill(input.terms, input.head, weights.len());
        // As eight bytes, a history is copied by one instruction.
        let copies: &mut [[u8; 8]] = cast_slice_mut(self.histories.as_flattened_mut());
        let originals: &mut [[u8; 8]] = cast_slice_mut(histories);
        self.slots.visit(weights, originals, copies.iter_mut(), |_, original, copy| *copy = *original);
        // Dense vectors have the same terms in every example, and so do the heads of one example.
        if has_new_slots {
            self.collisions.clear();
            // Loads that sometimes follow a store to their address are made to wait for it. So the markers are
            // written in one loop, and read in another.
            let markers: &mut [Marker] = cast_slice_mut(histories);
            let mut differences = 0;
            self.slots.visit(weights, markers, 0.., |_, marker, term| marker.term = term);
            self.slots.visit(weights, markers, 0.., |_, marker, term: u32| differences |= marker.term ^ term);
            if differences != 0 {
                self.list_collisions(markers, input.terms.len);
            }
        }
        if !self.collisions.is_empty() {
            self.resolve_collisions(input);
        }
        let slots = core::mem::take(&mut self.slots);
        let mut rescale = |term, factor| weights[slots.get(term)] *= factor;
        let sums = self.compute_rates(simd, rule, input, &mut rescale);
        self.slots = slots;
        sums
    }

    /// Puts the histories back, and moves each weight by `step` times its value and its latest rate.
    #[inline(always)]
    pub fn finish_update<S: Simd>(
        &mut self,
        simd: S,
        table: WeightsAndStates<History>,
        terms: PaddedTerms,
        step: f32,
    ) {
        for &Collision { earlier, later } in self.collisions.iter().rev() {
            self.rates.as_flattened_mut()[earlier] = self.rates.as_flattened()[later];
        }
        // Each rate is replaced by its weight's change. A cross can overflow, and a tiny feature's rate too. The
        // weight then stays as it is.
        for (values, rates) in terms.values.iter().zip(&mut self.rates) {
            let changes = f32x8::from_slice(simd, values) * f32x8::from_slice(simd, rates) * step;
            changes.is_finite().select(changes, f32x8::splat(simd, 0.0)).store_slice(rates);
        }
        let results = self.histories.as_flattened().iter().zip(self.rates.as_flattened());
        self.slots.visit(table.weights, table.states, results, |weight, history, (new_history, change)| {
            let new_weight = *weight + change;
            let new_history = *new_history;
            *weight = new_weight;
            *history = new_history;
        });
    }

    /// What [`Self::begin_update`] would return if no terms shared a weight. It changes no table.
    #[inline(always)]
    pub fn preview<S: Simd>(
        &mut self,
        simd: S,
        rule: RateRule,
        histories: &[History],
        input: RateInput,
    ) -> RateSums {
        let histories = Table::new(histories);
        self.prepare(input.terms);
        for ((hash, _), copy) in input.terms.iter().zip(self.histories.as_flattened_mut()) {
            *copy = histories.get(hash, input.head);
        }
        self.compute_rates(simd, rule, input, &mut |_, _| {})
    }

    /// Makes room for `terms`, and gives their padding a history whose rate is finite.
    #[inline(always)]
    fn prepare(&mut self, terms: PaddedTerms) {
        let vectors = terms.values.len();
        if self.rates.len() < vectors {
            self.histories.resize(vectors, Default::default());
            self.rates.resize(vectors, Default::default());
        }
        if let Some(last) = self.histories[..vectors].last_mut() {
            *last = [History { squared_gradients: 1.0, scale: 1.0 }; LANES];
        }
    }

    /// Lists the terms that share their weight with an earlier one.
    ///
    /// Each marker starts at the last term that has its weight, and is then moved along all those terms in order.
    #[inline(never)]
    fn list_collisions(&mut self, markers: &mut [Marker], terms: usize) {
        for later in 0..terms {
            let marker = &mut markers[self.slots.get(later)];
            let earlier = core::mem::replace(&mut marker.term, later as u32) as usize;
            if earlier < later {
                self.collisions.push(Collision { earlier, later });
            }
        }
    }

    /// Gives each term that shares its weight with an earlier one the history that the earlier one will leave.
    #[inline(never)]
    fn resolve_collisions(&mut self, input: RateInput) {
        let histories = self.histories.as_flattened_mut();
        let values = input.terms.values.as_flattened();
        for &Collision { earlier, later } in &self.collisions {
            let History { squared_gradients, scale } = histories[earlier];
            let magnitude = values[earlier].abs();
            let magnitude = if magnitude > 0.0 { magnitude.max(MIN_MAGNITUDE) } else { 0.0 };
            histories[later] = History {
                squared_gradients: squared_gradients + magnitude * magnitude * input.squared_derivative,
                scale: scale.max(magnitude),
            };
        }
    }

    /// Adds the example to the histories that its terms found, and works out the rates. `rescale` is called with the
    /// position of each term whose scale has grown, and the factor for its weight.
    #[inline(always)]
    fn compute_rates<S: Simd>(
        &mut self,
        simd: S,
        rule: RateRule,
        input: RateInput,
        rescale: &mut dyn FnMut(usize, f32),
    ) -> RateSums {
        let RateInput { terms, squared_derivative, .. } = input;
        let zero = f32x8::splat(simd, 0.0);
        let one = f32x8::splat(simd, 1.0);
        let is_default = rule.is_default();
        let mut squared_norm = zero;
        let mut prediction_per_step = zero;
        let sums_in_lanes = terms.len <= MAX_TERMS_IN_LANES;
        let mut in_order = RateSums { squared_norm: 0.0, prediction_per_step: 0.0 };
        let buffers = self.histories.iter_mut().zip(&mut self.rates);
        for ((vector, values), (histories, rates)) in terms.values.iter().enumerate().zip(buffers) {
            let [low, high]: &mut [Lanes; 2] = bytemuck::cast_mut(histories);
            let (old_squares, old_scale) =
                f32x8::from_slice(simd, low).deinterleave(f32x8::from_slice(simd, high));
            let magnitude = magnitudes(simd, values);
            let squares = old_squares + magnitude * magnitude * squared_derivative;
            let scale = old_scale.max(magnitude);
            let (new_low, new_high) = squares.interleave(scale);
            new_low.store_slice(low);
            new_high.store_slice(high);

            let grown = magnitude.simd_gt(old_scale) & old_scale.simd_gt(zero);
            if grown.any_true() && rule.normalized {
                let ratios = (old_scale / scale).to_array();
                rule.rescale_lanes(grown.to_bitmask(), vector * LANES, ratios, rescale);
            }

            let rate;
            let inverse_scale;
            if is_default {
                (rate, inverse_scale) = default_rate(squares, scale);
            } else {
                inverse_scale = one / scale;
                rate = if rule.power_t != 0.5 {
                    f32x8::from_slice(simd, &rule.rates_at_any_power(histories))
                } else if rule.adaptive {
                    one / squares.sqrt()
                } else {
                    inverse_scale * inverse_scale
                };
            }
            rate.store_slice(rates);
            let movements = magnitude * magnitude * rate;
            if sums_in_lanes {
                squared_norm += square_up_to_one(magnitude * inverse_scale);
                prediction_per_step += movements;
            } else {
                let is_term = magnitude.simd_gt(zero);
                let squares = is_term.select(square_up_to_one(magnitude / scale), zero).to_array();
                for (square, movement) in squares.into_iter().zip(is_term.select(movements, zero).to_array())
                {
                    in_order.squared_norm += square;
                    in_order.prediction_per_step += movement;
                }
            }
        }
        if !sums_in_lanes {
            return in_order;
        }
        RateSums {
            squared_norm: sum_lanes(squared_norm.to_array()),
            prediction_per_step: sum_lanes(prediction_per_step.to_array()),
        }
    }
}

impl RateRule {
    /// Whether this is the rule that no flag has changed.
    #[inline(always)]
    pub fn is_default(&self) -> bool {
        self.adaptive & self.normalized & (self.power_t == 0.5)
    }

    /// What a weight is multiplied by when its feature's scale grows, as if it had always been that large.
    /// `ratio` is the old scale over the new.
    pub fn rescale_factor(&self, ratio: f32) -> f32 {
        if self.power_t != 0.5 {
            math::powf(ratio * ratio, 1.0 - self.power_t)
        } else if self.adaptive {
            ratio
        } else {
            ratio * ratio
        }
    }

    /// Each weight's rate, by the general formula.
    #[inline(never)]
    pub(super) fn rates_at_any_power(&self, histories: &[History; LANES]) -> Lanes {
        histories.map(|History { squared_gradients, scale }| {
            let adaptive = if self.adaptive { math::powf(squared_gradients, -self.power_t) } else { 1.0 };
            let normalized =
                if self.normalized { math::powf(scale * scale, self.power_t - 1.0) } else { 1.0 };
            adaptive * normalized
        })
    }

    /// Calls `rescale` for each lane that has a bit in `lanes`. Lane 0 is the term at `first_term`.
    #[inline(never)]
    fn rescale_lanes(
        &self,
        mut lanes: u64,
        first_term: usize,
        ratios: Lanes,
        rescale: &mut dyn FnMut(usize, f32),
    ) {
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % LANES;
            rescale(first_term + lane, self.rescale_factor(ratios[lane]));
            lanes &= lanes - 1;
        }
    }
}

/// The rate under the default rule, and `1 / scale`. One division serves for both.
#[inline(always)]
pub(super) fn default_rate<S: Simd, V: SimdFloat<S, Element = f32>>(
    squared_gradients: V,
    scale: V,
) -> (V, V) {
    let root = squared_gradients.sqrt();
    let rate = V::splat(scale.token(), 1.0) / (root * scale);
    (rate, rate * root)
}

/// The square of a value over its scale. Where that has overflowed, the value is taken to be at its scale.
#[inline(always)]
pub(super) fn square_up_to_one<S: Simd, V: SimdFloat<S, Element = f32>>(normalized: V) -> V {
    normalized.simd_lt(1.0).select(normalized * normalized, V::splat(normalized.token(), 1.0))
}

/// The magnitudes of `values`, raised to [`MIN_MAGNITUDE`]. Padding stays 0, and so adds nothing.
#[inline(always)]
pub(super) fn magnitudes<S: Simd>(simd: S, values: &Lanes) -> f32x8<S> {
    let magnitude = f32x8::from_slice(simd, values).abs();
    magnitude.simd_gt(0.0).select(magnitude.max(MIN_MAGNITUDE), f32x8::splat(simd, 0.0))
}
