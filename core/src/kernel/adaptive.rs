//! Per-weight step sizes: Adagrad, normalized by each feature's largest value.
//!
//! Two terms of one example may share a weight. So histories are read and written one term at a time, which
//! is cheap, and the square roots and divisions, which are not, run on whole vectors in between.

use alloc::vec::Vec;

use fearless_simd::{f32x8, prelude::*};

use super::{LANES, Padded, slot};

/// A weight's sum of squared gradients, and its feature's largest magnitude.
pub(crate) type History = [f32; 2];

/// Smaller values count as this, whose square is the smallest normal float.
pub(super) const SMALLEST: f32 = 1.084_202e-19;

#[derive(Debug, Clone, Copy)]
pub(crate) struct RateRule {
    pub adaptive: bool,
    pub normalized: bool,
    pub power_t: f32,
}

impl RateRule {
    /// A weight's share of the step.
    #[inline]
    pub fn rate(&self, [squares, scale]: History) -> f32 {
        let mut rate = 1.0;
        if self.power_t == 0.5 {
            if self.adaptive {
                rate = 1.0 / libm::sqrtf(squares);
            }
            if self.normalized {
                let inverse = 1.0 / scale;
                rate *= if self.adaptive { inverse } else { inverse * inverse };
            }
        } else {
            if self.adaptive {
                rate = libm::powf(squares, -self.power_t);
            }
            if self.normalized {
                rate *= libm::powf(scale * scale, self.power_t - 1.0);
            }
        }
        rate
    }

    /// What a weight is multiplied by when its feature's scale grows, as if it had always been that large.
    pub fn rescale(&self, old: f32, new: f32) -> f32 {
        let ratio = old / new;
        match (self.power_t == 0.5, self.adaptive) {
            (true, true) => ratio,
            (true, false) => ratio * ratio,
            (false, _) => libm::powf(ratio * ratio, 1.0 - self.power_t),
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

/// Each term's history as it was just after that term was recorded, and the rate that follows from it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Rates {
    histories: Vec<History>,
    rates: Vec<[f32; LANES]>,
}

impl Rates {
    /// Adds an example, whose loss has this squared slope, to its weights' histories.
    #[inline(always)]
    pub fn record(
        &mut self,
        rule: RateRule,
        table: (&mut [f32], &mut [History]),
        offset: u32,
        terms: Padded,
        squared_slope: f32,
    ) {
        let (weights, histories) = table;
        assert!(!histories.is_empty());
        for ((hash, value), seen) in terms.iter().zip(self.room_for(terms)) {
            let slot = slot(hash, offset, histories.len());
            let old = histories[slot];
            *seen = extended(old, value, squared_slope);
            histories[slot] = *seen;
            // One test and not two: a first sighting is common and cannot be predicted, and growth is rare.
            if (old[1].to_bits().wrapping_sub(1) < seen[1].to_bits() - 1) & rule.normalized {
                weights[slot] *= rule.rescale(old[1], seen[1]);
            }
        }
    }

    /// As [`Self::record`], but leaves the histories as they are.
    #[inline(always)]
    pub fn suppose(&mut self, histories: &[History], offset: u32, terms: Padded, squared_slope: f32) {
        assert!(!histories.is_empty());
        for ((hash, value), seen) in terms.iter().zip(self.room_for(terms)) {
            *seen = extended(histories[slot(hash, offset, histories.len())], value, squared_slope);
        }
    }

    /// Works out the rates of the terms just recorded.
    #[inline(always)]
    pub fn compute<S: Simd>(&mut self, simd: S, rule: RateRule, terms: Padded) -> RateSums {
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let (mut norm, mut movement) = (zero, zero);
        let histories = self.histories.as_chunks::<LANES>().0;
        for ((values, histories), rates) in terms.values.iter().zip(histories).zip(&mut self.rates) {
            let (low, high) = histories.as_flattened().split_at(LANES);
            let (squares, scale) = f32x8::from_slice(simd, low).deinterleave(f32x8::from_slice(simd, high));
            let size = f32x8::from_slice(simd, values).abs();
            // Padding has the value 0, and must add nothing.
            let size = size.simd_gt(zero).select(size.max(SMALLEST), zero);
            let inverse = one / scale;
            let rate = match (rule.power_t == 0.5, rule.adaptive, rule.normalized) {
                (true, true, true) => one / squares.sqrt() * inverse,
                (true, true, false) => one / squares.sqrt(),
                (true, false, _) => inverse * inverse,
                (false, ..) => f32x8::from_fn(simd, |lane| rule.rate(histories[lane])),
            };
            rate.store_slice(rates);
            let relative = (size * inverse).min(one);
            norm += relative * relative;
            movement += size * size * rate;
        }
        let total = |lanes: f32x8<S>| {
            let [a, b, c, d, e, f, g, h] = lanes.to_array();
            ((a + e) + (c + g)) + ((b + f) + (d + h))
        };
        RateSums { norm: total(norm), movement: total(movement) }
    }

    /// Moves each weight by `step` times its value and its rate.
    #[inline(always)]
    pub fn apply(
        &self,
        rule: RateRule,
        table: (&mut [f32], &[History]),
        offset: u32,
        terms: Padded,
        step: f32,
    ) {
        let (weights, histories) = table;
        let histories = &histories[..weights.len()];
        assert!(!weights.is_empty());
        for (((hash, value), seen), rate) in terms.iter().zip(&self.histories).zip(self.rates.as_flattened())
        {
            let slot = slot(hash, offset, weights.len());
            // A later term with the same weight has changed the history, and with it the rate.
            let is_current = bytemuck::cast::<_, u64>(histories[slot]) == bytemuck::cast::<_, u64>(*seen);
            let rate = if is_current { *rate } else { shared_rate(rule, histories[slot]) };
            let moved = weights[slot] + step * (value * rate);
            // A cross can overflow, and a tiny feature's rate too. The weight then stays as it is.
            if moved.is_finite() {
                weights[slot] = moved;
            }
        }
    }

    #[inline(always)]
    fn room_for(&mut self, terms: Padded) -> &mut [History] {
        let padded = terms.values.len() * LANES;
        if self.histories.len() < padded {
            self.histories.resize(padded, History::default());
            self.rates.resize(terms.values.len(), [0.0; LANES]);
        }
        if let Some(last) = self.histories[..padded].last_chunk_mut::<LANES>() {
            *last = [[1.0; 2]; LANES];
        }
        &mut self.histories
    }
}

#[inline(always)]
pub(super) fn extended([squares, scale]: History, value: f32, squared_slope: f32) -> History {
    // Comparisons in this form are one instruction on every target; `f32::max` is not.
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    let size = larger(value.abs(), SMALLEST);
    [squares + squared_slope * (size * size), larger(size, scale)]
}

#[cold]
fn shared_rate(rule: RateRule, history: History) -> f32 {
    rule.rate(history)
}
