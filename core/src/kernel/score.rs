//! Sums of weights times values.
//!
//! Weights are fetched with plain loads: on the processors measured, gather instructions were slower.

use fearless_simd::{f32x8, prelude::*, u32x8};

use super::{CROSS_PRIME, LANES, Padded, Table, total, truncate};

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
    pub fn weight(&self, hash: u32) -> f32 {
        truncate(self.table.get(hash, self.offset), self.gravity)
    }

    #[inline(always)]
    fn fetch<S: Simd>(&self, simd: S, hashes: &[u32; LANES]) -> f32x8<S> {
        self.pay(f32x8::from_fn(
            simd,
            #[inline(always)]
            |lane| self.table.get(hashes[lane], self.offset),
        ))
    }

    /// [`truncate`] for each lane.
    #[inline(always)]
    fn pay<S: Simd>(&self, weights: f32x8<S>) -> f32x8<S> {
        if self.gravity == 0.0 {
            return weights;
        }
        let paid = (weights.abs() - self.gravity).copysign(weights);
        weights.abs().simd_gt(self.gravity).select(paid, f32x8::splat(weights.simd, 0.0))
    }
}

/// The sum over `terms` of weight times value.
#[inline(always)]
pub(crate) fn dot<S: Simd>(simd: S, weights: Lookup, terms: Padded) -> f32 {
    dot_row(simd, weights, (terms.hashes.as_flattened(), terms.values.as_flattened()), 0)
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

/// The sum over a row of weight times value: whole vectors in lanes, and then the rest in turn.
#[inline(always)]
pub(crate) fn dot_row<S: Simd>(simd: S, weights: Lookup, row: (&[u32], &[f32]), shift: u32) -> f32 {
    let ((indices, last_indices), (values, last_values)) = (row.0.as_chunks(), row.1.as_chunks::<LANES>());
    let mut sum = f32x8::splat(simd, 0.0);
    for (indices, values) in indices.iter().zip(values) {
        sum += weights.fetch(simd, &(u32x8::load_array_ref(simd, indices) << shift))
            * f32x8::from_slice(simd, values);
    }
    let last = last_indices.iter().zip(last_values);
    last.fold(total(sum.to_array()), |sum, (index, value)| sum + weights.weight(index << shift) * value)
}

/// The features of a cross other than the one that varies.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Partners<'a> {
    /// Those before it, as half of a hash.
    pub before: u32,
    /// The hashes of those after it.
    pub after: &'a [u32],
    /// The product of their values.
    pub value: f32,
}

/// Adds to each key's effect its cross with `partners`, without writing any out. A key's hash is its index times
/// `factor`.
#[inline(always)]
pub(crate) fn add_effects<S: Simd>(
    simd: S,
    weights: Lookup,
    partners: Partners,
    (keys, factor): (&[[u32; LANES]], u32),
    effects: &mut [[f32; LANES]],
) {
    for (keys, effects) in keys.iter().zip(effects) {
        let mut hashes = (u32x8::from_slice(simd, keys) * factor) ^ partners.before;
        for hash in partners.after {
            hashes = (hashes * CROSS_PRIME) ^ *hash;
        }
        (f32x8::from_slice(simd, effects) + weights.fetch(simd, &hashes) * partners.value)
            .store_slice(effects);
    }
}
