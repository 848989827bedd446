//! Exponentials and logarithms of whole vectors.

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};

/// Returns e^x to within 3e-7 of its size. Beyond ±40 it stays level, which keeps slow subnormal numbers out of the
/// sums. NaN stays NaN.
///
/// With x = n ln 2 + r for a whole n, e^x = 2^n e^r, and e^r is its Taylor series up to r⁶.
#[inline(always)]
pub(crate) fn exp<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    /// 1.5 · 2²³. Adding it rounds to a whole number, which is then in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    /// The leading bits of ln 2, so few that their multiples are exact.
    const LN_2_HIGH: f32 = 0.693_359_4;
    /// The rest of ln 2.
    const LN_2_LOW: f32 = -2.121_944_4e-4;
    let limit = f32x8::splat(x.simd, 40.0);
    let x = x.abs().simd_gt(limit).select(limit.copysign(x), x);
    let shifted = x * core::f32::consts::LOG2_E + ROUNDER;
    let n = shifted - ROUNDER;
    let r = x - n * LN_2_HIGH - n * LN_2_LOW;
    let square = r * r;
    let high = (r * (1.0 / 120.0) + 1.0 / 24.0) + square * (1.0 / 720.0);
    let series = (r + 1.0) + square * ((r * (1.0 / 6.0) + 0.5) + square * high);
    let power: u32x8<S> = (shifted.bitcast::<u32x8<S>>() << 23) + 1f32.to_bits();
    series * power.bitcast::<f32x8<S>>()
}

/// Returns the logarithm of a number that is at least 1. NaN and infinity give NaN.
///
/// With x = 2^n m for an m within a factor of √2 of 1, ln x = n ln 2 + 2 atanh z, where z = (m - 1) / (m + 1). The
/// second term is its Taylor series up to z⁷.
#[inline(always)]
pub(crate) fn ln<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    let bits: i32x8<S> = x.bitcast();
    let n: i32x8<S> = (bits - core::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let m: f32x8<S> = (bits - (n << 23)).bitcast();
    let z = (m - 1.0) / (m + 1.0);
    let square = z * z;
    let series = z * (((square * (2.0 / 7.0) + 2.0 / 5.0) * square + 2.0 / 3.0) * square + 2.0);
    // The last term passes on a NaN.
    n.to_float::<f32x8<S>>() * core::f32::consts::LN_2 + series + x * 0.0
}
