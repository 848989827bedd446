//! Eight numbers read in step, from their ends.

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};

use super::quads::{ONES, as_bytes, as_quads, value_of, wide_mask};
use crate::kernel::LANES;
use crate::util::number::{MOST_DECIMALS, POWERS_OF_TEN};

/// Numbers as their digits, eight in each part, and the power of ten that divides those.
#[derive(Clone, Copy)]
pub(super) struct Numbers<S: Simd> {
    high: u32x8<S>,
    low: u32x8<S>,
    decimals: u32x8<S>,
    is_negative: mask32x8<S>,
}

impl<S: Simd> Numbers<S> {
    /// They are rounded as [`crate::util::number::ShortNumber`] rounds them, and are 0 or from 1e-22 to 1e16.
    #[inline(always)]
    pub fn values(&self) -> f32x8<S> {
        let Self { high, low, decimals, is_negative } = self;
        let mut sizes = [0.0; LANES];
        for (lane, size) in sizes.iter_mut().enumerate() {
            let digits = f64::from(high[lane] as i32) * 1e8 + f64::from(low[lane] as i32);
            *size = (digits / POWERS_OF_TEN[decimals[lane] as usize % POWERS_OF_TEN.len()]) as f32;
        }
        let sizes = f32x8::load_array(high.simd, sizes);
        is_negative.select(-sizes, sizes)
    }
}

/// The numbers in the last `length` bytes of `quads`, and whether each has the form `-12.34e-05` or a part of it.
#[inline(always)]
pub(super) fn read_numbers<S: Simd, const N: usize>(
    mut quads: [u32x8<S>; N],
    mut length: u32x8<S>,
) -> (Numbers<S>, mask32x8<S>) {
    let (simd, zero) = (length.simd, u32x8::splat(length.simd, 0));
    let fits = length.simd_le(4 * N as u32);
    let (mut decimals, mut others) = (zero, zero);

    let mark = quads[N - 1] & 0xffdf;
    let is_down = mark.simd_eq(u32::from_le_bytes(*b"E-\0\0"));
    let is_up = mark.simd_eq(u32::from_le_bytes(*b"E+\0\0"));
    let has_exponent = (is_down | is_up) & length.simd_gt(4);
    if has_exponent.any_true() {
        let digits = has_exponent.select(as_quads(as_bytes(quads[N - 1]) - b'0') & 0xffff_0000, zero);
        (others, decimals) = (digits, is_down.select(value_of(digits), zero - value_of(digits)));
        length = has_exponent.select(length - 4, length);
        for at in (1..N).rev() {
            quads[at] = has_exponent.select(quads[at - 1], quads[at]);
        }
    }

    // Bytes are numbered from the end, from 1.
    let places = |at: usize| as_bytes(u32x8::splat(simd, 0x0102_0304 + 4 * (N - 1 - at) as u32 * ONES));
    let (first, mut signs, mut points) = (as_bytes(length * ONES), zero, zero);
    for (at, quad) in quads.iter_mut().enumerate() {
        let bytes = as_bytes(*quad);
        let is_sign = bytes.simd_eq(b'-') & places(at).simd_eq(first);
        let inside = wide_mask(places(at).simd_le(first) & !is_sign);
        signs |= wide_mask(is_sign);
        points |= wide_mask(bytes.simd_eq(b'.')) & inside & as_quads(places(at));
        *quad = as_quads(bytes - b'0') & inside;
    }
    // What stands before the point moves up to cover it. Of two points one stays, and is no digit.
    points |= points >> 16;
    let point = (points | points >> 8) & 0xff;
    let (has_point, is_negative) = (point.simd_ne(0), signs.simd_ne(0));
    let (last_kept, mut carried) = (as_bytes(((point - 1) & 0xff) * ONES), zero);
    let mut others = as_bytes(others);
    for (at, quad) in quads.iter_mut().enumerate() {
        let moved = as_bytes(*quad << 8 | carried);
        carried = *quad >> 24;
        let digits = places(at).simd_le(last_kept).select(as_bytes(*quad), moved);
        (others, *quad) = (others.max(digits), value_of(as_quads(digits)));
    }
    decimals += has_point.select(point - 1, zero);
    let marks = (has_point.to_vector() + is_negative.to_vector()).bitcast::<u32x8<S>>();
    let is_number = fits
        & (length + marks).simd_ne(0)
        & wide_mask(others.simd_gt(9)).simd_eq(0)
        & decimals.simd_le(MOST_DECIMALS);

    let high = if N == 2 { zero } else { quads[0] * 10_000 + quads[1] };
    (Numbers { high, low: quads[N - 2] * 10_000 + quads[N - 1], decimals, is_negative }, is_number)
}
