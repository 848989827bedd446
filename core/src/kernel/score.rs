//! Sums of weights times values.
//!
//! Weights are fetched with plain loads: on the processors measured, gather instructions were slower.

use fearless_simd::{f32x8, prelude::*, u32x8};

use super::{
    BLOCK_BITS, CROSS_PRIME, FAVOURS_SPEED, LANES, Lanes, PaddedTerms, Places, Sparse, Table, soft_threshold,
    sum_lanes,
};

/// The weights of one head, by hash.
#[derive(Debug, Clone, Copy)]
pub(crate) struct HeadWeights<'a> {
    pub table: Table<'a, f32>,
    /// The directory of a compact table, unless the hashes have been through it already.
    pub places: Option<Places<'a>>,
    pub head: u32,
    /// The L1 penalty that has not been applied to the table, and is applied to each weight as it is read.
    pub l1_penalty: f32,
}

impl HeadWeights<'_> {
    /// The weight of one term.
    #[inline(always)]
    pub fn get(&self, hash: u32) -> f32 {
        let place = self.places.filter(|_| FAVOURS_SPEED).map_or(hash, |places| places.find(hash));
        soft_threshold(self.table.get(place, self.head), self.l1_penalty)
    }

    /// Starts loading what [`Self::get`] reads first for each of `hashes`.
    #[inline(always)]
    pub fn prefetch(&self, hashes: impl Iterator<Item = u32>) {
        match self.places {
            None => hashes.for_each(|hash| self.table.prefetch(hash, self.head)),
            Some(places) => hashes.for_each(|hash| places.prefetch(hash)),
        }
    }

    /// [`Self::get`] for each lane.
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, hashes: &[u32; LANES]) -> f32x8<S> {
        let weights = match self.places.filter(|_| FAVOURS_SPEED) {
            None => self.load(simd, hashes),
            Some(places) => self.load(simd, &places.find_lanes(simd, hashes)),
        };
        if self.l1_penalty == 0.0 {
            return weights;
        }
        let shrunk = (weights.abs() - self.l1_penalty).copysign(weights);
        weights.abs().simd_gt(self.l1_penalty).select(shrunk, f32x8::splat(simd, 0.0))
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, places: &[u32; LANES]) -> f32x8<S> {
        f32x8::from_fn(
            simd,
            #[inline(always)]
            |lane| self.table.get(places[lane], self.head),
        )
    }
}

/// The sum over `terms` of weight times value.
#[inline(always)]
pub(crate) fn dot<S: Simd>(simd: S, weights: HeadWeights, terms: PaddedTerms) -> f32 {
    let row = Sparse { hashes: terms.hashes.as_flattened(), values: terms.values.as_flattened() };
    dot_row(simd, weights, row, 0)
}

/// [`dot`] for each of the [`LANES`] heads from `first_head` on. Their weights lie side by side, so one load
/// fetches them all. The hashes and `first_head` are multiples of [`LANES`].
#[inline(always)]
pub(crate) fn dot_heads<S: Simd>(simd: S, table: &[f32], first_head: u32, terms: PaddedTerms) -> Lanes {
    let blocks: Table<Lanes> = Table::new(table.as_chunks().0);
    // Two sums, for the even and the odd terms, halve the chain of additions.
    let mut sums = [f32x8::splat(simd, 0.0); 2];
    for (hashes, values) in terms.hashes.iter().zip(terms.values) {
        for lane in 0..LANES {
            let weights = blocks.get(hashes[lane] >> BLOCK_BITS, first_head >> BLOCK_BITS);
            sums[lane % 2] += f32x8::from_slice(simd, &weights) * values[lane];
        }
    }
    (sums[0] + sums[1]).to_array()
}

/// The sum of weight times value over a row whose hashes are still to be shifted left. Whole vectors are summed in
/// lanes, and then the rest in turn.
#[inline(always)]
pub(crate) fn dot_row<S: Simd>(simd: S, weights: HeadWeights, row: Sparse, shift: u32) -> f32 {
    let (hashes, tail_hashes) = row.hashes.as_chunks();
    let (values, tail_values) = row.values.as_chunks::<LANES>();
    let mut sums = f32x8::splat(simd, 0.0);
    for (hashes, values) in hashes.iter().zip(values) {
        let hashes = u32x8::load_array_ref(simd, hashes) << shift;
        sums += weights.gather(simd, &hashes) * f32x8::from_slice(simd, values);
    }
    let mut sum = sum_lanes(sums.to_array());
    for (hash, value) in tail_hashes.iter().zip(tail_values) {
        sum += weights.get(hash << shift) * value;
    }
    sum
}

/// All the features of a cross but one, which stay fixed while that one varies.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FixedFeatures<'a> {
    /// The hash of the features before the varying one, times [`CROSS_PRIME`].
    pub before: u32,
    /// The hashes of the features after it.
    pub after: &'a [u32],
    /// The product of all their values.
    pub value: f32,
}

/// Crosses each of `indices` with `fixed`, and adds that cross's weight times `fixed.value` to the index's effect.
/// No term is written out. An index's hash is the index times `multiplier`.
#[inline(always)]
pub(crate) fn add_effects<S: Simd>(
    simd: S,
    weights: HeadWeights,
    fixed: FixedFeatures,
    indices: &[[u32; LANES]],
    multiplier: u32,
    effects: &mut [Lanes],
) {
    for (indices, effects) in indices.iter().zip(effects) {
        let mut hashes = (u32x8::from_slice(simd, indices) * multiplier) ^ fixed.before;
        for hash in fixed.after {
            hashes = (hashes * CROSS_PRIME) ^ *hash;
        }
        let sums = f32x8::from_slice(simd, effects) + weights.gather(simd, &hashes) * fixed.value;
        sums.store_slice(effects);
    }
}

/// Whether [`add_dense_effects`] can take these indices, and is quicker on this instruction set.
#[inline(always)]
pub(crate) fn is_dense<S: Simd>(weights: HeadWeights, indices: &[u32; LANES]) -> bool {
    let HeadWeights { table, places, head, l1_penalty } = weights;
    let is_plain = places.is_none() && head == 0 && l1_penalty == 0.0 && table.entries().len() >= LANES;
    let run = core::array::from_fn(|lane| indices[0].wrapping_add(lane as u32));
    FAVOURS_SPEED && S::f32s::LEN >= LANES && *indices == run && is_plain
}

/// [`add_effects`] with a multiplier of 1, for each of `firsts` in turn. Each is a [`FixedFeatures::before`] and a
/// value. The `indices` are consecutive, as those of a dense vector are, so their weights are in two aligned vectors.
#[inline(always)]
pub(crate) fn add_dense_effects<S: Simd>(
    simd: S,
    weights: HeadWeights,
    firsts: impl Iterator<Item = (u32, f32)>,
    indices: &[u32; LANES],
    effects: &mut Lanes,
) {
    /// A lane's number times this has the position of that lane's first byte in each of its four.
    const LANE_TO_BYTES: u32 = 0x0404_0404;
    const LANE_MASK: u32 = LANES as u32 - 1;
    let blocks: Table<Lanes> = Table::new(weights.table.entries().as_chunks().0);
    let [first, .., last] = *indices;
    // Where each index is in the two vectors. An XOR only swaps the lanes within each.
    let lanes = u32x8::load_array_ref(simd, indices) - (first & !LANE_MASK);
    let bytes = lanes * LANE_TO_BYTES + u32::from_ne_bytes([0, 1, 2, 3]);
    let mut sums = f32x8::load_array_ref(simd, effects);
    for (before, value) in firsts {
        let low = f32x8::load_array_ref(simd, blocks.at((first ^ before) >> BLOCK_BITS, 0));
        let high = f32x8::load_array_ref(simd, blocks.at((last ^ before) >> BLOCK_BITS, 0));
        let bytes = bytes ^ ((before & LANE_MASK) * LANE_TO_BYTES);
        sums += low.concat_swizzle_dyn(high, bytes.to_bytes()) * value;
    }
    sums.store_array(effects);
}
