//! The loops of `--auto`, whose weights have a Gaussian posterior: a variance as well as a mean.

use core::borrow::Borrow;

use fearless_simd::{f32x8, prelude::*};

use super::{LANES, Lanes, sum_lanes};

/// The dot product of two dense vectors, over the shorter one.
#[inline(always)]
pub(crate) fn dense_dot<S: Simd>(simd: S, left: &[Lanes], right: &[Lanes]) -> f32 {
    let mut sum = f32x8::splat(simd, 0.0);
    for (left, right) in left.iter().zip(right) {
        sum += f32x8::from_slice(simd, left) * f32x8::from_slice(simd, right);
    }
    sum_lanes(sum.to_array())
}

/// Adds `addend` times `factor` to `sum`.
#[inline(always)]
pub(crate) fn add_scaled<S: Simd>(simd: S, sum: &mut [Lanes], addend: &[Lanes], factor: f32) {
    for (sum, addend) in sum.iter_mut().zip(addend) {
        *sum = (f32x8::from_slice(simd, sum) + f32x8::from_slice(simd, addend) * factor).to_array();
    }
}

/// One vector's worth of each of [`LANES`] columns of a matrix.
pub(crate) type Tile = [Lanes; LANES];

/// The dot products of a `vector` with the columns that run through some `tiles`, over the shorter of the two.
#[inline(always)]
pub(crate) fn column_dots<S: Simd>(
    simd: S,
    tiles: impl IntoIterator<Item: Borrow<Tile>>,
    vector: &[Lanes],
) -> f32x8<S> {
    let mut sums = [f32x8::splat(simd, 0.0); LANES];
    for (tile, entries) in tiles.into_iter().zip(vector) {
        let entries = f32x8::from_slice(simd, entries);
        for (sum, column) in sums.iter_mut().zip(tile.borrow()) {
            *sum += f32x8::from_slice(simd, column) * entries;
        }
    }
    let [a, b, c, d, e, f, g, h] = sums;
    add_neighbours(
        add_neighbours(add_neighbours(a, b), add_neighbours(c, d)),
        add_neighbours(add_neighbours(e, f), add_neighbours(g, h)),
    )
}

/// The sums of each two neighbouring lanes of `low`, and then of `high`.
#[inline(always)]
fn add_neighbours<S: Simd>(low: f32x8<S>, high: f32x8<S>) -> f32x8<S> {
    low.unzip_low(high) + low.unzip_high(high)
}

/// For each lane, the sum of those before it.
#[inline(always)]
pub(crate) fn sums_before<S: Simd>(values: f32x8<S>) -> f32x8<S> {
    let zeros = f32x8::splat(values.simd, 0.0);
    let sums = zeros.slide::<7>(values);
    let sums = sums + zeros.slide::<7>(sums);
    let sums = sums + zeros.slide::<6>(sums);
    sums + zeros.slide::<4>(sums)
}

/// The coefficients of [`rotate`], for each column.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Rotations {
    pub column_scales: Lanes,
    pub gain_to_column: Lanes,
    pub column_to_gain: Lanes,
}

/// The steps of a square root Kalman filter for the columns that run through some `tiles`, one after another. Both
/// right sides use the old values:
///
/// ```text
/// column = column_scale * column - gain_to_column * gain
/// gain   = gain + column_to_gain * column
/// ```
#[inline(always)]
pub(crate) fn rotate<S: Simd>(simd: S, tiles: &mut [Tile], gain: &mut [Lanes], rotations: &Rotations) {
    for (tile, gain) in tiles.iter_mut().zip(gain) {
        let mut sum = f32x8::from_slice(simd, gain);
        for (number, column) in tile.iter_mut().enumerate() {
            let old = f32x8::from_slice(simd, column);
            *column =
                (old * rotations.column_scales[number] - sum * rotations.gain_to_column[number]).to_array();
            sum += old * rotations.column_to_gain[number];
        }
        *gain = sum.to_array();
    }
}
