//! The loops of `--auto`, whose weights have a variance as well as a mean.

use fearless_simd::{f32x8, prelude::*};

use super::{LANES, Table, total};

/// One vector's worth of a dense list.
pub(crate) type Lanes = [f32; LANES];

/// The inner product, over the shorter list.
#[inline(always)]
pub(crate) fn inner<S: Simd>(simd: S, left: &[Lanes], right: &[Lanes]) -> f32 {
    let mut sum = f32x8::splat(simd, 0.0);
    for (left, right) in left.iter().zip(right) {
        sum += f32x8::from_slice(simd, left) * f32x8::from_slice(simd, right);
    }
    total(sum.to_array())
}

/// Adds `part` times `factor` to `sum`.
#[inline(always)]
pub(crate) fn add_scaled<S: Simd>(simd: S, sum: &mut [Lanes], part: &[Lanes], factor: f32) {
    for (sum, part) in sum.iter_mut().zip(part) {
        *sum = (f32x8::from_slice(simd, sum) + f32x8::from_slice(simd, part) * factor).to_array();
    }
}

/// Sets `column` to `keep` of itself less `take` of `gain`, and adds `give` of the old column to `gain`.
#[inline(always)]
pub(crate) fn rotate<S: Simd>(
    simd: S,
    column: &mut [Lanes],
    gain: &mut [Lanes],
    [keep, take, give]: [f32; 3],
) {
    for (column, gain) in column.iter_mut().zip(gain) {
        let (old, sum) = (f32x8::from_slice(simd, column), f32x8::from_slice(simd, gain));
        *column = (old * keep - sum * take).to_array();
        *gain = (sum + old * give).to_array();
    }
}

/// [`LANES`] features of a context. Padding has a value of 0.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Factors {
    pub keys: [u32; LANES],
    pub values: Lanes,
    /// Each feature's factor in the prior variance of its crosses.
    pub priors: Lanes,
}

/// The mean and the variance of the summed crosses of a context with the feature `key`, whose factor in their
/// prior variance is `prior`. The table holds each cross's precision, and its estimate times that.
#[inline(always)]
pub(crate) fn moments<S: Simd>(
    simd: S,
    table: Table<[f32; 2]>,
    context: &[Factors],
    key: u32,
    prior: f32,
    widest: f32,
) -> [f32; 2] {
    let (mut mean, mut variance) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 0.0));
    for factors in context {
        // Spelled out, since a build for size would keep a loop.
        let [a, b, c, d, e, f, g, h] = factors.keys;
        let cell = |other: u32| table.get(other ^ key, 0);
        let cells = [cell(a), cell(b), cell(c), cell(d), cell(e), cell(f), cell(g), cell(h)];
        let (low, high) = cells.as_flattened().split_at(LANES);
        let (precision, weighted) = f32x8::from_slice(simd, low).deinterleave(f32x8::from_slice(simd, high));
        let values = f32x8::from_slice(simd, &factors.values);
        let prior = (f32x8::from_slice(simd, &factors.priors) * prior).min(widest);
        let share = prior / (precision * prior + 1.0) * values;
        mean += share * weighted;
        variance += share * values;
    }
    [total(mean.to_array()), total(variance.to_array())]
}
