//! A context as a short dense vector: its common features, and waves over them.
//!
//! The waves are random Fourier features (Rahimi and Recht, 2007), so a linear model of this vector is nearly a
//! Gaussian process with a linear and a radial kernel.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch};

use super::census::{Census, Entry, square, standard};
use super::offer::Offer;
use super::relevance::relevance;
use crate::kernel::{LANES, Lanes, add_scaled};
use crate::util::random::Random;

const WAVES: usize = 128;
/// With the bias, they fill whole vectors.
pub(super) const MOST_COORDINATES: usize = 255;
/// The vectors of the longest [`Point`].
pub(super) const MOST_VECTORS: usize = (WAVES + 1 + MOST_COORDINATES) / LANES;
/// The share of contexts that a feature must be in to get a coordinate.
const COMMON: f32 = 0.015;

/// The prior standard deviations of the three parts, as shares of the rewards' range.
const BIAS: f32 = 0.45;
const LINEAR: f32 = 1.0;
const CURVED: f32 = 0.8;
/// Radians of a wave over the typical distance from the mean context.
const FREQUENCY: f32 = 1.25;
/// The size of a category beside a standard score.
const CATEGORY: f32 = 1.8;
/// How far a context's own length, and not the typical one, sets its scale.
const OWN_LENGTH: f32 = 0.3;

/// The features that have a coordinate.
#[derive(Debug, Clone, Default)]
pub(super) struct Basis {
    pub keys: Vec<u32>,
    /// For each coordinate, its part in each wave's phase. They follow from its number, and are not stored.
    directions: Vec<Lanes>,
}

/// One context in the basis.
#[derive(Debug, Clone, Default)]
pub(super) struct Point {
    /// The waves, the bias, then the coordinates. Empty until it is needed.
    pub vector: Vec<Lanes>,
    /// The coordinate whose feature is the rarest, and its count.
    rarest: (usize, f32),
}

impl Basis {
    /// Places the offer's context.
    pub fn place(&self, level: Level, census: &Census, offer: &Offer, point: &mut Point) {
        point.vector.resize((WAVES + 1 + self.keys.len()).div_ceil(LANES), [0.0; LANES]);
        let (waves, rest) = point.vector.split_at_mut(WAVES / LANES);
        let (bias, coordinates) = rest.as_flattened_mut().split_at_mut(1);
        for (key, value) in offer.context() {
            let at = (census.get(key).coordinate as usize).wrapping_sub(1);
            if self.keys.get(at) == Some(&key) {
                coordinates[at] = value;
            }
        }
        let (mut typical, mut own) = (0.0, 0.0);
        point.rarest = (0, f32::INFINITY);
        for (at, (&key, coordinate)) in self.keys.iter().zip(&mut *coordinates).enumerate() {
            let entry = census.get(key);
            let count = if entry.coordinate as usize == at + 1 { entry.count } else { 0.0 };
            let variance;
            (*coordinate, variance) = centre(&Entry { count, ..entry }, *coordinate, census.rows[0]);
            typical += variance;
            own += *coordinate * *coordinate;
            if count < point.rarest.1 {
                point.rarest = (at, count);
            }
        }
        let unit = 1.0 / libm::sqrtf(typical + OWN_LENGTH * (own - typical) + 1e-6);
        dispatch!(level, simd => {
            for (coordinate, direction) in coordinates.iter_mut().zip(self.directions.chunks(WAVES / LANES)) {
                add_scaled(simd, waves, direction, *coordinate * unit * FREQUENCY / core::f32::consts::TAU);
                *coordinate *= unit * LINEAR;
            }
        });
        bias[0] = BIAS;
        let height = CURVED * 15.5 * libm::sqrtf(2.0 / WAVES as f32);
        for (at, wave) in waves.as_flattened_mut().iter_mut().enumerate() {
            // Adding and taking away this much rounds to a whole number. Two parabolas are close enough to a sine.
            const WHOLE: f32 = (3 << 22) as f32;
            let turns = *wave + at as f32 * 0.618_034;
            let phase = turns - ((turns + WHOLE) - WHOLE);
            *wave = height * phase * (0.5 - phase.abs());
        }
    }

    /// Gives coordinates to the context's features that have become common. One of them may take over from a
    /// feature that has become rare.
    pub fn admit(&mut self, census: &mut Census, offer: &Offer, point: &Point) {
        let rows = census.rows[0];
        let (rarest, mut least) = if point.vector.is_empty() { (0, f32::INFINITY) } else { point.rarest };
        for (key, value) in offer.context() {
            let entry = census.get(key);
            // A category that has come once may well be an id.
            let is_common = entry.count >= (COMMON * rows).max(if value == 1.0 { 1.5 } else { 0.5 });
            if !is_common || self.keys.get((entry.coordinate as usize).wrapping_sub(1)) == Some(&key) {
                continue;
            }
            let is_full = self.keys.len() == MOST_COORDINATES;
            let coordinate = if 2.0 * least < if is_full { entry.count } else { COMMON * rows } {
                (self.keys[rarest], least) = (key, f32::INFINITY);
                rarest + 1
            } else if is_full {
                continue;
            } else {
                self.push(key);
                self.keys.len()
            };
            census.put(Entry { coordinate: coordinate as u32, ..entry });
        }
    }

    /// Adds a coordinate.
    pub fn push(&mut self, key: u32) {
        self.keys.push(key);
        let mut random = Random((self.keys.len() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let start = self.directions.len();
        self.directions.resize(start + WAVES / LANES, [-3.0; LANES]);
        for normal in self.directions[start..].as_flattened_mut() {
            (0..3).for_each(|_| *normal += 2.0 * random.uniform());
        }
    }
}

/// A feature's coordinate, given its value or 0, and the variance of that. Relevant features weigh more.
#[inline]
fn centre(entry: &Entry, value: f32, rows: f32) -> (f32, f32) {
    let share = (entry.count / rows).min(1.0);
    let relevance = relevance(entry.evidence[0], 1.0)
        .max(relevance(entry.evidence[1], 1.0) * f32::from(entry.spread > 0.0));
    // A rare feature fades out, so that nothing jumps when it loses its place.
    let size = libm::sqrtf(libm::sqrtf(relevance)) * share / (share + COMMON / 5.0);
    if entry.spread > 0.0 {
        let variance =
            f64::from(share) * (square(entry.spread) + f64::from(1.0 - share) * square(entry.mean));
        return (size * standard(value, share * entry.mean, variance, rows), size * size);
    }
    let size = size * CATEGORY;
    (
        size * (f32::from(value != 0.0) - share),
        size * size * (share * (1.0 - share) + 1.0 / (rows * rows + 1.0)),
    )
}
