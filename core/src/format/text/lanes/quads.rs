//! Operations on quads. A quad is four bytes of text in one 32-bit lane, with the first byte lowest.

use fearless_simd::prelude::*;

use crate::kernel::eight_bytes_at;

/// A quad whose bytes are all 1. Multiplying a byte by it copies that byte to all four.
pub(super) const ONES: u32 = 0x0101_0101;

/// The quad at each position, and the quad after it.
#[inline(always)]
pub(super) fn quads_at<S: Simd>(text: &[u8], positions: S::u32s) -> [S::u32s; 2] {
    let [low, high] = eight_bytes_at::<S>(text, positions);
    [low.narrow(high), (low >> 32).narrow(high >> 32)]
}

/// The number that each quad spells, whose bytes are from 0 to 9: (10 a + b) × 100 + (10 c + d).
#[inline(always)]
pub(super) fn value_of<S: Simd>(digits: S::u32s) -> S::u32s {
    let pairs = (digits.bitcast::<S::u16s>() * (1 + (10 << 8))) >> 8;
    let scales = S::u32s::splat(digits.token(), 100 | 1 << 16).bitcast::<S::i16s>();
    pairs.bitcast::<S::i16s>().pairwise_dot_product(scales).bitcast()
}

/// Rotates each lane to the left.
#[inline(always)]
pub(super) fn rotate<S: Simd>(quads: S::u32s, bits: u32) -> S::u32s {
    quads << bits | quads >> (32 - bits)
}

#[inline(always)]
pub(super) fn as_bytes<S: Simd>(quads: S::u32s) -> S::u8s {
    quads.bitcast()
}

#[inline(always)]
pub(super) fn as_quads<S: Simd>(bytes: S::u8s) -> S::u32s {
    bytes.bitcast()
}

/// Quads with 0xff in each byte for which `mask` is true, and 0 in the others.
#[inline(always)]
pub(super) fn wide_mask<S: Simd>(mask: S::mask8s) -> S::u32s {
    mask.to_vector().bitcast()
}

/// The sum of each quad's bytes, which must be under 256.
#[inline(always)]
pub(super) fn sum_bytes<S: Simd>(quads: S::u32s) -> S::u32s {
    (quads * ONES) >> 24
}
