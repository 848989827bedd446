//! The arithmetic of learning. Exponentials and logarithms are two short series in `f64`, right to about 13 digits.
//!
//! Rounded to `f32` they are nearly always exact. Unlike a library's they do not branch on the argument's
//! size, which would be mispredicted at every event. Every model's bits depend on them.

use core::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

/// The bits of an `f64` below its exponent.
const FRACTION_BITS: u32 = 52;
/// What an `f64`'s exponent is stored with added to it.
const EXPONENT_BIAS: u64 = 1023;
/// Below this, e^x - 1 and ln(1 + x) are x as an `f32`, and adding 1 to x would lose digits.
const TINY: f32 = 1e-8;
/// Standard scores are cut off here.
const MAX_STANDARD_SCORE: f32 = 4.0;

/// The square root. Every implementation rounds it correctly, and so gives the same bits.
#[inline]
pub(crate) fn sqrtf(x: f32) -> f32 {
    // On stable Rust, libm computes it in software there.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    {
        use core::arch::wasm32::{f32x4_extract_lane, f32x4_splat, f32x4_sqrt};
        f32x4_extract_lane::<0>(f32x4_sqrt(f32x4_splat(x)))
    }
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    libm::sqrtf(x)
}

/// [`exp`] for an `f32`.
#[inline]
pub(crate) fn expf(x: f32) -> f32 {
    exp(x.into()) as f32
}

/// [`ln`] for an `f32`.
#[inline]
pub(crate) fn logf(x: f32) -> f32 {
    ln(x.into()) as f32
}

/// Raises `base`, which is 0 or more, to `power`.
#[inline]
pub(crate) fn powf(base: f32, power: f32) -> f32 {
    if power == 0.0 { 1.0 } else { exp(f64::from(power) * ln(base.into())) as f32 }
}

/// Computes e^x - 1, precisely near 0 too.
pub(crate) fn expm1f(x: f32) -> f32 {
    if x.abs() < TINY { x } else { (exp(x.into()) - 1.0) as f32 }
}

/// Computes ln(1 + x), precisely near 0 too.
pub(crate) fn log1pf(x: f32) -> f32 {
    if x.abs() < TINY { x } else { ln(1.0 + f64::from(x)) as f32 }
}

/// The base 2 logarithm of a positive number, to within 0.09: its exponent plus its fraction.
#[inline(always)]
pub(crate) fn rough_log2(x: f32) -> f32 {
    (x.to_bits() as i32 - 1f32.to_bits() as i32) as f32 / (1 << 23) as f32
}

/// The standard score of `value` among itself and `count` others that have this `mean` and `variance`. So it is 0 for a
/// first value, and sane for a second.
#[inline]
pub(crate) fn standard_score(value: f32, mean: f32, variance: f64, count: f32) -> f32 {
    let square = square(value - mean);
    let count = f64::from(count);
    let squared_score = square * count / (variance * (count + 1.0) + square + f64::MIN_POSITIVE);
    sqrtf(squared_score as f32).min(MAX_STANDARD_SCORE).copysign(value - mean)
}

/// The square as an `f64`, in which it cannot overflow.
#[inline]
pub(crate) fn square(value: f32) -> f64 {
    f64::from(value) * f64::from(value)
}

/// Scatters hashes that may be consecutive, as those of a vector's elements are.
#[inline]
pub(crate) fn scatter(index: u32) -> u32 {
    let mut hash = index.wrapping_add(0x7f4a_7c15);
    hash = (hash ^ hash >> 16).wrapping_mul(0x85eb_ca6b);
    hash = (hash ^ hash >> 13).wrapping_mul(0xc2b2_ae35);
    hash ^ hash >> 16
}

/// Computes e^x as 2^k e^r, with k = round(x / ln 2), r = x - k ln 2, and Taylor's series for e^r.
///
/// The argument is clamped to ±700, where the result is already 0 or infinite as an `f32`.
#[inline]
pub(crate) fn exp(x: f64) -> f64 {
    /// Adding this rounds to a whole number, which is then in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    /// The coefficients 1 / n!.
    const COEFFICIENTS: [f64; 12] = {
        let mut coefficients = [1.0; 12];
        let mut n = 1;
        while n < coefficients.len() {
            coefficients[n] = coefficients[n - 1] / n as f64;
            n += 1;
        }
        coefficients
    };
    let x = x.clamp(-700.0, 700.0);
    let k_in_low_bits = x * LOG2_E + ROUNDER;
    let r = x - (k_in_low_bits - ROUNDER) * LN_2;
    let two_to_the_k = f64::from_bits(k_in_low_bits.to_bits().wrapping_add(EXPONENT_BIAS) << FRACTION_BITS);
    polynomial(r, &COEFFICIENTS) * two_to_the_k
}

/// Computes ln x as k ln 2 + 2 (s + s³/3 + s⁵/5 + ...), with x = 2^k m, 1/√2 ≤ m < √2, and
/// s = (m - 1) / (m + 1).
///
/// The argument must not be subnormal. No `f32` is, once it is an `f64`.
#[inline]
pub(crate) fn ln(x: f64) -> f64 {
    const COEFFICIENTS: [f64; 8] =
        [2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0, 2.0 / 9.0, 2.0 / 11.0, 2.0 / 13.0, 2.0 / 15.0];
    if !(x > 0.0 && x < f64::INFINITY) {
        return if x == 0.0 {
            f64::NEG_INFINITY
        } else if x < 0.0 {
            f64::NAN
        } else {
            x
        };
    }
    let k = (x.to_bits() as i64 - FRAC_1_SQRT_2.to_bits() as i64) >> FRACTION_BITS;
    let m = f64::from_bits((x.to_bits() as i64 - (k << FRACTION_BITS)) as u64);
    let s = (m - 1.0) / (m + 1.0);
    k as f64 * LN_2 + s * polynomial(s * s, &COEFFICIENTS)
}

/// Evaluates a polynomial whose coefficients, a multiple of four, start with the constant. It takes four
/// terms at a time, so that few steps wait on each other.
#[inline(always)]
fn polynomial(x: f64, coefficients: &[f64]) -> f64 {
    let square = x * x;
    let cubic = |[a, b, c, d]: &[f64; 4]| (a + b * x) + (c + d * x) * square;
    let cubics = coefficients.as_chunks().0.iter().rev().map(cubic);
    cubics.reduce(|higher, lower| higher * (square * square) + lower).unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_within_one_step_of_the_standard_librarys() {
        let mut random = fastrand::Rng::with_seed(1);
        let edges =
            [0.0, -0.0, 1.0, -1.0, 88.8, -104.0, 1e-45, f32::MAX, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];
        let draws = (0..100_000)
            .map(|at| if at % 2 == 0 { f32::from_bits(random.u32(..)) } else { (random.f32() - 0.5) * 30.0 });
        for x in edges.into_iter().chain(draws) {
            let wide = f64::from(x);
            let pairs = [
                (expf(x), wide.exp()),
                (logf(x), wide.ln()),
                (expm1f(x), wide.exp_m1()),
                (log1pf(x), wide.ln_1p()),
                (powf(x.abs(), -0.75), wide.abs().powf(-0.75)),
                (powf(x.abs(), 0.0), 1.0),
            ];
            for (at, (actual, expected)) in pairs.into_iter().enumerate() {
                let steps = actual.to_bits().abs_diff((expected as f32).to_bits());
                assert!(steps <= 1 || actual.is_nan() && expected.is_nan(), "function {at} of {x}: {actual}");
            }
        }
    }
}
