//! The loops of `--auto`, whose weights have a Gaussian posterior: a variance as well as a mean.

use fearless_simd::{f32x8, prelude::*};

use super::{Lanes, sum_lanes};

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
