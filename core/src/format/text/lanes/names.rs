//! Eight names hashed in step, as [`FeatureHasher::hash`] hashes each.

use fearless_simd::{mask32x8, prelude::*, u32x8};

use super::quads::{ONES, as_bytes, as_quads, quads_at, rotate, sum_bytes, value_of, wide_mask};
use crate::data::hash::{FeatureHasher, MURMUR};

/// Each name's index and end, and whether it is neither empty nor very long.
#[inline(always)]
pub(super) fn read_names<S: Simd>(
    text: &[u8],
    starts: u32x8<S>,
    is_word: mask32x8<S>,
    hasher: FeatureHasher,
    seed: u32,
) -> (u32x8<S>, u32x8<S>, mask32x8<S>) {
    let (simd, zero) = (starts.simd, u32x8::splat(starts.simd, 0));
    let first = quads_at(text, starts);
    let (mut number, mut is_number) = (zero, is_word & ((first[0] & 0xff) - u32::from(b'0')).simd_le(9));
    if hasher.hashes_numbers {
        is_number = mask32x8::splat(simd, false);
    }
    if is_number.any_true() {
        let mut others = zero;
        let (length, is_whole) = for_each_quad(
            text,
            starts,
            first,
            is_number,
            #[inline(always)]
            |quad, inside| {
                let digits = as_quads(as_bytes(quad) - b'0') & inside;
                let unused = sum_bytes(!inside & ONES) << 3;
                others |= wide_mask(as_bytes(digits).simd_gt(9));
                number =
                    number * (value_of((inside & (9 * ONES)) << unused) + 1) + value_of(digits << unused);
            },
        );
        is_number &= others.simd_eq(0);
        if (is_number | !is_word).all_true() {
            return (number + seed, starts + length, is_whole);
        }
    }
    let mut hash = u32x8::splat(simd, seed);
    let (length, is_whole) = for_each_quad(
        text,
        starts,
        first,
        is_word,
        #[inline(always)]
        |quad, inside| {
            hash ^= rotate((quad & inside) * MURMUR.scramble[0], 15) * MURMUR.scramble[1];
            let turned = rotate(hash, 13);
            hash = inside.simd_eq(u32::MAX).select((turned << 2) + turned + MURMUR.round, hash);
        },
    );
    hash ^= length;
    hash = (hash ^ hash >> 16) * MURMUR.finish[0];
    hash = (hash ^ hash >> 13) * MURMUR.finish[1];
    (is_number.select(number + seed, hash ^ hash >> 16), starts + length, is_whole & length.simd_ne(0))
}

/// Visits the names' bytes four at a time, with a mask of those that are inside the name. Returns their lengths, and
/// whether they have ended.
#[inline(always)]
fn for_each_quad<S: Simd>(
    text: &[u8],
    starts: u32x8<S>,
    mut quads: [u32x8<S>; 2],
    mut is_open: mask32x8<S>,
    mut visit: impl FnMut(u32x8<S>, u32x8<S>),
) -> (u32x8<S>, mask32x8<S>) {
    const LONGEST: u32 = 128;
    let (mut counts, mut done) = (u32x8::splat(starts.simd, 0), 0);
    loop {
        for quad in quads {
            let stops = wide_mask(as_bytes(quad).simd_le(b' ') | as_bytes(quad).simd_eq(b':'));
            let inside = (stops - 1) & !stops & is_open.to_vector().bitcast::<u32x8<S>>();
            visit(quad, inside);
            (is_open, counts) = (inside.simd_eq(u32::MAX), counts + (inside & ONES));
        }
        done += 8;
        if !is_open.any_true() || done == LONGEST {
            return (sum_bytes(counts), !is_open);
        }
        quads = quads_at(text, starts + done);
    }
}
