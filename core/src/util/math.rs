//! Exponentials and logarithms for learning: two short series in `f64`, right to about 13 digits.
//!
//! Rounded to `f32` they are nearly always exact. Unlike a library's they do not branch on the argument's size, which
//! would be mispredicted at every event, and they add a tenth as much to wasm.

use core::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

/// Past 700 either way it stays as it is there, which is 0 or infinite as an `f32`.
#[inline]
pub(crate) fn exp(x: f64) -> f64 {
    /// Adding this rounds to a whole number, which is then in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    const TERMS: [f64; 12] = {
        let (mut terms, mut at) = ([1.0; 12], 1);
        while at < terms.len() {
            terms[at] = terms[at - 1] / at as f64;
            at += 1;
        }
        terms
    };
    let x = x.clamp(-700.0, 700.0);
    let doublings = x * LOG2_E + ROUNDER;
    series(x - (doublings - ROUNDER) * LN_2, &TERMS)
        * f64::from_bits(doublings.to_bits().wrapping_add(1023) << 52)
}

/// The argument is not subnormal, as no `f32` is here.
#[inline]
pub(crate) fn ln(x: f64) -> f64 {
    const TERMS: [f64; 8] =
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
    let doublings = (x.to_bits() as i64 - FRAC_1_SQRT_2.to_bits() as i64) >> 52;
    let near_one = f64::from_bits((x.to_bits() as i64 - (doublings << 52)) as u64);
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    doublings as f64 * LN_2 + ratio * series(ratio * ratio, &TERMS)
}

/// A polynomial, four terms at a time so that few steps wait on each other.
#[inline(always)]
fn series(x: f64, terms: &[f64]) -> f64 {
    let square = x * x;
    let fours = terms.as_chunks().0.iter().rev().map(|[a, b, c, d]| (a + b * x) + (c + d * x) * square);
    fours.reduce(|higher, four| higher * (square * square) + four).unwrap_or(0.0)
}

#[inline]
pub(crate) fn expf(x: f32) -> f32 {
    exp(x.into()) as f32
}

#[inline]
pub(crate) fn logf(x: f32) -> f32 {
    ln(x.into()) as f32
}

/// For a base of 0 or more.
#[inline]
pub(crate) fn powf(base: f32, power: f32) -> f32 {
    if power == 0.0 { 1.0 } else { exp(f64::from(power) * ln(base.into())) as f32 }
}

/// Below this, adding 1 would lose digits of an `f32`, and the second term of a series is lost anyway.
const TINY: f32 = 1e-8;

pub(crate) fn expm1f(x: f32) -> f32 {
    if x.abs() < TINY { x } else { (exp(x.into()) - 1.0) as f32 }
}

pub(crate) fn log1pf(x: f32) -> f32 {
    if x.abs() < TINY { x } else { ln(1.0 + f64::from(x)) as f32 }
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
