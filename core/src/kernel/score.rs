//! Sums of weights times values.
//!
//! Weights are fetched with plain loads: on the processors measured, gather instructions were slower.

use fearless_simd::{f32x4, f32x8, prelude::*};

use super::{CAN_PREFETCH, CROSS_PRIME, LANES, Padded, Table, total, truncate};

/// Partners are padded to a multiple of this. Their lists are short, so wider vectors would be mostly padding.
pub(crate) const FOLD_LANES: usize = 4;

/// One model's weights.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lookup<'a> {
    pub table: Table<'a, f32>,
    pub offset: u32,
    /// The L1 penalty that every weight owes.
    pub gravity: f32,
}

impl Lookup<'_> {
    #[inline(always)]
    fn get<const OWES: bool>(&self, hash: u32) -> f32 {
        let weight = self.table.get(hash, self.offset);
        if OWES { truncate(weight, self.gravity) } else { weight }
    }
}

/// The sum over `terms` of weight times value.
#[inline(always)]
pub(crate) fn dot<S: Simd>(simd: S, weights: Lookup, terms: Padded) -> f32 {
    #[inline(always)]
    fn sum<S: Simd, const OWES: bool>(simd: S, weights: Lookup, terms: Padded) -> f32 {
        let mut sum = f32x8::splat(simd, 0.0);
        for (hashes, values) in terms.hashes.iter().zip(terms.values) {
            let fetched = f32x8::from_fn(
                simd,
                #[inline(always)]
                |lane| weights.get::<OWES>(hashes[lane]),
            );
            sum += fetched * f32x8::from_slice(simd, values);
        }
        total(sum.to_array())
    }
    if weights.gravity == 0.0 {
        sum::<S, false>(simd, weights, terms)
    } else {
        sum::<S, true>(simd, weights, terms)
    }
}

/// Each model's sum over `terms` of weight times value, for the [`LANES`] models from `offset` on. Their
/// weights lie side by side, so one load fetches them all. The hashes and the offset are multiples of [`LANES`].
#[inline(always)]
pub(crate) fn dots<S: Simd>(simd: S, table: &[f32], offset: u32, terms: Padded) -> [f32; LANES] {
    const BLOCK_BITS: u32 = LANES.ilog2();
    let blocks: Table<[f32; LANES]> = Table::new(table.as_chunks().0);
    // Two sums, for the even and the odd terms, halve the chain of additions.
    let mut sums = [f32x8::splat(simd, 0.0); 2];
    for (hashes, values) in terms.hashes.iter().zip(terms.values) {
        for at in 0..LANES {
            sums[at % 2] +=
                f32x8::from_slice(simd, &blocks.get(hashes[at] >> BLOCK_BITS, offset >> BLOCK_BITS))
                    * values[at];
        }
    }
    (sums[0] + sums[1]).to_array()
}

/// The shared features that one namespace of the actions is crossed with, as their halves of the hash.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Partners<'a> {
    pub hashes: &'a [[u32; FOLD_LANES]],
    pub values: &'a [[f32; FOLD_LANES]],
    /// Whether the action's feature is first in these crosses.
    pub action_first: bool,
}

/// Some features of an action, all of one namespace.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Features<'a> {
    pub indices: &'a [u32],
    pub values: &'a [f32],
    /// The next action's, whose weights are to start loading meanwhile. Far more loads overlap that way than
    /// when a sum waits on each.
    pub upcoming: &'a [u32],
}

/// Adds to `sum` every cross of an action's features with their partners, without writing any out. The
/// partners' hashes have been shifted by `shift`, and the offset is below `1 << shift`.
#[cfg_attr(small_wasm, inline(never), optimize(speed))]
#[cfg_attr(not(small_wasm), inline(always))]
pub(crate) fn fold<S: Simd>(
    weights: Lookup,
    partners: Partners,
    features: Features,
    shift: u32,
    sum: &mut f32x4<S>,
) {
    #[inline(always)]
    fn effect<S: Simd, const OWES: bool>(
        simd: S,
        weights: Lookup,
        partners: Partners,
        key: u32,
        upcoming: Option<u32>,
    ) -> f32x4<S> {
        let mut effect = f32x4::splat(simd, 0.0);
        for (hashes, values) in partners.hashes.iter().zip(partners.values) {
            if let Some(upcoming) = upcoming {
                hashes.iter().for_each(|hash| weights.table.prefetch(hash ^ upcoming, 0));
            }
            let fetched = f32x4::from_fn(
                simd,
                #[inline(always)]
                |lane| weights.get::<OWES>(hashes[lane] ^ key),
            );
            effect += fetched * f32x4::from_slice(simd, values);
        }
        effect
    }
    let (simd, factor) = (sum.simd, if partners.action_first { CROSS_PRIME } else { 1 } << shift);
    // The shift leaves the low bits of both halves clear, so the offset can be added to one of them.
    let (key, weights) =
        (|index: &u32| index.wrapping_mul(factor) | weights.offset, Lookup { offset: 0, ..weights });
    let upcoming = if CAN_PREFETCH { features.upcoming } else { &[] };
    if weights.gravity == 0.0 && upcoming.is_empty() {
        for (index, value) in features.indices.iter().zip(features.values) {
            *sum += effect::<S, false>(simd, weights, partners, key(index), None) * *value;
        }
        return;
    }
    for (at, (index, value)) in features.indices.iter().zip(features.values).enumerate() {
        *sum += match upcoming.get(at).filter(|upcoming| *upcoming != index) {
            _ if weights.gravity != 0.0 => effect::<S, true>(simd, weights, partners, key(index), None),
            Some(upcoming) => effect::<S, false>(simd, weights, partners, key(index), Some(key(upcoming))),
            None => effect::<S, false>(simd, weights, partners, key(index), None),
        } * *value;
    }
}
