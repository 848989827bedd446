//! Writing terms out.

use fearless_simd::{f32x8, prelude::*, u32x8};

use super::LANES;

/// Writes the crosses of each of `firsts`, given as its half of the hash and its value, with the first `count`
/// of `others`. It works in whole vectors, so `others` and the buffers need [`LANES`] spare entries.
#[inline(always)]
pub(crate) fn cross<S: Simd>(
    simd: S,
    buffers: (&mut [u32], &mut [f32]),
    firsts: impl Iterator<Item = (u32, f32)> + Clone,
    others: (&[u32], &[f32]),
    count: usize,
) {
    let (hashes, values) = buffers;
    let values = &mut values[..hashes.len()];
    // The last vector of each run spills into the next run, so it is written before the others are.
    for start in (0..count.div_ceil(LANES)).rev().map(|vector| vector * LANES) {
        let other_hashes = u32x8::from_slice(simd, &others.0[start..start + LANES]);
        let other_values = f32x8::from_slice(simd, &others.1[start..start + LANES]);
        let mut to = start;
        for (half, value) in firsts.clone() {
            (other_hashes ^ half).store_slice(&mut hashes[to..to + LANES]);
            (other_values * value).store_slice(&mut values[to..to + LANES]);
            to += count;
        }
    }
}

/// Copies features, with their hashes shifted. A row is short, so a tail loop would cost as much as the rest:
/// the last vector overlaps the one before it instead.
#[inline(always)]
pub(crate) fn copy(to: (&mut [u32], &mut [f32]), from: (&[u32], &[f32]), shift: u32) {
    #[inline(always)]
    fn in_blocks<const N: usize>(to: (&mut [u32], &mut [f32]), from: (&[u32], &[f32]), shift: u32) {
        let (last, mut start) = (from.0.len() - N, 0);
        loop {
            let hashes: [u32; N] = core::array::from_fn(|lane| from.0[start..start + N][lane] << shift);
            to.0[start..start + N].copy_from_slice(&hashes);
            to.1[start..start + N].copy_from_slice(&from.1[start..start + N]);
            if start == last {
                return;
            }
            start = last.min(start + N);
        }
    }
    let count = from.0.len();
    let (to, from) = ((&mut to.0[..count], &mut to.1[..count]), (from.0, &from.1[..count]));
    match count {
        0 => {}
        1..4 => in_blocks::<1>(to, from, shift),
        4..LANES => in_blocks::<4>(to, from, shift),
        _ => in_blocks::<LANES>(to, from, shift),
    }
}
