//! Sums of weights times values.
//!
//! Weights are fetched with plain loads: on the processors measured, gather instructions were slower.

use fearless_simd::{f32x4, f32x8, prelude::*};

use super::{CROSS_PRIME, Padded, slot, truncate};

/// Partners are padded to a multiple of this. Their lists are short, so wider vectors would be mostly padding.
pub(crate) const FOLD_LANES: usize = 4;

/// One model's weights.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lookup<'a> {
    pub table: &'a [f32],
    pub offset: u32,
    /// The L1 penalty that every weight owes.
    pub gravity: f32,
}

impl Lookup<'_> {
    #[inline(always)]
    fn get<const OWES: bool>(&self, hash: u32) -> f32 {
        let weight = self.table[slot(hash, self.offset, self.table.len())];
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
        let [a, b, c, d, e, f, g, h] = sum.to_array();
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
    assert!(!weights.table.is_empty());
    if weights.gravity == 0.0 {
        sum::<S, false>(simd, weights, terms)
    } else {
        sum::<S, true>(simd, weights, terms)
    }
}

/// The shared features that one namespace of the actions is crossed with, as their halves of the hash.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Partners<'a> {
    pub hashes: &'a [[u32; FOLD_LANES]],
    pub values: &'a [[f32; FOLD_LANES]],
    /// Whether the action's feature is first in these crosses.
    pub action_first: bool,
}

/// Adds to `sum` every cross of an action's features with their partners, without writing any out.
#[inline(always)]
pub(crate) fn fold<S: Simd>(
    weights: Lookup,
    partners: Partners,
    features: (&[u32], &[f32]),
    shift: u32,
    sum: &mut f32x4<S>,
) {
    #[inline(always)]
    fn add<S: Simd, const OWES: bool>(
        weights: Lookup,
        partners: Partners,
        features: (&[u32], &[f32]),
        factor: u32,
        sum: &mut f32x4<S>,
    ) {
        let simd = sum.simd;
        for (index, value) in features.0.iter().zip(features.1) {
            let key = index.wrapping_mul(factor);
            let mut effect = f32x4::splat(simd, 0.0);
            for (hashes, values) in partners.hashes.iter().zip(partners.values) {
                let fetched = f32x4::from_fn(
                    simd,
                    #[inline(always)]
                    |lane| weights.get::<OWES>(hashes[lane] ^ key),
                );
                effect += fetched * f32x4::from_slice(simd, values);
            }
            *sum += effect * *value;
        }
    }
    assert!(!weights.table.is_empty());
    let factor = if partners.action_first { CROSS_PRIME } else { 1 } << shift;
    if weights.gravity == 0.0 {
        add::<S, false>(weights, partners, features, factor, sum);
    } else {
        add::<S, true>(weights, partners, features, factor, sum);
    }
}
