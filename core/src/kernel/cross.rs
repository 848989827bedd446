//! Writing an example's terms out: copies of its features, and their crosses.

use fearless_simd::{f32x8, prelude::*, u32x8};

use super::{LANES, Sparse, SparseMut};

/// Writes the crosses of each of `firsts` with the first `count` of `seconds`. Each of `firsts` is a hash that is
/// already multiplied by [`CROSS_PRIME`](super::CROSS_PRIME), and a value.
///
/// It works in whole vectors, so `seconds` and `out` need [`LANES`] spare entries.
#[inline(always)]
pub(crate) fn cross<S: Simd>(
    simd: S,
    out: SparseMut,
    firsts: impl Iterator<Item = (u32, f32)> + Clone,
    seconds: Sparse,
    count: usize,
) {
    let SparseMut { hashes, values } = out;
    let values = &mut values[..hashes.len()];
    // The last vector of each run spills into the next run, so it is written before the others are.
    for start in (0..count.div_ceil(LANES)).rev().map(|vector| vector * LANES) {
        let second_hashes = u32x8::from_slice(simd, &seconds.hashes[start..start + LANES]);
        let second_values = f32x8::from_slice(simd, &seconds.values[start..start + LANES]);
        let mut to = start;
        for (first_hash, first_value) in firsts.clone() {
            (second_hashes ^ first_hash).store_slice(&mut hashes[to..to + LANES]);
            (second_values * first_value).store_slice(&mut values[to..to + LANES]);
            to += count;
        }
    }
}

/// Copies features, with their hashes shifted left.
#[inline(always)]
pub(crate) fn copy(to: SparseMut, from: Sparse, shift: u32) {
    let count = from.hashes.len();
    let to = SparseMut { hashes: &mut to.hashes[..count], values: &mut to.values[..count] };
    let from = Sparse { hashes: from.hashes, values: &from.values[..count] };
    match count {
        0 => {}
        1..4 => copy_blocks::<1>(to, from, shift),
        4..LANES => copy_blocks::<4>(to, from, shift),
        _ => copy_blocks::<LANES>(to, from, shift),
    }
}

/// Copies `N` features at a time. A row is short, so a tail loop would cost as much as the rest: the last block
/// overlaps the one before it instead.
#[inline(always)]
fn copy_blocks<const N: usize>(to: SparseMut, from: Sparse, shift: u32) {
    let last = from.hashes.len() - N;
    let mut start = 0;
    loop {
        let hashes: [u32; N] = core::array::from_fn(|lane| from.hashes[start..start + N][lane] << shift);
        to.hashes[start..start + N].copy_from_slice(&hashes);
        to.values[start..start + N].copy_from_slice(&from.values[start..start + N]);
        if start == last {
            return;
        }
        start = last.min(start + N);
    }
}
