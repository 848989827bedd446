//! A vector of names hashed in step, as [`FeatureHasher::hash`] hashes each.

use fearless_simd::prelude::*;

use super::quads::{ONES, as_bytes, as_quads, quads_at, rotate, sum_bytes, value_of, wide_mask};
use crate::data::FeatureHasher;
use crate::data::hash::murmur_constants::{C1, C2, FINAL_1, FINAL_2, ROUND_ADDEND};

/// The lanes give up on a name of this many bytes.
const MAX_NAME: u32 = 128;

/// A vector of names that has been read.
pub(super) struct Names<S: Simd> {
    pub indices: S::u32s,
    /// Where each name ends in the text.
    pub ends: S::u32s,
    /// Whether each name is a whole number, which is added to the seed.
    pub is_number: S::mask32s,
    /// Whether each name is neither empty nor too long. The other fields mean nothing for one that is.
    pub is_usual: S::mask32s,
}

/// Hashes the names at `starts` under `seed`, in the lanes that `is_word` marks. A name ends at a blank or at `stop`.
#[inline(always)]
pub(super) fn read_names<S: Simd>(
    text: &[u8],
    starts: S::u32s,
    is_word: S::mask32s,
    hasher: FeatureHasher,
    seed: u32,
    stop: u8,
) -> Names<S> {
    let simd = starts.token();
    let zero = S::u32s::splat(simd, 0);
    let first = quads_at::<S>(text, starts);

    // A name that is a whole number is added to the seed.
    let mut number = zero;
    let mut is_number = is_word & ((first[0] & 0xff) - u32::from(b'0')).simd_le(9);
    if hasher.hashes_numbers {
        is_number = S::mask32s::splat(simd, false);
    }
    if is_number.any_true() {
        let mut non_digits = zero;
        let scan = for_each_quad::<S>(
            text,
            starts,
            first,
            stop,
            is_number,
            #[inline(always)]
            |quad, inside| {
                let digits = as_quads::<S>(as_bytes::<S>(quad) - b'0') & inside;
                non_digits |= wide_mask::<S>(as_bytes::<S>(digits).simd_gt(9));
                // Shifting out the bytes past the name puts zeros before the digits.
                let unused_bits = sum_bytes::<S>(!inside & ONES) << 3;
                // 10^n for n digits, as n nines plus 1.
                let scale = value_of::<S>((inside & (9 * ONES)) << unused_bits) + 1;
                number = number * scale + value_of::<S>(digits << unused_bits);
            },
        );
        is_number &= non_digits.simd_eq(0);
        if (is_number | !is_word).all_true() {
            return Names {
                indices: number + seed,
                ends: starts + scan.length,
                is_number,
                is_usual: scan.has_ended,
            };
        }
    }

    // Any other name goes through MurmurHash3.
    let mut hash = S::u32s::splat(simd, seed);
    let scan = for_each_quad::<S>(
        text,
        starts,
        first,
        stop,
        is_word,
        #[inline(always)]
        |quad, inside| {
            hash ^= rotate::<S>((quad & inside) * C1, 15) * C2;
            // Only a whole quad has the rest of the round: rotate, multiply by 5, and add.
            let rotated = rotate::<S>(hash, 13);
            hash = inside.simd_eq(u32::MAX).select((rotated << 2) + rotated + ROUND_ADDEND, hash);
        },
    );
    hash ^= scan.length;
    hash = (hash ^ hash >> 16) * FINAL_1;
    hash = (hash ^ hash >> 13) * FINAL_2;
    Names {
        indices: is_number.select(number + seed, hash ^ hash >> 16),
        ends: starts + scan.length,
        is_number,
        is_usual: scan.has_ended & scan.length.simd_ne(0),
    }
}

/// How far [`for_each_quad`] got in each name.
struct Scan<S: Simd> {
    length: S::u32s,
    /// Whether the name ended before [`MAX_NAME`].
    has_ended: S::mask32s,
}

/// Calls `visit` with each quad of the names at `starts` in turn, and with a mask of its bytes that are
/// inside the name. `quads` are the first two, and `is_open` marks the lanes that have a name.
#[inline(always)]
fn for_each_quad<S: Simd>(
    text: &[u8],
    starts: S::u32s,
    mut quads: [S::u32s; 2],
    stop: u8,
    mut is_open: S::mask32s,
    mut visit: impl FnMut(S::u32s, S::u32s),
) -> Scan<S> {
    // Each byte counts how often its place in a quad was inside the name.
    let mut counts = S::u32s::splat(starts.token(), 0);
    let mut done = 0;
    loop {
        for quad in quads {
            let stops = wide_mask::<S>(as_bytes::<S>(quad).simd_le(b' ') | as_bytes::<S>(quad).simd_eq(stop));
            // The bytes below the first stop.
            let inside = (stops - 1) & !stops & is_open.to_vector().bitcast::<S::u32s>();
            visit(quad, inside);
            is_open = inside.simd_eq(u32::MAX);
            counts += inside & ONES;
        }
        done += 8;
        if !is_open.any_true() || done == MAX_NAME {
            return Scan { length: sum_bytes::<S>(counts), has_ended: !is_open };
        }
        quads = quads_at::<S>(text, starts + done);
    }
}
