//! The loops of `--auto`, whose weights have a Gaussian posterior: a variance as well as a mean.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{f32x8, prelude::*};

use super::{LANES, Lanes, Table, sum_lanes};

/// The dot product of two dense vectors, over the shorter one.
#[inline(always)]
pub(crate) fn dense_dot<S: Simd>(simd: S, left: &[Lanes], right: &[Lanes]) -> f32 {
    let mut sum = f32x8::splat(simd, 0.0);
    for (left, right) in left.iter().zip(right) {
        sum += f32x8::from_slice(simd, left) * f32x8::from_slice(simd, right);
    }
    sum_lanes(sum.to_array())
}

/// Adds `addend` times `factor` to `sum`.
#[inline(always)]
pub(crate) fn add_scaled<S: Simd>(simd: S, sum: &mut [Lanes], addend: &[Lanes], factor: f32) {
    for (sum, addend) in sum.iter_mut().zip(addend) {
        *sum = (f32x8::from_slice(simd, sum) + f32x8::from_slice(simd, addend) * factor).to_array();
    }
}

/// The coefficients of [`rotate`].
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rotation {
    pub column_scale: f32,
    pub gain_to_column: f32,
    pub column_to_gain: f32,
}

/// One column's step of a square root Kalman filter. Both right sides use the old values:
///
/// ```text
/// column = column_scale * column - gain_to_column * gain
/// gain   = gain + column_to_gain * column
/// ```
#[inline(always)]
pub(crate) fn rotate<S: Simd>(simd: S, column: &mut [Lanes], gain: &mut [Lanes], rotation: Rotation) {
    for (column, gain) in column.iter_mut().zip(gain) {
        let old_column = f32x8::from_slice(simd, column);
        let old_gain = f32x8::from_slice(simd, gain);
        *column = (old_column * rotation.column_scale - old_gain * rotation.gain_to_column).to_array();
        *gain = (old_gain + old_column * rotation.column_to_gain).to_array();
    }
}

/// What the data says of one weight, as the natural parameters of a Gaussian.
///
/// Under a prior of mean 0 and variance `v`, the posterior has the variance `v / (precision * v + 1)`, and its mean is
/// that variance times `weighted_mean`.
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Likelihood {
    pub precision: f32,
    /// The data's own estimate of the weight, times `precision`.
    pub weighted_mean: f32,
}

/// The mean and the variance of a Gaussian.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Moments {
    pub mean: f32,
    pub variance: f32,
}

/// [`LANES`] terms of a context. Padding has a value of 0.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct ContextLanes {
    pub hashes: [u32; LANES],
    pub values: Lanes,
    /// Each term's factor in the prior variance of its crosses.
    pub prior_factors: Lanes,
}

/// The posterior of `sum(weight * value)` over the crosses of a context with one other term, whose weights are taken
/// to be independent.
///
/// A cross's hash is the context term's XOR `hash`. Its prior variance is the context term's factor times
/// `prior_factor`, up to `max_prior`.
#[inline(always)]
pub(crate) fn cross_moments<S: Simd>(
    simd: S,
    table: Table<Likelihood>,
    context: &[ContextLanes],
    hash: u32,
    prior_factor: f32,
    max_prior: f32,
) -> Moments {
    let mut mean = f32x8::splat(simd, 0.0);
    let mut variance = f32x8::splat(simd, 0.0);
    for lanes in context {
        // Spelled out, since a build for size would keep a loop.
        let [a, b, c, d, e, f, g, h] = lanes.hashes;
        let get = |other: u32| table.get(other ^ hash, 0);
        let likelihoods = [get(a), get(b), get(c), get(d), get(e), get(f), get(g), get(h)];
        let [low, high]: &[Lanes; 2] = bytemuck::cast_ref(&likelihoods);
        let (precision, weighted_mean) =
            f32x8::from_slice(simd, low).deinterleave(f32x8::from_slice(simd, high));
        let values = f32x8::from_slice(simd, &lanes.values);
        let prior = (f32x8::from_slice(simd, &lanes.prior_factors) * prior_factor).min(max_prior);
        let variance_times_value = prior / (precision * prior + 1.0) * values;
        mean += variance_times_value * weighted_mean;
        variance += variance_times_value * values;
    }
    Moments { mean: sum_lanes(mean.to_array()), variance: sum_lanes(variance.to_array()) }
}
