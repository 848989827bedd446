//! The activation functions and their derivatives, on vectors.
//!
//! `libm` would take longer than the matrix products do, so the exponential and the logarithm are series here. They
//! use only operations that IEEE 754 rounds exactly, and so give the same bits everywhere.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};

use crate::kernel::{exp, ln};

use super::kernel::LANES;

/// The function that a cell applies to its sum x. Below, s is the logistic function 1 / (1 + exp(-x)).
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

    /// Returns the name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Sig => "sig",
            Tanh => "tanh",
            Rslog => "rslog",
            Msig => "msig",
            Swish => "swish",
            Esig => "esig",
            Emsig => "emsig",
            Bell => "bell",
            Linear => "linear",
            Relu => "relu",
        }
    }

    /// Finds the activation of this name, in any letter case.
    pub fn from_name(name: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|activation| name.eq_ignore_ascii_case(activation.name().as_bytes()))
    }

    /// Replaces each sum with its value. Unless `slopes` is empty, it gets the derivatives.
    pub(super) fn apply(self, level: Level, sums: &mut [f32], slopes: &mut [f32]) {
        let sums = sums.as_chunks_mut().0;
        let slopes = slopes.as_chunks_mut().0;
        // Each activation gets a loop of its own, so that no loop has a branch inside.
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
            let (value, slope) = self.value_and_slope(f32x8::from_slice(simd, sums));
            value.store_slice(sums);
            if let Some(slopes) = slopes.get_mut(at) {
                slope.store_slice(slopes);
            }
        }
    }

    /// Returns f(x) and f′(x).
    #[inline(always)]
    fn value_and_slope<S: Simd>(self, x: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
        /// 1 / s(5), which makes the peak of `msig` 1.
        const PEAK: f32 = 1.006_738;
        let zero = f32x8::splat(x.simd, 0.0);
        let one = f32x8::splat(x.simd, 1.0);
        // The logistic function of the activation's own argument, or for `Bell` its value. tanh x = 2 s(2x) - 1.
        let s = match self {
            Sig | Swish | Esig => one / (exp(-x) + 1.0),
            Tanh => one / (exp(x * -2.0) + 1.0),
            Msig | Emsig => one / (exp(x.abs() * 2.0 - 5.0) + 1.0),
            Bell => exp(-(x * x)),
            Rslog | Linear | Relu => zero,
        };
        // The logistic function's derivative.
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

#[cfg(test)]
impl Activation {
    /// Returns the value by the plain formula, which the vectors are tested against.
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
                let mut values = sums.clone();
                let mut slopes = sums.clone();
                activation.apply(level, &mut values, &mut slopes);
                (values, slopes)
            });
            assert!(best == plain && baseline == plain, "{activation:?}");
            let (values, slopes) = best;
            let exact = |x| activation.exact(x);
            for ((&x, &value), &slope) in sums.iter().zip(&values).zip(&slopes) {
                let [x, value, slope] = [x, value, slope].map(f64::from);
                let step = 1e-6 * x.abs();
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
