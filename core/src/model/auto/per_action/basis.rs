//! A context as a short dense vector: a coordinate for each common feature, and Fourier features of those.
//!
//! With random Fourier features (Rahimi and Recht, 2007), a linear model of this vector is nearly a Gaussian process
//! whose kernel is the sum of a constant, a linear and a radial one. An event's work grows with the square of the length, so a
//! context of few fields has few Fourier features.

use alloc::{vec, vec::Vec};

use fearless_simd::{Level, dispatch};

use super::super::inputs::{DecisionTerms, FeatureEntry, FeatureKind, FeatureStats, Moments};
use super::super::merge::average;
use super::layout::{Block, Layout};
use crate::kernel::{LANES, Lanes, add_scaled, dense_dot};
use crate::util::error::FileError;
use crate::util::math::{powf, sqrtf, square, standard_score};
use crate::util::random::Random;
use crate::util::word_lists::{ListReader, ListWriter};

/// The fewest Fourier features and the most, and how many each number and each category adds.
const MIN_FOURIER_FEATURES: u32 = 16;
const MAX_FOURIER_FEATURES: u32 = 128;
const FOURIER_PER_NUMBER: u32 = 16;
const FOURIER_PER_CATEGORY: u32 = 4;
const MAX_FOURIER_VECTORS: usize = MAX_FOURIER_FEATURES as usize / LANES;
/// The most features that have a coordinate. With the bias, they fill whole vectors.
const MAX_COORDINATES: usize = 255;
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
#[derive(Debug, Clone)]
pub(super) struct Basis {
    /// The key of each coordinate's feature.
    keys: Vec<u32>,
    /// The factor of each coordinate, which follows its feature's relevance.
    weights: Vec<f32>,
    /// For each coordinate, its weight in the phase of each Fourier feature. They follow from its feature's key,
    /// and are not stored.
    frequencies: Vec<[Lanes; MAX_FOURIER_VECTORS]>,
    /// The Fourier features that the coordinates call for.
    wanted_features: u32,
    layout: Layout,
}

/// One context in the [`Basis`].
#[derive(Debug, Clone, Default)]
pub(super) struct ContextVector {
    /// In the order of the [`Layout`]. It is empty until it is needed.
    pub lanes: Vec<Lanes>,
    pub length: f32,
    /// The bias, and then the coordinates.
    linear: Vec<Lanes>,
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
    pub fn new() -> Self {
        let mut basis = Self {
            keys: Vec::new(),
            weights: Vec::new(),
            frequencies: Vec::new(),
            wanted_features: 0,
            layout: Layout::default(),
        };
        basis.grow_layout();
        basis
    }

    /// Fills an empty `vector` with the decision's context.
    pub fn project(
        &self,
        level: Level,
        stats: &FeatureStats,
        decision: &DecisionTerms,
        vector: &mut ContextVector,
    ) {
        vector.linear.clear();
        vector.linear.resize(self.linear_vectors(), [0.0; LANES]);
        let (bias, coordinates) = vector.linear.as_flattened_mut().split_at_mut(1);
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
        let fourier = &mut [[0.0; LANES]; MAX_FOURIER_VECTORS][..self.fourier_vectors()];
        dispatch!(level, simd => {
            let coordinates = &mut vector.linear.as_flattened_mut()[1..];
            for (coordinate, frequencies) in coordinates.iter_mut().zip(&self.frequencies) {
                let turns = *coordinate * (unit * (INVERSE_LENGTH_SCALE / core::f32::consts::TAU));
                add_scaled(simd, fourier, frequencies, turns);
                *coordinate *= unit * LINEAR_SCALE;
            }
            phases_to_sines(fourier);
            self.layout.arrange(&vector.linear, fourier, &mut vector.lanes);
            vector.length = sqrtf(dense_dot(simd, &vector.lanes, &vector.lanes));
        });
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
                let added =
                    if feature.kind.is_category() { FOURIER_PER_CATEGORY } else { FOURIER_PER_NUMBER };
                self.wanted_features = self.wanted_features.saturating_add(added);
                self.grow_layout();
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
        let common_count = MIN_FREQUENCY * stats.rows.contexts;
        // For each of the other's linear dimensions, which of this one's it is. The first is the bias.
        let mut linear = vec![Some(0)];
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
            linear.push(coordinate.map(|coordinate| 1 + coordinate));
        }
        self.wanted_features = self.wanted_features.max(other.wanted_features);
        self.grow_layout();

        let mut dimensions = vec![None; other.vectors() * LANES];
        for (from, to) in other.layout.dimensions(Block::Fourier).zip(self.layout.dimensions(Block::Fourier))
        {
            dimensions[from] = Some(to);
        }
        for (from, to) in other.layout.dimensions(Block::Linear).zip(linear) {
            dimensions[from] = to.and_then(|to| self.layout.dimensions(Block::Linear).nth(to));
        }
        dimensions
    }

    /// The number of vectors that a context takes.
    pub fn vectors(&self) -> usize {
        self.linear_vectors() + self.fourier_vectors()
    }

    pub fn write(&self, lists: &mut ListWriter) {
        lists.put_counted(&self.keys);
        lists.put_all(&self.weights);
        lists.put(&self.wanted_features);
        self.layout.write(lists);
    }

    pub fn read(&mut self, lists: &mut ListReader) -> Result<(), FileError> {
        for key in lists.counted(MAX_COORDINATES)? {
            self.push(key);
        }
        lists.fill(&mut self.weights)?;
        self.wanted_features = lists.get()?;
        self.layout = Layout::read(lists, self.linear_vectors(), self.fourier_vectors())?;
        Ok(())
    }

    fn linear_vectors(&self) -> usize {
        (1 + self.keys.len()).div_ceil(LANES)
    }

    fn fourier_vectors(&self) -> usize {
        (self.wanted_features.clamp(MIN_FOURIER_FEATURES, MAX_FOURIER_FEATURES) as usize).div_ceil(LANES)
    }

    fn grow_layout(&mut self) {
        self.layout.grow(Block::Linear, self.linear_vectors());
        self.layout.grow(Block::Fourier, self.fourier_vectors());
    }

    /// Adds a coordinate for a feature.
    fn push(&mut self, key: u32) {
        self.keys.push(key);
        self.weights.push(1.0);
        self.frequencies.push([[0.0; LANES]; MAX_FOURIER_VECTORS]);
        self.assign(self.keys.len() - 1, key);
    }

    /// Gives a coordinate to a feature. Every model gives that the same frequencies, so that models can be merged.
    fn assign(&mut self, coordinate: usize, key: u32) {
        self.keys[coordinate] = key;
        let mut random = Random(u64::from(key).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        for frequency in self.frequencies[coordinate].as_flattened_mut() {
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

/// Replaces each Fourier feature's phase, in turns, by `RADIAL_SCALE * sqrt(2 / their number)` times its sine.
#[inline(always)]
fn phases_to_sines(features: &mut [Lanes]) {
    /// For `t` from -0.5 to 0.5, this times `t * (0.5 - |t|)` is close enough to the sine of `t` turns.
    const PARABOLA_SCALE: f32 = 15.5;
    /// Adding and taking away this much rounds to a whole number.
    const ROUNDER: f32 = (3 << 22) as f32;
    /// Multiples of the golden ratio spread the features' offsets evenly over a turn.
    const OFFSET_STEP: f32 = 0.618_034;
    let height = RADIAL_SCALE * PARABOLA_SCALE * sqrtf(2.0 / (features.len() * LANES) as f32);
    for (at, feature) in (0i32..).zip(features.as_flattened_mut()) {
        let turns = *feature + at as f32 * OFFSET_STEP;
        let phase = turns - ((turns + ROUNDER) - ROUNDER);
        *feature = height * phase * (0.5 - phase.abs());
    }
}
