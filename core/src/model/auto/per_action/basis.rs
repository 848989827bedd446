//! A context as a short dense vector: a coordinate for each common feature, and Fourier features of those.
//!
//! With random Fourier features (Rahimi and Recht, 2007), a linear model of this vector is nearly a Gaussian process
//! whose kernel is the sum of a constant, a linear and a radial one.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch};

use super::super::inputs::{DecisionTerms, FeatureEntry, FeatureKind, FeatureStats, Moments};
use super::super::merge::average;
use crate::kernel::{LANES, Lanes, add_scaled};
use crate::util::error::FileError;
use crate::util::math::{powf, sqrtf, square, standard_score};
use crate::util::random::Random;
use crate::util::word_lists::{ListReader, ListWriter};

const FOURIER_FEATURES: usize = 128;
const FOURIER_VECTORS: usize = FOURIER_FEATURES / LANES;
/// The most features that have a coordinate. With the bias, they fill whole vectors.
const MAX_COORDINATES: usize = 255;
/// The vectors of the longest [`ContextVector`].
pub(super) const MAX_VECTORS: usize = (FOURIER_FEATURES + 1 + MAX_COORDINATES) / LANES;
/// The share of contexts that a feature must be in to get a coordinate.
const MIN_FREQUENCY: f32 = 0.015;

/// The prior standard deviations of the constant, linear and radial parts, as shares of the rewards' range.
const BIAS_SCALE: f32 = 0.45;
const LINEAR_SCALE: f32 = 1.0;
const RADIAL_SCALE: f32 = 0.8;
/// The radians that a Fourier feature turns over the typical distance from the mean context.
const INVERSE_LENGTH_SCALE: f32 = 1.4;
/// The size of a category beside a standard score.
const CATEGORY_SCALE: f32 = 1.8;
/// How far a context's own squared length, and not the typical one, sets the unit of its coordinates.
const OWN_LENGTH_SHARE: f32 = 0.3;
/// A coordinate's factor tends to `((relevance + MIN_RELEVANCE) / USUAL_RELEVANCE)^RELEVANCE_POWER`, at this rate.
const MIN_RELEVANCE: f32 = 0.01;
const USUAL_RELEVANCE: f32 = 0.1;
const RELEVANCE_POWER: f32 = 0.2;
const REWEIGHING_RATE: f32 = 0.1;

/// The features that have a coordinate.
#[derive(Debug, Clone, Default)]
pub(super) struct Basis {
    /// The key of each coordinate's feature.
    keys: Vec<u32>,
    /// The factor of each coordinate, which follows its feature's relevance.
    weights: Vec<f32>,
    /// For each coordinate, its weight in the phase of each Fourier feature. They follow from its feature's key,
    /// and are not stored.
    frequencies: Vec<Lanes>,
}

/// One context in the [`Basis`].
#[derive(Debug, Clone, Default)]
pub(super) struct ContextVector {
    /// The Fourier features, the bias, and then the coordinates. It is empty until it is needed.
    pub lanes: Vec<Lanes>,
    rarest: Rarest,
}

/// The coordinate whose feature has the lowest count.
#[derive(Debug, Clone, Copy)]
struct Rarest {
    coordinate: usize,
    count: f32,
}

impl Default for Rarest {
    /// No coordinate: its count is never the lower one.
    fn default() -> Self {
        Self { coordinate: 0, count: f32::INFINITY }
    }
}

impl Basis {
    /// Fills an empty `vector` with the decision's context.
    pub fn project(
        &self,
        level: Level,
        stats: &FeatureStats,
        decision: &DecisionTerms,
        vector: &mut ContextVector,
    ) {
        vector.lanes.resize(self.vectors(), [0.0; LANES]);
        let (fourier, rest) = vector.lanes.split_at_mut(FOURIER_VECTORS);
        let (bias, coordinates) = rest.as_flattened_mut().split_at_mut(1);
        bias[0] = BIAS_SCALE;
        for feature in decision.context_features() {
            if let Some(at) = self.coordinate_of(&stats.get(feature.key)) {
                coordinates[at] = feature.value;
            }
        }

        // The squared length that a context is expected to have, and this one's.
        let mut typical_square = 0.0;
        let mut own_square = 0.0;
        vector.rarest = Rarest::default();
        for (at, (&key, coordinate)) in self.keys.iter().zip(&mut *coordinates).enumerate() {
            let mut entry = stats.get(key);
            if entry.coordinate as usize != at + 1 {
                // The feature has lost its entry since it got the coordinate.
                entry.count = 0.0;
            }
            let standardized = standardize(&entry, self.weights[at], *coordinate, stats.rows.contexts);
            *coordinate = standardized.value;
            typical_square += standardized.variance;
            own_square += standardized.value * standardized.value;
            if entry.count < vector.rarest.count {
                vector.rarest = Rarest { coordinate: at, count: entry.count };
            }
        }

        let unit = 1.0 / sqrtf(typical_square + OWN_LENGTH_SHARE * (own_square - typical_square) + 1e-6);
        dispatch!(level, simd => {
            for (coordinate, frequencies) in coordinates.iter_mut().zip(self.frequencies.chunks(FOURIER_VECTORS)) {
                let turns = *coordinate * unit * INVERSE_LENGTH_SCALE / core::f32::consts::TAU;
                add_scaled(simd, fourier, frequencies, turns);
                *coordinate *= unit * LINEAR_SCALE;
            }
        });
        phases_to_sines(fourier.as_flattened_mut());
    }

    /// Gives coordinates to the context's features that have become common. One of them may take over from a
    /// feature that has become rare.
    pub fn admit(&mut self, stats: &mut FeatureStats, decision: &DecisionTerms, vector: &ContextVector) {
        let common_count = MIN_FREQUENCY * stats.rows.contexts;
        let mut rarest = if vector.lanes.is_empty() { Rarest::default() } else { vector.rarest };
        // Codes would make numbers that are close seem far apart.
        for feature in decision.context_features().iter().filter(|feature| feature.kind != FeatureKind::Code)
        {
            let key = feature.key;
            let Some(entry) = stats.get_mut(key) else { continue };
            // A category that has come once may well be an id.
            let is_common = entry.count
                >= common_count.max(if feature.kind == FeatureKind::Category { 1.5 } else { 0.5 });
            if !is_common || self.coordinate_of(entry).is_some() {
                continue;
            }
            let is_full = self.keys.len() == MAX_COORDINATES;
            let count_to_beat = if is_full { entry.count } else { common_count };
            let coordinate = if 2.0 * rarest.count < count_to_beat {
                let replaced = core::mem::take(&mut rarest).coordinate;
                self.assign(replaced, key);
                replaced
            } else if is_full {
                continue;
            } else {
                self.push(key);
                self.keys.len() - 1
            };
            entry.coordinate = coordinate as u32 + 1;
        }
    }

    /// Moves the factor of a feature's coordinate a step toward what its `relevance` calls for. The regressions' weights
    /// depend on it, so it must not jump.
    pub fn reweigh(&mut self, entry: &FeatureEntry, relevance: f32) {
        if let Some(at) = self.coordinate_of(entry) {
            let target = powf((relevance + MIN_RELEVANCE) / USUAL_RELEVANCE, RELEVANCE_POWER);
            self.weights[at] += REWEIGHING_RATE * (target - self.weights[at]);
        }
    }

    /// Takes in another model's features that are common by the `stats` of both. Returns for each dimension of its
    /// vectors the one that it has here, if any. Its factors count for `share`.
    pub fn absorb(&mut self, other: &Self, stats: &mut FeatureStats, share: f32) -> Vec<Option<usize>> {
        const FIRST_COORDINATE: usize = FOURIER_FEATURES + 1;
        let common_count = MIN_FREQUENCY * stats.rows.contexts;
        let mut dimensions: Vec<Option<usize>> = (0..FIRST_COORDINATE).map(Some).collect();
        for (&key, &weight) in other.keys.iter().zip(&other.weights) {
            let mut coordinate = self.keys.iter().position(|own| *own == key);
            if let Some(coordinate) = coordinate {
                average(&mut self.weights[coordinate], weight, share);
            } else if let Some(entry) = stats.get_mut(key).filter(|entry| entry.count >= common_count)
                && self.keys.len() < MAX_COORDINATES
            {
                coordinate = Some(self.keys.len());
                self.push(key);
                self.weights[self.keys.len() - 1] = weight;
                entry.coordinate = self.keys.len() as u32;
            }
            dimensions.push(coordinate.map(|coordinate| FIRST_COORDINATE + coordinate));
        }
        dimensions
    }

    /// The number of vectors that a context takes.
    pub fn vectors(&self) -> usize {
        (FOURIER_FEATURES + 1 + self.keys.len()).div_ceil(LANES)
    }

    pub fn write(&self, lists: &mut ListWriter) {
        lists.put_counted(&self.keys);
        lists.put_all(&self.weights);
    }

    pub fn read(&mut self, lists: &mut ListReader) -> Result<(), FileError> {
        for key in lists.counted(MAX_COORDINATES)? {
            self.push(key);
        }
        lists.fill(&mut self.weights)
    }

    /// Adds a coordinate for a feature.
    fn push(&mut self, key: u32) {
        self.keys.push(key);
        self.weights.push(1.0);
        self.frequencies.resize(self.keys.len() * FOURIER_VECTORS, [0.0; LANES]);
        self.assign(self.keys.len() - 1, key);
    }

    /// Gives a coordinate to a feature. Every model gives that the same frequencies, so that models can be merged.
    fn assign(&mut self, coordinate: usize, key: u32) {
        self.keys[coordinate] = key;
        let mut random = Random(u64::from(key).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        for frequency in
            self.frequencies[coordinate * FOURIER_VECTORS..][..FOURIER_VECTORS].as_flattened_mut()
        {
            // Twice the sum of three uniform draws, less 3, is nearly a standard normal one.
            *frequency = -3.0;
            for _ in 0..3 {
                *frequency += 2.0 * random.uniform();
            }
        }
    }

    /// The position of a feature's coordinate, unless it has none or has lost it to another feature.
    #[inline]
    fn coordinate_of(&self, entry: &FeatureEntry) -> Option<usize> {
        let at = (entry.coordinate as usize).wrapping_sub(1);
        (self.keys.get(at) == Some(&entry.key)).then_some(at)
    }
}

/// A coordinate whose mean over all contexts is 0, and its variance over them.
struct Standardized {
    value: f32,
    variance: f32,
}

/// Standardizes a feature's `value`, which is 0 if the context lacks it.
#[inline]
fn standardize(entry: &FeatureEntry, weight: f32, value: f32, contexts: f32) -> Standardized {
    let Moments { mean, deviation } = entry.number.values;
    let frequency = (entry.count / contexts).min(1.0);
    // A rare feature fades out, so that nothing jumps when it loses its coordinate.
    let scale = weight * frequency / (frequency + MIN_FREQUENCY / 5.0);
    if entry.number.varies(entry.count) {
        // The entry's moments leave out the contexts that lack the feature. These count them as 0.
        let variance = f64::from(frequency) * (square(deviation) + f64::from(1.0 - frequency) * square(mean));
        return Standardized {
            value: scale * standard_score(value, frequency * mean, variance, contexts),
            variance: scale * scale,
        };
    }
    let scale = scale * CATEGORY_SCALE;
    Standardized {
        value: scale * (f32::from(value != 0.0) - frequency),
        variance: scale * scale * (frequency * (1.0 - frequency) + 1.0 / (contexts * contexts + 1.0)),
    }
}

/// Replaces each Fourier feature's phase, in turns, by `RADIAL_SCALE * sqrt(2 / FOURIER_FEATURES)` times its sine.
#[inline]
fn phases_to_sines(features: &mut [f32]) {
    /// For `t` from -0.5 to 0.5, this times `t * (0.5 - |t|)` is close enough to the sine of `t` turns.
    const PARABOLA_SCALE: f32 = 15.5;
    /// Adding and taking away this much rounds to a whole number.
    const ROUNDER: f32 = (3 << 22) as f32;
    /// Multiples of the golden ratio spread the features' offsets evenly over a turn.
    const OFFSET_STEP: f32 = 0.618_034;
    let height = RADIAL_SCALE * PARABOLA_SCALE * sqrtf(2.0 / FOURIER_FEATURES as f32);
    for (at, feature) in features.iter_mut().enumerate() {
        let turns = *feature + at as f32 * OFFSET_STEP;
        let phase = turns - ((turns + ROUNDER) - ROUNDER);
        *feature = height * phase * (0.5 - phase.abs());
    }
}
