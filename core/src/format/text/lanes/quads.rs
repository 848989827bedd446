//! Four bytes of text in each lane, the first of them lowest.

use fearless_simd::{i16x16, mask8x32, prelude::*, u8x32, u16x16, u32x8, u64x4};

use crate::kernel::eight_bytes_at;

/// One in each byte of a lane.
pub(super) const ONES: u32 = 0x0101_0101;

/// The first four bytes at each position, and the next four.
#[inline(always)]
pub(super) fn quads_at<S: Simd>(text: &[u8], positions: u32x8<S>) -> [u32x8<S>; 2] {
    let bytes = eight_bytes_at(text, positions);
    let (low, high) =
        (u64x4::from_slice(positions.simd, &bytes[..4]), u64x4::from_slice(positions.simd, &bytes[4..]));
    [low.narrow(high), (low >> 32).narrow(high >> 32)]
}

/// The value of four digits, of which the first is the lowest byte.
#[inline(always)]
pub(super) fn value_of<S: Simd>(digits: u32x8<S>) -> u32x8<S> {
    let pairs = (digits.bitcast::<u16x16<S>>() * (1 + (10 << 8))) >> 8;
    let scales = u32x8::splat(digits.simd, 100 | 1 << 16).bitcast::<i16x16<S>>();
    pairs.bitcast::<i16x16<S>>().pairwise_dot_product(scales).bitcast()
}

#[inline(always)]
pub(super) fn rotate<S: Simd>(quads: u32x8<S>, bits: u32) -> u32x8<S> {
    quads << bits | quads >> (32 - bits)
}

#[inline(always)]
pub(super) fn as_bytes<S: Simd>(quads: u32x8<S>) -> u8x32<S> {
    quads.bitcast()
}

#[inline(always)]
pub(super) fn as_quads<S: Simd>(bytes: u8x32<S>) -> u32x8<S> {
    bytes.bitcast()
}

#[inline(always)]
pub(super) fn wide_mask<S: Simd>(mask: mask8x32<S>) -> u32x8<S> {
    mask.to_vector().bitcast()
}

/// The sum must be under 256.
#[inline(always)]
pub(super) fn sum_bytes<S: Simd>(quads: u32x8<S>) -> u32x8<S> {
    (quads * ONES) >> 24
}
