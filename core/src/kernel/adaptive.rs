//! Per-weight step sizes: Adagrad, normalized by each feature's largest value.
//!
//! An update copies its weights' histories out of the table, works on whole vectors, and copies them back. Two
//! terms of one example may share a weight, and the later must then start from what the earlier left. So a
//! history that is out is replaced in the table by a note of which term has it.

use alloc::vec::Vec;

use fearless_simd::{f32x8, prelude::*};

use super::{LANES, Padded, Slots, Table, total};
use crate::util::math;

/// A weight's sum of squared gradients, and its feature's largest magnitude.
pub(crate) type History = [f32; 2];

/// Smaller values count as this, whose square is the smallest normal float.
pub(super) const SMALLEST: f32 = 1.084_202e-19;

/// More terms than this are summed one after another, as Vowpal Wabbit sums them. The rounding of so long a
/// sum of positive terms depends on their order enough to change the step in its fourth digit.
pub(super) const MOST_IN_LANES: usize = 4096;

#[derive(Debug, Clone, Copy)]
pub(crate) struct RateRule {
    pub adaptive: bool,
    pub normalized: bool,
    pub power_t: f32,
}

impl RateRule {
    #[inline(always)]
    pub fn is_default(&self) -> bool {
        self.adaptive & self.normalized & (self.power_t == 0.5)
    }

    /// Each weight's share of the step, for any power.
    #[inline(never)]
    pub(super) fn rates(&self, histories: &[History; LANES]) -> [f32; LANES] {
        histories.map(|[squares, scale]| {
            let adapted = if self.adaptive { math::powf(squares, -self.power_t) } else { 1.0 };
            adapted * if self.normalized { math::powf(scale * scale, self.power_t - 1.0) } else { 1.0 }
        })
    }

    #[inline(never)]
    fn rescale_lanes(
        &self,
        mut lanes: u64,
        first: usize,
        ratios: [f32; LANES],
        rescale: &mut dyn FnMut(usize, f32),
    ) {
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % LANES;
            rescale(first + lane, self.rescale(ratios[lane]));
            lanes &= lanes - 1;
        }
    }

    /// What a weight is multiplied by when its feature's scale grows, as if it had always been that large.
    /// `ratio` is the old scale over the new.
    pub fn rescale(&self, ratio: f32) -> f32 {
        match (self.power_t == 0.5, self.adaptive) {
            (true, true) => ratio,
            (true, false) => ratio * ratio,
            (false, _) => math::powf(ratio * ratio, 1.0 - self.power_t),
        }
    }
}

/// Sums over an example's terms.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct RateSums {
    /// Of squared values over squared scales.
    pub norm: f32,
    /// Of squared values times rates: how far a unit step moves the prediction.
    pub movement: f32,
}

/// The working memory of one update.
#[derive(Debug, Clone, Default)]
pub(crate) struct Rates {
    /// Each term's history as it found it, and from [`Self::compute`] on as it left it.
    histories: Vec<[History; LANES]>,
    rates: Vec<[f32; LANES]>,
    /// The terms that share a weight, each with the next that does.
    links: Vec<[usize; 2]>,
    slots: Slots,
    /// Whether it is known that the terms share no weight, so that no notes are needed. Its owner clears this
    /// when the terms change.
    pub are_distinct: bool,
}

impl Rates {
    /// Takes out the histories, adds an example whose loss has this squared slope, and works out its rates.
    /// The table is not whole until [`Self::apply`] has put them back.
    #[inline(always)]
    pub fn record<S: Simd>(
        &mut self,
        simd: S,
        rule: RateRule,
        table: (&mut [f32], &mut [History]),
        offset: u32,
        terms: Padded,
        squared_slope: f32,
    ) -> RateSums {
        let (weights, histories) = table;
        self.start(terms);
        self.slots.fill(terms, offset, weights.len());
        // As one integer, a history is copied by one instruction.
        let found: &mut [[u8; 8]] = bytemuck::cast_slice_mut(self.histories.as_flattened_mut());
        let tables = (&mut *weights, bytemuck::cast_slice_mut::<_, [u8; 8]>(histories));
        self.slots.visit(tables, found.iter_mut(), |_, history, found| *found = *history);
        if !self.are_distinct {
            // Loads that sometimes follow a store to their address are made to wait for it. So notes get loops of their own.
            let (notes, mut differences): (&mut [[u32; 2]], _) = (bytemuck::cast_slice_mut(histories), 0);
            self.slots.visit((weights, notes), 0.., |_, note, term| note[1] = term);
            self.slots.visit((weights, notes), 0.., |_, note, term: u32| differences |= note[1] ^ term);
            self.are_distinct = differences == 0;
            if !self.are_distinct {
                self.link_terms(notes, terms, squared_slope);
            }
        }
        let slots = core::mem::take(&mut self.slots);
        let sums = self.compute(simd, rule, terms, squared_slope, &mut |term, factor| {
            weights[slots.get(term)] *= factor
        });
        self.slots = slots;
        sums
    }

    /// Gives each term that shares its weight with an earlier one the history that that will leave. Each weight's note
    /// names the last term that has it, and is then moved along them.
    #[inline(never)]
    fn link_terms(&mut self, notes: &mut [[u32; 2]], terms: Padded, squared_slope: f32) {
        let (found, values) = (self.histories.as_flattened_mut(), terms.values.as_flattened());
        for later in 0..terms.len {
            let earlier = core::mem::replace(&mut notes[self.slots.get(later)][1], later as u32) as usize;
            if earlier < later {
                let [squares, scale] = found[earlier];
                let size =
                    if values[earlier].abs() > 0.0 { values[earlier].abs().max(SMALLEST) } else { 0.0 };
                found[later] = [squares + size * size * squared_slope, scale.max(size)];
                self.links.push([earlier, later]);
            }
        }
    }

    /// What [`Self::record`] would return if no terms shared a weight.
    #[inline(always)]
    pub fn suppose<S: Simd>(
        &mut self,
        simd: S,
        rule: RateRule,
        histories: &[History],
        offset: u32,
        terms: Padded,
        squared_slope: f32,
    ) -> RateSums {
        let histories = Table::new(histories);
        self.start(terms);
        for ((hash, _), found) in terms.iter().zip(self.histories.as_flattened_mut()) {
            *found = histories.get(hash, offset);
        }
        self.compute(simd, rule, terms, squared_slope, &mut |_, _| {})
    }

    /// Puts the histories back, and moves each weight by `step` times its value and its latest rate.
    #[inline(always)]
    pub fn apply<S: Simd>(&mut self, simd: S, table: (&mut [f32], &mut [History]), terms: Padded, step: f32) {
        for &[earlier, later] in self.links.iter().rev() {
            self.rates.as_flattened_mut()[earlier] = self.rates.as_flattened()[later];
        }
        // A cross can overflow, and a tiny feature's rate too. The weight then stays as it is.
        for (values, rates) in terms.values.iter().zip(&mut self.rates) {
            let changes = f32x8::from_slice(simd, values) * f32x8::from_slice(simd, rates) * step;
            changes.is_finite().select(changes, f32x8::splat(simd, 0.0)).store_slice(rates);
        }
        let scratch = self.histories.as_flattened().iter().zip(self.rates.as_flattened());
        self.slots.visit(table, scratch, |weight, history, (left, change)| {
            (*weight, *history) = (*weight + change, *left)
        });
    }

    #[inline(always)]
    fn start(&mut self, terms: Padded) {
        let vectors = terms.values.len();
        if self.rates.len() < vectors {
            self.histories.resize(vectors, Default::default());
            self.rates.resize(vectors, Default::default());
        }
        if let Some(last) = self.histories[..vectors].last_mut() {
            *last = [[1.0; 2]; LANES];
        }
        self.links.clear();
    }

    /// Extends the histories that the terms found, and works out the rates.
    #[inline(always)]
    fn compute<S: Simd>(
        &mut self,
        simd: S,
        rule: RateRule,
        terms: Padded,
        squared_slope: f32,
        rescale: &mut dyn FnMut(usize, f32),
    ) -> RateSums {
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let (mut norm, mut movement, is_default) = (zero, zero, rule.is_default());
        let scratch = self.histories.iter_mut().zip(&mut self.rates);
        for ((vector, values), (histories, rates)) in terms.values.iter().enumerate().zip(scratch) {
            let (low, high) = histories.as_flattened_mut().split_at_mut(LANES);
            let (squares, old_scale) =
                f32x8::from_slice(simd, low).deinterleave(f32x8::from_slice(simd, high));
            let size = sizes(simd, values);
            let (squares, scale) = (squares + size * size * squared_slope, old_scale.max(size));
            let extended = squares.interleave(scale);
            extended.0.store_slice(low);
            extended.1.store_slice(high);
            let grown = size.simd_gt(old_scale) & old_scale.simd_gt(zero);
            if grown.any_true() && rule.normalized {
                rule.rescale_lanes(
                    grown.to_bitmask(),
                    vector * LANES,
                    (old_scale / scale).to_array(),
                    rescale,
                );
            }
            let (rate, inverse);
            if is_default {
                // One division serves for both.
                let root = squares.sqrt();
                rate = one / (root * scale);
                inverse = rate * root;
            } else {
                inverse = one / scale;
                rate = match (rule.power_t == 0.5, rule.adaptive) {
                    (true, true) => one / squares.sqrt(),
                    (true, false) => inverse * inverse,
                    (false, _) => f32x8::from_slice(simd, &rule.rates(histories)),
                };
            }
            rate.store_slice(rates);
            norm += relative_square(size * inverse);
            movement += size * size * rate;
        }
        if terms.len > MOST_IN_LANES {
            return self.sum_in_order(terms);
        }
        RateSums { norm: total(norm.to_array()), movement: total(movement.to_array()) }
    }

    #[inline(never)]
    fn sum_in_order(&self, terms: Padded) -> RateSums {
        let mut sums = RateSums { norm: 0.0, movement: 0.0 };
        let scratch = self.histories.as_flattened().iter().zip(self.rates.as_flattened());
        for ((_, value), ([_, scale], rate)) in
            terms.iter().zip(scratch).filter(|((_, value), _)| *value != 0.0)
        {
            let size = value.abs().max(SMALLEST);
            let relative = (size / scale).min(1.0);
            sums.norm += relative * relative;
            sums.movement += size * size * rate;
        }
        sums
    }
}

/// The square of a value over its scale. Where that has overflowed, the value is taken to be at its scale.
#[inline(always)]
fn relative_square<S: Simd>(relative: f32x8<S>) -> f32x8<S> {
    relative.simd_lt(1.0).select(relative * relative, f32x8::splat(relative.simd, 1.0))
}

/// Magnitudes, of at least [`SMALLEST`]. Padding stays 0, and so adds nothing.
#[inline(always)]
fn sizes<S: Simd>(simd: S, values: &[f32; LANES]) -> f32x8<S> {
    let size = f32x8::from_slice(simd, values).abs();
    size.simd_gt(0.0).select(size.max(SMALLEST), f32x8::splat(simd, 0.0))
}
