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
    dot_row(simd, weights, Hashed::of(terms.hashes.as_flattened(), terms.values.as_flattened(), 1))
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

/// Features whose hashes are their indices times a factor, which shifts them and may make them half of a cross.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Hashed<'a> {
    indices: &'a [u32],
    values: &'a [f32],
    factor: u32,
}

impl<'a> Hashed<'a> {
    #[inline(always)]
    pub fn of(indices: &'a [u32], values: &'a [f32], factor: u32) -> Self {
        Self { indices, values, factor }
    }
}

/// The sum over a row of weight times value: whole vectors in lanes, and then the rest in turn.
#[cfg_attr(small_wasm, inline(never), optimize(speed))]
#[cfg_attr(not(small_wasm), inline(always))]
pub(crate) fn dot_row<S: Simd>(simd: S, weights: Lookup, row: Hashed) -> f32 {
    let ((indices, last_indices), (values, last_values)) =
        (row.indices.as_chunks(), row.values.as_chunks::<LANES>());
    let mut sum = f32x8::splat(simd, 0.0);
    for (indices, values) in indices.iter().zip(values) {
        sum += weights.fetch(simd, &(u32x8::load_array_ref(simd, indices) * row.factor))
            * f32x8::from_slice(simd, values);
    }
    let last = last_indices.iter().zip(last_values);
    last.fold(total(sum.to_array()), |sum, (index, value)| {
        sum + weights.weight(index.wrapping_mul(row.factor)) * value
    })
}

/// Adds to each key's effect its crosses with `others` in turn, without writing any out. The keys are indices, with
/// their factor. Both factors clear the low bits that the model's offset has.
#[inline(always)]
pub(crate) fn add_effects<S: Simd>(
    simd: S,
    weights: Lookup,
    others: Hashed,
    (keys, factor): (&[[u32; LANES]], u32),
    effects: &mut [[f32; LANES]],
) {
    if cfg!(small_wasm) {
        for (index, value) in others.indices.iter().zip(others.values) {
            add_long_effects(
                simd,
                weights,
                (index.wrapping_mul(others.factor), &[], *value),
                (keys, factor),
                effects,
            );
        }
        return;
    }
    for (keys, effects) in keys.iter().zip(effects) {
        let halves =
            weights.table.halves((u32x8::from_slice(simd, keys) * factor | weights.offset).to_array());
        let mut sum = f32x8::from_slice(simd, effects);
        let terms = others.indices.iter().zip(others.values).map(
            #[inline(always)]
            |(index, value)| (f32x8::load_array(simd, halves.get(index.wrapping_mul(others.factor))), *value),
        );
        // The fewer instructions, the more loads are under way.
        if weights.gravity == 0.0 {
            for (fetched, value) in terms {
                sum += fetched * value;
            }
        } else {
            for (fetched, value) in terms {
                sum += weights.pay(fetched) * value;
            }
        }
        sum.store_slice(effects);
    }
}

/// Adds to each key's effect one cross of three or more. `before` is the hash of the features before the key, as half
/// of a cross, and `after` has the hashes of those after it.
#[cfg_attr(small_wasm, inline(never), optimize(speed))]
#[cfg_attr(not(small_wasm), inline(always))]
pub(crate) fn add_long_effects<S: Simd>(
    simd: S,
    weights: Lookup,
    (before, after, value): (u32, &[u32], f32),
    (keys, factor): (&[[u32; LANES]], u32),
    effects: &mut [[f32; LANES]],
) {
    for (keys, effects) in keys.iter().zip(effects) {
        let mut hashes = u32x8::from_slice(simd, keys) * factor ^ before;
        for hash in after {
            hashes = hashes * CROSS_PRIME ^ *hash;
        }
        (f32x8::from_slice(simd, effects) + weights.fetch(simd, &hashes) * value).store_slice(effects);
    }
}
