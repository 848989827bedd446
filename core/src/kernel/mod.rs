//! The loops over features. Each is written once for every instruction set, and gives the bits of its
//! twin in `plain`: lanes have a fixed count and sum order, and nothing fuses a multiply with an add.
//!
//! A kernel gets its instruction set by being inlined into a `dispatch!` block, so each is `#[inline(always)]`.

mod adaptive;
mod block_update;
mod cross;
mod elementary;
mod places;
#[cfg(test)]
mod plain;
mod posterior;
mod score;
mod table;

pub(crate) use adaptive::{History, MAX_TERMS_IN_LANES, RateBuffers, RateInput, RateRule, RateSums};
pub(crate) use block_update::{BlockBuffers, BlockInput};
pub(crate) use cross::{copy, cross};
pub(crate) use elementary::{exp, ln};
pub(crate) use places::{Bucket, MAX_PROBES, NO_PLACE, Places};
pub(crate) use posterior::{Rotations, Tile, add_scaled, column_dots, dense_dot, rotate, sums_before};
pub(crate) use score::{
    FixedFeatures, HeadWeights, add_dense_effects, add_effects, dot, dot_heads, dot_row, is_dense,
};
pub(crate) use table::{CAN_PREFETCH, Slots, Table, TableMut, eight_bytes_at, prefetch, slot};

/// The number of floats in a vector. Terms are padded to a multiple of this, with values of 0.
pub(crate) const LANES: usize = 8;

/// A slot shifted right by this is the number of the aligned vector that it is in.
const BLOCK_BITS: u32 = LANES.ilog2();

/// The most floats in a vector of any processor. Only work whose bits do not depend on the width may use them all.
pub(crate) const MAX_NATIVE_LANES: usize = 16;

/// Whether fast paths are built that cost much code for few uses. WebAssembly's modules are kept small instead.
pub(crate) const FAVOURS_SPEED: bool = cfg!(not(target_family = "wasm"));

/// One vector's worth of a dense list.
pub(crate) type Lanes = [f32; LANES];

/// A cross's hash is its first feature's times this, XOR its second feature's.
pub(crate) const CROSS_PRIME: u32 = 16_777_619;

/// An example's features with their crosses written out, in whole vectors.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PaddedTerms<'a> {
    pub hashes: &'a [[u32; LANES]],
    pub values: &'a [Lanes],
    /// The number of terms, without the padding.
    pub len: usize,
}

impl<'a> PaddedTerms<'a> {
    /// Each term's hash and value, without the padding.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = (u32, f32)> + 'a {
        let hashes = &self.hashes.as_flattened()[..self.len];
        let values = &self.values.as_flattened()[..self.len];
        hashes.iter().copied().zip(values.iter().copied())
    }
}

/// A sparse vector: the hashes of some features or terms, and their values.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sparse<'a> {
    pub hashes: &'a [u32],
    pub values: &'a [f32],
}

/// Room for a [`Sparse`] vector.
pub(crate) struct SparseMut<'a> {
    pub hashes: &'a mut [u32],
    pub values: &'a mut [f32],
}

/// A table of weights, and beside it an optimizer's state for each of them.
pub(crate) struct WeightsAndStates<'a, State> {
    pub weights: &'a mut [f32],
    pub states: &'a mut [State],
}

/// Applies an L1 penalty: `sign(weight) * max(|weight| - penalty, 0)`.
#[inline(always)]
pub(crate) fn soft_threshold(weight: f32, penalty: f32) -> f32 {
    if weight.abs() > penalty { (weight.abs() - penalty).copysign(weight) } else { 0.0 }
}

/// The sum of the lanes: the upper half is added to the lower, down to one.
#[inline(always)]
pub(crate) fn sum_lanes([a, b, c, d, e, f, g, h]: Lanes) -> f32 {
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
