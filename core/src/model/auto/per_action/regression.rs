//! One action's reward as a function of the context: exact Bayesian linear regression on the [basis](super::basis).
//!
//! The weights have the prior `N(0, I)` and the posterior `N(w, P)`. A reward `y` in the context `x`, with noise of the
//! variance `r`, updates it as a Kalman filter does:
//!
//! ```text
//! s  = x' P x + r
//! w += P x * (y - w' x) / s
//! P -= P x x' P / s
//! ```
//!
//! `P` is kept as a triangular square root `S`, with `P = S S'`, which is updated column by column (Carlson, 1973).
//! Unlike `P` itself, it cannot be rounded into a negative variance.

use alloc::vec::Vec;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, f32x8, prelude::*};

use crate::kernel::{
    LANES, Lanes, Rotations, Tile, add_scaled, column_dots, dense_dot, rotate, sum_lanes, sums_before,
};
use crate::util::error::FileError;
use crate::util::word_lists::{ListReader, ListWriter};

/// The posterior of one action's weights, and what the action has earned.
#[derive(Debug, Clone, Default)]
pub(super) struct ActionRegression {
    /// What its action is known by.
    pub identity: u32,
    /// The event at which it was last on offer.
    pub last_offered: u32,
    /// The dimension whose prior was restored by the last step of forgetting.
    pub forgetting_at: u32,
    /// The sum of its events' importance weights.
    pub plays: f32,
    /// The sum of its rewards, times those weights.
    pub total_reward: f32,
    /// The posterior mean, `w`.
    pub reward_weights: Vec<Lanes>,
    /// What `w` would be if every reward had been 1. With both, the rewards' prior mean can change at any time.
    pub constant_weights: Vec<Lanes>,
    /// The upper triangle of `S`: for each block of columns, its tiles down to the diagonal.
    covariance_root: Vec<Tile>,
}

/// The first list of a regression in a file.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    identity: u32,
    last_offered: u32,
    forgetting_at: u32,
    plays: f32,
    total_reward: f32,
    vectors: u32,
}

/// What a regression learns in one context.
#[derive(Debug, Clone, Copy)]
pub(super) struct Observation {
    /// The target of [`ActionRegression::reward_weights`].
    pub reward: f32,
    /// The target of [`ActionRegression::constant_weights`].
    pub constant: f32,
    pub noise_variance: f32,
}

/// The working memory of an update.
#[derive(Debug, Clone, Default)]
pub(super) struct UpdateBuffers {
    /// `P x`.
    gain: Vec<Lanes>,
    /// For each block of columns.
    rotations: Vec<Rotations>,
}

impl ActionRegression {
    /// One that has learned nothing.
    pub fn new(identity: u32, last_offered: u32) -> Self {
        Self { identity, last_offered, ..Self::default() }
    }

    /// The number of vectors that its weights take.
    #[inline]
    pub fn vectors(&self) -> usize {
        self.reward_weights.len()
    }

    /// The expected reward, if it was `prior_mean` in every context before any event.
    pub fn mean(&self, level: Level, context: &[Lanes], prior_mean: f32) -> f32 {
        dispatch!(level, simd => {
            let mut sums = f32x8::splat(simd, 0.0);
            for ((rewards, constants), entries) in self.reward_weights.iter().zip(&self.constant_weights).zip(context) {
                let weights = f32x8::from_slice(simd, rewards) - f32x8::from_slice(simd, constants) * prior_mean;
                sums += weights * f32x8::from_slice(simd, entries);
            }
            prior_mean + sum_lanes(sums.to_array())
        })
    }

    /// The variance of the expected reward, `x' P x`.
    pub fn variance(&self, level: Level, context: &[Lanes]) -> f32 {
        // The dimensions that came after the action's last event are still at their prior.
        let unseen = context.get(self.vectors()..).unwrap_or_default();
        dispatch!(level, simd => {
            let mut squares = f32x8::splat(simd, 0.0);
            for block in 0..self.vectors() {
                let projections = column_dots(simd, &self.covariance_root[tiles_of(block)], context);
                squares += projections * projections;
            }
            dense_dot(simd, unseen, unseen) + sum_lanes(squares.to_array())
        })
    }

    /// Learns one observation.
    pub fn update_posterior(
        &mut self,
        level: Level,
        context: &[Lanes],
        observation: Observation,
        buffers: &mut UpdateBuffers,
    ) {
        /// A smaller projection changes nothing, and its products would be subnormal, which is slow.
        const MIN_PROJECTION: f32 = 1e-12;
        self.grow(context.len());
        let UpdateBuffers { gain, rotations } = buffers;
        gain.clear();
        gain.resize(context.len(), [0.0; LANES]);
        rotations.resize(context.len(), Rotations::default());
        // Each stage takes all the blocks, so that none waits for another's division.
        dispatch!(level, simd => {
            for (block, rotations) in rotations.iter_mut().enumerate() {
                let projections = column_dots(simd, &self.covariance_root[tiles_of(block)], context);
                let is_notable = projections.abs().simd_gt(MIN_PROJECTION);
                rotations.column_to_gain = is_notable.select(projections, f32x8::splat(simd, 0.0)).to_array();
            }
            // It grows to `s`, a column at a time.
            let mut variance = observation.noise_variance;
            for Rotations { column_scales, gain_to_column, column_to_gain } in &mut *rotations {
                let projections = f32x8::from_slice(simd, column_to_gain);
                let squares = projections * projections;
                let before = sums_before(squares) + variance;
                variance += sum_lanes(squares.to_array());
                let scales = (before / (before + squares)).sqrt();
                *column_scales = scales.to_array();
                *gain_to_column = (projections * scales / before).to_array();
            }
            for (block, rotations) in rotations.iter().enumerate() {
                rotate(simd, &mut self.covariance_root[tiles_of(block)], gain, rotations);
            }
            let error = observation.reward - dense_dot(simd, &self.reward_weights, context);
            add_scaled(simd, &mut self.reward_weights, gain, error / variance);
            let error = observation.constant - dense_dot(simd, &self.constant_weights, context);
            add_scaled(simd, &mut self.constant_weights, gain, error / variance);
        });
    }

    /// Raises a reward that was learned in this context. `weighted_change` is the change over the noise's variance.
    pub fn correct(&mut self, level: Level, context: &[Lanes], weighted_change: f32) {
        dispatch!(level, simd => {
            for block in 0..self.vectors() {
                let tiles = &self.covariance_root[tiles_of(block)];
                let factors = (column_dots(simd, tiles, context) * weighted_change).to_array();
                for (weights, tile) in self.reward_weights.chunks_mut(1).zip(tiles) {
                    for (column, factor) in tile.chunks(1).zip(factors) {
                        add_scaled(simd, weights, column, factor);
                    }
                }
            }
        });
    }

    /// Takes one step of forgetting: the covariance grows a little, and one dimension observes its prior mean of 0
    /// again. A step for each dimension halves the weight of the past, and leaves the prior as it was.
    ///
    /// `axis` is working memory.
    pub fn forget(&mut self, level: Level, axis: &mut Vec<Lanes>, buffers: &mut UpdateBuffers) {
        use core::f32::consts::LN_2;
        let dimensions = (self.vectors() * LANES).max(1);
        let growth = 1.0 + LN_2 / 2.0 / dimensions as f32;
        for entry in self.covariance_root.as_flattened_mut().as_flattened_mut() {
            // Subnormal numbers are slow.
            *entry = if entry.abs() > 1e-30 { *entry * growth } else { 0.0 };
        }
        self.forgetting_at = self.forgetting_at.wrapping_add(1) % dimensions as u32;
        axis.clear();
        axis.resize(self.vectors().max(1), [0.0; LANES]);
        axis.as_flattened_mut()[self.forgetting_at as usize] = 1.0;
        let prior = Observation { reward: 0.0, constant: 0.0, noise_variance: 1.0 / LN_2 };
        self.update_posterior(level, axis, prior, buffers);
    }

    pub fn write(&self, lists: &mut ListWriter) {
        let &Self { identity, last_offered, forgetting_at, plays, total_reward, .. } = self;
        let vectors = self.vectors() as u32;
        lists.put(&Header { identity, last_offered, forgetting_at, plays, total_reward, vectors });
        lists.put_all(&self.reward_weights);
        lists.put_all(&self.constant_weights);
        lists.put_all(&self.covariance_root);
    }

    pub fn read(lists: &mut ListReader, max_vectors: usize) -> Result<Self, FileError> {
        let Header { identity, last_offered, forgetting_at, plays, total_reward, vectors } = lists.get()?;
        if vectors as usize > max_vectors {
            return Err(ListReader::DAMAGED);
        }
        let mut regression =
            Self { identity, last_offered, forgetting_at, plays, total_reward, ..Self::default() };
        regression.grow(vectors as usize);
        lists.fill(&mut regression.reward_weights)?;
        lists.fill(&mut regression.constant_weights)?;
        lists.fill(&mut regression.covariance_root)?;
        Ok(regression)
    }

    /// Adds dimensions that are at their prior, up to this many vectors.
    pub fn grow(&mut self, vectors: usize) {
        let known = self.vectors();
        if known >= vectors {
            return;
        }
        self.reward_weights.resize(vectors, [0.0; LANES]);
        self.constant_weights.resize(vectors, [0.0; LANES]);
        let tiles = tiles_of(vectors).start;
        self.covariance_root.reserve_exact(tiles - self.covariance_root.len());
        self.covariance_root.resize(tiles, Tile::default());
        for dimension in known * LANES..vectors * LANES {
            *self.root_mut(dimension, dimension) = 1.0;
        }
    }

    /// The entry of `S` in a `row` and a `column` that is no lower.
    pub fn root(&self, row: usize, column: usize) -> f32 {
        self.covariance_root[tiles_of(column / LANES).start + row / LANES][column % LANES][row % LANES]
    }

    /// See [`Self::root`].
    pub fn root_mut(&mut self, row: usize, column: usize) -> &mut f32 {
        &mut self.covariance_root[tiles_of(column / LANES).start + row / LANES][column % LANES][row % LANES]
    }
}

/// Where [`ActionRegression::covariance_root`] has a block of columns.
#[inline(always)]
fn tiles_of(block: usize) -> Range<usize> {
    let start = |block: usize| block * (block + 1) / 2;
    start(block)..start(block + 1)
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;

    use super::*;

    /// The plain twin is the textbook Kalman filter, with a full covariance in `f64`.
    #[test]
    fn a_growing_regression_is_the_exact_posterior() {
        const SIZE: usize = 3 * LANES;
        const NOISE: f32 = 0.25;
        let level = Level::new();
        let mut random = fastrand::Rng::with_seed(1);
        let mut regression = ActionRegression::default();
        let mut covariance: [[f64; SIZE]; SIZE] = from_fn(|i| from_fn(|j| (i == j).into()));
        let mut weights = [0.0; SIZE];
        for event in 0..300 {
            let context: Vec<Lanes> = (0..=event / 100).map(|_| from_fn(|_| random.f32() - 0.5)).collect();
            let dot_context = |row: &[f64; SIZE]| {
                row.iter().zip(context.as_flattened()).map(|(a, b)| a * f64::from(*b)).sum::<f64>()
            };
            let gain = covariance.each_ref().map(dot_context);
            let mean = dot_context(&weights);
            let variance = dot_context(&gain);
            assert!((f64::from(regression.mean(level, &context, 0.0)) - mean).abs() < 1e-4);
            assert!((f64::from(regression.variance(level, &context)) / variance - 1.0).abs() < 1e-4);

            let reward = random.f32();
            let observation = Observation { reward, constant: 1.0, noise_variance: NOISE };
            regression.update_posterior(level, &context, observation, &mut UpdateBuffers::default());
            let total_variance = variance + f64::from(NOISE);
            for i in 0..SIZE {
                weights[i] += gain[i] * (f64::from(reward) - mean) / total_variance;
                for j in 0..SIZE {
                    covariance[i][j] -= gain[i] * gain[j] / total_variance;
                }
            }
        }
    }
}
