//! The loops over features. Each is written once for every instruction set, and gives the bits of its
//! twin in `plain`: lanes have a fixed count and sum order, and nothing fuses a multiply with an add.

mod adaptive;
mod belief;
mod cross;
#[cfg(test)]
mod plain;
mod score;
mod table;

pub(crate) use adaptive::{RateRule, RateSums, Rates};
pub(crate) use belief::{Factors, Lanes, add_scaled, inner, moments, rotate};
pub(crate) use cross::{copy, cross};
pub(crate) use score::{Lookup, Partners, add_effects, dot, dot_row, dots};
pub(crate) use table::{CAN_PREFETCH, Slots, Table, TableMut, eight_bytes_at, prefetch, slot};

/// Terms are padded to a multiple of this, with values of 0.
pub(crate) const LANES: usize = 8;

/// A cross's hash is its first feature's times this, XOR its second feature's.
pub(crate) const CROSS_PRIME: u32 = 16_777_619;

/// An example's features with their crosses written out, in whole vectors.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Padded<'a> {
    pub hashes: &'a [[u32; LANES]],
    pub values: &'a [[f32; LANES]],
    /// Without the padding.
    pub len: usize,
}

impl<'a> Padded<'a> {
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = (u32, f32)> + 'a {
        let (hashes, values) =
            (&self.hashes.as_flattened()[..self.len], &self.values.as_flattened()[..self.len]);
        hashes.iter().copied().zip(values.iter().copied())
    }
}

/// The sum of the lanes: the upper half is added to the lower, down to one.
#[inline(always)]
fn total([a, b, c, d, e, f, g, h]: [f32; LANES]) -> f32 {
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// A weight less the L1 penalty that it owes.
#[inline(always)]
pub(crate) fn truncate(weight: f32, gravity: f32) -> f32 {
    if weight.abs() > gravity { (weight.abs() - gravity).copysign(weight) } else { 0.0 }
}
