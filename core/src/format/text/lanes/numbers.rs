//! Eight numbers read in step, from their ends.

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};

use super::quads::{ONES, as_bytes, as_quads, value_of, wide_mask};
use crate::kernel::LANES;
use crate::util::number::{MAX_EXACT_POWER, POWERS_OF_TEN};

/// Eight numbers, each ±(`high` × 10^8 + `low`) / 10^`decimals`.
#[derive(Clone, Copy)]
pub(super) struct Numbers<S: Simd> {
    high: u32x8<S>,
    low: u32x8<S>,
    decimals: u32x8<S>,
    is_negative: mask32x8<S>,
}

impl<S: Simd> Numbers<S> {
    /// The numbers, rounded as [`ShortNumber`](crate::util::number::ShortNumber) rounds them. The size of
    /// each is 0, or from 1e-22 to 1e16.
    #[inline(always)]
    pub fn values(&self) -> f32x8<S> {
        let Self { high, low, decimals, is_negative } = self;
        let mut magnitudes = [0.0; LANES];
        for (lane, magnitude) in magnitudes.iter_mut().enumerate() {
            let digits = f64::from(high[lane] as i32) * 1e8 + f64::from(low[lane] as i32);
            *magnitude = (digits / POWERS_OF_TEN[decimals[lane] as usize % POWERS_OF_TEN.len()]) as f32;
        }
        let magnitudes = f32x8::load_array(high.simd, magnitudes);
        is_negative.select(-magnitudes, magnitudes)
    }
}

/// Reads the numbers in the last `length` bytes of `quads`, of which there are 2 or 4. Returns them, and
/// whether each has the form `-12.34e-05`, where the sign, the point and the exponent may be left out.
#[inline(always)]
pub(super) fn read_numbers<S: Simd, const N: usize>(
    mut quads: [u32x8<S>; N],
    mut length: u32x8<S>,
) -> (Numbers<S>, mask32x8<S>) {
    let simd = length.simd;
    let zero = u32x8::splat(simd, 0);
    let fits = length.simd_le(4 * N as u32);
    let mut decimals = zero;
    // The largest of the bytes that should be digits, less `0`, in each place of a quad.
    let mut largest_digits = as_bytes(zero);

    // An exponent is the whole last quad. It is taken off, and the other quads move up.
    let exponent_start = quads[N - 1] & u32::from_le_bytes([!(b'e' - b'E'), 0xff, 0, 0]);
    let is_down = exponent_start.simd_eq(u32::from_le_bytes(*b"E-\0\0"));
    let is_up = exponent_start.simd_eq(u32::from_le_bytes(*b"E+\0\0"));
    let has_exponent = (is_down | is_up) & length.simd_gt(4);
    if has_exponent.any_true() {
        let digits = has_exponent.select(as_quads(as_bytes(quads[N - 1]) - b'0') & 0xffff_0000, zero);
        largest_digits = as_bytes(digits);
        decimals = is_down.select(value_of(digits), zero - value_of(digits));
        length = has_exponent.select(length - 4, length);
        for at in (1..N).rev() {
            quads[at] = has_exponent.select(quads[at - 1], quads[at]);
        }
    }

    // A byte's place counts back from the number's last byte, which is 1. The sign and the bytes before the
    // number become zeros, digits become their values, and the point's place is noted.
    let places = |at: usize| as_bytes(u32x8::splat(simd, 0x0102_0304 + 4 * (N - 1 - at) as u32 * ONES));
    let first_place = as_bytes(length * ONES);
    let mut signs = zero;
    let mut point_places = zero;
    for (at, quad) in quads.iter_mut().enumerate() {
        let bytes = as_bytes(*quad);
        let is_sign = bytes.simd_eq(b'-') & places(at).simd_eq(first_place);
        let inside = wide_mask(places(at).simd_le(first_place) & !is_sign);
        signs |= wide_mask(is_sign);
        point_places |= wide_mask(bytes.simd_eq(b'.')) & inside & as_quads(places(at));
        *quad = as_quads(bytes - b'0') & inside;
    }
    point_places |= point_places >> 16;
    let point = (point_places | point_places >> 8) & 0xff;
    let has_point = point.simd_ne(0);
    let is_negative = signs.simd_ne(0);

    // The digits before the point move one place to cover it, and each quad becomes its value. With no point,
    // `last_unmoved` is 255. Of two points at least one stays, and is found not to be a digit.
    let last_unmoved = as_bytes(((point - 1) & 0xff) * ONES);
    let mut carried = zero;
    for (at, quad) in quads.iter_mut().enumerate() {
        let moved = as_bytes(*quad << 8 | carried);
        carried = *quad >> 24;
        let digits = places(at).simd_le(last_unmoved).select(as_bytes(*quad), moved);
        largest_digits = largest_digits.max(digits);
        *quad = value_of(as_quads(digits));
    }
    decimals += has_point.select(point - 1, zero);

    // A true mask is -1.
    let digit_count = length + (has_point.to_vector() + is_negative.to_vector()).bitcast::<u32x8<S>>();
    let is_number = fits
        & digit_count.simd_ne(0)
        & wide_mask(largest_digits.simd_gt(9)).simd_eq(0)
        & decimals.simd_le(MAX_EXACT_POWER);
    let high = if N == 2 { zero } else { quads[0] * 10_000 + quads[1] };
    let low = quads[N - 2] * 10_000 + quads[N - 1];
    (Numbers { high, low, decimals, is_negative }, is_number)
}
