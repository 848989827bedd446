//! Writing crosses out.

use core::ops::Range;

use fearless_simd::{f32x8, prelude::*, u32x8};

use super::LANES;

/// Writes the crosses of one feature, given as its half of the hash and its value, with the features in
/// `others`, at `end`. It works in whole vectors, so the buffers need [`LANES`] spare entries after that.
#[inline(always)]
pub(crate) fn cross<S: Simd>(
    simd: S,
    buffers: (&mut [u32], &mut [f32]),
    first: (u32, f32),
    others: Range<usize>,
    end: usize,
) {
    let (hashes, values) = buffers;
    let (mut from, mut to) = (others.start, end);
    while from < others.end {
        let crossed = u32x8::from_slice(simd, &hashes[from..from + LANES]) ^ first.0;
        let product = f32x8::from_slice(simd, &values[from..from + LANES]) * first.1;
        crossed.store_slice(&mut hashes[to..to + LANES]);
        product.store_slice(&mut values[to..to + LANES]);
        (from, to) = (from + LANES, to + LANES);
    }
}
