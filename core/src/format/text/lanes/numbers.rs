//! A vector of numbers read in step, from their ends.

use fearless_simd::prelude::*;

use super::quads::{ONES, as_bytes, as_quads, value_of, wide_mask};
use crate::util::number::MAX_EXACT_POWER;

/// A vector of numbers, each ±(`high` × 10^8 + `low`) / 10^`decimals`.
#[derive(Clone, Copy)]
pub(super) struct Numbers<S: Simd> {
    high: S::u32s,
    low: S::u32s,
    decimals: S::u32s,
    is_negative: S::mask32s,
}

impl<S: Simd> Numbers<S> {
    /// The numbers, rounded as [`ShortNumber`](crate::util::number::ShortNumber) rounds them. The size of
    /// each is 0, or from 1e-22 to 1e16.
    #[inline(always)]
    pub fn values(&self) -> S::f32s {
        let Self { high, low, decimals, is_negative } = *self;
        // Each factor is exact as an `f32`, and their product as an `f64`.
        let ones =
            (factor::<S>(decimals, 1, 1e1) * factor::<S>(decimals, 2, 1e2) * factor::<S>(decimals, 4, 1e4))
                .widen();
        let eights = factor::<S>(decimals, 8, 1e8).widen();
        let sixteens = factor::<S>(decimals, 16, 1e8).widen();
        let high = high.widen();
        let low = low.widen();
        let first = digits::<S>(high.0, low.0) / (ones.0 * eights.0 * (sixteens.0 * sixteens.0));
        let second = digits::<S>(high.1, low.1) / (ones.1 * eights.1 * (sixteens.1 * sixteens.1));
        let magnitudes = first.narrow(second);
        is_negative.select(-magnitudes, magnitudes)
    }
}

/// `power` where `decimals` has `bit`, and otherwise 1.
#[inline(always)]
fn factor<S: Simd>(decimals: S::u32s, bit: u32, power: f32) -> S::f32s {
    let simd = decimals.token();
    (decimals & bit).simd_eq(0).select(S::f32s::splat(simd, 1.0), S::f32s::splat(simd, power))
}

/// `high` × 10^8 + `low`, where each is below 2^32.
#[inline(always)]
fn digits<S: Simd>(high: S::u64s, low: S::u64s) -> S::f64s {
    /// From here on, the low bits of an `f64` are the integer that it has more.
    const ALL_INTEGERS: f64 = (1u64 << 52) as f64;
    let high = (high | ALL_INTEGERS.to_bits()).bitcast::<S::f64s>() - ALL_INTEGERS;
    let low = (low | ALL_INTEGERS.to_bits()).bitcast::<S::f64s>() - ALL_INTEGERS;
    high * 1e8 + low
}

/// Reads the numbers in the last `length` bytes of `quads`, of which there are 2 or 4. Returns them, and
/// whether each has the form `-12.34e-05`, where the sign, the point and the exponent may be left out.
#[inline(always)]
pub(super) fn read_numbers<S: Simd, const N: usize>(
    mut quads: [S::u32s; N],
    mut length: S::u32s,
) -> (Numbers<S>, S::mask32s) {
    let simd = length.token();
    let zero = S::u32s::splat(simd, 0);
    let fits = length.simd_le(4 * N as u32);
    let mut decimals = zero;
    // The largest of the bytes that should be digits, less `0`, in each place of a quad.
    let mut largest_digits = as_bytes::<S>(zero);

    // An exponent is the whole last quad. It is taken off, and the other quads move up.
    let exponent_start = quads[N - 1] & u32::from_le_bytes([!(b'e' - b'E'), 0xff, 0, 0]);
    let is_down = exponent_start.simd_eq(u32::from_le_bytes(*b"E-\0\0"));
    let is_up = exponent_start.simd_eq(u32::from_le_bytes(*b"E+\0\0"));
    let has_exponent = (is_down | is_up) & length.simd_gt(4);
    if has_exponent.any_true() {
        let digits =
            has_exponent.select(as_quads::<S>(as_bytes::<S>(quads[N - 1]) - b'0') & 0xffff_0000, zero);
        largest_digits = as_bytes::<S>(digits);
        decimals = is_down.select(value_of::<S>(digits), zero - value_of::<S>(digits));
        length = has_exponent.select(length - 4, length);
        for at in (1..N).rev() {
            quads[at] = has_exponent.select(quads[at - 1], quads[at]);
        }
    }

    // A byte's place counts back from the number's last byte, which is 1. The sign and the bytes before the
    // number become zeros, digits become their values, and the point's place is noted.
    let places =
        |at: usize| as_bytes::<S>(S::u32s::splat(simd, 0x0102_0304 + 4 * (N - 1 - at) as u32 * ONES));
    let first_place = as_bytes::<S>(length * ONES);
    let mut signs = zero;
    let mut point_places = zero;
    for (at, quad) in quads.iter_mut().enumerate() {
        let bytes = as_bytes::<S>(*quad);
        let is_sign = bytes.simd_eq(b'-') & places(at).simd_eq(first_place);
        let inside = wide_mask::<S>(places(at).simd_le(first_place) & !is_sign);
        signs |= wide_mask::<S>(is_sign);
        point_places |= wide_mask::<S>(bytes.simd_eq(b'.')) & inside & as_quads::<S>(places(at));
        *quad = as_quads::<S>(bytes - b'0') & inside;
    }
    point_places |= point_places >> 16;
    let point = (point_places | point_places >> 8) & 0xff;
    let has_point = point.simd_ne(0);
    let is_negative = signs.simd_ne(0);

    // The digits before the point move one place to cover it, and each quad becomes its value. With no point,
    // `last_unmoved` is 255. Of two points at least one stays, and is found not to be a digit.
    let last_unmoved = as_bytes::<S>(((point - 1) & 0xff) * ONES);
    let mut carried = zero;
    for (at, quad) in quads.iter_mut().enumerate() {
        let moved = as_bytes::<S>(*quad << 8 | carried);
        carried = *quad >> 24;
        let digits = places(at).simd_le(last_unmoved).select(as_bytes::<S>(*quad), moved);
        largest_digits = largest_digits.max(digits);
        *quad = value_of::<S>(as_quads::<S>(digits));
    }
    decimals += has_point.select(point - 1, zero);

    // A true mask is -1.
    let digit_count = length + (has_point.to_vector() + is_negative.to_vector()).bitcast::<S::u32s>();
    let is_number = fits
        & digit_count.simd_ne(0)
        & wide_mask::<S>(largest_digits.simd_gt(9)).simd_eq(0)
        & decimals.simd_le(MAX_EXACT_POWER);
    let high = if N == 2 { zero } else { quads[0] * 10_000 + quads[1] };
    let low = quads[N - 2] * 10_000 + quads[N - 1];
    (Numbers { high, low, decimals, is_negative }, is_number)
}
