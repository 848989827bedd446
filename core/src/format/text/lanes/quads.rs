//! Operations on quads. A quad is four bytes of text in one 32-bit lane, with the first byte lowest.

use fearless_simd::{i16x16, mask8x32, prelude::*, u8x32, u16x16, u32x8, u64x4};

use crate::kernel::eight_bytes_at;

/// A quad whose bytes are all 1. Multiplying a byte by it copies that byte to all four.
pub(super) const ONES: u32 = 0x0101_0101;

/// The quad at each position, and the quad after it.
#[inline(always)]
pub(super) fn quads_at<S: Simd>(text: &[u8], positions: u32x8<S>) -> [u32x8<S>; 2] {
    let bytes = eight_bytes_at(text, positions);
    let low = u64x4::from_slice(positions.simd, &bytes[..4]);
    let high = u64x4::from_slice(positions.simd, &bytes[4..]);
    [low.narrow(high), (low >> 32).narrow(high >> 32)]
}

/// The number that each quad spells, whose bytes are from 0 to 9: (10 a + b) × 100 + (10 c + d).
#[inline(always)]
pub(super) fn value_of<S: Simd>(digits: u32x8<S>) -> u32x8<S> {
    let pairs = (digits.bitcast::<u16x16<S>>() * (1 + (10 << 8))) >> 8;
    let scales = u32x8::splat(digits.simd, 100 | 1 << 16).bitcast::<i16x16<S>>();
    pairs.bitcast::<i16x16<S>>().pairwise_dot_product(scales).bitcast()
}

/// Rotates each lane to the left.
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

/// Quads with 0xff in each byte for which `mask` is true, and 0 in the others.
#[inline(always)]
pub(super) fn wide_mask<S: Simd>(mask: mask8x32<S>) -> u32x8<S> {
    mask.to_vector().bitcast()
}

/// The sum of each quad's bytes, which must be under 256.
#[inline(always)]
pub(super) fn sum_bytes<S: Simd>(quads: u32x8<S>) -> u32x8<S> {
    (quads * ONES) >> 24
}
