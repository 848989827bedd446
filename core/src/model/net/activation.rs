//! What a cell makes of its sum.
//!
//! `libm` would take longer than the matrix products do, so the exponential and the logarithm are series here. They
//! use only operations that IEEE 754 rounds exactly, and so give the same bits everywhere.

use fearless_simd::{Level, dispatch, f32x8, i32x8, prelude::*, u32x8};

use super::kernel::LANES;

/// A cell's function of its sum x. s is the logistic function.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activation {
    /// s(x)
    Sig,
    /// tanh x
    Tanh,
    /// sign(x) ln(1 + |x|)
    Rslog,
    /// s(5 - 2|x|) / s(5)
    Msig,
    /// x s(x)
    Swish,
    /// 2 s(x) - 1
    Esig,
    /// 2 msig(x) - 1
    Emsig,
    /// exp(-x²)
    Bell,
    /// x
    Linear,
    /// max(x, 0)
    Relu,
}

use Activation::{Bell, Emsig, Esig, Linear, Msig, Relu, Rslog, Sig, Swish, Tanh};

impl Activation {
    /// Every activation, in the order of their numbers in `.lvr`.
    pub const ALL: [Self; 10] = [Sig, Tanh, Rslog, Msig, Swish, Esig, Emsig, Bell, Linear, Relu];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["sig", "tanh", "rslog", "msig", "swish", "esig", "emsig", "bell", "linear", "relu"][self as usize]
    }

    /// The activation of this name, in any letter case.
    pub fn from_name(name: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|activation| name.eq_ignore_ascii_case(activation.name().as_bytes()))
    }

    /// Replaces each sum with its value. Unless `slopes` is empty, it gets the derivatives.
    pub(crate) fn apply(self, level: Level, sums: &mut [f32], slopes: &mut [f32]) {
        let (sums, slopes) = (sums.as_chunks_mut().0, slopes.as_chunks_mut().0);
        // A loop for each, so that none has a branch inside.
        macro_rules! loops {
            ($simd:ident: $($name:ident)+) => {
                match self { $($name => $name.apply_all($simd, sums, slopes),)+ }
            };
        }
        dispatch!(level, simd => loops!(simd: Sig Tanh Rslog Msig Swish Esig Emsig Bell Linear Relu));
    }

    #[inline(always)]
    fn apply_all<S: Simd>(self, simd: S, sums: &mut [[f32; LANES]], slopes: &mut [[f32; LANES]]) {
        for (at, sums) in sums.iter_mut().enumerate() {
            let (value, slope) = self.of(f32x8::from_slice(simd, sums));
            value.store_slice(sums);
            if let Some(slopes) = slopes.get_mut(at) {
                slope.store_slice(slopes);
            }
        }
    }

    /// The value and the derivative.
    #[inline(always)]
    fn of<S: Simd>(self, x: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
        /// 1 / s(5)
        const PEAK: f32 = 1.006_738;
        let (zero, one) = (f32x8::splat(x.simd, 0.0), f32x8::splat(x.simd, 1.0));
        let s = match self {
            Sig | Swish | Esig => one / (exp(-x) + 1.0),
            Tanh => one / (exp(x * -2.0) + 1.0),
            Msig | Emsig => one / (exp(x.abs() * 2.0 - 5.0) + 1.0),
            Bell => exp(-(x * x)),
            Rslog | Linear | Relu => zero,
        };
        let slope = s * (one - s);
        match self {
            Sig => (s, slope),
            Tanh => (s * 2.0 - 1.0, slope * 4.0),
            Rslog => (ln(x.abs() + 1.0).copysign(x), one / (x.abs() + 1.0)),
            Msig => (s * PEAK, (slope * (2.0 * PEAK)).copysign(-x)),
            Swish => (x * s, s + x * slope),
            Esig => (s * 2.0 - 1.0, slope * 2.0),
            Emsig => (s * (2.0 * PEAK) - 1.0, (slope * (4.0 * PEAK)).copysign(-x)),
            Bell => (s, x * s * -2.0),
            Linear => (x, one),
            Relu => (x.simd_le(zero).select(zero, x), x.simd_le(zero).select(zero, one)),
        }
    }
}

/// Within 3e-7 of e^x. Beyond ±40 it stays level, which keeps slow subnormal numbers out of the sums. NaN stays NaN.
#[inline(always)]
fn exp<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    /// Adding it rounds to a whole number, which is then in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    /// ln 2 in two parts, the first so short that its multiples are exact.
    const LN_2: [f32; 2] = [0.693_359_4, -2.121_944_4e-4];
    let limit = f32x8::splat(x.simd, 40.0);
    let x = x.abs().simd_gt(limit).select(limit.copysign(x), x);
    let shifted = x * core::f32::consts::LOG2_E + ROUNDER;
    let twos = shifted - ROUNDER;
    let r = x - twos * LN_2[0] - twos * LN_2[1];
    let square = r * r;
    let high = (r * (1.0 / 120.0) + 1.0 / 24.0) + square * (1.0 / 720.0);
    let series = (r + 1.0) + square * ((r * (1.0 / 6.0) + 0.5) + square * high);
    let power: u32x8<S> = (shifted.bitcast::<u32x8<S>>() << 23) + 1f32.to_bits();
    series * power.bitcast::<f32x8<S>>()
}

/// The logarithm of a number that is at least 1. NaN and infinity give NaN.
#[inline(always)]
fn ln<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    let bits: i32x8<S> = x.bitcast();
    // x is 2^twos times a number within a factor of √2 of 1, whose logarithm is 2 atanh z.
    let twos: i32x8<S> = (bits - core::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let near_one: f32x8<S> = (bits - (twos << 23)).bitcast();
    let z = (near_one - 1.0) / (near_one + 1.0);
    let square = z * z;
    let series = z * (((square * (2.0 / 7.0) + 2.0 / 5.0) * square + 2.0 / 3.0) * square + 2.0);
    twos.to_float::<f32x8<S>>() * core::f32::consts::LN_2 + series + x * 0.0
}

#[cfg(test)]
impl Activation {
    /// The plain twin.
    pub(crate) fn exact(self, x: f64) -> f64 {
        let s = |x: f64| 1.0 / (1.0 + (-x).exp());
        match self {
            Sig => s(x),
            Tanh => x.tanh(),
            Rslog => x.abs().ln_1p().copysign(x),
            Msig => s(5.0 - 2.0 * x.abs()) / s(5.0),
            Swish => x * s(x),
            Esig => 2.0 * s(x) - 1.0,
            Emsig => 2.0 * Msig.exact(x) - 1.0,
            Bell => (-x * x).exp(),
            Linear => x,
            Relu => x.max(0.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_and_slopes_match_the_formulas_on_every_level() {
        let mut random = fastrand::Rng::with_seed(1);
        let sums: Vec<f32> =
            (0..4096).map(|at| (random.f32() - 0.5) * [1.0, 10.0, 100.0, 1e6][at % 4]).collect();
        for activation in Activation::ALL {
            let [best, baseline, plain] = [Level::new(), Level::baseline(), Level::fallback()].map(|level| {
                let (mut values, mut slopes) = (sums.clone(), sums.clone());
                activation.apply(level, &mut values, &mut slopes);
                (values, slopes)
            });
            assert!(best == plain && baseline == plain, "{activation:?}");
            for ((&x, &value), &slope) in sums.iter().zip(&best.0).zip(&best.1) {
                let (exact, step) = (|x| activation.exact(x), 1e-6 * f64::from(x.abs()));
                let (x, value, slope) = (f64::from(x), f64::from(value), f64::from(slope));
                assert!(
                    (value - exact(x)).abs() < 5e-7 * exact(x).abs().max(1.0),
                    "{activation:?}({x}) = {value}"
                );
                let difference = (exact(x + step) - exact(x - step)) / (2.0 * step);
                assert!((slope - difference).abs() < 5e-6, "{activation:?}'({x}) = {slope}");
            }
        }
    }

    #[test]
    fn nan_is_never_hidden() {
        for activation in Activation::ALL {
            let mut values = [f32::NAN; LANES];
            activation.apply(Level::new(), &mut values, &mut []);
            assert!(values[0].is_nan(), "{activation:?}");
        }
    }
}
